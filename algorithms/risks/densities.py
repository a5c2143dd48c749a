"""Estimating a mass function {x: probability} under the log loss."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TypeVar

from algorithms.losses import log_loss
from algorithms.tables import Real, require_law

X = TypeVar("X")


def frequencies(sample: Iterable[X]) -> dict[X, Fraction]:
    """Return q(x) = card{i: x_i = x}/n, the mass function of greatest likelihood."""
    counts = Counter(sample)
    if not (n := counts.total()):
        raise ValueError("the sample is empty: a frequency needs at least one example")
    return {x: Fraction(count, n) for x, count in counts.items()}


def sample_likelihood(masses: Mapping[X, Real], sample: Iterable[X]) -> Real:
    """Return prod_i q(x_i). An outcome that `masses` does not list has the mass 0."""
    require_law(masses.values(), "the mass function")
    return math.prod(masses.get(x, 0) for x in sample)


def log_loss_risk(law: Mapping[X, Real], masses: Mapping[X, Real]) -> float:
    """Return R(q) = -sum_x P(x) log q(x), which is inf if q misses an outcome that can occur."""
    require_law(law.values(), "the law")
    require_law(masses.values(), "the mass function")
    return math.fsum(p * log_loss(masses.get(x, 0)) for x, p in law.items() if p > 0)
