"""What students have from version 0.1.0 keeps its meaning."""

import csv
import re

import nbformat

from classroom import main
from course.quizzes import questions_of
from tests.lesson_run import SOURCES
from tests.released import unpack_release


def test_its_solutions_still_run_and_get_full_marks(tmp_path):
    main(["grade", str(unpack_release(tmp_path) / "solutions"), "-o", str(tmp_path / "grades.csv")])
    with open(tmp_path / "grades.csv", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert sum(int(row["passed"]) for row in rows) == sum(int(row["total"]) for row in rows) == 35
    assert [row["errors"] for row in rows if "code cell" in row["errors"]] == []


def test_its_quiz_ids_and_letters_mean_the_same_or_are_retired(tmp_path):
    asked = 0
    for path in (unpack_release(tmp_path) / "solutions").iterdir():
        cells = [cell.source for cell in nbformat.read(path, as_version=4).cells]
        for shown, code in zip(cells, cells[1:], strict=False):
            for name, letter in re.findall(r'^course\.quiz\("(.*)", "(.)"', code):
                asked += 1
                if not SOURCES[name[:2]].toml("quiz.toml")[name].get("retired"):
                    question = questions_of(name[:2])[name]
                    assert question.text in shown and question.right == letter
    assert asked == 43
