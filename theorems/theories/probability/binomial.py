"""Binomial probabilities as rigorous balls, for any n."""

from collections.abc import Callable

from flint import arb, ctx, fmpq

from theorems import numbers
from theorems.numbers import ONE, ZERO, Real

Spend = Callable[[int], None]


def between(n: int, p: fmpq, low: int, high: int, spend: Spend) -> Real:
    """P(low <= S <= high), where S counts the successes of n trials and 0 < p < 1."""
    if high < n * p:
        # Subtracting two small tails loses no digits.
        return between(n, 1 - p, n - high, n - low, spend)
    return _at_least(n, p, low, spend) - _at_least(n, p, high + 1, spend)


def _at_least(n: int, p: fmpq, k: int, spend: Spend) -> Real:
    if k <= 0 or k > n:
        return ONE if k <= 0 else ZERO
    if k <= n * p:
        return 1 - _at_least(n, 1 - p, n - k + 1, spend)
    negligible = arb(2) ** -ctx.prec
    spend(n.bit_length() ** 2 // 64)
    with numbers.precision(ctx.prec + 2 * n.bit_length()):
        ways = arb(n + 1).lgamma() - arb(k + 1).lgamma() - arb(n - k + 1).lgamma()
        term = total = (ways + k * arb(p).log() + (n - k) * arb(1 - p).log()).exp()
        odds = arb(p / (1 - p))
        for j in range(k, n):
            spend(2)
            ratio = odds * (n - j) / (j + 1)
            # The ratios decrease, so a geometric series bounds all that is left.
            remainder = term * ratio / (1 - ratio)
            if ratio < 1 and remainder < total * negligible:
                return total.union(total + remainder)
            term *= ratio
            total += term
        return total
