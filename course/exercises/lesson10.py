from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import pairwise_distances_argmin

from course.exercises.judging import compare, exercise, same_items

PETS = pd.DataFrame({"kg": [4.0, 5, 30, 36, 3, 90], "cm": [25.0, 28, 60, 58, 22, 75]})
PETS["years"] = [2.0, 14, 3, 5, 13, 4]


@exercise(
    "`table.median()` gives one value per column, and ignores missing values.",
    "`table.fillna(values)` fills each column with its own value, and returns a new table.",
)
def fill_missing(answer: Any) -> None:
    mistakes = {
        "You dropped the incomplete rows. Every row should stay.": lambda t: t.dropna(),
        "Those are means, which one extreme row can drag. Use medians.": lambda t: t.fillna(
            t.mean()
        ),
        "Zero is a value, and often an extreme one. Use medians.": lambda t: t.fillna(0),
        "The values are still missing. `fillna` returns a new table: return that.": lambda t: t,
    }
    gappy = PETS.mask(np.eye(6, 3, dtype=bool))
    compare(answer, lambda t: t.fillna(t.median()), [(gappy,), (gappy[["kg"]],)], mistakes)


@exercise(
    "Make z-scores of the whole table, then take `groupby(labels).mean()`.",
    "A large negative value stands out too, so take `.abs()` before `.idxmax(axis=1)`.",
)
def standout_features(answer: Any) -> None:
    def profile(table: pd.DataFrame, labels: np.ndarray, scaled: bool = True) -> pd.DataFrame:
        return ((table - table.mean()) / (table.std() if scaled else 1)).groupby(labels).mean()

    mistakes = {
        "You forgot to scale, so the feature with the largest numbers wins.": (
            lambda t, c: profile(t, c, False).abs().idxmax(axis=1)
        ),
        "You forgot to scale: these are the largest raw means.": (
            lambda t, c: t.groupby(c).mean().idxmax(axis=1)
        ),
        "Far below average stands out as much as far above. Use `.abs()`.": (
            lambda t, c: profile(t, c).idxmax(axis=1)
        ),
        "Wrong axis: that is a cluster for each feature.": lambda t, c: (
            profile(t, c).abs().idxmax()
        ),
    }
    cases = [
        (PETS, np.array([0, 1, 0, 0, 1, 2])),
        (PETS * [1, 100, 1], np.array([0, 0, 1, 1, 0, 1])),
    ]
    compare(answer, lambda t, c: profile(t, c).abs().idxmax(axis=1), cases, mistakes, same_items)


@exercise(
    "The centres are in the z-scores of `old`, so scale `new` with the mean and spread of `old`.",
    "Then `pairwise_distances_argmin(scaled, centers)` gives each row's nearest centre.",
)
def place_new_rows(answer: Any) -> None:
    def place(new: np.ndarray, old: np.ndarray, centers: np.ndarray) -> np.ndarray:
        return pairwise_distances_argmin((new - old.mean(axis=0)) / old.std(axis=0), centers)

    mistakes = {
        "You scaled the new rows by their own mean and spread. Use those of the old rows.": (
            lambda new, old, centers: place(new, new, centers)
        ),
        "`mean` and `std` need `axis=0`: each column has its own mean and spread.": (
            lambda new, old, c: pairwise_distances_argmin((new - old.mean()) / old.std(), c)
        ),
        "You forgot to scale. The centres are in z-scores, and the new rows are not.": (
            lambda new, old, centers: pairwise_distances_argmin(new, centers)
        ),
    }
    old, centers = PETS[["kg", "cm"]].to_numpy(), np.array([[2.0, 1.5], [-0.8, -1], [0.2, 0.7]])
    cases = [(np.array([[3.0, 20], [6, 30], [33, 59]]), old, centers), (old[2:] + 1, old, centers)]
    cases += [(new * [1, 100], old * [1, 100], centers) for new, _, _ in cases]
    compare(answer, place, cases, mistakes, same_items)
