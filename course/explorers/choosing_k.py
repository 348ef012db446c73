"""Lesson 06: when does each method notice the clusters?"""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from course.display.plots import COLORS, frame_points, plot_clusters
from course.explorers.base import Explorer
from course.explorers.controls import slider


def pull_apart(
    clouds: Mapping[int, np.ndarray],
    evidence: Mapping[int, pd.DataFrame],
    votes: Mapping[int, Mapping[str, int]],
) -> Explorer:
    """For each distance between blobs: the points, each method's curve, and the k that it picks."""
    curves = {
        "elbow": "inertia",
        "silhouette": "silhouette",
        "gap": "gap",
        "stability": "stability",
    }
    together = pd.concat(evidence.values())

    def frame(figure: Figure) -> None:
        halves = figure.add_gridspec(1, 2, width_ratios=[3, 4])
        left, right = figure.add_subfigure(halves[0]), figure.add_subfigure(halves[1])
        frame_points(left.add_subplot(), np.vstack(list(clouds.values())), ["x", "y"])
        for place, column in enumerate(curves.values()):
            ax = right.add_subplot(2, 2, place + 1, title=column, xlabel="k" if place > 1 else "")
            low, high = min(together[column].min(), 0), 1.12 * together[column].max()
            ax.set(xlim=(0.5, together.index.max() + 0.5), xticks=together.index.unique())
            ax.set_ylim(low - 0.05 * high, high)

    def draw(plane: Axes, *charts: Axes, distance: int) -> str:
        plot_clusters(clouds[distance], ax=plane, size=4)
        for ax, (method, column) in zip(charts, curves.items(), strict=True):
            values, k = evidence[distance][column], votes[distance][method]
            ax.plot(values.index.to_numpy(), values.to_numpy(), color=COLORS[0], marker=".")
            ax.plot(k, values[k], "o", ms=10, mfc="none", mec="black", mew=2)
        return ", ".join(f"{method} says {k}" for method, k in votes[distance].items())

    description = "Three blobs at the chosen distance, beside four curves with the chosen k ringed."
    controls = {"distance": slider("distance between centres", clouds)}
    return Explorer(description, frame, draw, controls, size=(8.4, 3.8))
