"""Where the table is on its page: under which header, and above which footer."""

import re
from collections.abc import Sequence
from statistics import median_high
from typing import Any

import numpy as np
import pandas as pd

from course.tables.limits import TableError
from course.tables.numbers import is_missing, is_number

HEAD_ROWS = 200  # how many rows are studied to learn the layout
SAMPLE_ROWS = 12  # how many of those are read cell by cell, to see which columns hold numbers
Row = Sequence[Any]
_TOTAL = re.compile(r"((grand )?totals?|sum|summe|gesamt|合计|总计)\s*:?", re.IGNORECASE)


def count_filled(row: Row) -> int:
    return len([cell for cell in row if cell is not None and str(cell).strip()])


def find_header(rows: Sequence[Row], header_row: int | None) -> tuple[Row | None, int]:
    """The header, or None if there is none, and the position of the first row of data."""
    filled = {place: count for place, row in enumerate(rows) if (count := count_filled(row))}
    if not filled:
        raise TableError("The file is empty.")
    if header_row is not None:
        if not 0 <= header_row <= len(rows):
            raise TableError(f"header_row must be from 0, for no header, to {len(rows)}.")
        return (rows[header_row - 1] if header_row else None), header_row

    lower = list(filled)[len(filled) // 2 :]  # clear of any title
    typical = median_high(filled[place] for place in lower)
    numeric = _numeric_columns([rows[place] for place in lower[-SAMPLE_ROWS:]])
    wide = [place for place, count in filled.items() if count > typical / 2]
    candidates = []
    for first_full in wide:
        if _looks_like_names(rows[first_full], numeric):
            candidates.append(first_full)
        elif filled[first_full] >= typical:
            break
    if not candidates and _is_numbered_header(rows, first_full):
        candidates = [first_full]
    if not candidates:
        return (None, wide[0]) if numeric else (rows[wide[0]], wide[0] + 1)
    # The fullest row wins. Of equals, the first one of the last block without an empty row.
    best = max(candidates, key=lambda p: (filled[p], p - sum(q < p for q in filled), -p))
    return rows[best], best + 1


def _numeric_columns(rows: list[Row]) -> list[int]:
    balance: dict[int, int] = {}
    for row in rows:
        for column, cell in enumerate(row):
            if not is_missing(cell):
                balance[column] = balance.get(column, 0) + (1 if is_number(cell) else -1)
    return [column for column, surplus in balance.items() if surplus >= 0]


def _looks_like_names(row: Row, numeric: list[int]) -> bool:
    cells = [row[column] for column in numeric if column < len(row) and not is_missing(row[column])]
    return 0 < len(cells) <= 2 * sum(not is_number(cell) for cell in cells)


def _is_numbered_header(rows: Sequence[Row], place: int) -> bool:
    """Are these years in even steps, or 0, 1, 2 above numbers that are not whole?"""
    texts = [_as_name(cell) for cell in rows[place] if is_number(cell)]
    if len(texts) < 2 or not all(text.isdecimal() for text in texts):
        return False
    values = np.array(texts, dtype=float)
    steps = set(np.diff(values))
    if values.min() >= 1800 and values.max() <= 2100:
        return len(steps) == 1 and 0 < abs(steps.pop()) <= 10
    below = [_as_name(cell) for row in rows[place + 1 :] for cell in row if is_number(cell)]
    return len(texts) > 2 and steps == {1} and values[0] <= 1 and not all(map(str.isdecimal, below))


def _as_name(cell: Any) -> str:
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return "" if cell is None else " ".join(str(cell).split())


def name_columns(body: pd.DataFrame, header: Row | None) -> pd.DataFrame:
    """Give each column a name of its own, and drop those with neither a name nor a value."""
    given = dict(enumerate(map(_as_name, header or [])))
    kept = [place for place in body if given.get(place) or body[place].notna().any()]
    names: dict[str, None] = {}
    taken = set(given.values())
    for number, place in enumerate(kept, 1):
        name = stem = given.get(place) or f"column {number}"
        copy = 1
        while name in names or (name != given.get(place) and name in taken):
            copy += 1
            name = f"{stem} ({copy})"
        names[name] = None
    return body.drop(columns=body.columns.difference(kept)).set_axis(list(names), axis=1)


def drop_units_row(body: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """Leave out a second header row, such as one of units, with a note."""
    rows = body.head(SAMPLE_ROWS).to_numpy(object).tolist()
    cells = [rows[0][column] for column in _numeric_columns(rows[1:])] if rows else []
    words = [str(cell) for cell in cells if not is_missing(cell)]
    if any(map(is_number, cells)) or not (len(words) > 1 or "".join(words).startswith(("(", "["))):
        return body, []
    return body.iloc[1:], [
        f"Row {body.index[0]} holds units such as {words[0]!r}, and is left out."
    ]


def drop_footer(body: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """Leave out remarks and a row of totals below the table, with a note for each."""
    notes: list[str] = []
    while len(body) > 2 and body.shape[1] > 1:
        cells = body.iloc[-1].dropna().tolist()
        if not cells or not isinstance(cells[0], str) or is_number(cells[0]):
            break
        if not (_TOTAL.fullmatch(cells[0].strip()) or len(cells) == 1 and _is_remark(body)):
            break
        notes.insert(0, f"Row {body.index[-1]} ({cells[0][:60]!r}) is a footer, and is left out.")
        body = body.iloc[:-1]
    return body, notes


def _is_remark(body: pd.DataFrame) -> bool:
    """Is the lone text in the last row a remark, rather than the name of a row with no values?"""
    cell = body.iloc[-1, 0]
    after_a_gap = body.index[-1] - body.index[-2] > 1
    under_numbers = is_number(str(body.iloc[0, 0]))
    return (
        isinstance(cell, str)
        and not is_missing(cell)
        and (after_a_gap or under_numbers or ": " in cell or cell.startswith(("#", "*")))
    )
