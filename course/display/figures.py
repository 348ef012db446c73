"""The look of the course's figures, and how one gets onto the page."""

import base64
import html
import io
import warnings

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
from cycler import cycler
from IPython.display import display
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from course.display.plots import COLORS

PAGE_DPI = 100  # CSS pixels per inch of figure
SHARP_DPI = 120  # drawn finer than shown, for projectors and dense screens
LARGEST_PNG = 80_000  # bytes; photographs and dense clouds go as JPEG to keep notebooks small


def use_style() -> None:
    """Make figures readable on a projector, in the dark theme, and without colour vision."""
    mpl.rc("figure", figsize=(6.4, 4), facecolor="white")
    mpl.rc("figure.constrained_layout", use=True)
    mpl.rc("font", size=11)
    mpl.rc("axes", titlesize=12, prop_cycle=cycler(color=COLORS))
    mpl.rc("axes.spines", top=False, right=False)
    mpl.rc("legend", fontsize=10, handletextpad=0.4)


def show(description: str) -> None:
    """Like `plt.show()`, but with a description for readers who cannot see the figure."""
    figure = plt.gcf()
    width = round(figure.get_figwidth() * PAGE_DPI)
    plt.close(figure)
    figure.set_dpi(SHARP_DPI)
    url = data_url(as_small_file(pixels_of(render(figure))))
    forms = {
        "text/html": image_tag(url, description, width),
        "text/plain": f"<Figure: {description}>",
    }
    image = standard_image(url)
    display(forms | image, raw=True, metadata={kind: {"width": width} for kind in image})


def render(figure: Figure) -> FigureCanvasAgg:
    # Unlike "constrained", "compressed" keeps the labels of equal-aspect axes in the picture.
    figure.set_layout_engine("compressed", w_pad=0.08, h_pad=0.08)
    canvas = FigureCanvasAgg(figure)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")  # `allow_any_text` says it once
        canvas.draw()
    return canvas


def pixels_of(canvas: FigureCanvasAgg) -> Image.Image:
    return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")


def as_jpeg(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "jpeg", quality=88, subsampling=0)  # subsampling would smear thin lines
    return buffer.getvalue()


def as_small_file(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "png", compress_level=3)
    png = buffer.getvalue()
    return png if len(png) <= LARGEST_PNG else min(png, as_jpeg(image), key=len)


def data_url(file: bytes) -> str:
    kind = "png" if file.startswith(b"\x89PNG") else "jpeg"
    return f"data:image/{kind};base64,{base64.b64encode(file).decode()}"


def standard_image(url: str) -> dict[str, str]:
    """The picture as a plain output, for exporters and viewers that show no HTML."""
    kind, content = url.removeprefix("data:").split(";base64,")
    return {kind: content}


def image_tag(source: str, description: str, width: int) -> str:
    """An HTML image, because JupyterLab keeps alt text in no other kind of output."""
    return f'<img alt="{html.escape(description)}" width="{width}" src="{source}">'
