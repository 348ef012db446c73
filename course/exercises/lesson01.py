from collections.abc import Callable
from typing import Any

import numpy as np

from course.exercises.judging import compare, exercise

POINTS = np.array([[0.0, 0], [2, 1], [1, 8], [9, 4], [7, 10]])
CLOUD = np.random.default_rng(1).normal(size=(12, 4)).round(1)


@exercise(
    "`a - b` holds the difference in every feature at once.",
    "Square the differences with `** 2`, add them with `.sum()`, and finish with `np.sqrt`.",
)
def distance(answer: Any) -> None:
    mistakes = {
        "That is the squared distance. Take the square root.": lambda a, b: ((a - b) ** 2).sum(),
        "You forgot to square the differences.": lambda a, b: np.sqrt((a - b).sum()),
        "You added the plain differences. Square each one first, then add, then take the root.": (
            lambda a, b: np.abs(a - b).sum()
        ),
        "There is one number per feature. Add the squares before you take the root.": (
            lambda a, b: np.abs(a - b)
        ),
        "Only two features were used. Points can have any number of them.": (
            lambda a, b: np.linalg.norm(a[:2] - b[:2])
        ),
    }
    cases = [(np.array([7.0, 5]), np.array([4.0, 1])), (POINTS[2], POINTS[3]), tuple(CLOUD[:2])]
    compare(answer, lambda a, b: np.linalg.norm(a - b), cases, mistakes)


@exercise(
    "The result has one number per column of `points`.",
    "`.mean(axis=0)` averages down the rows, and `.mean(axis=1)` across the columns.",
)
def centroid(answer: Any) -> None:
    mistakes = {
        "Wrong axis: you averaged each point, not each feature.": lambda X: X.mean(axis=1),
        "You averaged all the numbers together. Say which `axis` to average over.": np.mean,
        "That is the sum. Divide by the number of points.": lambda X: X.sum(axis=0),
        "That is the median. A centroid is the mean.": lambda X: np.median(X, axis=0),
    }
    compare(answer, lambda X: X.mean(axis=0), [(POINTS,), (CLOUD,), (POINTS[3:4],)], mistakes)


def _over_clusters(cost: Callable[[np.ndarray], float], most: int | None = None) -> Callable:
    """A function that adds up `cost` of each cluster's offsets from its centroid."""
    return lambda X, labels: sum(
        cost(X[labels == j] - X[labels == j].mean(axis=0)) for j in np.unique(labels)[:most]
    )


@exercise(
    "Loop over the clusters with `for j in np.unique(labels):` and keep a running total.",
    "`members = X[labels == j]` picks the points of cluster j.",
    "That cluster adds `((members - members.mean(axis=0)) ** 2).sum()` to the total.",
)
def sum_of_squares(answer: Any) -> None:
    right = _over_clusters(lambda offsets: (offsets**2).sum())
    mistakes = {
        "You forgot to square: these are plain distances, added up.": _over_clusters(
            lambda offsets: np.linalg.norm(offsets, axis=1).sum()
        ),
        "You forgot to square, so the differences cancel out.": _over_clusters(np.sum),
        "That is the average per point. We want the sum.": lambda X, c: right(X, c) / len(X),
        "You measured to the centroid of all the points. Each cluster has its own.": (
            lambda X, c: right(X, 0 * c)
        ),
        "Each centroid needs `axis=0`, or the features are averaged together.": lambda X, c: sum(
            ((X[c == j] - X[c == j].mean()) ** 2).sum() for j in np.unique(c)
        ),
        "Only one cluster was counted. Is `return` inside the loop?": _over_clusters(
            lambda offsets: (offsets**2).sum(), most=1
        ),
        "Only two clusters were counted. There can be any number.": _over_clusters(
            lambda offsets: (offsets**2).sum(), most=2
        ),
    }
    cases = [(POINTS, np.array([0, 0, 1, 1, 1])), (CLOUD, np.arange(12) % 3)]
    compare(answer, right, cases, mistakes)


@exercise(
    "Work out the distance from `point` to each row of `centers`. A loop is fine.",
    "`np.argmin(distances)` is the position of the smallest one.",
)
def nearest_center(answer: Any) -> None:
    def squares(point: np.ndarray, centers: np.ndarray) -> np.ndarray:
        return ((centers - point) ** 2).sum(axis=1)

    mistakes = {
        "That is the farthest centre. Use `argmin`.": lambda p, c: squares(p, c).argmax(),
        "That is how far the centre is. Return its number.": lambda p, c: (
            squares(p, c).min() ** 0.5
        ),
        "That is the squared distance. Return the number.": lambda p, c: squares(p, c).min(),
        "Those are its coordinates. Return its row number.": lambda p, c: c[squares(p, c).argmin()],
        "Wrong axis: add across the features, to get one distance per centre.": (
            lambda p, c: ((c - p) ** 2).sum(axis=0).argmin()
        ),
        "You forgot to square the differences.": lambda p, c: np.abs(c - p).sum(axis=1).argmin(),
    }
    cases = [(np.array([2.0, 6]), POINTS), (POINTS[0], np.array([[0, 5.0], [3, 3], [9, 9]]))]
    cases += [(point, CLOUD[:5]) for point in CLOUD[5:]]
    compare(answer, lambda p, c: squares(p, c).argmin(), cases, mistakes)
