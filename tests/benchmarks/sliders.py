"""Every slider in the browser, beside an `interact` cell that draws the same picture."""

from math import nan
from pathlib import Path
from statistics import median

import nbformat
from nbformat.v4 import new_code_cell

from classroom.editions import notebook_path
from course.lessons import all_lessons
from tests.browser.lab import open_lab

TIME_SLIDER = Path(__file__).with_name("slider_timing.js").read_text().partition("\n")[2]

# The peer calls the explorer's own frame and draw, after the explorer has filled their caches.
SAME_PICTURE = """
import ipywidgets, matplotlib.pyplot as plt
def peer(explorer):
    def plot(**values):
        figure = plt.figure(figsize=explorer.figure.get_size_inches(), layout="none")
        explorer.frame(figure)
        print(explorer.draw(*figure.axes, **values))
        plt.show()
    ipywidgets.interact(plot, **{
        name: ipywidgets.SelectionSlider(options=control.options, value=control.value)
        for name, control in explorer.controls.items()})
peer(Out[max(Out)])
"""
ONE_SCATTER = """
def one_scatter(k):
    plt.figure(layout="none")
    plt.scatter(*X.T, c=KMeans(k, n_init=1, random_state=0).fit_predict(X))
    plt.show()
ipywidgets.interact(one_scatter, k=ipywidgets.SelectionSlider(options=range(2, 9)));
"""


def with_peers(source):
    notebook = nbformat.read(notebook_path(source, "solution"), as_version=4)
    cells = []
    for cell in notebook.cells:
        cells.append(cell)
        if "<Explorer:" in str(cell.get("outputs")):
            cells.append(new_code_cell(SAME_PICTURE))
    notebook.cells = cells + [new_code_cell(ONE_SCATTER)] * source.name.startswith("02")
    return notebook


def timed(box, index):
    box.scroll_into_view_if_needed()
    result = box.evaluate(TIME_SLIDER, index)
    first, again = result["first"] or [nan], result["again"] or [nan]
    return median(first), median(again), max(first + again), result["lag"]


def timed_peer(box, index):
    first, again, _, lag = timed(box, index)
    return min(first, again), lag


def rows(lessons):
    yield (
        "Lesson",
        "Slider",
        "New, ms",
        "Again",
        "Worst",
        "Lag",
        "`interact` ms",
        "Its lag",
        "Ratio",
    )
    with open_lab() as lab:
        for lesson in lessons:
            nbformat.write(with_peers(all_lessons()[lesson]), lab.folder / f"{lesson}.ipynb")
            lab.open(f"{lesson}.ipynb")
            lab.run_all()
            lab.page.wait_for_timeout(2000)
            peers = lab.page.locator(".widget-interact")
            for number, explorer in enumerate(lab.explorers().all()):
                labels = explorer.locator(".widget-slider .widget-label").all_text_contents()
                for index, label in enumerate(labels):
                    if (lesson, label) == ("10", "init"):  # at k = 3, every start gives one picture
                        for box in (explorer, peers.nth(number)):
                            box.get_by_role("slider").first.press("End")
                            lab.page.wait_for_timeout(1000)
                    ours, again, worst, lag = timed(explorer, index)
                    theirs, their_lag = timed_peer(peers.nth(number), index)
                    times = (f"{time:.0f}" for time in (ours, again, worst, lag, theirs, their_lag))
                    yield lesson, label, *times, f"{theirs / ours:.1f}x"
            if lesson == "02":
                theirs, their_lag = timed_peer(peers.last, 0)
                yield (
                    lesson,
                    "(one plain scatter)",
                    "",
                    "",
                    "",
                    "",
                    round(theirs),
                    round(their_lag),
                    "",
                )
            lab.close_notebook()
