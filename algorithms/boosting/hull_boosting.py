"""Greedy minimization of A(g) = mean phi(-lam y g(x)) over the convex hull of the stumps."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

from algorithms.arrays import Matrix, Vector, require_signs
from algorithms.boosting import Stump, StumpSearch, require_rounds

MAX_LAM = 100
"""It keeps exp(lam) and exp(-lam) far inside the range of floats."""

MIN_DESCENT = 1e-12
"""A fall of the objective by this share of it is only rounding."""

LOSSES: dict[str, tuple[Callable[[Vector], Vector], Callable[[Vector], Vector]]] = {
    "exponential": (np.exp, np.exp),
    "logistic": (lambda u: np.logaddexp(0, u), expit),
}
"""Each convex increasing phi, with its derivative."""


@dataclass(frozen=True)
class HullRound:
    """The stump f_t, its step c_t and the objective A(g_t)."""

    stump: Stump
    step: float
    objective: float


@dataclass(frozen=True)
class HullRun:
    """The rounds, and `gap`, a bound on A(g) - inf A for the last g."""

    rounds: list[HullRound]
    gap: float

    @property
    def weights(self) -> Vector:
        """The weight of each stump in the last g: c_t prod_(s > t) (1 - c_s). They sum to 1."""
        steps = np.array([kept.step for kept in self.rounds])
        kept_shares = np.append(np.cumprod(1 - steps[:0:-1])[::-1], 1)
        return np.asarray(steps * kept_shares)


class _Objective:
    """A as a function of the margins m = y g(x), and the moves that lower it."""

    def __init__(self, points: Matrix, y: Vector, lam: float, loss: str) -> None:
        self._points, self._y, self._lam = points, y, lam
        self._search = StumpSearch(points)
        self._phi, self._slope = LOSSES[loss]

    def __call__(self, margins: Vector) -> float:
        return float(self._phi(-self._lam * margins).mean())

    def mixed(self, margins: Vector, stump: Stump, step: float) -> Vector:
        return (1 - step) * margins + step * self._y * stump(self._points)

    def _pull(self, margins: Vector) -> Vector:
        """Minus the gradient of A."""
        return self._lam * self._slope(-self._lam * margins) / len(margins)

    def steepest(self, margins: Vector) -> Stump:
        return self._search.best(self._pull(margins), self._y)

    def gap(self, margins: Vector) -> float:
        """A lies above its tangent plane, which is lowest at the steepest stump."""
        direction = self.mixed(margins, self.steepest(margins), 1) - margins
        return max(0.0, float(self._pull(margins) @ direction))

    def best_stump(self, margins: Vector, step: float) -> Stump:
        """At a fixed step, an example has one loss if the stump is right, and one if not."""
        right, wrong = (self._phi(-self._lam * ((1 - step) * margins + s)) for s in (step, -step))
        return self._search.best(wrong - right, self._y)

    def best_step(self, margins: Vector, stump: Stump) -> HullRound:
        direction = self.mixed(margins, stump, 1) - margins

        def descent(step: float) -> float:
            return float(self._pull(margins + step * direction) @ direction)

        step = 0.0 if descent(0) <= 0 else 1.0 if descent(1) >= 0 else brentq(descent, 0, 1)
        return HullRound(stump, step, self(margins + step * direction))

    def greedy(self, margins: Vector, trial_step: float) -> HullRound:
        starts = dict.fromkeys([self.best_stump(margins, trial_step), self.steepest(margins)])
        best = min((self.best_step(margins, f) for f in starts), key=lambda move: move.objective)
        while (stump := self.best_stump(margins, best.step)) != best.stump:
            move = self.best_step(margins, stump)
            if move.objective >= best.objective:
                break
            best = move
        return best


def boost_in_hull(
    points: Matrix, y: Vector, rounds: int, lam: float, loss: str = "exponential"
) -> HullRun:
    """From the best single stump g_1, take g_t = (1 - c_t) g_(t-1) + c_t f_t with c_t in [0, 1].

    A is not jointly convex in (c, f), so a round alternates between the best c and the best f. It
    starts from the steepest stump or from the best one at c = 2/(t + 1), whichever does better.
    That is enough for A(g_t) - inf A <= 8 M lam^2/(t + 2), where phi'' <= M on [-lam, lam].
    The run ends early when no stump descends.
    """
    points, y = np.asarray(points, dtype=np.float64), np.asarray(y, dtype=np.float64)
    require_signs(y, len(points))
    require_rounds(rounds, least=1)
    if not (isinstance(lam, Real) and 0 < lam <= MAX_LAM):
        raise ValueError(f"lam must be a number in (0, {MAX_LAM}], not {lam!r}")
    if not isinstance(loss, str) or loss not in LOSSES:
        raise ValueError(f"loss must be {' or '.join(map(repr, LOSSES))}, not {loss!r}")
    objective = _Objective(points, y, float(lam), loss)
    first = objective.steepest(np.zeros(len(y)))
    margins = y * first(points)
    history = [HullRound(first, 1.0, objective(margins))]
    for t in range(2, rounds + 1):
        move = objective.greedy(margins, 2 / (t + 1))
        if move.objective >= (1 - MIN_DESCENT) * history[-1].objective:
            break
        margins = objective.mixed(margins, move.stump, move.step)
        history.append(move)
    return HullRun(history, objective.gap(margins))
