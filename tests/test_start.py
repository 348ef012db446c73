import subprocess
import sys

import pytest

from course.commands import main
from tests.lesson_run import SOURCES


@pytest.fixture
def launches(tmp_path, monkeypatch):
    calls = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("jupyterlab.labapp.main", calls.append)
    return calls


def test_missing_lessons_are_copied_and_none_is_replaced(tmp_path, launches):
    mine = tmp_path / "mes leçons" / "01_what_is_clustering.ipynb"
    mine.parent.mkdir()
    mine.write_text("my work")
    main(["start", "mes leçons"])
    assert mine.read_text() == "my work"
    assert len(list(mine.parent.glob("*.ipynb"))) == len(SOURCES)


def test_options_reach_jupyter_and_its_protection_stays_on(tmp_path, launches):
    main(["start", "--port", "8890", "--LabApp.default_url=/lab"])
    (options,) = launches
    assert options[-3:] == ["--port", "8890", "--LabApp.default_url=/lab"]
    assert sum("default_url" in option for option in options) == 1
    assert not [option for option in options if "token" in option or ".ip=" in option]
    assert (tmp_path / "my-lessons" / "00_start_here.ipynb").exists()


def test_importing_the_package_loads_no_library():
    code = "import sys, course; sys.exit('numpy' in sys.modules or 'IPython' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
