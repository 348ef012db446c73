import csv
import json

import psutil
import pytest

from course.commands import main
from course.commands.grade import write_grades
from course.paths import NOTEBOOKS

DISTANCE = "import math\ndef distance(a, b): return math.dist(a, b)\n"
CENTROID = "def centroid(points): return points.mean(axis=0)\n"
DETACH = """import subprocess, sys
sleeper = [sys.executable, '-c', 'import time; time.sleep(98.7654)']
subprocess.Popen(sleeper, start_new_session=True)"""


def notebook(*sources, **metadata):
    forged = [{"output_type": "stream", "name": "stdout", "text": "centroid: passed."}]
    cells = [{"cell_type": "code", "source": source, "outputs": forged} for source in sources]
    return json.dumps({"cells": cells, "metadata": metadata})


def grade(folder, files, *options):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")
    main(["grade", str(folder), "-o", str(folder / "grades.csv"), *options])
    assert all((folder / name).read_text(encoding="utf-8") == text for name, text in files.items())
    with open(folder / "grades.csv", encoding="utf-8-sig", newline="") as file:
        return {row["file"]: row for row in csv.DictReader(file)}


def score(row):
    return row["lesson"], row["passed"], row["total"]


def test_a_class_as_a_platform_exports_it(tmp_path, monkeypatch):
    monkeypatch.setenv("INSTRUCTOR_TOKEN", "secret")
    lesson = "03_kmeans_from_scratch.ipynb"
    rows = grade(
        tmp_path,
        {
            "Zoë_123/final (1).IPYNB": (NOTEBOOKS / "solutions" / lesson).read_text(
                encoding="utf-8"
            ),
            "untouched.ipynb.txt": (NOTEBOOKS / lesson).read_text(encoding="utf-8"),
            "Zoë_123/.ipynb_checkpoints/old.ipynb": "",
            "=1+1.ipynb": notebook(DISTANCE, "def centroid(points): return points.mean(axis=1)"),
            "renamed.ipynb": notebook(
                "import course, math\nmine = math.dist\ncourse.check('distance', mine)"
            ),
            "emptied.ipynb": notebook(kmeans_course={"lesson": "02"}),
            "errors.ipynb": notebook(
                "1/0",
                DISTANCE,
                "input()",
                CENTROID,
                "import os; os.environ['INSTRUCTOR_TOKEN']",
                DETACH,
            ),
            "dies.ipynb": notebook(DISTANCE, "import os; os._exit(1)", CENTROID),
            "corrupt.ipynb": '{"cells": [',
            "other.ipynb": notebook("print(1)"),
        },
    )
    assert {file: score(row) for file, row in rows.items()} == {
        "Zoë_123/final (1).IPYNB": ("03", "4", "4"),
        "untouched.ipynb.txt": ("03", "0", "4"),
        "'=1+1.ipynb": ("01", "1", "4"),
        "renamed.ipynb": ("01", "1", "4"),
        "emptied.ipynb": ("02", "0", "4"),
        "errors.ipynb": ("01", "2", "4"),
        "dies.ipynb": ("01", "1", "4"),
        "corrupt.ipynb": ("", "0", ""),
        "other.ipynb": ("", "0", ""),
    }
    assert rows["Zoë_123/final (1).IPYNB"]["errors"] == "this is the solution edition"
    assert rows["untouched.ipynb.txt"]["errors"] == ""
    assert "centroid: Wrong axis" in rows["'=1+1.ipynb"]["exercises"]
    for fault in ["ZeroDivisionError", "StdinNotImplementedError", "KeyError: 'INSTRUCTOR_TOKEN'"]:
        assert fault in rows["errors.ipynb"]["errors"]
    assert "kernel died in code cell 2" in rows["dies.ipynb"]["errors"]
    assert not [p for p in psutil.process_iter(["cmdline"]) if "98.7654" in str(p.info["cmdline"])]


def test_an_endless_loop_costs_only_what_follows(tmp_path):
    files = {
        "silent.ipynb": notebook(DISTANCE, CENTROID + "while True: pass"),
        "noisy.ipynb": notebook(DISTANCE, "while True: print('x' * 1000)"),
    }
    rows = grade(tmp_path, files, "--timeout", "8")
    assert [rows[name]["passed"] for name in files] == ["2", "1"]
    assert all("stopped after 8 s in code cell 2" in row["errors"] for row in rows.values())


def test_earlier_grades_are_kept(tmp_path):
    (tmp_path / "grades.csv").write_text("my remarks")
    write_grades([], tmp_path / "grades.csv")
    assert (tmp_path / "grades (2).csv").read_text() == "my remarks"


def test_an_empty_folder_is_refused(tmp_path):
    with pytest.raises(SystemExit, match="no notebooks"):
        main(["grade", str(tmp_path)])
