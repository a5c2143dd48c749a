"""The exact law of the largest gap between an empirical distribution function and the true one."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

from algorithms.tables import require_law

MAX_CDF_STEPS = 5_000_000
"""The largest value of atoms * n^2 that `cdf_deviation_tail` accepts."""


def cdf_deviation_tail(weights: Sequence[Fraction | int], n: int, eps: Fraction) -> Fraction:
    """Return P(sup_t |F_n(t) - F(t)| > eps), for n draws of ordered atoms with these weights.

    This is the tail of the uniform deviation of thresholds. Atom by atom, `within[k]` weighs the
    samples that have k draws so far and have not yet strayed by more than eps.
    """
    exact = [Fraction(weight) for weight in weights]
    require_law(exact, "weights")
    if not isinstance(n, int) or n < 1:
        raise ValueError(f"n must be an integer >= 1, not {n!r}")
    if len(exact) * n**2 > MAX_CDF_STEPS:
        raise ValueError(
            f"{len(exact)} atoms and n = {n} exceed the limit of {MAX_CDF_STEPS} for atoms * n^2"
        )
    scale, reach = math.lcm(*(weight.denominator for weight in exact)), n * Fraction(eps)
    within = {0: 1}
    for weight, cdf in zip(exact, accumulate(exact), strict=True):
        share = int(weight * scale)
        low, high = math.ceil(n * cdf - reach), math.floor(n * cdf + reach)
        within = {
            k: sum(
                w * math.comb(n - j, k - j) * share ** (k - j) for j, w in within.items() if j <= k
            )
            for k in range(max(low, 0), min(high, n) + 1)
        }
    return 1 - Fraction(within.get(n, 0), scale**n)
