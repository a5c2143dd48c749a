"""The normal form of a term: a rational function of atoms that are themselves in normal form."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from theorems.kernel import Proof, Refused
from theorems.prover import arithmetic, atoms, binder_forms, freezing, hypotheses, relations
from theorems.prover.algebra import BINDERS, Quotient, atoms_of, tidy
from theorems.prover.proofs import (
    Stuck,
    chain,
    changes,
    conditions_of,
    derive,
    left,
    need,
    right,
    same,
)
from theorems.terms.formulas import eq
from theorems.terms.term import ZERO, Term

if TYPE_CHECKING:
    from theorems.prover.context import Context

_ROUNDS = 6


def by_ring(context: Context, term: Term, result: Term, equations: Sequence[Proof] = ()) -> Proof:
    """term == result, by algebra once the equations have rewritten `term`."""
    if term == result and not equations:
        return same(term)
    args = term, result, *(equation.conclusion for equation in equations)
    try:
        conditions = conditions_of("ring", *args)[len(equations) :]
    except Refused:
        raise Stuck from None
    context.effort.spend(150 + 8 * min(term.size + result.size, 2_000))
    divisors = [need(arithmetic.is_nonzero(context, c.args[0].args[0])) for c in conditions]
    return Proof("ring", eq(term, result), (*equations, *divisors), args)


def rewrite(context: Context, term: Term, equations: Sequence[Proof]) -> Proof:
    """Apply the equations, and bring the result to lowest terms."""
    try:
        values = {left(equation): right(equation) for equation in equations}
        result = Quotient(term, values=values).term() if equations else tidy(term)
    except Refused:
        raise Stuck from None
    return by_ring(context, term, result, equations)


def normal(context: Context, term: Term) -> Proof:
    """A proof that `term` equals its normal form. Raises Stuck if a divisor may be 0."""
    key = "normal", term
    if key not in context.cache:
        found = [of_atom(context, atom) for atom in atoms_of(term)]
        steps = [rewrite(context, term, list(filter(changes, found)))]
        for _ in range(_ROUNDS):
            current = right(steps[-1])
            values = context.values
            if not context.is_shallow and any(atom.op in BINDERS for atom in atoms_of(current)):
                values = {**values, **hypotheses.rewrites_of_binders(context)}
            equations = [
                then(context, values[atom]) for atom in atoms_of(current) if atom in values
            ]
            equations = equations or relations.among(context, atoms_of(current))
            equations = equations or relations.of_powers(context, current)
            if not equations:
                break
            steps.append(rewrite(context, current, equations))
        context.cache[key] = chain(*steps)
    result: Proof = context.cache[key]
    return result


def is_settled(context: Context, term: Term) -> bool:
    """Whether every atom of `term` is already in normal form."""
    return not any(
        a in context.values
        or (a.op in BINDERS and not context.is_shallow)
        or changes(of_atom(context, a))
        for a in atoms_of(term)
    )


def of_atom(context: Context, atom: Term) -> Proof:
    is_kept = context.is_shallow and atom.op in BINDERS
    if (not atom.args and atom.op != "e") or (is_kept and not freezing.is_conditional(atom)):
        return same(atom)
    if atom.op in BINDERS:
        context = context.home(atom)
    rule = binder_forms.RULES.get(atom.op) or atoms.RULES.get(atom.op)
    rule = freezing.unconditioned if is_kept else rule

    def reduce() -> Proof | None:
        with suppress(Stuck), context.effort.on_the_side():
            return rule(context, atom) if rule else None
        return None

    return context.once(("atom", atom), reduce) or same(atom)


def then(context: Context, equation: Proof) -> Proof:
    """Carry an equation on to the normal form of its right side."""
    return chain(equation, normal(context, right(equation)))


def equal(context: Context, a: Term, b: Term) -> Proof | None:
    """a == b, if their difference has the normal form 0."""
    if a == b:
        return same(a)
    with suppress(Stuck):
        difference = normal(context, a - b)
        if right(difference) == ZERO:
            return derive(eq(a, b), difference, opaque=(a, b), label="algebra")
    return None
