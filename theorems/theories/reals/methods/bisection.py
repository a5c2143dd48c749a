"""Cutting an interval into pieces on each of which a Taylor model is positive."""

from contextlib import suppress
from fractions import Fraction

from flint import arb

from theorems import numbers
from theorems.kernel import Refused
from theorems.prover import limits
from theorems.prover.effort import Effort
from theorems.prover.memory import remembered
from theorems.prover.proofs import Stuck
from theorems.terms.term import Term
from theorems.theories.reals.taylor import coefficients, is_positive


class Tight(Stuck):
    """The function is 0 or not smooth close to `point`."""

    def __init__(self, point: Fraction):
        self.point = point


@remembered
def parts(term: Term) -> int:
    return sum(1 for _ in term.subterms())


def series_at(effort: Effort, f: Term, point: Fraction, length: int = 1) -> list[arb] | None:
    """The first Taylor coefficients, or None where f may not be smooth."""
    effort.spend(limits.SERIES_PART_COST * parts(f) / 2)
    with suppress(ArithmeticError, Refused):
        return coefficients(f, numbers.rational(point), numbers.rational(point), length)
    return None


def cuts(effort: Effort, f: Term, order: int, low: Fraction, high: Fraction) -> list[Fraction]:
    """For the rule `taylor`, to show that derivative of f positive. Raises Stuck."""
    found, pending = [low], [high]
    while pending:
        start, end = found[-1], pending[-1]
        effort.spend(limits.SERIES_PART_COST * parts(f))
        with suppress(ArithmeticError):
            if is_positive(f, order, numbers.rational(start), numbers.rational(end)):
                found.append(pending.pop())
                continue
        middle = _between(start, end)
        there = series_at(effort, f, middle, order + 1)
        if len(found) > limits.TAYLOR_PIECES or (there and there[order] < 0):
            raise Stuck
        if not there or not there[order] > 0 or end - start < max(abs(start), abs(end)) / 2**24:
            raise Tight(middle)
        pending.append(middle)
    # The rule goes over the pieces again.
    effort.spend(limits.SERIES_PART_COST * parts(f) * len(found))
    return found


def _between(low: Fraction, high: Fraction) -> Fraction:
    """The middle, by orders of magnitude where the ends differ in those."""
    if high < 0:
        return -_between(-high, -low)
    if low > 0 and high > 16 * low:
        return Fraction(low * 2 ** (int(high / low).bit_length() // 2))
    return Fraction(0) if low < 0 < high else (low + high) / 2
