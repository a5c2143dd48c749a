from dataclasses import replace

import numpy as np
import pytest
import sympy as sp
from sklearn.datasets import make_moons
from sklearn.exceptions import ConvergenceWarning

from algorithms.networks import Network, backpropagate, cross_entropy, squared_loss
from algorithms.networks.mlp import MLPClassifier, MLPRegressor

pytestmark = pytest.mark.filterwarnings("error")
K, D, N = 3, 2, 2
G = Network.of(sp.symarray("w", K * (D + 2) + 1), K)
POINTS, TARGETS, LAM = sp.symarray("x", (N, D)), sp.symarray("y", N), sp.Symbol("lam")


def logistic(t):
    return 1 / (1 + sp.exp(-t))


def squared(g, y):
    return (y - g) ** 2


def entropy(g, y):
    return -y * sp.log(logistic(g)) - (1 - y) * sp.log(1 - logistic(g))


def criterion(sigma, loss):
    def g(x):
        return G.c0 + sum(G.c[i] * sigma(G.a[i] @ x + G.b[i]) for i in range(K))

    penalty = sum(w**2 for w in G.parameters[:-1])
    return sum(loss(g(x), y) for x, y in zip(POINTS, TARGETS, strict=True)) / N + LAM * penalty


@pytest.mark.parametrize(("loss", "written"), [(squared_loss, squared), (cross_entropy, entropy)])
def test_backpropagation_equals_the_derivative_of_sympy(loss, written):
    value = criterion(logistic, written)
    derivatives = [value, *map(value.diff, G.parameters)]
    exact = sp.lambdify([[*G.parameters, *POINTS.ravel(), *TARGETS], LAM], derivatives)
    for seed in range(5):
        random = np.random.default_rng(seed)
        w, x, y = random.normal(size=len(G.parameters)), random.normal(size=(N, D)), np.arange(N)
        found, gradient = backpropagate(Network.of(w, K), x, y, 0.3, loss)
        expected = exact([*w, *x.ravel(), *y], 0.3)
        assert [found, *gradient.parameters] == pytest.approx(expected, rel=1e-11)


def test_the_cross_entropy_of_a_confident_score_is_finite():
    values, slopes = cross_entropy(np.array([1000.0, 1000.0]), np.array([0, 1]))
    assert list(values) == [1000, 0] and list(slopes) == [1, 0]


@pytest.mark.parametrize(
    ("model", "loss"), [(MLPRegressor(3), squared_loss), (MLPClassifier(3), cross_entropy)]
)
def test_a_fit_is_stationary_for_the_criterion_in_the_given_units(model, loss):
    X, y = make_moons(40, noise=0.2, random_state=0)
    X = X * [3, 0.5] + [2, -1]
    model.set_params(tol=1e-7).fit(X, y)
    value, gradient = backpropagate(model.network_, X, y, model.lam, loss)
    assert value == pytest.approx(model.objective_) and np.abs(gradient.parameters).max() < 1e-5


def test_hidden_units_learn_what_no_line_can():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    assert list(MLPClassifier(lam=1e-4).fit(X, y).predict(X)) == y


def test_strong_decay_leaves_the_mean_in_c0():
    X, y = make_moons(40, random_state=0)
    g = MLPRegressor(lam=100).fit(X, y + 50).network_
    assert g.c0 == pytest.approx(50.5, abs=1e-3)
    assert np.abs(replace(g, c0=0).parameters).max() < 1e-3


@pytest.mark.parametrize("estimator", [MLPRegressor, MLPClassifier])
def test_stopping_early_gives_a_warning_at_the_call(estimator):
    with pytest.warns(ConvergenceWarning, match="after 2 steps") as caught:
        estimator(max_iter=2).fit(*make_moons(40, random_state=0))
    assert caught[0].filename == __file__


def test_a_fit_does_not_depend_on_the_layout_in_memory():
    data = np.random.default_rng(0).normal(size=(30, 3))
    X, y = data[:, :2], data[:, 2]
    layouts = [(X, y), (X.copy(), y.copy()), (np.asfortranarray(X), y)]
    assert len({tuple(MLPRegressor(2).fit(*pair).network_.parameters) for pair in layouts}) == 1
