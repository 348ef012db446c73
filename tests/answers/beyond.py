import numpy as np
from scipy.cluster.hierarchy import fclusterdata
from scipy.cluster.vq import vq
from scipy.spatial.distance import cdist
from scipy.stats import gmean, zscore
from sklearn.cluster import DBSCAN, KMeans
from sklearn.impute import SimpleImputer
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import StandardScaler, normalize


def by_distance(rows, X, mean):
    return sorted(rows, key=lambda row: np.linalg.norm(X[row] - mean))


def paint(distance):
    return lambda image, palette: [
        [min(palette, key=lambda color: distance(pixel, color)) for pixel in row] for row in image
    ]


def standout(table, labels, strength):
    return [
        table.columns[strength(zscore(table)[labels == j].mean(0)).argmax()] for j in set(labels)
    ]


ANSWERS = {
    "gap_values": (
        lambda data, noise: np.log(gmean(noise) / data),
        {
            "logarithms": lambda data, noise: noise.mean(0) - data,
            "Wrong axis": lambda data, noise: np.log(gmean(noise, axis=1) / data),
        },
    ),
    "simplest_good_k": (
        lambda g, e: next(k for k, gap in enumerate(g, 1) if gap >= max(g) - e[g.argmax()]),
        {"highest gap": lambda g, e: list(g).index(max(g)) + 1},
    ),
    "agreement": (
        lambda X, a, b: adjusted_rand_score(vq(X, b)[0], vq(X, a)[0]),
        {"arbitrary": lambda X, a, b: np.mean(vq(X, a)[0] == vq(X, b)[0])},
    ),
    "medoid": (
        lambda X: min(X, key=lambda point: np.linalg.norm(X - point, axis=1).sum()),
        {"nearest the mean": lambda X: X[vq(X.mean(0)[None], X)[0][0]]},
    ),
    "mismatch_costs": (
        lambda rows: [[sum(a != b) for a in rows] for b in rows],
        {"that agree": lambda rows: [[sum(a == b) for a in rows] for b in rows]},
    ),
    "follow_curves": (
        lambda X: fclusterdata(X, 2, "maxclust"),
        {
            "straight border": lambda X: KMeans(2, n_init=10, random_state=0).fit(X).labels_,
            "scale first": DBSCAN(eps=0.2).fit_predict,
        },
    ),
    "unit_rows": (normalize, {"Wrong axis": lambda counts: normalize(counts, axis=0)}),
    "typical_rows": (
        lambda X, c, j, m: by_distance(np.where(c == j)[0], X, X[c == j].mean(0))[:m],
        {
            "positions": lambda X, c, j, m: cdist(X[c == j], [X[c == j].mean(0)])[:, 0].argsort()[
                :m
            ],
            "another cluster": lambda X, c, j, m: by_distance(range(len(X)), X, X[c == j].mean(0))[
                :m
            ],
        },
    ),
    "repaint": (
        paint(lambda pixel, color: np.linalg.norm(1.0 * pixel - color)),
        {"wrap around": paint(lambda pixel, color: ((pixel - color) ** 2).sum())},
    ),
    "rows_per_chunk": (lambda b, k: int(b / k / 8), {"8 bytes": lambda b, k: int(b / k)}),
    "can_skip": (
        lambda a, b, labels, s: [
            x + s[j] < y - max(s) for x, y, j in zip(a, b, labels, strict=True)
        ],
        {"A rival can come closer": lambda a, b, labels, s: a + s[labels] < b},
    ),
    "merge_reports": (
        lambda reports: (sum(s.T for s, _ in reports) / sum(c for _, c in reports)).T,
        {"small chunk": lambda reports: sum((s.T / c).T for s, c in reports) / len(reports)},
    ),
    "fill_missing": (
        SimpleImputer(strategy="median").fit_transform,
        {"means": SimpleImputer().fit_transform, "dropped": lambda t: t[t.notna().all(axis=1)]},
    ),
    "standout_features": (
        lambda table, labels: standout(table, labels, np.abs),
        {"Far below": lambda table, labels: standout(table, labels, np.array)},
    ),
    "place_new_rows": (
        lambda new, old, c: cdist(StandardScaler().fit(old).transform(new), c).argmin(1),
        {
            "axis=0": lambda new, old, c: vq((new - np.mean(old)) / np.std(old), c)[0],
            "their own mean": lambda new, old, c: vq(zscore(new), c)[0],
            "unscaled": lambda new, old, c: vq(new, c)[0],
        },
    ),
}
