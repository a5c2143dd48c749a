"""Training and test errors of the nearest neighbor and of polynomials, computed exactly."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise, product
from math import factorial
from random import Random

from algorithms import bayes_risk, empirical_risk, loss_table, risk, zero_one_loss
from algorithms.linear.polynomial_fit import (
    fit_polynomial,
    noisy_sine,
    polynomial_error,
    polynomial_value,
)
from algorithms.risks.densities import frequencies
from algorithms.risks.learners import Predictor, one_nearest_neighbor
from algorithms.tables import Real, mean
from theorems.library.experiments import Trial

_POINTS = 11
_VARIANCE = Fraction(1, 5) ** 2
# The lecture does not give its inputs: these cover from two thirds of a period to a whole one.
_SPACINGS = (Fraction(2, 5), Fraction(1, 2), Fraction(3, 5))


def _training_error(g: Predictor, sample: Sequence[tuple[int, int]]) -> Real:
    return empirical_risk(loss_table([g], sample, zero_one_loss)[0])


def nearest_neighbor(random: Random, conflicts: bool = False) -> Iterator[Trial]:
    while True:
        urn = random.choices(list(product(range(8), (-1, 1))), k=20)
        law, sample = frequencies(urn), random.choices(urn, k=random.randint(1, 6))
        if conflicts or len(set(sample)) == len(dict(sample)):
            g, least = one_nearest_neighbor(sample), bayes_risk(law)
            error, true = _training_error(g, sample), risk(law, {x: g(x) for x, _ in law})
            case = {"sample": sample, "Ln": error, "L": true, "L*": least}
            yield Trial(error == 0 and true >= least, case, least > 0)


def conflicting_labels() -> dict[str, Real]:
    sample = [(0, -1), (0, 1)]
    return {"Ln": min(_training_error({0: label}.get, sample) for label in (-1, 1))}


def training_errors(random: Random) -> Iterator[Trial]:
    for spacing in _SPACINGS * 3:
        sample = noisy_sine([spacing * i for i in range(_POINTS)], seed=random.getrandbits(32))
        errors = [polynomial_error(fit_polynomial(sample, d), sample) for d in range(_POINTS + 1)]
        holds = all(a >= b for a, b in pairwise(errors)) and errors[-2:] == [0, 0]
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


def two_minimizers() -> dict[str, Real]:
    sample = noisy_sine(range(_POINTS))
    values: dict[str, Real] = {}
    for name, factor in (("p", 1), ("q", 2)):
        # x (x - 1) ... (x - 10) is 11! at 11, so one more point sets its coefficient.
        beyond = polynomial_value(fit_polynomial(sample, _POINTS - 1), _POINTS)
        fit = fit_polynomial([*sample, (_POINTS, beyond + factor * factorial(_POINTS))], _POINTS)
        values |= {f"error_{name}": polynomial_error(fit, sample), f"leading_{name}": fit[-1]}
    return values
