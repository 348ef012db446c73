"""Which row is the header, and what the columns are called."""

import csv
import re
from collections.abc import Sequence
from statistics import median_high
from typing import Any, NamedTuple

import numpy as np

from course.tables.cells import (
    SAMPLE_ROWS,
    Row,
    as_number,
    filled,
    is_missing,
    is_number,
    numeric_columns,
)
from course.tables.limits import TableError
from course.tables.notes import left_out, listed

HEAD_ROWS = 200  # how many rows are studied to learn the layout
_PERIOD = re.compile(r"(18|19|20)\d\d((0[1-9]|1[012])([0-3]\d)?)?")  # 2024, 202401, 20240131


class Header(NamedTuple):
    names: list[str]  # none, if the file has no header
    start: int  # how many rows come before the data
    notes: list[str]

    @property
    def named_width(self) -> int:
        return max((place + 1 for place, name in enumerate(self.names) if name), default=0)


def find_header(head: Sequence[Row], header_row: int | None, separator: str | None) -> Header:
    rows = {number: row for number, row in enumerate(head, 1) if filled(row)}
    if not rows:
        raise TableError("The file is empty.")
    if header_row is not None and header_row not in (0, *rows):
        raise TableError(f"Row {header_row} holds no names; pass another header_row=, or 0.")
    rows = {number: _unwrapped(row, rows, separator) for number, row in rows.items()}
    number = _header_number(rows) if header_row is None else header_row
    names = [_as_name(cell) for cell in rows.get(number, [])]
    start, notes = number, []
    if not number and header_row is None:
        start = next(n for n, row in rows.items() if any(map(is_number, row))) - 1
        notes = [f"No header was found; pass header_row={start + 1} if that row holds the names."]
    below = [row for n, row in rows.items() if n > start]
    lengths = set(map(len, below))
    if names[:1] == ["#"] and lengths == {len(names) - 1}:  # NumPy's comment sign
        names = names[1:]
    elif separator != "," and lengths == {len(names) + 1} and names and all(r[-1] for r in below):
        names = ["", *names]  # R gives its row names no heading
        notes = [f"Row {number} is one name short, so the first column is taken to have none."]
    above = [n for n in rows if n <= start and n != number]
    return Header(names, start, left_out("above the table", above) + notes)


def column_names(header: Header, places: list[int]) -> tuple[list[str], list[str]]:
    """A name of its own for each of these columns, and a note on those that were made up."""
    given = [header.names[place] if place < len(header.names) else "" for place in places]
    names: dict[str, None] = {}
    for number, own in enumerate(given, 1):
        name = stem = own or f"column {number}"
        copy = 1
        while name in names or (name != own and name in header.names):
            copy += 1
            name = f"{stem} ({copy})"
        names[name] = None
    new = [repr(name) for name, own in zip(names, given, strict=True) if name != own]
    note = f"Blank or repeated headings are named {listed(new)}."
    return list(names), [note] if new and header.names else []


def _unwrapped(row: Row, rows: dict[int, Row], separator: str | None) -> Row:
    """The cells of a line that was quoted as a whole, if it stands right above the numbers."""
    if separator not in (",", ";", "\t", "|") or len(filled(row)) > 1:
        return row
    below = next((rows[n + 1] for n in rows if rows[n] is row and n + 1 in rows), [])
    cells = next(csv.reader([re.sub("[\r\n]", " ", row[0])], delimiter=separator))
    return cells if len(cells) == len(below) and any(map(is_number, below)) else row


def _header_number(rows: dict[int, Row]) -> int:
    """The fullest row of names above the numbers, or 0 if there is none."""
    lower = list(rows.values())[len(rows) // 2 :]  # clear of any title
    typical = median_high(len(filled(row)) for row in lower)
    lower = [row for row in lower if 2 * len(filled(row)) > typical]  # and of remarks
    numeric = numeric_columns(lower[:SAMPLE_ROWS])
    candidates: list[int] = []
    for number, row in rows.items():
        cells = [row[c] for c in numeric if c < len(row) and not is_missing(row[c])]
        words = [cell for cell in cells if not is_number(cell)]
        width = len(filled(row))
        if width == 1 and typical > (1 if filled(row[:1]) else 2):  # a title
            continue
        if 2 * len(words) > len(cells) or not numeric:
            candidates.append(number)
        elif width >= typical and (number + 1 in rows or candidates):  # else a title with a year
            named_above = any(len(filled(rows[other])) >= width - 1 for other in candidates)
            if not named_above and _numbers_are_names(number, rows, numeric):
                return number
            break

    def merit(number: int) -> tuple[int, bool, bool, int, int]:
        cells = filled(rows[number])
        names = filled(rows[number][1 : max(map(len, lower))])  # the corner is often blank
        is_caption = len(cells) <= 2 and str(cells[0]).endswith(":")
        empty_rows_above = number - list(rows).index(number)
        # Of two rows in one block the second is data, but a lone name has its title above it.
        order = number if typical == 1 else -number
        return len(names), not is_caption, len(set(names)) > 1, empty_rows_above, order

    if not numeric and not candidates:
        return min(rows)
    return max(candidates, key=merit, default=0)


def _numbers_are_names(number: int, rows: dict[int, Row], numeric: list[int]) -> bool:
    """Are the numbers in this row periods or even steps, unlike the values below them?"""
    row = rows[number]
    places = [c for c in numeric if c < len(row) and is_number(row[c])]
    later = [cells for n, cells in rows.items() if n > number]
    below = [[r[c] for r in later if c < len(r) and is_number(r[c])] for c in places]
    if not places or not all(below):
        return False
    names = [_as_name(row[place]) for place in places]
    texts = [_as_name(cell) for cells in below for cell in cells]
    steps = np.diff(_values(names)).round(9)
    in_order = len(steps) > 0 and ((steps > 0).all() or (steps < 0).all())
    even = in_order and len(set(steps)) == 1 and all(map(str.isdecimal, names))
    unlike = sum(
        abs(own - np.median(values)) > 1.5 * np.ptp(values)
        for own, values in zip(_values(names), map(_values, below), strict=True)
    )
    periods = all(map(_PERIOD.fullmatch, names)) and not all(map(_PERIOD.fullmatch, texts))
    if periods and (unlike or in_order and abs(steps).min() <= 10):
        return True
    counts_columns = names[:2] == (["1", "2"] if places[0] else ["0", "1"])
    decimals_below = not all(map(str.isdecimal, texts))
    if (
        even
        and len(names) > 2
        and (counts_columns or decimals_below or _PERIOD.fullmatch(names[0]))
    ):
        return True
    if names == ["0", "1"] and decimals_below:  # what pandas writes for columns without names
        return True
    stands_out = in_order and len(texts) > 4 and 2 * unlike >= len(steps)
    if periods or stands_out or even and len(names) > 2:
        raise TableError(
            f"Row {number} could hold names or values; pass header_row={number} if they are names, "
            "or header_row=0 if the file has no header."
        )
    return False


def _values(cells: Row) -> list[float]:
    values = [np.fmin(number.point, number.comma) for number in map(as_number, cells)]
    return np.clip(values, -1e99, 1e99).tolist()  # an infinity is refused later, by name


def _as_name(cell: Any) -> str:
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return "" if cell is None else " ".join(str(cell).split())
