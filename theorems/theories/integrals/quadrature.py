"""Arb's rigorous quadrature, for an integrand that is analytic up to its two finite ends."""

from collections.abc import Callable
from functools import reduce
from operator import add, mul, neg, truediv

from flint import acb, arb, ctx

from theorems import numbers
from theorems.evaluation.exact import Evaluator
from theorems.evaluation.shapes import Scope, loose
from theorems.numbers import Real, Undecided, Undefined
from theorems.terms.term import Term

_MOST_BITS, _MOST_POINTS = 256, 4_000
_Function = Callable[[acb], acb]


def _right_of_zero(z: acb) -> acb:
    """There a log, a root or a power is analytic, and real on the reals."""
    if not z.real > 0:
        raise Undecided
    return z


def _atan(z: acb) -> acb:
    if not (abs(z.imag) < 1 or z.real > 0 or z.real < 0):
        raise Undecided
    return z.atan()


_FUNCTIONS: dict[str, Callable[..., acb]] = {
    "add": lambda *parts: reduce(add, parts),
    "mul": lambda *parts: reduce(mul, parts),
    "neg": neg,
    "div": truediv,
    "pow": lambda z, p: (
        z**p if p.is_exact() and p.imag == 0 and p.real.is_integer() else _right_of_zero(z) ** p
    ),
    "log": lambda z: _right_of_zero(z).log(),
    "sqrt": lambda z: _right_of_zero(z).sqrt(),
    "atan": _atan,
    **{name: getattr(acb, name) for name in "exp sin cos sinh cosh tanh erf".split()},
}


def _compiled(evaluator: Evaluator, term: Term, scope: Scope) -> _Function:
    if 0 not in loose(term):
        value = acb(numbers.ball(evaluator.real(term, (None, *scope))))
        return lambda _: value
    if term.op == "bound":
        return lambda z: z
    if term.op not in _FUNCTIONS:
        raise Undecided("an integral cannot be computed")
    parts = [_compiled(evaluator, arg, scope) for arg in term.args]
    outer = _FUNCTIONS[term.op]
    if term.op == "pow" and 0 in loose(term.args[1]):
        outer = lambda base, p: _right_of_zero(base) ** p  # noqa: E731

    def function(z: acb) -> acb:
        value = outer(*(part(z) for part in parts))
        if not value.is_finite():
            raise Undecided
        return value

    return function


def integral(evaluator: Evaluator, body: Term, scope: Scope, low: Real, high: Real) -> arb:
    if ctx.prec > _MOST_BITS:
        raise Undecided("an integral is known only to so many digits")
    try:
        function, points = _compiled(evaluator, body, scope), 0
    except Undefined:
        raise Undecided("an integrand may have no value") from None

    def integrand(z: acb, _: bool) -> acb:
        nonlocal points
        points += 1
        try:
            return function(z)
        except Undecided:
            return acb(arb.nan())

    start, end = acb(numbers.ball(low)), acb(numbers.ball(high))
    value = acb.integral(integrand, start, end, eval_limit=_MOST_POINTS)
    evaluator.spend(points * body.size // 8)
    return numbers.finite(value.real)
