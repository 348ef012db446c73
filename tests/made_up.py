"""Tables with a known number of groups, on which `suggest_k` was developed.

tests/benchmarks has others, which it was not developed on.
"""

import numpy as np
from sklearn.preprocessing import scale


def _log_uniform(chance, low, high):
    return int(np.exp(chance.uniform(np.log(low), np.log(high))))


def _columns(chance, fewest=1):
    return chance.choice([d for d in (1, 2, 3, 4, 5, 8, 12, 20) if d >= fewest])


def _turned(chance, X):
    return X @ np.linalg.qr(chance.normal(size=(X.shape[1],) * 2))[0]


def with_strays(chance, X, count):
    directions = chance.normal(size=(count, X.shape[1]))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    radius = np.linalg.norm(X - X.mean(axis=0), axis=1).max()
    return np.vstack([X, X.mean(axis=0) + directions * radius * chance.uniform(4, 10, (count, 1))])


def planted(chance, sizes, d, apart=8):
    """Blobs with centres at least `apart` standard deviations apart."""
    centers, side = [], 1.2 * apart * len(sizes) ** (1 / d)
    while len(centers) < len(sizes):
        center, side = chance.uniform(0, side, d), side * 1.001
        if all(np.linalg.norm(center - other) > apart for other in centers):
            centers.append(center)
    X = np.repeat(centers, sizes, axis=0)
    return X + chance.normal(size=X.shape)


def _ratings(chance, n, d):
    trait = chance.uniform(0.7, 1.4) * chance.normal(size=(n, 1))
    return np.clip(np.round(3 + trait + chance.normal(0, chance.uniform(0.3, 0.9), (n, d))), 1, 5)


CLOUDS = {
    "tilted": lambda c, n, d: c.normal(size=(n, d)) @ c.normal(size=(d, d)),
    "box": lambda c, n, d: _turned(c, c.uniform(size=(n, d)) * c.uniform(1, 5, d)),
    "skewed": lambda c, n, d: c.lognormal(0, c.uniform(0.5, 1.5), (n, d)),
    "heavy-tailed": lambda c, n, d: c.standard_t(c.uniform(1.5, 5), (n, d)),
    "strays": lambda c, n, d: with_strays(c, c.normal(size=(n, d)), 2),
    "continuum": lambda c, n, d: (
        c.uniform(0, 10, (n, 1)) * c.normal(size=d) + c.normal(0, 0.3, (n, d))
    ),
    "ratings": _ratings,
    "counts": lambda c, n, d: c.poisson(c.uniform(0.3, 8, d), (n, d)),
    "repeats": lambda c, n, d: np.repeat(c.normal(size=(max(n // 5, 10), d)), 5, axis=0),
}


def _few(chance):
    sizes = chance.integers(1, 4, chance.integers(2, 9)) * _log_uniform(chance, 20, 80)
    return planted(chance, sizes, _columns(chance)), len(sizes)


def _fifteen_each(chance):
    k = chance.integers(2, 31)
    return planted(chance, [15] * k, _columns(chance, 2)), k


def _one_telling_column(chance):
    k = chance.integers(2, 5)
    labels = np.repeat(range(k), chance.integers(1, 3, k) * _log_uniform(chance, 20, 200))
    X = chance.normal(size=(len(labels), _columns(chance, 2)))
    X[:, 0] += labels * chance.uniform(8, 20)
    return X, k


def _a_rare_group(chance):
    return planted(chance, [2500, 2500, 20], _columns(chance), apart=12), 3


def _among_strays(chance):
    X, k = _few(chance)
    return with_strays(chance, X, 3), k


def _stretched(chance):
    X, k = _few(chance)
    return _turned(chance, _turned(chance, X) * chance.uniform(1, 5, X.shape[1])), k


GROUPS = [_few, _fifteen_each, _one_telling_column, _a_rare_group, _among_strays, _stretched]


def cloud(name, chance):
    return scale(CLOUDS[name](chance, _log_uniform(chance, 30, 1500), _columns(chance)))
