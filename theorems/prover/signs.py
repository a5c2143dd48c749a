"""Signs that the shape of a term makes evident, under binders too. Nothing is searched for."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from theorems.kernel import Proof
from theorems.prover import arithmetic, binder_forms, goals, merging, predicates, suprema
from theorems.prover.algebra import BINDERS, has_binder
from theorems.prover.proofs import Stuck, derive, generalize, instance, need
from theorems.terms.formulas import both, le, lt
from theorems.terms.term import ONE, ZERO, Term
from theorems.theories.sums.rules import body_of, domain_of

if TYPE_CHECKING:
    from theorems.prover.context import Context


def is_strict(proof: Proof) -> bool:
    return proof.conclusion.op == "lt"


def evident(context: Context, term: Term) -> Proof | None:
    """0 < term, or else 0 <= term."""

    def search() -> Proof | None:
        context.effort.spend(50)
        with suppress(Stuck):
            return _by_shape(context, term)
        if has_binder(term):
            return None
        weak = arithmetic.by_factors(context, term, False)
        return weak and (arithmetic.by_factors(context, term, True) or weak)

    return context.once(("evident sign", term), search)


def _by_shape(context: Context, term: Term) -> Proof:
    match term:
        case Term("exp", (x,)):
            return instance("exp_positive", x)
        case Term("norm", (u,)):
            return derive(le(0, term), instance("norm_squared", u))
        case Term("abs" | "indicator", args):
            return derive(le(0, term), opaque=args)
        case Term("pow", (base, Term("number", _, k))) if (
            k.denominator == 1 and 0 < k <= 40 and not k % 2
        ):
            return derive(le(0, term), opaque=(base,))
        case Term("add" | "mul" | "div", args) if has_binder(term) or term.op != "add":
            parts = [need(evident(context, arg)) for arg in args]
            if term.op == "div" and not is_strict(parts[1]):
                raise Stuck
            strict = (any if term.op == "add" else all)(map(is_strict, parts))
            return derive((lt if strict else le)(0, term), *parts, opaque=args)
        case Term(op) if op in BINDERS:
            return _of_binder(context, term)
    raise Stuck


def _of_binder(context: Context, atom: Term) -> Proof:
    x, inside, body = binder_forms.opened(context, atom)
    each = need(evident(inside, body))
    if atom.op == "prod":
        between = derive(both(le(0, body), le(body, body)), each, opaque=(body,))
        given = [generalize(x, domain_of(atom), between)]
        return derive(le(0, atom), instance("product_monotone", atom, atom.args[1], given=given))
    if atom.op == "sup":
        element = predicates.element(context, atom.args[0])
        facts = [suprema.upper_bound(context, atom), generalize(x, atom.args[0], each)]
        at = [
            goals.by_rule(
                context.knowing(facts, is_routine=True), "specialize", f.conclusion, element
            )
            for f in facts
        ]
        return derive((lt if is_strict(each) else le)(0, atom), *at, opaque=at[0].conclusion.args)
    merger = merging.Merger(atom, ZERO, ((ONE, body_of(atom)),))
    for strict in (True, False)[not is_strict(each) :]:
        with suppress(Stuck):
            relation = lt if strict else le
            merged = merging.from_bodies(
                context, merger, x, derive(relation(0, merger.at(x)), each, opaque=(body,))
            )
            return derive(relation(0, atom), merged)
    raise Stuck
