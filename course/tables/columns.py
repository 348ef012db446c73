"""Turn the columns that hold numbers into numbers."""

import re
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

from course.tables.cells import EMPTY, MISSING, SYMBOL, Number, as_number, decimal_mark, is_missing
from course.tables.limits import TableError
from course.tables.notes import listed, name_rows, quoted

NO_ANSWER_CODES = [-99999, -9999, -999.9, -999, -99.9, -99, 999, 999.9, 9999, 99999]
_CODE = re.compile(r"0\d{2,}|\d{16,}|\+\d[\d ]{8,}")  # as a number, it would lose digits or a +
_SAME_CURRENCY = {"USD": "$", "US$": "$", "EUR": "€", "GBP": "£", "Fr.": "CHF"}


@dataclass(frozen=True)
class Rules:
    """What the caller and the file say about reading numbers."""

    decimal: str | None  # the caller's mark, which holds everywhere
    usual_mark: str | None  # that of the first rows, for a column that shows none
    separator: str | None
    missing: Collection[str]
    real: Collection[float]
    text: Collection[str]


def convert_columns(body: pd.DataFrame, rules: Rules) -> tuple[pd.DataFrame, list[str]]:
    """The table with its numbers as numbers, and notes on the cells that this changed."""
    texts = [name for name in body if body[name].dtype.kind == "O" and name not in rules.text]
    spellings = {n: found for n in texts if (found := _spellings(body[n], rules)) is not None}
    marks = {name: decimal_mark(found.to_numpy()) for name, found in spellings.items()}
    file_mark = rules.usual_mark or next(filter(None, marks.values()), None)
    markers = [as_number(marker).point for marker in rules.missing]
    columns, units, lost, coded = {}, [], [], []
    for name, cells in body.items():
        column = cells
        if (found := spellings.get(name)) is not None:
            mark = rules.decimal or marks[name] or file_mark or _default_mark(name, found, rules)
            column = cells.map(found["point" if mark == "." else "comma"]).astype(float)
            units += [f"{unit!r} in {name!r}" for unit in _common_unit(name, found)]
        if column.dtype.kind in "if":
            column = column.mask(column.isin(markers)) if markers else column
            if column is not cells:
                lost += _name_cells(cells[column.isna() & cells.notna() & ~cells.isin(EMPTY)])
            _require_finite(column)
            if codes := [code for code in _codes_in(column) if code not in rules.real]:
                coded += _name_cells(column[column.isin(codes)])
                column = column.mask(column.isin(codes))
            column = _whole_if_possible(column)
        columns[name] = column.infer_objects() if column.dtype.kind == "O" else column
    notes = {
        "Read as missing: {}.": lost,
        "Taken as codes for a missing value: {}; if one is a true value, list it in real=.": coded,
        "Read without their unit: {}.": units,
    }
    table = pd.DataFrame(columns, copy=False)
    return table, [note.format("; ".join(parts)) for note, parts in notes.items() if parts]


def _spellings(cells: pd.Series, rules: Rules) -> pd.DataFrame | None:
    """The different numbers in a column of text, or None if it is not a column of numbers."""
    cells = cells.dropna()
    glance = [str(cell) for cell in cells.iloc[:: len(cells) // 500 + 1] if not is_missing(cell)]
    if len(glance) > 400 and not rules.missing and all(as_number(c) == Number() for c in glance):
        return None
    counts = cells.value_counts(sort=False)
    absent = MISSING | set(rules.missing)
    counts = counts[[str(cell).lower() not in absent for cell in counts.index]]
    found = pd.DataFrame(map(as_number, counts.index), counts.index, Number._fields)
    found = found.dropna(subset=["point", "comma"], how="all")
    if len(found) < len(counts) or found.unit.nunique() > 1:  # so "5k" is a word, not a unit
        found = found[
            found.unit.isin([u for u in set(found.unit) if re.fullmatch(f"{SYMBOL}|", u)])
        ]
    if found.empty or 2 * counts[counts.index.isin(found.index)].sum() < counts.sum():
        return None
    return None if _are_codes([str(cell) for cell in found.index]) else found


def _are_codes(texts: list[str]) -> bool:
    """Whole numbers with leading zeros, or too long for amounts. One "05" is only a habit."""
    if any("." in text or "," in text for text in texts):
        return False
    return any(map(_CODE.match, texts)) or sum(len(t) == 2 and t[0] == "0" for t in texts) > 1


def _default_mark(name: str, found: pd.DataFrame, rules: Rules) -> str:
    """The point, unless the file's habits leave room for doubt."""
    for cell, point, comma, _ in found[found.point != found.comma].dropna().itertuples():
        if rules.separator == ";" or ("," in cell and rules.separator != ","):
            raise TableError(
                f"{cell!r} in column {name!r} could be read in two ways; "
                f'pass decimal="." for {point:g} or decimal="," for {comma:g}.'
            )
    return "."


def _common_unit(name: str, found: pd.DataFrame) -> list[str]:
    """The column's unit, if it has one. A bare amount shares a currency, but not a percent sign."""
    units = found.unit[found.point != 0].replace(_SAME_CURRENCY).drop_duplicates()
    if "%" not in units.to_numpy():
        units = units[units != ""]
    if len(units) > 1:
        raise TableError(
            f"Column {name!r} mixes units, as in {quoted(units.index[0])} and "
            f"{quoted(units.index[1])}; convert them to one, "
            f"or pass text=[{name!r}] to keep it as text."
        )
    return list(units)


def _require_finite(column: pd.Series) -> None:
    if (infinite := np.isinf(column.to_numpy())).any():
        raise TableError(
            f"Column {column.name!r} is infinite in {name_rows(column.index[infinite])}; "
            'correct it, or pass missing=["inf", "-inf"] to read it as missing.'
        )


def _codes_in(column: pd.Series) -> list[float]:
    """Values such as -999 that lie clearly apart from all the others."""
    values = column.to_numpy()
    if (
        np.fmin.reduce(values) not in NO_ANSWER_CODES
        and np.fmax.reduce(values) not in NO_ANSWER_CODES
    ):
        return []
    others = column[~column.isin(NO_ANSWER_CODES)].dropna()
    if len(others) < 3:
        return []
    low, high = others.min(), others.max()
    are_prices = (others.astype(int) % 10 == 9).mean() > 0.5
    floor = 0 if low >= 0 else low - (high - low)
    ceiling = np.inf if are_prices else high + 3 * max(high - low, abs(high) / 3)
    return [
        code for code in NO_ANSWER_CODES if not floor <= code <= max(ceiling, 0) and code in values
    ]


def _whole_if_possible(column: pd.Series) -> pd.Series:
    """So that a column's type does not depend on its file."""
    values = column.to_numpy()
    whole = column.dtype.kind == "f" and values[0].is_integer() and (values % 1 == 0).all()
    return column.astype("int64") if whole and np.abs(values).max() < 2**53 else column


def _name_cells(cells: pd.Series) -> list[str]:
    words = listed([quoted(cell) for cell in cells.unique()])
    return [f"{words} in {name_rows(cells.index)} of {cells.name!r}"] if len(cells) else []
