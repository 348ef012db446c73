import csv
import io
import warnings
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st

from course import TableError, inspect_table, read_table

pytestmark = pytest.mark.filterwarnings("error")


def read_noting(path, *expected, **options):
    """The table, once it is shown to warn of these things and of nothing else."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        table = read_table(path, **options)
    notes = [str(warning.message) for warning in caught]
    assert all(any(words in note for note in notes) for words in expected), notes
    assert all(any(words in note for words in expected) for note in notes), notes
    return table


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")

    def save(content, name="table.csv"):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return folder / name

    return save


def sample_table(seed, names=("Größe", "poids été"), word="Köln, Süd"):
    chance = np.random.default_rng(seed)
    n = chance.integers(4, 30)
    table = pd.DataFrame(
        {"id": [f"{i:05}" for i in range(n)], "place": [f"{word} {i}" for i in range(n)]}
    )
    table[names[0]] = (chance.normal(size=n) * 10.0 ** chance.integers(0, 7, n)).round(2) + 0.25
    table[names[1]] = chance.integers(0, 10**6, n)
    table.loc[chance.integers(0, n), names[0]] = np.nan
    return table


def assert_same(found, expected):
    pd.testing.assert_frame_equal(found, expected, check_dtype=False, rtol=1e-12)


@settings(max_examples=200)
@given(
    seed=st.integers(0, 10**6),
    separator=st.sampled_from(",;\t|"),
    marks=st.sampled_from([("", "."), ("", ","), (",", "."), (".", ","), (" ", ","), ("'", ".")]),
    symbols=st.sampled_from(["{}", "${}", "{} €", "{}%"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252", "gbk"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    top=st.sampled_from(
        [[], [[]], [["Report for 2026"], []], [["Source", "our shop"], ["Year", "2026"]]]
    ),
    missing=st.sampled_from(["", "NA", "n/a", "#N/A", "-", "?", "NULL", " "]),
    gap=st.sampled_from([[], [[]], [["", "", "", ""]]]),
)
def test_any_text_form_reads_back_the_same(
    save, seed, separator, marks, symbols, encoding, line_end, top, missing, gap
):
    chinese = {"names": ("人均收入", "城镇人口"), "word": "北京"}
    table = sample_table(seed, **(chinese if encoding == "gbk" else {}))
    symbols = "{}" if encoding == "gbk" and "€" in symbols else symbols

    def spell(number, digits):
        text = f"{number:,.{digits}f}".translate({ord(","): marks[0], ord("."): marks[1]})
        return missing if np.isnan(number) else symbols.format(text)

    rows = [[code, place, spell(x, 2), spell(n, 0)] for code, place, x, n in table.values]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator=line_end)
    writer.writerows([*top, list(table), *rows[:2], *gap, *rows[2:], *gap])
    notes = ["above the table"] * any(top) + ["without its unit"] * (symbols != "{}")
    notes += [f"missing: {missing!r}"] * (missing in ("#N/A", "-", "?"))
    assert_same(read_noting(save(text.getvalue().encode(encoding)), *notes), table)


@given(st.integers(0, 10**6), st.sampled_from([" ", "\t"]), st.booleans())
def test_columns_parted_by_runs_of_whitespace(save, seed, space, header):
    chance = np.random.default_rng(seed)
    values = chance.normal(size=(8, 3)).round(3)
    rows = [["a", "b", "c"]] * header + values.tolist()
    text = "\n".join(
        "".join(f"{space * chance.integers(1, 4)}{cell}" for cell in row) for row in rows
    )
    assert read_table(save(text)).to_numpy().tolist() == values.tolist()


@settings(max_examples=15, deadline=None)
@given(st.integers(0, 10**6), st.sampled_from([".xlsx", ".xls", ".ods"]), st.integers(0, 3))
def test_any_workbook_reads_back_the_same(save, seed, suffix, top):
    table, path = sample_table(seed), save("", "book" + suffix)
    rows = (
        [["A title"] + [None] * 3, [None] * 4, [None] * 4][:top]
        + [list(table)]
        + table.replace(np.nan, None).values.tolist()
    )
    sheets = {"About": [["Some words", 1]], "Data": rows}
    if suffix == ".xls":
        book = xlwt.Workbook()
        for name, cells in sheets.items():
            sheet = book.add_sheet(name)
            for r, row in enumerate(cells):
                for c, cell in enumerate(row):
                    sheet.write(r, c, cell)
        book.save(path)
    else:
        with pd.ExcelWriter(path) as writer:
            for name, cells in sheets.items():
                pd.DataFrame(cells).to_excel(writer, sheet_name=name, header=False, index=False)
    assert_same(read_noting(path, *["above the table: row 1."] * bool(top)), table)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,2\n3,5\n", {"column 1": [1, 3], "column 2": [2, 5]}),
        ("x\n1,5\n\n2,25\n3,5\n", {"x": [1.5, 2.25, 3.5]}),
        (
            "land,1990,1991,\nNA,5,6,\nNL,7,8,\n",
            {"land": ["NA", "NL"], "1990": [5, 7], "1991": [6, 8]},
        ),
        ("a,b\n1,2,\n3,4,\n", {"a": [1, 3], "b": [2, 4]}),
        ("a,b\n12 kg,1\n3 lb,2\n", {"a": ["12 kg", "3 lb"], "b": [1, 2]}),
        (
            "land,2000,2010,2015\nA,1.5,2,3\n",
            {"land": ["A"], "2000": [1.5], "2010": [2], "2015": [3]},
        ),
        ("land,2020\nA,15\nB,7\n", {"land": ["A", "B"], "2020": [15, 7]}),
        ("who,1,2,3\nA,5,3,4\n", {"who": ["A"], "1": [5], "2": [3], "3": [4]}),
        ("0,1\n1.5,2\n2.5,7\n", {"0": [1.5, 2.5], "1": [2, 7]}),
        ("a;b\nx;12,-\ny;15,50\n", {"a": ["x", "y"], "b": [12, 15.5]}),
        ("# x y\n1.5 2\n3.5 4\n", {"x": [1.5, 3.5], "y": [2, 4]}),
        (
            "tel,x\n+4917612345,1\n+4415112345,5\n",
            {"tel": ["+4917612345", "+4415112345"], "x": [1, 5]},
        ),
        ('a,b\n"x\ny",2\nz,(3)\nw,−4\n', {"a": ["x\ny", "z", "w"], "b": [2, -3, -4]}),
        ("a;b\n1.234;0,5\n2.000;1\n", {"a": [1234, 2000], "b": [0.5, 1]}),
        ("a,b\n12345678901234567891,1\n2,2\n", {"a": ["12345678901234567891", "2"], "b": [1, 2]}),
    ],
)
def test_clean_layouts_give_no_warning(save, text, expected):
    assert read_table(save(text)).to_dict("list") == expected


@pytest.mark.parametrize(
    ("text", "expected", "note"),
    [
        (
            ",a,a,a (2)\n1,2,3,4\n",
            {"column 1": [1], "a": [2], "a (3)": [3], "a (2)": [4]},
            "named 'column 1', 'a (3)'",
        ),
        ("a,b\n12 kg,１\n3.5 kg,2\n", {"a": [12, 3.5], "b": [1, 2]}, "unit 'kg'"),
        (
            "Sales,2024\n\nshop,n\nA,1\nB,5\nC,2\n",
            {"shop": ["A", "B", "C"], "n": [1, 5, 2]},
            "above the table: row 1.",
        ),
        (
            "By:,Ann\nx,y\n1,2\n5,7\n3,4\n",
            {"x": [1, 5, 3], "y": [2, 7, 4]},
            "above the table: row 1.",
        ),
        (
            "My class\nheight\n175\n182\n164\n",
            {"height": [175, 182, 164]},
            "above the table: row 1.",
        ),
        ("sep=;\na;b\n1;2\n3;4\n", {"a": [1, 3], "b": [2, 4]}, "above the table: row 1."),
        ("a\tb\n$1,234\t1\n$60\t2\n", {"a": [1234, 60], "b": [1, 2]}, "unit '$'"),
        (
            '"a" "b"\n"p" 1.5 2\n"q" 2.5 7\n',
            {"column 1": ["p", "q"], "a": [1.5, 2.5], "b": [2, 7]},
            "column",
        ),
    ],
)
def test_layouts_that_need_a_note(save, text, expected, note):
    assert read_noting(save(text), note).to_dict("list") == expected


def test_reading_leaves_the_csv_module_as_it_was(save):
    read_table(save(f"a,b\n{'x' * 140_000},2\n"))
    assert csv.field_size_limit() == 131_072


@pytest.mark.parametrize(
    "cell", ["", " 7 ", "NA", "nan", "True", "12E3", "007", "+4917612345", "1.234.567", "9" * 17]
)
@pytest.mark.parametrize("others", ["1.234", "12", "word"])
def test_the_shortcut_changes_nothing(save, monkeypatch, cell, others):
    path = save(f"Title\n\nx,y\n{cell},1.125\n{others},2\n,\n{others},3\n")
    quick = inspect_table(path)
    monkeypatch.setattr("course.tables.grids.regular_body", lambda *_: None)
    plain = inspect_table(path)
    pd.testing.assert_frame_equal(quick.table, plain.table)
    assert (quick.notes, list(quick.row_numbers)) == (plain.notes, list(plain.row_numbers))


def test_what_first_appears_far_down_still_counts(save):
    text = "zip,x\n" + "12345,1.5\n" * 500 + "01234,oops\nNA,NA\n"
    with pytest.warns(UserWarning, match="'oops' in row 502"):
        table = read_table(save(text))
    assert table.zip[500] == "01234" and table.x.count() == 500 and len(table) == 502
    assert inspect_table(save(text)).original.x[500] == "oops"


def test_a_file_large_enough_to_be_read_in_parallel(save):
    rows = 700_000
    text = "zip,x,y\r\n" + "12345,1.5,2\r\n" * rows + "\r\n01234,oops,3\r\n"
    with pytest.warns(UserWarning, match=f"'oops' in row {rows + 3}"):
        table = read_table(save(text))
    assert (table.zip[rows], table.x.sum(), table.y.sum()) == ("01234", 1.5 * rows, 2 * rows + 3)
    with pytest.raises(TableError, match=f"4 cells in row {rows + 2}"):
        read_table(save(text.replace("\r\n\r\n", "\r\n1,2,3,4\r\n")))


def test_a_stray_word_in_the_first_row_is_not_a_header(save):
    with pytest.warns(UserWarning, match="'ten' in row 2"):
        assert read_table(save("name,x\na,ten\nb,2\nc,3\nd,4\n")).shape == (4, 2)


def test_a_row_of_units_is_left_out_aloud(save):
    reading = inspect_table(save("x,y\nmm,kg\n1,2\n3,5\n4,9\n"))
    assert reading.table.to_dict("list") == {"x": [1, 3, 4], "y": [2, 5, 9]}
    assert "units: row 2" in reading.notes[0]


@pytest.mark.parametrize(
    "footer",
    [
        "Total,90,130\n\nSource: us\nStill provisional\n",
        ",90,130\n",
        "All,90,130\n",
        "\nSource:,us\n",
    ],
)
def test_totals_and_remarks_are_not_data(save, footer):
    reading = inspect_table(save("area,p,q\nN,10,20\nS,30,45\nE,50,65\n" + footer))
    assert reading.table.p.tolist() == [10, 30, 50] and reading.notes


@pytest.mark.parametrize("top", ["name,h,w\nAnn,absent,absent\n", "Ann,x,65\n"])
def test_words_do_not_cost_the_first_row(save, top):
    assert len(inspect_table(save(top + "Bob,170,65\nCy,180,80\nDi,165,55\n")).table) == 4


def test_the_original_keeps_symbols_and_words(save):
    reading = inspect_table(save("p;n\n12%;none\n15%;2,5\n"))
    assert reading.original.to_dict("list") == {"p": ["12%", "15%"], "n": ["none", "2,5"]}


def test_footers_are_left_out_aloud(save):
    reading = inspect_table(save("name,x\na,1\nb,2\nc,\nTotal,3\n\nFrom our own files\n"))
    assert reading.table.name.tolist() == ["a", "b", "c"] and len(reading.notes) == 2


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "empty"),
        ("\n \n", "empty"),
        ("a,b\n", "no rows"),
        (bytes(range(256)) * 8, "neither text nor a workbook"),
        (b"PK\x03\x04 broken", "cannot be opened"),
        ("a b c\n1 2 3\n4 5\n6 7 8\n", "2 cells in row 3"),
        ("a,b\n1,2\n3,4\n5,6,7\n8,9\n", "3 cells in row 4"),
        ("a,b\n1,2,3\n3,4\n5,6\n8,9\n", "3 cells in row 2"),
        ("a,b\n1,2,3\n4,5,6\n", "3 cells in rows 2 to 3"),
        ('a,b\n1,2\n3,"4\n5,6\n', "quotation mark"),
        ("name,a\nSmith, Jo,3\nLee,4\nKim,9\nWu,2\n", "3 cells in row 2"),
        ("<table><tr><td>1</td></tr></table>", "web page"),
        ("a,b\nx,y\nz,w\n", "no column of numbers"),
        ("a,b\n1,2\n3,inf\n", "infinite in row 3"),
        ("a;b\n1,234;5\n2,000;6\n", "decimal="),
        ("a;b\n1.234;5\n2.000;6\n", "decimal="),
    ],
)
def test_each_fault_gets_its_sentence(save, content, words):
    with pytest.raises(TableError, match=words):
        read_table(save(content))


def test_options_settle_doubts(save):
    path = save("a;b\n1,234;-999\n2,000;inf\n3,000;7\n")
    table = read_noting(path, "'-999', 'inf' in rows 2 to 3", decimal=",", missing=[-999, "inf"])
    assert table.sum().tolist() == [6.234, 7]
    table = read_noting(path, "'inf' in row 3", decimal=".", missing="inf")
    assert table.a.tolist() == [1234, 2000, 3000]
    assert list(read_table(save("5,7\n1,2\n"), header_row=1)) == ["5", "7"]


def test_two_sheets_of_data_need_a_choice(save):
    with pd.ExcelWriter(path := save("", "two.xlsx")) as writer:
        for name, value in [("North", 1), ("South", 2)]:
            pd.DataFrame({"x": [value] * 5}).to_excel(writer, sheet_name=name, index=False)
    with pytest.raises(TableError, match="sheet="):
        read_table(path)
    assert read_table(path, sheet="South").x.sum() == 10


def test_missing_and_oversized_files_are_refused(save, tmp_path, monkeypatch):
    with pytest.raises(TableError, match="no file"):
        read_table(tmp_path / "absent.csv")
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(TableError, match="over the limit"):
        read_table(tmp_path / "far.xlsx")

    monkeypatch.setattr("course.tables.MOST_BYTES", 10_000)
    monkeypatch.setattr("course.tables.grids.MOST_BYTES", 10_000)
    with pytest.raises(TableError, match="over the limit"):
        read_table(save("1,2\n" * 5000))
    with zipfile.ZipFile(tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", " " * 100_000)
    with pytest.raises(TableError, match="unpacks"):
        read_table(tmp_path / "packed.xlsx")
