"""How a text file is written: its encoding and its separator."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import chardet

from course.tables.cells import SAMPLE_ROWS, is_missing, is_number
from course.tables.limits import MOST_BYTES, TableError

ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "gb18030"]
SURE_OF_CHINESE = 0.03  # Western accents can pass for Chinese, with a confidence below this
# "tabs" and "spaces" take a run of their character as one separator.
SEPARATORS = {",": ",", ";": ";", "\t": "\t", "|": "|", "tabs": "\t", "spaces": " "}

csv.field_size_limit(MOST_BYTES)


def find_encoding(raw: bytes) -> str:
    sample = raw[:10_000]
    if not raw.isascii() and b"\0" not in sample:  # rows of plain numbers only drown the evidence
        sample = b"\n".join(line for line in raw.splitlines() if not line.isascii())
    best, *rivals = chardet.detect_all(sample, ignore_threshold=True, include_encodings=ENCODINGS)
    if best["encoding"] is None:
        raise TableError("The file is neither text nor a workbook; save it as CSV or .xlsx.")
    if rivals and best["encoding"] == "GB18030" and best["confidence"] < SURE_OF_CHINESE:
        raise TableError(
            "The file has too few special letters to tell how they are stored; "
            'pass encoding="cp1252" for Western European text, or encoding="gbk" for Chinese.'
        )
    return best["encoding"]


def as_utf8(raw: bytes, encoding: str) -> bytes:
    if encoding == "ascii" and raw.isascii():
        return raw
    try:
        return raw.decode(encoding).removeprefix("\ufeff").encode()
    except (UnicodeError, LookupError) as error:
        raise TableError(f"The file is not {encoding} text; pass another encoding=.") from error


def unmerged(data: bytes, separator: str) -> bytes:
    """The text with one separator for each run of "tabs", and only spaces between "spaces"."""
    if separator == "spaces":
        return b"\n".join(line.replace(b"\t", b" ").strip() for line in data.splitlines())
    if separator == "tabs":
        return b"\n".join(re.sub(b"\t+", b"\t", line.strip()) for line in data.splitlines())
    return data


def csv_options(data: bytes, separator: str) -> dict[str, Any]:
    """For both the csv module and pandas. Spaces before a cell count, unless they hide a quote."""
    delimiter = SEPARATORS.get(separator, separator)
    hidden = re.search(re.escape(delimiter.encode()) + rb' +"\w', data[:100_000])
    return {"delimiter": delimiter, "skipinitialspace": delimiter == " " or bool(hidden)}


def records(data: bytes, separator: str, strict: bool = False) -> Iterator[list[str]]:
    lines = io.TextIOWrapper(io.BytesIO(data), "utf-8", newline="")
    return csv.reader(lines, strict=strict, **csv_options(data, separator))


def find_separator(data: bytes) -> str:
    top = b"".join(data[:1_000_000].splitlines(keepends=True)[:100])
    top = top.decode(errors="ignore").encode()  # the cut may split a letter
    return max(SEPARATORS, key=lambda separator: _plausibility(top, separator))


def _plausibility(top: bytes, separator: str) -> float:
    """The right separator gives rows of one length, numbers, and no separators left in cells."""
    rows = [row for row in records(unmerged(top, separator), separator) if any(row)]
    if not rows:
        return 0
    cells = [cell for row in [rows[0], *rows[1:][-SAMPLE_ROWS:]] for cell in row if cell]
    numeric = [is_number(cell) or is_missing(cell) for cell in cells]
    unsplit = [bool(re.search("[;\t|]", cell)) for cell in cells]
    lengths = Counter(map(len, rows))
    width = max(lengths, key=lambda length: lengths[length] * min(length, 2))
    evenness = lengths[width] / len(rows)
    if width == 1:  # rows that were never split are always even, so ask more of them
        evenness = all(numeric[1:]) and "," not in cells[0]
    return 2 * evenness + (sum(numeric) - sum(unsplit)) / len(cells)
