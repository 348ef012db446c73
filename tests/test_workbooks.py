import datetime
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd

from course import write_workbook
from course.own_data import workbooks


def cells(path, sheet=0):
    return list(openpyxl.load_workbook(path).worksheets[sheet].values)


def test_values_keep_their_kind_and_text_stays_text(tmp_path):
    table = pd.DataFrame(
        {
            "=name": ["=1+1", "{=A1}", "007"],
            "x": [1.5, np.nan, np.inf],
            "id": [1, 2, 1234567890123456789],
            "day": pd.to_datetime(["2020-01-02", None, "2020-01-04"]),
            "cluster": pd.array([0, None, 1], dtype="Int64"),
        }
    )
    path = write_workbook(tmp_path / "new" / "out.xlsx", {"rows": table})
    assert cells(path)[1:] == [
        ("=1+1", 1.5, 1, datetime.datetime(2020, 1, 2), 0),
        ("{=A1}", None, 2, None, None),
        ("007", "inf", "1234567890123456789", datetime.datetime(2020, 1, 4), 1),
    ]
    assert {cell.data_type for cell in openpyxl.load_workbook(path).active["A"]} == {"s"}


def test_only_an_unedited_result_is_replaced(tmp_path):
    def write(value):
        return write_workbook(tmp_path / "out.xlsx", {"rows": pd.DataFrame({"x": [value]})})

    first = write(1)
    assert write(2) == first and cells(first)[1] == (2,)
    book = openpyxl.load_workbook(first)
    book.active["B2"] = "my note"
    book.save(first)
    assert write(3).name == write(4).name == "out (2).xlsx"
    assert cells(first)[1] == (2, "my note")


def test_a_long_table_continues_on_the_next_sheet(tmp_path, monkeypatch):
    monkeypatch.setattr(workbooks, "EXCEL_ROWS", 3)
    path = write_workbook(tmp_path / "out.xlsx", {"rows": pd.DataFrame({"x": [1, 2, 3]})})
    assert cells(path) + cells(path, 1) == [("x",), (1,), (2,), ("x",), (3,)]


def test_what_excel_cannot_hold_is_kept_as_text(tmp_path, capsys):
    long, old = "ab" * 20_000, datetime.date(1850, 3, 1)
    path = write_workbook(tmp_path / "out.xlsx", {"rows": pd.DataFrame({"x": [long, old]})})
    assert cells(path)[2] == ("1850-03-01",) and "long cells" in capsys.readouterr().out
    places, pieces = zip(*cells(path, 1)[1:], strict=True)
    assert set(places) == {"rows!A2"} and "".join(pieces) == long


def test_a_result_that_is_open_in_excel_is_left_alone(tmp_path, monkeypatch):
    sheets = {"rows": pd.DataFrame({"x": [1]})}
    locked, usual_open = write_workbook(tmp_path / "out.xlsx", sheets), Path.open

    def open_as_on_windows(path, mode="r", *arguments, **options):
        if path == locked and mode != "rb":
            raise PermissionError
        return usual_open(path, mode, *arguments, **options)

    monkeypatch.setattr(Path, "open", open_as_on_windows)
    assert write_workbook(locked, sheets).name == "out (2).xlsx"
