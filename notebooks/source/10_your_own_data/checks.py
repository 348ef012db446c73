import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist
from sklearn.metrics import pairwise_distances_argmin

from course.exercises.checks import Check
from course.exercises.comparing import same_items
from course.exercises.inputs import Unfair, labels, points, require_no_tie
from course.exercises.judging import exercise


def table_of(chance, n, d):
    """Columns in very different units."""
    values = points(chance, n, d) * 10.0 ** chance.integers(0, 3, d)
    return pd.DataFrame(values, columns=list("abcdefgh")[:d])


@exercise(
    "`table.median()` gives one value per column, and ignores missing values.",
    "`table.fillna(values)` fills each column with its own value, and returns a new table.",
)
def fill_missing(right):
    def inputs(chance, n, d, k):
        table = table_of(chance, n + 1, d)
        return (table.mask(np.eye(n + 1, d, dtype=bool) | (chance.random(table.shape) < 0.1)),)

    mistakes = {
        "You dropped the incomplete rows. Every row should stay.": lambda t: t.dropna(),
        "Those are means, which one extreme row can drag. Use medians.": lambda t: t.fillna(
            t.mean()
        ),
        "Zero is a value, and often an extreme one. Use medians.": lambda t: t.fillna(0),
        "The values are still missing. Give `fillna` one median per column, and return its result.": lambda t: (
            t
        ),
        "That is one median of the whole table. Each column needs its own.": lambda t: t.fillna(
            np.nanmedian(t)
        ),
    }
    return Check(inputs, mistakes, count=12)


@exercise(
    "Make z-scores of the whole table, then take `groupby(labels).mean()`.",
    "A large negative value stands out too, so take `.abs()` before `.idxmax(axis=1)`.",
)
def standout_features(right):
    def profile(table, labels, scaled=True):
        return ((table - table.mean()) / (table.std() if scaled else 1)).groupby(labels).mean()

    def inputs(chance, n, d, k):
        table, found = table_of(chance, n + 2, d + 1), labels(chance, n + 2, k)
        require_no_tie(-profile(table, found).abs())
        return table, found

    mistakes = {
        "These are not z-scores, so the feature with the largest numbers wins.": (
            lambda t, c: profile(t, c, False).abs().idxmax(axis=1)
        ),
        "These are the largest raw means. Make z-scores first.": (
            lambda t, c: t.groupby(c).mean().idxmax(axis=1)
        ),
        "Far below average stands out as much as far above. Use `.abs()`.": (
            lambda t, c: profile(t, c).idxmax(axis=1)
        ),
        "Wrong axis: that is a cluster for each feature.": lambda t, c: (
            profile(t, c).abs().idxmax()
        ),
        "Those are the z-scores. Return the names of their columns.": lambda t, c: (
            profile(t, c).abs().max(axis=1)
        ),
        "These are the raw means farthest from 0. Make z-scores first.": lambda t, c: (
            t.groupby(c).mean().abs().idxmax(axis=1)
        ),
        "Take each cluster's mean first, and only then its absolute value.": lambda t, c: (
            ((t - t.mean()) / t.std()).abs().groupby(c).mean().idxmax(axis=1)
        ),
        "Make the z-scores from all the rows, and not from the clusters' means.": lambda t, c: (
            right(t.groupby(c).mean(), np.unique(c))
        ),
    }
    return Check(inputs, mistakes, same_items, count=12)


@exercise(
    "The centres are in the z-scores of `old`, so scale `new` with the mean and spread of `old`.",
    "Then `pairwise_distances_argmin(scaled, centers)` gives each row's nearest centre.",
)
def place_new_rows(right):

    def inputs(chance, n, d, k):
        both, centers = table_of(chance, 3 * n, d).to_numpy(), points(chance, k, d) / 5
        new, old = both[:n], both[n:]
        # Either usual standard deviation, over n or over n - 1, must give the same answer.
        scaled = [(new - old.mean(axis=0)) / old.std(axis=0, ddof=ddof) for ddof in (0, 1)]
        require_no_tie([cdist(each, centers) for each in scaled])
        if not np.array_equal(*(cdist(each, centers).argmin(axis=1) for each in scaled)):
            raise Unfair
        return new, old, centers

    mistakes = {
        "You scaled the new rows by their own mean and spread. Use those of the old rows.": (
            lambda new, old, centers: right(new, new, centers)
        ),
        "Those distances are in the original units. Measure them in z-scores.": (
            lambda new, old, c: pairwise_distances_argmin(
                new, c * old.std(axis=0) + old.mean(axis=0)
            )
        ),
        "`mean` and `std` need `axis=0`: each column has its own mean and spread.": (
            lambda new, old, c: pairwise_distances_argmin((new - old.mean()) / old.std(), c)
        ),
        "The centres are in z-scores, but these labels are for the unscaled new rows.": (
            lambda new, old, centers: pairwise_distances_argmin(new, centers)
        ),
    }
    return Check(inputs, mistakes, same_items, count=24)
