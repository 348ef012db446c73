import itertools
import math

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist
from sklearn import metrics
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale


def frame_offsets(X, labels):
    return (pd.DataFrame(X) - pd.DataFrame(X).groupby(labels).transform("mean")).to_numpy()


def inertias(X, k, seeds, **settings):
    return sorted(
        KMeans(k, init="random", random_state=s, **settings).fit(X).inertia_ for s in seeds
    )


def means(X, labels, centers):
    return pd.DataFrame(X).groupby(labels).mean()


def pair_precision_recall(counts):
    labels, classes = np.repeat(np.argwhere(counts), counts[counts > 0], axis=0).T
    pairs = list(itertools.combinations(range(len(labels)), 2))
    truth, guess = ([each[i] == each[j] for i, j in pairs] for each in (classes, labels))
    return [metrics.precision_score(truth, guess), metrics.recall_score(truth, guess)]


def harmonic_mean(tp, fp, fn, weight_of_recall):
    return (1 + weight_of_recall) / ((tp + fp) / tp + weight_of_recall * (tp + fn) / tp)


def assign_below(limit):
    return lambda X, c: [d.argmin() if d.min() < limit else 0 for d in cdist(X, c) ** 2]


def ranks(X):
    return cdist(X, X).argsort().argsort()


ANSWERS = {
    "halfway": (lambda a, b: a + (b - a) / 2, {"divided by 2": lambda a, b: b + a}),
    "distance": (
        math.dist,
        {
            "square root": lambda a, b: sum((a - b) ** 2),
            "not squared": lambda a, b: np.sqrt(sum(a - b)),
            "two features": lambda a, b: math.hypot(a[0] - b[0], a[1] - b[1]),
        },
    ),
    "centroid": (
        lambda points: [sum(column) / len(points) for column in points.T],
        {"Wrong axis": lambda p: np.mean(p, 1), "all the numbers": lambda p: p.mean()},
    ),
    "sum_of_squares": (
        lambda X, c: np.square(frame_offsets(X, c)).sum(),
        {
            "Square each one": lambda X, c: np.sqrt((frame_offsets(X, c) ** 2).sum(1)).sum(),
            "all the points": lambda X, c: len(X) * X.var(axis=0).sum(),
        },
    ),
    "nearest_center": (
        lambda p, c: min(range(len(c)), key=lambda j: math.dist(p, c[j])),
        {
            "farthest": lambda p, c: cdist([p], c).argmax(),
            "how far": lambda p, c: cdist([p], c).min(),
        },
    ),
    "lowest_inertia": (
        lambda *case: inertias(*case, n_init=1)[0],
        {
            "worst run": lambda *case: inertias(*case, n_init=1)[-1],
            "n_init=1": lambda *case: inertias(*case)[0],
        },
    ),
    "matched_accuracy": (
        lambda c, labels: max(
            np.mean(np.array(p)[labels] == c) for p in itertools.permutations(set(c))
        ),
        {
            "arbitrary": metrics.accuracy_score,
            "one to one": lambda c, labels: pd.crosstab(c, labels).max().sum() / len(c),
        },
    ),
    "cluster_scaled": (
        lambda X, k: 7 - KMeans(k, n_init=10, random_state=5).fit(scale(X)).labels_,
        {"unscaled": lambda X, k: KMeans(k, n_init=10, random_state=0).fit_predict(X)},
    ),
    "describe_clusters": (
        lambda t, c: pd.DataFrame(
            [{"size": sum(c == j), **t[c == j].mean()} for j in set(c)][::-1]
        ),
        {"`size` column": lambda t, c: t.groupby(c).agg("mean")},
    ),
    "my_assign": (
        metrics.pairwise_distances_argmin,
        {
            "Wrong axis": lambda X, c: cdist(c, X).argmin(1),
            "not squared": lambda X, c: abs(X[:, None] - c).sum(2).argmin(1),
        },
    ),
    "my_update": (
        lambda X, labels, c: means(X, labels, c).combine_first(pd.DataFrame(c)),
        {
            "was lost": means,
            "NaN": lambda X, labels, c: [X[labels == j].mean(0) for j in range(len(c))],
        },
    ),
    "next_center_chances": (
        lambda X, c: (d := cdist(X, c).min(1)) ** 2 / (d @ d),
        {"plain distance": lambda X, c: (d := cdist(X, c).min(1)) / d.sum()},
    ),
    "fixed_assign": (
        lambda X, c: cdist(X, c).argmin(1),
        {"still lands": assign_below(1e6), "only moves the bug": assign_below(1e99)},
    ),
    "inverse_purity": (
        lambda c, labels: sum(np.bincount(labels[c == each]).max() for each in set(c)) / len(c),
        {"Wrong axis": lambda c, labels: pd.crosstab(labels, c).max(axis=1).sum() / len(c)},
    ),
    "pair_scores": (
        pair_precision_recall,
        {"swapped": lambda *case: pair_precision_recall(*case)[::-1]},
    ),
    "f_from_counts": (
        lambda tp, fp, fn, b: tp and harmonic_mean(tp, fp, fn, b * b),
        {
            "swapped": lambda tp, fp, fn, b: tp and harmonic_mean(tp, fn, fp, b * b),
            "not squared": lambda tp, fp, fn, b: tp and harmonic_mean(tp, fp, fn, b),
            "ZeroDivisionError": lambda tp, fp, fn, b: harmonic_mean(tp, fp, fn, b * b),
        },
    ),
    "silhouette_of": (
        lambda X, c, i: metrics.silhouette_samples(X, c)[i],
        {"square root": lambda X, c, i: metrics.silhouette_samples(X, c, metric="sqeuclidean")[i]},
    ),
    "variance_kept": (
        lambda X, v: v @ np.cov(X.T) @ v / (v @ v) / np.trace(np.cov(X.T)),
        {"length 1": lambda X, v: v @ np.cov(X.T) @ v / np.trace(np.cov(X.T))},
    ),
    "components_needed": (
        lambda X, share: PCA(share).fit(scale(X)).n_components_,
        {"unscaled": lambda X, share: PCA(share).fit(X).n_components_},
    ),
    "neighbors_kept": (
        lambda X, flat, m: (((ranks(X) <= m) & (ranks(flat) <= m)).sum(1).mean() - 1) / m,
        {"its own": lambda X, flat, m: ((ranks(X) < m) & (ranks(flat) < m)).sum(1).mean() / m},
    ),
}
