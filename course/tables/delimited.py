"""The cells of a text file: CSV, TSV, or columns parted by spaces."""

import csv
import io
import re
import warnings
from collections import Counter
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from course.tables.cells import CODE, decimal_mark, is_missing, is_number, readings
from course.tables.dialect import as_utf8, find_separator, records, unmerged
from course.tables.layout import HEAD_ROWS, SAMPLE_ROWS, Row, find_header
from course.tables.limits import MOST_CELLS, TableError, require_modest_size

QUICK_MISSING = ["", "NA", "N/A", "NaN", "nan", "null", "NULL"]  # pandas spots these for us


def read_delimited(
    path: Path,
    header_row: int | None,
    separator: str | None,
    decimal: str | None,
    encoding: str | None,
) -> tuple[Row | None, pd.DataFrame, dict[str, Any]]:
    """The header, the rows below it indexed by their row numbers, and what was understood."""
    raw = path.read_bytes()
    data, encoding = as_utf8(raw, encoding, path.name)
    if re.match(rb"\s*<(!doctype|html|table|\?xml)", data, re.IGNORECASE):
        raise TableError(f"{path.name} is a web page or XML inside; save it as CSV or .xlsx.")
    separator = separator or find_separator(data)
    data, delimiter = unmerged(data, separator)
    # pandas reads a path on several cores, but a buffer on one.
    source = path if data is raw else None
    try:
        rows = list(islice(records(data, delimiter), HEAD_ROWS))
        declared = bool(rows) and "".join(rows[0]).lower().startswith("sep=")  # Excel's hint
        header, start = find_header([[], *rows[1:]] if declared else rows, header_row)
        header = header and _lined_up(header, rows[start:], delimiter)
        body, mark = _read_body(data, source, delimiter, rows, start, header, decimal)
    except (csv.Error, pd.errors.ParserError) as error:
        raise TableError(f"{path.name} has a quotation mark that is never closed.") from error
    facts = {"encoding": encoding, "separator": separator, "header row": start if header else None}
    return header, body, facts | {"decimal": mark}


def _lined_up(header: Row, below: list[list[str]], delimiter: str) -> Row:
    """Allow for NumPy's "#" before the names, and for R's row names, which have no heading."""
    lengths = {len(row) for row in below if row}
    if header[0] == "#" and lengths == {len(header) - 1}:
        return header[1:]
    if delimiter != "," and lengths == {len(header) + 1} and any(row[-1] for row in below if row):
        return ["", *header]
    return header


def _read_body(
    data: bytes,
    source: Path | None,
    delimiter: str,
    rows: list[list[str]],
    start: int,
    header: Row | None,
    mark: str | None,
) -> tuple[pd.DataFrame, str | None]:
    below = [row for row in rows[start:] if any(map(str.strip, row))]
    if not below:
        return pd.DataFrame(), mark
    width = max(Counter(map(len, below)).most_common(1)[0][0], len(header or []))
    require_modest_size(data.count(b"\n") if len(data) > MOST_CELLS else 1, width)
    samples = {
        column: [
            r[column] for r in below[:SAMPLE_ROWS] if column < len(r) and not is_missing(r[column])
        ]
        for column in range(width)
    }
    numeric = [column for column, cells in samples.items() if cells and all(map(_is_amount, cells))]
    mark = mark or decimal_mark(readings(cell) for column in numeric for cell in samples[column])

    spaced = data.rfind(b" ") > (data.find(b"\n") if start else -1)  # minding them slows pandas

    def parse(as_numbers: list[int], columns: list[int] | None = None) -> pd.DataFrame:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            return pd.read_csv(
                source or io.BytesIO(data),
                sep=delimiter,
                skiprows=start,
                names=range(width),
                usecols=columns,
                dtype={column: str for column in set(range(width)) - set(as_numbers)},
                # With no known mark, pandas gets one that never occurs, and reads only integers.
                decimal=mark or ("." if delimiter == "," else "\x7f"),
                na_values=dict.fromkeys(range(width), [""])
                | dict.fromkeys(as_numbers, QUICK_MISSING),
                keep_default_na=False,
                skip_blank_lines=False,
                skipinitialspace=spaced,
                compression=None,
            )

    try:
        body = parse(numeric)
    except pd.errors.ParserError:
        _filled_rows(data, delimiter, start, width, header)  # names the row, if one is ragged
        raise
    # A short or empty row leaves the last column blank, so most files need no second look.
    even = len(below[0]) == len(header or below[0]) == width and not body[width - 1].hasnans
    filled = None if even else _filled_rows(data, delimiter, start, width, header)
    if again := _needed_as_text(body, data, delimiter):
        body[again] = parse([], again)
    body.index = pd.RangeIndex(start + 1, start + 1 + len(body))
    return (body if filled is None else body.loc[filled]), mark


def _is_amount(cell: str) -> bool:
    return is_number(cell) and not CODE.fullmatch(cell)


def _filled_rows(
    data: bytes, delimiter: str, start: int, width: int, header: Row | None
) -> list[int]:
    """The numbers of the rows that are not empty. Refuses ragged ones, which pandas would pad."""
    named = max(
        (place + 1 for place, name in enumerate(header or []) if name.strip()), default=width
    )
    widest = len(header) if header else width
    filled, remark = [], None
    for number, row in islice(enumerate(records(data, delimiter), 1), start, None):
        if not "".join(row).strip():
            continue
        if len(row) < named and not any(map(is_number, row)):
            remark = remark or (number, row)  # fine, as long as no data follows
        elif remark or len(row) < named or len(row) > width or "".join(row[widest:]).strip():
            number, row = remark or (number, row)
            raise TableError(
                f"Row {number} has {len(row)} cells where {widest} are expected; correct that row, "
                "or pass separator= or header_row= if the file was misunderstood."
            )
        filled.append(number)
    return filled


def _needed_as_text(body: pd.DataFrame, data: bytes, delimiter: str) -> list[int]:
    """Columns that turned out to be mixed, or may be codes that lost zeros or digits."""
    mixed = [column for column, kind in body.dtypes.items() if kind == np.dtype(object)]
    numbers = {c: body[c].to_numpy() for c, kind in body.dtypes.items() if kind.kind in "iuf"}
    whole = [c for c, v in numbers.items() if not (v[:HEAD_ROWS] > np.floor(v[:HEAD_ROWS])).any()]
    if whole and not _has_leading_zero(data, delimiter):
        whole = [column for column in whole if (np.abs(numbers[column]) >= 10**15).any()]
    return sorted(mixed + whole)


def _has_leading_zero(data: bytes, delimiter: str) -> bool:
    """Does any cell start like 007? A regular expression would take longer than the parsing."""
    text = np.frombuffer(data, np.uint8)
    # Line ends, spaces, quotation marks and the comma all come before "-".
    before_cell = (text[:-2] < ord("-")) | (text[:-2] == ord(delimiter))
    following = text[np.flatnonzero(before_cell & (text[1:-1] == ord("0"))) + 2]
    return bool(
        ((following >= ord("0")) & (following <= ord("9"))).any() or re.match(b"0[0-9]", data)
    )
