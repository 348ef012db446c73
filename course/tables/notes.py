"""How notes and messages name rows and cells."""

from collections.abc import Iterable, Sequence

MOST_NAMED = 8  # a longer list ends in a count


def listed(items: Sequence[str], most: int = MOST_NAMED) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more


def name_rows(numbers: Iterable[int], most: int = MOST_NAMED) -> str:
    """Such as "row 4" or "rows 1 to 3, 9"."""
    rows = set(numbers)
    firsts = sorted(row for row in rows if row - 1 not in rows)
    lasts = sorted(row for row in rows if row + 1 not in rows)
    runs = [f"{a}" if a == b else f"{a} to {b}" for a, b in zip(firsts, lasts, strict=True)]
    return ("row " if len(rows) == 1 else "rows ") + listed(runs, most)


def rows_note(what: str, numbers: Sequence[int]) -> list[str]:
    """One note that names all these rows, or no note if there are none."""
    most = len(numbers) if what.startswith("Left out") else MOST_NAMED
    return [f"{what}: {name_rows(numbers, most)}."] if len(numbers) else []
