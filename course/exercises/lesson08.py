from functools import partial
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from course.exercises.judging import compare, exercise, same_items

_chance = np.random.default_rng(8)


@exercise(
    "`np.linalg.norm(counts, axis=1)` gives one length per row.",
    "Add `keepdims=True`, so that the lengths form a column that divides each row.",
)
def unit_rows(answer: Any) -> None:
    def lengths(counts: np.ndarray, axis: int | None = 1) -> np.ndarray:
        return np.linalg.norm(counts, axis=axis, keepdims=True)

    mistakes = {
        "Wrong axis: you scaled each word, not each document.": lambda c: c / lengths(c, 0),
        "Each row needs its own length. Give an `axis`.": lambda c: c / lengths(c, None),
        "These rows add up to 1, but their length is not 1. Square, add, and take the root.": (
            lambda c: c / c.sum(axis=1, keepdims=True)
        ),
        "You divided by the squared length. Take its root.": lambda c: c / lengths(c) ** 2,
    }
    cases = [(np.array([[3, 4, 0], [0, 10, 10]]),), (_chance.integers(1, 9, (4, 4)),)]
    compare(answer, lambda counts: counts / lengths(counts), cases, mistakes)


@exercise(
    "With `rows = np.flatnonzero(labels == j)`, the members are `X[rows]`. Measure to their mean.",
    "`np.argsort(distances)[:m]` gives the nearest ones, but as positions among the members.",
    "`rows[positions]` turns those into row numbers of `X`.",
)
def typical_rows(answer: Any) -> None:
    def nearest(X: np.ndarray, labels: np.ndarray, j: int, m: int, *, slip: str = "") -> Any:
        members = np.flatnonzero(labels == j)
        rows = np.arange(len(X)) if slip == "strangers" else members
        mean = (X if slip == "overall" else X[members]).mean(axis=0)
        order = np.argsort(cdist([mean], X[rows])[0] * (-1 if slip == "farthest" else 1))[:m]
        return order if slip == "positions" else rows[order]

    slips = {
        "positions": "Those are positions among the members. Turn them into row numbers of `X`.",
        "strangers": "A row of another cluster got in. Look only at the members of cluster j.",
        "overall": "You measured to the mean of all the rows. Use the cluster's own mean.",
        "farthest": "Those are the farthest members. Sort from small to large.",
    }
    mistakes = {text: partial(nearest, slip=slip) for slip, text in slips.items()}
    X = np.array([[9.0, 9], [0, 0], [4, 2], [1, 3], [8, 5], [7, 1], [2, 0], [12, 7]])
    labels = np.array([1, 0, 1, 0, 1, 0, 0, 1])
    cases = [
        (X, labels, 1, 3),
        (X, labels, 0, 2),
        (_chance.random((20, 5)), np.arange(20) % 3, 2, 4),
    ]
    compare(answer, nearest, cases, mistakes, same_items)


@exercise(
    "`image.reshape(-1, 3)` makes one row per pixel. Find each row's nearest palette colour.",
    "Bytes cannot go below 0, so use `.astype(float)` before you subtract.",
    "`palette[labels]` gives each pixel its colour. Reshape that to `image.shape`.",
)
def repaint(answer: Any) -> None:
    def nearest(image: np.ndarray, palette: np.ndarray) -> np.ndarray:
        return cdist(image.reshape(-1, 3), palette).argmin(axis=1).reshape(image.shape[:2])

    mistakes = {
        "The colours are right. Now reshape them into a picture.": (
            lambda image, palette: palette[nearest(image, palette).ravel()]
        ),
        "Those are the labels. Look up their colours in the palette.": nearest,
        "Bytes wrap around: 10 minus 20 gives 246. Convert to float before subtracting.": (
            lambda image, palette: palette[((image[:, :, None] - palette) ** 2).sum(3).argmin(2)]
        ),
    }
    palette = _chance.integers(0, 256, (4, 3), dtype=np.uint8)
    sizes = [(2, 3, 3), (9, 5, 3)]
    cases = [(_chance.integers(0, 256, size, dtype=np.uint8), palette) for size in sizes]
    compare(answer, lambda image, palette: palette[nearest(image, palette)], cases, mistakes)
