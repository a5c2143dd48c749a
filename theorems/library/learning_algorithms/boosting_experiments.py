"""What the boosting algorithms return, replayed in rationals and balls."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from random import Random

import numpy as np
from flint import arb
from scipy.optimize import minimize

from algorithms.arrays import Matrix, Vector
from algorithms.boosting import Stump, boost
from algorithms.boosting.classifiers import AdaBoost
from algorithms.boosting.hull_boosting import LOSSES
from algorithms.capacity.minimizers import erm_stump
from theorems import numbers
from theorems.library.contract import ROUNDING, Check
from theorems.library.experiments import Trial
from theorems.library.learning_algorithms.boosters import mixture_of
from theorems.library.learning_algorithms.boosting_runs import weighted_error, weights_of
from theorems.library.learning_algorithms.fitting import Unchecked, finite, fit, repeated
from theorems.library.learning_algorithms.training import Training, some_sample

_GRID, _BITS = 4, 128
_STUMPS = [Stump(j, cut - 0.5, sign) for j in (0, 1) for cut in range(_GRID) for sign in (-1, 1)]
# Each phi, and the largest value M of its second derivative on [-lam, lam].
_PHI: dict[str, tuple[Callable[[arb], arb], Callable[[int], arb]]] = {
    "exponential": (lambda u: u.exp(), lambda lam: arb(lam).exp()),
    "logistic": (lambda u: (1 + u.exp()).log(), lambda _: arb(1) / 4),
}


def _sample(random: Random) -> tuple[Matrix, Vector]:
    """Points of a small grid, with both labels."""
    labels = [-1, 1, *random.choices((-1, 1), k=random.randint(2, 8))]
    points = [[random.randrange(_GRID) for _ in range(2)] for _ in labels]
    return np.array(points, dtype=float), np.array(labels, dtype=float)


def _signs(values: Vector) -> list[int]:
    return [int(value) for value in values]


def _shown(points: Matrix, y: Vector, **more: object) -> dict[str, object]:
    return {"points": points.astype(int).tolist(), "y": _signs(y), **more}


@repeated
def squared_error_falls(random: Random, check: Check, stretch: int = 1) -> Trial:
    """With the best step c, it falls by c^2 for each example."""
    points, _ = _sample(random)
    y = np.array([random.randint(-9, 9) for _ in points], dtype=float)
    result, residuals, holds = check.call(points, y, 8), y, True
    with check.running():
        moves = [(stretch * float(step), stump(points)) for step, stump in result]
    for step, outputs in moves:
        best = max(residuals @ stump(points) for stump in _STUMPS) / len(y)
        before, residuals = (
            residuals,
            residuals - step * np.array(finite(check, "a stump", outputs)),
        )
        holds &= bool(np.mean(before**2) - np.mean(residuals**2) >= best**2 - 100 * ROUNDING)
    return Trial(holds, _shown(points, y), bool(moves))


def stumps_are_best(random: Random, delay: int = 0) -> Iterator[Trial]:
    while True:
        points, y = _sample(random)
        labels, rows = _signs(y), points.tolist()
        predictions = [_signs(kept.stump(points)) for kept in boost(points, y, 4)]
        history = weights_of(labels, predictions)
        for t, chosen in enumerate(predictions):
            weights = history[t + delay]
            best = erm_stump(list(zip(rows, labels, strict=True)), weights)
            error = weighted_error(weights, labels, chosen)
            least = weighted_error(weights, labels, [best(x) for x in rows])
            yield Trial(error == least, _shown(points, y, t=t + 1, error=error, least=least))


def error_below_normalizers(random: Random) -> Iterator[Trial]:
    while True:
        points, y = _sample(random)
        model = AdaBoost(random.randint(1, 12)).fit(points, y)
        error = Fraction(int((model.predict(points) != y).sum()), len(y))
        bound = math.prod(map(Fraction, model.normalizers_))
        case = _shown(points, y, rounds=model.rounds, error=error, bound=float(bound))
        yield Trial(error <= bound, case, error > 0 and bound < 1)


def _in_hull(
    check: Check, random: Random, rounds: int, lam: int, loss: str
) -> tuple[Training, list[tuple[float, list[int]]]]:
    options = {"rounds": rounds, "lam": lam, "loss": loss}
    sample = tuple(some_sample(random.choice))
    training = Training({}, role=check.role.name, options=options, sample=sample)
    return training, mixture_of(fit(check, training), training)


def _mixtures(
    labels: Sequence[int], moves: Sequence[tuple[float, Sequence[int]]]
) -> list[list[Fraction]]:
    """The margins of each g_t."""
    history = [[Fraction(0)] * len(labels)]
    for step, outputs in moves:
        examples = zip(history[-1], labels, outputs, strict=True)
        history.append([m + Fraction(step) * (y * f - m) for m, y, f in examples])
    return history[1:]


def _objective(margins: Sequence[Fraction], lam: int, loss: str) -> arb:
    losses = (_PHI[loss][0](numbers.ball(numbers.rational(-lam * m))) for m in margins)
    return sum(losses, arb(0)) / len(margins)


@repeated
def hull_objective_falls(random: Random, check: Check, fixed_step: float | None = None) -> Trial:
    lam, loss = random.randint(1, 4), random.choice(list(_PHI))
    training, (first, *later) = _in_hull(check, random, 6, lam, loss)
    moves = [first, *((fixed_step or step, outputs) for step, outputs in later)]
    with numbers.precision(_BITS):
        values = [_objective(margins, lam, loss) for margins in _mixtures(training.labels, moves)]
        falls = all(after < before for before, after in pairwise(values))
    return Trial(falls, {"fit": training}, bool(later))


def _rival(points: Matrix, y: Vector, lam: int, loss: str) -> list[Fraction]:
    """The margins of an exact mixture of stumps, which is nearly the best."""
    margins = np.column_stack([y * stump(points) for stump in _STUMPS])
    phi, slope = LOSSES[loss]
    found = minimize(
        lambda w: phi(-lam * margins @ w).mean(),
        np.full(len(_STUMPS), 1 / len(_STUMPS)),
        jac=lambda w: -lam * slope(-lam * margins @ w) @ margins / len(y),
        bounds=[(0, 1)] * len(_STUMPS),
        constraints={"type": "eq", "fun": lambda w: w.sum() - 1, "jac": np.ones_like},
        method="SLSQP",
    )
    masses = np.rint(found.x.clip(0) * 10**6)
    return [Fraction(int(total), int(masses.sum())) for total in margins @ masses]


def hull_rate(random: Random, check: Check, stalled: bool = False) -> Iterator[Trial]:
    """A trial is informative where the first stump alone would break the bound."""
    while True:
        loss = random.choice(list(_PHI))
        lam = 1 if loss == "exponential" else random.randint(1, 4)
        try:
            training, moves = _in_hull(check, random, 1 if stalled else 80, lam, loss)
        except Unchecked:
            return
        history = _mixtures(training.labels, moves)
        rival = _rival(np.array(training.points), np.array(training.labels), lam, loss)
        for t in (1, 10, 40, 60, 80):
            with numbers.precision(_BITS):
                bound = _objective(rival, lam, loss) + 8 * _PHI[loss][1](lam) * lam**2 / (t + 2)
                holds = _objective(history[:t][-1], lam, loss) <= bound
                informative = _objective(history[0], lam, loss) > bound
            yield Trial(holds, {"fit": training, "T": t}, informative)
