"""Taylor's theorem in one variable, with coefficients and remainders in Arb balls."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, reduce
from itertools import pairwise
from operator import add, mul

from flint import arb, arb_poly, arb_series, ctx, fmpq

from theorems import numbers
from theorems.terms.binding import apply
from theorems.terms.formulas import SCHEMAS, Instance, eq, le, lt, require, schema, variable
from theorems.terms.term import Sort, Term
from theorems.theories.reals.calculus import derivative
from theorems.theories.reals.enclosure import enclose

_BITS, _DEGREE = 192, 10
# The signs of an argument at which a function is smooth, if it is not smooth everywhere.
_SIGNS = {"inv": (-1, 1), "log": (1,), "sqrt": (1,)}


@contextmanager
def _working_to(length: int) -> Iterator[None]:
    """flint cuts every series at `ctx.cap` terms."""
    before, ctx.cap = ctx.cap, length
    try:
        with numbers.precision(_BITS):
            yield
    finally:
        ctx.cap = before


def coefficients(f: Term, low: fmpq, high: fmpq, length: int) -> list[arb]:
    """Balls that hold the first Taylor coefficients of f at every point from `low` to `high`.

    Raises ArithmeticError unless f is smooth around all those points.
    """

    @cache
    def series(term: Term) -> arb_series:
        if not term.loose:
            return arb_series([numbers.ball(enclose(term, {}))], prec=length)
        match term:
            case Term("bound", (), 0):
                return arb_series([arb(low).union(arb(high)), arb(1)][:length], prec=length)
            case Term("add" | "mul", args):
                return reduce(add if term.op == "add" else mul, map(series, args))
            case Term("neg", (arg,)):
                return -series(arg)
            case Term("div", (top, bottom)):
                return series(top) * call("inv", series(bottom))
            case Term("pow", (base, Term("number", _, n))) if n.denominator == 1:
                return _power(series(base) if n >= 0 else call("inv", series(base)), abs(int(n)))
            case Term("pow", (base, power)):
                return call("exp", series(power) * call("log", series(base)))
        require(term.op in ("exp", "log", "sqrt", "sin", "cos", "atan"), "this has no series")
        return call(term.op, series(term.args[0]))

    def call(name: str, inner: arb_series) -> arb_series:
        """No NaN gets past here, since a product with 0 would lose it."""
        if name in _SIGNS and numbers.sign(inner[0]) not in _SIGNS[name]:
            raise numbers.Undefined(f"`{name}` is not smooth here")
        outer: arb_series = getattr(inner, name)()
        for coefficient in outer.coeffs():
            numbers.finite_value(coefficient)
        numbers.finite(outer[0])
        return outer

    require(f.op == "lambda", "expected a function")
    with _working_to(length):
        found = series(f.args[0])
        require(found.prec >= length, "the series was cut short")
        return [found[k] for k in range(length)]


def _power(base: arb_series, n: int) -> arb_series:
    """By squaring: flint's own power goes through log."""
    require(n.bit_length() <= 32, "an exponent is too large")
    result = arb_series([1], prec=base.prec)
    for bit in bin(n)[2:]:
        result = result * result * base if bit == "1" else result * result
    return result


def is_positive(f: Term, order: int, low: fmpq, high: fmpq) -> bool:
    """Whether a derivative of f is surely positive from `low` to `high`.

    It equals its Taylor polynomial at the middle, with the last coefficient taken at some point.
    """
    middle, length = (low + high) / 2, order + _DEGREE + 1
    anywhere = coefficients(f, low, high, length)
    if anywhere[order] > 0:
        return True
    model = [*coefficients(f, middle, middle, length - 1), anywhere[-1]]
    with numbers.precision(_BITS):
        derived = arb_poly([c * math.perm(k, order) for k, c in enumerate(model)][order:])
        return bool(derived(arb(low - middle).union(arb(high - middle))) > 0)


@schema
def taylor(x: Term, *args: Term) -> Instance:
    """Given f, f', ... up to the n-th derivative, and then numbers a < ... < b that cut [a, b].

    If the n-th is positive on [a, b] and the others are 0 at a, then f(x) > 0 for a < x <= b.
    With n = 0, that holds at a too.
    """
    chain = [arg for arg in args if arg.op == "lambda"]
    cuts, order, t = args[len(chain) :], len(chain) - 1, variable(Sort.REAL)
    require(all(cut.op == "number" for cut in cuts), "a piece has written numbers as ends")
    ends = [numbers.rational(cut.data) for cut in cuts]
    require(order >= 0 and len(ends) > 1, "expected a function and a piece")
    require(all(low < high for low, high in pairwise(ends)), "the cuts are out of order")
    for f, slope in pairwise(chain):
        # Both are smooth around a, so no divisor is 0 there, and `ring` needs no more.
        coefficients(slope, ends[0], ends[0], 1)
        SCHEMAS["ring"](derivative(apply(f, t), t), apply(slope, t))
    for low, high in pairwise(ends):
        require(is_positive(chain[0], order, low, high), "a piece is undecided")
    vanish = [eq(apply(f, cuts[0]), 0) for f in chain[:-1]]
    return [(lt if order else le)(cuts[0], x), le(x, cuts[-1]), *vanish], lt(0, apply(chain[0], x))
