"""Lesson 04: how the scores of a clustering respond."""

from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from course.display.plots import COLORS, frame_points, plot_clusters
from course.explorers.base import Explorer
from course.explorers.controls import slider


def scores_against_k(
    X: np.ndarray,
    axis_labels: list[str],
    labelings: Mapping[int, np.ndarray],
    scores: pd.DataFrame,
) -> Explorer:
    """The clusters for one k, marked on a small chart of each score. `scores` has a row per k."""

    def frame(figure: Figure) -> None:
        halves = figure.add_gridspec(1, 2, width_ratios=[3, 4])
        left, right = figure.add_subfigure(halves[0]), figure.add_subfigure(halves[1])
        frame_points(left.add_subplot(), X, axis_labels)
        for place, (name, values) in enumerate(scores.items()):
            ax = right.add_subplot(2, 3, place + 1)
            ax.plot(values, color=COLORS[0], marker=".")
            ax.set(title=name, xticks=scores.index[::4], xlabel="k" if place >= 3 else "")
            ax.set_ylim(0, 1.08 * max(values.max(), 1))

    def draw(plane: Axes, *charts: Axes, k: int) -> str:
        plot_clusters(X, labelings[k], ax=plane, size=4)
        for ax, value in zip(charts, scores.loc[k], strict=True):
            ax.plot(k, value, "o", ms=10, mfc="none", mec="black", mew=2)
        return f"k = {k}: {_listed(scores.loc[k].to_dict())}"

    description = "The clusters for the chosen k, beside a small chart of each score against k."
    return Explorer(description, frame, draw, {"k": slider("k", scores.index, 3)}, size=(9, 3.8))


def shuffle_labels(
    X: np.ndarray,
    axis_labels: list[str],
    labels: np.ndarray,
    score: Callable[[np.ndarray], dict[str, float]],
) -> Explorer:
    """Spoil a clustering, or merely renumber it, and see which scores notice."""
    chance = np.random.default_rng(1)
    order = chance.permutation(len(labels))

    def spoiled(percent: int) -> np.ndarray:
        chosen = order[: len(labels) * percent // 100]
        mixed = labels.copy()
        mixed[chosen] = labels[np.sort(chosen)]
        return mixed

    k = labels.max() + 1
    percents = range(0, 101, 10)
    # Scoring takes longer than drawing, so it is done ahead.
    labelings = {(p, add): (spoiled(p) + add) % k for p in percents for add in range(k)}
    scores = {settings: score(labeling) for settings, labeling in labelings.items()}
    names = list(scores[0, 0])

    def frame(figure: Figure) -> None:
        plane, bars = figure.subplots(1, 2, width_ratios=[3, 2])
        frame_points(plane, X, axis_labels)
        bars.set(xlim=(-0.1, 1), ylim=(len(names) - 0.4, -0.6), xlabel="score")
        bars.set_yticks(range(len(names)), names)
        bars.axvline(0, color="black", lw=0.8)

    def draw(plane: Axes, bars: Axes, shuffled: int, renumber: int) -> str:
        plot_clusters(X, labelings[shuffled, renumber], ax=plane)
        now = scores[shuffled, renumber]
        bars.hlines(range(len(names)), 0, list(now.values()), lw=20, color="#555555")
        return _listed(now)

    controls = {
        "shuffled": slider("labels shuffled (%)", percents),
        "renumber": slider("renumber by", range(k)),
    }
    description = "Points coloured by partly shuffled labels, beside a bar for each score."
    return Explorer(description, frame, draw, controls)


def _listed(scores: Mapping[str, float]) -> str:
    return ", ".join(
        f"{name} {value:z.{0 if value > 10 else 2}f}" for name, value in scores.items()
    )
