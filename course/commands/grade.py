"""`kmeans-course grade`: mark a folder of notebooks, one row each."""

import csv
import io
import json
import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from course.commands import Refusal
from course.commands.submission import run_submission
from course.display.waiting import progress_bar
from course.exercises import LESSONS, exercises_of
from course.paths import numbered_names

COLUMNS = ["file", "lesson", "passed", "total", "exercises", "errors"]
LARGEST_NOTEBOOK = 50_000_000  # bytes


def grade(folder: Path, output: Path, timeout: float, jobs: int | None) -> None:
    if output.suffix.lower() != ".csv" or not output.parent.is_dir():
        raise Refusal("the output must be a .csv file, in a folder that exists.")
    if not folder.is_dir():
        raise Refusal(f"{folder} is not a folder. If it is an archive, unpack it first.")
    files = find_submissions(folder)
    if not files:
        raise Refusal(f"there are no notebooks in {folder}.")
    names = {lesson: [exercise.name for exercise in exercises_of(lesson)] for lesson in LESSONS}

    pool = ThreadPoolExecutor(jobs or min(os.cpu_count() or 1, 8))
    try:
        pending = [pool.submit(mark, file, names, timeout) for file in files]
        marks = [each.result() for each in progress_bar(pending, "Grading")]
    finally:
        pool.shutdown(cancel_futures=True)
    rows = [
        {"file": file.relative_to(folder).as_posix(), **each}
        for file, each in zip(files, marks, strict=True)
    ]
    write_grades(rows, output)
    troubled = sum(bool(row["errors"]) for row in rows)
    print(f"Wrote {len(rows)} rows to {output}. {troubled} have something in the errors column.")


def find_submissions(folder: Path) -> list[Path]:
    """Notebooks, also as "x.ipynb.txt", and archives, so that no student is silently missed."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file()
        and re.search(r"\.ipynb(\.txt|\.json)?$|\.zip$", path.name, re.IGNORECASE)
        and not {".ipynb_checkpoints", "__MACOSX"} & set(path.relative_to(folder).parts)
        and not path.name.startswith("._")
    )


def mark(file: Path, names: dict[str, list[str]], timeout: float) -> dict[str, object]:
    blank: dict[str, object] = {"lesson": "", "passed": 0, "total": "", "exercises": ""}
    if file.suffix.lower() == ".zip":
        return blank | {"errors": "an archive: unpack it and grade again"}
    if file.stat().st_size > LARGEST_NOTEBOOK:
        return blank | {"errors": f"over the limit of {LARGEST_NOTEBOOK // 10**6} MB"}
    try:
        notebook = json.loads(file.read_bytes())
        cells = ["".join(c["source"]) for c in notebook["cells"] if c["cell_type"] == "code"]
        stamp = dict(notebook.get("metadata", {}).get("kmeans_course", {}))
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return blank | {"errors": "not a readable notebook"}
    lesson = identify("\n".join(cells), str(stamp.get("lesson")), names)
    if lesson is None:
        return blank | {"errors": "not one of the course's lessons"}

    try:
        verdicts, faults = run_submission(cells, names[lesson], timeout)
    except Exception as error:  # whatever one notebook does, the others must still be marked
        verdicts, faults = {}, [f"could not be run: {type(error).__name__}: {error}"]
    if stamp.get("edition") == "solution":
        faults.insert(0, "this is the solution edition")
    unpassed = []
    for name in names[lesson]:
        verdict = verdicts.get(name)
        if verdict is None:
            unpassed.append(f"{name}: missing, or not reached")
        elif verdict.status != "passed":
            unpassed.append(f"{name}: {(verdict.message or verdict.status).splitlines()[0]}")
    total = len(names[lesson])
    return {
        "lesson": lesson,
        "passed": total - len(unpassed),
        "total": total,
        "exercises": " | ".join(unpassed),
        "errors": " | ".join(faults[:5]),
    }


def identify(code: str, stamped: str, names: dict[str, list[str]]) -> str | None:
    """The lesson in the notebook's metadata or, if an editor dropped that, with most exercises."""
    if stamped in names:
        return stamped
    found = {
        lesson: sum(bool(re.search(rf"def {name}\(|check\(.{name}\b", code)) for name in its_names)
        for lesson, its_names in names.items()
    }
    best = max(found, key=found.__getitem__)
    return best if found[best] else None


def write_grades(rows: list[dict[str, object]], output: Path) -> None:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    writer.writerows([_as_text(row[column]) for column in COLUMNS] for row in rows)
    content = text.getvalue().encode("utf-8-sig", "backslashreplace")  # Excel needs the BOM
    if output.exists() and output.read_bytes() != content:  # it may hold the instructor's notes
        backup = next(path for path in numbered_names(output) if not path.exists())
        output.rename(backup)
        print(f"The earlier {output.name} is kept as {backup.name}.")
    output.write_bytes(content)


def _as_text(value: object) -> str:
    """Put an apostrophe before whatever a spreadsheet could run as a formula."""
    return re.sub(r"(^|[;\t\r\n])(?=\s*[=+\-@])", r"\1'", str(value))
