"""Turn a lesson's one source into its student and solution editions, not yet executed."""

import hashlib
import json
import re
from pathlib import Path

import jupytext
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course.paths import NOTEBOOKS
from course.quizzes import questions_of

SOURCES = NOTEBOOKS / "source"
FOLDERS = {"student": NOTEBOOKS, "solution": NOTEBOOKS / "solutions"}
KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
SOLUTION = re.compile(r"^( *)# BEGIN SOLUTION\n(.*?)\n *# END SOLUTION: ([^\n]*)", re.M | re.S)


def lesson_sources() -> dict[str, Path]:
    """The source files by lesson number, such as "03", in order."""
    return {path.name[:2]: path for path in sorted(SOURCES.glob("[0-9][0-9]_*.py"))}


def notebook_path(source: Path, edition: str) -> Path:
    return FOLDERS[edition] / f"{source.stem}.ipynb"


def read_source(source: Path) -> list[NotebookNode]:
    return jupytext.read(source, fmt="py:percent").cells


def has_tag(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def fingerprint(notebook: NotebookNode) -> str:
    """A digest of what a person can type. Running a notebook does not change it."""
    typed = [[cell.cell_type, cell.source] for cell in notebook.cells]
    return hashlib.sha256(json.dumps(typed).encode()).hexdigest()[:16]


def make_edition(source: Path, edition: str) -> NotebookNode:
    lesson = source.name[:2]
    cells = []
    for cell in read_source(source):
        if has_tag(cell, "claims"):
            continue
        cell.metadata = {key: cell.metadata[key] for key in ["tags"] if key in cell.metadata}
        cell.source = SOLUTION.sub(r"\1\3" if edition == "student" else r"\2", cell.source)
        cells += _split_at_headings(cell) if cell.cell_type == "markdown" else [cell]
        if has_tag(cell, "quiz"):
            cells += _quiz_cells(lesson, edition)
    cells.append(_links_cell(source))
    for number, cell in enumerate(cells):
        cell.id = f"{lesson}-{number:03}"
    notebook = new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    stamp = {"lesson": lesson, "edition": edition, "fingerprint": fingerprint(notebook)}
    notebook.metadata.kmeans_course = stamp
    return notebook


def title_of(source: Path) -> str:
    return read_source(source)[0].source.splitlines()[0].removeprefix("# ")


def _split_at_headings(cell: NotebookNode) -> list[NotebookNode]:
    """A section gets cells of its own, so that it can start a slide and be folded away."""
    return [new_markdown_cell(part) for part in re.split(r"(?<=[.|?)*$])\n\n(?=##+ )", cell.source)]


def _quiz_cells(lesson: str, edition: str) -> list[NotebookNode]:
    cells = []
    for number, (name, question) in enumerate(questions_of(lesson).items(), 1):
        choices = "\n".join(f"- **{letter})** {text}" for letter, text in question.choices.items())
        cells.append(new_markdown_cell(f"**Question {number}.** {question.text}\n\n{choices}"))
        choice = "?" if edition == "student" else question.right
        cells.append(new_code_cell(f'course.quiz("{name}", "{choice}")'))
    return cells


def _links_cell(source: Path) -> NotebookNode:
    sources = list(lesson_sources().values())
    here = sources.index(source)
    links = [
        f"{word}: [{title_of(sources[index])}]({sources[index].stem}.ipynb)"
        for word, index in [("Previous", here - 1), ("Next", here + 1)]
        if 0 <= index < len(sources)
    ]
    return new_markdown_cell("---\n\n" + " | ".join(links))
