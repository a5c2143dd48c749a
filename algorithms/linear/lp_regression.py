"""Regression under the loss |u - y|^p, with weights in an l1 ball."""

import warnings
from collections.abc import Iterator
from itertools import count

import numpy as np
from scipy import sparse
from scipy.optimize import linprog
from sklearn.exceptions import ConvergenceWarning

from algorithms.arrays import Matrix, Vector
from algorithms.estimators import Regressor

# Weights, and a number that is at most the minimum.
Estimate = tuple[Vector, float]


def project_on_l1_ball(w: Vector, radius: float) -> Vector:
    """Return the nearest v with sum_j |v_j| <= radius: all sizes shrink by one amount, or to 0."""
    sizes = np.sort(np.abs(w))[::-1]
    amount = ((sizes.cumsum() - radius) / np.arange(1, len(w) + 1)).max(initial=0)
    nearest: Vector = np.sign(w) * np.maximum(np.abs(w) - amount, 0)
    return nearest


def _least_absolute(features: Matrix, targets: Vector, beta: float) -> Estimate:
    """For p = 1, the dual is a linear program, and w is read from its multipliers.

    It maximizes <y, u>/n - beta t over |u_i| <= 1 and |<phi_j, u>|/n <= t.
    """
    n, k = features.shape
    rows = sparse.hstack([sparse.csr_array(np.vstack([features.T, -features.T])), [[-1]] * (2 * k)])
    bounds = [(-1, 1)] * n + [(0, None)]
    solution = linprog(np.append(-targets, beta), rows, np.zeros(2 * k), bounds=bounds)
    if not solution.success:
        raise ValueError(f"the linear program failed, so rescale the features: {solution.message}")
    u, multipliers = solution.x[:n].clip(-1, 1), solution.ineqlin.marginals
    w = project_on_l1_ball(multipliers[k:] - multipliers[:k], beta)
    return w, (targets @ u - beta * np.abs(u @ features).max()) / n


def _descent(features: Matrix, targets: Vector, beta: float, p: float) -> Iterator[Estimate]:
    """For p > 1, projected gradient steps with momentum, which restarts when it leads uphill.

    The bound is the least value on the ball of the tangent plane at w.
    """

    def gradient(w: Vector) -> Vector:
        residuals = features @ w - targets
        slopes: Vector = p * np.sign(residuals) * np.abs(residuals) ** (p - 1)
        return slopes @ features / len(targets)

    w = ahead = np.zeros(features.shape[1])
    step, run = 1 / (float(np.abs(features).max()) ** 2 or 1), 0
    while True:
        slope, step = gradient(ahead), 1.1 * step
        for halvings in count():
            new = project_on_l1_ball(ahead - step * slope, beta)
            move, tangent = new - ahead, gradient(new)
            if 2 * step * (tangent - slope) @ move <= move @ move:
                break
            if halvings == 200:
                raise ValueError("the loss overflows: rescale the features, or lower p")
            step /= 2
        value = np.mean(np.abs(features @ new - targets) ** p)
        yield new, value - tangent @ new - beta * np.abs(tangent).max()
        run = 0 if move @ (new - w) < 0 else run + 1
        w, ahead = new, new + run / (run + 3) * (new - w)


class LpRegression(Regressor):
    """Minimize (1/n) sum_i |sum_j w_j phi_j(x_i) - y_i|^p subject to sum_j |w_j| <= beta.

    The phi_j are the columns of X, so a transformer in a Pipeline supplies any basis. There is no
    offset, except through a constant column.

    Parameters:
        p: the power, at least 1.
        beta: the radius of the ball.
        tol: the duality gap to reach, as a share of the value at w = 0. A fit that ends above it
            gives a ConvergenceWarning.
        max_iter: the most gradient steps. With p = 1 there is one step, a linear program.

    Attributes:
        coef_: the weights w.
        objective_: the value reached, at most duality_gap_ above the minimum.
        n_iter_: the number of steps.
    """

    def __init__(
        self, p: float = 2.0, *, beta: float = 1.0, tol: float = 1e-6, max_iter: int = 20_000
    ) -> None:
        self.p = p
        self.beta = beta
        self.tol = tol
        self.max_iter = max_iter

    def _learn(self, points: Matrix, targets: Vector) -> None:
        self._require_at_least("p", 1)
        self._require_positive("beta")
        self._require_positive("tol")
        self._require_positive("max_iter", integer=True)
        # In units of the largest target, no power of a good residual overflows.
        p, beta, unit = float(self.p), float(self.beta), np.abs(targets).max() or 1.0
        phi, y = points / unit, targets / unit
        allowed = self.tol * np.mean(np.abs(y) ** p)
        estimates = [_least_absolute(phi, y, beta)] if p == 1 else _descent(phi, y, beta, p)
        bound = 0.0
        with np.errstate(over="ignore", invalid="ignore"):
            for steps, (w, below) in enumerate(estimates, 1):
                value, bound = np.mean(np.abs(phi @ w - y) ** p), max(bound, below)
                if value - bound <= allowed or steps == self.max_iter:
                    break
        self.coef_, self.n_iter_ = w, steps
        self.objective_, self.duality_gap_ = value * unit**p, max(value - bound, 0) * unit**p
        if not value - bound <= allowed:
            warnings.warn(
                f"the duality gap is {self.duality_gap_:.3g} after {steps} steps, on a value of "
                f"{self.objective_:.3g}: rescale the features, or raise tol or max_iter",
                ConvergenceWarning,
                stacklevel=3,
            )

    def _values(self, points: Matrix) -> Vector:
        return points @ self.coef_
