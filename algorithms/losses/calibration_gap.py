"""H, H-minus, the psi transform and the test for calibration, for any margin loss.

The loss need not be convex, so each infimum is searched on a grid of scores and then refined.
These are floats: they can miss a dip narrower than the grid or beyond its reach, and prove nothing.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

import numpy as np

from algorithms.tables import Real, require_number

# Steps of 1/32 up to 8, and of 9% from 2^-40 to 2^40.
_SIZES = sorted({*(k / 32 for k in range(257)), *(2 ** (k / 8) for k in range(-320, 321))})
# The values of 2p - 1 that the test tries. A smooth loss has a gap of about their square.
_TILTS = (*(k / 32 for k in range(32, 0, -1)), *(2.0**-k for k in range(6, 13)))
_ROUNDING = 1e-13
_DIPS = 3
_GOLDEN = (math.sqrt(5) - 1) / 2
_REFINEMENTS = 60

FloatLoss = Callable[[float], Real]


def least_conditional_risk(loss: FloatLoss, p: Real) -> float:
    """Return H(p) = inf_t C(t, p)."""
    return min(_Scores(loss).least_by_sign(p))


def least_wrong_sign_risk(loss: FloatLoss, p: Real) -> float:
    """Return H^-(p), the infimum of C(t, p) over the scores with t (2p - 1) <= 0."""
    return _Scores(loss).least_by_sign(p)[0]


def psi_transform(loss: FloatLoss, steps: int = 100) -> Callable[[Real], float]:
    """Return psi, the convex envelope of u -> (H^- - H)((1 + u)/2) on [0, 1].

    It is computed at the multiples of 1/steps, and is linear between them.
    """
    if not isinstance(steps, int) or not 1 <= steps <= 10_000:
        raise ValueError(f"steps must be an integer from 1 to 10,000, not {steps}")
    scores = _Scores(loss)
    tilts = (k / steps for k in range(steps + 1))
    corners = convex_envelope((u, scores.gap((1 + u) / 2)) for u in tilts)
    places, heights = zip(*corners, strict=True)

    def psi(u: Real) -> float:
        if not 0 <= u <= 1:
            raise ValueError(f"psi is defined on [0, 1], not at {u}")
        return float(np.interp(float(u), places, heights))

    return psi


def uncalibrated_at(loss: FloatLoss) -> float | None:
    """Return a p > 1/2 at which H^-(p) = H(p) up to rounding, or None if none is found."""
    scores = _Scores(loss)
    return next((p for u in _TILTS if scores.gap(p := (1 + u) / 2) == 0), None)


def is_calibrated(loss: FloatLoss) -> bool:
    """Return whether H^-(p) > H(p) at each p that is tried, the nearest to 1/2 being 0.50012."""
    return uncalibrated_at(loss) is None


def convex_envelope(points: Iterable[tuple[Real, Real]]) -> list[tuple[Real, Real]]:
    """Return the corners of the greatest convex function below the points, from left to right."""
    corners: list[tuple[Real, Real]] = []
    for x, y in sorted(points):
        require_number(x + y, "a coordinate")
        if corners and corners[-1][0] == x:
            continue
        while len(corners) > 1:
            (x0, y0), (x1, y1) = corners[-2:]
            if (y1 - y0) * (x - x0) < (y - y0) * (x1 - x0):
                break
            corners.pop()
        corners.append((x, y))
    return corners


class _Scores:
    """A loss with its values on the grid, which serve for every p."""

    def __init__(self, loss: FloatLoss):
        self.loss = loss
        self.right, self.wrong = (
            np.array([self.value(side * t) for t in _SIZES]) for side in (1, -1)
        )

    def value(self, t: float) -> float:
        try:
            with np.errstate(over="raise"):
                value = float(self.loss(t))
        except (OverflowError, FloatingPointError):
            return math.inf
        if not value >= 0:
            raise ValueError(f"a loss must be a number, at least 0, but at {t:g} it is {value}")
        return value

    def gap(self, p: float) -> float:
        """H^-(p) - H(p), or 0 if rounding could explain it."""
        wrong, right = self.least_by_sign(p)
        return wrong - right if wrong - right > _ROUNDING * wrong else 0.0

    def least_by_sign(self, p: Real) -> tuple[float, float]:
        """The least risk of a score of the wrong sign, and of the right sign. Both include 0."""
        if not 0 <= p <= 1:
            raise ValueError(f"p must be a probability in [0, 1], not {p}")
        likelier = float(max(p, 1 - p))
        return self.least(1 - likelier), self.least(likelier)

    def least(self, p: float) -> float:
        """The infimum of C(t, p) over t >= 0."""
        sides = [(p, 1, self.right), (1 - p, -1, self.wrong)]
        sides = [side for side in sides if side[0] > 0]  # so that 0 * inf is 0

        def risk(t: float) -> float:
            return sum(weight * self.value(sign * t) for weight, sign, _ in sides)

        risks = np.sum([weight * values for weight, _, values in sides], axis=0).tolist()
        if min(risks) == math.inf:
            raise ValueError("the conditional risk is infinite at every score of one sign")
        brackets = (_SIZES[max(i - 1, 0) : i + 2] for i in _lowest_dips(risks))
        return float(min(*risks, *(_refined(risk, near[0], near[-1]) for near in brackets)))


def _lowest_dips(heights: Sequence[float]) -> list[int]:
    """The indices at which a descent ends, for the few lowest of them."""
    falls = [True, *(after < before for before, after in pairwise(heights)), False]
    dips = (i for i in range(len(heights)) if falls[i] and not falls[i + 1])
    return sorted(dips, key=heights.__getitem__)[:_DIPS]


def _refined(f: Callable[[float], float], low: float, high: float) -> float:
    """Golden-section search. Unlike scipy's, it goes on to full precision at a kink or a jump."""
    left, right = high - _GOLDEN * (high - low), low + _GOLDEN * (high - low)
    at_left, at_right = f(left), f(right)
    for _ in range(_REFINEMENTS):
        if at_left <= at_right:
            high, right, at_right = right, left, at_left
            left = high - _GOLDEN * (high - low)
            at_left = f(left)
        else:
            low, left, at_left = left, right, at_right
            right = low + _GOLDEN * (high - low)
            at_right = f(right)
    return min(at_left, at_right)
