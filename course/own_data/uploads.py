"""Bring a file in through the browser, for Binder and other remote kernels."""

import json
from pathlib import Path
from typing import Any

import anywidget

from course.paths import keep_copy
from course.tables.limits import TableError
from course.tables.notes import listed

UPLOADS = Path("uploads")
LARGEST_UPLOAD = 100_000_000  # bytes; a larger table would not fit in Binder's memory


def chosen_file(data_file: str | Path) -> Path:
    """`data_file` as a path. If there is no such file, the message lists those that there are."""
    if not (path := Path(data_file).expanduser()).is_file():
        tables = [*UPLOADS.glob("*"), *Path().glob("*.csv"), *Path().glob("*.xls*")]
        known = listed([_as_code(table) for table in sorted(tables)])
        advice = f"DATA_FILE could be {known}" if known else "put it beside this notebook"
        raise TableError(f"There is no file {_as_code(path)}; {advice}.")
    return path


def keep_upload(name: str, content: bytes) -> Path:
    """Save in the `uploads` folder, under a new name if another file has this one."""
    return keep_copy(UPLOADS / Path(name).name, content)


class UploadButton(anywidget.AnyWidget):
    """Saves a file, and says what to write in place of `data_file`. It chooses nothing itself."""

    _esm = Path(__file__).with_name("upload.js").read_text(encoding="utf-8")

    def __init__(self, data_file: str | Path) -> None:
        super().__init__()
        self._present_name = Path(data_file).name
        self._content = bytearray()
        self.on_msg(self._receive)

    def _receive(self, _widget: object, piece: dict[str, Any], buffers: list[memoryview]) -> None:
        self._content[piece["start"] :] = b"".join(buffers)
        reply: dict[str, Any] = {"upload": piece["upload"], "received": len(self._content)}
        if piece["size"] > LARGEST_UPLOAD:
            reply["say"] = (
                f"Not uploaded: {piece['name']} is over this button's limit of "
                f"{LARGEST_UPLOAD // 10**6} MB. Drag it into JupyterLab's file list."
            )
        elif len(self._content) >= piece["size"]:
            reply["say"] = self._save(piece["name"])
        self.send(reply)

    def _save(self, name: str) -> str:
        content, self._content = bytes(self._content), bytearray()
        try:
            path = keep_upload(name, content)
        except OSError as error:
            return f"Not uploaded: {error}"
        return (
            f"Saved. To use it in place of {self._present_name}, write DATA_FILE = "
            f"{_as_code(path)} in the settings, and choose Run > Run All Cells."
        )

    def __repr__(self) -> str:
        return "Run this cell to get the upload button."  # what a saved notebook shows


def _as_code(path: Path) -> str:
    return json.dumps(path.as_posix(), ensure_ascii=False)
