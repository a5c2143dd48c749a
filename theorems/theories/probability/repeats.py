"""The mean of a function of R, the number of uniform draws that repeat an earlier one."""

from collections.abc import Callable
from functools import lru_cache
from math import isqrt

from flint import arb, ctx, fmpq

from theorems import numbers
from theorems.numbers import ONE, ZERO, Real, Undecided

# What holds the function's value at every R from one number to another.
Enclosure = Callable[[int, int], Real]
MOST_EXACT_DRAWS = 200
_NEGLIGIBLE = fmpq(1, 2**16)


def _possible(draws: int, points: int) -> tuple[int, int]:
    return max(0, draws - points), max(0, draws - 1)


@lru_cache(maxsize=32)
def _partitions(draws: int) -> list[int]:
    """Stirling's numbers: for each k, the ways to split the draws into k groups."""
    row = [1]
    for _ in range(draws):
        row = [k * a + b for k, (a, b) in enumerate(zip([*row, 0], [0, *row], strict=True))]
    return row


def exact_mean(draws: int, points: int, enclosure: Enclosure) -> Real:
    """Each R has its own weight, but a run of them with one rational value is not split."""
    ways, namings = [], 1
    for distinct, count in enumerate(_partitions(draws)):
        ways.append(count * namings)
        namings *= points - distinct
    ways.reverse()

    def part(low: int, high: int) -> Real:
        try:
            value = enclosure(low, high)
        except Undecided:
            if low == high:
                raise
        else:
            if low == high or isinstance(value, fmpq):
                return numbers.multiply(fmpq(sum(ways[low : high + 1]), points**draws), value)
        middle = (low + high) // 2
        return part(low, middle) + part(middle + 1, high)

    return part(*_possible(draws, points))


def enclosed_mean(draws: int, points: int, enclosure: Enclosure) -> Real:
    """From three cases: no repeat, a likely number of them, and any number."""
    least, most = _possible(draws, points)
    anywhere = enclosure(least, most)
    if isinstance(anywhere, fmpq) or least == most:
        return anywhere
    low, high, rest = _likely(draws, points)
    low, high, outside = max(low, least), min(high, most), arb(0).union(arb(rest))
    total, distinct = outside * anywhere, arb(0)
    if low == 0:
        with numbers.precision(ctx.prec + 2 * points.bit_length()):
            namings = arb(points + 1).lgamma() - arb(points - draws + 1).lgamma()
            distinct = (namings - draws * arb(points).log()).exp()
        low, total = 1, total + distinct * enclosure(0, 0)
    return total + (1 - distinct - outside) * (enclosure(low, high) if low <= high else ZERO)


def _likely(draws: int, points: int) -> tuple[int, int, fmpq]:
    """Two bounds on R, and one on the probability that it is outside them."""
    pairs = fmpq(draws * (draws - 1), 2 * points)
    if pairs < 32:
        # Draw i is a repeat with probability at most (i - 1)/points, whatever came before, so
        # P(R > r) is at most pairs^(r + 1)/(r + 1)!.
        high, rest = 0, pairs
        while rest > _NEGLIGIBLE:
            high += 1
            rest *= pairs / (high + 1)
        return 0, high, rest
    # One draw moves R by at most 1, and McDiarmid's 2*exp(-2*2.5^2) is negligible.
    mean = draws - points * (1 - numbers.ball(ONE - fmpq(1, points)) ** draws)
    reach = (5 * (isqrt(draws) + 1) + 1) // 2
    # So is Bernstein's bound for the unseen points, which are negatively associated.
    unseen = _above(mean - draws + points)
    reach = min(reach, 5 * (isqrt(max(0, unseen)) + 1) + 10)
    return -_above(-mean) - reach, _above(mean) + reach, _NEGLIGIBLE


def _above(value: arb) -> int:
    return int(numbers.floor(value.upper())) + 1
