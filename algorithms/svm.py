"""The support vector machine as a scikit-learn estimator. The solver is in `algorithms.smo`."""

import warnings
from functools import partial
from typing import Literal

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from algorithms.arrays import Matrix, Vector
from algorithms.classifier import BinaryClassifier
from algorithms.kernels import Kernel, expansion, gaussian_kernel, gram_matrix, linear_kernel
from algorithms.smo import solve_svm


class SVM(BinaryClassifier):
    """Minimize (1/n) sum_i max(0, 1 - y_i (g(x_i) + b)) + lam |g|^2.

    This is scikit-learn's SVC with C = 1/(2 lam n) and gamma = 1/(2 sigma^2).

    Parameters:
        lam: the weight of the penalty.
        kernel: "linear" for <x, x'>, or "gaussian" for exp(-|x - x'|^2 / (2 sigma^2)).
        sigma: the width of the gaussian kernel.
        offset: whether to learn b; otherwise b = 0.
        tol: the duality gap to reach. A fit that ends above it gives a ConvergenceWarning.
        max_iter: the most SMO steps.

    Attributes:
        support_, support_vectors_: the indices and rows of the examples that g uses.
        dual_coef_: the vector with g = sum_i dual_coef_[i] K(support_vectors_[i], .).
        intercept_: the number b.
        objective_: the value reached, at most duality_gap_ above the minimum.
        n_iter_: the number of SMO steps.
    """

    def __init__(
        self,
        lam: float = 0.01,
        *,
        kernel: Literal["linear", "gaussian"] = "gaussian",
        sigma: float = 1.0,
        offset: bool = True,
        tol: float = 1e-8,
        max_iter: int = 1_000_000,
    ) -> None:
        self.lam = lam
        self.kernel = kernel
        self.sigma = sigma
        self.offset = offset
        self.tol = tol
        self.max_iter = max_iter

    def _learn(self, points: Matrix, signs: Vector) -> None:
        for name in ("lam", "sigma", "tol"):
            self._require_positive(name)
        self._require_positive("max_iter", integer=True)
        if self.offset not in (True, False):
            raise ValueError(f"offset must be True or False, not {self.offset!r}")
        self._fitted_kernel = self._choose_kernel()
        solution = solve_svm(
            gram_matrix(self._fitted_kernel, points),
            signs,
            float(self.lam),
            offset=self.offset,
            tol=self.tol,
            max_iter=self.max_iter,
        )
        self.support_ = np.flatnonzero(solution.coefficients)
        self.support_vectors_ = points[self.support_]
        self.dual_coef_ = solution.coefficients[self.support_]
        self.intercept_ = solution.intercept
        self.objective_ = solution.objective
        self.duality_gap_ = solution.duality_gap
        self.n_iter_ = solution.steps
        if not solution.converged:
            warnings.warn(
                f"the duality gap is {self.duality_gap_:.3g} after {self.n_iter_} steps, above "
                f"tol = {self.tol}: rescale the features, or raise lam, tol or max_iter",
                ConvergenceWarning,
                stacklevel=3,
            )

    def _scores(self, points: Matrix) -> Vector:
        g = expansion(self._fitted_kernel, self.support_vectors_, self.dual_coef_, points)
        return g + self.intercept_

    def _choose_kernel(self) -> Kernel:
        if self.kernel == "linear":
            return linear_kernel
        if self.kernel == "gaussian":
            return partial(gaussian_kernel, sigma=float(self.sigma))
        raise ValueError(f"kernel must be 'linear' or 'gaussian', not {self.kernel!r}")
