"""Sequential minimal optimization for the support vector machine.

With g = sum_i beta_i K(x_i, .) and weights p_i, by default 1/n, the two problems have the same
value:

    primal   min  sum_i p_i max(0, 1 - y_i (g(x_i) + b)) + lam beta'K beta
    dual     max  2 lam (y'beta - beta'K beta / 2)
             over 0 <= y_i beta_i <= p_i/(2 lam), sum_i beta_i = 0

Without an offset, b = 0 and the constraint on the sum goes. The lectures' multipliers are
a_i = 2 y_i beta_i. Up to the factor 2 lam, the dual's gradient is the residual r = y - K beta.
"""

import math
from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Matrix, Vector, require_signs
from algorithms.kernels import LazyGram

_STEPS_BETWEEN_CHECKS = 100
_MAX_IDLE_CHECKS = 50
_MAX_NEWTON_SIZE = 200
_FLAT = 1e-12
"""The least curvature, relative to the largest K_ii. Repeated points have none."""


@dataclass(frozen=True)
class Solution:
    """The score sum_i coefficients[i] K(x_i, .) + intercept.

    Its primal value is `objective`, which exceeds the minimum by at most `duality_gap`.
    """

    coefficients: Vector
    intercept: float
    objective: float
    duality_gap: float
    steps: int
    converged: bool


def solve_svm(
    gram: Matrix | LazyGram,
    y: Vector,
    lam: float,
    *,
    weights: Vector | None = None,
    offset: bool = True,
    tol: float = 1e-8,
    max_iter: int = 1_000_000,
) -> Solution:
    """Climb the dual until primal - dual <= tol, for labels y in {-1, 1}.

    The p_i are proportional to `weights`.
    The solution is not `converged` if max_iter steps, or the precision of floats, run out first.
    """
    y = np.asarray(y, dtype=np.float64)
    require_signs(y, len(gram))
    if not 0 < lam < math.inf:
        raise ValueError(f"lam must be positive and finite, not {lam}")
    weights = np.ones(len(y)) if weights is None else np.asarray(weights, dtype=np.float64)
    if weights.shape != y.shape or not ((weights > 0) & (weights < math.inf)).all():
        raise ValueError(f"weights must hold a positive number for each of the {len(y)} examples")
    dual = Dual(gram, y, weights, lam, offset)
    steps = ascend(dual, tol, max_iter)
    gap = dual.gap()
    return Solution(dual.beta, dual.intercept(), dual.primal(), gap, steps, gap <= tol)


def ascend(dual: "Dual", tol: float, max_iter: int) -> int:
    """Step until the gap is at most tol, or no step helps. Return the number of steps."""
    step = dual.step_pair if dual.offset else dual.step_single
    steps, idle_checks, highest, narrowest = 0, 0, -math.inf, math.inf
    while True:
        for _ in range(min(len(dual.y), _STEPS_BETWEEN_CHECKS, max_iter - steps)):
            if not step():
                break
            steps += 1
        while steps < max_iter and dual.step_newton():
            pass
        value, gap = dual.value(), dual.gap()
        idle_checks = 0 if value > highest or gap < narrowest else idle_checks + 1
        highest, narrowest = max(highest, value), min(narrowest, gap)
        exhausted = steps >= max_iter or idle_checks >= _MAX_IDLE_CHECKS
        if exhausted or gap <= tol:
            # Rounding builds up in the running residual, so the reported gap uses a fresh one.
            dual.residual = dual.y - dual.gram @ dual.beta
            if exhausted or dual.gap() <= tol:
                return steps


class Dual:
    """A feasible point beta of the dual, its residual, and the steps that raise its value."""

    def __init__(
        self, gram: Matrix | LazyGram, y: Vector, weights: Vector, lam: float, offset: bool
    ) -> None:
        self.gram, self.y, self.weights, self.lam, self.offset = gram, y, weights, lam, offset
        self.diagonal = gram.diagonal().copy()
        if not np.isfinite(self.diagonal).all():
            raise ValueError("the kernel's values are not finite: rescale the features")
        self.flat = _FLAT * float(self.diagonal.max()) or _FLAT
        box = y * weights / (2 * lam * weights.sum())
        self.lower, self.upper = np.minimum(box, 0), np.maximum(box, 0)
        self.beta = np.zeros(len(y))
        self.residual = y.copy()

    def intercept(self) -> float:
        """Return the b that minimizes sum_i p_i max(0, y_i (r_i - b)), or 0 without an offset.

        The slope in b is p{r_i < b} - p{y_i = 1}. If it vanishes on an interval, take the middle.
        """
        if not self.offset:
            return 0.0
        order = self.residual.argsort()
        slopes = self.weights[order].cumsum() - self.weights[self.y > 0].sum()
        ends = [slopes.searchsorted(0, "left"), slopes.searchsorted(0, "right")]
        return float(self.residual[order].take(ends, mode="clip").mean())

    def primal(self) -> float:
        """Return mean hinge + lam |g|^2, where 1 - y_i (g(x_i) + b) = y_i (r_i - b)."""
        hinge = np.maximum(0, self.y * (self.residual - self.intercept()))
        risk = hinge @ self.weights / self.weights.sum()
        return float(risk + self.lam * (self.beta @ (self.y - self.residual)))

    def value(self) -> float:
        """Return 2 lam (y'beta - beta'K beta / 2), which is lam beta'(y + r)."""
        return self.lam * float(self.beta @ (self.y + self.residual))

    def gap(self) -> float:
        """Return primal - dual, which only rounding could make negative."""
        return max(self.primal() - self.value(), 0.0)

    def step_pair(self) -> bool:
        """Raise beta_i and lower beta_j by the same amount; return False if no pair gains.

        Along that line the slope is r_i - r_j and the curvature is K_ii + K_jj - 2 K_ij.
        Second-order selection: i has the largest residual, j the largest slope^2 / curvature.
        """
        rising = np.where(self.beta < self.upper, self.residual, -np.inf)
        i = int(rising.argmax())
        slope = np.maximum(rising[i] - self.residual, 0) * (self.beta > self.lower)
        curvature = np.maximum(self.diagonal[i] + self.diagonal - 2 * self.gram[i], self.flat)
        j = int((slope**2 / curvature).argmax())
        if slope[j] <= 0:
            return False
        room_i, room_j = self.upper[i] - self.beta[i], self.beta[j] - self.lower[j]
        amount = min(slope[j] / curvature[j], room_i, room_j)
        self._assign(i, self.upper[i] if amount == room_i else self.beta[i] + amount)
        self._assign(j, self.lower[j] if amount == room_j else self.beta[j] - amount)
        return True

    def step_single(self) -> bool:
        """Move the beta_i that gains most to clip(beta_i + r_i / K_ii); False if none gains."""
        target = self.beta + self.residual / np.maximum(self.diagonal, self.flat)
        target = np.minimum(np.maximum(target, self.lower), self.upper)
        change = target - self.beta
        gain = change * (self.residual - self.diagonal * change / 2)
        i = int(gain.argmax())
        if gain[i] <= 0:
            return False
        self._assign(i, target[i])
        return True

    def step_newton(self) -> bool:
        """Move all beta_i inside the box at once; return True if one of them reaches a bound.

        SMO zigzags where K is nearly singular. On the free set the best move d solves
        K d + b = r with sum_i d_i = 0, and a line search along d cuts the zigzag short.
        """
        free = np.flatnonzero((self.lower < self.beta) & (self.beta < self.upper))
        if not 2 <= len(free) <= _MAX_NEWTON_SIZE:
            return False
        block = np.array([self.gram[i][free] for i in free.tolist()])
        residual, beta = self.residual[free], self.beta[free]
        if self.offset:
            # b absorbs the common part of r, whose rounding would drown the rest.
            residual -= residual.mean()
        sides = np.column_stack([residual, np.ones(len(free))])
        direction, shift = np.linalg.solve(block + self.flat * np.eye(len(free)), sides).T
        if self.offset:
            direction = direction - shift * direction.sum() / shift.sum()
            direction -= direction.mean()
        slope, curvature = residual @ direction, direction @ block @ direction
        if not slope > 0:
            return False
        bound = np.where(direction > 0, self.upper[free], self.lower[free])
        with np.errstate(all="ignore"):
            room = np.where(direction == 0, np.inf, (bound - beta) / direction)
        # Past the Newton point, a step would only magnify the rounding in the direction.
        length = min(1.0, slope / curvature if curvature > 0 else np.inf, room.min())
        target = np.where(room <= length, bound, beta + length * direction)
        for i, value in zip(free.tolist(), target.tolist(), strict=True):
            self._assign(i, value)
        return bool(room.min() <= length)

    def _assign(self, i: int, value: float) -> None:
        value = min(max(value, self.lower[i]), self.upper[i])
        self.residual -= (value - self.beta[i]) * self.gram[i]
        self.beta[i] = value
