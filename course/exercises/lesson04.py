from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.metrics.cluster import contingency_matrix

from course.exercises.judging import compare, exercise

LABELINGS = [
    (np.array([0, 0, 0, 0, 0, 1, 1, 1]), np.array([2, 2, 0, 0, 1, 1, 1, 1])),
    (np.array(list("aabbccddd")), np.array([1, 1, 1, 1, 0, 0, 0, 0, 1])),
]


@exercise(
    "In `pd.crosstab(labels, classes)`, each class is a column.",
    "Take the largest count in each column with `.max(axis=0)`, add up, and divide by n.",
)
def inverse_purity(answer: Any) -> None:
    def kept(classes: np.ndarray, labels: np.ndarray) -> np.ndarray:
        return contingency_matrix(classes, labels).max(axis=1)

    mistakes = {
        "Wrong axis: that is purity. Take the largest count of each class, not of each cluster.": (
            lambda c, labels: kept(labels, c).sum() / len(c)
        ),
        "That is the count. Divide by the number of points.": lambda *case: kept(*case).sum(),
        "You averaged the classes' shares. Add the counts first, then divide by n.": (
            lambda c, labels: (kept(c, labels) / np.unique(c, return_counts=True)[1]).mean()
        ),
    }
    compare(answer, lambda c, labels: kept(c, labels).sum() / len(c), LABELINGS, mistakes)


@exercise(
    "For an array `m` of group sizes, `(m * (m - 1) / 2).sum()` counts the pairs within groups.",
    "Do that three times: for the table's cells, for its row totals, and for its column totals.",
    "The cells give TP. The rows give the pairs put together, and the columns those that belong.",
)
def pair_scores(answer: Any) -> None:
    def scores(counts: np.ndarray, pairs: Callable = lambda m: m * (m - 1)) -> list[float]:
        return [pairs(counts).sum() / pairs(counts.sum(axis)).sum() for axis in (1, 0)]

    mistakes = {
        "Precision and recall are swapped. Each row is a cluster.": lambda t: scores(t.T),
        "A group of m has m(m - 1)/2 pairs: nothing pairs with itself.": (
            lambda t: scores(t, np.square)
        ),
        "That is only the precision. Return both.": lambda t: scores(t)[0],
    }
    compare(
        answer, scores, [(contingency_matrix(c, labels).T,) for c, labels in LABELINGS], mistakes
    )


@exercise(
    "First work out precision and recall from the counts, then use the formula above.",
    "`beta` appears squared, twice. Below the line it multiplies the precision.",
    "If `tp` is 0, return 0 before you divide anything.",
)
def f_from_counts(answer: Any) -> None:
    def f(tp: int, fp: int, fn: int, beta: float) -> float:
        return (1 + beta**2) * tp / ((1 + beta**2) * tp + beta**2 * fn + fp)

    mistakes = {
        "Precision and recall are swapped: a large beta must favour recall.": (
            lambda tp, fp, fn, beta: f(tp, fn, fp, beta)
        ),
        "You forgot to square beta.": lambda tp, fp, fn, beta: f(tp, fp, fn, beta**0.5),
        "That is F1. Use `beta`.": lambda tp, fp, fn, beta: f(tp, fp, fn, 1),
    }
    compare(answer, f, [(20, 5, 30, 2), (8, 12, 1, 0.5), (9, 3, 4, 1), (0, 0, 44, 1)], mistakes)


@exercise(
    "`distances = np.linalg.norm(X - X[i], axis=1)` measures from point i to every point.",
    "For a, add the distances within its own cluster, and divide by that cluster's size minus 1.",
    "For b, take the mean distance to each other cluster, and keep the smallest of those means.",
)
def silhouette_of(answer: Any) -> None:
    def score(X: np.ndarray, labels: np.ndarray, i: int, *, slip: str = "") -> float:
        distances = cdist(X[[i]], X)[0] ** (2 if slip == "squared" else 1)
        own = labels == labels[i]
        a = distances[own].sum() / (own.sum() - (slip != "itself"))
        b = min(distances[labels == j].mean() for j in set(labels[~own]))
        b = {"all others": distances[~own].mean(), "one point": distances[~own].min()}.get(slip, b)
        return (b - a) / (b if slip == "over b" else max(a, b))

    slips = {
        "itself": "For a, leave the point itself out: its zero distance should not count.",
        "squared": "The silhouette uses plain distances. Take the square root.",
        "all others": "For b, use only the nearest other cluster, not all other points together.",
        "one point": "b is a mean over the nearest other cluster, not the distance to one point.",
        "over b": "Divide by the larger of a and b.",
    }
    mistakes = {text: partial(score, slip=slip) for slip, text in slips.items()}
    X = np.array([[0.0, 0], [1, 1], [6, 1], [7, 0], [8, 2], [0, 12], [2, 11]])
    cases = [(X, np.array([0, 0, 0, 1, 1, 2, 2]), i) for i in (0, 2, 5)]
    backwards = {"a and b are swapped: it is b minus a.": lambda *case: -score(*case)}
    compare(answer, score, cases, {**mistakes, **backwards})
