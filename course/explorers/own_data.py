"""Lesson 10: how much do the clusters depend on our choices?"""

import functools
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.cluster import KMeans

from course.display.plots import COLORS, frame_points, plot_clusters
from course.explorers.base import Explorer
from course.explorers.controls import slider
from course.explorers.matching import numbered_like

STARTS = {
    "best of 5": {"init": "k-means++", "n_init": 5},
    "k-means++": {"init": "k-means++", "n_init": 1},
    "random": {"init": "random", "n_init": 1},
}


def choices_explorer(
    Z: np.ndarray, flat: np.ndarray, names: Sequence[str], labels: np.ndarray
) -> Explorer:
    """Refit the rows `Z`, drawn at `flat`, with other choices, and compare with `labels`."""
    chosen_k = int(labels.max()) + 1
    top_k = max(2, min(max(8, chosen_k), len(np.unique(Z, axis=0))))
    # The slider has room for a short name, and the caption gives it whole.
    numbered = [f"{n}: {name}" for n, name in enumerate(names, 1)] if len(names) > 1 else []
    droppable = [text if len(text) <= 20 else text[:19] + "…" for text in numbered]

    @functools.cache
    def refit(k: int, init: str, without: str) -> np.ndarray:
        kept = Z if without == "nothing" else np.delete(Z, droppable.index(without), axis=1)
        k = min(k, len(set(map(bytes, np.ascontiguousarray(kept)))))
        return numbered_like(labels, KMeans(k, random_state=0, **STARTS[init]).fit(kept).labels_)

    def frame(figure: Figure) -> None:
        plane, bars = figure.subplots(1, 2, width_ratios=[3, 2])
        frame_points(plane, flat, ["component 1", "component 2"])
        bars.set(xlim=(-0.6, top_k - 0.4), ylim=(0, 100), xticks=range(0, top_k, 1 + top_k // 13))
        bars.set(xlabel="cluster", ylabel="share of the rows (%)")

    def draw(plane: Axes, bars: Axes, k: int, init: str, without: str) -> str:
        found = refit(k, init, without)
        same = np.mean(found == labels)
        plot_clusters(flat, found, ax=plane, size=4)
        shares = 100 * np.bincount(found) / len(found)
        colors = [COLORS[j % len(COLORS)] for j in range(len(shares))]
        bars.vlines(range(len(shares)), 0, shares, lw=130 / top_k, colors=colors)
        lacking = "" if without == "nothing" else f" without {names[droppable.index(without)]}"
        return f"Refitted on {len(Z)} rows{lacking}: {same:.0%} of them stay in their cluster."

    controls = {
        "k": slider("k", range(2, top_k + 1), min(max(chosen_k, 2), top_k)),
        "init": slider("init", STARTS),
        "without": slider("leave out", ["nothing", *droppable]),
    }
    description = "A PCA map of the refitted clusters, beside a bar for the size of each."
    return Explorer(description, frame, draw, controls)
