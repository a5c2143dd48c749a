"""Greedy sums of decision stumps: AdaBoost, and boosting for the squared error."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral

import numpy as np

from algorithms.arrays import Matrix, Vector, require_signs

PERFECT_STEP = 1.0
"""The step of a stump with no error, where the formula gives infinity. It decides alone."""

MIN_EDGE = 1e-12
"""An error this close to 1/2 is no better than chance, up to rounding."""

MIN_STEP = 1e-12
"""A least-squares step of this size, relative to the largest target, is only rounding."""


@dataclass(frozen=True)
class Stump:
    """f(x) = polarity if x[feature] > threshold, else -polarity. Constant at threshold -inf."""

    feature: int
    threshold: float
    polarity: int

    def __call__(self, points: Matrix) -> Vector:
        return self.polarity * np.where(points[:, self.feature] > self.threshold, 1.0, -1.0)


@dataclass(frozen=True)
class Round:
    """The stump f_t, its weighted error e_t, its step c_t and the normalizer N_t."""

    stump: Stump
    error: float
    step: float
    normalizer: float


def vote(coefficients: Vector | Sequence[float], stumps: Sequence[Stump], points: Matrix) -> Vector:
    """Return sum_t c_t f_t(x) at each point."""
    scores = np.zeros(len(points))
    for coefficient, stump in zip(coefficients, stumps, strict=True):
        scores += coefficient * stump(points)
    return scores


def require_rounds(rounds: int, least: int = 0) -> None:
    if not isinstance(rounds, Integral) or rounds < least:
        raise ValueError(f"rounds must be an integer >= {least}, not {rounds!r}")


class StumpSearch:
    """Every stump on a sample. Features are sorted once, so that a search takes O(n d)."""

    def __init__(self, points: Matrix) -> None:
        if points.ndim != 2 or points.size == 0 or not np.isfinite(points).all():
            raise ValueError("the points must be a table of finite numbers, a row an example")
        self._order = np.argsort(points.T, axis=1, kind="stable")
        above = np.take_along_axis(points.T, self._order, axis=1)
        below = np.column_stack([np.full(len(above), -np.inf), above[:, :-1]])
        middle = below / 2 + above / 2
        # Between adjacent floats the midpoint may round up, to the wrong side of the cut.
        self._thresholds = np.where(middle < above, middle, below)
        self._separates = below < above

    def best(self, weights: Vector, y: Vector) -> Stump:
        """Return a stump of least weighted error (1 - sum_i D(i) y_i f(x_i)) / 2.

        For polarity 1, that sum is the total of D(i) y_i less twice its part below the cut.
        """
        signed = weights * y
        ordered = signed[self._order]
        below = ordered.cumsum(axis=1) - ordered
        correlation = signed.sum() - 2 * below
        strength = np.where(self._separates, np.abs(correlation), -1)
        feature, cut = divmod(int(strength.argmax()), len(y))
        polarity = 1 if correlation[feature, cut] >= 0 else -1
        return Stump(feature, float(self._thresholds[feature, cut]), polarity)


def boost(points: Matrix, y: Vector, rounds: int) -> list[Round]:
    """Run AdaBoost from D_1 = 1/n. The classifier is the sign of h = sum_t c_t f_t.

        f_t minimizes e_t = sum_i D_t(i) 1{f_t(x_i) != y_i}
        c_t = log((1 - e_t)/e_t) / 2
        D_(t+1)(i) = D_t(i) exp(-c_t y_i f_t(x_i)) / N_t, where N_t normalizes

    Two cases end it early. With no edge (e_t = 1/2) the stump is dropped, since no later round
    could differ. A perfect stump (e_t = 0) is kept, with c_t = PERFECT_STEP. In all cases,
    mean exp(-y h) = prod_t N_t.
    """
    points, y = np.asarray(points, dtype=np.float64), np.asarray(y, dtype=np.float64)
    require_signs(y, len(points))
    require_rounds(rounds)
    search = StumpSearch(points)
    weights = np.full(len(y), 1 / len(y))
    history = []
    for _ in range(rounds):
        stump = search.best(weights, y)
        margins = y * stump(points)
        error = float(weights[margins < 0].sum())
        if error >= 1 / 2 - MIN_EDGE:
            break
        step = math.log((1 - error) / error) / 2 if error > 0 else PERFECT_STEP
        tilted = weights * np.exp(-step * margins)
        normalizer = float(tilted.sum())
        weights = tilted / normalizer
        history.append(Round(stump, error, step, normalizer))
        if error == 0:
            break
    return history


def boost_least_squares(points: Matrix, y: Vector, rounds: int) -> list[tuple[float, Stump]]:
    """Return the pairs (c_t, f_t) of g_t = g_(t-1) + c_t f_t, from g_0 = 0, for real targets y.

    Each pair minimizes mean (y - g_t)^2. With the residuals r = y - g_(t-1), the best step for a
    stump is c = mean r f, and it lowers the error by c^2. The run ends when no stump lowers it.
    """
    points, y = np.asarray(points, dtype=np.float64), np.asarray(y, dtype=np.float64)
    search = StumpSearch(points)
    if y.shape != (len(points),) or not np.isfinite(y).all():
        raise ValueError(f"y must hold a finite number for each of the {len(points)} examples")
    require_rounds(rounds)
    uniform, residuals = np.full(len(y), 1 / len(y)), y
    history = []
    for _ in range(rounds):
        stump = search.best(uniform, residuals)
        outputs = stump(points)
        step = float(uniform @ (residuals * outputs))
        if step <= MIN_STEP * np.abs(y).max():
            break
        residuals = residuals - step * outputs
        history.append((step, stump))
    return history
