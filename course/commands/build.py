"""`kmeans-course build`: execute both editions of each lesson, and save what changed."""

import os
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from course.commands import Refusal
from course.commands.editions import (
    FOLDERS,
    fingerprint,
    has_tag,
    lesson_sources,
    make_edition,
    notebook_path,
)
from course.commands.slides import add_slide_breaks

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def build(lessons: list[str]) -> None:
    sources = lesson_sources()
    if not sources:
        raise Refusal("the lesson sources are only in a clone of the repository; build there.")
    if unknown := set(lessons) - set(sources):
        raise Refusal(f"no lesson {', '.join(sorted(unknown))}; choose from {', '.join(sources)}.")
    jobs = [(sources[lesson], edition) for lesson in lessons or sources for edition in FOLDERS]
    for job in jobs:
        read_unedited(notebook_path(*job))  # refuse at once, before anything is written
    with ProcessPoolExecutor(max_workers=2) as pool:
        for report in pool.map(build_notebook, *zip(*jobs, strict=True)):
            print(report, flush=True)


def read_unedited(path: Path) -> NotebookNode | None:
    """The notebook as it was last built, or None if there is none. Refuses an edited one."""
    if not path.exists():
        return None
    try:
        notebook = nbformat.read(path, as_version=4)
        if notebook.metadata.kmeans_course.fingerprint == fingerprint(notebook):
            return notebook
    except (ValueError, AttributeError):
        pass  # not a notebook that the build wrote, so someone else's work
    raise Refusal(
        f"{path} was edited by hand. Carry the edits over to its source, "
        "or move the notebook away, and build again."
    )


def build_notebook(source: Path, edition: str) -> str:
    path = notebook_path(source, edition)
    notebook = make_edition(source, edition)
    execute(notebook, path.name)
    saved = read_unedited(path)
    if saved and fingerprint(saved) == fingerprint(notebook):
        # Timings differ on every run, and would make an unchanged lesson look changed.
        for cell, earlier in zip(notebook.cells, saved.cells, strict=True):
            if has_tag(cell, "nbval-ignore-output") and earlier.outputs:
                cell.outputs = earlier.outputs
    add_slide_breaks(notebook)
    content = (nbformat.writes(notebook) + "\n").encode()
    if saved and path.read_bytes() == content:
        return f"unchanged  {path.name} ({edition})"
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content)
    return f"wrote      {path.name} ({edition})"


def execute(notebook: NotebookNode, name: str) -> None:
    client = NotebookClient(
        notebook,
        timeout=300,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--IPKernelApp.log_level=ERROR"],
    )
    # With one thread, sums are added in the same order however many cores there are.
    environment = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    with tempfile.TemporaryDirectory() as scratch:
        try:
            client.execute(cwd=scratch, env=environment)
        except CellExecutionError as error:
            raise Refusal(f"{name} failed.\n{error}") from None
    notebook.metadata.language_info = {"name": "python"}  # without this machine's version
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            data.pop(WIDGET_VIEW, None)  # without a kernel, it would hide the still picture
            if output.output_type == "error":  # in a cell that lets Run All go on
                raise Refusal(f"{name} failed.\n{output.ename}: {output.evalue}")
            if output.get("name") == "stderr":
                raise Refusal(f"{name} gave a warning:\n{output.text}")
            if "This explorer failed" in data.get("text/plain", ""):
                raise Refusal(f"{name}: {data['text/plain']}")
