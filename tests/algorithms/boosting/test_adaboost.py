import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from algorithms import AdaBoost
from theorems.strategies import datasets

pytestmark = pytest.mark.filterwarnings("error")

samples = datasets((2, 15), features=2).map(lambda pair: tuple(map(np.array, pair)))


@given(samples, st.integers(1, 30))
def test_training_error_is_at_most_the_product_of_normalizers(sample, rounds):
    X, y = sample
    model = AdaBoost(rounds).fit(X, y)
    exponential_risk = np.exp(-y * model.decision_function(X)).mean()
    assert np.mean(model.predict(X) != y) <= exponential_risk
    assert exponential_risk == pytest.approx(model.normalizers_.prod())


@given(samples)
def test_each_round_takes_the_best_stump_and_the_exact_step(sample):
    X, y = sample
    model = AdaBoost(8).fit(X, y)
    stumps = [s * np.where(x >= t, 1, -1) for x in X.T for t in range(-3, 4) for s in (-1, 1)]
    scores = np.zeros(len(y))
    for t, stump in enumerate(model.stumps_):
        weights = np.exp(-y * scores) / np.exp(-y * scores).sum()
        error = model.errors_[t]
        assert error == pytest.approx(min(weights @ (f != y) for f in stumps))
        assert error == pytest.approx(weights @ (stump(X) != y))
        if error > 0:
            assert model.normalizers_[t] == pytest.approx(2 * np.sqrt(error * (1 - error)))
        scores += model.steps_[t] * stump(X)


@pytest.mark.parametrize("pair", [(0, 1), (1 + 2**-52, 1 + 2**-51), (-1e308, 1e308)])
def test_a_perfect_stump_decides_alone(pair):
    X = np.array(pair)[:, None]
    model = AdaBoost().fit(X, ["yes", "no"])
    assert model.errors_.tolist() == [0]
    assert model.decision_function(X).tolist() == [1, -1]


def test_no_edge_gives_zero_scores_and_the_larger_label():
    X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    model = AdaBoost().fit(X, [3, 7, 7, 3])
    assert model.decision_function(X).tolist() == [0] * 4
    assert model.predict(X).tolist() == [7] * 4


def test_constant_stumps_let_it_learn_an_interval():
    X, y = [[0], [1], [2]], [0, 1, 0]
    model = AdaBoost(3000).fit(X, y)
    assert model.predict(X).tolist() == y
    assert np.isfinite(model.decision_function(X)).all()
