import numpy as np
from scipy.spatial.distance import cdist
from sklearn.preprocessing import scale

from course.exercises.checks import Check
from course.exercises.inputs import points, require_no_tie
from course.exercises.judging import exercise


@exercise(
    "The shadows are `X @ direction`, but only when the direction has length 1.",
    "Divide `direction` by `np.linalg.norm(direction)` first.",
    "Divide the shadows' `.var()` by the total, which is `X.var(axis=0).sum()`.",
)
def variance_kept(right):
    def along(X, direction):
        return (X @ direction).var() / (direction @ direction)

    def inputs(chance, n, d, k):
        return points(chance, n, d + 1), chance.integers(1, 6, d + 1) * chance.choice(
            [-1.0, 1], d + 1
        )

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
    return Check(inputs, mistakes)


@exercise(
    "Fit `PCA()` on the z-scores, and take `np.cumsum` of its `explained_variance_ratio_`.",
    "`np.argmax(totals >= share)` is the first position that is enough. Positions count from 0.",
)
def components_needed(right):
    def totals(X):
        variances = np.linalg.eigvalsh(np.cov(X.T))[::-1]
        return np.cumsum(variances) / variances.sum()

    def inputs(chance, n, d, k):
        X = (
            points(chance, 2 * n, d + 2)
            @ points(chance, d + 2, d + 2)
            * 10.0 ** chance.integers(0, 3, d + 2)
        )
        return X, chance.choice([0.5, 0.7, 0.8, 0.9, 0.95, 0.99]).item()

    mistakes = {
        "That is the answer for the unscaled data, where a feature with large numbers holds nearly "
        "all the variance. PCA must get the z-scores.": lambda X, share: (
            np.argmax(totals(X) >= share) + 1
        ),
        "One too few: position 0 means one component.": lambda X, share: right(X, share) - 1,
        "That is the share that those components explain. Return how many they are.": (
            lambda X, share: totals(scale(X))[right(X, share) - 1]
        ),
        "That counts the running totals that are large enough. Find the first of them.": lambda X, share: (
            (totals(scale(X)) >= share).sum()
        ),
    }
    return Check(inputs, mistakes, count=24)


@exercise(
    "Call `neighbors(X, m)` and `neighbors(flat, m)`. Row i of each lists point i's neighbours.",
    "`len(set(a) & set(b))` counts what two rows have in common, in any order.",
    "Average those counts over the points, and divide by `m`.",
)
def neighbors_kept(right):
    def nearest(X, m):
        return cdist(X, X).argsort(axis=1)[:, 1 : m + 1]

    def common(X, flat, m):
        return (nearest(X, m)[:, :, None] == nearest(flat, m)[:, None]).sum() / len(X)

    def inputs(chance, n, d, k):
        X = chance.uniform(-9, 9, (2 * n, d + 2)).round(2)
        for table in (X, X[:, :2]):
            require_no_tie(cdist(table, table), places=k + 1)
        return X, X[:, :2].copy(), k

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
    signs = {
        "The share is always about 1. Compare each point's two lists with each other, and with no other point's.": lambda got, *_: (
            got > 0.95
        ),
    }
    return Check(inputs, mistakes, count=10, signs=signs)
