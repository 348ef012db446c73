"""The cells of a text file: CSV, TSV, or columns parted by spaces."""

import csv
import io
import re
import warnings
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd

from course.tables import dialect
from course.tables.cells import EMPTY, SAMPLE_ROWS, filled, numeric_columns, stripped
from course.tables.header import HEAD_ROWS, Header
from course.tables.limits import MOST_CELLS, TableError, require_modest_size
from course.tables.notes import name_rows, rows_note

_LEADING_ZERO = re.compile(rb"0(?<![\d.]0)\d")


class TextFile:
    def __init__(self, path: Path, separator: str | None, encoding: str | None) -> None:
        raw = path.read_bytes()
        encoding = encoding or dialect.find_encoding(raw)
        self.data = dialect.as_utf8(raw, encoding)
        if b"\0" in self.data:
            raise TableError(f"{path.name} is not plain text; save it as CSV, or pass encoding=.")
        if re.match(rb"\s*<(!doctype|html|table|\?xml)", self.data, re.IGNORECASE):
            raise TableError(f"{path.name} is a web page or XML inside; save it as CSV or .xlsx.")
        self.separator = separator or dialect.find_separator(self.data)
        if self.separator not in dialect.SEPARATORS and not re.fullmatch("[ !#-~]", self.separator):
            raise TableError('The separator must be one plain character, "tabs" or "spaces".')
        self.data = dialect.unmerged(self.data, self.separator)
        self.path = path if self.data == raw else None  # pandas reads a path on several cores
        self.facts = {"encoding": encoding, "separator": self.separator}
        self.head = list(islice(dialect.records(self.data, self.separator), HEAD_ROWS))
        lines = self.data.count(b"\n") if len(self.data) > MOST_CELLS else 1
        require_modest_size(lines, max(map(len, self.head), default=0))

    @cached_property
    def lengths(self) -> pd.Series:
        """How many cells each row has, or 0 if all are empty."""
        rows = dialect.records(self.data, self.separator)
        lengths = pd.Series([len(row) if "".join(row).strip() else 0 for row in rows])
        return lengths.set_axis(lengths.index + 1)

    @cached_property
    def cells(self) -> pd.DataFrame:
        width = max(map(len, dialect.records(self.data, self.separator)))
        require_modest_size(len(self.lengths), width)
        cells = np.full((len(self.lengths), width), None)
        for place, row in enumerate(dialect.records(self.data, self.separator)):
            cells[place, : len(row)] = [cell or None for cell in row]
        return pd.DataFrame(cells, self.lengths.index, dtype=object, copy=False)

    def body(self, start: int, mark: str | None) -> pd.DataFrame:
        """The rows below row `start` that are not empty. Plain numbers may be numbers already."""
        body = self._quick_body(start, mark)
        if body is None:
            body = self.cells.loc[start + 1 :]
        if b'"' in self.data and start + len(body) < len(self.data.splitlines()):
            self._require_closed_quotes()
        body = stripped(body)
        if all(column.hasnans for _, column in body.items()):  # tell an empty row from one of NA
            return body[self.lengths.loc[body.index] > 0]
        return body

    def check_lengths(self, body: pd.DataFrame, header: Header) -> list[str]:
        """Refuse rows whose cells may be in the wrong columns, and note those that end early."""
        if body.shape[1] == len(header.names) and not body.iloc[:, -1].hasnans:
            return []
        lengths = self.lengths.loc[body.index]
        expected = len(header.names) or lengths.mode().max()
        short = lengths < min(expected, header.named_width or expected)
        faulty = body.iloc[:, expected:].notna().any(axis=1)
        if self.separator in ("tabs", "spaces"):
            faulty |= short  # an empty cell leaves no trace, so it could be any of them
        if faulty.any():
            raise TableError(
                f"There are {lengths[faulty].iloc[0]} cells in {name_rows(body.index[faulty])} "
                f"where {expected} are expected; correct the file, "
                "or pass separator= or header_row= if it was misunderstood."
            )
        return rows_note("Too short, so the last cells are read as missing", body.index[short])

    def _quick_body(self, start: int, mark: str | None) -> pd.DataFrame | None:
        """Let pandas read the numbers, which is ten times quicker, unless the file is irregular."""
        options = dialect.csv_options(self.data, self.separator)
        path, below = self.path, b""
        if not path or re.search(b'"|\r[^\n]', self.data[:100_000]):  # pandas may skip amiss
            lines = io.TextIOWrapper(io.BytesIO(self.data), "utf-8")
            list(islice(csv.reader(lines, **options), start))
            path, below = None, lines.read().encode()
        sample = [row for row in self.head[start:] if filled(row)][:SAMPLE_ROWS]
        columns = range(max(map(len, self.head[max(start - 1, 0) :]), default=0))

        def parse(numeric: list[int], wanted: list[int] | None = None) -> pd.DataFrame:
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                return pd.read_csv(
                    path or io.BytesIO(below),
                    **options,
                    skiprows=start if path else 0,
                    names=columns,
                    usecols=wanted,
                    dtype={column: object for column in set(columns) - set(numeric)},
                    # With no known mark, pandas gets one that never occurs, and reads integers.
                    decimal=mark or ("." if self.separator == "," else "\x7f"),
                    na_values=dict.fromkeys(columns, [""]) | dict.fromkeys(numeric, EMPTY),
                    keep_default_na=False,
                    skip_blank_lines=False,
                    compression=None,
                )

        try:
            body = parse(numeric := numeric_columns(sample))
            if again := self._needed_as_text(body[numeric]):
                body[again] = parse([], again)[again]
        except ValueError:  # such as a row that is too long, which `check_lengths` will name
            return None
        return body.set_axis(pd.RangeIndex(start + 1, start + 1 + len(body)))

    def _needed_as_text(self, body: pd.DataFrame) -> list[int]:
        """Columns that turned out to hold words, or may be codes that lost zeros or digits."""
        words = [name for name, column in body.items() if column.dtype.kind not in "if"]
        tops = {c: body[c].to_numpy()[:HEAD_ROWS] for c in body if c not in words}
        whole = [column for column, top in tops.items() if not (top > np.floor(top)).any()]
        if whole and not _LEADING_ZERO.search(self.data):
            whole = [column for column in whole if body[column].max() >= 10**8]
        return words + whole

    def _require_closed_quotes(self) -> None:
        """A stray quotation mark would draw the rows below it into one cell."""
        sound_rows = 0
        try:
            for _ in dialect.records(self.data, self.separator, strict=True):
                sound_rows += 1
        except csv.Error as error:
            raise TableError(
                f"Row {sound_rows + 1} has a quotation mark that is not closed; correct that row."
            ) from error
