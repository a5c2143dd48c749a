"""The support vector machine as a scikit-learn estimator. The solver is in `algorithms.smo`."""

import warnings
from functools import partial

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from algorithms.arrays import Matrix, Vector
from algorithms.estimators import BinaryClassifier
from algorithms.kernels import Kernel, KernelName, choose_kernel, gram_matrix, require_kernel
from algorithms.kernels.hard_margin import solve_hard_margin
from algorithms.kernels.rkhs import Expansion
from algorithms.kernels.smo import solve_svm


class SVM(BinaryClassifier):
    """Minimize (1/n) sum_i max(0, 1 - y_i (g(x_i) + b)) + lam |g|^2.

    This is scikit-learn's SVC with C = 1/(2 lam n) and gamma = 1/(2 sigma^2).

    Parameters:
        lam: the weight of the penalty.
        kernel: "linear" for <x, x'>, "polynomial" for (1 + <x, x'>)^degree, "gaussian" for
            exp(-|x - x'|^2 / (2 sigma^2)), or a function from two matrices of points to their K.
        sigma, degree: the parameters of those kernels.
        offset: whether to learn b; otherwise b = 0.
        hard_margin: whether to minimize |g|^2 under y_i (g(x_i) + b) >= 1 instead, which raises
            NotSeparable if no g does that. Then lam plays no part, and tol is relative.
        tol: the duality gap to reach. A fit that ends above it gives a ConvergenceWarning.
        max_iter: the most SMO steps.

    Attributes:
        support_, support_vectors_: the indices and rows of the examples that g uses.
        dual_coef_: the vector with g = sum_i dual_coef_[i] K(support_vectors_[i], .).
        g_: that function, as an Expansion.
        intercept_: the number b.
        objective_: the value reached, at most duality_gap_ above the minimum.
        n_iter_: the number of SMO steps.
    """

    def __init__(
        self,
        lam: float = 0.01,
        *,
        kernel: KernelName | Kernel = "gaussian",
        sigma: float = 1.0,
        degree: int = 2,
        offset: bool = True,
        hard_margin: bool = False,
        tol: float = 1e-8,
        max_iter: int = 1_000_000,
    ) -> None:
        self.lam = lam
        self.kernel = kernel
        self.sigma = sigma
        self.degree = degree
        self.offset = offset
        self.hard_margin = hard_margin
        self.tol = tol
        self.max_iter = max_iter

    def _learn(self, points: Matrix, signs: Vector) -> None:
        for name in ("lam", "sigma", "tol"):
            self._require_positive(name)
        self._require_positive("max_iter", integer=True)
        self._require_flag("offset")
        self._require_flag("hard_margin")
        kernel = choose_kernel(self.kernel, sigma=self.sigma, degree=self.degree)
        if callable(self.kernel):
            require_kernel(kernel, points)
        solve = solve_hard_margin if self.hard_margin else partial(solve_svm, lam=float(self.lam))
        gram = gram_matrix(kernel, points)
        solution = solve(gram, signs, offset=self.offset, tol=self.tol, max_iter=self.max_iter)
        self.support_ = np.flatnonzero(solution.coefficients)
        self.support_vectors_ = points[self.support_]
        self.dual_coef_ = solution.coefficients[self.support_]
        self.g_ = Expansion(kernel, self.support_vectors_, self.dual_coef_)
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
        return self.g_(points) + self.intercept_
