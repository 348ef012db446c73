from typing import Any

import numpy as np
from sklearn.metrics import adjusted_rand_score, pairwise_distances_argmin

from course.exercises.judging import compare, exercise


@exercise(
    "Take `np.log` of both inputs first.",
    "Each column of the noise belongs to one k, so average its logs with `axis=0`.",
)
def gap_values(answer: Any) -> None:
    def gap(data: np.ndarray, noise: np.ndarray) -> np.ndarray:
        return np.log(noise).mean(axis=0) - np.log(data)

    mistakes = {
        "The sign is reversed: it is noise minus data.": lambda *case: -gap(*case),
        "Use the natural logarithm, `np.log`.": lambda *case: gap(*case) / np.log(10),
        "You forgot the logarithms.": lambda data, noise: noise.mean(axis=0) - data,
        "Take the logs first, then their mean.": lambda d, noise: np.log(noise.mean(axis=0) / d),
        "Wrong axis: average over the noise sets, to keep one value per k.": (
            lambda data, noise: gap(data, noise.T)
        ),
        "The mean needs `axis=0`, or all k are averaged together.": (
            lambda data, noise: gap(data, noise.ravel())
        ),
    }
    noise = np.array([[100.0, 60, 40], [140, 50, 30], [90, 70, 45]])
    compare(answer, gap, [(np.array([95.0, 20, 15]), noise), (noise[0], noise[1:])], mistakes)


@exercise(
    "`best = np.argmax(gaps)`. The bar to reach is `gaps[best] - errors[best]`.",
    "Find the first position whose gap reaches the bar. Position 0 is k = 1.",
)
def simplest_good_k(answer: Any) -> None:
    def first(gaps: np.ndarray, errors: np.ndarray) -> int:
        return int(np.argmax(gaps >= gaps.max() - errors[gaps.argmax()])) + 1

    mistakes = {
        "That is the highest gap. A smaller k is within one error of it.": (
            lambda gaps, errors: gaps.argmax() + 1
        ),
        "That is a position. Position 0 stands for k = 1.": lambda *case: first(*case) - 1,
        "You stopped at the first dip. Compare with the highest gap of all.": (
            lambda g, e: np.argmax(g[:-1] >= g[1:] - e[1:]) + 1
        ),
        "A gap exactly on the bar counts. Use `>=`.": lambda g, e: first(g, e - 1e-9),
        "Use the error at the highest gap, not each k's own.": (
            lambda g, e: np.argmax(g >= g.max() - e) + 1
        ),
    }
    cases = [
        (np.array([0.1, 0.3, 0.87, 0.85, 0.9]), np.full(5, 0.05)),
        (np.array([0.3, 0.1, 0.2, 0.7, 0.9]), np.array([0.05, 0.05, 0.05, 0.3, 0.05])),
        (np.array([0.1, 0.12, 0.11]), np.full(3, 0.05)),
        (np.array([0.25, 0.75, 1.0]), np.full(3, 0.25)),
    ]
    compare(answer, first, cases, mistakes)


@exercise(
    "Give every row of X a label from each set of centres: the number of the nearest.",
    "`pairwise_distances_argmin(X, centers)` does that. Compare the two results with the ARI.",
)
def agreement(answer: Any) -> None:
    def labelings(X: np.ndarray, *center_sets: np.ndarray) -> list[np.ndarray]:
        return [pairwise_distances_argmin(X, centers) for centers in center_sets]

    mistakes = {
        "You compared cluster numbers directly, but they are arbitrary. Use the ARI.": (
            lambda *case: np.equal(*labelings(*case)).mean()
        ),
        "The arguments are the wrong way round: label the points, not the centres.": (
            lambda X, *both: adjusted_rand_score(*(pairwise_distances_argmin(c, X) for c in both))
        ),
    }
    X = np.random.default_rng(6).normal(size=(50, 2))
    cases = [(X, X[:3], X[[2, 0, 7]]), (X, X[:3], X[[1, 2, 0]])]
    compare(answer, lambda *case: adjusted_rand_score(*labelings(*case)), cases, mistakes)
