"""The cells of a text file: CSV, TSV, or columns parted by spaces."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import chardet
import pandas as pd

from course.tables.layout import HEAD_ROWS, Row, count_filled, find_header
from course.tables.limits import TableError, require_modest_size
from course.tables.numbers import decimal_mark, is_missing, is_number, readings

ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "gb18030"]
SEPARATORS = [",", ";", "\t", "|", "tabs", "spaces"]  # the last two merge repeats
HEAD_CHARACTERS = 1_000_000
QUICK_MISSING = ["", "NA", "N/A", "NaN", "nan", "null", "NULL"]  # pandas spots these for us


def read_delimited(
    path: Path,
    header_row: int | None,
    separator: str | None,
    decimal: str | None,
    encoding: str | None,
) -> tuple[Row | None, pd.DataFrame, dict[str, Any]]:
    """The header, the rows below it indexed by their row numbers, and what was understood."""
    text, encoding = _decode(path, encoding)
    top = "".join(islice(io.StringIO(text[:HEAD_CHARACTERS]), 5 * HEAD_ROWS))
    try:
        separator = separator or max(SEPARATORS, key=lambda each: _plausibility(top, each))
        rows = list(islice(_records(*_unmerged(top, separator)), HEAD_ROWS))
        declared = bool(rows) and "".join(rows[0]).lower().startswith("sep=")  # Excel's hint
        header, start = find_header([[], *rows[1:]] if declared else list(rows), header_row)
        body, mark = _read_body(*_unmerged(text, separator), rows, start, header, decimal)
    except (csv.Error, pd.errors.ParserError) as error:
        raise TableError(f"{path.name} has a quotation mark that is never closed.") from error
    facts = {"encoding": encoding, "separator": separator, "header row": start if header else None}
    return header, body, facts | {"decimal": mark}


def _decode(path: Path, encoding: str | None) -> tuple[str, str]:
    data = path.read_bytes()
    guess = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)
    encoding = encoding or guess["encoding"]
    if encoding is None:
        raise TableError(f"{path.name} is neither text nor a workbook; save it as CSV or .xlsx.")
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding).read(), encoding  # unifies line ends
    except (UnicodeError, LookupError) as error:
        raise TableError(f"{path.name} is not {encoding} text; pass encoding=.") from error


def _unmerged(text: str, separator: str) -> tuple[str, str]:
    """The text with exactly one character between cells, and that character."""
    if separator == "spaces":
        return "\n".join(" ".join(line.split()) for line in text.splitlines()), " "
    if separator == "tabs":
        return "\n".join(re.sub("\t+", "\t", line.strip()) for line in text.splitlines()), "\t"
    if len(separator) != 1:
        raise TableError('The separator must be one character, "tabs" or "spaces".')
    return text, separator


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)


def _plausibility(top: str, separator: str) -> float:
    """The right separator gives rows of one length, numbers, and no separators left in cells."""
    try:
        rows = [
            row for row in islice(_records(*_unmerged(top, separator)), 60) if count_filled(row)
        ]
    except csv.Error:
        return -1
    cells = [cell for row in rows for cell in row[:40] if cell]
    if not cells:
        return 0
    ((width, count),) = Counter(map(len, rows)).most_common(1)
    numbers = sum(is_number(cell) or is_missing(cell) for cell in cells) / len(cells)
    unsplit = sum(bool(re.search("[;\t|]", cell)) for cell in cells) / len(cells)
    evenness = count / len(rows)
    if width == 1:  # rows that were never split are always even, so ask more of them
        evenness = all(is_number(c) or is_missing(c) for c in cells[1:]) and "," not in cells[0]
    return 2 * evenness + numbers - unsplit


def _read_body(
    text: str,
    delimiter: str,
    rows: list[list[str]],
    start: int,
    header: Row | None,
    mark: str | None,
) -> tuple[pd.DataFrame, str | None]:
    sample = [row for row in rows[start:] if count_filled(row)]
    if not sample:
        return pd.DataFrame(), mark
    width = max(Counter(map(len, sample)).most_common(1)[0][0], len(header or []))
    data = text.encode()
    require_modest_size(data.count(b"\n"), width)
    numeric = [
        column
        for column in range(width)
        if (cells := [r[column] for r in sample if column < len(r) and not is_missing(r[column])])
        and all(map(is_number, cells))
    ]
    mark = mark or decimal_mark(readings(r[c]) for r in sample for c in numeric if c < len(r))

    def parse(as_numbers: list[int], columns: list[int] | None = None) -> pd.DataFrame:
        return pd.read_csv(
            io.BytesIO(data),
            sep=delimiter,
            skiprows=start,
            names=range(width),
            usecols=columns,
            dtype={column: str for column in set(range(width)) - set(as_numbers)},
            # With no known mark, pandas gets one that never occurs, and reads only integers.
            decimal=mark or ("." if delimiter == "," else "\x7f"),
            na_values=dict.fromkeys(range(width), [""]) | dict.fromkeys(as_numbers, QUICK_MISSING),
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            low_memory=False,
        )

    try:
        body = parse(numeric)
    except pd.errors.ParserError:
        _filled_rows(text, delimiter, start, width, header)  # names the row, if one is ragged
        raise
    # A short or empty row leaves the last column blank, so most files need no second look.
    even = len(sample[0]) == len(header or sample[0]) == width and body[width - 1].notna().all()
    filled = None if even else _filled_rows(text, delimiter, start, width, header)
    if codes := _may_be_codes(body, data, delimiter):
        body[codes] = parse([], codes)
    body.index = pd.RangeIndex(start + 1, start + 1 + len(body))
    return (body if filled is None else body.loc[filled]), mark


def _filled_rows(
    text: str, delimiter: str, start: int, width: int, header: Row | None
) -> list[int]:
    """The numbers of the rows that are not empty. Refuses ragged ones, which pandas would pad."""
    named = max(
        (place + 1 for place, name in enumerate(header or []) if name.strip()), default=width
    )
    widest = len(header) if header else width
    filled, remark = [], None
    for number, row in islice(enumerate(_records(text, delimiter), 1), start, None):
        if not "".join(row).strip():
            continue
        if len(row) == 1 < width and not is_number(row[0]):
            remark = remark or (number, row)  # fine, as long as no data follows
        elif remark or len(row) < named or len(row) > width or "".join(row[widest:]).strip():
            number, row = remark or (number, row)
            raise TableError(
                f"Row {number} has {len(row)} cells where {widest} are expected; correct that row, "
                "or pass separator= or header_row= if the file was misunderstood."
            )
        filled.append(number)
    return filled


def _may_be_codes(body: pd.DataFrame, data: bytes, delimiter: str) -> list[int]:
    """Columns of whole numbers that may have lost leading zeros or digits, and need rereading."""
    whole = [
        c for c, v in body.items() if v.dtype.kind in "iuf" and not (v[:HEAD_ROWS] % 1 > 0).any()
    ]
    starts = {re.escape(delimiter).encode() if column else b"\n" for column in whole}
    if any(re.search(start + b' *"?0[0-9]', data) for start in starts) or re.match(
        b'"?0[0-9]', data
    ):
        return whole
    return [column for column in whole if body[column].abs().max() >= 1e15]
