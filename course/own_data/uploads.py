"""Bring a file in through the browser, for Binder and other remote kernels."""

import html
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from course.paths import numbered_names

# Keyed by DATA_FILE, so that an upload outlives Run All, but yields to a newly typed name.
_uploads: dict[str, Path] = {}


def chosen_file(data_file: str | Path) -> Path:
    """The latest upload, or `data_file` if there was none since it got this value."""
    return _uploads.get(str(data_file), Path(data_file))


def keep_upload(name: str, content: bytes) -> Path:
    """Save in the `uploads` folder, under a new name if another file has this one."""
    path = Path("uploads", Path(name).name)
    path.parent.mkdir(exist_ok=True)
    target = next(
        each for each in numbered_names(path) if not each.exists() or each.read_bytes() == content
    )
    target.write_bytes(content)
    return target


class UploadButton(widgets.HBox):
    """A button whose file takes the place of `data_file` in `chosen_file`."""

    def __init__(self, data_file: str | Path) -> None:
        self.data_file = data_file
        self.button = widgets.FileUpload(description="Upload a table", layout={"width": "190px"})
        self.status = widgets.HTML()
        super().__init__([self.button, self.status])
        self.button.observe(self._receive, "value")
        self._say(f"Using {chosen_file(data_file).name}.")

    def _receive(self, _change: object) -> None:
        for file in self.button.value:
            path = _uploads[str(self.data_file)] = keep_upload(file["name"], bytes(file["content"]))
            self._say(f"Saved as {path.as_posix()}. Now choose Run > Run All Cells.")

    def _say(self, text: str) -> None:
        self.status.value = f'<span role="status" class="mathjax_ignore">{html.escape(text)}</span>'

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        still = {"text/plain": "Run this cell to get the upload button."}
        return super()._repr_mimebundle_(**kwargs) | still
