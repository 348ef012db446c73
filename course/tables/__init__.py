"""Read a table as people really save it. docs/reference.md lists the rules.

`sheets`, or `dialect` and `delimited`, get a file's cells. `layout` finds the header among them,
`cells` says what each one means, and `columns` turns them into numbers.
"""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from course.tables.columns import convert_columns, with_original_text
from course.tables.delimited import read_delimited
from course.tables.layout import drop_footer, drop_units_row, name_columns, rows_of_sums
from course.tables.limits import MOST_BYTES, TableError
from course.tables.sheets import is_workbook, read_sheet


@dataclass(frozen=True, eq=False)
class Reading:
    table: pd.DataFrame
    original: pd.DataFrame  # the same, but with the words and symbols among the numbers
    facts: dict[str, Any]  # what was understood about the file
    notes: list[str]  # what was left out or taken as missing


def read_table(path: str | Path, **options: Any) -> pd.DataFrame:
    """The table in a text file or workbook. Takes the options of `inspect_table`.

    Anything that was left out or taken as missing is reported as a warning.
    """
    reading = inspect_table(path, **options)
    for note in reading.notes:
        warnings.warn(note, stacklevel=2)
    return reading.table


def inspect_table(
    path: str | Path,
    *,
    sheet: str | None = None,
    header_row: int | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    missing: Iterable[str | float] = (),
) -> Reading:
    """Read a table, and say how. Rows count from 1, and `header_row=0` means there is none."""
    path = Path(path).expanduser()
    if not path.is_file():
        raise TableError(f"There is no file {str(path)!r}; check its name and its folder.")
    if path.stat().st_size > MOST_BYTES:
        raise TableError(f"{path.name} is over the limit of {MOST_BYTES / 1e9:g} GB.")
    if decimal not in (None, ".", ","):
        raise TableError('The decimal mark must be "." or ",".')
    if is_workbook(path):
        header, body, facts = read_sheet(path, sheet, header_row)
    else:
        header, body, facts = read_delimited(path, header_row, separator, decimal, encoding)

    body, notes = drop_units_row(name_columns(body, header))
    body, footer_notes = drop_footer(body)
    notes += footer_notes
    if body.empty:
        raise TableError(f"{path.name} has no rows of data.")
    markers = [missing] if isinstance(missing, str | int | float) else list(missing)
    mark = decimal or facts.pop("decimal", None)
    table, strays = convert_columns(
        body, mark, decimal is not None, facts.get("separator"), markers
    )
    _require_finite_numbers(table, path.name)

    original = with_original_text(table, body)
    for row in rows_of_sums(table):
        table, original = table.drop(row), original.drop(row)
        notes.append(f"Row {row} is the sum of the other rows, and is left out.")
    for name, words in strays.items():
        listed = ", ".join(f"{word!r} in row {row}" for row, word in words.head(5).items())
        more = f", and {len(words) - 5} more" if len(words) > 5 else ""
        notes.append(f"Column {name!r} holds numbers, except {listed}{more}; read as missing.")
    facts = {"file": path.name, **facts, "rows": len(table), "columns": table.shape[1]}
    facts.pop("decimal", None)
    return Reading(table.reset_index(drop=True), original.reset_index(drop=True), facts, notes)


def _require_finite_numbers(table: pd.DataFrame, file_name: str) -> None:
    numbers = {name: column for name, column in table.items() if column.dtype.kind in "iuf"}
    if not any(column.count() for column in numbers.values()):
        raise TableError(f"{file_name} has no column of numbers, so there is nothing to cluster.")
    for name, column in numbers.items():
        if column.dtype.kind == "f" and np.isinf(column.to_numpy()).any():
            raise TableError(
                f"Column {name!r} is infinite in row {np.isinf(column).idxmax()}; "
                'correct it, or pass missing=["inf", "-inf"] to read it as missing.'
            )
