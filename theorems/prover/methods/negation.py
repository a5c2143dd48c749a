"""Formulas that differ only in how far their negations have been moved inward."""

from __future__ import annotations

from collections.abc import Iterator

from theorems.kernel import Proof
from theorems.prover import goals
from theorems.prover.context import Context
from theorems.prover.memory import remembered
from theorems.prover.proofs import assume, discharge, generalize, instance, logic, need
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply
from theorems.terms.formulas import both, either, iff, member, no
from theorems.terms.term import CONNECTIVES, FALSE, TRUE, Term, make


@remembered
def _normal(formula: Term, holds: bool) -> Term:
    """The negation normal form of `formula`, or of its negation."""
    match formula:
        case Term("not", (part,)):
            return _normal(part, not holds)
        case Term("implies", (premise, consequence)):
            return _normal(make("or", no(premise), consequence), holds)
        case Term("and" | "or", parts):
            join = both if (formula.op == "and") == holds else either
            return join(*(_normal(part, holds) for part in parts))
        case Term("forall", (domain, body)):
            inside = body.with_args((_normal(body.args[0], holds),))
            return make("forall" if holds else "exists", domain, inside)
    return formula if holds else no(formula)


def _universals(formula: Term) -> Iterator[Term]:
    if formula.op == "forall":
        yield formula
    for part in formula.args if formula.op in CONNECTIVES else ():
        yield from _universals(part)


def _equivalences(context: Context, first: Term, second: Term) -> Iterator[Proof]:
    """Between the for-alls of two formulas, where those have one normal form."""
    others = {_normal(part, True): part for part in _universals(second)}
    for one in _universals(first):
        if (other := others.get(_normal(one, True), one)) == one:
            continue
        domain = one.args[0]
        x, inside = context.inside(domain, one.args[1].hint)
        inner = [*_equivalences(inside, apply(one.args[1], x), apply(other.args[1], x))]
        given = [assume(m) for m in [member(x, domain)] if m != TRUE]
        ways = []
        for known, wanted in ((one, other), (other, one)):
            here = instance("specialize", known, x, given=[assume(known), *given])
            each = logic(apply(wanted.args[1], x), here, *inner)
            ways.append(discharge(known, generalize(x, domain, each)))
        yield logic(iff(one, other), *ways)


def _from(context: Context, goal: Term, fact: Proof) -> Proof:
    return logic(goal, fact, *_equivalences(context, fact.conclusion, goal))


def _by_normal_form(context: Context, goal: Term, depth: int) -> Proof | None:
    """From the same fact, or from the absurd consequence of its opposite."""
    wanted, facts = _normal(goal, True), [*context.facts, *context.universals]
    for fact in facts:
        if _normal(fact.conclusion, True) == wanted:
            return _from(context, goal, fact)
    for premise in (fact.conclusion.args[0] for fact in facts if fact.conclusion.op == "implies"):
        if _normal(premise, False) == wanted:
            absurd = need(goals.prove(context.assuming(premise), FALSE, depth))
            denied = logic(no(premise), discharge(premise, absurd), label="indirect")
            return _from(context, goal, denied)
    return None


def _has_universals(context: Context, goal: Term) -> bool:
    return context.names_witnesses and any(True for _ in _universals(goal))


TABLE = Table([Method("negations", Stage.LOGIC, 9, _by_normal_form, fits=_has_universals)])
