"""The K-Means that students read, loaded from the lessons' `reusable` cells."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.cluster import KMeans

from tests.lesson_run import reusable_code


@pytest.fixture(scope="module", params=[("03", "kmeans"), ("09", "fast_kmeans")], ids="-".join)
def kmeans(request):
    lesson, name = request.param
    return getattr(reusable_code(lesson), name)


def cloud(seed, n=200, d=3):
    return np.random.default_rng(seed).normal(size=(n, d))


@given(st.integers(0, 10**6), st.integers(1, 12), st.integers(1, 6))
def test_agrees_with_scikit_learn(kmeans, seed, k, d):
    X = cloud(seed, d=d)
    ours, theirs = kmeans(X, X[:k]), KMeans(k, init=X[:k], n_init=1, tol=0).fit(X)
    assert np.array_equal(ours.labels, theirs.labels_)
    assert np.allclose(ours.centers, theirs.cluster_centers_)
    assert ours.inertia == pytest.approx(theirs.inertia_)


@given(arrays(np.int8, (12, 2), elements=st.integers(0, 3)), arrays(np.int8, (5, 2)))
def test_duplicates_and_wild_starts_lose_no_cluster(kmeans, X, start):
    result = kmeans(X, start)
    assert set(result.labels) == set(range(5)) and np.isfinite(result.centers).all()
    squares = ((X[:, None] - result.centers) ** 2).sum(axis=2)
    assert result.inertia == pytest.approx(squares.min(axis=1).sum(), abs=1e-9)
    assert np.allclose(result.centers, [X[result.labels == j].mean(axis=0) for j in range(5)])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("factor", "offset"), [(1e300, 0), (1e-300, 0), (1e9, 0), (1, 1e9), (1, -1e12)]
)
def test_unit_and_origin_do_not_matter(kmeans, factor, offset):
    X = (cloud(1) * 1024).round()
    plain, moved = kmeans(X, X[:5]), kmeans(X * factor + offset, X[:5] * factor + offset)
    assert np.array_equal(moved.labels, plain.labels) and not np.isnan(moved.inertia)
    assert np.allclose((moved.centers - offset) / factor, plain.centers, atol=0.01)


@given(arrays(float, (9, 1), elements=st.sampled_from([0.1, 0.7])), st.integers(2, 5))
def test_more_clusters_than_different_points_cost_nothing(kmeans, X, k):
    result = kmeans(X, X[:k])
    assert len(set(result.labels)) == k and result.inertia < 1e-20


@pytest.mark.filterwarnings("ignore:overflow")
def test_a_start_far_beyond_the_data(kmeans):
    X = cloud(2)
    near, beyond = (kmeans(X, [X[0], X[1], [size] * 3]) for size in (1e3, 1e200))
    assert np.array_equal(near.labels, beyond.labels)


def test_small_integers_do_not_wrap_and_inputs_are_untouched(kmeans):
    X, start = np.array([[0], [1], [250], [255]], np.uint8), np.array([[0], [200]], np.uint8)
    result = kmeans(X, start)
    assert result.centers.tolist() == [[0.5], [252.5]] and result.inertia == pytest.approx(13)
    assert start.tolist() == [[0], [200]]


@pytest.mark.parametrize(
    ("X", "start"),
    [([[np.nan], [1]], [[1]]), ([[0], [1]], [[np.inf]]), ([[0]], [[0], [1]]), ([[0, 1]], [[0]])],
)
def test_impossible_input_is_refused(kmeans, X, start):
    with pytest.raises(ValueError, match="must be|cannot use"):
        kmeans(X, start)


@given(st.integers(0, 10**6))
def test_inertia_never_rises(seed):
    lesson, X = reusable_code("03"), cloud(seed)
    history = lesson.kmeans(X, 3 * cloud(seed + 1, n=6)).history
    assert (np.diff([lesson.squared_distances(X, c).min(1).sum() for c in history]) < 1e-9).all()


def test_plus_plus_draws_in_proportion_to_squared_distance():
    X, chance = np.array([[0], [1], [3]]), np.random.default_rng(0)
    draws = np.array([reusable_code("03").plus_plus(X, 2, chance).ravel() for _ in range(3000)])
    assert np.mean(draws[draws[:, 0] == 0, 1] == 3) == pytest.approx(0.9, abs=0.03)
