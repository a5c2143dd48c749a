"""Functions of sympy that the notation lacks, written out where the two have the same values."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import sympy as sp
from sympy.core.function import AppliedUndef
from sympy.stats.rv import RandomSymbol

from theorems.symbolic.errors import SympyError
from theorems.terms.formulas import contains, no, over
from theorems.terms.term import INFINITY, ONE, ZERO, Term, make

if TYPE_CHECKING:
    from theorems.symbolic.reading import Reader

Read = Callable[["Reader", Any], Term]


def _plain(build: Callable[..., Term]) -> Read:
    return lambda reader, expr: build(*map(reader.value, expr.args))


def _count(reader: Reader, expr: Any, count: Any) -> Term:
    """sympy extends these functions to other numbers, where a sum or a product would differ."""
    term = reader.integer(count, expr)
    if not reader.is_nonnegative(count):
        raise SympyError(f"in {expr}, {count} may be negative: declare it nonnegative=True")
    return term


def _positive(reader: Reader, expr: Any, *values: Any) -> list[Term]:
    for value in values:
        if not reader.unassuming(value).is_positive:
            raise SympyError(f"{expr} is supported only where sympy can tell that {value} > 0")
    return [*map(reader.value, expr.args)]


def _harmonic(reader: Reader, expr: Any) -> Term:
    indices, power = make("range", 1, _count(reader, expr, expr.args[0])), expr.args[1:]
    return over("sum", indices, lambda k: 1 / (k ** reader.value(*power) if power else k), "k")


def _zeta(reader: Reader, expr: Any) -> Term:
    (power,) = reader.arguments(expr, 1)
    (s,) = _positive(reader, expr, power - 1)
    return over("series", make("onward", 1), lambda k: 1 / k**s, "k")


def _steps(sign: int) -> Read:
    def read(reader: Reader, expr: Any) -> Term:
        x, steps = reader.value(expr.args[0]), _count(reader, expr, expr.args[1])
        return over(
            "prod", make("range", 0, steps - 1), lambda j: x + j if sign > 0 else x - j, "j"
        )

    return read


def _beta(reader: Reader, expr: Any) -> Term:
    a, b = (_positive(reader, expr, *expr.args) * 2)[:2]
    return make("Gamma", a) * make("Gamma", b) / make("Gamma", a + b)


def _incomplete_gamma(is_upper: bool) -> Read:
    def read(reader: Reader, expr: Any) -> Term:
        s, x = _positive(reader, expr, *expr.args)
        ends = Term("interval", (x, INFINITY) if is_upper else (ZERO, x), "()")
        return over("integral", ends, lambda t: t ** (s - 1) * make("exp", -t), "t")

    return read


def _arcsine(x: Term) -> Term:
    return 2 * make("atan", x / (1 + make("sqrt", 1 - x**2)))


def _part_of_a_name(part: Callable[[Term], Term]) -> Read:
    """sympy writes `Abs(exp(x))` as `exp(re(x))` unless it knows that x is real."""

    def read(reader: Reader, expr: Any) -> Term:
        if not isinstance(expr.args[0], sp.Symbol | sp.Indexed | AppliedUndef | RandomSymbol):
            raise SympyError(f"{expr} speaks of complex numbers: every value must be real")
        return part(reader.value(expr.args[0]))

    return read


def _contains(reader: Reader, expr: Any) -> Term:
    return contains(reader.domain(expr.args[1]), reader.value(expr.args[0]))


def _exclusive(reader: Reader, expr: Any) -> Term:
    odd, *others = map(reader.condition, expr.args)
    for other in others:
        odd = make("and", make("or", odd, other), no(make("and", odd, other)))
    return odd


def _interval(reader: Reader, expr: Any) -> Term:
    low = -INFINITY if expr.start == -sp.oo else reader.value(expr.start)
    high = INFINITY if expr.end == sp.oo else reader.value(expr.end)
    return Term("interval", (low, high), "[("[bool(expr.left_open)] + "])"[bool(expr.right_open)])


VALUES: dict[type, Read] = {
    sp.harmonic: _harmonic,
    sp.zeta: _zeta,
    sp.RisingFactorial: _steps(1),
    sp.FallingFactorial: _steps(-1),
    sp.beta: _beta,
    sp.loggamma: lambda r, expr: make("log", make("Gamma", *_positive(r, expr, *expr.args))),
    sp.lowergamma: _incomplete_gamma(is_upper=False),
    sp.uppergamma: _incomplete_gamma(is_upper=True),
    sp.asin: _plain(_arcsine),
    sp.acos: _plain(lambda x: make("pi") / 2 - _arcsine(x)),
    sp.asinh: _plain(lambda x: make("log", x + make("sqrt", x**2 + 1))),
    sp.acosh: _plain(lambda x: make("log", x + make("sqrt", x**2 - 1))),
    type(sp.GoldenRatio): _plain(lambda: (1 + make("sqrt", 5)) / 2),
    sp.re: _part_of_a_name(lambda x: x),
    sp.conjugate: _part_of_a_name(lambda x: x),
    sp.im: _part_of_a_name(lambda x: 0 * x),
}
CONDITIONS: dict[type, Read] = {sp.Contains: _contains, sp.Xor: _exclusive}
SETS: dict[type, Read] = {
    sp.Interval: _interval,
    sp.FiniteSet: _plain(lambda *members: make("listed", *members)),
    type(sp.S.Naturals): _plain(lambda: make("onward", ONE)),
    type(sp.S.Naturals0): _plain(lambda: make("onward", ZERO)),
}
