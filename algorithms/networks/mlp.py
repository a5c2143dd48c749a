"""Perceptrons as scikit-learn estimators. Backpropagation is in `algorithms.networks`."""

import warnings

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import check_random_state

from algorithms.arrays import Matrix, Vector
from algorithms.estimators import BinaryClassifier, Estimator, Regressor
from algorithms.networks import Loss, Network, backpropagate, cross_entropy, squared_loss


class _Perceptron(Estimator):
    def __init__(
        self,
        k: int = 10,
        *,
        lam: float = 0.001,
        tol: float = 1e-4,
        max_iter: int = 5000,
        random_state: int | np.random.RandomState | None = 0,
    ) -> None:
        self.k = k
        self.lam = lam
        self.tol = tol
        self.max_iter = max_iter
        self.random_state = random_state

    def _train(self, points: Matrix, targets: Vector, loss: Loss, c0: float, unit: float) -> None:
        """Descend from near the constant c0, where a score of size `unit` is typical.

        The descent sees standardized inputs and scores. That changes its path and makes `tol` free
        of units, and leaves the criterion as it is.
        """
        for name in ("k", "max_iter"):
            self._require_positive(name, integer=True)
        self._require_at_least("lam", 0)
        self._require_positive("tol")
        # Rounding depends on the layout in memory, and the descent would amplify the difference.
        points = np.ascontiguousarray(points)
        lam, mean = float(self.lam), points.mean(axis=0)
        # A feature of tiny spread is held back by the penalty, and not by the data.
        spread = np.sqrt(points.var(axis=0) + lam / unit**2)
        spread[np.ptp(points, axis=0) == 0] = 1 + np.abs(mean).max()

        def network(parameters: Vector) -> Network:
            h = Network.of(parameters, self.k)
            return Network(h.a / spread, h.b - h.a @ (mean / spread), unit * h.c, c0 + unit * h.c0)

        def criterion(parameters: Vector) -> tuple[float, Vector]:
            value, d = backpropagate(network(parameters), points, targets, lam, loss)
            chained = Network((d.a - np.outer(d.b, mean)) / spread, d.b, unit * d.c, unit * d.c0)
            return value / unit**2, chained.parameters / unit**2

        random, d = check_random_state(self.random_state), points.shape[1]
        a, b = random.normal(size=(self.k, d)) / np.sqrt(d), random.normal(size=self.k)
        start = Network(a, b, random.normal(size=self.k) / self.k, 0.0).parameters
        limits = {"maxiter": self.max_iter, "maxfun": 20 * self.max_iter}
        options = {"gtol": self.tol, "ftol": 0, **limits}
        result = minimize(criterion, start, jac=True, method="L-BFGS-B", options=options)
        if not np.isfinite(result.fun):
            raise ValueError("the criterion overflows: rescale the features and the targets")
        self.network_, self.objective_ = network(result.x), float(result.fun * unit**2)
        self.n_iter_ = int(result.nit)
        if not (steepest := np.abs(result.jac).max()) <= self.tol:
            warnings.warn(
                f"a derivative is {steepest:.3g} after {self.n_iter_} steps, above "
                f"tol = {self.tol}: rescale the features, or raise lam, tol or max_iter",
                ConvergenceWarning,
                stacklevel=4,
            )


class MLPRegressor(_Perceptron, Regressor):
    """Descend (1/n) sum_j (y_j - g(x_j))^2 + lam sum_i (c_i^2 + b_i^2 + |a_i|^2).

    Here g(x) = c0 + sum_i c_i sigmoid(<a_i, x> + b_i). L-BFGS follows the gradient that
    backpropagation gives. The criterion is not convex, so the result need not be its minimum.

    Parameters:
        k: the number of hidden units.
        lam: the weight decay, which leaves c0 free.
        tol: the largest derivative to reach, with inputs and targets standardized. A fit that ends
            above it gives a ConvergenceWarning.
        max_iter: the most steps.
        random_state: the seed of the starting weights.

    Attributes:
        network_: the function g, with its a, b, c and c0.
        objective_: the criterion's value at g.
        n_iter_: the number of steps.
    """

    def _learn(self, points: Matrix, targets: Vector) -> None:
        targets = np.ascontiguousarray(targets)
        unit = float(targets.std()) if np.ptp(targets) else 1.0
        self._train(points, targets, squared_loss, float(targets.mean()), unit)

    def _values(self, points: Matrix) -> Vector:
        return self.network_(points)


class MLPClassifier(_Perceptron, BinaryClassifier):
    """Model the probability of `classes_[1]` as sigmoid(g(x)), by penalized maximum likelihood.

    It is `MLPRegressor` with the cross-entropy in place of the squared error.
    """

    def predict_proba(self, X: ArrayLike) -> Matrix:
        """Return the probabilities of the two classes, for each row of X."""
        probabilities: Matrix = expit(np.outer(self.decision_function(X), [-1, 1]))
        return probabilities

    def _learn(self, points: Matrix, signs: Vector) -> None:
        self._train(points, (signs + 1) / 2, cross_entropy, 0.0, 1.0)

    def _scores(self, points: Matrix) -> Vector:
        return self.network_(points)
