"""A file's grid of cells: from a workbook (.xlsx, .xls, .ods), or from delimited text."""

import csv
import re
import warnings
import zipfile
from collections import Counter
from io import BytesIO, TextIOWrapper
from itertools import islice
from pathlib import Path
from typing import Any

import chardet
import numpy as np
import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from course.tables.cells import EMPTY, TOP_ROWS, is_missing, is_number, tidy
from course.tables.limits import MOST_BYTES, MOST_CELLS, TableError, require_modest_size

CLEAR_LEAD = 3  # a sheet with this many times the numbers of any other is the one meant
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "gb18030"]
SURE_OF_CHINESE = 0.03  # Western accents can pass for Chinese, with a confidence below this
RUNS = {"tabs": "\t", "spaces": " "}  # these take a run of their character as one separator


def is_workbook(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def sheet_grid(path: Path, name: str | None) -> tuple[pd.DataFrame, str]:
    """The stored values of a sheet by row number, and the sheet's name."""
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                    raise TableError(f"{path.name} unpacks to over {MOST_BYTES / 1e9:g} GB.")
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            if name not in (None, *book.sheet_names):
                raise TableError(f"There is no sheet {name!r}; choose from {book.sheet_names}.")
            shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
            names = [name] if name else shown or book.sheet_names
            sheet = _main_sheet([book.get_sheet_by_name(n, load_merged_cells=False) for n in names])
    except (CalamineError, zipfile.BadZipFile) as error:
        raise TableError(
            f"{path.name} cannot be opened as a workbook: it is damaged, has a password, "
            f"or is over the limit of {MOST_CELLS:,} cells."
        ) from error
    require_modest_size(sheet.total_height, sheet.total_width)
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    rows = [[cell.value if type(cell) is CellError else cell for cell in row] for row in rows]
    return pd.DataFrame(rows, range(1, len(rows) + 1), dtype=object), sheet.name


def _main_sheet(sheets: list[Any]) -> Any:
    tops = [sheet.to_python(nrows=TOP_ROWS) or [[]] for sheet in sheets]
    per_row = [np.mean([sum(map(is_number, row)) for row in top]) for top in tops]
    counts = np.multiply(per_row, [sheet.height for sheet in sheets])
    rivals = [sheets[place].name for place in np.flatnonzero(CLEAR_LEAD * counts > counts.max())]
    if len(rivals) > 1:
        raise TableError(f"The sheets {rivals} all hold tables; choose one with sheet=.")
    return sheets[counts.argmax()]


def as_utf8(raw: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The file's text in UTF-8, and the encoding that it had."""
    if not encoding:
        # Plain lines read alike in every encoding, and would drown the evidence.
        telling = [line for line in BytesIO(raw) if not line.isascii() or 0 in line]
        guess = chardet.detect(b"".join(telling), include_encodings=ENCODINGS)
        if not (encoding := guess["encoding"]):
            raise TableError("The file is neither text nor a workbook; save it as CSV or .xlsx.")
        if encoding == "GB18030" and guess["confidence"] < SURE_OF_CHINESE:
            raise TableError(
                "The file has too few special letters to tell how they are stored; "
                'pass encoding="cp1252" for Western European text, or encoding="gbk" for Chinese.'
            )
    try:
        text = raw.decode(encoding).removeprefix("\ufeff").encode()
    except (UnicodeError, LookupError) as error:
        raise TableError(f"The file is not {encoding} text; pass another encoding=.") from error
    if b"\0" in text or re.match(rb"(?i)\s*<(!doctype|html|table|\?xml)", text):
        raise TableError("The file is a web page or not plain text; save it as CSV or .xlsx.")
    return text, encoding


def text_grid(text: bytes, separator: str, n: int | None = None) -> pd.DataFrame:
    """The first `n` rows, by row number. An empty cell is "", and one past a row's end is None."""
    rows = _split(text, separator, n, strict=True)
    width = max(map(len, rows), default=0)
    require_modest_size(len(rows), width)
    for row in rows:
        row += [None] * (width - len(row))
    return pd.DataFrame(rows, range(1, len(rows) + 1), dtype=object)


def _split(text: bytes, separator: str, n: int | None = None, strict: bool = False) -> list[Any]:
    delimiter = RUNS.get(separator, separator)
    if not re.fullmatch("[\t !#-~]", delimiter):
        raise TableError('The separator must be one plain character, "tabs" or "spaces".')
    file = TextIOWrapper(BytesIO(text), "utf-8", newline="")
    run = "\t+" if separator == "tabs" else "[ \t]+"
    lines = (re.sub(run, delimiter, line.strip()) for line in file) if separator in RUNS else file
    padded = f'{delimiter} "'.encode() in text[:100_000]  # the space would hide the quotation mark
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=padded, strict=strict)
    rows: list[list[str]] = []
    usual_limit = csv.field_size_limit(MOST_BYTES)
    try:
        rows.extend(islice(reader, n))
    except csv.Error as error:
        raise TableError(
            f"Row {len(rows) + 1} has a quotation mark that does not close its cell; "
            "correct that row, or pass another separator=."
        ) from error
    finally:
        csv.field_size_limit(usual_limit)
    return rows


def find_separator(text: bytes) -> str:
    """The right one gives rows of one length, numbers, and no separators left in cells."""

    def plausibility(separator: str) -> float:
        rows = [row for row in _split(text, separator, 100) if any(row)] or [[" "]]
        cells = [cell.strip() for row in [rows[0], *rows[1:][-12:]] for cell in row if cell]
        numeric = [is_number(cell) or is_missing(cell) for cell in cells]
        unsplit = [bool(re.search("[;\t|]", cell)) for cell in cells]
        lengths = Counter(map(len, rows))
        width = max(lengths, key=lambda length: lengths[length] * min(length, 2))
        evenness = lengths[width] / len(rows)
        if width == 1:  # rows that were never split are always even, so ask more of them
            evenness = all(numeric[1:]) and "," not in cells[0]
        return 2 * evenness + (sum(numeric) - sum(unsplit)) / len(cells)

    return max([",", ";", "\t", "|", *RUNS], key=plausibility)


def regular_body(
    file: Path | BytesIO, text: bytes, separator: str, top: pd.DataFrame, mark: str | None
) -> pd.DataFrame | None:
    """A shortcut for a file with full rows: pandas parses the rows that begin with `top`."""
    byte, start = np.frombuffer(text, np.uint8), top.index[0] - 1
    after_break = (byte[:-2] <= ord(",")) | (byte[:-2] == ord(separator))
    digit_next = (byte[2:] >= ord("0")) & (byte[2:] <= ord("9"))
    has_codes = any((after_break & digit_next & (byte[1:-1] == lead)).any() for lead in b"0+")
    amounts = top.map(is_number).any()
    if has_codes:  # as a whole number, 01234 would lose its zero
        amounts &= top.map(lambda cell: (mark or ".") in str(cell)).any()
    try:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            body = pd.read_csv(
                file,
                sep=separator,
                decimal=mark or "\x7f",  # with no known mark, it reads only whole numbers
                header=None,
                skiprows=start,
                dtype=dict.fromkeys(top.columns[~amounts], "str"),
                na_values={place: EMPTY if amounts[place] else [""] for place in top},
                keep_default_na=False,
                skip_blank_lines=False,
                compression=None,
            )
    except ValueError:  # such as a row that is too long
        return None
    words = body.select_dtypes(exclude="number")
    rest = text[sum(map(len, islice(BytesIO(text), start))) :]
    if (
        list(body) != list(top)
        or len(body) != rest.count(b"\n") + (not rest.endswith(b"\n"))
        or (body.iloc[:, -1].hasnans and rest.count(separator.encode()) != body.size - len(body))
        or not all(pd.api.types.is_string_dtype(words[place].dropna()) for place in words)
        or any(body[place].abs().max() >= 1e15 for place in body if place not in words)
    ):
        return None
    body[list(words)] = tidy(words) if words.size else words
    return body.set_axis(body.index + start + 1).dropna(how="all")
