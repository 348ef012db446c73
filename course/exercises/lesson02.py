from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs

from course.exercises.judging import close, compare, exercise, same_groups, same_rows


@exercise(
    "Fit one model per seed, and collect each one's `inertia_` in a list.",
    'One fit is `KMeans(n_clusters=k, init="random", n_init=1, random_state=seed).fit(X)`.',
)
def lowest_inertia(answer: Any) -> None:
    def runs(X: np.ndarray, k: int, seeds: list[int], *, init: str = "random") -> list[float]:
        return [KMeans(k, init=init, n_init=1, random_state=s).fit(X).inertia_ for s in seeds]

    mistakes = {
        "That is the worst run. Lower inertia is better.": lambda *case: max(runs(*case)),
        "Those are all the inertias. Return only the lowest.": runs,
        "That is the first run only. Is `return` inside the loop?": lambda *case: runs(*case)[0],
        "That is the last run. Keep the lowest of them all.": lambda *case: runs(*case)[-1],
        'You used the default start. Set `init="random"`.': lambda *c: min(
            runs(*c, init="k-means++")
        ),
        'Set `n_init=1`. With `init="random"`, the default makes ten runs per seed.': (
            lambda X, k, seeds: min(
                KMeans(k, init="random", random_state=s).fit(X).inertia_ for s in seeds
            )
        ),
    }
    X = np.random.default_rng(0).uniform(0, 10, (60, 2))
    cases = [(X, 7, [3, 1, 4, 5]), (X[:40], 5, [9, 2, 6])]
    compare(answer, lambda *case: min(runs(*case)), cases, mistakes)


@exercise(
    "Start from `table = pd.crosstab(labels, classes).to_numpy()`.",
    "`rows, columns = linear_sum_assignment(table, maximize=True)` finds the best matching.",
    "`table[rows, columns].sum()` counts the matched points. Divide by the number of points.",
)
def matched_accuracy(answer: Any) -> None:
    def matched(classes: np.ndarray, labels: np.ndarray, maximize: bool = True) -> int:
        table = pd.crosstab(labels, classes).to_numpy()
        return table[linear_sum_assignment(table, maximize)].sum()

    mistakes = {
        "You compared the numbers directly, but cluster numbers are arbitrary. Match first.": (
            lambda c, labels: (c == labels).mean()
        ),
        "That is the count. Divide by the number of points.": matched,
        "That is the worst matching. Pass `maximize=True`.": (
            lambda c, labels: matched(c, labels, False) / len(c)
        ),
        "Two clusters got the same class. The matching must be one to one.": (
            lambda c, labels: pd.crosstab(labels, c).max(axis=1).sum() / len(c)
        ),
    }
    cases = [
        (np.array([0, 0, 0, 1, 1, 1, 2, 2, 2, 2]), np.array([2, 2, 0, 0, 0, 1, 1, 1, 1, 2])),
        (np.array([0, 0, 0, 0, 0, 1, 1, 2]), np.array([1, 1, 1, 0, 0, 0, 2, 2])),
    ]
    compare(answer, lambda c, labels: matched(c, labels) / len(c), cases, mistakes)


@exercise(
    "Two things happen in order: z-scores, then K-Means.",
    "Build `make_pipeline(StandardScaler(), KMeans(...))` and call its `fit_predict(X)`.",
)
def cluster_scaled(answer: Any) -> None:
    def fit(X: np.ndarray, k: int) -> np.ndarray:
        return KMeans(k, n_init=10, random_state=0).fit_predict(X)

    def case(k: int) -> tuple[np.ndarray, int]:
        # Once scaled, many small features make the groups so clear that any start finds them.
        # Unscaled, a huge one makes other groups, just as clear.
        X, _ = make_blobs(60, centers=np.tile(np.eye(k), 8), cluster_std=0.02, random_state=k)
        return np.c_[5000 * (np.arange(60) % k), X], k

    mistakes = {
        "You forgot to scale, so the feature with the largest numbers decided everything. "
        "(If you scaled by hand: on an array, `mean` and `std` need `axis=0`.)": fit,
        "The number of clusters should be `k`, not always 3.": lambda X, k: fit(X / X.std(0), 3),
    }
    compare(answer, lambda X, k: fit(X / X.std(0), k), [case(3), case(2)], mistakes, same_groups)


@exercise(
    "`table.groupby(labels)` splits the rows by cluster.",
    "Take `.mean()` of the groups, then add their `.size()` as a new column called `size`.",
)
def describe_clusters(answer: Any) -> None:
    def describe(table: pd.DataFrame, labels: np.ndarray, how: str = "mean") -> pd.DataFrame:
        return table.groupby(labels).agg(how).assign(size=np.bincount(labels))

    def same(got: Any, expected: pd.DataFrame) -> bool:
        return close(got.shape, expected.shape) and same_rows(got[expected.columns], expected)

    mistakes = {
        "The means are right. Now add the `size` column.": lambda t, c: t.groupby(c).mean(),
        "Do not round the means.": lambda t, c: describe(t, c).round(1),
        "Those are medians. A centre is a mean.": lambda t, c: describe(t, c, "median"),
        "Those are sums. A centre is a mean.": lambda t, c: describe(t, c, "sum"),
    }
    shop = pd.DataFrame({"visits": [1, 2, 9, 8, 6], "spent": [10.0, 20, 300, 200, 90]})
    cases = [(shop, np.array([0, 0, 1, 1, 0])), (shop[["spent"]], np.array([2, 0, 1, 1, 1]))]
    compare(answer, describe, cases, mistakes, same)
