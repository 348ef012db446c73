"""Read a table as people really save it. docs/tables.md lists the rules.

`sheets` or `delimited` gets a file's cells. `header` and `rows` give each row its role, and
`columns` turns the rows of data into numbers. Whatever is left out or changed gets a note.
"""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from course.tables import rows
from course.tables.cells import SAMPLE_ROWS, as_number, decimal_mark, filled, numeric_columns
from course.tables.columns import Rules, convert_columns
from course.tables.delimited import TextFile
from course.tables.header import Header, column_names, find_header
from course.tables.limits import MOST_BYTES, TableError
from course.tables.notes import left_out, rows_note
from course.tables.sheets import Sheet, is_workbook


@dataclass(frozen=True, eq=False)
class Reading:
    table: pd.DataFrame  # the rows of data
    row_numbers: np.ndarray  # where each of them is in `cells`
    facts: dict[str, Any]  # what was understood about the file
    notes: list[str]  # what was left out or changed
    _source: Sheet | TextFile = field(repr=False)
    _places: dict[int, str] = field(repr=False)  # the table's name for each column of `cells`

    @property
    def cells(self) -> pd.DataFrame:
        """Every row and cell as it is in the file, by row number."""
        return self._source.cells

    @cached_property
    def original(self) -> pd.DataFrame:
        """The rows and columns of `table`, with each cell as it is in the file."""
        cells = self.cells.loc[self.row_numbers].reindex(columns=list(self._places))
        return cells.rename(columns=self._places).reset_index(drop=True)


def read_table(path: str | Path, **options: Any) -> pd.DataFrame:
    """The table in a text file or workbook. Takes the options of `inspect_table`.

    Anything that was left out or changed is reported as a warning.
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
    missing: Iterable[str | float] | str | float = (),
    real: Iterable[float] | float = (),
    text: Iterable[str] | str = (),
) -> Reading:
    """Read a table, and say how. Rows count from 1, and `header_row=0` means there is none."""
    path = Path(path).expanduser()
    if not path.is_file():
        raise TableError(f"There is no file {str(path)!r}; check its name and its folder.")
    if path.stat().st_size > MOST_BYTES:
        raise TableError(f"{path.name} is over the limit of {MOST_BYTES / 1e9:g} GB.")
    if decimal not in (None, ".", ","):
        raise TableError('The decimal mark must be "." or ",".')
    source = Sheet(path, sheet) if is_workbook(path) else TextFile(path, separator, encoding)
    separator = source.facts.get("separator")
    header = find_header(source.head, header_row, separator)
    mark = decimal or _usual_mark(source, header)
    body, row_notes = _rows_of_data(source, header, mark)

    places = [p for p in body if any(header.names[p : p + 1]) or body[p].notna().any()]
    names, name_notes = column_names(header, places)
    body = body[places].set_axis(names, axis=1)
    for name in _as_list(text):
        if name not in names:
            raise TableError(f"There is no column {name!r}; correct it in text=.")
        body[name] = source.cells.get(places[names.index(name)], "")
    markers = {str(marker).strip().lower() for marker in _as_list(missing)}
    rules = Rules(decimal, mark, separator, markers, _as_list(real), _as_list(text))
    table, cell_notes = convert_columns(body, rules)
    if not any(column.dtype.kind in "if" and column.count() for _, column in table.items()):
        raise TableError(f"{path.name} has no column of numbers, so there is nothing to cluster.")
    totals, doubtful = rows.total_rows(body, table)
    if totals:  # they may have swayed how the columns were read
        table, cell_notes = convert_columns(body.drop(totals), rules)
    row_notes += left_out("as totals or averages", totals)
    row_notes += rows_note("Kept as data, but check for totals", doubtful)

    facts = {
        "file": path.name,
        **source.facts,
        "header row": header.start if header.names else None,
    }
    return Reading(
        table.reset_index(drop=True),
        table.index.to_numpy(int),
        facts | {"rows": len(table), "columns": len(names)},
        header.notes + name_notes + row_notes + cell_notes,
        source,
        dict(zip(places, names, strict=True)),
    )


def _as_list(option: Any) -> list[Any]:
    return [option] if isinstance(option, str | int | float) else list(option)


def _usual_mark(source: Sheet | TextFile, header: Header) -> str | None:
    sample = [row for row in source.head[header.start :] if filled(row)][:SAMPLE_ROWS]
    columns = numeric_columns(sample)
    return decimal_mark(as_number(row[c]) for row in sample for c in columns if c < len(row))


def _rows_of_data(
    source: Sheet | TextFile, header: Header, mark: str | None
) -> tuple[pd.DataFrame, list[str]]:
    """The rows below the header that hold values, by row number, and notes on the others."""
    body = source.body(header.start, mark)
    if body.empty:
        raise TableError("The file has no rows of data; pass header_row=0 if it has no header.")
    roles = {
        "units": rows.units_rows(body),
        "a repeated header": rows.repeated_headers(body, header),
        "remarks": rows.remark_rows(body),
    }
    notes = [note for role, at in roles.items() for note in left_out(f"as {role}", at)]
    if notes:
        body = body.drop([number for numbers in roles.values() for number in numbers])
    if body.empty:
        raise TableError("The file has no rows of data.")
    if isinstance(source, TextFile):
        notes += source.check_lengths(body, header)
        rows.require_aligned(body, header)
    return body, notes
