"""Where the course's files are, and where new ones can go."""

import itertools
from collections.abc import Iterator
from pathlib import Path

# Data and lessons are inside an installed package, and beside it in a checkout.
_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

DATA = _ROOT / "data"
NOTEBOOKS = _ROOT / "notebooks"


def numbered_names(path: Path) -> Iterator[Path]:
    """`path`, then "name (2)", "name (3)" and so on, for writing without replacing anything."""
    yield path
    yield from (path.with_stem(f"{path.stem} ({number})") for number in itertools.count(2))
