"""Minimizers of the empirical risk against their rivals, and their exact test errors."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise, product
from random import Random

from algorithms import bayes_risk, empirical_risk, loss_table, risk, zero_one_loss
from algorithms.linear.polynomial_fit import (
    fit_polynomial,
    noisy_sine,
    polynomial_error,
    polynomial_value,
)
from algorithms.risks.densities import frequencies, sample_likelihood
from algorithms.risks.learners import Predictor
from algorithms.tables import Real, mean
from theorems.library.contract import ROUNDING, Check
from theorems.library.experiments import Trial

_POINTS = 11
_VARIANCE = Fraction(1, 5) ** 2
# The lecture does not give its inputs: these cover from two thirds of a period to a whole one.
_SPACINGS = (Fraction(2, 5), Fraction(1, 2), Fraction(3, 5))


def fewest_errors(random: Random, check: Check) -> Iterator[Trial]:
    def stump(cut: int, side: int) -> Callable[[int], int]:
        return lambda x: side if x >= cut else -side

    stumps = [stump(cut, side) for cut in range(5) for side in (-1, 1)]
    while True:
        sample = [(random.randrange(5), random.choice((-1, 1))) for _ in range(7)]
        errors = [sum(g(x) != y for x, y in sample) for g in stumps]
        chosen = check.call([[float(g(x) != y) for x, y in sample] for g in stumps])
        yield Trial(errors[chosen] == min(errors), {"sample": sample, "chosen": chosen})


def _fitted(check: Check, sample: Sequence[tuple[Real, Real]], degree: int) -> list[Fraction]:
    return list(map(Fraction, check.call(sample, degree)))


def least_squares(random: Random, check: Check) -> Iterator[Trial]:
    while True:
        sample = [(random.randint(-3, 3), random.randint(-5, 5)) for _ in range(6)]
        fit = _fitted(check, sample, random.randint(0, 3))
        rival = [c + Fraction(random.randint(-2, 2), 1000) for c in fit]
        holds = polynomial_error(fit, sample) <= polynomial_error(rival, sample) + ROUNDING
        yield Trial(holds, {"sample": sample, "fit": fit, "rival": rival}, rival != fit)


def greatest_likelihood(random: Random) -> Iterator[Trial]:
    while True:
        sample = random.choices("abc", k=random.randint(1, 8))
        best = frequencies(sample)
        rival = frequencies([*sample * random.randint(1, 5), random.choice("abc")])
        holds = rival == best or sample_likelihood(rival, sample) < sample_likelihood(best, sample)
        yield Trial(holds, {"sample": sample, "rival": rival}, rival != best)


def _training_error(g: Predictor, sample: Sequence[tuple[int, int]]) -> Real:
    return empirical_risk(loss_table([g], sample, zero_one_loss)[0])


def nearest_neighbor(random: Random, check: Check, conflicts: bool = False) -> Iterator[Trial]:
    while True:
        urn = random.choices(list(product(range(8), (-1, 1))), k=20)
        law, sample = frequencies(urn), random.choices(urn, k=random.randint(1, 6))
        if conflicts or len(set(sample)) == len(dict(sample)):
            g, least = check.call(sample), bayes_risk(law)
            error, true = _training_error(g, sample), risk(law, {x: g(x) for x, _ in law})
            case = {"sample": sample, "Ln": error, "L": true, "L*": least}
            yield Trial(error == 0 and true >= least, case, least > 0)


def training_errors(random: Random, check: Check) -> Iterator[Trial]:
    for spacing in _SPACINGS * 3:
        sample = noisy_sine([spacing * i for i in range(_POINTS)], seed=random.getrandbits(32))
        errors = [polynomial_error(_fitted(check, sample, d), sample) for d in range(_POINTS + 1)]
        holds = all(a + ROUNDING >= b for a, b in pairwise(errors)) and max(errors[-2:]) <= ROUNDING
        yield Trial(holds, {"sample": sample, "errors": errors})


def _midway_error(spacing: Fraction, degree: int) -> Real:
    """Noise, squared bias and variance: the fit is linear in the targets, so no draw is needed."""
    inputs = [spacing * i for i in range(_POINTS)]
    midpoints = [x + spacing / 2 for x in inputs[:-1]]
    clean = fit_polynomial(noisy_sine(inputs, noise=0), degree)
    responses = [fit_polynomial([(x, int(x == at)) for x in inputs], degree) for at in inputs]
    gain = mean([sum(polynomial_value(p, x) ** 2 for p in responses) for x in midpoints])
    return _VARIANCE + polynomial_error(clean, noisy_sine(midpoints, noise=0)) + _VARIANCE * gain


def midway_errors(random: Random, falling: bool = False) -> Iterator[Trial]:
    for spacing in _SPACINGS:
        low, middle, high = (_midway_error(spacing, degree) for degree in (1, 5, 10))
        holds = low >= middle >= high if falling else middle < min(low, high)
        errors = {"degree 1": float(low), "degree 5": float(middle), "degree 10": float(high)}
        yield Trial(holds, {"spacing": spacing, **errors})
