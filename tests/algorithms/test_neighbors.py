import tracemalloc

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn import datasets, neighbors

from algorithms.neighbors import KNeighborsClassifier, KNeighborsRegressor


def halves(load):
    X, y = load(return_X_y=True)
    return X[::2], y[::2], X[1::2]


def untied(examples, points, k):
    """The points whose k-th neighbor is clearly nearer than the next one."""
    distances = np.sort(cdist(points, examples))
    kept = points[distances[:, k] - distances[:, k - 1] > 1e-9]
    assert len(kept) > 0.7 * len(points)
    return kept


@pytest.mark.parametrize("k", [1, 4, 15])
@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits"])
def test_the_votes_are_those_of_scikit_learn(name, k):
    X, y, points = halves(getattr(datasets, f"load_{name}"))
    points = untied(X, points, k)
    ours, theirs = KNeighborsClassifier(k).fit(X, y), neighbors.KNeighborsClassifier(k).fit(X, y)
    assert np.array_equal(ours.predict(points), theirs.predict(points))
    assert np.allclose(ours.predict_proba(points), theirs.predict_proba(points))


@pytest.mark.parametrize("load", [datasets.load_diabetes, datasets.load_linnerud])
def test_the_means_are_those_of_scikit_learn(load):
    X, y, points = halves(load)
    points, theirs = untied(X, points, 3), neighbors.KNeighborsRegressor(3).fit(X, y)
    assert np.allclose(KNeighborsRegressor(3).fit(X, y).predict(points), theirs.predict(points))


@pytest.mark.parametrize("shift", [0, 1e8, 1e15])
@pytest.mark.parametrize("k", [1, 7, 900])
@pytest.mark.parametrize(
    ("metric", "order"), [("euclidean", 2), ("manhattan", 1), ("chebyshev", np.inf)]
)
def test_equal_distances_go_to_the_earlier_example_even_far_from_0(metric, order, k, shift):
    X, points = np.split(np.random.default_rng(0).integers(0, 6, (1000, 3)), [900])
    distances = np.linalg.norm(points[:, np.newaxis] - X, order, axis=2)
    model = KNeighborsRegressor(k, metric=metric).fit(X + shift, np.zeros(len(X)))
    expected = np.argsort(distances, kind="stable")[:, :k]
    assert np.array_equal(model.neighbors(points + shift), expected)


def test_equal_votes_go_to_the_first_label():
    model = KNeighborsClassifier(4).fit([[0], [1], [2], [3], [9]], list("cbcba"))
    assert model.predict([[0]]) == ["b"]


def test_a_function_serves_as_the_metric():
    def on_a_clock(u, v):
        return min((u[0] - v[0]) % 12, (v[0] - u[0]) % 12)

    model = KNeighborsClassifier(1, metric=on_a_clock).fit([[11], [4]], ["late", "early"])
    assert model.predict([[0]]) == ["late"]


def test_distances_that_overflow_are_refused():
    model = KNeighborsClassifier(1).fit([[1e200], [3e200]], [0, 1])
    with np.errstate(all="ignore"), pytest.raises(ValueError, match="rescale"):
        model.predict([[2.9e200]])


def test_prediction_never_holds_all_the_distances():
    X = np.random.default_rng(0).normal(size=(20_000, 2))
    model = KNeighborsClassifier().fit(X, X[:, 0] > 0)
    tracemalloc.start()
    model.predict(X[:500])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * 500 * len(X) / 5
