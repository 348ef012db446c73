import numpy as np
import pytest

from course import suggest_k
from course.choosing.evidence import _separation

pytestmark = pytest.mark.filterwarnings("error")

NO_CLUSTERS = {
    "gaussian": lambda chance, n, d: chance.normal(size=(n, d)),
    "correlated": lambda chance, n, d: chance.normal(size=(n, d)) @ chance.normal(size=(d, d)),
    "ratings": lambda chance, n, d: chance.integers(1, 6, (n, d)),
    "counts": lambda chance, n, d: chance.poisson(2, (n, d)),
    "box": lambda chance, n, d: chance.uniform(size=(n, d)) * chance.uniform(1, 5, d),
}


def planted(chance, k, d, per_blob=25, apart=8):
    """k blobs of unequal sizes, with centres at least `apart` standard deviations apart."""
    centers = []
    while len(centers) < k:
        center = chance.uniform(0, 2 * apart * k ** (1 / d), d)
        if all(np.linalg.norm(center - other) > apart for other in centers):
            centers.append(center)
    X = np.repeat(centers, chance.integers(per_blob, 2 * per_blob, k), axis=0)
    return X + chance.normal(size=X.shape)


@pytest.mark.parametrize("kind", NO_CLUSTERS)
def test_one_cloud_is_one_cluster(kind):
    chance = np.random.default_rng(2027)
    shapes = [(n, d) for n in (30, 100, 200, 400) for d in (1, 2, 3, 5, 12)]
    results = [suggest_k(NO_CLUSTERS[kind](chance, *shape)) for shape in shapes]
    assert np.mean([r.k == 1 and "no evidence" in r.verdict for r in results]) >= 0.9


def test_a_box_with_nearly_equal_sides_is_one_cluster():
    chance = np.random.default_rng(7)
    boxes = [chance.uniform(size=(800, d)) * chance.uniform(3, 5, d) for d in range(3, 13)]
    assert [suggest_k(box, 6).k for box in boxes] == [1] * 10


def test_planted_blobs_are_counted():
    chance = np.random.default_rng(2027)
    found = {k: suggest_k(planted(chance, k, 2 + k % 5), k + 4).k for k in range(2, 21)}
    assert np.mean([k == answer for k, answer in found.items()]) >= 0.9


@pytest.mark.parametrize(("k", "max_k", "at_edge"), [(5, 5, True), (7, 4, True), (3, 8, False)])
def test_the_edge_of_the_range_is_mentioned(k, max_k, at_edge):
    X = planted(np.random.default_rng(1), k, 6)
    assert ("edge" in suggest_k(X, max_k).verdict) == at_edge


def test_a_large_table_is_sampled_with_progress_and_repeatably(capsys):
    X = planted(np.random.default_rng(2), 4, 3, per_blob=5000)
    first, second = suggest_k(X), suggest_k(X)
    assert first.k == 4 and first.table.equals(second.table) and "sample of 1,000" in first.verdict
    assert "10/10" in capsys.readouterr().out


@pytest.mark.parametrize("change", [lambda X: X * 1e200, lambda X: X + 1e9, lambda X: X / 1e200])
def test_unit_and_origin_do_not_matter(change):
    assert suggest_k(change(planted(np.random.default_rng(3), 3, 2))).k == 3


@pytest.mark.parametrize(
    ("X", "k"),
    [([[1, 2]], 1), (np.ones((40, 3)), 1), ([0, 1, 5], 1), ([0, 1, 50, 51, 90, 91] * 30, 3)],
)
def test_few_different_rows(X, k):
    assert suggest_k(X).k == k


@pytest.mark.parametrize(("X", "max_k"), [([[np.nan]], 5), ([], 5), ([1, 2], 1), ([1, 2], 500)])
def test_unusable_input_is_refused(X, max_k):
    with pytest.raises(ValueError, match="X |max_k"):
        suggest_k(X, max_k)


def test_separation_has_its_textbook_values():
    chance = np.random.default_rng(4)
    bell, flat = chance.normal(size=(50_000, 2)), chance.uniform(-1, 1, (50_000, 2))
    halves = [_separation(X, (X[:, 0] > 0).astype(int)) for X in (bell, flat)]
    assert halves == pytest.approx([2.65, 3.46], abs=0.03)
