import numpy as np
import pytest
from sklearn import kernel_ridge
from sklearn.datasets import load_diabetes, load_linnerud
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics.pairwise import laplacian_kernel
from sklearn.preprocessing import PolynomialFeatures, scale

from algorithms.linear.least_squares import KernelRidge, LeastSquares, PolynomialRegression
from algorithms.linear.polynomial_fit import fit_polynomial, noisy_sine, polynomial_value


@pytest.mark.parametrize("load", [load_diabetes, load_linnerud])
@pytest.mark.parametrize("offset", [True, False])
@pytest.mark.parametrize("lam", [0, 0.01])
def test_the_weights_are_those_of_scikit_learn(load, offset, lam):
    X, y = load(return_X_y=True)
    peer = Ridge(len(X) * lam) if lam else LinearRegression()
    peer.set_params(fit_intercept=offset).fit(X, y)
    model = LeastSquares(lam, offset=offset).fit(X, y)
    assert np.allclose(model.coef_, peer.coef_) and np.allclose(model.intercept_, peer.intercept_)
    assert np.allclose(model.predict(X), peer.predict(X))


def test_equal_features_share_their_weight():
    assert LeastSquares().fit([[0, 0], [1, 1], [2, 2]], [1, 3, 5]).coef_ == pytest.approx([1, 1])


def test_a_constant_feature_gets_no_weight():
    assert LeastSquares().fit([[0.1]] * 3, [0.1, 0.2, 0.7]).coef_ == [0]


@pytest.mark.parametrize("degree", [0, 1, 5, 10])
def test_a_polynomial_is_the_exact_fit_even_far_from_0(degree):
    sample = noisy_sine(range(2000, 2011))
    exact = fit_polynomial(sample, degree)
    model = PolynomialRegression(degree).fit([[x] for x, _ in sample], [y for _, y in sample])
    expected = [float(polynomial_value(exact, x)) for x in range(1999, 2013)]
    assert model.predict(np.arange(1999, 2013)[:, np.newaxis]) == pytest.approx(expected)


def test_a_polynomial_in_several_features_has_the_cross_terms():
    X, y = load_diabetes(return_X_y=True)
    monomials = PolynomialFeatures(3).fit_transform(scale(X[:, 2:5]))
    expected = LinearRegression().fit(monomials, y).predict(monomials)
    assert np.allclose(PolynomialRegression(3).fit(X[:, 2:5], y).predict(X[:, 2:5]), expected)


@pytest.mark.parametrize("load", [load_diabetes, load_linnerud])
@pytest.mark.parametrize(
    ("kernel", "named", "gamma"),
    [
        ("linear", "linear", 1),
        ("gaussian", "rbf", 1 / 18),
        ("polynomial", "poly", 1),
        (laplacian_kernel, "laplacian", None),
    ],
)
def test_kernel_ridge_is_that_of_scikit_learn(load, kernel, named, gamma):
    X, y = load(return_X_y=True)
    X, y, points = scale(X)[::2], y[::2], scale(X)[1::2]
    peer = kernel_ridge.KernelRidge(len(X) * 0.01, kernel=named, gamma=gamma, degree=2).fit(X, y)
    model = KernelRidge(0.01, kernel=kernel, sigma=3).fit(X, y)
    assert np.allclose(model.predict(points), peer.predict(points))


@pytest.mark.parametrize(
    ("model", "shape", "reason"),
    [
        (PolynomialRegression(31), (5, 1), "too high"),
        (PolynomialRegression(10), (5, 20), "too high"),
        (KernelRidge(), (5000, 1), "at most 4096"),
        (KernelRidge(1e-30), (5, 1), "rounding"),
    ],
)
def test_a_problem_past_the_limits_is_refused(model, shape, reason):
    with pytest.raises(ValueError, match=reason):
        model.fit(np.ones(shape), np.ones(shape[0]))
