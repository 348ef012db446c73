"""The data sets that come with the course. data/README.md credits them."""

from pathlib import Path

import pandas as pd

from course.paths import DATA


def data_path(name: str) -> Path:
    """The path of a bundled file, such as "customers.xlsx"."""
    path = DATA / name
    if not path.is_file():
        known = ", ".join(
            sorted(file.name for file in DATA.iterdir() if file.suffix not in (".md", ".py"))
        )
        raise FileNotFoundError(f"The course has no data file {name!r}. It has: {known}.")
    return path


def load_seeds() -> pd.DataFrame:
    """210 wheat seeds: seven measurements, then the `variety` by name."""
    return pd.read_csv(data_path("seeds.csv"))
