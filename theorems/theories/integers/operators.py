"""Rounding, factorials, binomial coefficients, and the sets of integers."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any

from flint import arb, fmpq, fmpz

from theorems import numbers
from theorems.numbers import EXACT_BITS, Real, Undefined
from theorems.terms import latex, text
from theorems.terms.ambiguity import is_fractional
from theorems.terms.functions import whole
from theorems.terms.operators import Operator, Printed, Trait, always
from theorems.terms.term import INFINITY, Term, conjunction, make, number
from theorems.theories import constructors as c
from theorems.theories import forms
from theorems.theories.constructors import R, S

if TYPE_CHECKING:
    from theorems.evaluation.exact import Evaluator
    from theorems.evaluation.shapes import Scope
    from theorems.symbolic.reading import Reader
    from theorems.symbolic.writing import Writer

_LARGEST_FACTORIAL = 15_000


def _rounding(
    name: str, in_sympy: str, exact: Callable[[Real], Real], inverses: Callable[[Term], list[Term]]
) -> Operator:
    rounded = getattr(math, name)
    return c.numeric(
        name,
        1,
        domain=c.everywhere,
        exact=exact,
        floating=lambda x: float(rounded(x)),
        precise=c.checked(lambda x: getattr(x.mid(), name)()),
        arrays=lambda np, x: (getattr(np, name)(x[0]), 0 * x[1]),
        edges=lambda x: [(x, number(k)) for k in (0, 1, 2)],
        inverses=inverses,
        names=(name, in_sympy),
        is_integer=always,
        latex=forms.latex_fences(rf"\l{name} ", rf"\r{name}"),
        to_sympy=forms.sympy_held(in_sympy),
        from_sympy=in_sympy,
    )


FLOOR = forms.spelled_out(
    _rounding("floor", "floor", numbers.floor, lambda y: [make("ceil", y), make("floor", y) + 1]),
    {"Mod": lambda x, y: x - y * make("floor", x / y), "frac": lambda x: x - make("floor", x)},
)
CEIL = _rounding(
    "ceil",
    "ceiling",
    lambda x: -numbers.floor(-x),
    lambda y: [make("floor", y), make("ceil", y) - 1],
)


def _nearest(x: Any) -> int:
    n = round(float(x))
    if abs(x - n) > 1e-9:
        raise ValueError("an integer is needed")
    return n


@cache
def _log_factorials(np: Any) -> Any:
    return np.array([math.lgamma(k + 1) for k in range(2000)])


def _log_factorial(np: Any, x: Any) -> Any:
    table = _log_factorials(np)
    known = (x >= 0) & (x < len(table)) & (x == np.floor(x))
    return np.where(known, table[np.where(known, x, 0).astype(int)], np.nan)


def _factorial(x: Real) -> Real:
    n = numbers.integer(x)
    if n < 0:
        raise Undefined("the factorial of a negative number")
    if n > _LARGEST_FACTORIAL:
        return numbers.finite(arb(n + 1).gamma())
    return fmpq(math.factorial(n))


def _factorial_arrays(np: Any, x: Any) -> tuple[Any, Any]:
    value = np.exp(_log_factorial(np, x[0]))
    return value, value * 1e-13


def _factorial_latex(printer: latex.Printer, term: Term) -> Printed:
    (n,) = term.args
    is_plain = n.op in ("symbol", "bound", "number")
    return (printer.show(n, latex.ATOM) if is_plain else printer.arguments((n,))) + "!", latex.POWER


def _factorial_sympy(writer: Writer, term: Term) -> Any:
    (n,) = writer.arguments(term)
    if n.is_integer and not n.is_Integer:
        return writer.head("factorial")(n, evaluate=False)
    return writer.head("integers:Factorial")(n)


FACTORIAL = c.numeric(
    "factorial",
    1,
    domain=lambda n: conjunction(whole(n), make("ge", n, 0)),
    exact=_factorial,
    floating=lambda x: math.gamma(_nearest(x) + 1),
    precise=lambda x: arb(_nearest(x) + 1).gamma(),
    arrays=_factorial_arrays,
    names=("factorial",),
    is_integer=always,
    latex=_factorial_latex,
    to_sympy=_factorial_sympy,
    from_sympy="integers:Factorial",
    sympy_forms={"factorial": lambda r, expr: make("factorial", r.integer(expr.args[0], expr))},
    traits=Trait.OF_INTEGERS,
)


def _binomial(top: Real, bottom: Real) -> Real:
    n, k = numbers.integer(top), numbers.integer(bottom)
    if not 0 <= k <= n:
        return numbers.ZERO
    k = min(k, n - k)
    if k <= 64 and k * n.bit_length() <= EXACT_BITS:
        return fmpq(math.comb(n, k))
    if n.bit_length() < 63 and k * n.bit_length() <= EXACT_BITS:
        return fmpq(fmpz.bin_uiui(n, k))
    gammas = [arb(value + 1).lgamma() for value in (n, k, n - k)]
    return numbers.finite((gammas[0] - gammas[1] - gammas[2]).exp())


def _floating_binomial(top: float, bottom: float) -> float:
    n, k = _nearest(top), _nearest(bottom)
    if not 0 <= k <= n:
        return 0.0
    if min(k, n - k) > 520:
        raise OverflowError
    return float(math.comb(n, k))


def _precise_binomial(top: arb, bottom: arb) -> arb:
    n, k = _nearest(top), _nearest(bottom)
    if not 0 <= k <= n:
        return arb(0)
    return arb(n + 1).gamma() / (arb(k + 1).gamma() * arb(n - k + 1).gamma())


def _binomial_arrays(np: Any, top: Any, bottom: Any) -> tuple[Any, Any]:
    n, k = top[0], bottom[0]
    value = np.exp(_log_factorial(np, n) - _log_factorial(np, k) - _log_factorial(np, n - k))
    value = np.where((k < 0) | (k > n), 0.0, value)
    return value, value * 1e-12


def _binomial_sympy(writer: Writer, term: Term) -> Any:
    n, k = writer.arguments(term)
    if n.is_integer and k.is_integer and not n.is_Integer and writer.is_nonnegative(n):
        return writer.head("binomial")(n, k, evaluate=False)
    return writer.head("integers:Binomial")(n, k)


def _read_binomial(reader: Reader, expr: Any) -> Term:
    """sympy's is not 0 for a negative n."""
    n, k = (reader.integer(arg, expr) for arg in expr.args)
    if reader.is_nonnegative(expr.args[0]):
        return make("binomial", n, k)
    reflected = (-number(1)) ** k * make("binomial", k - n - 1, k)
    return make("if", make("ge", n, 0), make("binomial", n, k), reflected)


BINOMIAL = c.numeric(
    "binomial",
    2,
    domain=lambda n, k: conjunction(whole(n), whole(k)),
    exact=_binomial,
    floating=_floating_binomial,
    precise=_precise_binomial,
    arrays=_binomial_arrays,
    names=("binomial", "binom"),
    is_integer=always,
    latex=lambda p, term: (r"\binom{{{}}}{{{}}}".format(*map(p.show, term.args)), latex.ATOM),
    to_sympy=_binomial_sympy,
    from_sympy="integers:Binomial",
    sympy_forms={"binomial": _read_binomial},
    traits=Trait.OF_INTEGERS,
)


def _indices(evaluator: Evaluator, term: Term, scope: Scope) -> Iterator[fmpq]:
    for index in evaluator.integers(term, scope):
        if work := index.bit_length() >> 10:
            evaluator.spend(work)
        yield numbers.whole(index)


def _read_range(reader: Reader, expr: Any) -> Term:
    if expr.args[1] is reader.head("oo"):
        return make("onward", reader.integer(expr.args[0], expr))
    ends = [*map(reader.value, expr.args)]
    if any(map(is_fractional, ends)):
        raise reader.error(
            f"{expr} holds only integers, and an end is not one: use an Interval for"
            " all real numbers, or round the ends with ceiling and floor"
        )
    return make("range", *ends)


RANGE = replace(
    c.formal("range", c.takes(R, R, gives=S)),
    in_world=_indices,
    text=lambda p, term: ("..".join(p.show(end, text.SUM) for end in term.args), text.ATOM),
    latex=lambda p, term: (
        latex.fenced(r", \dots, ".join(map(p.show, term.args)), r"\{", r"\}"),
        latex.ATOM,
    ),
    to_sympy=forms.sympy_node("Integers"),
    sympy_forms={"Integers": _read_range},
    traits=Trait.FINITE | Trait.OF_INTEGERS,
)
ONWARD = replace(
    c.formal("onward", c.takes(R, gives=S)),
    text=lambda p, term: (f"{p.show(term.args[0], text.SUM)}..{p.show(INFINITY)}", text.ATOM),
    latex=lambda p, term: (
        latex.fenced(p.show(term.args[0]) + r", \dots", r"\{", r"\}"),
        latex.ATOM,
    ),
    to_sympy=lambda w, term: w.head("Integers")(w.write(term.args[0]), w.head("oo")),
    traits=Trait.OF_INTEGERS | Trait.QUANTIFIES,
)
INTEGERS = c.constant(
    "integers", c.takes(gives=S), "-{0}..{0}", r"\mathbb{Z}", lambda w: w.head("S").Integers
)

OPERATORS = (FLOOR, CEIL, FACTORIAL, BINOMIAL, RANGE, ONWARD, INTEGERS)
