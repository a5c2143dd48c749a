"""The separator of widest margin: minimize |g|^2 under y_i (g(x_i) + b) >= 1.

Its dual is the soft one without a ceiling on the multipliers. Each feasible beta, with
g = sum_i beta_i K(x_i, .), encloses the widest margin:

    min_i y_i (g(x_i) + b) / |g|   <=   widest margin   <=   |g| / sum_i |beta_i|

The ascent ends when the two sides meet, or when the right one shows that there is no margin.
"""

import math

import numpy as np

from algorithms.arrays import Matrix, Vector, require_signs
from algorithms.kernels import LazyGram
from algorithms.kernels.smo import Dual, Solution, ascend

NARROWEST = 1e-6
"""The least margin that floats tell from none, relative to the largest sqrt(K_ii)."""


class NotSeparable(ValueError):
    """The kernel's space has no function that separates the two classes with a margin."""


def solve_hard_margin(
    gram: Matrix | LazyGram,
    y: Vector,
    *,
    offset: bool = True,
    tol: float = 1e-8,
    max_iter: int = 1_000_000,
) -> Solution:
    """Return a score whose least y_i (g(x_i) + b) is 1. The objective is |g|^2.

    The solution is `converged` if its gap is at most tol times the objective.
    """
    y = np.asarray(y, dtype=np.float64)
    require_signs(y, len(gram))
    if offset and len(set(y)) == 1:
        raise ValueError("y holds one class: a margin lies between two")
    dual = _HardDual(gram, y, offset)
    steps = ascend(dual, tol, max_iter)
    gap, least = dual.gap(), dual.least_margin()
    if least <= 0:
        raise ValueError(
            f"no separator was found in {steps} steps, and none has a margin above "
            f"{dual.widest():.3g}: rescale the features, raise max_iter, or use a soft margin"
        )
    objective = (dual.norm() / least) ** 2
    intercept = dual.intercept() / least
    return Solution(dual.beta / least, intercept, objective, gap * objective, steps, gap <= tol)


class _HardDual(Dual):
    def __init__(self, gram: Matrix | LazyGram, y: Vector, offset: bool) -> None:
        super().__init__(gram, y, np.ones(len(y)), 1.0, offset)
        self.lower, self.upper = np.where(y > 0, 0, -np.inf), np.where(y > 0, np.inf, 0)
        self.narrowest = NARROWEST * math.sqrt(self.diagonal.max())

    def intercept(self) -> float:
        """Return the b that is halfway between the two classes, or 0 without an offset."""
        if not self.offset:
            return 0.0
        return float(self.residual[self.y > 0].max() + self.residual[self.y < 0].min()) / 2

    def least_margin(self) -> float:
        return float(1 - (self.y * (self.residual - self.intercept())).max())

    def norm(self) -> float:
        return math.sqrt(max(float(self.beta @ (self.y - self.residual)), 0))

    def widest(self) -> float:
        return self.norm() / float(self.y @ self.beta)

    def gap(self) -> float:
        """Return 1 - (margin reached / widest)^2, which is (primal - dual)/primal."""
        if self.widest() <= self.narrowest:
            raise NotSeparable(
                "the classes are not separable with this kernel, or only by a margin below "
                f"{self.narrowest:.3g}: rescale the features, or use a soft margin"
            )
        reached = max(self.least_margin(), 0) / self.norm()
        return max(1 - (reached / self.widest()) ** 2, 0.0)
