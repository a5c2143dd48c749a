"""Conditions, in strong Kleene logic: a part that has no value matters only if it could decide."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from theorems.terms import latex, text
from theorems.terms.formulas import both, either, eq, implies, no
from theorems.terms.functions import is_integer
from theorems.terms.operators import Form, Signature, always
from theorems.terms.term import FALSE, ONE, OUTCOMES, TRUE, ZERO, Term, make
from theorems.theories import constructors as c
from theorems.theories import forms
from theorems.theories.constructors import C, R, W
from theorems.theories.logic import notation, quantifiers

if TYPE_CHECKING:
    from theorems.evaluation.shapes import Scope
    from theorems.evaluation.walk import Walk
    from theorems.kernel.meaning import Meaning
    from theorems.kernel.sorts import Sorts


def _either(walk: Walk[Any, Any], truths: Iterable[Any]) -> Any:
    return walk.negation(walk.every(map(walk.negation, truths)))


AND = replace(
    c.formal("and", c.any_number_of(C)),
    defined=lambda m, term: either(both(*map(m.defined, term.args)), m.true(term), m.false(term)),
    value=lambda walk, term, scope: walk.every(walk.truth(part, scope) for part in term.args),
    text=notation.junction_text,
    latex=notation.junction_latex,
    to_sympy=notation.connective_sympy,
    sympy_forms={"And": notation.read_connective, "true": lambda *_: TRUE},
)
OR = replace(
    AND,
    name="or",
    value=lambda walk, term, scope: _either(walk, (walk.truth(p, scope) for p in term.args)),
    sympy_forms={
        "Or": notation.read_connective,
        "false": lambda *_: FALSE,
        "ITE": notation.read_cases,
        "Equivalent": notation.read_equivalence,
    },
)
NOT = replace(
    c.formal("not", c.takes(C, gives=C)),
    defined=lambda meaning, term: meaning.defined(term.args[0]),
    value=lambda walk, term, scope: walk.negation(walk.truth(term.args[0], scope)),
    text=lambda p, term: (f"not {p.show(term.args[0], text.NOT)}", text.NOT),
    latex=lambda p, term: (rf"\lnot {p.show(term.args[0], latex.ATOM)}", latex.NOT),
    to_sympy=notation.denial_sympy,
    sympy_forms=dict.fromkeys(("Not", "Witnessed"), notation.read_denial),
)


def _true_or_false(meaning: Meaning, term: Term) -> Term:
    true, false = meaning.true(term), meaning.false(term)
    return TRUE if meaning.is_total(term) else either(true, false)


def _implication(walk: Walk[Any, Any], term: Term, scope: Scope) -> Any:
    def counterexample() -> Iterable[Any]:
        yield walk.assumed(walk.truth(term.args[0], scope))
        yield walk.negation(walk.truth(term.args[1], scope))

    return walk.negation(walk.every(counterexample()))


IMPLIES = replace(
    c.formal("implies", c.takes(C, C, gives=C)),
    forms=(quantifiers.WHEN,),
    meaning=lambda m, term: implies(m.true(term.args[0]), m.value(term.args[1])),
    defined=_true_or_false,
    value=_implication,
    text=lambda p, term: ("when " + ": ".join(p.show(a, text.OR) for a in term.args), text.FOR),
    latex=lambda p, term: (r" \implies ".join(p.show(a, latex.OR) for a in term.args), latex.FOR),
    to_sympy=notation.implication_sympy,
    sympy_forms={"Implies": notation.read_implication, "When": notation.read_when},
)


def _quantifies(sorts: Sorts, term: Term) -> bool:
    if len(term.args) == 2 and term.args[0] == OUTCOMES:
        return sorts.of_body(term.args[1], W) == C
    return c.over_a_set(C, gives=C).accepts(sorts, term) or c.over_a_family(sorts, term, C)


FORALL = replace(
    c.formal("forall", Signature(_quantifies, C, c.NoData, c.first_argument)),
    forms=(quantifiers.FORALL,),
    meaning=c.with_its_body,
    defined=_true_or_false,
    value=lambda walk, term, scope: walk.for_all(term, scope),
    text=notation.forall_text,
    latex=notation.forall_latex,
    to_sympy=notation.forall_sympy,
    sympy_forms={"Every": notation.read_every, "Surely": notation.read_surely},
)


def _taken_branch_defined(meaning: Meaning, term: Term) -> Term:
    taken = meaning.value(term.args[0])
    condition, yes, no_ = map(meaning.defined, term.args)
    return both(condition, implies(taken, yes), implies(no(taken), no_))


INDICATOR = replace(
    c.formal("indicator", c.takes(C, gives=R)),
    forms=(Form("indicator", notation.read_choice),),
    is_integer=always,
    value=lambda walk, term, scope: walk.choice(term.args[0], ONE, ZERO, scope),
    text=lambda p, term: (f"indicator({p.show(term.args[0])})", text.ATOM),
    latex=lambda p, term: (
        r"\mathbf{1}" + latex.fenced(p.show(term.args[0]), r"\{", r"\}"),
        latex.ATOM,
    ),
    to_sympy=lambda writer, term: writer.choice(term.args[0], ONE, ZERO),
)
INDICATOR = forms.spelled_out(
    INDICATOR, {"KroneckerDelta": lambda i, j, *_: make("indicator", eq(i, j))}
)
IF = replace(
    c.formal("if", c.takes(C, R, R, gives=R)),
    forms=(Form("if", notation.read_choice),),
    is_integer=lambda term: all(map(is_integer, term.args[1:])),
    defined=_taken_branch_defined,
    value=lambda walk, term, at: walk.choice(term.args[0], term.args[1], term.args[2], at),
    latex=notation.cases_latex,
    to_sympy=lambda writer, term: writer.choice(*term.args),
    sympy_forms={"If": notation.read_if, "Piecewise": notation.read_piecewise},
)
DEFINED = c.formal("defined", c.takes(R, gives=C))  # only in the kernel's formulas

OPERATORS = (AND, OR, NOT, IMPLIES, FORALL, INDICATOR, IF, DEFINED)
SHORTHANDS = quantifiers.SHORTHANDS
