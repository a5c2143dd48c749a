"""Inequalities: the normal form, then factors, z3 and cases, then the costly methods in turn."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import permutations
from typing import TYPE_CHECKING

from theorems.kernel import Proof
from theorems.prover import (
    arithmetic,
    binders,
    citing,
    discrete,
    goals,
    hypotheses,
    instances,
    logarithms,
    monotony,
    normal,
    piecewise,
    univariate,
)
from theorems.prover.algebra import TRANSPARENT, all_atoms, factored, has_binder, product, tidy
from theorems.prover.proofs import derive, instance, need, right, transfer
from theorems.terms.formulas import both, eq, le, lt, no
from theorems.terms.term import ZERO, Term

if TYPE_CHECKING:
    from theorems.prover.context import Context

# Proves 0 <= term, or 0 < term if strict, for a term in normal form that has one factor.
Method = Callable[["Context", Term, bool, int], Proof | None]
_FIRST_SHARE, _FULL_SHARE = 100_000, 250_000
_DECIDED_BY_Z3 = ("symbol", "sqrt", "abs", "max", "min", "sign", "indicator", "if")


def goal_of(term: Term, strict: bool) -> Term:
    return (lt if strict else le)(0, term)


def prove(context: Context, small: Term, large: Term, strict: bool, depth: int) -> Proof | None:
    goal = (lt if strict else le)(small, large)
    if small != ZERO:
        is_polynomial = all(atom.op in _DECIDED_BY_Z3 for atom in all_atoms(goal))
        worth_asking = is_polynomial and not context.values and arithmetic.plausible(context, goal)
        if worth_asking and (proof := arithmetic.closes(context, goal)):
            return proof
        if proof := arithmetic.as_written(context, goal):
            return proof
        if depth and small.op == large.op == "exp":
            inner = goals.prove(context, goal.with_args((*small.args, *large.args)), depth)
            if inner:
                order = [
                    instance("exp_increasing", *p) for p in permutations(small.args + large.args)
                ]
                return derive(goal, inner, *order, opaque=small.args + large.args)
        proof = at_least(context, large - small, strict, depth)
        return proof and derive(goal, proof, opaque=(small, large))
    premise = _open_premise(context, large) if depth else None
    again = partial(goals.deepening, goal=goal, depth=depth)
    if premise is not None and (proof := goals.by_cases(context, goal, premise, again)):
        return proof
    if depth and (cited := citing.facts_for(context, large)):
        informed = instances.for_term(context.knowing(cited), both(*(p.conclusion for p in cited)))
        informed.cache["has cited", large] = True
        search = goals.prove if has_binder(large) else goals.deepening
        if proof := arithmetic.as_written(informed, goal) or search(informed, goal, depth):
            return proof
    if has_binder(large):
        return binders.at_least(context, large, strict, depth)
    # What is known of a sum or mean can bear on plain numbers, as E[X] == 0 does on X's bounds.
    return of_reals(context, large, strict, depth) or (
        of_reals(context.shallow(), large, strict, 0, wide=True)
        if depth and any(has_binder(f.conclusion) for f in context.facts)
        else None
    )


def _open_premise(context: Context, term: Term) -> Term | None:
    """The condition of a fact that would speak of the goal's atoms, if it is undecided."""
    atoms = {atom for atom in all_atoms(term) if atom.args and atom.op not in TRANSPARENT}
    for formula in (fact.conclusion for fact in context.facts if fact.conclusion.op == "implies"):
        premise, consequence = formula.args
        is_plain = all(atom.op != "forall" for atom in all_atoms(premise))
        if (
            is_plain
            and consequence not in context.known
            and atoms.intersection(all_atoms(consequence))
            and no(premise) not in context.known
            and not goals.by_arithmetic(context, no(premise))
        ):
            return premise
    return None


def at_least(context: Context, term: Term, strict: bool, depth: int) -> Proof | None:
    return goals.prove(context, goal_of(term, strict), depth)


def of_reals(
    context: Context, term: Term, strict: bool, depth: int, wide: bool = False
) -> Proof | None:
    """Sums, means and suprema count as unknown numbers. With `wide`, all facts about them count."""
    reduced = normal.normal(context, term)
    context = instances.for_term(context, right(reduced))
    search = partial(_in_normal_form, context, right(reduced), strict, depth, wide)
    proof = context.once(("reals", right(reduced), strict, depth, wide), search)
    return proof and transfer(goal_of(term, strict), proof, reduced)


def _in_normal_form(
    context: Context, term: Term, strict: bool, depth: int, wide: bool
) -> Proof | None:
    goal = goal_of(term, strict)
    closes = partial(arithmetic.closes, context, goal, wide=wide)
    if term.op == "number" and (proof := arithmetic.at_least(context, term, strict)):
        return proof
    if not term.symbols and (proof := univariate.constant(term, strict)):
        return proof
    if hypotheses.samples(context, goal, wide).refute(goal):
        return None
    if term.op == "number":
        return closes()
    split = next(piecewise.conditions(context, term), None)
    again = partial(of_reals, term=term, strict=strict, depth=depth, wide=wide)
    if [k for _, k in factored(term)[1]] != [1]:
        proof = _by_factors(context, term, strict, depth, wide) or closes()
        return proof or (None if split is None else goals.by_cases(context, goal, split, again))
    transcendental = any(atom.op in ("exp", "log", "sin", "cos") for atom in all_atoms(term))
    proof = closes() or closes(tangents=True)
    if proof is None and depth and not transcendental:
        proof = closes(arithmetic.PATIENT * depth)
    if proof:
        return proof
    if split is not None:
        return goals.by_cases(context, goal, split, again)
    methods: tuple[Method, ...] = (
        discrete.by_factorials,
        logarithms.by_exponentials,
        univariate.by_enclosure,
        logarithms.by_logarithms,
        monotony.by_derivative,
        arithmetic.by_one_tangent,
        *[discrete.by_induction] * (not has_binder(term)),
        logarithms.by_hypothesis,
        univariate.by_pieces,
        univariate.by_inversion,
    )
    return first_of(context, term, strict, depth, *methods) if depth else None


def first_of(
    context: Context,
    term: Term,
    strict: bool,
    depth: int,
    *methods: Method,
    favorite: Method | None = None,
) -> Proof | None:
    attempts = {method: partial(method, context, term, strict, depth) for method in methods}
    shares = _FIRST_SHARE * depth, _FULL_SHARE * 2**depth
    return context.effort.race(
        list(attempts.values()), *shares, favorite=favorite and attempts[favorite]
    )


def _by_factors(context: Context, term: Term, strict: bool, depth: int, wide: bool) -> Proof | None:
    """Drop the factors of known sign, and split on all but one of the others."""
    goal = goal_of(term, strict)
    constant, factors = factored(term)
    signs, unknown, weak, direction = [], [], [], 1 if constant > 0 else -1
    for factor, k in factors:
        found = arithmetic.sign(context, factor, weak=not strict) if k % 2 else None
        if found:
            signs.append(found[2])
            direction *= found[0]
        elif k % 2:
            unknown.append(factor)
        elif strict:
            signs.append(need(goals.prove(context, Term("not", (eq(factor, 0),)), depth)))
        if k > 0 and not (found and found[1]) and factor not in unknown:
            weak.append(factor)

    def conclude(*more: Proof) -> Proof:
        whole = normal.by_ring(context, term, product(factors, constant))
        return transfer(
            goal, arithmetic.of_product(context, right(whole), strict, [*signs, *more]), whole
        )

    def again(case: Context) -> Proof | None:
        return of_reals(case, term, strict, depth, wide)

    if not unknown and direction > 0:
        return conclude()
    if len(unknown) == 1:
        signed = unknown[0] if direction > 0 else -unknown[0]
        proof = _of_factor(context, signed, strict, depth, wide)
        if not proof and depth and sum(has_binder(f) for f, k in factors if k > 0) > 1:
            proof = at_least(context, signed, strict, depth)
        if proof:
            return conclude(proof)
    if len(unknown) > 1:
        first = min(unknown, key=lambda factor: sum(atom.size for atom in all_atoms(factor)))
        for signed in (first, -first):
            if proof := _of_factor(context, signed, strict, depth, wide):
                return again(context.knowing([proof]))
        return (
            goals.by_cases(context, goal, goal_of(first, False), again)
            if not arithmetic.sign(context, first)
            else None
        )
    for factor in weak if not strict else ():
        vanishes = eq(factor, 0)
        if vanishes not in context.known and not arithmetic.is_nonzero(context, factor):
            rest = tidy(direction * product((u, 1) for u in unknown))
            if hypotheses.samples(context, goal).refute(goal_of(rest, False)):
                return goals.by_cases(context, goal, vanishes, again)
    return None


def _of_factor(
    context: Context, factor: Term, strict: bool, depth: int, wide: bool
) -> Proof | None:
    """The caller tries the methods for binders on the whole goal, so they are not tried again."""
    if has_binder(factor):
        return of_reals(context, factor, strict, depth, wide)
    return at_least(context, factor, strict, depth)
