"""Which columns hold numbers, and with which decimal mark."""

import re
from typing import Any

import numpy as np
import pandas as pd

from course.tables.cells import CODE, decimal_mark, is_missing, is_number, readings
from course.tables.limits import TableError

_WITH_UNIT = re.compile(r"((?!0\d).*\d)\s*([^\W\d]{1,6}(?:/[^\W\d]{1,3})?|°[CF]?)")


def convert_columns(
    body: pd.DataFrame, mark: str | None, forced: bool, separator: str | None, markers: list[Any]
) -> tuple[pd.DataFrame, dict[str, pd.Series]]:
    """The table with its columns of numbers as numbers, and the stray words found in those."""
    extra = {str(marker).strip().lower() for marker in markers}
    parsed = {
        name: cells
        for name, column in body.items()
        if (cells := _parse_if_numeric(column, extra)) is not None
    }
    mark = mark or decimal_mark(found for cells in parsed.values() for found in cells.values())
    columns, strays = dict(body.items()), {}
    for name, cells in parsed.items():
        own = (None if forced else decimal_mark(cells.values())) or mark
        own = own or _settle_mark(name, cells, separator)
        columns[name] = body[name].map({c: found.get(own) for c, found in cells.items()})
        columns[name] = columns[name].astype(float)
        words = body[name][body[name].isin([c for c, found in cells.items() if own not in found])]
        if len(words):
            strays[name] = words
    numeric_markers = [found["."] for text in extra if "." in (found := readings(text))]
    tidy = {name: _tidy(column, numeric_markers) for name, column in columns.items()}
    return pd.DataFrame(tidy, copy=False), strays


def with_original_text(table: pd.DataFrame, body: pd.DataFrame) -> pd.DataFrame:
    """The table, with each cell that held more than a number put back as it was."""
    original = table.copy(deep=False)
    for name, cells in body.items():
        if pd.api.types.is_string_dtype(cells.dtype) and table[name].dtype.kind in "if":
            bare = cells.astype(str).str.fullmatch(r"[-+\d.,'’\s]*\d([eE][-+]?\d+)?\s*")
            keep = cells.notna() & (table[name].isna() | ~bare)
            if keep.any():
                original[name] = table[name].astype(object).mask(keep, cells)
    return original


def _parse_if_numeric(column: pd.Series, extra: set[str]) -> dict[Any, dict[str, float]] | None:
    """The readings of each different cell, if at least half of the cells are numbers."""
    if not pd.api.types.is_string_dtype(column.dtype):
        return None
    cells = {}
    for cell in column.dropna().unique():
        if not isinstance(cell, str):
            cells[cell] = {".": cell, ",": cell} if is_number(cell) else {}
        elif CODE.fullmatch(cell.strip()):
            return None
        elif not is_missing(cell) and cell.strip().lower() not in extra:
            cells[cell] = readings(cell)
    if any(isinstance(cell, float) for cell in cells):  # a workbook stores its own 15% as 0.15
        for cell in [cell for cell in cells if str(cell).endswith("%")]:
            cells[cell] = {mark: value / 100 for mark, value in cells[cell].items()}
    if not any(cells.values()):
        cells = _without_common_unit(list(cells)) or cells
    numbers = column.isin([cell for cell, found in cells.items() if found]).sum()
    return cells if 2 * numbers >= column.isin(list(cells)).sum() else None


def _without_common_unit(cells: list[Any]) -> dict[Any, dict[str, float]] | None:
    """The readings of cells such as "12 kg", if all of them have the same unit."""
    units, found = set(), {}
    for cell in cells:
        if not (parts := _WITH_UNIT.fullmatch(str(cell).strip())):
            return None
        units.add(parts[2])
        found[cell] = readings(parts[1])
    return found if len(units) == 1 else None


def _settle_mark(name: str, cells: dict[Any, dict[str, float]], separator: str | None) -> str:
    """The mark for a column in a file where nothing shows which is used."""
    for cell, found in cells.items():
        # Where commas separate, or no comma is in sight, a point is the decimal mark.
        doubt = separator == ";" or ("," in str(cell) and separator != ",")
        if doubt and len(set(found.values())) == 2:
            raise TableError(
                f"{cell!r} in column {name!r} could mean {found['.']:g} or {found[',']:g}; "
                'pass decimal="." for the first or decimal="," for the second.'
            )
    return "."


def _tidy(column: pd.Series, markers: list[float]) -> pd.Series:
    """Whole numbers become integers, so that a column's type does not depend on its file."""
    if column.dtype.kind not in "if":
        return column.infer_objects()
    if markers:
        column = column.mask(column.isin(markers))
    values = column.to_numpy()
    if column.dtype.kind == "i" or not values[0].is_integer():
        return column
    whole = (values == np.trunc(values)).all() and (np.abs(values) < 2**53).all()
    return column.astype("int64") if whole else column
