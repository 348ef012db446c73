"""The cells of a workbook: .xlsx, .xls or .ods."""

import re
import zipfile
from pathlib import Path
from typing import Any

import pandas as pd
from openpyxl.utils import column_index_from_string
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from course.tables.cells import is_number, stripped
from course.tables.header import HEAD_ROWS
from course.tables.limits import MOST_BYTES, MOST_CELLS, TableError, require_modest_size

CLEAR_LEAD = 3  # a sheet with this many times the numbers of any other is the one meant


def is_workbook(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Sheet:
    def __init__(self, path: Path, name: str | None) -> None:
        sheets = _open_sheets(path, name)
        name = _main_sheet(sheets)
        require_modest_size(sheets[name].total_height, sheets[name].total_width)
        rows = sheets[name].to_python(skip_empty_area=False, preserve_errors=True)
        rows = [[c.value if type(c) is CellError else c for c in row] for row in rows]
        cells = pd.DataFrame(rows, range(1, len(rows) + 1), dtype=object)
        self.cells = cells.mask(cells == "", None)
        self.head = rows[:HEAD_ROWS]
        self.facts = {"sheet": name}

    def body(self, start: int, mark: str | None) -> pd.DataFrame:
        """The rows below row `start`. Their numbers are stored as such, and need no mark."""
        return stripped(self.cells.loc[start + 1 :].infer_objects()).dropna(how="all")


def _open_sheets(path: Path, name: str | None) -> dict[str, Any]:
    try:
        _refuse_if_huge_inside(path)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            if name is not None and name not in book.sheet_names:
                raise TableError(f"There is no sheet {name!r}; choose from {book.sheet_names}.")
            shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
            names = [name] if name else shown
            return {n: book.get_sheet_by_name(n, load_merged_cells=False) for n in names}
    except (CalamineError, zipfile.BadZipFile) as error:
        raise TableError(
            f"{path.name} cannot be opened as a workbook: it is damaged, has a password, "
            f"or is over the limit of {MOST_CELLS:,} cells."
        ) from error


def _main_sheet(sheets: dict[str, Any]) -> str:
    def count_numbers(sheet: Any) -> float:
        rows = sheet.to_python(nrows=HEAD_ROWS)
        return (
            sum(is_number(cell) for row in rows for cell in row) * sheet.height / (len(rows) or 1)
        )

    counts = {name: count_numbers(sheet) for name, sheet in sheets.items()}
    if not counts:
        raise TableError("The workbook has no visible sheet; name a hidden one with sheet=.")
    best = max(counts, key=counts.__getitem__)
    rivals = [name for name, count in counts.items() if CLEAR_LEAD * count > counts[best]]
    if len(rivals) > 1:
        raise TableError(f"The sheets {rivals} all hold tables; choose one, as in sheet={best!r}.")
    return best


def _refuse_if_huge_inside(path: Path) -> None:
    """A small file can unpack to gigabytes, or name a far cell that implies billions."""
    if not zipfile.is_zipfile(path):
        return  # an .xls sheet cannot pass the limits
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
            raise TableError(f"{path.name} unpacks to over the limit of {MOST_BYTES / 1e9:g} GB.")
        for name in archive.namelist():
            if name.startswith("xl/worksheets/"):
                xml = archive.read(name)
                if wide := set(re.findall(rb' r="([A-Z]{2,3})\d+"[^>/]*>', xml)):
                    last_row = max(map(int, set(re.findall(rb' r="[A-Z]+(\d+)"[^>/]*>', xml))))
                    require_modest_size(
                        last_row, max(column_index_from_string(c.decode()) for c in wide)
                    )
