"""`kmeans-course grade` beside running the same submissions one by one with nbconvert."""

import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from classroom.editions import notebook_path
from course.lessons import all_lessons
from tests.benchmarks.timing import best_time


def python(*arguments):
    subprocess.run([sys.executable, "-m", *map(str, arguments)], check=True, capture_output=True)


def one_by_one(folder):
    for file in folder.glob("*.ipynb"):
        python("nbconvert", "--to", "notebook", "--execute", "--stdout", file)


def rows(_lessons):
    yield "Submissions of lesson 03", "Seconds", "`nbconvert --execute`", "Ratio"
    for count in (2, 30):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            for number in range(count):
                original = notebook_path(
                    all_lessons()["03"], "solution" if number % 3 else "student"
                )
                shutil.copy(original, folder / f"{number}.ipynb")
            grade = partial(python, "classroom", "grade", folder, "-o", folder / "grades.csv")
            ours, theirs = best_time(grade)[1], best_time(one_by_one, folder)[1]
        yield count, f"{ours:.1f}", f"{theirs:.1f}", f"{theirs / ours:.1f}x"
