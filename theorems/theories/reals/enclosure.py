"""Rigorous numbers: exact values of closed terms, and Arb balls over a box."""

from collections.abc import Mapping
from functools import reduce
from typing import NoReturn

from flint import arb, fmpq

from theorems import numbers
from theorems.evaluation.shapes import Scope
from theorems.evaluation.walk import Walk
from theorems.numbers import Real, Undecided
from theorems.terms.binding import apply
from theorems.terms.formulas import Instance, Refused, eq, le, literal, lt, require, schema
from theorems.terms.functions import Computation, Fold
from theorems.terms.term import Term, number

_LONGEST_SUM = 2_000


class _Box(Walk[Real, NoReturn]):
    """Rationals and balls, with no conditions: those of the kernel's logic are never undefined."""

    def __init__(self, known: Mapping[Term, Real]):
        self.known = dict(known)

    def step(self) -> None:
        require(len(self.known) < 100 * _LONGEST_SUM, "too long a computation")

    def no_value(self, term: Term, scope: Scope = ()) -> NoReturn:
        raise Refused(f"`{term.op}` cannot be computed")

    number, truth = staticmethod(numbers.rational), no_value

    def applied(self, function: Computation, term: Term, scope: Scope) -> Real:
        return function.exact(*map(self.real, term.args))

    def joined(self, fold: Fold, values: list[Real]) -> Real:
        values = values if fold.unit is None else [fold.unit, *values]
        require(bool(values), "an empty range has no such value")
        return reduce(fold.join.exact, values)

    def folded(self, fold: Fold, term: Term, scope: Scope) -> Real:
        domain, body = term.args
        require(domain.op == "range", f"`{term.op}` cannot be computed")
        low, high = (numbers.integer(self.real(end)) for end in domain.args)
        require(high - low < _LONGEST_SUM, "too long a sum")
        return self.joined(fold, [self.real(apply(body, number(i))) for i in range(low, high + 1)])


def enclose(term: Term, known: Mapping[Term, Real]) -> Real:
    """A number that contains the value of `term`. Raises ArithmeticError if it may have none."""
    return _Box(known).real(term)


@schema
def compute(term: Term) -> Instance:
    """A closed term whose value is found to be rational equals that value."""
    with numbers.precision(256):
        value = enclose(term, {})
    if not isinstance(value, fmpq):
        raise Refused("this value is not known to be rational")
    return [], eq(term, number(numbers.fraction(value)))


@schema
def enclosure(term: Term, bits: Term, most_boxes: Term, *box: Term) -> Instance:
    """`term` is positive on a box, given as triples: a subterm, its least and greatest value."""
    unknowns, lows, highs = box[::3], box[1::3], box[2::3]
    require(all(end.op == "number" for end in lows + highs), "a box has written numbers as ends")
    require(16 <= literal(bits) <= 8192, "an unreasonable precision")
    ends = [[numbers.rational(end.data) for end in pair] for pair in zip(lows, highs, strict=True)]
    pending, boxes = [(ends, 0)], 0
    with numbers.precision(literal(bits)):
        while pending:
            sides, depth = pending.pop()
            balls = (arb(low).union(arb(high)) for low, high in sides)
            try:
                sign = numbers.sign(enclose(term, dict(zip(unknowns, balls, strict=True))))
                require(sign > 0, "the term is not positive on the box")
            except Undecided:
                boxes += 1
                require(
                    bool(sides)
                    and boxes < min(literal(most_boxes), 100_000)
                    and depth < 60 * len(sides),
                    "undecided",
                )
                k = depth % len(sides)
                low, high = sides[k]
                for half in ([low, (low + high) / 2], [(low + high) / 2, high]):
                    pending.append(([*sides[:k], half, *sides[k + 1 :]], depth + 1))
    inside = [(le(low, x), le(x, high)) for x, low, high in zip(unknowns, lows, highs, strict=True)]
    return [condition for pair in inside for condition in pair], lt(0, term)
