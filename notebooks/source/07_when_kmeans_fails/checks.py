import numpy as np
from scipy.spatial.distance import cdist
from sklearn.cluster import AgglomerativeClustering
from sklearn.svm import LinearSVC
from sklearn.datasets import make_circles, make_moons

from course.exercises.checks import Check
from course.exercises.comparing import same_groups
from course.exercises.inputs import points, require_no_tie
from course.exercises.judging import exercise


@exercise(
    "`cdist(X, X)` holds the distance between every two points. Add up each row.",
    "`argmin` of those totals is a row number. Use it to fetch the point from `X`.",
)
def medoid(right):
    def cheapest(X, metric="euclidean"):
        return cdist(X, X, metric).sum(axis=1).argmin()

    def inputs(chance, n, d, k):
        X = points(chance, n + 1, d + 1)
        require_no_tie(cdist(X, X).sum(axis=1))
        return (X,)

    mistakes = {
        "That is the row number. Return the point itself.": cheapest,
        "That is the point nearest the mean, which squared distances also pick. "
        "Add up plain distances.": lambda X: X[cheapest(X, "sqeuclidean")],
        "That is the mean. A medoid is one of the points.": lambda X: X.mean(axis=0),
        "That is each feature's median, which need not be one of the points.": (
            lambda X: np.median(X, axis=0)
        ),
        "That is the medoid by city-block distance. Use the straight-line distance.": (
            lambda X: X[cheapest(X, "cityblock")]
        ),
        "That is the point farthest from the others.": lambda X: X[
            cdist(X, X).sum(axis=1).argmax()
        ],
        "That is the smallest total. Return the point that has it.": lambda X: (
            cdist(X, X).sum(axis=1).min()
        ),
    }
    signs = {
        "A medoid is one of the rows of `X`, and this is not.": lambda got, X: (
            np.shape(got) == X[0].shape and not (got == X).all(axis=1).any()
        ),
    }
    return Check(inputs, mistakes, count=48, signs=signs)


@exercise(
    "`answers[:, None, :] != answers` compares every row with every row, as in lesson 03.",
    "That has shape (n, n, d). True counts as 1, so add up along the last axis.",
)
def mismatch_costs(right):
    def differences(X):
        return X[:, None] != X

    mistakes = {
        "You counted the answers that agree. A cost counts those that differ.": (
            lambda X: (~differences(X)).sum(axis=2)
        ),
        "Wrong axis: add up over the questions, the last axis.": lambda X: differences(X).sum(1),
        "That is the share of answers that differ. Return the count.": (
            lambda X: differences(X).mean(axis=2)
        ),
        "That counts words, in any column. Compare the two replies to each question.": lambda X: [
            [len(set(a) - set(b)) for b in X] for a in X
        ],
    }
    return Check(lambda chance, n, d, k: (chance.choice(["yes", "no", "maybe"], (n, d)),), mistakes)


@exercise(
    "Try the explorer on the curved data. Which methods can follow a shape?",
    'Use `AgglomerativeClustering(n_clusters=2, linkage="single")`, or scale and then `DBSCAN`.',
)
def follow_curves(right):
    def inputs(chance, n, d, k):
        seed = chance.integers(100)
        moons = make_moons(290 + n, noise=0.02, random_state=seed)
        rings = make_circles(290 + n, noise=0.01, factor=0.35, random_state=seed)
        return ((rings if n % 2 else moons)[0] * [1, 1000, 0.01][n % 3],)

    mistakes = {
        **{
            f"That is what {linkage} linkage finds. It prefers compact clusters, and cuts across a curve.": (
                AgglomerativeClustering(2, linkage=linkage).fit_predict
            )
            for linkage in ("ward", "complete", "average")
        },
    }
    signs = {
        "Every point is noise, or all are in one cluster. A fixed `eps` suits only one unit: scale first, and then choose it.": lambda got, X: (
            len(set(got)) == 1
        ),
        "Your two clusters have a nearly straight border, which cannot follow a curve.": lambda got, X: (
            len(set(got)) == 2 and LinearSVC().fit(X / X.std(), got).score(X / X.std(), got) > 0.97
        ),
        "There should be two clusters, with no point left as noise.": lambda got, X: (
            len(set(got)) != 2
        ),
    }
    return Check(inputs, mistakes, same_groups, count=6, signs=signs)
