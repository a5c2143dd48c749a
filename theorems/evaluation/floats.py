"""Fast approximate values of terms in real and integer variables. For search, never for verdicts.

A term compiles to nested closures over one list: the variables, then the bound ones.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import Any

from flint import arb, ctx, fmpq

from theorems.terms.term import AGGREGATES, RELATIONS, Symbol, Term, is_finiteness

# One evaluation visits at most this many indices, over all of its sums.
LONGEST_SUM = 2000
_FAILURES = (ArithmeticError, ValueError)
_Closure = Callable[[Sequence[Any]], Any]
_Test = Callable[[Sequence[Any]], bool | None]


@dataclass
class Meter:
    """Counts the operations done inside sums, the one cost that a term's size does not give."""

    steps: int = 0


def _whole(x: Any) -> int:
    n = round(float(x))
    if abs(x - n) > 1e-9:
        raise ValueError("an integer is needed")
    return n


def _factorial(x: float) -> float:
    return math.gamma(_whole(x) + 1)


def _binomial(top: float, bottom: float) -> float:
    n, k = _whole(top), _whole(bottom)
    if not 0 <= k <= n:
        return 0.0
    if min(k, n - k) > 520:
        raise OverflowError
    return float(math.comb(n, k))


def _ball(value: Fraction | float) -> arb:
    if isinstance(value, Fraction):
        return arb(fmpq(value.numerator, value.denominator))
    return arb(value)


def _ball_power(base: arb, exponent: arb) -> arb:
    if not (base.is_finite() and exponent.is_finite()) or (base == 0 and exponent < 0):
        raise ValueError("the power has no value")
    return (base if base > 0 else base.mid()) ** exponent


def _ball_factorial(x: arb) -> arb:
    return arb(_whole(x) + 1).gamma()


def _ball_binomial(top: arb, bottom: arb) -> arb:
    n, k = _whole(top), _whole(bottom)
    if not 0 <= k <= n:
        return arb(0)
    return arb(n + 1).gamma() / (arb(k + 1).gamma() * arb(n - k + 1).gamma())


def _finite(value: Any) -> Any:
    if not (value.is_finite() if isinstance(value, arb) else math.isfinite(value)):
        raise OverflowError
    return value


def _checked(function: Callable[..., Any]) -> Callable[..., Any]:
    """Comparisons would silently drop a NaN."""
    return lambda *values: function(*map(_finite, values))


_ANALYTIC = ("exp", "log", "sqrt", "sin", "cos", "sinh", "cosh", "tanh")
_COMMON: dict[str, Callable[..., Any]] = {
    "neg": operator.neg,
    "div": operator.truediv,
    "abs": abs,
}
_FLOATS: dict[str, Callable[..., Any]] = {
    **_COMMON,
    **{name: getattr(math, name) for name in _ANALYTIC},
    "number": float,
    "middle": _finite,
    "pow": math.pow,
    "sign": _checked(lambda x: 1.0 if x >= 0 else -1.0),
    "max": _checked(max),
    "min": _checked(min),
    "floor": lambda x: float(math.floor(x)),
    "ceil": lambda x: float(math.ceil(x)),
    "factorial": _factorial,
    "binomial": _binomial,
    "e": lambda: math.e,
    "pi": lambda: math.pi,
}
_BALLS: dict[str, Callable[..., Any]] = {
    **_COMMON,
    **{name: getattr(arb, name) for name in _ANALYTIC},
    "number": _ball,
    "middle": lambda x: _finite(x).mid(),
    "pow": _ball_power,
    "sign": _checked(lambda x: arb(1 if x.mid() >= 0 else -1)),
    "max": _checked(arb.max),
    "min": _checked(arb.min),
    "floor": _checked(lambda x: x.mid().floor()),
    "ceil": _checked(lambda x: x.mid().ceil()),
    "factorial": _ball_factorial,
    "binomial": _ball_binomial,
    "e": arb.const_e,
    "pi": arb.pi,
}


def _no_value(_: Sequence[Any]) -> Any:
    raise ValueError("the term has no approximate value")


class _Compiler:
    def __init__(
        self,
        functions: Mapping[str, Callable[..., Any]],
        variables: Sequence[Symbol],
        meter: Meter | None,
        tolerance: float = 0.0,
    ):
        self.functions, self.meter, self.tolerance = functions, meter or Meter(), tolerance
        self.slots = {symbol: slot for slot, symbol in enumerate(variables)}
        self.indices_left = LONGEST_SUM
        self.done: dict[Term, _Closure] = {}

    def real(self, term: Term) -> _Closure:
        if term not in self.done:
            closure = self._real(term)
            if not term.symbols and not term.loose:
                self.indices_left = LONGEST_SUM
                closure = _constant(closure)
            self.done[term] = closure
        return self.done[term]

    def _real(self, term: Term) -> _Closure:
        op, number = term.op, self.functions["number"]
        if op == "number":
            return lambda _: number(term.data)
        if op == "bound":
            return operator.itemgetter(-1 - term.data)
        if op == "symbol":
            slot = self.slots.get(term.data)
            return _no_value if slot is None or term.args else operator.itemgetter(slot)
        if op in AGGREGATES:
            return self.aggregate(term)
        if op == "indicator":
            one, zero = number(1), number(0)
            return _branch(self.test(term.args[0]), lambda _: one, lambda _: zero)
        if op == "if":
            return _branch(self.test(term.args[0]), *map(self.real, term.args[1:]))
        if op not in ("add", "mul") and op not in self.functions:
            return _no_value
        parts = [self.real(arg) for arg in term.args]
        if op in ("add", "mul"):
            join = _add if op == "add" else _multiply
            while len(parts) > 50:  # Each join is one more call on Python's stack.
                parts = [reduce(join, parts[k : k + 50]) for k in range(0, len(parts), 50)]
            return reduce(join, parts) if parts else lambda _: number(int(op == "mul"))
        function = self.functions[op]
        match parts:
            case [only]:
                return lambda v: function(only(v))
            case [first, second]:
                return lambda v: function(first(v), second(v))
        return lambda v: function(*[part(v) for part in parts])

    def each(self, term: Term, body: _Closure) -> Callable[[Sequence[Any]], list[Any]]:
        """The values of `body` over the range of a binder."""
        if term.args[0].op != "range":
            return _no_value
        low, high = map(self.real, term.args[0].args)
        number, size = self.functions["number"], term.args[1].size

        def values(v: Sequence[Any]) -> list[Any]:
            first, last = math.ceil(float(low(v))), math.floor(float(high(v)))
            count = max(0, last - first + 1)
            if count > self.indices_left:
                raise OverflowError
            self.indices_left -= count
            self.meter.steps += count * size
            return [body([*v, number(i)]) for i in range(first, last + 1)]

        return values

    def aggregate(self, term: Term) -> _Closure:
        values, number = self.each(term, self.real(term.args[1].args[0])), self.functions["number"]
        if term.op == "sum":
            return lambda v: sum(values(v), number(0))
        if term.op == "prod":
            return lambda v: math.prod(values(v), start=number(1))
        pick = self.functions["max" if term.op == "sup" else "min"]
        return lambda v: reduce(pick, values(v) or _no_value(v))

    def test(self, term: Term) -> _Test:
        if is_finiteness(term):
            return self.relation(Term("eq", (term.args[0], term.args[0])))
        if term.op in RELATIONS:
            return self.relation(term)
        if term.op == "forall":
            truths = self.each(term, self.test(term.args[1].args[0]))

            def for_all(v: Sequence[Any]) -> bool | None:
                try:
                    return _every(truths(v))
                except _FAILURES:
                    return None

            return for_all
        parts = [self.test(arg) for arg in term.args]
        match term.op:
            case "and":
                return lambda v: _every([part(v) for part in parts])
            case "or":
                return lambda v: _negate(_every([_negate(part(v)) for part in parts]))
            case "not":
                return lambda v: _negate(parts[0](v))
            case "implies":
                return lambda v: parts[1](v) if parts[0](v) else True
        raise TypeError(f"{term.op} is not a condition")

    def relation(self, term: Term) -> _Test:
        left, right = map(self.real, term.args)
        compare, middle = getattr(operator, term.op), self.functions["middle"]
        tolerance, at_tie = self.tolerance, term.op in ("le", "eq", "ge")

        def holds(v: Sequence[Any]) -> bool | None:
            try:
                a, b = middle(left(v)), middle(right(v))
            except _FAILURES:
                return None
            return at_tie if abs(a - b) <= tolerance * abs(a) else bool(compare(a, b))

        return holds


def _constant(closure: _Closure) -> _Closure:
    try:
        value = closure(())
    except _FAILURES:
        return _no_value
    return lambda _: value


def _add(first: _Closure, second: _Closure) -> _Closure:
    return lambda v: first(v) + second(v)


def _multiply(first: _Closure, second: _Closure) -> _Closure:
    return lambda v: first(v) * second(v)


def _branch(test: _Test, yes: _Closure, no: _Closure) -> _Closure:
    branches = {True: yes, False: no, None: _no_value}
    return lambda v: branches[test(v)](v)


def _negate(truth: bool | None) -> bool | None:
    return None if truth is None else not truth


def _every(truths: list[bool | None]) -> bool | None:
    return False if False in truths else None if None in truths else True


def compile_float(
    term: Term, variables: Sequence[Symbol], meter: Meter | None = None
) -> Callable[[Sequence[float]], float]:
    """The value at a point. NaN where it is undefined, overflows, or needs too long a sum."""
    compiler = _Compiler(_FLOATS, variables, meter)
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
    compiler = _Compiler(_FLOATS, variables, meter, tolerance)
    test = compiler.test(term)

    def truth(point: Sequence[float]) -> bool | None:
        compiler.indices_left = LONGEST_SUM
        return test(point)

    return truth


def compile_precise(
    term: Term, variables: Sequence[Symbol], meter: Meter | None = None, bits: int = 192
) -> Callable[[Sequence[float | Fraction]], arb]:
    """As `compile_float`, without overflow and with many more digits.

    The radius shows how much cancelled. It is no bound, since branches follow midpoints.
    """
    compiler = _Compiler(_BALLS, variables, meter)
    with ctx.workprec(bits):
        closure = compiler.real(term)

    def value(point: Sequence[float | Fraction]) -> arb:
        compiler.indices_left = LONGEST_SUM
        before, ctx.prec = ctx.prec, bits
        try:
            result: arb = _finite(closure([_ball(x) for x in point]))
        except _FAILURES:
            result = arb.nan()
        finally:
            ctx.prec = before
        return result

    return value
