"""`kmeans-course start`: give the student their own copy of the lessons, and open it."""

import os
from pathlib import Path

from course.paths import NOTEBOOKS


def copy_missing_lessons(folder: Path) -> list[Path]:
    """Copy the notebooks that `folder` lacks, and return their new paths."""
    copied = []
    for original in sorted([*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("solutions/*.ipynb")]):
        target = folder / original.relative_to(NOTEBOOKS)
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with target.open("xb") as file:  # "x" never replaces a file
                file.write(original.read_bytes())
        except FileExistsError:
            continue
        copied.append(target)
    return copied


def start(folder: Path, jupyter_options: list[str]) -> None:
    from jupyterlab.labapp import main as run_jupyterlab

    folder = folder.expanduser().resolve()
    copied = copy_missing_lessons(folder)
    print(f"Your lessons are in {folder} ({len(copied)} copied, none replaced).", flush=True)
    os.chdir(folder)
    defaults = {
        "--LabApp.default_url": "/lab/tree/00_start_here.ipynb",
        "--ServerApp.root_dir": str(folder),
        "--ServerApp.allow_root": "True",  # in a container, root is often the only user
        "--LabApp.extension_manager": "readonly",  # the usual one goes online
        "--LabApp.news_url": "None",
        "--LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    }
    given = {option.partition("=")[0] for option in jupyter_options}
    ours = [f"{name}={value}" for name, value in defaults.items() if name not in given]
    run_jupyterlab(ours + jupyter_options)
