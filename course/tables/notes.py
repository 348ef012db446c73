"""How notes and messages name rows and cells."""

from collections.abc import Iterable, Sequence
from typing import Any

MOST_NAMED = 8  # a longer list ends in a count


def listed(items: Sequence[str]) -> str:
    more = f" and {len(items) - MOST_NAMED:,} more" if len(items) > MOST_NAMED else ""
    return ", ".join(items[:MOST_NAMED]) + more


def name_rows(numbers: Iterable[int]) -> str:
    """Such as "row 4" or "rows 1 to 3, 9"."""
    rows = set(numbers)
    firsts = sorted(row for row in rows if row - 1 not in rows)
    lasts = sorted(row for row in rows if row + 1 not in rows)
    runs = [f"{a}" if a == b else f"{a} to {b}" for a, b in zip(firsts, lasts, strict=True)]
    return ("row " if len(rows) == 1 else "rows ") + listed(runs)


def quoted(cell: Any) -> str:
    text = f"{cell:g}" if isinstance(cell, float) else str(cell).strip()
    return repr(text if len(text) <= 40 else text[:40] + "…")


def rows_note(what: str, numbers: Sequence[int]) -> list[str]:
    """One note on all these rows, or none if there are no rows."""
    return [f"{what}: {name_rows(numbers)}."] if len(numbers) else []
