"""Are there clusters, and how many? Lesson 06 explains the evidence that is used here."""

import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.cluster.vq import kmeans2
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import silhouette_score

from course.waiting import progress_bar

LARGEST_MAX_K = 50
ROWS_PER_CLUSTER = 100  # in the sample, which has at least ten times this many
REFERENCES = 10
# A gap must beat that of k = 1 by some errors and by this much. With many rows the errors
# shrink, but a box never imitates the outline of the data exactly.
GAP_MARGIN = 0.05
# The halves of one bell-shaped cloud have a separation of 2.65, and of a flat one 3.46.
LEAST_SEPARATION = 3.3
# Slices of a long tail or a thin streak can pass that test by luck. They give themselves away by
# a tiny cluster or a high silhouette, and then only a clear separation will do.
TINY, HIGH_SILHOUETTE, CLEAR_SEPARATION = 0.02, 0.48, 4.0


@dataclass(frozen=True, eq=False, repr=False)
class Suggestion:
    k: int
    table: pd.DataFrame
    verdict: str

    def __repr__(self) -> str:
        return self.verdict

    def plot(self) -> None:
        """Show each kind of evidence against k."""
        from course.evidence import show_evidence  # arithmetic alone needs no matplotlib

        show_evidence(self.table, self.k, LEAST_SEPARATION)


def suggest_k(X: ArrayLike, max_k: int = 10) -> Suggestion:
    """Weigh the evidence for 1 to `max_k` clusters. `.k` is 1 when there is none.

    X is used as it is, so scale it first. A large table is judged on a fixed random sample.
    """
    points = _checked(X, max_k)
    chance = np.random.default_rng(0)
    n_rows, n_used = len(points), min(len(points), ROWS_PER_CLUSTER * max(max_k, 10))
    if n_used < n_rows:
        points = points[chance.choice(n_rows, n_used, replace=False)]
    top_k = max(1, min(max_k, n_used // 3, len(np.unique(points, axis=0))))
    table = _weigh_evidence(
        _unrounded(points, chance), top_k, chance, show_progress=n_used < n_rows
    )

    errors_above_one = (table["gap"] - table["gap"][1] - GAP_MARGIN) / table["gap_error"]
    clear = (table["separation"] > CLEAR_SEPARATION) & (errors_above_one > 2)
    faint = (table["separation"] > LEAST_SEPARATION) & (errors_above_one > 3)
    slices = (table["smallest_share"] < TINY) | (table["silhouette"] > HIGH_SILHOUETTE)
    table["candidate"] = clear | (faint & ~slices)
    gaps = table["gap"][table["candidate"]]
    k = 1
    if len(gaps):
        as_good_as_the_best = gaps >= gaps.max() - table["gap_error"][gaps.idxmax()]
        k = int(as_good_as_the_best.idxmax())  # the first of them

    sentences = _judge(table, k)
    still_rising = errors_above_one[top_k] > 3 and table["gap"].idxmax() == top_k
    if top_k == max_k and still_rising and k == 1:
        sentences.append(
            "The gap is still rising at the edge of the range. That can mean a long tail, "
            "or many small groups, which a larger max_k would find."
        )
    elif top_k == max_k and (k == top_k or still_rising):
        sentences.append(
            f"The gap is at its best at the edge of the range tried, k = {top_k}, "
            "so a larger max_k may find more groups."
        )
    elif top_k < max_k:
        sentences.append(f"There are too few different rows to try more than k = {top_k}.")
    if n_used < n_rows:
        sentences.append(f"This rests on a sample of {n_used:,} of the {n_rows:,} rows.")
    return Suggestion(k, table, " ".join(sentences))


def _checked(X: ArrayLike, max_k: int) -> np.ndarray:
    if not 2 <= max_k <= LARGEST_MAX_K:
        raise ValueError(f"max_k must be from 2 to {LARGEST_MAX_K}.")
    points = np.asarray(X, dtype=float)
    if points.ndim not in (1, 2) or points.size == 0:
        raise ValueError("X must be a table with one row per point, and at least one row.")
    if not np.isfinite(points).all():
        raise ValueError("X has missing or infinite values. Fill or remove them first.")
    return points.reshape(len(points), -1)


def _unrounded(points: np.ndarray, chance: np.random.Generator) -> np.ndarray:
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


def _weigh_evidence(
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


def _judge(table: pd.DataFrame, k: int) -> list[str]:
    if k == 1:
        return [
            f"There is no evidence of clusters: up to k = {len(table)}, no split is both clearly "
            "tighter than in noise and well separated. K-Means can still cut the data into "
            "segments, but their borders will be a matter of convenience."
        ]
    silhouette = table["silhouette"][k]
    clear = table["separation"][k] > 5  # under 1% of two such bell curves is on the wrong side
    quality = "They stand well apart" if clear else "Some of them touch or overlap"
    sentences = [f"The evidence points to {k} clusters. {quality} (silhouette {silhouette:.2f})."]
    if (favourite := table["silhouette"].idxmax()) != k:
        sentences.append(f"The silhouette alone would choose {favourite}, so look at both.")
    if table["smallest_share"][k] < TINY:
        sentences.append(
            f"The smallest holds under {TINY:.0%} of the rows, and may only be outliers."
        )
    return sentences
