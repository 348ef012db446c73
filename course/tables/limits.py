"""How large a table may be, and how a table is refused."""

MOST_BYTES = 2_000_000_000  # of a file, and of a workbook once unpacked
MOST_CELLS = 100_000_000
MOST_COLUMNS = 16_000  # what an Excel sheet holds, with room for the cluster


class TableError(ValueError):
    """The table cannot be used. The message is one sentence that says why."""

    def _render_traceback_(self) -> list[str]:
        return [f"TableError: {self}"]  # IPython shows this in place of a traceback


def require_modest_size(rows: int, columns: int) -> None:
    if rows * columns > MOST_CELLS or columns > MOST_COLUMNS:
        raise TableError(
            f"The table spans {rows:,} rows and {columns:,} columns, "
            f"over the limit of {MOST_CELLS:,} cells or {MOST_COLUMNS:,} columns."
        )
