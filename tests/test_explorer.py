import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import KMeans

import course
from course.explorers.base import Explorer
from course.explorers.controls import slider
from course.explorers.matching import numbered_like
from course.explorers.steps import run_your_steps, starting_centers, trace
from tests.lesson_run import reusable_code

X = course.load_seeds()[["area", "asymmetry"]].to_numpy()


def test_an_error_shows_as_text_fails_the_caller_and_clears_again():
    def draw(ax, n):
        ax.plot([0, 1], [0, 1])
        if n == 1:
            raise ValueError("<b>broken</b>")
        return "fine"

    explorer = Explorer("A line.", lambda fig: fig.add_subplot(), draw, {"n": slider("n", [0, 1])})
    with pytest.raises(ValueError, match="broken"):
        explorer.set(n=1)
    assert "&lt;b&gt;broken" in explorer.children[-1].value
    assert explorer.set(n=0) == "fine" and not explorer.figure.axes[0].lines


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("init", ["k-means++", "random", "crowded"])
def test_the_main_explorer_shows_what_scikit_learn_computes(init):
    for k in range(2, 9):
        for seed in range(20):
            start = starting_centers(X, k, init, seed)
            _, labels, inertias = trace(X, start)
            model = KMeans(k, init=start if init == "crowded" else init, n_init=1, tol=0)
            model.set_params(random_state=seed).fit(X)
            assert np.array_equal(labels[-1], model.labels_)
            assert inertias[-1] == pytest.approx(model.inertia_)


def test_the_students_own_steps_run_and_their_faults_are_explained():
    lesson = reusable_code("03")

    def caption(update):
        yours, stand_ins = (lambda X, centers: ..., update), (lesson.assign, lesson.update)
        return run_your_steps(X, ["x", "y"], yours, stand_ins).caption

    assert "the lesson's assign and your update. Inertia 1164.7" in caption(lambda X, labels, c: c)
    assert "none NaN" in caption(lambda X, labels, c: c * np.nan)
    assert "ZeroDivisionError" in caption(lambda X, labels, c: 1 / 0)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(-1, 3)), min_size=1))
def test_renumbering_keeps_the_clusters_and_agrees_as_well_as_any_numbering(pairs):
    reference, labels = np.array(pairs).T
    found = numbered_like(reference, labels)
    assert np.array_equal(found[:, None] == found, labels[:, None] == labels)
    assert np.array_equal(found < 0, labels < 0)
    numberings = [np.array([*order, -1])[labels] for order in itertools.permutations(range(4))]
    assert (found == reference).sum() == max((each == reference).sum() for each in numberings)
