import numpy as np
from scipy.spatial.distance import cdist
from sklearn.metrics import adjusted_rand_score, pairwise_distances_argmin, rand_score

from course.exercises.checks import Check
from course.exercises.inputs import points, require_no_tie
from course.exercises.judging import exercise


@exercise(
    "Take `np.log` of both inputs first.",
    "Each column of the noise belongs to one k, so average its logs with `axis=0`.",
)
def gap_values(right):
    mistakes = {
        "The sign is reversed: it is noise minus data.": lambda *case: -right(*case),
        "Use the natural logarithm, `np.log`.": lambda *case: right(*case) / np.log(10),
        "You forgot the logarithms.": lambda data, noise: noise.mean(axis=0) - data,
        "That uses the first noise set only. Average over all of them.": lambda data, noise: right(
            data, noise[:1]
        ),
        "Take the logs first, then their mean.": lambda d, noise: np.log(noise.mean(axis=0) / d),
        "The mean needs `axis=0`, or all k are averaged together.": (
            lambda data, noise: right(data, noise.ravel())
        ),
    }

    def inputs(chance, n, d, k):
        return chance.integers(5, 200, k) * 1.0, chance.integers(5, 200, (n, k)) * 1.0

    return Check(inputs, mistakes)


@exercise(
    "`best = np.argmax(gaps)`. The bar to reach is `gaps[best] - errors[best]`.",
    "Find the first position whose gap reaches the bar. Position 0 is k = 1.",
)
def simplest_good_k(right):
    def first(reaches):
        return np.argmax(reaches) + 1

    def inputs(chance, n, d, k):
        gaps, errors = (
            chance.integers(-8, 33, k + 2) / 32,
            chance.integers(1, 12, k + 2) / 32,
        )  # exact in binary
        require_no_tie(-gaps)
        return gaps, errors

    mistakes = {
        "That is the highest gap. A smaller k is within one error of it.": lambda g, e: (
            g.argmax() + 1
        ),
        "That is a position. Position 0 stands for k = 1.": lambda g, e: right(g, e) - 1,
        "You stopped at the first dip. Compare with the highest gap of all.": lambda g, e: first(
            g[:-1] >= g[1:] - e[1:]
        ),
        "A gap exactly on the bar counts. Use `>=`.": lambda g, e: right(g, e - 1e-9),
        "Use the error at the highest gap, not each k's own.": lambda g, e: first(g >= g.max() - e),
        "Use the error at the highest gap, not the largest error.": lambda g, e: first(
            g >= g.max() - e.max()
        ),
        "Find the highest gap first, and only then subtract its error.": lambda g, e: first(
            g >= (g - e).max()
        ),
    }
    below_zero = (np.array([-0.5, -0.1875, -0.125]), np.full(3, 0.125))
    on_the_bar = (np.array([0.25, 0.75, 1.0]), np.full(3, 0.25))
    return Check(inputs, mistakes, special=[on_the_bar, below_zero], count=96)


@exercise(
    "Give every row of X a label from each set of centres: the number of the nearest.",
    "`pairwise_distances_argmin(X, centers)` does that. Compare the two results with the ARI.",
)
def agreement(right):
    def labelings(X, *center_sets):
        return [pairwise_distances_argmin(X, centers) for centers in center_sets]

    def inputs(chance, n, d, k):
        X, old, new = points(chance, 2 * n, d), points(chance, k, d), points(chance, k, d)
        require_no_tie([cdist(X, old), cdist(X, new)])
        return X, old, new

    mistakes = {
        "You compared cluster numbers directly, but they are arbitrary. Use the ARI.": (
            lambda *case: np.equal(*labelings(*case)).mean()
        ),
        "The arguments are the wrong way round: label the points, not the centres.": (
            lambda X, *both: adjusted_rand_score(*(pairwise_distances_argmin(c, X) for c in both))
        ),
        "That is the Rand index, which is high even by chance. Use the adjusted one.": (
            lambda *case: rand_score(*labelings(*case))
        ),
    }
    return Check(inputs, mistakes, count=12)
