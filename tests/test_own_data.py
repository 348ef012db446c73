"""Lesson 10 on tables other than its own, and the helpers that only it uses."""

import numpy as np
import openpyxl
import pandas as pd
import pytest

import course
from course.commands.editions import has_tag, read_source
from course.own_data.uploads import keep_upload
from tests.lesson_run import SOURCES, run_cell

CHANCE = np.random.default_rng(10)


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run_template(table, **settings):
    """Run lesson 10 with another DATA_FILE. Return its variables and the first sheet."""
    table.to_csv("mine.csv", index=False)
    namespace = {}
    for cell in read_source(SOURCES["10"]):
        if cell.cell_type == "code" and not has_tag(cell, "claims"):
            explorer = run_cell(cell.source, namespace).explorer
            assert explorer is None or explorer.error is None
        if has_tag(cell, "parameters"):
            namespace.update(DATA_FILE="mine.csv", **settings)
    return namespace, list(openpyxl.load_workbook("outputs/mine_clusters.xlsx").active.values)


def test_a_gappy_table_with_odd_text_comes_back_whole():
    n = 60
    table = pd.DataFrame(
        {
            "customer": [f"{i:04}" for i in range(n)],
            "<b>$x^$ to $y$": np.repeat([1.5, 50.5], n // 2) + CHANCE.normal(size=n),
            "收入": CHANCE.lognormal(sigma=2, size=n).astype(object),
            "cluster": "=SUM(A1)",
        }
    )
    table.iloc[::2, 1] = table.iloc[1::2, 2] = np.nan  # no row is complete
    table.iloc[0, 2] = "ask Anna"
    lesson, sheet = run_template(table)
    assert sheet[0] == (*table, "cluster 5") and list(lesson["skewed"]) == ["收入"]
    assert sheet[1] == ("0000", None, "ask Anna", "=SUM(A1)", None)
    assert [row[0] for row in sheet[1:]] == table.customer.tolist()
    assert [row[-1] for row in sheet[2:]] == lesson["labels"].tolist()


@pytest.mark.parametrize("shape", [(3, 2), (40, 1), (12, 30)])
def test_small_noise_is_segmented_and_called_so(shape):
    lesson, sheet = run_template(pd.DataFrame(CHANCE.normal(size=shape)).add_prefix("x"))
    assert "no evidence" in lesson["basis"] and len(sheet) == shape[0] + 1


def test_the_user_can_choose_but_not_more_clusters_than_rows():
    table = pd.DataFrame({"id": range(12), "Size": [1.5, 2.5, 9.5] * 4, "noise": CHANCE.random(12)})
    lesson, _ = run_template(table, FEATURES=["size", "id"], K=4)
    assert list(lesson["rows"]) == ["id", "Size"] and len(set(lesson["labels"])) == 4
    with pytest.raises(course.TableError, match="only 3 different rows"):
        run_template(table, FEATURES=["Size"], K=4)


@pytest.mark.parametrize(
    ("name", "values", "decision"),
    [
        ("CustomerID", CHANCE.permutation(500)[:20], "an id"),
        ("Invoice No.", [7, 7, 8, 9, 12] * 4, "an id"),
        ("n", range(1, 21), "row numbers"),
        ("customer", range(1001, 1021), "row numbers"),
        ("Year", [2020, 2021] * 10, "dates"),
        ("when", ["3 Feb 2020", "04.05.2021"] * 10, "dates"),
        ("sex", [1, 2] * 10, "a category"),
        ("one", [1] * 20, "constant"),
        ("income", CHANCE.permutation(90_000)[:20], "used"),
        ("age", range(18, 38), "used"),
        ("student number", [7, 7, 8, 9, 12] * 4, "an id"),
        ("column 1", CHANCE.permutation(500)[:20], "row numbers"),
        *[
            (name, [7, 30, 8, 9, 12] * 4, "used")
            for name in ("Lines of code", "Phone calls", "Sales to date")
        ],
        ("acid", CHANCE.permutation(500)[:20], "used"),
        ("number of visits", CHANCE.permutation(500)[:20], "used"),
        ("price index", CHANCE.permutation(500)[:20], "used"),
        ("sales per year", CHANCE.permutation(90_000)[:20] + 2000, "used"),
        ("member", [0, 1] * 10, "used"),
    ],
)
def test_which_columns_are_measurements(name, values, decision):
    _, report = course.choose_features(pd.DataFrame({name: values, "x": CHANCE.random(20)}))
    assert decision in report.decision[name]


@pytest.mark.parametrize(("wanted", "words"), [(["nope"], "no column"), (["name"], "hold numbers")])
def test_unusable_features_are_named(wanted, words):
    with pytest.raises(course.TableError, match=words):
        course.choose_features(pd.DataFrame({"name": ["a", "b"], "x": [1.5, 2]}), wanted)


def test_an_upload_stays_in_its_folder_and_replaces_nothing():
    first, second = keep_upload("../t.csv", b"1"), keep_upload("t.csv", b"2")
    assert (first.as_posix(), first.read_bytes(), second.name) == (
        "uploads/t.csv",
        b"1",
        "t (2).csv",
    )


def test_a_missing_font_gets_one_hint(monkeypatch, capsys):
    monkeypatch.setattr("matplotlib.font_manager.findSystemFonts", list)
    course.allow_any_text(["收入", "年龄", "été"])
    assert capsys.readouterr().out.count("No installed font") == 1
