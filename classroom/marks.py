"""The mark for one file."""

import functools
import json
import threading
from pathlib import Path
from typing import Any, NamedTuple

from classroom.editions import notebook_path
from classroom.handed_in import LARGEST_NOTEBOOK, looks_like_a_notebook
from classroom.stamps import Stamp, stamp_of
from classroom.submission import Submission
from course.lessons import all_lessons


class Mark(NamedTuple):
    lesson: str = ""
    passed: int | str = 0
    total: int | str = ""
    exercises: str = ""
    errors: str = ""


def mark(file: Path, timeout: float, workplace: str, stop: threading.Event) -> Mark:
    if file.is_dir():
        return Mark(errors="an empty folder")
    if not looks_like_a_notebook(file):
        return Mark(errors="not a notebook (if it is an archive, unpack it)")
    try:
        if file.stat().st_size > LARGEST_NOTEBOOK:
            return Mark(errors=f"over the limit of {LARGEST_NOTEBOOK // 10**6} MB")
        notebook = json.loads(file.read_bytes())
        cells = ["".join(c["source"]) for c in notebook["cells"] if c["cell_type"] == "code"]
        possible, remarks = _possible_lessons(notebook.get("metadata", {}), "\n".join(cells))
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return Mark(errors="not a readable notebook")

    submission = Submission(file, cells, sum(possible.values(), []), timeout)
    try:
        if possible:
            submission.run(workplace, stop)
    except Exception as error:  # whatever one notebook does, the others must still be marked
        return Mark(passed="", errors=f"could not be run: {type(error).__name__}: {error}")
    checked = {
        lesson: len(submission.verdicts.keys() & names) for lesson, names in possible.items()
    }
    if not checked:
        return Mark(errors="not one of the course's lessons")
    lesson = max(checked, key=checked.__getitem__)
    return _mark_of(submission, lesson, possible[lesson], remarks)


def _possible_lessons(metadata: Any, code: str) -> tuple[dict[str, list[str]], list[str]]:
    """The lessons that this may be, with the exercises to mark, and remarks on its edition."""
    current = {lesson: _current(lesson, "student").exercises for lesson in all_lessons()}
    lesson = str(metadata.get("kmeans_course", {}).get("lesson"))
    if lesson not in current:  # an editor may have dropped the stamp
        return {n: names for n, names in current.items() if any(x in code for x in names)}, []
    if (stamp := stamp_of(metadata)) is None:
        return {lesson: current[lesson]}, []
    edition = "solution" if stamp.edition == "solution" else "student"
    had = [name for name in current[lesson] if name in stamp.exercises]
    remarks = {
        "this is the solution edition": edition == "solution",
        f"an older edition, with {len(had)} of today's {len(current[lesson])} exercises": (
            stamp.fingerprint != _current(lesson, edition).fingerprint or had != current[lesson]
        ),
    }
    return {lesson: had}, [remark for remark, holds in remarks.items() if holds]


@functools.cache
def _current(lesson: str, edition: str) -> Stamp:
    built = notebook_path(all_lessons()[lesson], edition)
    stamp = stamp_of(json.loads(built.read_bytes())["metadata"])
    assert stamp, f"{built} was not made by the build"
    return stamp


def _mark_of(submission: Submission, lesson: str, names: list[str], remarks: list[str]) -> Mark:
    unpassed = []
    for name in names:
        status, cause = submission.verdicts.get(name, ["missing, or not reached", ""])
        if status != "passed":
            unpassed.append(f"{name}: {cause or status}")
    faults = [
        f"code cell {cell}: {fault}" if 0 < cell <= len(submission.cells) else fault
        for cell, fault in sorted(submission.faults.items())
    ]
    errors = " | ".join([*remarks, *faults[:5]])
    return Mark(lesson, len(names) - len(unpassed), len(names), " | ".join(unpassed), errors)
