"""How a text file is written: its encoding and its separator."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import chardet

from course.tables.cells import is_missing, is_number
from course.tables.layout import HEAD_ROWS, SAMPLE_ROWS
from course.tables.limits import TableError

ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "gb18030"]
# "tabs" and "spaces" take a run of their character as one separator.
SEPARATORS = {",": ",", ";": ";", "\t": "\t", "|": "|", "tabs": "\t", "spaces": " "}


def as_utf8(raw: bytes, encoding: str | None, name: str) -> tuple[bytes, str]:
    """The text in the form that pandas reads fastest, and the encoding that it had."""
    telling = 10_000 if raw.isascii() else len(raw)  # one accent in the last row counts too
    guess = chardet.detect(raw, max_bytes=telling, include_encodings=ENCODINGS)["encoding"]
    if (encoding := encoding or guess) is None:
        raise TableError(f"{name} is neither text nor a workbook; save it as CSV or .xlsx.")
    if (
        encoding == guess
        and guess in ("ascii", "utf-8")
        and not re.search(b"\r[^\n]", raw[: 10**5])
    ):
        return raw, encoding
    try:
        return io.TextIOWrapper(io.BytesIO(raw), encoding).read().encode(), encoding  # ends in \n
    except (UnicodeError, LookupError) as error:
        raise TableError(f"{name} is not {encoding} text; pass encoding=.") from error


def unmerged(data: bytes, separator: str) -> tuple[bytes, str]:
    """The text with exactly one character between cells, and that character."""
    if separator == "spaces":
        data = b"\n".join(b" ".join(line.split()) for line in data.splitlines())
    elif separator == "tabs":
        data = b"\n".join(re.sub(b"\t+", b"\t", line.strip()) for line in data.splitlines())
    elif len(separator.encode()) != 1:
        raise TableError('The separator must be one plain character, "tabs" or "spaces".')
    return data, SEPARATORS.get(separator, separator)


def records(data: bytes, delimiter: str) -> Iterator[list[str]]:
    lines = io.TextIOWrapper(io.BytesIO(data), "utf-8")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def find_separator(data: bytes) -> str:
    top = b"".join(islice(io.BytesIO(data), HEAD_ROWS // 2))
    return max(SEPARATORS, key=lambda separator: _plausibility(top, separator))


def _plausibility(top: bytes, separator: str) -> float:
    """The right separator gives rows of one length, numbers, and no separators left in cells."""
    try:
        rows = [row for row in records(*unmerged(top, separator)) if any(row)]
    except csv.Error:
        return -1
    if not rows:
        return 0
    cells = [cell for row in [rows[0], *rows[1:][-SAMPLE_ROWS:]] for cell in row if cell]
    numeric = [is_number(cell) or is_missing(cell) for cell in cells]
    unsplit = [bool(re.search("[;\t|]", cell)) for cell in cells]
    ((width, count),) = Counter(map(len, rows)).most_common(1)
    evenness = count / len(rows)
    if width == 1:  # rows that were never split are always even, so ask more of them
        evenness = all(numeric[1:]) and "," not in cells[0]
    return 2 * evenness + (sum(numeric) - sum(unsplit)) / len(cells)
