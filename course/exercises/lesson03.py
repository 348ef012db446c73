from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from course.exercises.judging import compare, exercise, same_groups

POINTS = np.array([[1.0, 1], [1, 3], [4, 2], [5, 4], [8, 4], [8, 7]])
CLOUD = np.random.default_rng(3).normal(size=(40, 4)).round(2)


def squares(X: np.ndarray, centers: np.ndarray) -> np.ndarray:
    return cdist(X, centers, "sqeuclidean")


@exercise(
    "`((X - center) ** 2).sum(axis=1)` gives the squared distance from every point to one centre.",
    "Collect one such array per centre in a list. `np.array` of that list has shape (k, n).",
    "In a (k, n) table each point is a column, so take `argmin(axis=0)`.",
)
def my_assign(answer: Any) -> None:
    def same(got: Any, expected: np.ndarray) -> bool:
        # These labels index the given centres, so here the numbering is not free.
        return np.array_equal(got, expected)

    mistakes = {
        "Wrong axis: you found the nearest point for each centre.": (
            lambda X, c: squares(X, c).argmin(axis=0)
        ),
        "Those are the farthest centres. Use `argmin`.": lambda X, c: squares(X, c).argmax(axis=1),
        "Those are the smallest distances. `argmin` gives their positions.": (
            lambda X, c: squares(X, c).min(axis=1)
        ),
        "`argmin` needs an `axis`, or it searches the whole table.": (
            lambda X, c: squares(X, c).T.argmin()
        ),
        "You forgot to square, so differences can cancel out.": (
            lambda X, c: (X[:, None] - c).sum(axis=2).argmin(axis=1)
        ),
        "You forgot to square: absolute differences give another distance.": (
            lambda X, c: cdist(X, c, "cityblock").argmin(axis=1)
        ),
        "Labels count from 0, like the rows of `centers`.": (
            lambda X, c: squares(X, c).argmin(axis=1) + 1
        ),
    }
    cases = [(POINTS, POINTS[[4, 0]]), (CLOUD, CLOUD[:5]), (POINTS * 1e7, POINTS[[1, 3]] * 1.1e7)]
    compare(answer, lambda X, c: squares(X, c).argmin(axis=1), cases, mistakes, same)


@exercise(
    "Start from `new = centers.astype(float)`, which is a copy that can hold decimals.",
    "Loop over `range(len(centers))`. The points of cluster j are `X[labels == j]`.",
    "Only if there are any such points, set `new[j]` to their `mean(axis=0)`.",
)
def my_update(answer: Any) -> None:
    def update(X: np.ndarray, labels: np.ndarray, old: np.ndarray, *, middle: Any = np.mean) -> Any:
        groups = [X[labels == j] for j in range(len(old))]
        return np.array([middle(g, axis=0) if len(g) else old[j] for j, g in enumerate(groups)])

    mistakes = {
        "An empty cluster became NaN. It should keep its old centre.": (
            lambda X, labels, old: update(X, labels, old * np.nan)
        ),
        "An empty cluster moved to zero. It should keep its old centre.": (
            lambda X, labels, old: update(X, labels, old * 0)
        ),
        "An empty cluster was lost. Loop over all the centres, not over the labels that occur.": (
            lambda X, labels, old: update(X, labels, old)[np.unique(labels)]
        ),
        "The decimals were cut off, because an integer array cannot hold them.": (
            lambda *case: np.trunc(update(*case))
        ),
        "Those are sums. Divide by the number of points.": lambda *case: update(
            *case, middle=np.sum
        ),
        "Those are medians. K-Means needs means.": lambda *case: update(*case, middle=np.median),
        "The mean needs `axis=0`, or the features are averaged together.": (
            lambda *case: update(*case, middle=lambda g, axis: np.full(g.shape[1], g.mean()))
        ),
    }
    cases = [
        (POINTS, np.array([0, 0, 1, 1, 1, 1]), POINTS[[0, 2]]),
        (POINTS, np.array([0, 0, 0, 2, 2, 2]), np.array([[1.0, 1], [50, 60], [8, 4]])),
        (POINTS.astype(int), np.array([0, 0, 1, 1, 1, 1]), POINTS[[0, 2]].astype(int)),
        (CLOUD, np.arange(40) % 4, CLOUD[:4]),
    ]
    compare(answer, update, cases, mistakes)


@exercise(
    "Run it in your head for `X = [[0], [9000]]` and `centers = [[2000], [7000]]`.",
    "No distance there is below `best`, so the `if` is never true.",
    "Start `best` at something that every number is below: `np.inf`.",
)
def fixed_assign(answer: Any) -> None:
    def capped(limit: float) -> Any:
        return lambda X, c: np.where(squares(X, c).min(1) < limit, squares(X, c).argmin(1), 0)

    mistakes = {
        "A point far from all centres still lands in cluster 0. Any fixed starting number, "
        "however large, only moves the bug.": capped(1e6),
    }
    cases = [(POINTS * size, (POINTS[[0, 4]] + 0.25) * size) for size in (1, 1e4, 1e120)]
    compare(answer, capped(np.inf), cases, mistakes, same_groups)


@exercise(
    "For each point, you need the squared distance to its nearest centre.",
    "`squared_distances(X, centers).min(axis=1)` gives those.",
    "Divide them by their sum, so that they add up to 1.",
)
def next_center_chances(answer: Any) -> None:
    def shares(weights: np.ndarray) -> np.ndarray:
        return weights / weights.sum()

    mistakes = {
        "You forgot to square: the chances follow the squared distance.": (
            lambda X, c: shares(cdist(X, c).min(axis=1))
        ),
        "Chances must add up to 1. Divide by the sum.": lambda X, c: squares(X, c).min(axis=1),
        "You squared twice.": lambda X, c: shares(squares(X, c).min(axis=1) ** 2),
        "Use only the nearest centre, not all of them.": lambda X, c: shares(squares(X, c).sum(1)),
        "Use the nearest centre, not the farthest.": lambda X, c: shares(squares(X, c).max(1)),
        "Wrong axis: we need one chance per point.": lambda X, c: shares(squares(X, c).min(0)),
    }
    cases = [(POINTS, POINTS[[0, 4]]), (CLOUD, CLOUD[:3]), (POINTS, POINTS[:1])]
    compare(answer, lambda X, c: shares(squares(X, c).min(axis=1)), cases, mistakes)
