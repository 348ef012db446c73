"""Break an executed lesson into slides that fit 1280 by 720 pixels.

The heights are estimates of what jupyterlab-deck draws. tests/browser checks the real ones.
"""

import base64
import io
import math
import re

from nbformat import NotebookNode
from PIL import Image

SLIDE_HEIGHT = 610  # all heights are in pixels
CELL_MARGIN = 20
PROSE_LINE, PROSE_WIDTH = 26, 125  # width in characters
CODE_LINE = 17
TABLE_ROW = 26

# jupyterlab-deck applies these rules, from the notebook's metadata, only while presenting.
PRESENTING = {
    "": {"--jp-content-font-size1": "16px"},
    # The room for scrolling past the end of a notebook would push each slide out of view.
    ".jp-WindowedPanel-outer::after": {"display": "none !important"},
    ".jp-CodeCell:has(.jp-OutputArea img) .jp-Cell-inputWrapper": {"display": "none"},
}


def add_slide_breaks(notebook: NotebookNode) -> None:
    """Start a slide at each heading, after each question to the class, and when one is full."""
    rules = {
        f"body[data-jp-deck-mode='presenting'] & {k}".strip(): v for k, v in PRESENTING.items()
    }
    notebook.metadata["@deathbeds/jupyterlab-fonts"] = {"styles": {":root": rules}}
    used, question_asked = 0, False
    for cell in notebook.cells:
        prose = cell.cell_type == "markdown"
        height = CELL_MARGIN + (_prose_height(cell) if prose else _code_height(cell))
        heading = prose and cell.source.startswith("#")
        starts = heading or question_asked or used + height > SLIDE_HEIGHT
        cell.metadata.slideshow = {"slide_type": "slide" if starts else ""}
        used = height if starts else used + height
        question_asked = "**Predict.**" in cell.source


def _prose_height(cell: NotebookNode) -> int:
    lines = 0.0
    for block in cell.source.split("\n\n"):
        if block.startswith(("#", "$$")):
            lines += 2.5
        elif block.startswith(("|", "```")):
            lines += 1.2 * len(block.splitlines())
        else:
            items = re.split(r"\n(?=- |\d\. )", block)
            lines += 0.6 + sum(math.ceil(len(item) / PROSE_WIDTH) for item in items)
    return round(lines * PROSE_LINE)


def _code_height(cell: NotebookNode) -> int:
    hidden = "<img" in str(cell.outputs)
    height = 0 if hidden else CODE_LINE * (cell.source.count("\n") + 2)
    for output in cell.outputs:
        page = output.get("data", {}).get("text/html", "")
        text = output.get("text") or output.data["text/plain"]
        if picture := re.search(r'width="(\d+)" src="[^,]+,([^"]+)"', page):
            image = Image.open(io.BytesIO(base64.b64decode(picture[2])))
            height += int(picture[1]) * image.height // image.width
            height += 4 * PROSE_LINE * text.startswith("<Explorer")  # sliders and caption
        elif "<table" in page:
            height += TABLE_ROW * (page.count("<tr") + 1)
        else:
            height += CODE_LINE * sum(1 + len(line) // PROSE_WIDTH for line in text.splitlines())
    return height
