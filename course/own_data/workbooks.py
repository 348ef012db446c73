"""Write results to Excel, keeping text as text and never replacing someone's edits."""

import datetime
import hashlib
import io
import math
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd
import xlsxwriter

from course.display.waiting import progress_bar
from course.paths import numbered_names

EXCEL_ROWS = 1_048_576
EXCEL_COLUMNS = 16_384
BLOCK = 10_000  # rows converted at a time


def write_workbook(path: str | Path, sheets: Mapping[str, pd.DataFrame]) -> Path:
    """Write each table, without its index, to a sheet. Return the path that was used.

    A file at `path` is replaced only if this function wrote it and nobody has changed it since.
    Otherwise the new one goes beside it, as "name (2).xlsx". A table too long for one sheet
    continues on the next.
    """
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"constant_memory": True, "remove_timezone": True}) as book:
        for name, table in sheets.items():
            if table.shape[1] > EXCEL_COLUMNS:
                raise ValueError(f"Excel holds {EXCEL_COLUMNS:,} columns, and {name!r} has more.")
            for part, first in enumerate(range(0, max(len(table), 1), EXCEL_ROWS - 1), 1):
                rows = table.iloc[first : first + EXCEL_ROWS - 1]
                _write_sheet(book, name if part == 1 else f"{name} ({part})", rows)
    with zipfile.ZipFile(buffer, "a") as archive:
        archive.comment = _seal(archive)

    path = Path(path)
    target = next(each for each in numbered_names(path) if _is_free(each))
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(buffer.getvalue())
    if target != path:
        print(f"{path.name} has been edited, so it is kept. The new result is {target.name}.")
    return target


def _write_sheet(book: xlsxwriter.Workbook, name: str, table: pd.DataFrame) -> None:
    sheet = book.add_worksheet(name)
    sheet.freeze_panes(1, 0)
    bold = book.add_format({"bold": True})
    day, moment, clock = (
        book.add_format({"num_format": pattern})
        for pattern in ("yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss", "[h]:mm:ss")
    )

    def write_cell(row: int, column: int, value: Any) -> None:
        if isinstance(value, bool):
            sheet.write_boolean(row, column, value)
        elif isinstance(value, float) and math.isfinite(value) or _is_short_integer(value):
            sheet.write_number(row, column, value)
        elif pd.isna(value):
            return
        elif isinstance(value, datetime.date):
            timed = isinstance(value, datetime.datetime) and value.time() != datetime.time()
            sheet.write_datetime(row, column, value, moment if timed else day)
        elif isinstance(value, datetime.time | datetime.timedelta):
            sheet.write_datetime(row, column, value, clock)
        else:
            sheet.write_string(row, column, str(value))  # never a formula or a link

    for column, heading in enumerate(table.columns):
        sheet.set_column(column, column, min(max(len(str(heading)) + 2, 12), 40))
        sheet.write_string(0, column, str(heading), bold)
    starts = range(0, len(table), BLOCK)
    for start in progress_bar(starts, "Writing rows") if len(starts) > 1 else starts:
        for row, values in enumerate(
            table.iloc[start : start + BLOCK].astype(object).values, start
        ):
            for column, value in enumerate(values):
                write_cell(row + 1, column, value)


def _is_short_integer(value: Any) -> bool:
    return isinstance(value, int) and abs(value) < 10**15  # Excel would round a longer id


def _seal(archive: zipfile.ZipFile) -> bytes:
    """A digest of the contents, kept as the zip comment. Any saved edit breaks the match."""
    checksums = [(member.filename, member.CRC) for member in archive.infolist()]
    return hashlib.sha256(repr(checksums).encode()).hexdigest().encode()


def _is_free(path: Path) -> bool:
    if not path.exists():
        return True
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return archive.comment == _seal(archive)
