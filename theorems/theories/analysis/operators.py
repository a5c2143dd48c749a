"""`eventually` and `lim` take a set, a lambda from its members, and a function that grows.

Their axioms define them. A series and a derivative abbreviate limits.
"""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from theorems.terms.binding import apply
from theorems.terms.formulas import both, either, function
from theorems.terms.operators import Form, Signature, Trait
from theorems.terms.term import INTEGERS, REALS, TRUE, Sort, Term, make
from theorems.theories import constructors as c
from theorems.theories import forms
from theorems.theories.analysis import filters, notation, orders, symbolic, values
from theorems.theories.constructors import C, R, S

if TYPE_CHECKING:
    from theorems.kernel.meaning import Meaning
    from theorems.kernel.sorts import Sorts


def _along(body: Sort, gives: Sort) -> Signature:
    def accepts(sorts: Sorts, term: Term) -> bool:
        has_set = len(term.args) == 3 and sorts.are(term.args[:1], S)
        return has_set and [sorts.of_body(f, R) for f in term.args[1:]] == [body, R]

    return Signature(accepts, gives, c.NoData, c.first_argument)


def _is_decided(meaning: Meaning, term: Term) -> Term:
    if meaning.is_total(make("forall", *term.args[:2])):
        return filters.is_defined(meaning, term)
    return either(meaning.true(term), meaning.false(term))


EVENTUALLY = replace(
    c.formal("eventually", _along(C, gives=C)),
    forms=(Form("eventually", notation.read_eventually, bound_at=1),),
    meaning=lambda m, term: make("eventually", *filters.read(m, term, m.value)),
    defined=_is_decided,
    text=notation.along_text,
    in_world=values.eventually,
    latex=notation.eventually_latex,
    to_sympy=lambda writer, term: symbolic.along(writer, term, "Eventually"),
    sympy_forms={op.title(): partial(symbolic.read_relation, op) for op in ("eq", "le", "ge")},
)
EVENTUALLY = forms.with_node(
    EVENTUALLY,
    "Eventually",
    symbolic.read_along,
    base="Along",
    plain="eventually({2}, {0} in {1}, {3} -> oo)",
    typeset=r"\left({2} \text{{ eventually as }} {3} \to \infty, {0} \in {1}\right)",
)


def _within_domain(meaning: Meaning, term: Term) -> tuple[Term, Term, Term]:
    """A limit is taken where its body has a value."""
    domain, body, growing = filters.read(meaning, term, meaning.value)
    has_value = meaning.under(term.args[0], term.args[1], meaning.defined)
    within = domain if has_value.args[0] == TRUE else make("filter", domain, has_value)
    return within, body, growing


LIMIT = replace(
    c.formal("lim", _along(R, gives=R)),
    forms=(Form("lim", notation.read_limit, bound_at=1),),
    meaning=lambda m, term: make("lim", *_within_domain(m, term)),
    defined=lambda m, t: both(filters.is_defined(m, t), make("converges", *_within_domain(m, t))),
    text=notation.along_text,
    in_world=values.limit,
    latex=notation.limit_latex,
    to_sympy=symbolic.limit,
    sympy_forms={"Limit": symbolic.read_limit},
)
LIMIT = forms.with_node(
    LIMIT,
    "LimitAlong",
    symbolic.read_along,
    base="Along",
    plain="lim({2}, {0} in {1}, {3} -> oo)",
    typeset=r"\lim_{{{3} \to \infty, {0} \in {1}}}\left({2}\right)",
)
# Only the kernel's formulas have it.
CONVERGES = replace(
    c.formal("converges", _along(R, gives=C)),
    text=notation.convergence_text,
    latex=notation.convergence_latex,
)


def _partial_sums(meaning: Meaning, term: Term) -> tuple[Term, Term, Term]:
    indices, summand = c.with_its_body(meaning, term).args

    def up_to(n: Term) -> Term:
        return make("sum", make("range", indices.args[0], n), summand)

    return INTEGERS, function(Sort.INTEGER, up_to, "N"), filters.UPWARD


SERIES = replace(
    c.formal("series", c.abbreviation(R, c.first_argument)),
    traits=Trait.SERIES,
    meaning=lambda m, term: make("lim", *_partial_sums(m, term)),
    defined=lambda m, t: both(c.defined_on_its_set(m, t), make("converges", *_partial_sums(m, t))),
    text=notation.series_text,
    in_world=values.series,
    latex=notation.series_latex,
    to_sympy=symbolic.series,
)


def _slopes(meaning: Meaning, term: Term) -> tuple[Term, Term, Term]:
    f, x = meaning.under(term.args[0], term.args[1], meaning.value), meaning.value(term.args[2])
    return REALS, filters.slopes(f, x), filters.toward(x)


def _is_differentiable(meaning: Meaning, term: Term) -> Term:
    """The function has values around the point, and its slopes converge."""
    domain, f, x = term.args
    around = filters.eventually(meaning, make("lim", domain, f, filters.toward(x)), meaning.defined)
    return both(meaning.defined(apply(f, x)), around, make("converges", *_slopes(meaning, term)))


# It takes the reals, a lambda from them, and the point.
DERIVATIVE = replace(
    c.formal("diff", c.abbreviation(R, c.first_argument)),
    forms=(Form("diff", notation.read_derivative),),
    traits=Trait.DERIVATIVE,
    meaning=lambda m, term: make("lim", *_slopes(m, term)),
    defined=_is_differentiable,
    text=notation.derivative_text,
    latex=notation.derivative_latex,
    to_sympy=symbolic.derivative,
    sympy_forms={"Derivative": symbolic.read_derivative, "Subs": symbolic.read_substitution},
)

OPERATORS = c.quantifying(EVENTUALLY, LIMIT, CONVERGES, SERIES, DERIVATIVE)
SHORTHANDS = (*notation.SHORTHANDS, *orders.SHORTHANDS)
