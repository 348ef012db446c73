"""What in a folder of submissions gets a row, so that no student is silently missed."""

import re
from pathlib import Path

LARGEST_NOTEBOOK = 50_000_000  # bytes
ARCHIVES = {".zip", ".rar", ".7z", ".gz", ".tar"}
LESSONS_OWN = {"outputs", "uploads"}  # folders that the lessons make


def find_submissions(folder: Path, output: Path) -> list[Path]:
    """Notebooks under any name, empty folders, and every file that no notebook beside it uses."""
    paths = [path for path in sorted(folder.rglob("*")) if not _is_litter(path.relative_to(folder))]
    files = [path for path in paths if not path.is_dir() and not _is_result(path, output)]
    notebooks = {path for path in files if looks_like_a_notebook(path)}
    others = {path for path in files if path not in notebooks}
    for notebook in notebooks:
        others -= _used_by(notebook, [path for path in others if notebook.parent in path.parents])
    parents = {path.parent for path in paths}
    empty = [path for path in paths if path.is_dir() and path not in parents]
    return sorted({*notebooks, *others, *(path for path in empty if path.name not in LESSONS_OWN)})


def _used_by(notebook: Path, files: list[Path]) -> set[Path]:
    """The modules that it imports, and what its lesson wrote."""
    modules = [file for file in files if file.suffix == ".py" and file.parent == notebook.parent]
    text = _start_of(notebook, LARGEST_NOTEBOOK) if modules else b""
    imported = {name.decode() for name in re.findall(rb"(?:import|from) (\w+)", text)}
    written = {file for file in files if file.parent.name in LESSONS_OWN}
    return written | {module for module in modules if module.stem in imported}


def looks_like_a_notebook(path: Path) -> bool:
    start = _start_of(path, 100_000)
    is_named_so = ".ipynb" in path.name.lower() and path.suffix.lower() not in {
        ".pdf",
        ".html",
        *ARCHIVES,
    }
    return is_named_so or (b"{" in start[:10] and b'"cell_type"' in start)


def _start_of(path: Path, size: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(size)
    except OSError:
        return b""


def _is_litter(path: Path) -> bool:
    folders = {".ipynb_checkpoints", ".git", ".venv", "__MACOSX", "__pycache__"}
    return not folders.isdisjoint(path.parts) or path.name.startswith(("._", ".DS_Store"))


def _is_result(path: Path, output: Path) -> bool:
    """The file of grades, or an earlier one."""
    is_beside = path.parent.resolve() == output.parent.resolve() and path.suffix == output.suffix
    return is_beside and path.stem.partition(" (")[0] == output.stem
