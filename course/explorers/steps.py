"""Lessons 01 to 03: K-Means, one step at a time."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.cluster.vq import kmeans2, vq
from sklearn.cluster import kmeans_plusplus

from course.display.plots import GREY, frame_points, plot_clusters, plot_links, plot_paths
from course.exercises.running import NotAttempted, Wrong, call
from course.explorers.base import Explorer
from course.explorers.controls import slider

DESCRIPTION = "Clusters with the paths of their centres, beside the inertia after each step."
MOST_ITERATIONS = 20


def trace(X: np.ndarray, start: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The centres, labels and inertia at the start and after each iteration, until all is still.

    SciPy takes the steps: for one iteration it has a tenth of scikit-learn's overhead.
    """
    history = [start]
    while True:
        moved, _ = kmeans2(X, history[-1], iter=1, minit="matrix")
        if np.array_equal(moved, history[-1]):
            break
        history.append(moved)
    labels, distances = zip(*(vq(X, centers) for centers in history), strict=True)
    return np.array(history), np.array(labels), np.square(distances).sum(axis=1)


def starting_centers(X: np.ndarray, k: int, init: str, seed: int) -> np.ndarray:
    """For "k-means++" and "random", the start that `KMeans` picks with this `random_state`."""
    if init == "k-means++":
        return kmeans_plusplus(X, k, random_state=seed)[0]
    pool = X if init == "random" else X[np.argsort(X[:, 0], kind="stable")[-len(X) // 5 :]]
    chances = np.full(len(pool), 1 / len(pool))
    return pool[np.random.RandomState(seed).choice(len(pool), k, replace=False, p=chances)]


def step_through(X: np.ndarray, start: np.ndarray, axis_labels: list[str]) -> Explorer:
    """Go through one run, with assigning and updating as separate steps."""
    history, labelings, _ = trace(X, np.asarray(start, dtype=float))
    steps = range(2 * len(history))
    # Odd steps assign and even steps update, so labels and centres take turns to change.
    sums = [((X - history[s // 2][labelings[(s - 1) // 2]]) ** 2).sum() for s in steps[1:]]
    frame = _two_panels(X, axis_labels, "step", steps[-1], ylim=(0, 1.1 * sums[0]))

    def draw(plane: Axes, curve: Axes, step: int) -> str:
        if step == 0:
            plot_clusters(X, centers=history[0], ax=plane)
            return "Step 0, start: the centres are a guess, and no point has a cluster yet."
        centers, labels = history[step // 2], labelings[(step - 1) // 2]
        plot_links(X, centers[labels], ax=plane)
        plot_clusters(X, labels, centers, ax=plane)
        _plot_curve(curve, range(1, step + 1), sums[:step])
        if step % 2 == 0:
            action = "update: each centre moves to the mean of its points"
        elif step == 1:
            action = "assign: each point joins its nearest centre"
        else:
            changed = (labels != labelings[step // 2 - 1]).sum()
            action = f"assign: {changed} of {len(X)} points changed cluster"
        ending = " K-Means stops here." if step == steps[-1] else ""
        return f"Step {step}, {action}. Inertia {sums[step - 1]:.1f}.{ending}"

    return Explorer(DESCRIPTION, frame, draw, {"step": slider("step", steps, 1)}, play="step")


def kmeans_explorer(X: np.ndarray, axis_labels: list[str]) -> Explorer:
    """The main explorer: k, the kind of start, its seed, and the iteration."""

    @functools.cache
    def run(k: int, init: str, seed: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        return trace(X, starting_centers(X, k, init, seed))

    def draw(plane: Axes, curve: Axes, k: int, init: str, seed: int, iteration: int) -> str:
        history, labelings, inertias = run(k, init, seed)
        last = len(history) - 1
        now = min(iteration, last)
        plot_clusters(X, labelings[now], history[now], ax=plane)
        plot_paths(history[: now + 1], ax=plane)
        curve.plot(inertias, color=GREY, lw=1, ls=":")
        _plot_curve(curve, range(now + 1), inertias[: now + 1])
        if now == 0:
            return f"The start, at iteration 0. Inertia {inertias[0]:.1f}."
        state = "Converged" if now == last else "Still moving"
        return f"{state} at iteration {now}. Inertia {inertias[now]:.1f}, from {inertias[0]:.1f}."

    controls = {
        "k": slider("k", range(2, 9), 3),
        "init": slider("init", ["k-means++", "random", "crowded"], "random"),
        "seed": slider("random seed", range(20)),
        "iteration": slider("iteration", range(MOST_ITERATIONS + 1), MOST_ITERATIONS),
    }
    frame = _two_panels(X, axis_labels, "iteration", MOST_ITERATIONS, ylim=(0, 1500))
    return Explorer(DESCRIPTION, frame, draw, controls, play="iteration")


def run_your_steps(
    X: np.ndarray,
    axis_labels: list[str],
    yours: tuple[Callable[..., Any], Callable[..., Any]],
    stand_ins: tuple[Callable[..., Any], Callable[..., Any]],
) -> Explorer:
    """Run a student's assign and update. A stand-in takes the place of one not yet written."""

    def take_step(which: int, *arguments: Any) -> tuple[np.ndarray, str]:
        try:
            return np.asarray(call(yours[which], *arguments)), "your"
        except NotAttempted:
            return np.asarray(stand_ins[which](*arguments)), "the lesson's"

    @functools.cache
    def state(k: int, seed: int, iteration: int) -> tuple[list, np.ndarray, list, str]:
        inertias: list[float] = []
        if iteration == 0:
            history, updater = [starting_centers(X, k, "random", seed)], "no"
        else:
            history, labels, inertias, _ = state(k, seed, iteration - 1)
            centers, updater = take_step(1, X, labels, history[-1])
            if centers.shape != (k, 2) or not np.isfinite(centers).all():
                raise Wrong(f"The update step must return {k} centres of two numbers, none NaN.")
            history = [*history, centers]
        labels, assigner = take_step(0, X, history[-1])
        if labels.shape != (len(X),) or not np.isin(labels, range(k)).all():
            raise Wrong(f"The assign step must return one label from 0 to {k - 1} per point.")
        labels = labels.astype(int)
        inertia = ((X - history[-1][labels]) ** 2).sum()
        return history, labels, [*inertias, inertia], f"{assigner} assign and {updater} update"

    def draw(plane: Axes, curve: Axes, k: int, seed: int, iteration: int) -> str:
        history, labels, inertias, authors = state(k, seed, iteration)
        plot_clusters(X, labels, history[-1], ax=plane)
        plot_paths(history, ax=plane)
        _plot_curve(curve, range(iteration + 1), inertias)
        rose = " It has gone up along the way!" if (np.diff(inertias) > 1e-9).any() else ""
        return f"Running {authors}. Inertia {inertias[-1]:.1f}.{rose}"

    controls = {
        "k": slider("k", range(2, 7), 3),
        "seed": slider("random seed", range(10)),
        "iteration": slider("iteration", range(16), 3),
    }
    frame = _two_panels(X, axis_labels, "iteration", 15, ylim=(0, 1500))
    return Explorer(DESCRIPTION, frame, draw, controls, play="iteration")


def _two_panels(
    X: np.ndarray, axis_labels: list[str], unit: str, last: int, ylim: tuple[float, float]
) -> Callable[[Figure], None]:
    def frame(figure: Figure) -> None:
        plane, curve = figure.subplots(1, 2, width_ratios=[3, 2])
        frame_points(plane, X, axis_labels)
        curve.set(xlim=(-0.5, last + 0.5), ylim=ylim, xlabel=unit, ylabel="inertia")
        curve.set_xticks(range(0, last + 1, 5))

    return frame


def _plot_curve(ax: Axes, steps: range, inertias: Any) -> None:
    ax.plot(steps, inertias, color="black", marker="o", ms=4)
