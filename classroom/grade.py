"""`kmeans-course grade`: mark a folder of notebooks, one row each."""

import csv
import io
import os
import re
import signal
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed, wait
from pathlib import Path

from classroom import Refusal
from classroom.handed_in import find_submissions
from classroom.kernel import end_processes
from classroom.marks import Mark, mark
from course.display.waiting import progress_bar
from course.paths import numbered_names, write_whole

COLUMNS = ["file", *Mark._fields]
NOT_YET = Mark(passed="", errors="not marked: the marking was interrupted")


def grade(folder: Path, output: Path, timeout: float, jobs: int | None) -> None:
    if output.suffix.lower() != ".csv" or not output.parent.is_dir():
        raise Refusal("the output must be a .csv file, in a folder that exists.")
    if not folder.is_dir():
        raise Refusal(f"{folder} is not a folder. If it is an archive, unpack it first.")
    if not (files := find_submissions(folder, output)):
        raise Refusal(f"there are no notebooks in {folder}.")
    sheet = GradeSheet(output, {file.relative_to(folder).as_posix(): NOT_YET for file in files})
    try:
        _mark_all(files, folder, sheet, timeout, jobs or min(os.cpu_count() or 1, 8))
    except KeyboardInterrupt:
        done = sum(each != NOT_YET for each in sheet.marks.values())
        raise Refusal(f"stopped. {sheet.path} has {done} of the {len(files)} marks.") from None
    finally:
        sheet.close()
    troubled = sum(bool(each.errors) for each in sheet.marks.values())
    print(
        f"Wrote {len(files)} rows to {sheet.path}. {troubled} have something in the errors column."
    )


def _mark_all(
    files: list[Path], folder: Path, sheet: "GradeSheet", timeout: float, jobs: int
) -> None:
    # A closed terminal, or a request to end, is treated as Ctrl-C is.
    endings = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]
    handlers = {each: signal.signal(each, signal.default_int_handler) for each in endings}
    stop = threading.Event()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as workplace:
        pool = ThreadPoolExecutor(jobs)
        pending = {pool.submit(mark, file, timeout, workplace, stop): file for file in files}
        try:
            for done in progress_bar(as_completed(pending), "Grading", len(files)):
                sheet.enter(pending[done].relative_to(folder).as_posix(), done.result())
        finally:
            stop.set()
            pool.shutdown(wait=False, cancel_futures=True)
            while any(future.running() for future in pending):  # a kernel may be just starting
                end_processes(workplace)
                wait(pending, timeout=0.1)
            for each, handler in handlers.items():
                signal.signal(each, handler)


class GradeSheet:
    """The CSV file. It is whole after every mark, so an interruption loses none."""

    def __init__(self, path: Path, marks: dict[str, Mark]) -> None:
        self.path, self.marks, self._backup = path, marks, None
        if path.exists():  # it may hold the instructor's notes
            self._backup = next(each for each in numbered_names(path) if not each.exists())
            write_whole(self._backup, path.read_bytes())
        self._write()  # a folder that cannot be written fails now, before any marking

    def enter(self, file: str, its_mark: Mark) -> None:
        self.marks[file] = its_mark
        self._write()

    def close(self) -> None:
        if self._backup and self._backup.read_bytes() == self.path.read_bytes():
            self._backup.unlink()
        elif self._backup:
            print(f"The earlier file is kept as {self._backup.name}.")

    def _write(self) -> None:
        text = io.StringIO()
        rows = [[_as_text(value) for value in (file, *each)] for file, each in self.marks.items()]
        csv.writer(text).writerows([COLUMNS, *rows])
        content = text.getvalue().encode("utf-8-sig", "backslashreplace")  # Excel needs the BOM
        try:
            write_whole(self.path, content)
        except PermissionError:  # as when Excel has it open
            self.path = next(each for each in numbered_names(self.path) if not each.exists())
            write_whole(self.path, content)


def _as_text(value: object) -> str:
    """Put an apostrophe before whatever a spreadsheet could run as a formula."""
    return re.sub(r"(^|[;\t\r\n])(?=\s*[=+\-@])", r"\1'", str(value))
