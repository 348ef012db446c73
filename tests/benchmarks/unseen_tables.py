"""Tables for the accuracy benchmark, written from the docs alone, before any result was seen.

Do not tune suggest_k on them. Each family takes a random generator and returns the rows and the
true number of groups. `draw` shuffles and z-scores them. A separation is the distance between two
centres, in standard deviations of the wider of the two groups, before z-scoring.
"""

import numpy as np


def _size(rng, low=30, high=5000):
    return round(np.exp(rng.uniform(np.log(low), np.log(high))))


def _shape(rng, fewest_columns=1):
    return _size(rng), _size(rng, fewest_columns, 20)


def _turn(rng, X):
    return X @ np.linalg.qr(rng.normal(size=(X.shape[1], X.shape[1])))[0]


def _correlated(rng, n, d, low=0.0, high=0.8):
    r = rng.uniform(low, high)
    return np.sqrt(r) * rng.normal(size=(n, 1)) + np.sqrt(1 - r) * rng.normal(size=(n, d))


def _add_strays(rng, X):
    """One to five rows, each 6 to 30 deviations of the whole table out, in its own direction."""
    away = rng.normal(size=(rng.integers(1, 6), X.shape[1]))
    away *= rng.uniform(6, 30, (len(away), 1)) / np.linalg.norm(away, axis=1, keepdims=True)
    return np.vstack([X, X.mean(axis=0) + away * X.std(axis=0)])


def _plant(rng, sizes, d, apart, spreads=None):
    """Round groups, each placed next to an earlier one, and at least `apart` from all of them."""
    spreads = np.ones(len(sizes)) if spreads is None else spreads
    centres = [np.zeros(d)]
    while len(centres) < len(sizes):
        least = apart * np.maximum(spreads[: len(centres)], spreads[len(centres)])
        beside, step = rng.integers(len(centres)), rng.normal(size=d)
        new = centres[beside] + step / np.linalg.norm(step) * least[beside] * rng.uniform(1, 1.4)
        if (np.linalg.norm(np.array(centres) - new, axis=1) >= least).all():
            centres.append(new)
    groups = zip(centres, spreads, sizes, strict=True)
    return np.vstack([rng.normal(centre, spread, (n, d)) for centre, spread, n in groups])


def tilted(rng):
    n, d = _shape(rng, 2)
    return _turn(rng, rng.normal(size=(n, d)) * np.exp(rng.uniform(0, 2.5, d))), 1


def uniform(rng):
    return rng.uniform(size=_shape(rng)), 1


def uniform_at_an_angle(rng):
    n, d = _shape(rng, 2)
    return _turn(rng, rng.uniform(size=(n, d)) * rng.uniform(1, 6, d)), 1


def skewed(rng):
    return np.exp(rng.uniform(0.4, 1.3) * _correlated(rng, *_shape(rng))), 1


def heavy_tailed(rng):
    """Multivariate t with 2 to 5 degrees of freedom."""
    n, d = _shape(rng)
    freedom = rng.uniform(2, 5)
    return _correlated(rng, n, d) / np.sqrt(rng.chisquare(freedom, (n, 1)) / freedom), 1


def cloud_with_strays(rng):
    return _add_strays(rng, _correlated(rng, *_shape(rng))), 1


def continuum(rng):
    n, d = _shape(rng, 2)
    line = rng.uniform(0, rng.uniform(8, 40), (n, 1)) * rng.normal(size=d)
    return line + rng.normal(size=(n, d)), 1


def ratings(rng):
    """Correlated answers on a scale of 5, 7 or 10 points, with few at either end."""
    n, d = _shape(rng)
    top = rng.choice([5, 7, 10])
    opinion = _correlated(rng, n, d, 0.3) + rng.uniform(-0.5, 0.5, d)
    return np.clip(np.round((top + 1) / 2 + opinion * top / 5), 1, top), 1


def counts(rng):
    n, d = _shape(rng)
    return rng.poisson(np.exp(rng.uniform(-0.7, 3, d)) * rng.gamma(4, 1 / 4, (n, 1))), 1


def repeated_rows(rng):
    """A bell-shaped cloud in which each row occurs 1 to 8 times."""
    X = _correlated(rng, _size(rng, 30, 1000), _size(rng, 1, 20))
    return np.repeat(X, rng.integers(1, 9, len(X)), axis=0), 1


def few_groups(rng):
    k = rng.integers(2, 7)
    return _plant(rng, [_size(rng, 30, 800)] * k, _size(rng, 1, 20), 8), k


def many_groups(rng):
    k = rng.integers(7, 31)
    return _plant(rng, [_size(rng, 25, 100)] * k, _size(rng, 2, 10), 10), k


def fifteen_rows_each(rng):
    k = rng.integers(2, 9)
    return _plant(rng, [15] * k, _size(rng, 2, 10), 10), k


def one_telling_column(rng):
    """Beside 1 to 12 columns of bell-shaped noise."""
    k = rng.integers(2, 5)
    X = _plant(rng, [_size(rng, 50, 500)] * k, 1, 10)
    return np.hstack([X, rng.normal(size=(len(X), rng.integers(1, 13)))]), k


def tiny_group(rng):
    """One to three large groups, and one of 12 to 20 rows."""
    k, n = rng.integers(1, 4), rng.integers(3000, 5001)
    sizes = [round(0.996 * n / k)] * k + [round(0.004 * n)]
    return _plant(rng, sizes, _size(rng, 2, 10), 15), k + 1


def groups_with_strays(rng):
    k = rng.integers(2, 7)
    return _add_strays(rng, _plant(rng, [_size(rng, 40, 400)] * k, _size(rng, 2, 10), 10)), k


def unequal_groups(rng):
    """From 25 to 1,000 rows, and spreads that differ by up to four times."""
    k = rng.integers(2, 7)
    sizes = [_size(rng, 25, 1000) for _ in range(k)]
    return _plant(rng, sizes, _size(rng, 2, 10), 8, rng.uniform(1, 4, k)), k


def touching_groups(rng):
    k = rng.integers(2, 5)
    return _plant(rng, [_size(rng, 50, 500)] * k, _size(rng, 2, 6), 3.5), k


def curved_continuum(rng):
    """A quarter to three quarters of a circle, evenly filled."""
    n = _size(rng, 100, 3000)
    angle = rng.uniform(0, rng.uniform(0.5, 1.5) * np.pi, n)
    return rng.normal(np.c_[np.cos(angle), np.sin(angle)], rng.uniform(0.03, 0.15)), 1


def parallel_cigars(rng):
    """Side by side at an angle, each 3 to 8 times as long as it is wide."""
    k, n = rng.integers(2, 5), _size(rng, 50, 400)
    X = _plant(rng, [n] * k, 1, 8)
    return _turn(rng, np.c_[X, rng.normal(0, rng.uniform(3, 8), len(X))]), k


CLOUDS = {
    "tilted": tilted,
    "uniform": uniform,
    "uniform, at an angle": uniform_at_an_angle,
    "skewed": skewed,
    "heavy-tailed": heavy_tailed,
    "cloud with strays": cloud_with_strays,
    "continuum": continuum,
    "correlated ratings": ratings,
    "counts": counts,
    "repeated rows": repeated_rows,
}
GROUPS = {
    "2 to 6 groups, 8 sd apart": few_groups,
    "7 to 30 groups, 10 sd": many_groups,
    "15 rows each, 10 sd": fifteen_rows_each,
    "one telling column, 10 sd": one_telling_column,
    "a group of 0.4%, 15 sd": tiny_group,
    "groups with strays, 10 sd": groups_with_strays,
    "unequal sizes and spreads, 8 sd": unequal_groups,
}
HARD = {
    "hard: touching groups, 3.5 to 4.9 sd": touching_groups,
    "hard: curved continuum": curved_continuum,
    "hard: parallel cigars, 8 sd": parallel_cigars,
}


def draw(family, seed, number):
    """One z-scored table and its true k. The same arguments always give the same table."""
    rng = np.random.default_rng([seed, number, *family.__name__.encode()])
    X, k = family(rng)
    X = rng.permutation(X).astype(float)
    spread = X.std(axis=0)
    return (X - X.mean(axis=0)) / np.where(spread > 0, spread, 1), int(k)
