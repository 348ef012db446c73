"""Which rows below the header are not data: units, repeated headers, remarks and totals."""

import re

import numpy as np
import pandas as pd

from course.tables.cells import SAMPLE_ROWS, SYMBOL, Row, is_missing, is_number, numeric_columns
from course.tables.header import HEAD_ROWS, Header
from course.tables.limits import TableError
from course.tables.notes import name_rows

_UNIT = re.compile(
    rf"[(\[].*[)\]]|{SYMBOL}|°.?|\w{{1,4}}/\w{{1,4}}|[kcmµn]?(m[23²³]?|g|l|s|wh?|v|pa|hz|j)"
    r"|units?|-|h|min|sec|days?|years?|yrs?|in|ft|lbs?|oz|t|ha|pcs|ppm|bar|mph|rpm|kcal|mmhg",
    re.IGNORECASE,
)
_REMARK = re.compile(r"^[#*]|:( |$)|^\W+$")
_SUMS = ["total", "totals", "totale", "totaal", "subtotal", "sum", "summe", "zwischensumme"]
_SUMS += ["gesamt", "insgesamt", "合计", "总计", "小计"]
_AVERAGES = ["average", "avg", "mean", "median", "mittelwert", "durchschnitt", "moyenne", "平均"]
_ALL = ["all", "overall"]
_TOTAL = re.compile(rf"\b(?:{'|'.join(_SUMS + _AVERAGES)})\b|^(?:{'|'.join(_ALL)})$", re.IGNORECASE)


def _cells(body: pd.DataFrame) -> list[Row]:
    return np.where(body.isna(), np.array(None), body.to_numpy(object)).tolist()


def units_rows(body: pd.DataFrame) -> list[int]:
    """The first row, if it holds nothing but units."""
    first, *below = _cells(body.head(SAMPLE_ROWS))
    units = {place: str(cell) for place, cell in enumerate(first) if not is_missing(cell)}
    if all(map(_UNIT.fullmatch, units.values())) and units.keys() & numeric_columns(below):
        return [body.index[0]]
    return []


def repeated_headers(body: pd.DataFrame, header: Header) -> list[int]:
    for place, name in zip(body, header.names, strict=False):
        if name and len(body):
            body = body[body[place] == name]
    return list(body.index) if header.names else []


def remark_rows(body: pd.DataFrame) -> list[int]:
    """Rows of words at the bottom, from the first that is set off or reads like a sentence."""
    first_is_numeric = 0 in numeric_columns(_cells(body.head(SAMPLE_ROWS)))
    start = len(body)
    for place in range(len(body) - 1, max(len(body) - HEAD_ROWS, 0), -1):
        (row,) = _cells(body.iloc[[place]])
        cells = [str(cell) for cell in row if not is_missing(cell)]
        if not cells or body.shape[1] == 1 and len(cells[0].split()) == 1:
            break
        if any(map(is_number, cells)) and not cells[0].endswith(":"):
            break
        set_off = body.index[place] - body.index[place - 1] > 1 and 2 * len(cells) <= len(row) + 2
        alone = len(cells) == 1 and row[0] and (first_is_numeric or len(cells[0].split()) > 3)
        if set_off or alone or _REMARK.search(cells[0]):
            start = place
    return list(body.index[start:])


def total_rows(body: pd.DataFrame, table: pd.DataFrame) -> tuple[list[int], list[int]]:
    """The rows that are totals by both label and numbers, and those with just one such sign."""
    numbers = table.select_dtypes("number")
    labels = _total_labels(body)
    if table.iloc[:, 0].dtype.kind == "O" and list(table.iloc[-2:, 0].isna()) == [False, True]:
        labels.setdefault(len(body) - 1, "")
    values = numbers.to_numpy(float)
    is_data = np.ones(len(body), bool)
    is_data[list(labels)] = False
    data = values[is_data] if labels else values
    gaps = np.flatnonzero(np.diff(body.index) > 1) + 1
    set_off = 0 < len(gaps) < len(body) / 2 and all(
        labels.get(p) for p in range(gaps[-1], len(body))
    )
    footer = gaps[-1] if set_off else len(body)
    edges = [-1, *sorted(labels), len(body)]
    verdicts: dict[str, dict[int, bool]] = {}
    for before, place, after in zip(edges, edges[1:], edges[2:], strict=False):
        groups = [values[before + 1 : place], values[place + 1 : after]]
        groups += [data] if len(labels) < HEAD_ROWS or after == len(body) else []
        adds_up = any(_sums_up(values[place], group, labels[place]) for group in groups)
        verdicts.setdefault(labels[place], {})[place] = adds_up or place >= footer
    totals = [p for rows in verdicts.values() if 2 * sum(rows.values()) > len(rows) for p in rows]
    doubtful = [place for place, label in labels.items() if label and place not in totals]
    if not totals and len(values) > 3:
        sums = numbers.sum().to_numpy(float)
        doubtful += [
            p for p in (0, -1) if (np.isclose(2 * values[p], sums) & (sums != 0)).sum() > 1
        ]
    return list(body.index[totals]), list(body.index[doubtful])


def _total_labels(body: pd.DataFrame) -> dict[int, str]:
    """Labels such as "North Total" in the first columns, by the place of their row."""
    labels: dict[int, str] = {}
    for _, column in body.iloc[:, :3].select_dtypes(exclude="number").items():
        # One plain search of all the text is far quicker than the exact one in each cell.
        text = " ".join(map(str, column.to_numpy())).lower()
        if not any(word in text for word in _SUMS + _AVERAGES + _ALL):
            continue
        places = np.flatnonzero(column.astype(str).str.contains(_TOTAL, na=False))
        if 2 * len(places) <= len(column):  # else it is a description, such as "Population, total"
            labels |= {int(place): column.iloc[place] for place in places}
    return labels


def _sums_up(row: np.ndarray, group: np.ndarray, label: str) -> bool:
    if len(group) < 2 or not label:
        return len(group) > 0 and np.allclose(row, np.nansum(group, axis=0))
    if any(word in label.lower() for word in _AVERAGES):
        summary = pd.DataFrame(group).agg(["mean", "median"])
        return np.isclose(row, summary, rtol=0.02, atol=0.05).any(axis=0).mean() > 0.5
    # One column is enough, since rates do not add up. The parts may have been rounded.
    return (np.isclose(row, np.nansum(group, axis=0), rtol=0.002) & (row != 0)).any()


def require_aligned(body: pd.DataFrame, header: Header) -> None:
    """Refuse rows that a separator inside a cell has pushed into a column with no name."""
    width = header.named_width
    spills = body.iloc[:, width:].notna().any(axis=1)
    if not width or spills.all() or not spills.any():
        return
    usual, spilled = (
        set(numeric_columns(_cells(rows.head(SAMPLE_ROWS))))
        for rows in (body[~spills], body[spills])
    )
    blank = set(np.flatnonzero(body[spills].isna().all()))
    if usual - spilled - blank or width in spilled and spills.mean() < 0.5:
        raise TableError(
            f"The cells of {name_rows(body.index[spills])} seem shifted to the right; "
            "put quotation marks around any cell that holds the separator, "
            f"or give column {width + 1} a heading."
        )
