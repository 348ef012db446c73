from typing import Any

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.cluster import DBSCAN, KMeans
from sklearn.datasets import make_circles, make_moons

from course.exercises.judging import compare, exercise, same_groups

SKEWED = np.random.default_rng(7).lognormal(size=(15, 2)).round(1)


@exercise(
    "`cdist(X, X)` holds the distance between every two points. Add up each row.",
    "`argmin` of those totals is a row number. Use it to fetch the point from `X`.",
)
def medoid(answer: Any) -> None:
    def cheapest(X: np.ndarray, metric: str = "euclidean") -> int:
        return cdist(X, X, metric).sum(axis=1).argmin()

    mistakes = {
        "That is the row number. Return the point itself.": cheapest,
        "That is the point nearest the mean, which squared distances also pick. "
        "Add up plain distances.": lambda X: X[cheapest(X, "sqeuclidean")],
        "That is the mean. A medoid is one of the points.": lambda X: X.mean(axis=0),
        "That is each feature's median, which need not be one of the points.": (
            lambda X: np.median(X, axis=0)
        ),
    }
    stray = np.array([[0.0, 0], [1, 2], [2, 1], [4, 4], [1, 3], [90, 70]])
    compare(answer, lambda X: X[cheapest(X)], [(stray,), (SKEWED,)], mistakes)


@exercise(
    "`answers[:, None, :] != answers` compares every row with every row, as in lesson 03.",
    "That has shape (n, n, d). True counts as 1, so add up along the last axis.",
)
def mismatch_costs(answer: Any) -> None:
    def differences(X: np.ndarray) -> np.ndarray:
        return X[:, None] != X

    mistakes = {
        "You counted the answers that agree. A cost counts those that differ.": (
            lambda X: (~differences(X)).sum(axis=2)
        ),
        "Wrong axis: add up over the questions, the last axis.": lambda X: differences(X).sum(1),
        "That is the share of answers that differ. Return the count.": (
            lambda X: differences(X).mean(axis=2)
        ),
    }
    survey = np.array([["tea", "bus"], ["tea", "car"], ["milk", "bike"]])
    cases = [(survey,), (np.random.default_rng(0).choice(list("abc"), (6, 5)),)]
    compare(answer, lambda X: differences(X).sum(axis=2), cases, mistakes)


@exercise(
    "Try the explorer on the curved data. Which methods can follow a shape?",
    'Use `AgglomerativeClustering(n_clusters=2, linkage="single")`, or scale and then `DBSCAN`.',
)
def follow_curves(answer: Any) -> None:
    def right(X: np.ndarray) -> np.ndarray:
        return DBSCAN(eps=0.25 * X.std()).fit_predict(X)

    mistakes = {
        "That is what K-Means finds: a straight border cannot follow a curve.": (
            lambda X: KMeans(2, n_init=10, random_state=0).fit_predict(X)
        ),
        "Every point is noise, or all are in one cluster. A fixed `eps` suits only one unit: "
        "scale first.": lambda X: np.zeros(len(X)),
    }
    moons, _ = make_moons(300, noise=0.02, random_state=0)
    rings, _ = make_circles(300, noise=0.01, factor=0.35, random_state=0)
    compare(answer, right, [(moons,), (1000 * rings,)], mistakes, same_groups)
