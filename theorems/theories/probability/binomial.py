"""Binomial probabilities and means as rigorous balls, for any n."""

from collections.abc import Callable
from functools import cache
from itertools import pairwise
from math import isqrt

from flint import arb, ctx, fmpq

from theorems import numbers
from theorems.numbers import ONE, ZERO, Real, Undecided

Spend = Callable[[int], None]


def between(n: int, p: fmpq, low: int, high: int, spend: Spend) -> Real:
    """P(low <= S <= high), where S counts the successes of n trials and 0 < p < 1."""
    if high < n * p:
        # Subtracting two small tails loses no digits.
        return between(n, 1 - p, n - high, n - low, spend)
    return _at_least(n, p, low, spend) - _at_least(n, p, high + 1, spend)


def mean(n: int, p: fmpq, enclosure: Callable[[int, int], Real], spend: Spend) -> Real:
    """E g(S), where `enclosure(low, high)` holds g at every count from low to high.

    The counts near the mode are taken in blocks, which narrow as the precision rises.
    """
    mode, spread = int(((n + 1) * p).floor()), isqrt(int((n * p * (1 - p)).ceil()))
    step = max(1, 512 * spread // ctx.prec**2)
    reach = (8 * spread + 20) // step * step
    spend(2 * reach // step)
    cuts = [k for k in range(mode - reach, mode + reach + 1, step) if 0 < k <= n]
    # The masses add up to 1, so their error need only touch what differs from the usual value.
    usual = numbers.ball(enclosure(min(mode, n), min(mode, n))).mid()
    pending, total = list(pairwise([0, *cuts, n + 1])), usual

    @cache
    def mass(k: int) -> arb:
        spend(4)
        with numbers.precision(ctx.prec + 2 * n.bit_length()):
            return _mass(n, p, k)

    while pending:
        start, stop = pending.pop()
        try:
            value = enclosure(start, stop - 1)
        except Undecided:
            if stop - start == 1:
                raise
            pending += pairwise([start, (start + stop) // 2, stop])
        else:
            # No block crosses the mode, so its masses lie between those at its ends.
            total += (value - usual) * (stop - start) * mass(start).union(mass(stop - 1))
    return total


def _mass(n: int, p: fmpq, k: int) -> arb:
    ways = arb(n + 1).lgamma() - arb(k + 1).lgamma() - arb(n - k + 1).lgamma()
    return (ways + k * arb(p).log() + (n - k) * arb(1 - p).log()).exp()


def _at_least(n: int, p: fmpq, k: int, spend: Spend) -> Real:
    if k <= 0 or k > n:
        return ONE if k <= 0 else ZERO
    if k <= n * p:
        return 1 - _at_least(n, 1 - p, n - k + 1, spend)
    negligible = arb(2) ** -ctx.prec
    spend(n.bit_length() ** 2 // 64)
    with numbers.precision(ctx.prec + 2 * n.bit_length()):
        term = total = _mass(n, p, k)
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
