"""The law on which a given estimator of the Bayes risk does badly.

Until an input repeats, labels fixed at random (L* = 0) look like fresh coin flips (L* = 1/2).
"""

import math
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from numbers import Integral
from typing import Any

from algorithms.losses import absolute_error
from algorithms.risks.bayes import bayes_risk
from algorithms.risks.joint_laws import iid_samples, require_few_samples
from algorithms.tables import Real

Estimator = Callable[[Sequence[tuple[Any, Any]]], Real]
MOST_INPUTS = 10


def bayes_risk_estimation_error(
    estimator: Estimator, law: Mapping[tuple[Any, Any], Real], n: int
) -> Real:
    """Return E |estimator(D) - L*|, over the samples D of n pairs."""
    least = bayes_risk(law)
    return sum(p * absolute_error(estimator(sample), least) for sample, p in iid_samples(law, n))


def bayes_risk_estimation_bound(k: int, n: int) -> Fraction:
    """Return P(n uniform draws among k inputs all differ)/4."""
    if not isinstance(k, Integral) or k < 1:
        raise ValueError(f"the number of inputs is a positive integer, not {k!r}")
    require_few_samples(1, n)
    return Fraction(math.perm(k, n), 4 * k**n)


def misleading_law(estimator: Estimator, k: int, n: int) -> Mapping[tuple[int, int], Real]:
    """Return the law of largest error among coin flips and the 2^k labelings of range(k)."""
    if not isinstance(k, Integral) or not 1 <= k <= MOST_INPUTS:
        raise ValueError(f"the number of inputs is an integer from 1 to {MOST_INPUTS}, not {k!r}")
    require_few_samples(k, n, 2**k)
    coins = dict.fromkeys(product(range(k), (-1, 1)), Fraction(1, 2 * k))
    fixed = [dict.fromkeys(enumerate(b), Fraction(1, k)) for b in product((-1, 1), repeat=k)]
    estimate = cache(estimator)
    return max([coins, *fixed], key=lambda law: bayes_risk_estimation_error(estimate, law, n))
