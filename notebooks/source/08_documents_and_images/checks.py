import numpy as np
from scipy.spatial.distance import cdist
from functools import partial

from course.exercises.checks import Check
from course.exercises.comparing import same_items
from course.exercises.inputs import Unfair, labels, points, require_no_tie
from course.exercises.judging import exercise


@exercise(
    "`np.linalg.norm(counts, axis=1)` gives one length per row.",
    "Add `keepdims=True`, so that the lengths form a column that divides each row.",
)
def unit_rows(right):
    def lengths(counts, axis=1):
        return np.linalg.norm(counts, axis=axis, keepdims=True)

    def inputs(chance, n, d, k):
        counts = chance.integers(0, 9, (k, d + 1))
        if not (counts.any(axis=1).all() and counts.any(axis=0).all()):
            raise Unfair
        return (counts,)

    mistakes = {
        "Wrong axis: you scaled each word, not each document.": lambda c: c / lengths(c, 0),
        "Wrong axis: the lengths divided the columns. Add `keepdims=True`.": lambda c: (
            c / lengths(c).T
        ),
        "Each row needs its own length. Give an `axis`.": lambda c: c / lengths(c, None),
        "These rows add up to 1, but their length is not 1. Square, add, and take the root.": (
            lambda c: c / c.sum(axis=1, keepdims=True)
        ),
        "You divided by the squared length. Take its root.": lambda c: c / lengths(c) ** 2,
        "The decimals were cut off, because a copy of whole numbers cannot hold them.": lambda c: (
            np.trunc(right(c))
        ),
    }
    return Check(inputs, mistakes)


@exercise(
    "With `rows = np.flatnonzero(labels == j)`, the members are `X[rows]`. Measure to their mean.",
    "`np.argsort(distances)[:m]` gives the nearest ones, but as positions among the members.",
    "`rows[positions]` turns those into row numbers of `X`.",
)
def typical_rows(right):
    def nearest(X, labels, j, m, slip):
        members = np.flatnonzero(labels == j)
        rows = np.arange(len(X)) if slip == "strangers" else members
        mean = (X if slip == "overall" else X[members]).mean(axis=0)
        order = np.argsort(cdist([mean], X[rows])[0] * (-1 if slip == "farthest" else 1))[:m]
        return order if slip == "positions" else rows[order]

    def inputs(chance, n, d, k):
        found, j = labels(chance, 2 * n, k, fewest=4), int(chance.integers(k))
        X = points(chance, len(found), d)
        require_no_tie(cdist([X[found == j].mean(axis=0)], X), places=len(X))
        return X, found, j, int(chance.integers(1, 5))

    slips = {
        "positions": "Those are positions among the members. Turn them into row numbers of `X`.",
        "strangers": "A row of another cluster got in. Look only at the members of cluster j.",
        "overall": "You measured to the mean of all the rows. Use the cluster's own mean.",
        "farthest": "Those are the farthest members. Sort from small to large.",
    }
    mistakes = {text: partial(nearest, slip=slip) for slip, text in slips.items()}
    mistakes["Those are the rows themselves. Return their numbers."] = lambda X, *rest: X[
        right(X, *rest)
    ]
    return Check(inputs, mistakes, same_items)


@exercise(
    "`image.reshape(-1, 3)` makes one row per pixel. Find each row's nearest palette colour.",
    "Bytes cannot go below 0, so use `.astype(float)` before you subtract.",
    "`palette[labels]` gives each pixel its colour. Reshape that to `image.shape`.",
)
def repaint(right):
    def nearest(image, palette):
        return cdist(image.reshape(-1, 3), palette).argmin(axis=1).reshape(image.shape[:2])

    def inputs(chance, n, d, k):
        image, palette = (chance.integers(0, 256, (*size, 3), np.uint8) for size in [(d, n), (k,)])
        require_no_tie(cdist(image.reshape(-1, 3), palette))
        return image, palette

    mistakes = {
        "The colours are right. Now reshape them into a picture.": (
            lambda image, palette: palette[nearest(image, palette).ravel()]
        ),
        "Those are the labels. Look up their colours in the palette.": nearest,
        "Bytes wrap around: 10 minus 20 gives 246. Convert to float before subtracting.": (
            lambda image, palette: palette[((image[:, :, None] - palette) ** 2).sum(3).argmin(2)]
        ),
    }
    return Check(inputs, mistakes, count=24)
