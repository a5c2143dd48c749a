"""Sums of products of powers and exponentials of variables, each variable within an interval."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from flint import fmpq

from theorems import numbers
from theorems.evaluation.lookup import exactly
from theorems.evaluation.world import Variable
from theorems.numbers import ONE, ZERO, Real, Undecided
from theorems.theories.probability.infinite import Factor, InfiniteLaw, Interval, Part


@dataclass(eq=False)
class Cell:
    """Where the variables lie at one outcome. Those that are `given` are read at an outer one."""

    given: dict[Variable, Read] = field(default_factory=dict)
    parts: dict[Read, Part] = field(default_factory=dict)
    bounds: dict[Read, Interval] = field(default_factory=dict)


class Read(NamedTuple):
    cell: Cell
    variable: Variable
    law: InfiniteLaw

    @property
    def part(self) -> Part:
        if self not in self.cell.parts:
            first, *others = self.law.parts()
            if others:
                raise Straddles(self, None)
            self.cell.parts[self] = first
        return self.cell.parts[self]

    @property
    def interval(self) -> Interval:
        return self.cell.bounds.get(self, self.part.support)


class Straddles(Exception):
    """A cell has to be cut at a threshold, or without one into the parts of a law."""

    def __init__(self, read: Read, threshold: fmpq | None):
        self.read, self.threshold = read, threshold


# A monomial is positive everywhere, and a form has no coefficient that is known to be 0.
Monomial = frozenset[tuple[Read, Factor]]
Form = dict[Monomial, Real]
UNIT: Monomial = frozenset()


def collected(terms: Iterable[tuple[Monomial, Real]]) -> Form:
    total: Form = {}
    for monomial, c in terms:
        total[monomial] = total.get(monomial, ZERO) + c
    return {monomial: c for monomial, c in total.items() if not c == 0}  # noqa: SIM201


def constant(value: Real) -> Form:
    return collected([(UNIT, value)])


def number_of(form: Form) -> Real:
    if form.keys() - {UNIT}:
        raise Undecided("a term has no closed form")
    return form.get(UNIT, ZERO)


def minus(left: Form, right: Form) -> Form:
    return collected([*left.items(), *((monomial, -c) for monomial, c in right.items())])


def joined(left: Monomial, right: Monomial, k: fmpq = ONE) -> Monomial:
    """The first times the second to the power k."""
    factors = dict(left)
    for read, (degree, base, rate, curve) in right:
        old = factors.get(read, Factor())
        base = old.base * exactly(numbers.power(base, k))
        factors[read] = Factor(
            old.degree + k * degree, base, old.rate + k * rate, old.curve + k * curve
        )
    return frozenset(item for item in factors.items() if item[1] != Factor())


def exponential(base: fmpq, rate: fmpq, exponent: Form) -> Form:
    """(base * e^rate) to a power that is linear in the variables, or for exp also in squares."""
    whole = UNIT
    for monomial in exponent.keys() - {UNIT}:
        (read, factor), *others = monomial
        is_square = factor == Factor(fmpq(2)) and base == 1
        if others or not (is_square or factor == Factor(ONE)):
            raise Undecided("a term has no closed form")
        unit = frozenset({(read, Factor(curve=rate) if is_square else Factor(ZERO, base, rate))})
        whole = joined(whole, unit, exactly(exponent[monomial]))
    return {whole: numbers.power(Factor(ZERO, base, rate).ratio, exponent.get(UNIT, ZERO))}


def sign_of(form: Form) -> int:
    """The one sign that a form has on the cell. Raises Straddles where it changes."""
    signs = {numbers.sign(c) for c in form.values()}
    if len(signs) < 2:
        return sum(signs)
    (first, a), (second, b), *others = form.items()
    (read, factor), *more = joined(first, second, -ONE)
    if others or more or factor != Factor(factor.degree):
        raise Undecided("a comparison is not a threshold on one variable")
    threshold, (low, high) = exactly(numbers.power(-b / a, 1 / factor.degree)), read.interval
    if low < threshold and (high is None or threshold < high):
        raise Straddles(read, threshold)
    return numbers.sign(a if (threshold <= low) == (factor.degree > 0) else b)


def is_never_zero(form: Form) -> bool:
    """Almost surely: an analytic function of variables with densities is 0 always or never."""
    has_density = not any(read.law.is_discrete for m in form for read, _ in m)
    return has_density and any(c > 0 or c < 0 for c in form.values())
