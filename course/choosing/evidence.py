"""The numbers that `suggest_k` weighs, for each k."""

import warnings

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.cluster.vq import kmeans2
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import silhouette_score

from course.display.waiting import progress_bar

REFERENCES = 10


def unrounded(points: np.ndarray, chance: np.random.Generator) -> np.ndarray:
    """Spread counts and ratings over their step, or each repeated value would be a cluster."""
    points = points.copy()
    for column in points.T:
        values, which = np.unique(column, return_inverse=True)
        if 1 < len(values) <= len(column) / 4:
            steps = np.diff(values)
            around = np.r_[steps[0], steps, steps[-1]]
            width = np.minimum(around[:-1], around[1:])  # the step to the nearer neighbour
            column += width[which] * chance.uniform(-0.5, 0.5, len(column))
    return points


def weigh_evidence(
    points: np.ndarray, top_k: int, chance: np.random.Generator, show_progress: bool
) -> pd.DataFrame:
    points = points - points[0]
    unit = float(np.abs(points).max()) or 1.0
    points = points / unit - (points / unit).mean(axis=0)
    # Long, tilted data fits a box better once turned to its principal components. Data that is
    # already a box fits worse, and the poor fit would pass for clusters.
    turned = points @ np.linalg.svd(points, full_matrices=False).Vh.T
    points = min(turned, points, key=lambda each: np.log(np.ptp(each, axis=0) + 1e-12).sum())
    low, high = points.min(axis=0), points.max(axis=0)

    labelings, inertias = _cluster_for_each_k(points, top_k)
    rounds = range(REFERENCES)
    references = [
        _cluster_for_each_k(chance.uniform(low, high, points.shape), top_k)[1]
        for _ in (progress_bar(rounds, "Comparing with noise") if show_progress else rounds)
    ]
    logs = np.log(np.maximum([inertias, *references], 1e-18))  # an inertia can be zero
    distances = squareform(pdist(points))
    evidence = {
        "inertia": [float(inertia) * unit * unit for inertia in inertias],
        "silhouette": [np.nan]
        + [silhouette_score(distances, labels, metric="precomputed") for labels in labelings[1:]],
        "gap": logs[1:].mean(axis=0) - logs[0],
        "gap_error": logs[1:].std(axis=0) * np.sqrt(1 + 1 / REFERENCES),
        "separation": [np.nan] + [_separation(points, labels) for labels in labelings[1:]],
        "smallest_share": [np.bincount(labels).min() / len(points) for labels in labelings],
    }
    return pd.DataFrame(evidence, index=pd.RangeIndex(1, top_k + 1, name="k"))


def _cluster_for_each_k(points: np.ndarray, top_k: int) -> tuple[list[np.ndarray], list[float]]:
    """K-Means for k = 1 to top_k. One Ward tree gives every k a good start, with no restarts."""
    labelings = [np.zeros(len(points), dtype=int)]
    if top_k > 1:
        tree = linkage(points, "ward")
        tree[:, 2] = np.arange(len(tree))  # tied heights would make some k impossible to cut
        with warnings.catch_warnings(action="ignore"):  # a rare empty cluster does no harm
            for k in range(2, top_k + 1):
                start = _means(points, fcluster(tree, k, "maxclust") - 1)
                _, labels = kmeans2(points, start, iter=8, minit="matrix", check_finite=False)
                labelings.append(np.unique(labels, return_inverse=True)[1])
    return labelings, [((points - _means(points, each)[each]) ** 2).sum() for each in labelings]


def _means(values: np.ndarray, labels: np.ndarray) -> np.ndarray:
    membership = labels == np.arange(labels.max() + 1)[:, None]
    return membership @ values / membership.sum(axis=1, keepdims=True)


def _separation(points: np.ndarray, labels: np.ndarray) -> float:
    """How many standard deviations apart the least separated two clusters are.

    Each pair is measured along the line through its centres. This is Ashman's D.
    """
    centers = _means(points, labels)
    along = (points - centers[labels]) @ centers.T
    # Offsets along the line from a point's own centre to each other one, times the line's length.
    variances = _means((along - along[np.arange(len(points)), labels, None]) ** 2, labels)
    spreads = np.sqrt((variances + variances.T) / 2)[np.triu_indices(len(centers), 1)]
    return float((pdist(centers, "sqeuclidean") / np.maximum(spreads, 1e-18)).min())
