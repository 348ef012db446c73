import datetime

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
