import numpy as np
import pytest
from scipy.optimize import LinearConstraint, minimize
from sklearn.datasets import load_diabetes
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Lasso, QuantileRegressor
from sklearn.preprocessing import scale

from algorithms.linear.lp_regression import LpRegression, project_on_l1_ball

pytestmark = pytest.mark.filterwarnings("error")
X, Y = map(scale, load_diabetes(return_X_y=True))


@pytest.mark.parametrize(
    ("w", "nearest"), [([3, -2, 0.5], [1.5, -0.5, 0]), ([1, -0.5, 0], [1, -0.5, 0])]
)
def test_the_projection_shrinks_only_what_is_outside(w, nearest):
    assert project_on_l1_ball(np.array(w), 2) == pytest.approx(nearest)


@pytest.mark.parametrize(
    ("p", "peer"), [(1, QuantileRegressor(alpha=0.02)), (2, Lasso(0.02, tol=1e-12))]
)
def test_it_finds_the_penalized_solution_of_the_same_norm(p, peer):
    w = peer.set_params(fit_intercept=False).fit(X, Y).coef_
    model = LpRegression(p, beta=np.abs(w).sum(), tol=1e-10).fit(X, Y)
    assert model.coef_ == pytest.approx(w, abs=1e-5)


@pytest.mark.parametrize("p", [1.3, 3, 8])
@pytest.mark.parametrize("beta", [0.3, 5])
def test_the_gap_brackets_the_value_of_a_general_solver(p, beta):
    def error(w):
        return np.mean(np.abs(X @ w - Y) ** p)

    ball, bounds = LinearConstraint(np.ones(20), ub=beta), [(0, None)] * 20
    least = minimize(
        lambda v: error(v[:10] - v[10:]), np.zeros(20), bounds=bounds, constraints=ball, tol=1e-11
    ).fun
    model = LpRegression(p, beta=beta).fit(X, Y)
    assert np.abs(model.coef_).sum() <= beta + 1e-12
    assert model.objective_ == pytest.approx(error(model.coef_))
    assert model.objective_ == pytest.approx(least, rel=1e-5)
    assert model.objective_ - model.duality_gap_ <= least + 1e-9


def test_stopping_early_gives_a_warning():
    with pytest.warns(ConvergenceWarning, match="after 2 steps"):
        LpRegression(max_iter=2).fit(X, Y)


@pytest.mark.parametrize("p", [1, 1.5])
def test_zero_data_gives_zero_weights(p):
    assert LpRegression(p).fit([[0], [0]], [0, 0]).objective_ == 0
