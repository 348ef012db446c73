"""Lesson 08: a photograph in k colours."""

from collections.abc import Callable, Mapping

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from PIL import Image
from sklearn.cluster import KMeans

from course.explorers.base import Explorer
from course.explorers.controls import slider


def palette_explorer(
    photo: np.ndarray, models: Mapping[int, KMeans], size_in_bytes: Callable[[int, int], int]
) -> Explorer:
    """The photograph beside its copy in the colours of `models[k]`, with the palette below."""
    height, width, _ = photo.shape
    pixels = photo.reshape(-1, 3).astype(float)
    shown = (400, round(400 * height / width))

    def picture(model: KMeans) -> np.ndarray:
        colors = model.cluster_centers_.round().astype(np.uint8)
        copy = Image.fromarray(colors[model.predict(pixels)].reshape(photo.shape))
        strip = Image.fromarray(colors[None, np.argsort(colors.sum(axis=1))])
        parts = [(copy, shown), (Image.new("RGB", (1, 1), "white"), (400, 6)), (strip, (400, 24))]
        # Nearest-pixel resizing invents no colours.
        resized = [part.resize(size, Image.Resampling.NEAREST) for part, size in parts]
        return np.vstack([np.asarray(part.convert("RGBA")) for part in resized])

    pictures = {k: picture(model) for k, model in models.items()}

    def frame(figure: Figure) -> None:
        figure.add_subplot().set_axis_off()
        figure.figimage(np.asarray(Image.fromarray(photo).resize(shown)), xo=10, yo=40)
        for x, title in [(0.25, "All the colours"), (0.75, "Only the k colours below")]:
            figure.text(x, 0.94, title, ha="center", size=12)

    def draw(ax: Axes, k: int) -> str:
        ax.add_artist(Pixels(pictures[k], left=430, bottom=10))
        size = size_in_bytes(len(pixels), k)
        return f"{k} colours: {size:,} bytes, {size / pixels.size:.1%} of the raw {pixels.size:,}."

    description = "A photograph beside a copy in few colours, with bands where the sky was smooth."
    size = (8.4, (shown[1] + 70) / 100)
    return Explorer(description, frame, draw, {"k": slider("k", models, 4)}, size=size)


class Pixels(Artist):
    """Ready-made pixels, copied to the canvas. `imshow` would resample them on every frame."""

    def __init__(self, rgba: np.ndarray, left: int, bottom: int) -> None:
        super().__init__()
        self.rgba, self.left, self.bottom = rgba, left, bottom

    def draw(self, renderer: RendererBase) -> None:
        renderer.draw_image(renderer.new_gc(), self.left, self.bottom, self.rgba[::-1])
