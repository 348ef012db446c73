"""What one cell means: a number in some spelling, a missing value, or a word."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from math import isnan, nan
from typing import Any, NamedTuple

import pandas as pd

Row = Sequence[Any]
SAMPLE_ROWS = 12  # enough to see which columns hold numbers

EMPTY = ["", "NA", "N/A", "n/a", "NaN", "nan", "null", "NULL"]  # how programs write an empty cell
MISSING = {word.lower() for word in EMPTY} | {"none", "nil", "missing", "unknown", "?", ":", "\\n"}
MISSING |= {"-", "--", "---", "–", "—", ".", "..", "...", "…", "<na>", "n.a.", "n.a", "nd", "n.d."}
MISSING |= {
    "k.a.",
    "#n/a",
    "#na",
    "#nv",
    "#div/0!",
    "#value!",
    "#num!",
    "#ref!",
    "#name?",
    "#null!",
}

SYMBOL = r"[A-Z]{0,2}\$|[€£¥₹₩₽%元]|USD|EUR|GBP|CHF|Fr\."
_UNIT = r"[^\W\d]{1,6}\d?(?:/[^\W\d]{1,3})?|°[CF]?"
_PARTS = re.compile(
    rf"(?P<sign>[-+]?)(?P<before>{SYMBOL})?\s*"
    r"(?P<digits>[-+]?(?:[.,]?\d[\d.,'’ ]*(?:[eE][-+]?\d+)?|(?i:inf(?:inity)?)))"
    rf"\s*(?P<after>{SYMBOL}|{_UNIT})?"
)
_WHOLE = r"\d*|[1-9]\d{0,2}(?:(?:,\d\d)*(?=,))?(?:[, '’]\d{3})+"  # also India's 12,34,567
_WITH_POINT = re.compile(rf"[-+]?(?:(?:{_WHOLE})(?:\.\d*)?(?:e[-+]?\d+)?|inf|infinity)")
_PLAIN = re.compile(r"-?[0-9]+(\.([0-9]{1,2}|[0-9]{4,}))?")
_SWAP_MARKS = str.maketrans(",.", ".,")
_UNGROUP = str.maketrans("", "", ", '’")


class Number(NamedTuple):
    """A cell's value under each decimal mark, or NaN. "1,234" has two, and a word has none."""

    point: float = nan
    comma: float = nan
    unit: str = ""


def as_number(cell: Any) -> Number:
    if not isinstance(cell, str):
        return Number(cell, cell) if type(cell) in (int, float) else Number()
    if _PLAIN.fullmatch(cell):  # most cells, so worth a short cut
        return Number(float(cell), nan if "." in cell else float(cell))
    text = unicodedata.normalize("NFKC", cell).strip().replace("−", "-")
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus
        text = "-" + text[1:-1]
    elif text.endswith((",-", ".-")):  # a price with no cents
        text = text[:-2]
    elif text.endswith("-"):
        text = "-" + text[:-1]
    if len(text) > 100 or not (parts := _PARTS.fullmatch(text)):
        return Number()
    digits = parts["sign"] + parts["digits"].strip().lower()
    point, comma = _value(digits), _value(digits.translate(_SWAP_MARKS))
    if parts["before"] in ("$", "£") and "," in digits and not isnan(point):
        comma = nan  # "$1,234" is never a little over one dollar
    return Number(point, comma, (parts["before"] or "") + (parts["after"] or ""))


def _value(digits: str) -> float:
    return float(digits.translate(_UNGROUP)) if _WITH_POINT.fullmatch(digits) else nan


def is_number(cell: Any) -> bool:
    """A word after the digits, as in "3rd", makes a number only if the whole column shares it."""
    point, comma, unit = as_number(cell)
    return not (isnan(point) and isnan(comma)) and bool(not unit or re.fullmatch(SYMBOL, unit))


def is_missing(cell: Any) -> bool:
    return str(cell).strip().lower() in MISSING


def filled(row: Row) -> list[Any]:
    return [cell for cell in row if cell is not None and str(cell).strip()]


def numeric_columns(rows: Sequence[Row]) -> list[int]:
    balance: Counter[int] = Counter()
    for row in rows:
        for column, cell in enumerate(row):
            if not is_missing(cell):
                balance[column] += 1 if is_number(cell) else -1
    return [column for column, surplus in balance.items() if surplus >= 0]


def decimal_mark(numbers: Iterable[tuple[float, float, str]]) -> str | None:
    """The mark that most cells demand, or None if they do not settle it."""
    lead = sum(isnan(comma) - isnan(point) for point, comma, _ in numbers)
    return None if lead == 0 else "." if lead > 0 else ","


def stripped(body: pd.DataFrame) -> pd.DataFrame:
    """Without spaces around its text, and with blank cells missing."""
    body = body.copy(deep=False)
    for place in body.select_dtypes(["object", "string"]):
        cells = [
            cell.strip() or None if type(cell) is str else cell for cell in body[place].to_numpy()
        ]
        body[place] = pd.Series(cells, body.index, object)
    return body
