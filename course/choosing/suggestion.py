"""Turn the evidence into a k and a verdict."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from course.choosing.evidence import unrounded, weigh_evidence

LARGEST_MAX_K = 50
ROWS_PER_CLUSTER = 100  # in the sample, which has at least ten times this many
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
        from course.choosing.figure import show_evidence  # arithmetic needs no matplotlib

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
    table = weigh_evidence(unrounded(points, chance), top_k, chance, show_progress=n_used < n_rows)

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
