"""Lesson 07: where K-Means goes wrong, and what does better."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.spatial.distance import cdist
from sklearn.metrics import adjusted_rand_score

from course.display.plots import GREY, cluster_style, plot_clusters
from course.explorers.base import Explorer
from course.explorers.controls import slider
from course.explorers.matching import numbered_like


def drag_outlier(points: np.ndarray) -> Explorer:
    """One cluster and a stray point: where are the mean and the medoid?"""
    looks: dict[str, dict] = {
        "mean": cluster_style(1, 13) | {"mec": "black", "ls": ""},
        "medoid": cluster_style(0, 13) | {"mec": "black", "ls": ""},
        "outlier": {"marker": "X", "ms": 11, "color": "black", "ls": ""},
    }

    def frame(figure: Figure) -> None:
        ax = figure.add_subplot(xlim=(-4, 42), ylim=(-5, 5), xlabel="x", ylabel="y", aspect="equal")
        ax.plot(*points.T, "o", ms=5, color=GREY)
        for name, look in looks.items():
            ax.plot([], [], label=name, **look)
        figure.legend(loc="outside upper center", ncols=3)

    def draw(ax: Axes, x: int) -> str:
        everyone = np.vstack([points, [x, 0]])
        mean = everyone.mean(axis=0)
        medoid = everyone[cdist(everyone, everyone).sum(axis=1).argmin()]
        for spot, look in zip([mean, medoid, everyone[-1]], looks.values(), strict=True):
            ax.plot(*spot, **look)
        return f"The mean is at x = {mean[0]:z.1f}, and the medoid at x = {medoid[0]:z.1f}."

    description = "A small cluster and one outlier. The mean follows the outlier; the medoid stays."
    controls = {"x": slider("outlier's x", range(4, 41, 2))}
    return Explorer(description, frame, draw, controls, size=(8.4, 2.8))


def compare_methods(
    shapes: Mapping[str, tuple[np.ndarray, np.ndarray]],
    results: Mapping[tuple[str, str], np.ndarray],
    start: str,
) -> Explorer:
    """The true groups of a data set, beside the labels in `results[data set, method]`."""
    scores = {key: adjusted_rand_score(shapes[key[0]][1], found) for key, found in results.items()}

    def frame(figure: Figure) -> None:
        for ax, title in zip(figure.subplots(1, 2), ["The true groups", "Found"], strict=True):
            ax.set(xlim=(-1.3, 1.3), ylim=(-1.05, 1.05), xticks=[], yticks=[], aspect="equal")
            ax.set_title(title)
            ax.spines[:].set_visible(True)

    def draw(left: Axes, right: Axes, data: str, method: str) -> str:
        X, truth = shapes[data]
        centered = X - (X.max(axis=0) + X.min(axis=0)) / 2
        flat, found = centered / (np.abs(centered) / [1.25, 1]).max(), results[data, method]
        plot_clusters(flat, truth, ax=left, size=4)
        plot_clusters(flat, numbered_like(truth, found), ax=right, size=4)
        left_out = f" Grey points, left out as noise: {(found < 0).sum()}." * bool(found.min() < 0)
        return f"{method} on {data}: ARI {scores[data, method]:z.2f}.{left_out}"

    controls = {
        "data": slider("data", shapes, start),
        "method": slider("method", dict.fromkeys(method for _, method in results)),
    }
    description = "The true groups of a data set, beside the clusters that the chosen method finds."
    return Explorer(description, frame, draw, controls)
