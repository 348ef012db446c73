"""What a cell means: a number in some spelling, a missing value, or a word."""

import functools
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import Any

MISSING = {"", "na", "n/a", "n.a.", "n.a", "nan", "null", "none", "nil", "missing", "unknown", "?"}
MISSING |= {"-", "--", "---", "–", "—", ".", "..", "...", "…", "<na>", "nd", "n.d.", "k.a.", "\\n"}
MISSING |= {"#n/a", "#na", "#nv", "#div/0!", "#value!", "#num!", "#ref!", "#name?", "#null!", ":"}

_SYMBOL = r"\s*(?:[A-Z]{0,2}\$|[€£¥₹₩₽%元]|USD|EUR|GBP|CHF|Fr\.)\s*"
_SYMBOLS_AT_THE_ENDS = re.compile(rf"^([-+]?){_SYMBOL}|{_SYMBOL}$")
_SPELLINGS = {
    mark: re.compile(
        rf"[-+]?(?:(?:[1-9]\d{{0,2}}(?:(?:,\d\d)*(?={group}))?(?:[{group}\s'’]\d{{3}})+|\d+)"
        rf"(?:\{mark}\d*)?|\{mark}\d+)(?:e[-+]?\d+)?|[-+]?inf(?:inity)?",
        re.IGNORECASE,
    )
    for mark, group in [(".", ","), (",", r"\.")]
}
_GROUPING = {".": re.compile(r"[,\s'’]"), ",": re.compile(r"[.\s'’]")}
_PLAIN = re.compile(r"-?[0-9]+(\.([0-9]{1,2}|[0-9]{4,}))?")
CODE = re.compile(r"0\d+|\d{16,}|\+\d{9,}")  # as a number, it would lose zeros, digits or a +


def is_missing(cell: Any) -> bool:
    return cell is None or str(cell).strip().lower() in MISSING


@functools.lru_cache(maxsize=2**14)
def readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark that makes it a number. "1,234" has two."""
    if _PLAIN.fullmatch(cell):  # most cells, so worth a short cut
        return {".": float(cell)} if "." in cell else {".": float(cell), ",": float(cell)}
    text = unicodedata.normalize("NFKC", cell).strip().replace("−", "-")
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus
        text = "-" + text[1:-1]
    elif text.endswith((",-", ".-")):  # a price with no cents
        text = text[:-2]
    elif text.endswith("-"):
        text = "-" + text[:-1]
    text = _SYMBOLS_AT_THE_ENDS.sub(r"\1", text)
    found = {
        mark: float(_GROUPING[mark].sub("", text).replace(",", "."))
        for mark, spelling in _SPELLINGS.items()
        if spelling.fullmatch(text)
    }
    if len(found) == 2 and "," in text and cell.strip(" -(")[:1] in "$£":
        del found[","]  # "$1,234" is never a little over one dollar
    return found


def is_number(cell: Any) -> bool:
    return type(cell) in (int, float) or isinstance(cell, str) and bool(readings(cell))


def decimal_mark(spellings: Iterable[dict[str, float]]) -> str | None:
    """The mark that most cells demand, or None if no cell settles it."""
    votes = Counter(mark for found in spellings if len(found) == 1 for mark in found)
    return votes.most_common(1)[0][0] if votes else None
