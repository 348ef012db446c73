import nbformat
import pytest

from classroom import Refusal, editions
from classroom.build import build, build_notebook, read_unedited
from course.lessons import Lesson

SOURCE = """# %% [markdown]
# # 99. Tiny

# %% tags=["exercise"]
def one():
    # BEGIN SOLUTION
    return 1
    # END SOLUTION: return ...

print(one())

# %% tags=["claims"]
assert False

# %% tags=["nbval-ignore-output"]
import time
time.time()
"""


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setattr("course.lessons.SOURCES", tmp_path)
    monkeypatch.setitem(editions.FOLDERS, "student", tmp_path)
    (folder := tmp_path / "99_tiny").mkdir()
    (folder / "lesson.py").write_text(SOURCE)
    return Lesson(folder)


def test_the_same_source_gives_the_same_bytes_and_edits_are_kept(source):
    path = source.folder.with_suffix(".ipynb")
    build_notebook(source, "student")
    first = path.read_bytes()
    assert b"Ellipsis" in first and b"return 1" not in first and b"assert" not in first
    build_notebook(source, "student")
    assert path.read_bytes() == first

    notebook = nbformat.read(path, as_version=4)
    notebook.cells[0].source += "\nMy own note."
    nbformat.write(notebook, path)
    with pytest.raises(Refusal, match="edited by hand"):
        build_notebook(source, "student")
    assert "My own note." in path.read_text()


@pytest.mark.parametrize("content", ["<<<<<<< HEAD", nbformat.writes(nbformat.v4.new_notebook())])
def test_a_file_that_the_build_did_not_write_is_refused(tmp_path, content):
    (tmp_path / "other.ipynb").write_text(content)
    with pytest.raises(Refusal, match="edited by hand"):
        read_unedited(tmp_path / "other.ipynb")


@pytest.mark.parametrize("line", ["1 / 0", "import warnings; warnings.warn('careful')"])
def test_an_error_or_a_warning_stops_the_build(source, line):
    (source.folder / "lesson.py").write_text(SOURCE + line)
    with pytest.raises(Refusal, match="ZeroDivisionError|careful"):
        build_notebook(source, "student")
    assert not source.folder.with_suffix(".ipynb").exists()


def test_a_lesson_folder_is_told_what_it_lacks(source):
    with pytest.raises(Refusal, match="lacks checks.py, quiz.toml, about.toml, teaching.md"):
        build([])
