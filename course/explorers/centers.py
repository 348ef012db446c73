"""Lessons 00 and 01: where centres belong."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.cluster.vq import vq
from sklearn.cluster import KMeans

from course.display.plots import COLORS, frame_points, plot_clusters, plot_links
from course.explorers.base import Explorer
from course.explorers.controls import slider


def choose_k(X: np.ndarray, axis_labels: list[str]) -> Explorer:
    """The set-up check: one slider, and a real fit behind it."""

    def frame(figure: Figure) -> None:
        frame_points(figure.add_subplot(), X, axis_labels)

    def draw(ax: Axes, k: int) -> str:
        model = KMeans(k, n_init=1, random_state=0).fit(X)
        plot_clusters(X, model.labels_, model.cluster_centers_, ax=ax)
        return f"K-Means has split {len(X)} points into {k} groups."

    controls = {"k": slider("number of groups", range(2, 9), 3)}
    description = "Points coloured by group, with a large marker in the middle of each group."
    return Explorer(description, frame, draw, controls, size=(6.4, 4))


def move_centers(points: np.ndarray, names: str) -> Explorer:
    """Place two centres by hand, and see each point's share of the sum of squares."""

    def frame(figure: Figure) -> None:
        plane, bars = figure.subplots(1, 2)
        plane.set(xlim=(-0.5, 9.5), ylim=(-0.5, 8.5), xlabel="x", ylabel="y", aspect="equal")
        plane.set(xticks=range(10), yticks=range(9))
        plane.grid(alpha=0.25)
        for name, point in zip(names, points, strict=True):
            plane.annotate(name, point, xytext=(6, 6), textcoords="offset points")
        bars.set(xlim=(-0.6, len(points) - 0.4), ylim=(0, 45), xlabel="point")
        bars.set_ylabel("squared distance to its centre")
        bars.set_xticks(range(len(points)), list(names))

    def draw(plane: Axes, bars: Axes, x0: float, y0: float, x1: float, y1: float) -> str:
        centers = np.array([[x0, y0], [x1, y1]])
        labels, distances = vq(points.astype(float), centers)
        squares = distances**2
        plot_links(points, centers[labels], ax=plane)
        plot_clusters(points, labels, centers, ax=plane, size=8)
        bars.vlines(range(len(points)), 0, squares, lw=28, colors=[COLORS[j] for j in labels])
        return f"Sum of squares: {' + '.join(f'{s:g}' for s in squares)} = {squares.sum():g}"

    across, up = np.arange(0, 9.5, 0.5).tolist(), np.arange(0, 8.5, 0.5).tolist()
    controls = {
        "x0": slider("circle centre: x", across, 2.0),
        "y0": slider("circle centre: y", up, 6.0),
        "x1": slider("triangle centre: x", across, 7.0),
        "y1": slider("triangle centre: y", up, 1.0),
    }
    description = "Points linked to the nearer of two centres, and a bar per squared distance."
    return Explorer(description, frame, draw, controls)
