"""Least squares over linear functions, polynomials and the expansions of a kernel."""

import math
from itertools import combinations_with_replacement

import numpy as np
from scipy.linalg import solve

from algorithms.arrays import Matrix, Vector
from algorithms.estimators import Regressor
from algorithms.kernels import (
    MAX_ENTRIES,
    Kernel,
    KernelName,
    choose_kernel,
    expansion,
    require_kernel,
)
from algorithms.linear.polynomial_fit import HIGHEST_DEGREE

MOST_MONOMIALS = 2048


def centroid(rows: Matrix) -> Vector:
    """Return the mean row. It is exact in a constant column, which centering then leaves at 0."""
    mean: Vector = rows[0] + (rows - rows[0]).mean(axis=0)
    return mean


def least_squares(points: Matrix, targets: Vector, lam: float = 0) -> Vector:
    """Return the shortest w that minimizes (1/n) sum_i (y_i - <w, x_i>)^2 + lam |w|^2.

    It solves (X'X + n lam I) w = X'y. With X = U diag(s) V', w = V diag(s/(s^2 + n lam)) U'y,
    which keeps the digits that forming X'X would lose.
    """
    u, s, vt = np.linalg.svd(points, full_matrices=False)
    kept = s > s[0] * max(points.shape) * np.finfo(float).eps
    gains = 1 / (s[kept] + len(points) * lam / s[kept])
    w: Vector = (vt[kept].T * gains) @ (u[:, kept].T @ targets)
    return w


class LeastSquares(Regressor):
    """Minimize (1/n) sum_i (y_i - <w, x_i> - b)^2 + lam |w|^2. Targets may be vectors.

    Of several minimizers, it takes the shortest w. This is scikit-learn's Ridge with
    alpha = n lam.

    Parameters:
        lam: the weight of the ridge penalty; 0 is ordinary least squares.
        offset: whether to learn b; otherwise b = 0.

    Attributes:
        coef_, intercept_: w and b.
    """

    _takes_vectors = True

    def __init__(self, lam: float = 0.0, *, offset: bool = True) -> None:
        self.lam = lam
        self.offset = offset

    def _learn(self, points: Matrix, targets: Vector) -> None:
        self._require_at_least("lam", 0)
        self._require_flag("offset")
        # The best b puts the plane through the mean example.
        x, y = centroid(points) * self.offset, centroid(targets) * self.offset
        w = least_squares(points - x, targets - y, float(self.lam))
        self.coef_, self.intercept_ = w.T, y - x @ w

    def _values(self, points: Matrix) -> Vector:
        return points @ self.coef_.T + self.intercept_


class PolynomialRegression(Regressor):
    """Minimize sum_i (y_i - p(x_i))^2 over the polynomials p of total degree at most `degree`.

    Raw powers are nearly dependent, so p is written in u = (x - center_)/scale_, which maps the
    sample into [-1, 1]. Of several minimizers, it takes the shortest `coef_`.
    `polynomial_fit.fit_polynomial` is the exact version, for one feature.

    Attributes:
        powers_, coef_: p(x) = sum_j coef_[j] prod_l u_l^powers_[j, l].
    """

    def __init__(self, degree: int = 2) -> None:
        self.degree = degree

    def _learn(self, points: Matrix, targets: Vector) -> None:
        self._require_at_least("degree", 0, integer=True)
        n, d = points.shape
        most = min(MOST_MONOMIALS, MAX_ENTRIES // n)
        if self.degree > HIGHEST_DEGREE or math.comb(d + self.degree, d) > most:
            raise ValueError(
                f"degree {self.degree} in {d} features is too high: on {n} examples, the limits "
                f"are degree {HIGHEST_DEGREE} and {most} monomials"
            )
        low, high = points.min(axis=0), points.max(axis=0)
        self.center_, self.scale_ = (low + high) / 2, np.where(high > low, (high - low) / 2, 1)
        # A monomial is a choice of `degree` factors among 1, u_1, ..., u_d.
        choices = combinations_with_replacement(range(d + 1), self.degree)
        counts = [np.bincount(np.array(choice, int), minlength=d + 1) for choice in choices]
        self.powers_ = np.array(counts)[:, 1:]
        self.coef_ = least_squares(self._monomials(points), targets)

    def _values(self, points: Matrix) -> Vector:
        blocks = np.array_split(points, 1 + len(points) * len(self.coef_) // MAX_ENTRIES)
        return np.concatenate([self._monomials(block) @ self.coef_ for block in blocks])

    def _monomials(self, points: Matrix) -> Matrix:
        u = (points - self.center_) / self.scale_
        return np.column_stack([(u[:, p > 0] ** p[p > 0]).prod(axis=1) for p in self.powers_])


class KernelRidge(Regressor):
    """Minimize (1/n) sum_i (y_i - g(x_i))^2 + lam |g|^2 in the Hilbert space of a kernel.

    The minimizer is g = sum_i a_i K(x_i, .), with (K + n lam I) a = y. Targets may be vectors.
    This is scikit-learn's KernelRidge with alpha = n lam and gamma = 1/(2 sigma^2).

    Parameters:
        lam: the weight of the penalty.
        kernel, sigma, degree: as for `SVM`.

    Attributes:
        examples_, dual_coef_: the x_i and the a_i.
    """

    _takes_vectors = True

    def __init__(
        self,
        lam: float = 0.001,
        *,
        kernel: KernelName | Kernel = "gaussian",
        sigma: float = 1.0,
        degree: int = 2,
    ) -> None:
        self.lam = lam
        self.kernel = kernel
        self.sigma = sigma
        self.degree = degree

    def _learn(self, points: Matrix, targets: Vector) -> None:
        self._require_positive("lam")
        self._require_positive("sigma")
        if (n := len(points)) ** 2 > MAX_ENTRIES:
            raise ValueError(
                f"KernelRidge takes at most {math.isqrt(MAX_ENTRIES)} examples, not {n}"
            )
        self._fitted_kernel = choose_kernel(self.kernel, sigma=self.sigma, degree=self.degree)
        if callable(self.kernel):
            require_kernel(self._fitted_kernel, points)
        system = self._fitted_kernel(points, points)
        system[np.diag_indices(n)] += n * float(self.lam)
        try:
            self.dual_coef_ = solve(system, targets, assume_a="pos", overwrite_a=True)
        except np.linalg.LinAlgError as error:
            raise ValueError(
                f"lam = {self.lam} is lost in rounding: raise it, or rescale the features"
            ) from error
        self.examples_ = points.copy()

    def _values(self, points: Matrix) -> Vector:
        return expansion(self._fitted_kernel, self.examples_, self.dual_coef_, points)
