"""Lesson 05: flat views of data."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from course.display.plots import COLORS, GREY, cluster_style, plot_clusters, plot_links
from course.explorers.base import Explorer
from course.explorers.controls import slider


def rotate_projection(X: np.ndarray, axis_labels: list[str]) -> Explorer:
    """Turn a line through centred two-column data, and see how much variance its shadow keeps."""
    angles = np.arange(0, 181, 5)
    directions = np.c_[np.cos(np.radians(angles)), np.sin(np.radians(angles))]
    kept = 100 * (X @ directions.T).var(axis=0) / X.var(axis=0).sum()
    reach = 1.05 * np.linalg.norm(X, axis=1).max()

    def frame(figure: Figure) -> None:
        plane, curve = figure.subplots(1, 2)
        plot_clusters(X, ax=plane, size=4)
        plane.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
        plane.set(xlabel=axis_labels[0], ylabel=axis_labels[1])
        curve.set(xlim=(-5, 185), ylim=(0, 100), xticks=angles[::9])
        curve.set(xlabel="angle (degrees)", ylabel="variance kept (%)")

    def draw(plane: Axes, curve: Axes, angle: int) -> str:
        direction, share = directions[angle // 5], kept[angle // 5]
        shadows = np.outer(X @ direction, direction)
        plot_links(X, shadows, ax=plane)
        plane.plot(*np.outer([-reach, reach], direction).T, color="black", lw=1)
        plane.plot(*shadows.T, "o", ms=4, mew=0, color=COLORS[0])
        curve.plot(angles[angles <= angle], kept[angles <= angle], color=GREY)
        curve.plot(angle, share, "o", ms=10, color=COLORS[0])
        return f"At {angle} degrees the shadows keep {share:.0f}% of the variance."

    description = "Points with their shadows on a line, beside the variance kept at each angle."
    return Explorer(description, frame, draw, {"angle": slider("angle", angles.tolist())})


def perplexity_explorer(maps: Mapping[int, np.ndarray], classes: ArrayLike, start: int) -> Explorer:
    """Leaf through t-SNE maps that were computed ahead, one per perplexity."""

    def frame(figure: Figure) -> None:
        ax = figure.add_subplot(xlim=(-1.6, 1.6), ylim=(-1.1, 1.1), aspect="equal")
        ax.set_axis_off()
        for number, name in enumerate(np.unique(classes)):
            ax.plot([], [], ls="", label=name, **cluster_style(number, 6))
        figure.legend(loc="outside right upper")

    def draw(ax: Axes, perplexity: int) -> str:
        centered = maps[perplexity] - (maps[perplexity].max(0) + maps[perplexity].min(0)) / 2
        plot_clusters(centered / (np.abs(centered) / [1.5, 1]).max(), classes, ax=ax)
        return f"Perplexity {perplexity}. Every map is zoomed to fill the picture."

    description = "A t-SNE map marked by class. It crumbles into small clumps at low perplexity."
    controls = {"perplexity": slider("perplexity", maps, start)}
    return Explorer(description, frame, draw, controls, size=(7, 4))
