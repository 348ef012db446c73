"""Where the table is on its page: under which header, and above which footer."""

import re
from collections.abc import Sequence
from statistics import median_high
from typing import Any

import numpy as np
import pandas as pd

from course.tables.cells import is_missing, is_number
from course.tables.limits import TableError

HEAD_ROWS = 200  # how many rows are studied to learn the layout
SAMPLE_ROWS = 12  # how many of those are read cell by cell, to see which columns hold numbers
Row = Sequence[Any]
_TOTAL = re.compile(
    r"((grand )?totals?|sum|summe|(ins)?gesamt|average|mean|合计|总计)\s*:?", re.IGNORECASE
)
_YEAR = re.compile(r"(18|19|20)\d\d")
_UNIT = re.compile(r"[(\[].*[)\]]|[^\d<>]{1,4}\d?|units?", re.IGNORECASE)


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
    wide = [place for place in wide if not _as_name(rows[place][0]).endswith(":")] or wide
    candidates = []
    for place in wide:
        if _looks_like_names(rows[place], numeric):
            candidates.append(place)
        elif filled[place] >= typical and (place + 1 in filled or candidates):  # else a title
            fullest = max((filled[each] for each in candidates), default=0)
            if filled[place] > fullest and _is_numbered_header(rows, place):
                candidates.append(place)
            break
    if not candidates:
        return (None, wide[0]) if numeric else (rows[wide[0]], wide[0] + 1)
    width = median_high(len(rows[place]) for place in lower)

    def merit(place: int) -> tuple[int, int, int]:
        """The fullest row wins, then the last block. In it, a title comes above a single name."""
        empty_rows_above = place - sum(other < place for other in filled)
        return min(filled[place], width), empty_rows_above, place if typical == 1 else -place

    best = max(candidates, key=merit)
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
    return len(cells) < 2 * sum(not is_number(cell) for cell in cells)


def _is_numbered_header(rows: Sequence[Row], place: int) -> bool:
    """Are the numbers in this row names: years, or even steps, unlike the values below?"""
    texts = [_as_name(cell) for cell in rows[place] if is_number(cell)]
    if not texts or not all(text.isdecimal() for text in texts):
        return False
    sample = rows[place + 1 : place + 1 + SAMPLE_ROWS]
    below = [_as_name(cell) for row in sample for cell in row if is_number(cell)]
    steps = set(np.diff(np.array(texts, dtype=float)))
    if all(map(_YEAR.fullmatch, texts)):
        return not all(map(_YEAR.fullmatch, below)) or len(texts) > 2 and len(steps) == 1
    if len(steps) != 1 or min(steps) <= 0:
        return False
    decimals_below = not all(map(str.isdecimal, below))
    if texts[:2] == ["0", "1"]:  # what pandas writes for columns without names
        return decimals_below or len(texts) > 2
    labelled = len(texts) < len(rows[place]) and texts[:2] == ["1", "2"]
    return len(texts) > 2 and (decimals_below or labelled)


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
    """Leave out a row of units below the header, with a note."""
    rows = body.head(SAMPLE_ROWS).to_numpy(object).tolist()
    words = {n: str(cell) for n, cell in enumerate(rows[0] if rows else []) if not is_missing(cell)}
    if not words or not all(_UNIT.fullmatch(w) and not is_number(w) for w in words.values()):
        return body, []
    units = [words[column] for column in _numeric_columns(rows[1:]) if column in words]
    if len(units) < 2 and not "".join(units).startswith(("(", "[")):
        return body, []
    return body.iloc[1:], [f"Row {body.index[0]} holds units ({units[0]!r}), and is left out."]


def drop_footer(body: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """Leave out remarks and a labelled row of totals below the table, with a note for each."""
    notes: list[str] = []
    while len(body) > 2 and body.shape[1] > 1:
        cells = body.iloc[-1].dropna().tolist()
        label = cells[0] if cells else None
        if not isinstance(label, str) or is_number(label) or is_missing(label):
            break
        if not (_TOTAL.fullmatch(label.strip()) or _ends_in_a_remark(body)):
            break
        notes.insert(0, f"Row {body.index[-1]} ({label[:60]!r}) is a footer, and is left out.")
        body = body.iloc[:-1]
    return body, notes


def _ends_in_a_remark(body: pd.DataFrame) -> bool:
    """Is the last row a remark, rather than a row of data that has no values?"""
    tail = body.tail(SAMPLE_ROWS)
    wordy = [not any(map(is_number, row.dropna().astype(str))) for _, row in tail.iterrows()]
    gaps = np.flatnonzero(np.diff(tail.index) > 1)
    cell = body.iloc[-1, 0]
    if not wordy[-1] or not isinstance(cell, str):
        return False
    after_a_gap = len(gaps) > 0 and all(wordy[gaps[-1] + 1 :])
    under_numbers = is_number(str(body.iloc[0, 0])) and body.iloc[-1].count() == 1
    return after_a_gap or under_numbers or bool(re.search(r"^[#*]|:( |$)", cell))


def rows_of_sums(table: pd.DataFrame) -> list[int]:
    """The first or last row, if it is the sum of the others in two or more columns."""
    columns = [column.to_numpy() for _, column in table.items() if column.dtype.kind in "if"]

    def adds_up(place: int) -> bool:
        filled = [values for values in columns if not np.isnan(values[place]) and values[place]]
        return len(filled) > 1 and all(np.isclose(2 * v[place], np.nansum(v)) for v in filled)

    return [table.index[place] for place in (0, -1) if len(table) > 3 and adds_up(place)][:1]
