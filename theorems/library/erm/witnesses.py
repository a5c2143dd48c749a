"""Counterexamples that are not left to the refuter, by erratum or by `entry: variant`."""

from fractions import Fraction
from math import factorial

from algorithms import empirical_risk, loss_table, zero_one_loss
from algorithms.linear.polynomial_fit import (
    fit_polynomial,
    noisy_sine,
    polynomial_error,
    polynomial_value,
)
from theorems.evaluation.world import World
from theorems.library.worlds import (
    binary_models,
    coin,
    constant_learner,
    family,
    law,
    minimizing,
    world,
)

_POINTS = 11


def conflicting_labels() -> World:
    rules, sample = [{0: label}.get for label in (-1, 1)], [(0, -1), (0, 1)]
    return world(Ln=Fraction(min(map(empirical_risk, loss_table(rules, sample, zero_one_loss)))))


def two_minimizers() -> World:
    sample = noisy_sine(range(_POINTS))
    values: dict[str, Fraction] = {}
    for name, factor in (("p", 1), ("q", 2)):
        # x (x - 1) ... (x - 10) is 11! at 11, so one more point sets its coefficient.
        beyond = polynomial_value(fit_polynomial(sample, _POINTS - 1), _POINTS)
        fit = fit_polynomial([*sample, (_POINTS, beyond + factor * factorial(_POINTS))], _POINTS)
        values |= {
            f"error_{name}": Fraction(polynomial_error(fit, sample)),
            f"leading_{name}": Fraction(fit[-1]),
        }
    return world(**values)


WORLDS = {
    "erm-consistency: finite-class: without Ln(h) <= Ln(g) for g in G": binary_models(
        family((0,), (1,)), law({0: 1}), n=5, eps="0.9", h=constant_learner(1)
    ),
    "failure-sources: 2*D for approximation + 2*D": minimizing(
        family((1,)), law({0: 1}), n=1, r=0, Lstar=0
    ),
    "failure-sources: D + r for 2*D + r": minimizing(
        family((0, 1), (1, 0)), coin("3/4"), n=2, r=0, Lstar=0
    ),
    "erm-zero-training-error": conflicting_labels,
    "degree-11-not-unique": two_minimizers,
}
