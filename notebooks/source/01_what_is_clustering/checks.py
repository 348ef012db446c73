import numpy as np

from course.exercises.checks import Check
from course.exercises.inputs import labels, points, require_no_tie
from course.exercises.judging import exercise


def over_clusters(cost, chosen=slice(None)):
    """A function that adds up `cost` of each cluster's offsets from its centroid."""
    return lambda X, labels: sum(
        cost(X[labels == j] - X[labels == j].mean(axis=0)) for j in np.unique(labels)[chosen]
    )


@exercise(
    "`a - b` holds the difference in every feature at once.",
    "Square the differences with `** 2`, add them with `.sum()`, and finish with `np.sqrt`.",
)
def distance(right):
    mistakes = {
        "That is the squared distance. Take the square root.": lambda a, b: right(a, b) ** 2,
        "The differences were not squared before they were added.": lambda a, b: np.sqrt(
            (a - b).sum()
        ),
        "That is the sum of the differences' sizes. Square each one, then add, then take the root.": (
            lambda a, b: np.abs(a - b).sum()
        ),
        "The differences were added before they were squared, so they cancel out.": (
            lambda a, b: np.abs((a - b).sum())
        ),
        "There is one number per feature. Add the squares before you take the root.": (
            lambda a, b: np.abs(a - b)
        ),
        "Only two features were used. Points can have any number of them.": (
            lambda a, b: right(a[:2], b[:2])
        ),
    }
    return Check(lambda chance, n, d, k: tuple(points(chance, 2, max(d, 2))), mistakes)


@exercise(
    "The result has one number per column of `points`.",
    "`.mean(axis=0)` averages down the rows, and `.mean(axis=1)` across the columns.",
)
def centroid(right):
    mistakes = {
        "Wrong axis: you averaged each point, not each feature.": lambda X: X.mean(axis=1),
        "You averaged all the numbers together. Say which `axis` to average over.": np.mean,
        "That is the sum. Divide by the number of points.": lambda X: X.sum(axis=0),
        "That is the median. A centroid is the mean.": lambda X: np.median(X, axis=0),
        "Only two features were used. Points can have any number of them.": lambda X: right(
            X[:, [0, 1]]
        ),
        "That is the middle of the range. A centroid is the mean.": lambda X: (
            (X.min(0) + X.max(0)) / 2
        ),
    }
    return Check(
        lambda chance, n, d, k: (points(chance, n, d),),
        mistakes,
        special=[(np.array([[9.0, 4, 1, 5, 2, 6, 8, 3, 7, 0, 2, 4, 5]]),)],
    )


@exercise(
    "Loop over the clusters with `for j in np.unique(labels):` and keep a running total.",
    "`members = X[labels == j]` picks the points of cluster j.",
    "That cluster adds `((members - members.mean(axis=0)) ** 2).sum()` to the total.",
)
def sum_of_squares(right):
    def squares(offsets):
        return (offsets**2).sum()

    mistakes = {
        "These are plain distances, added up. Square each one.": over_clusters(
            lambda offsets: np.linalg.norm(offsets, axis=1).sum()
        ),
        "That is the average per point. We want the sum.": lambda X, c: right(X, c) / len(X),
        "You measured to the centroid of all the points. Each cluster has its own.": (
            lambda X, c: right(X, 0 * c)
        ),
        "Each centroid needs `axis=0`, or the features are averaged together.": lambda X, c: sum(
            squares(X[c == j] - X[c == j].mean()) for j in np.unique(c)
        ),
        "All the points were measured to each centroid. Take only that cluster's own.": lambda X, c: (
            sum(squares(X - X[c == j].mean(axis=0)) for j in np.unique(c))
        ),
        "Only the first cluster was counted.": over_clusters(squares, slice(1)),
        "Only the last cluster was counted.": over_clusters(squares, slice(-1, None)),
        "Only two clusters were counted. There can be any number.": over_clusters(
            squares, slice(2)
        ),
        "That is one total per cluster. Add them up.": (
            lambda X, c: [right(X[c == j], c[c == j]) for j in np.unique(c)]
        ),
    }
    return Check(lambda chance, n, d, k: (points(chance, n, d), labels(chance, n, k)), mistakes)


@exercise(
    "Work out the distance from `point` to each row of `centers`. A loop is fine.",
    "`np.argmin(distances)` is the position of the smallest one.",
)
def nearest_center(right):
    def squares(point, centers):
        return ((centers - point) ** 2).sum(axis=1)

    def inputs(chance, n, d, k):
        point, centers = points(chance, 1, d)[0], points(chance, n, d)
        require_no_tie(squares(point, centers))
        return point, centers

    mistakes = {
        "That is the farthest centre, not the nearest.": lambda p, c: squares(p, c).argmax(),
        "That is how far the centre is. Return its number.": lambda p, c: (
            squares(p, c).min() ** 0.5
        ),
        "That is the squared distance. Return the number.": lambda p, c: squares(p, c).min(),
        "Those are its coordinates. Return its row number.": lambda p, c: c[squares(p, c).argmin()],
        "Wrong axis: add across the features, to get one distance per centre.": (
            lambda p, c: ((c - p) ** 2).sum(axis=0).argmin()
        ),
        "The differences were not squared: their plain sizes give another distance.": lambda p, c: (
            np.abs(c - p).sum(axis=1).argmin()
        ),
    }
    return Check(inputs, mistakes, count=60)
