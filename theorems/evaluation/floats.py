"""Fast approximate values of terms in real and integer variables. For search, never for verdicts.

A term compiles to nested closures over one list: the variables, then the bound ones.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import Any

from flint import arb, ctx, fmpq

from theorems.evaluation.shapes import Scope
from theorems.evaluation.walk import Walk
from theorems.numbers import finite_value, fraction
from theorems.terms.functions import Computation, Fold
from theorems.terms.recurrences import Parts
from theorems.terms.term import Symbol, Term

# One evaluation visits at most this many indices, over all of its sums.
LONGEST_SUM = 2000
_FAILURES = (ArithmeticError, ValueError)
Closure = Callable[[Sequence[Any]], Any]


@dataclass
class Meter:
    """Counts the operations done inside sums, the one cost that a term's size does not give."""

    steps: int = 0


def _ball(value: Fraction | float) -> arb:
    if isinstance(value, Fraction):
        return arb(fmpq(value.numerator, value.denominator))
    return arb(value)


class Compiler(Walk[Closure, Closure]):
    """Its numbers are closures that give floats, or if `precise` balls. Its truths are closures
    that give None where there is no value."""

    def __init__(
        self,
        variables: Sequence[Symbol],
        meter: Meter | None,
        *,
        precise: bool = False,
        tolerance: float = 0.0,
    ):
        self.precise, self.meter, self.tolerance = precise, meter or Meter(), tolerance
        self.convert: Callable[[Any], Any] = _ball if precise else float
        self.version = operator.attrgetter("precise" if precise else "floating")
        self.slots = {symbol: slot for slot, symbol in enumerate(variables)}
        self.indices_left = LONGEST_SUM
        self.known = {}

    def real(self, term: Term, scope: Scope = ()) -> Closure:
        if term not in self.known:
            closure = self._real(term, scope)
            if not term.symbols and not term.loose:
                self.indices_left = LONGEST_SUM
                closure = _constant(closure)
            self.known[term] = closure
        return self.known[term]

    def truth(self, term: Term, scope: Scope = ()) -> Closure:
        closure = super().truth(term, scope)
        return (lambda _: None) if closure is _failing else closure

    def no_value(self, term: Term) -> Closure:
        return _failing

    def number(self, value: Fraction) -> Closure:
        return lambda _: self.convert(value)

    def bound(self, term: Term, scope: Scope) -> Closure:
        return operator.itemgetter(-1 - term.data)

    def symbol(self, term: Term, scope: Scope) -> Closure:
        slot = self.slots.get(term.data)
        return _failing if slot is None or term.args else operator.itemgetter(slot)

    def applied(self, function: Computation, term: Term, scope: Scope) -> Closure:
        compute = self.version(function)
        match parts := [self.real(arg) for arg in term.args]:
            case [only]:
                return lambda v: compute(only(v))
            case [first, second]:
                return lambda v: compute(first(v), second(v))
        return lambda v: compute(*[part(v) for part in parts])

    def joined(self, fold: Fold, values: list[Closure]) -> Closure:
        join = self.version(fold.join)
        match values:
            case [only]:
                return only
            case [a, b]:
                return lambda v: join(a(v), b(v))
            case [a, b, c, *rest] if len(rest) < 50:  # Each closure is a call on Python's stack.
                return self.joined(fold, [lambda v: join(join(a(v), b(v)), c(v)), *rest])
        return self._reduced(fold, lambda v: [value(v) for value in values])

    def folded(self, fold: Fold, term: Term, scope: Scope) -> Closure:
        return self._reduced(fold, self._each(term, self.real(term.args[1].args[0])))

    def _reduced(self, fold: Fold, values: Closure) -> Closure:
        join = self.version(fold.join)
        empty = _failing if fold.unit is None else self.number(fraction(fold.unit))
        return lambda v: reduce(join, found) if (found := values(v)) else empty(v)

    def _each(self, term: Term, body: Closure) -> Closure:
        """The values of `body` over the range of a binder."""
        if term.args[0].op != "range":
            return _failing
        low, high = map(self.real, term.args[0].args)
        convert, size = self.convert, term.args[1].size

        def values(v: Sequence[Any]) -> list[Any]:
            first, last = math.ceil(float(low(v))), math.floor(float(high(v)))
            count = max(0, last - first + 1)
            if count > self.indices_left:
                raise OverflowError
            self.indices_left -= count
            self.meter.steps += count * size
            return [body([*v, convert(i)]) for i in range(first, last + 1)]

        return values

    def iterated(self, parts: Parts, scope: Scope) -> Closure:
        start, index, body = map(self.real, (parts.start, parts.place, parts.body))
        ends, size = self.reals(parts.steps.args, scope), parts.body.size

        def value(v: Sequence[Any]) -> Any:
            at, first, *last = (math.floor(float(end(v))) for end in (index, *ends))
            is_reached = all(at <= max(first, end + 1) for end in last)
            if not (is_reached and 0 <= at - first <= self.indices_left):
                raise OverflowError
            self.indices_left -= at - first
            self.meter.steps += (at - first) * size
            return reduce(lambda x, t: body([*v, self.convert(t), x]), range(first, at), start(v))

        return value

    def choice(self, condition: Term, yes: Term, no: Term, scope: Scope) -> Closure:
        test = self.truth(condition)
        branches = {True: self.real(yes), False: self.real(no), None: _failing}
        return lambda v: branches[test(v)](v)

    def relation(self, term: Term, scope: Scope) -> Closure:
        (left, right), compare = map(self.real, term.args), getattr(operator, term.op)
        middle = _middle if self.precise else finite_value
        tolerance, at_tie = self.tolerance, compare(0, 0)

        def holds(v: Sequence[Any]) -> bool | None:
            try:
                a, b = middle(left(v)), middle(right(v))
            except _FAILURES:
                return None
            return bool(at_tie if abs(a - b) <= tolerance * abs(a) else compare(a, b))

        return holds

    def every(self, truths: Iterable[Closure]) -> Closure:
        parts = list(truths)

        def holds(v: Sequence[Any]) -> bool | None:
            result: bool | None = True
            for part in parts:
                if (truth := part(v)) is False:
                    return False
                result = result and truth
            return result

        return holds

    def negation(self, truth: Closure) -> Closure:
        return lambda v: None if (value := truth(v)) is None else not value

    def assumed(self, truth: Closure) -> Closure:
        return lambda v: bool(truth(v))

    def for_all(self, term: Term, scope: Scope) -> Closure:
        truths = self._each(term, self.truth(term.args[1].args[0]))

        def holds(v: Sequence[Any]) -> bool | None:
            try:
                found = truths(v)
            except _FAILURES:
                return None
            return False if False in found else None if None in found else True

        return holds


def _failing(_: Sequence[Any]) -> Any:
    raise ValueError("the term has no approximate value")


def _middle(value: arb) -> Any:
    return finite_value(value).mid()


def _constant(closure: Closure) -> Closure:
    try:
        value = closure(())
    except _FAILURES:
        return _failing
    return lambda _: value


def compile_float(
    term: Term, variables: Sequence[Symbol], meter: Meter | None = None
) -> Callable[[Sequence[float]], float]:
    """The value at a point. NaN where it is undefined, overflows, or needs too long a sum."""
    compiler = Compiler(variables, meter)
    closure = compiler.real(term)

    def value(point: Sequence[float]) -> float:
        compiler.indices_left = LONGEST_SUM
        try:
            result: float = closure(point)
            return result if math.isfinite(result) else math.nan
        except _FAILURES:
            return math.nan

    return value


def compile_condition(
    term: Term, variables: Sequence[Symbol], meter: Meter | None = None, tolerance: float = 0.0
) -> Callable[[Sequence[float]], bool | None]:
    """The truth at a point, or None for no value. Sides within a relative `tolerance` are equal."""
    compiler = Compiler(variables, meter, tolerance=tolerance)
    test = compiler.truth(term)

    def truth(point: Sequence[float]) -> bool | None:
        compiler.indices_left = LONGEST_SUM
        result: bool | None = test(point)
        return result

    return truth


def compile_precise(
    term: Term, variables: Sequence[Symbol], meter: Meter | None = None, bits: int = 192
) -> Callable[[Sequence[float | Fraction]], arb]:
    """As `compile_float`, without overflow and with many more digits.

    The radius shows how much cancelled. It is no bound, since branches follow midpoints.
    """
    compiler = Compiler(variables, meter, precise=True)
    with ctx.workprec(bits):
        closure = compiler.real(term)

    def value(point: Sequence[float | Fraction]) -> arb:
        compiler.indices_left = LONGEST_SUM
        before, ctx.prec = ctx.prec, bits
        try:
            result: arb = finite_value(closure([_ball(x) for x in point]))
        except _FAILURES:
            result = arb.nan()
        finally:
            ctx.prec = before
        return result

    return value
