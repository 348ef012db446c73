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
    "Subtract the mean of all rows from the mean of the cluster's rows, both with `axis=0`.",
    "`np.argsort` goes from small to large. Reverse it with `[::-1]`, and keep the first `m`.",
)
def telling_words(answer: Any) -> None:
    def ranked(X: np.ndarray, labels: np.ndarray, j: int, overall: float = 1) -> np.ndarray:
        return np.argsort(overall * X.mean(axis=0) - X[labels == j].mean(axis=0))

    mistakes = {
        "Those are the cluster's rarest words. Sort from large to small.": (
            lambda X, labels, words, j, m: words[ranked(X, labels, j)[::-1][:m]]
        ),
        "Those have the largest weights, but are common everywhere. Subtract the overall mean.": (
            lambda X, labels, words, j, m: words[ranked(X, labels, j, 0)[:m]]
        ),
        "Those are column numbers. Look them up in `words`.": (
            lambda X, labels, words, j, m: ranked(X, labels, j)[:m]
        ),
        "The words are right, but the most telling one should come first.": (
            lambda X, labels, words, j, m: words[ranked(X, labels, j)[:m][::-1]]
        ),
    }
    X = _chance.random((6, 5)) + [3, 0, 0, 0, 2]
    words = np.array(["nation", "war", "tax", "jobs", "people"])
    cases = [(X, np.arange(6) % 3, words, j, m) for j, m in [(0, 2), (1, 3), (2, 2)]]
    compare(
        answer, lambda X, c, words, j, m: words[ranked(X, c, j)[:m]], cases, mistakes, same_items
    )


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
