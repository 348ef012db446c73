from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from course.exercises.judging import compare, exercise

_chance = np.random.default_rng(5)
MIXED = _chance.normal(size=(50, 6)) @ _chance.normal(size=(6, 6))


@exercise(
    "The shadows are `X @ direction`, but only when the direction has length 1.",
    "Divide `direction` by `np.linalg.norm(direction)` first.",
    "Divide the shadows' `.var()` by the total, which is `X.var(axis=0).sum()`.",
)
def variance_kept(answer: Any) -> None:
    def along(X: np.ndarray, direction: np.ndarray) -> float:
        return (X @ direction).var() / (direction @ direction)

    mistakes = {
        "The direction must have length 1 first.": lambda X, v: (X @ v).var() / X.var(0).sum(),
        "That is the variance itself. Divide by the total.": along,
        "The total is the sum of each column's variance: `X.var(axis=0).sum()`.": (
            lambda X, v: along(X, v) / X.var()
        ),
        "Wrong axis: take each column's variance.": lambda X, v: along(X, v) / X.var(1).sum(),
        "You forgot to square: use variances, not standard deviations.": (
            lambda X, v: along(X, v) ** 0.5 / X.std(0).sum()
        ),
    }
    small = np.array([[0.0, 1], [2, 2], [4, 6], [9, 7]])
    cases = [(small, np.array([3.0, 4])), (MIXED, np.arange(6.0))]
    compare(answer, lambda X, v: along(X, v) / X.var(axis=0).sum(), cases, mistakes)


@exercise(
    "Fit `PCA()` on the z-scores, and take `np.cumsum` of its `explained_variance_ratio_`.",
    "`np.argmax(totals >= share)` is the first position that is enough. Positions count from 0.",
)
def components_needed(answer: Any) -> None:
    def needed(X: np.ndarray, share: float) -> int:
        variances = np.linalg.eigvalsh(np.cov(X.T))[::-1]
        return int(np.argmax(np.cumsum(variances) / variances.sum() >= share)) + 1

    mistakes = {
        "You forgot to scale, so one feature with large numbers holds nearly all the variance.": (
            needed
        ),
        "`share` runs from 0 to 1, so do not turn the variances into percentages.": lambda *_: 1,
        "One too few: position 0 means one component.": lambda X, s: needed(X / X.std(0), s) - 1,
    }
    X = MIXED * [1000, 1, 1, 1, 1, 1]
    cases = [(X, 0.95), (X, 0.5), (X[:, 1:], 0.8), (X[:, 1:], 0.99)]
    compare(answer, lambda X, share: needed(X / X.std(axis=0), share), cases, mistakes)


@exercise(
    "Call `neighbors(X, m)` and `neighbors(flat, m)`. Row i of each lists point i's neighbours.",
    "`len(set(a) & set(b))` counts what two rows have in common, in any order.",
    "Average those counts over the points, and divide by `m`.",
)
def neighbors_kept(answer: Any) -> None:
    def nearest(X: np.ndarray, m: int) -> np.ndarray:
        return cdist(X, X).argsort(axis=1)[:, 1 : m + 1]

    def common(X: np.ndarray, flat: np.ndarray, m: int) -> float:
        return (nearest(X, m)[:, :, None] == nearest(flat, m)[:, None]).sum() / len(X)

    mistakes = {
        "That is the mean count. Divide by `m` to get a share.": common,
        "That is the total. Take the mean over the points.": (
            lambda X, flat, m: common(X, flat, m) * len(X) / m
        ),
        "You compared position by position. A neighbour counts at any place in the list.": (
            lambda X, flat, m: (nearest(X, m) == nearest(flat, m)).mean()
        ),
        "A point is not its own neighbour.": lambda X, flat, m: (common(X, flat, m - 1) + 1) / m,
    }
    cases = [(MIXED, MIXED[:, :2], 5), (MIXED[:20], MIXED[:20, 3:5], 3)]
    compare(answer, lambda X, flat, m: common(X, flat, m) / m, cases, mistakes)
