"""Fast approximate values of terms in real and integer variables. For search, never for verdicts.

A term compiles to nested closures over one list: the variables, then the bound ones.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from flint import arb, ctx, fmpq

from theorems.numbers import finite_value
from theorems.terms.functions import Function
from theorems.terms.operators import operators
from theorems.terms.term import Sort, Symbol, Term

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


class Compiler:
    """Compiles to floats, or if `precise` to balls. A condition with no value gives None."""

    def __init__(
        self,
        variables: Sequence[Symbol],
        meter: Meter | None,
        *,
        precise: bool = False,
        tolerance: float = 0.0,
    ):
        self.precise, self.meter, self.tolerance = precise, meter or Meter(), tolerance
        self.number: Callable[[Any], Any] = _ball if precise else float
        self.slots = {symbol: slot for slot, symbol in enumerate(variables)}
        self.indices_left = LONGEST_SUM
        self.done: dict[Term, Closure] = {}

    @staticmethod
    def no_value(_: Sequence[Any]) -> Any:
        raise ValueError("the term has no approximate value")

    @staticmethod
    def unless_failing(test: Closure) -> Closure:
        def truth(v: Sequence[Any]) -> Any:
            try:
                return test(v)
            except _FAILURES:
                return None

        return truth

    def real(self, term: Term) -> Closure:
        if term not in self.done:
            closure = self._real(term)
            if not term.symbols and not term.loose:
                self.indices_left = LONGEST_SUM
                closure = _constant(closure)
            self.done[term] = closure
        return self.done[term]

    def _real(self, term: Term) -> Closure:
        if term.op == "number":
            return lambda _: self.number(term.data)
        if term.op == "bound":
            return operator.itemgetter(-1 - term.data)
        if term.op == "symbol":
            slot = self.slots.get(term.data)
            return self.no_value if slot is None or term.args else operator.itemgetter(slot)
        found = operators().get(term.op)
        is_number = found is not None and found.signature.result == Sort.REAL
        return found.approximate(self, term) if found and is_number else self.no_value

    def test(self, term: Term) -> Closure:
        found = operators().get(term.op)
        if found is None or found.signature.result != Sort.CONDITION:
            raise TypeError(f"{term.op} is not a condition")
        closure = found.approximate(self, term)
        return (lambda _: None) if closure is self.no_value else closure

    def version(self, function: Function) -> Callable[..., Any]:
        return function.precise if self.precise else function.floating

    def applied(self, function: Function, term: Term) -> Closure:
        compute = self.version(function)
        match parts := [self.real(arg) for arg in term.args]:
            case [only]:
                return lambda v: compute(only(v))
            case [first, second]:
                return lambda v: compute(first(v), second(v))
        return lambda v: compute(*[part(v) for part in parts])

    def each(self, term: Term, body: Closure) -> Callable[[Sequence[Any]], list[Any]]:
        """The values of `body` over the range of a binder."""
        if term.args[0].op != "range":
            return self.no_value
        low, high = map(self.real, term.args[0].args)
        number, size = self.number, term.args[1].size

        def values(v: Sequence[Any]) -> list[Any]:
            first, last = math.ceil(float(low(v))), math.floor(float(high(v)))
            count = max(0, last - first + 1)
            if count > self.indices_left:
                raise OverflowError
            self.indices_left -= count
            self.meter.steps += count * size
            return [body([*v, number(i)]) for i in range(first, last + 1)]

        return values

    def folded(self, term: Term, fold: Callable[[list[Any]], Any]) -> Closure:
        values = self.each(term, self.real(term.args[1].args[0]))
        return lambda v: fold(values(v))

    def relation(self, compare: Callable[[Any, Any], Any], *sides: Term) -> Closure:
        left, right = map(self.real, sides)
        middle = _middle if self.precise else finite_value
        tolerance, at_tie = self.tolerance, compare(0, 0)

        def holds(v: Sequence[Any]) -> bool | None:
            try:
                a, b = middle(left(v)), middle(right(v))
            except _FAILURES:
                return None
            return bool(at_tie if abs(a - b) <= tolerance * abs(a) else compare(a, b))

        return holds


def _middle(value: arb) -> Any:
    return finite_value(value).mid()


def _constant(closure: Closure) -> Closure:
    try:
        value = closure(())
    except _FAILURES:
        return Compiler.no_value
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
    test = compiler.test(term)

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
