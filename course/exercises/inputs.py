"""Seeded inputs for the checks, in many sizes, so that no wrong answer is right by coincidence."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

Case = tuple[Any, ...]
# Rows, features and clusters. They always differ, so that one cannot stand in for another.
SIZES = [(4, 3, 2), (5, 2, 3), (6, 1, 2), (7, 2, 4), (8, 4, 3), (9, 3, 5), (11, 5, 2), (12, 2, 6)]
SIZES += [(14, 7, 3), (17, 3, 4), (23, 6, 5), (30, 4, 7)]


class Unfair(Exception):
    """These inputs allow two right answers, so others are drawn."""


def drawn(make: Callable[[Generator, int, int, int], Case], count: int, seed: int) -> list[Case]:
    """The cases that `make(chance, n, d, k)` returns."""
    chance = np.random.default_rng(seed)
    cases: list[Case] = []
    for _ in range(200 * count):
        try:
            cases.append(make(chance, *SIZES[len(cases) % len(SIZES)]))
        except Unfair:
            continue
        if len(cases) == count:
            return cases
    raise ValueError("Nearly all the inputs that were drawn are unfair.")


def points(chance: Generator, n: int, d: int) -> np.ndarray:
    """Of either sign. Small tables get whole values, which a student can follow by hand."""
    return chance.uniform(-9, 9, (n, d)).round(0 if n * d <= 12 else 1) + 0.0  # and no -0


def labels(chance: Generator, n: int, k: int, fewest: int = 1) -> np.ndarray:
    """Clusters of unequal sizes in random order, each with at least `fewest` rows."""
    sure = np.repeat(range(k), fewest)
    return chance.permutation(np.r_[sure, chance.integers(0, k, max(n - len(sure), 0))])


def require_no_tie(values: ArrayLike, places: int = 1) -> None:
    """The smallest `places` values along the last axis must differ from each other and the next."""
    if (np.diff(np.sort(values)[..., : places + 1]) < 1e-6).any():
        raise Unfair
