"""The operators of an ordered field, powers, and the sets of reals."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from operator import add, mul, neg, truediv
from typing import TYPE_CHECKING, Any

from flint import arb

from theorems import numbers
from theorems.evaluation.truth import Truth
from theorems.numbers import ROUNDING
from theorems.terms import latex, text
from theorems.terms.formulas import both, either, eq, le, lt, no, nonzero
from theorems.terms.functions import Computation, Fold, is_integer, whole
from theorems.terms.operators import Operator, Signature
from theorems.terms.term import INFINITY, RELATIONS, TRUE, ZERO, Term, is_finiteness, number
from theorems.theories import constructors as c
from theorems.theories import forms
from theorems.theories.constructors import C, R, S
from theorems.theories.probability.means import means_in
from theorems.theories.reals import notation

if TYPE_CHECKING:
    from theorems.evaluation.exact import Evaluator
    from theorems.evaluation.shapes import Scope
    from theorems.evaluation.walk import Walk
    from theorems.kernel.meaning import Meaning
    from theorems.kernel.sorts import Sorts


def _sum_arrays(np: Any, left: Any, right: Any) -> tuple[Any, Any]:
    return left[0] + right[0], left[1] + right[1] + np.abs(right[0]) * ROUNDING


def _product_arrays(np: Any, left: Any, right: Any) -> tuple[Any, Any]:
    (a, da), (b, db) = left, right
    value, error = a * b, da * (np.abs(b) + db) + db * np.abs(a)
    if not np.isnan(value).any():
        return value, error
    # As in the kernel, 0 times anything is 0.
    vanishes = ((a == 0) & np.isinf(b)) | ((b == 0) & np.isinf(a))
    return np.where(vanishes, 0.0, value), np.where(vanishes, 0.0, error)


SUM = Fold(Computation(add, add, add, _sum_arrays), numbers.ZERO, numbers.multiply)
PRODUCT = Fold(Computation(numbers.multiply, mul, mul, _product_arrays), numbers.ONE, numbers.power)


ADD = replace(
    c.formal("add", c.any_number_of(R)),
    is_integer=c.of_integers,
    value=lambda walk, term, at: walk.joined(SUM, walk.reals(term.args, at)),
    text=notation.sum_text,
    latex=notation.sum_latex,
    to_sympy=forms.sympy_evaluated("Add"),
    sympy_forms={"Add": notation.read_sum},
)
MUL = replace(
    c.formal("mul", c.any_number_of(R)),
    is_integer=c.of_integers,
    value=lambda walk, term, at: walk.joined(PRODUCT, walk.reals(term.args, at)),
    text=notation.product_text,
    latex=notation.product_latex,
    to_sympy=forms.sympy_evaluated("Mul"),
    sympy_forms={"Mul": notation.read_product},
)


NEG = c.numeric(
    "neg",
    1,
    domain=c.everywhere,
    exact=neg,
    floating=neg,
    precise=neg,
    arrays=lambda np, x: (-x[0], x[1]),
    inverses=lambda y: [number(-y.data) if y.op == "number" else notation.MINUS_ONE * y],
    is_integer=c.of_integers,
    text=notation.negation_text,
    latex=lambda p, term: (f"-{p.show(term.args[0], latex.OPEN)}", latex.NEGATION),
    to_sympy=notation.negation_sympy,
)


def can_divide(_: Term, divisor: Term) -> Term:
    return TRUE if divisor.op == "number" and divisor.data else nonzero(divisor)


def _quotient_arrays(np: Any, top: Any, bottom: Any) -> tuple[Any, Any]:
    (a, da), (b, db) = top, bottom
    return a / b, np.where(np.abs(b) > 2 * db, (da + np.abs(a / b) * db) / np.abs(b), np.inf)


DIV = c.numeric(
    "div",
    2,
    domain=can_divide,
    exact=numbers.divide,
    floating=truediv,
    precise=truediv,
    arrays=_quotient_arrays,
    edges=lambda _, divisor: [(divisor, ZERO)],
    text=lambda p, t: (
        f"{p.show(t.args[0], text.PRODUCT)}/{p.show(t.args[1], text.POWER)}",
        text.PRODUCT,
    ),
    latex=notation.quotient_latex,
    to_sympy=lambda writer, term: writer.write(term.args[0] * term.args[1] ** notation.MINUS_ONE),
)


def _is_natural(power: Term) -> bool:
    return power.op == "number" and power.data.denominator == 1 and power.data >= 0


def _can_raise(base: Term, power: Term) -> Term:
    if _is_natural(power):
        return TRUE
    return either(lt(0, base), both(eq(base, 0), le(0, power)), both(lt(base, 0), whole(power)))


def _precise_power(base: arb, exponent: arb) -> arb:
    if not (base.is_finite() and exponent.is_finite()) or (base == 0 and exponent < 0):
        raise ValueError("the power has no value")
    return (base if base > 0 else base.mid()) ** exponent


def _power_arrays(np: Any, base: Any, exponent: Any) -> tuple[Any, Any]:
    (a, da), (b, db) = base, exponent
    value = a**b
    by_base = np.where(a == 0, da ** np.maximum(b, 1e-9), np.abs(b * value / a) * da)
    return value, by_base + np.where(a == 0, 0.0, np.abs(value * np.log(np.abs(a))) * db)


POW = c.numeric(
    "pow",
    2,
    domain=_can_raise,
    exact=numbers.power,
    floating=math.pow,
    precise=_precise_power,
    arrays=_power_arrays,
    edges=lambda base, _: [(base, ZERO)],
    is_integer=lambda term: _is_natural(term.args[1]) and is_integer(term.args[0]),
    text=lambda p, term: ("^".join(p.show(arg, text.ATOM) for arg in term.args), text.POWER),
    latex=lambda p, t: (
        latex.raised(p.show(t.args[0], latex.ATOM), p.show(t.args[1])),
        latex.POWER,
    ),
    to_sympy=forms.sympy_evaluated("Pow"),
    sympy_forms={"Pow": notation.read_product},
)


def _relation(name: str, means: Callable[[Term, Term], Term] | None = None) -> Operator:
    """With `means`, it abbreviates another."""
    sign, tex, head = RELATIONS[name], latex.RELATIONS[name], name.title()

    def meaning(meaning: Meaning, term: Term) -> Term:
        return means(*map(meaning.value, term.args)) if means else meaning.by_parts(term)

    return replace(
        c.formal(name, c.abbreviation(C) if means else c.takes(R, R, gives=C)),
        meaning=meaning,
        value=lambda walk, term, scope: walk.relation(term, scope),
        text=lambda p, t: (f" {sign} ".join(p.show(a, text.SUM) for a in t.args), text.RELATION),
        latex=lambda p, t: (f" {tex} ".join(p.show(a, latex.SUM) for a in t.args), latex.RELATION),
        to_sympy=lambda writer, term: writer.head(head)(*writer.arguments(term), evaluate=False),
        from_sympy=head,
        sympy_forms={head: notation.read_strict} if name in ("lt", "gt") else {},
    )


def _less_meaning(meaning: Meaning, term: Term) -> Term:
    if not is_finiteness(term):
        return meaning.by_parts(term)
    left = term.args[0]
    return both(meaning.defined(left), *map(meaning.finite, means_in(left, exactly=True)))


def _less_truth(evaluator: Evaluator, term: Term, scope: Scope) -> Truth:
    if not is_finiteness(term):
        return evaluator.relation(term, scope)
    try:
        evaluator.real(term.args[0], scope)  # in a finite world, whatever has a value is finite
    except numbers.Undefined as error:
        evaluator.why_undefined = str(error)
        return Truth.FALSE
    return Truth.TRUE


def _less_value(walk: Walk[Any, Any], term: Term, scope: Scope) -> Any:
    return walk.relation(eq(term.args[0], term.args[0]) if is_finiteness(term) else term, scope)


# `t < oo` says that t has a value, and that every mean in it is finite.
LESS = replace(
    _relation("lt"),
    meaning=_less_meaning,
    defined=lambda m, term: TRUE if is_finiteness(term) else c.where(c.everywhere)(m, term),
    value=_less_value,
    in_world=_less_truth,
)


def _has_ends(sorts: Sorts, term: Term) -> bool:
    if len(term.args) != 2 or term.data not in ("[]", "[)", "(]", "()"):
        return False
    low, high = term.args
    ends = (low,) * (low != -INFINITY) + (high,) * (high != INFINITY)
    return sorts.are(ends, *[R] * len(ends))


INTERVAL = replace(
    c.formal("interval", Signature(_has_ends, S, str, None)),
    text=lambda p, term: (p.listed(term.args).join(term.data), text.ATOM),
    latex=lambda p, term: (latex.fenced(p.listed(term.args), *term.data), latex.ATOM),
    to_sympy=lambda w, term: w.head("Between")(
        *w.arguments(term), *(int(side in "()") for side in term.data)
    ),
    sympy_forms={"Between": notation.read_interval},
)

OPERATORS = (
    *(ADD, MUL, NEG, DIV, POW, LESS, _relation("le"), _relation("eq"), INTERVAL),
    _relation("ge", lambda left, right: le(right, left)),
    _relation("gt", lambda left, right: lt(right, left)),
    _relation("ne", lambda left, right: no(eq(left, right))),
    c.constant(
        "reals", c.takes(gives=S), "(-{0}, {0})", r"\mathbb{R}", lambda writer: writer.head("Reals")
    ),
    c.constant("oo", c.abbreviation(R), "{0}", r"\infty", lambda writer: writer.head("oo")),
)
