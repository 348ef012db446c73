"""Sliders and play buttons, in a row that wraps."""

from collections.abc import Iterable
from typing import Any

import ipywidgets as widgets
from traitlets import Int

# The track has a fixed length, or a longer readout would move it under the pointer. The play
# buttons come with icons only, so words are added, which screen readers use too.
STYLE = """<style>
.steady.widget-slider .slider-container { flex: 0 0 130px; }
.steady.widget-slider .widget-readout { flex: 1 1 0; min-width: 0; max-width: none; }
.steady.widget-slider .widget-readout { margin-left: 6px; text-align: left; }
.worded.widget-play { width: auto; }
.worded.widget-play button { flex: none; width: auto; }
.worded.widget-play button:nth-child(1)::after { content: " play"; }
.worded.widget-play button:nth-child(1):has(.fa-pause)::after { content: " pause"; }
.worded.widget-play button:nth-child(2)::after { content: " rewind"; }
</style>"""


class Slider(widgets.SelectionSlider):
    # ipywidgets would send each move back to the browser, ahead of the picture.
    index = Int().tag(sync=True, echo_update=False)


def slider(label: str, values: Iterable[Any], start: Any = None) -> Slider:
    """A slider over numbers or words. It starts at the first value unless told otherwise."""
    options = list(values)
    longest = max(len(str(option)) for option in options)
    control = Slider(
        options=options,
        value=options[0] if start is None else start,
        description=label,
        style={"description_width": "initial"},
        layout={"width": f"{200 + 7.5 * len(label) + 9 * longest:.0f}px", "max_width": "98%"},
    )
    control.add_class("steady")
    return control


def control_panel(sliders: Iterable[Slider], played: Slider | None, width: str) -> widgets.Box:
    row: list[widgets.Widget] = [widgets.HTML(STYLE, layout={"display": "none"}), *sliders]
    if played:
        play = widgets.Play(max=len(played.options) - 1, interval=600, show_repeat=False)
        # Linked in the kernel, the button hears of a move after the picture has been sent.
        widgets.link((played, "index"), (play, "value"))
        row.append(play.add_class("worded"))
    return widgets.Box(row, layout={"width": width, "max_width": "98%", "flex_flow": "row wrap"})
