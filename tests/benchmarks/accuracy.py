"""How often suggest_k and three usual methods get k wrong, on the very same tables.

All may answer up to 10, or the truth plus 5 if that is more. The silhouette cannot answer 1, so it
is given the usual rule: one cloud if its best score is 0.25 or less (Kaufman and Rousseeuw).
"""

import warnings

import numpy as np
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import pairwise_distances, silhouette_score
from sklearn.mixture import GaussianMixture

import course
from tests.benchmarks.unseen_tables import CLOUDS, GROUPS, HARD, draw

DRAWS = 40
SEED = 20270104
REFERENCES = 5
SILHOUETTE_ROWS = 1500


def kmeans(Z, k, starts=3):
    return KMeans(k, n_init=starts, random_state=0).fit(Z)


def by_silhouette(Z, fits):
    # The rows come shuffled, so the first are a random sample.
    distances = pairwise_distances(Z[:SILHOUETTE_ROWS])
    scores = {1: 0.25}
    for fit in fits[1:]:
        labels = fit.labels_[:SILHOUETTE_ROWS]
        if len(set(labels)) > 1:
            scores[fit.n_clusters] = silhouette_score(distances, labels, metric="precomputed")
    return max(scores, key=scores.get)


def by_gap(Z, fits):
    """Tibshirani's rule of one standard error, against uniform boxes along the principal axes."""
    rng = np.random.default_rng(0)
    turned = Z @ np.linalg.svd(Z, full_matrices=False)[2].T
    boxes = rng.uniform(turned.min(axis=0), turned.max(axis=0), (REFERENCES, *turned.shape))
    previous = -np.inf
    for k, fit in enumerate(fits, 1):
        expected = np.log([kmeans(box, k, starts=1).inertia_ for box in boxes])
        gap = expected.mean() - np.log(max(fit.inertia_, 1e-12))
        if previous >= gap - expected.std() * np.sqrt(1 + 1 / REFERENCES):
            return k - 1
        previous = gap
    return len(fits)


def by_bic(Z, fits):
    """Full covariances, as is scikit-learn's default. Stops after five k that are no better."""
    scores = {}
    for k in range(1, len(fits) + 1):
        scores[k] = GaussianMixture(k, random_state=0).fit(Z).bic(Z)
        best = min(scores, key=scores.get)
        if k - best >= 5:
            break
    return best


def answers(Z, max_k):
    ours = course.suggest_k(Z, max_k=max_k).k
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        most = min(max_k, len(np.unique(Z, axis=0)))
        fits = [kmeans(Z, k) for k in range(1, most + 1)]
        return np.array([ours, *(rival(Z, fits) for rival in (by_silhouette, by_gap, by_bic))])


def tally(family):
    """The number of draws, then each method's errors."""
    tables = (draw(family, SEED, number) for number in range(DRAWS))
    return np.array([DRAWS, *sum(answers(Z, max(10, k + 5)) != k for Z, k in tables)])


def rows(_lessons):
    yield "Errors on", "Draws", "suggest_k", "Silhouette", "Gap statistic", "Mixture BIC"
    both = 0
    for title, families in [("**All clouds**", CLOUDS), ("**All groups**", GROUPS)]:
        total = 0
        for name, family in families.items():
            counts = tally(family)
            total = total + counts
            yield name, *counts.tolist()
        both = both + total
        yield title, *total.tolist()
    yield "**Both**", *both.tolist()
    for name, family in HARD.items():
        yield name, *tally(family).tolist()
