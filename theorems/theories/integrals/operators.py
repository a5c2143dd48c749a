"""`integral` takes an open interval and a lambda. Without a value, the kernel takes it to be 0."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from flint import arb, fmpq

from theorems import numbers
from theorems.numbers import Real
from theorems.terms.formulas import both, lt, no
from theorems.terms.functions import Smooth, whole
from theorems.terms.operators import Form, Signature
from theorems.terms.term import REALS, Sort, Term, make
from theorems.theories import constructors as c
from theorems.theories import forms
from theorems.theories.constructors import C, R
from theorems.theories.integrals import notation
from theorems.theories.integrals.ends import between

if TYPE_CHECKING:
    from theorems.evaluation.exact import Evaluator
    from theorems.evaluation.shapes import Scope
    from theorems.kernel.meaning import Meaning
    from theorems.kernel.sorts import Sorts

_LARGEST_FACTORIAL = 1000


def _over_an_interval(gives: Sort) -> Signature:
    def accepts(sorts: Sorts, term: Term) -> bool:
        if not c.over_a_set(R, gives).accepts(sorts, term):
            return False
        return term.args[0] == REALS or (term.args[0].op, term.args[0].data) == ("interval", "()")

    return Signature(accepts, gives, c.NoData, lambda term: between(term.args[0]))


def _defined(meaning: Meaning, term: Term) -> Term:
    """The integrand has a value between the ends, and is integrable there."""
    domain, body = term.args
    inside = meaning.for_all(between(domain), body, meaning.defined)
    return both(meaning.defined(domain), inside, make("has_integral", *meaning.value(term).args))


def _in_world(evaluator: Evaluator, term: Term, scope: Scope) -> Real:
    # The closed forms build on the evaluator, which builds on this table.
    from theorems.theories.integrals.values import integral

    return integral(evaluator, term, scope)


INTEGRAL = replace(
    c.formal("integral", _over_an_interval(R)),
    forms=(Form("integral", notation.read, bound_at=1),),
    meaning=c.with_its_body,
    defined=_defined,
    in_world=_in_world,
    text=notation.as_text,
    latex=notation.as_latex,
    to_sympy=notation.to_sympy,
    sympy_forms=dict.fromkeys(("Integral", "integrals:Integral"), notation.from_sympy),
)
# Only the kernel's formulas have it.
HAS_INTEGRAL = replace(
    c.formal("has_integral", _over_an_interval(C)),
    text=notation.existence_text,
    latex=notation.existence_latex,
)


def _on_arrays(
    function: Callable[[float], float], slope: Callable[[Any, Any, Any], Any]
) -> Callable[..., tuple[Any, Any]]:
    """numpy lacks these functions. `slope(np, x, y)` roughly bounds the derivative."""

    def total(x: float) -> float:
        try:
            return function(x)
        except (ValueError, OverflowError):
            return math.nan

    def values(np: Any, x: tuple[Any, Any]) -> tuple[Any, Any]:
        y = np.vectorize(total, otypes=[float])(x[0])
        return y, np.abs(slope(np, x[0], y)) * x[1]

    return values


ERF = c.numeric(
    "erf",
    1,
    domain=c.everywhere,
    exact=numbers.analytic(arb.erf, at_zero=0),
    floating=math.erf,
    precise=arb.erf,
    arrays=_on_arrays(math.erf, lambda np, x, _: 2 * np.ones_like(x)),
    smooth=Smooth(
        c.everywhere, c.everywhere, lambda x: 2 * make("exp", -(x**2)) / make("sqrt", make("pi"))
    ),
    tex_names=("erf",),
    names=("erf",),
    latex=forms.latex_prefix(r"\operatorname{erf}"),
    to_sympy=forms.sympy_evaluated("erf"),
    from_sympy="erf",
)
ERF = forms.spelled_out(
    ERF, {"erfc": lambda x: 1 - make("erf", x)}, erfc=lambda x: 1 - make("erf", x)
)


def _gamma(x: Real) -> Real:
    if isinstance(x, fmpq) and x.q == 1:
        if x <= 0:
            raise numbers.Undefined("Gamma has a pole at each integer up to 0")
        if x <= _LARGEST_FACTORIAL:
            return fmpq(math.factorial(int(x.p) - 1))
    return numbers.finite(numbers.ball(x).gamma())


GAMMA = c.numeric(
    "Gamma",
    1,
    domain=lambda x: make("or", lt(0, x), no(whole(x))),
    exact=_gamma,
    floating=math.gamma,
    precise=arb.gamma,
    arrays=_on_arrays(math.gamma, lambda np, x, y: y * (np.abs(x) + np.abs(y) + 2)),
    names=("Gamma",),
    latex=forms.latex_call(r"\Gamma"),
    to_sympy=forms.sympy_held("gamma"),
    from_sympy="gamma",
)

OPERATORS = (INTEGRAL, HAS_INTEGRAL, ERF, GAMMA)
