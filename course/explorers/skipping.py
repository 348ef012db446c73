"""Lesson 09: which points can skip the assign step?"""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from course.display.plots import frame_points, plot_centers
from course.explorers.base import Explorer
from course.explorers.controls import slider


def skipping_explorer(X: np.ndarray, steps: Sequence[tuple[np.ndarray, np.ndarray]]) -> Explorer:
    """`steps` holds, per iteration, the centres and a mask of the points that were measured."""
    percent = np.array([100 * measured.mean() for _, measured in steps])

    def frame(figure: Figure) -> None:
        plane, bars = figure.subplots(1, 2)
        frame_points(plane, X, ["x", "y"])
        plane.plot(*X.T, "o", ms=3, mew=0, color="#CCCCCC")
        bars.set(xlim=(-1, len(steps)), ylim=(0, 104), xlabel="iteration")
        bars.set_xticks(range(0, len(steps), 2))
        bars.set_ylabel("points measured (%)")

    def draw(plane: Axes, bars: Axes, iteration: int) -> str:
        centers, measured = steps[iteration]
        plane.plot(*X[measured].T, "o", ms=3, mew=0, color="black")
        plot_centers(centers, ax=plane)
        bars.plot(percent[: iteration + 1], color="black", marker="o", ms=4)
        return (
            f"Iteration {iteration}: {percent[iteration]:.0f}% of the points (black) are measured."
        )

    description = (
        "Points that must be measured, in black. They thin out to bands along the borders."
    )
    controls = {"iteration": slider("iteration", range(len(steps)))}
    return Explorer(description, frame, draw, controls, play="iteration")
