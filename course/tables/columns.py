"""Turn the columns that hold numbers into numbers."""

import re
import reprlib
from math import isnan
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from course.tables.cells import EMPTY, SYMBOL, Number, as_number, is_missing, is_number
from course.tables.limits import TableError
from course.tables.notes import listed, name_rows

NO_ANSWER_CODES = [-99999, -9999, -999.9, -999, -99.9, -99, 99, 999, 999.9, 9999, 99999]
_CODE = re.compile(r"(0\d{2,}|\d{16,}|\+\d[\d ]{8,})$")  # as a number, it would lose digits or a +


class Rules(NamedTuple):
    """The options that bear on reading numbers."""

    decimal: str | None
    usual_mark: str | None  # that of the first rows, for a column that shows none
    separator: str | None
    missing: list[Any]
    real: list[float]

    def is_missing(self, cell: Any) -> bool:
        return is_missing(cell) or any(str(cell).lower() == str(m).lower() for m in self.missing)


def usual_mark(top: pd.DataFrame) -> str | None:
    """The decimal mark that most of these cells demand, if any."""
    numbers = [as_number(cell) for cell in top.to_numpy().ravel() if is_number(cell)]
    lead = sum(isnan(comma) - isnan(point) for point, comma, _ in numbers)
    return None if lead == 0 else "." if lead > 0 else ","


def convert_columns(body: pd.DataFrame, rules: Rules) -> tuple[pd.DataFrame, list[str]]:
    """The table with its numbers as numbers, and notes on the cells that this changed."""
    if rules.decimal not in (None, ".", ","):
        raise TableError('The decimal mark must be "." or ",".')
    table, notes = pd.DataFrame({c: _if_plain(body[c], rules) for c in body}, copy=False), []
    texts = [name for name in table if table[name].dtype.kind == "O"]
    spellings = {name: found for name in texts if len(found := _spellings(body[name], rules))}
    # How many more cells can only be read with a decimal point than only with a comma.
    leads = {name: found.point.count() - found.comma.count() for name, found in spellings.items()}
    for name, found in spellings.items():
        units = found.unit[found.point != 0].drop_duplicates()
        units = units if "%" in set(units) else units[units != ""]  # a bare 5 may be $5, but not 5%
        if len(units) > 1:
            notes += [f"Kept as text: {name!r} mixes units, as in {units.index.tolist()}."]
            continue
        notes += [f"Read without its unit {unit!r}: {name!r}." for unit in units]
        lead = leads[name] or {".": 1, ",": -1, None: sum(leads.values())}[rules.usual_mark]
        mark = rules.decimal or _decimal_mark(name, found, lead, rules.separator)
        table[name] = body[name].map(found.point if mark == "." else found.comma).astype(float)
    for name in table.select_dtypes("number", exclude="timedelta"):
        table[name], cell_notes = _cleaned(table[name], body[name], rules)
        notes += cell_notes
    return table, notes


def _if_plain(cells: pd.Series, rules: Rules) -> pd.Series:
    """A column of nothing but plainly written numbers is converted at one go."""
    cells = cells.infer_objects()
    if not pd.api.types.is_string_dtype(cells.dropna()) or not cells.count():
        return cells
    fraction = r"(?:\.[0-9]+)?" if (rules.decimal or rules.usual_mark) == "." else ""
    plain = rf"(?:-?(?:0|[1-9][0-9]{{0,14}}){fraction}\0)*+"
    text = "\0".join([*cells.dropna().to_numpy(object), ""])
    return cells.astype(float) if re.fullmatch(plain, text) else cells


def _spellings(cells: pd.Series, rules: Rules) -> pd.DataFrame:
    """The different numbers in a column of text. None, unless they fill at least half of it."""
    cells = cells.dropna()
    distinct = [cell for cell in cells.unique() if not rules.is_missing(cell)]
    found = pd.DataFrame(map(as_number, distinct), distinct, Number._fields)
    found = found.dropna(subset=["point", "comma"], how="all")
    if len(found) < len(distinct) or found.unit.nunique() > 1:  # so "5k" is a word, not a unit
        found = found[found.unit.astype(str).str.fullmatch(f"{SYMBOL}|")]
    texts = [cell for cell in found.index if isinstance(cell, str)]
    are_codes = any(map(_CODE.match, texts)) and not re.search("[.,]", "".join(texts))
    are_few = 2 * cells.isin(found.index).sum() < cells.isin(distinct).sum()
    return found[:0] if are_codes or are_few else found


def _decimal_mark(name: str, found: pd.DataFrame, lead: int, separator: str | None) -> str:
    """The mark that is in the lead, or else the point, unless the file leaves room for doubt."""
    if lead:
        return "." if lead > 0 else ","
    for cell, point, comma, _ in found[found.point != found.comma].dropna().itertuples():
        if separator == ";" or ("," in cell and separator != ","):
            raise TableError(
                f"{cell!r} in column {name!r} could be read in two ways; "
                f'pass decimal="." for {point:g} or decimal="," for {comma:g}.'
            )
    return "."


def _cleaned(column: pd.Series, cells: pd.Series, rules: Rules) -> tuple[pd.Series, list[str]]:
    """Blank the caller's markers and the codes for no answer, and name every cell that is lost."""
    if rules.missing:
        column = column.mask(column.isin([as_number(marker).point for marker in rules.missing]))
    values = column.to_numpy()
    if (infinite := np.isinf(values)).any():
        raise TableError(
            f"Column {column.name!r} is infinite in {name_rows(column.index[infinite])}; "
            'correct it, or pass missing=["inf", "-inf"] to read it as missing.'
        )
    lost = cells[np.isnan(values)]
    notes = _cells_note("Read as missing", lost[~lost.isin(EMPTY)].dropna()) if len(lost) else []
    if codes := [code for code in _codes_in(column) if code not in rules.real]:
        coded = column.isin(codes)
        notes += _cells_note("Read as codes for no answer, unless listed in real=", column[coded])
        column = column.mask(coded)
    whole = not column.hasnans and (values == values.round()).all() and abs(values).max() < 2**53
    return column.astype("int64" if whole else float), notes


def _codes_in(column: pd.Series) -> list[float]:
    """Values such as -999 that lie clearly apart from all the others."""
    if {column.min(), column.max()}.isdisjoint(NO_ANSWER_CODES):
        return []
    others = column[~column.isin(NO_ANSWER_CODES)].dropna()
    low, high = others.min(), others.max()
    are_prices = (others // 1 % 10 == 9).mean() > 0.5
    floor = 0 if low >= 0 else low - (high - low)
    ceiling = np.inf if are_prices else max(high + 3 * (high - low), 2 * high, 0)
    apart = [code for code in NO_ANSWER_CODES if not floor <= code <= ceiling]
    return apart if len(others) > 2 else []


def _cells_note(what: str, cells: pd.Series) -> list[str]:
    words = listed([reprlib.repr(cell) for cell in cells.unique().tolist()])
    return [f"{what}: {words} in {name_rows(cells.index)} of {cells.name!r}."] if words else []
