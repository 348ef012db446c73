"""The one mechanism under every explorer: a picture that is a function of some sliders."""

import contextlib
import functools
import html
import itertools
import math
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
from matplotlib.figure import Figure
from threadpoolctl import ThreadpoolController
from traitlets import Unicode

from course.display.figures import (
    PAGE_DPI,
    as_jpeg,
    data_url,
    image_tag,
    pixels_of,
    render,
    standard_image,
)
from course.explorers.controls import Slider, control_panel

PAINTED_AHEAD = 24  # with no more pictures than this, painting them all takes a blink
CAPTION = '<div role="status" class="mathjax_ignore" style="{}">{}</div>'


class Picture(widgets.Image):
    """An image whose tooltip can describe it. The browser code crashes without this trait."""

    description = Unicode("").tag(sync=True)


class Explorer(widgets.VBox):
    """Sliders above a picture and its caption.

    `frame(figure)` adds the axes, their limits and all else that stays still; it runs once.
    `draw(*axes, **values)` adds what depends on the sliders, and returns the caption.
    Only what `draw` adds is painted again, and recent pictures are remembered.
    `play` names a slider that also gets a play button.
    """

    def __init__(
        self,
        description: str,
        frame: Callable[[Figure], None],
        draw: Callable[..., str],
        controls: dict[str, Slider],
        *,
        size: tuple[float, float] = (8.4, 3.7),
        play: str | None = None,
    ) -> None:
        self.description, self.frame, self.draw, self.controls = description, frame, draw, controls
        self.error: Exception | None = None
        self.caption = ""
        self._threads = ThreadpoolController()
        self._remembered = functools.lru_cache(maxsize=64)(self.paint)

        self.figure = Figure(size, dpi=PAGE_DPI, facecolor="white")
        frame(self.figure)
        self._canvas = render(self.figure)
        self._backdrop = self._canvas.copy_from_bbox(self.figure.bbox)
        for ax in self.figure.axes:
            ax.set_autoscale_on(False)

        width, _ = self._canvas.get_width_height()
        room = {"width": f"{width}px", "max_width": "98%", "flex": "none"}
        # As a URL, a picture loads several milliseconds sooner than as bytes.
        self.picture = Picture(format="url", tooltip=description, layout=room)
        self._caption_box = widgets.HTML(layout=room | {"min_height": "3.2em"})
        panel = control_panel(controls.values(), controls[play] if play else None, room["width"])
        super().__init__([panel, self.picture, self._caption_box])

        # A drag cannot build a backlog: the browser holds a slider's next value back until
        # the kernel has answered the last one, and then sends only the newest.
        for control in controls.values():
            control.observe(self._refresh, "value")
        ranges = [control.options for control in controls.values()]
        if math.prod(map(len, ranges)) <= PAINTED_AHEAD:
            for values in itertools.product(*ranges):
                with contextlib.suppress(Exception):  # it shows when the sliders get there
                    self._remembered(**dict(zip(controls, values, strict=True)))
        self._refresh()

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def set(self, **values: Any) -> str:
        """Move sliders from code, and return the caption. A failed drawing raises its error."""
        for name, value in values.items():
            self.controls[name].value = value
        if self.error:
            raise self.error
        return self.caption

    def paint(self, **values: Any) -> tuple[str, str]:
        """The picture, as a data URL, and the caption for these values of the sliders."""
        axes = self.figure.axes
        still = {artist for ax in axes for artist in ax.get_children()}
        self._canvas.restore_region(self._backdrop)
        try:
            with self._threads.limit(limits=1):  # more would only fight the browser for the cores
                caption = self.draw(*axes, **values)
            for ax in axes:
                for artist in sorted(ax.get_children(), key=lambda artist: artist.get_zorder()):
                    if artist not in still:
                        ax.draw_artist(artist)
        finally:
            for ax in axes:
                for artist in set(ax.get_children()) - still:
                    artist.remove()
        return self._snapshot(), caption

    def _snapshot(self) -> str:
        return data_url(as_jpeg(pixels_of(self._canvas)))

    def _refresh(self, _change: object = None) -> None:
        try:
            (picture, self.caption), self.error = self._remembered(**self.values), None
        except Exception as error:  # a callback's error would otherwise vanish into a log
            picture, self.error = self._snapshot(), error
            self.caption = f"This explorer failed. {type(error).__name__}: {error}"
        self.picture.value = picture.encode()
        look = "line-height: 1.5" + ("; color: var(--jp-error-color1)" if self.error else "")
        self._caption_box.value = CAPTION.format(look, html.escape(self.caption))

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        """Add a still picture, which is what a saved notebook shows before it is run."""
        width, _ = self._canvas.get_width_height()
        url = bytes(self.picture.value).decode()
        settings = ", ".join(f"{c.description} = {c.value}" for c in self.controls.values())
        still = (
            f"<p><em>Run this cell to get the sliders. Shown: {html.escape(settings)}.</em></p>"
            f"{image_tag(url, self.description, width)}"
            f"<p>{html.escape(self.caption)}</p>"
        )
        plain = f"<Explorer: {self.caption}>"
        forms = {"text/html": still, "text/plain": plain} | standard_image(url)
        return super()._repr_mimebundle_(**kwargs) | forms
