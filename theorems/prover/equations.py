"""Equations: by normal forms, by conditioning or exchanging, and else as two inequalities."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from theorems.kernel import Proof
from theorems.prover import binders, goals, mean_forms, merging, normal, resampling
from theorems.prover.algebra import atoms_of, has_binder
from theorems.prover.proofs import Stuck, chain, derive, generalize, instance, need, right
from theorems.terms.formulas import eq, le
from theorems.terms.term import OUTCOMES, ZERO, Term, make

if TYPE_CHECKING:
    from theorems.prover.context import Context


def prove(context: Context, a: Term, b: Term, depth: int) -> Proof | None:
    goal = eq(a, b)
    places = [context.shallow()] * has_binder(goal) + [context] * bool(
        depth or binders.is_cheap(goal)
    )
    for where in places:
        if proof := normal.equal(where, a, b) or goals.by_arithmetic(where, goal):
            return proof
    methods = _by_congruence, _by_swapping, _by_conditioning, _by_exchange
    for method in methods if depth and has_binder(goal) else ():
        with suppress(Stuck):
            if proof := method(context, a, b, depth):
                return proof
    halves = (need(goals.prove(context, le(*sides), depth)) for sides in ((a, b), (b, a)))
    return derive(goal, *halves, opaque=(a, b), label="both ways")


def _by_congruence(context: Context, a: Term, b: Term, depth: int) -> Proof | None:
    is_call = a.op == b.op and a.data == b.data and a.op in ("symbol", "exp", "log", "sqrt")
    return goals.by_rule(context, "congruence", a, b, depth=depth) if is_call else None


def _by_swapping(context: Context, a: Term, b: Term, depth: int) -> Proof | None:
    """The normal form keeps the order of two sums, so each is tried the other way round."""
    reduced = normal.normal(context, a - b)
    for atom in atoms_of(right(reduced)):
        if atom.op == "sum" and (swap := mean_forms.swapped(context, atom)):
            rest = normal.rewrite(context, right(reduced), [normal.then(context, swap)])
            if right(rest) == ZERO:
                return derive(eq(a, b), chain(reduced, rest), opaque=(a, b))
    return None


def _by_conditioning(context: Context, a: Term, b: Term, depth: int) -> Proof | None:
    """Two means are equal if they are so given the variables that the goal conditions on."""
    for merger, given in merging.conditionings(context, a - b):
        x, inside = context.inside(OUTCOMES, "ω")
        linear = merger.linear(context, x)
        f = linear.conclusion.args[0].args[0]
        each = make("E", f, given, x)
        zero = normal.normal(inside, each)
        rest = goals.prove(inside, eq(right(zero), ZERO), 0) if right(zero) != ZERO else zero
        if rest:
            tower = instance("tower", f, given, given=[merger.integrable(context, x)])
            vanishes = derive(eq(each, make("add", ZERO)), zero, rest, opaque=(each, right(zero)))
            mean = instance(
                "linear", tower.conclusion.args[0], ZERO, given=[generalize(x, OUTCOMES, vanishes)]
            )
            parts = need(
                normal.equal(context.shallow(), a - b, right(linear))
                or normal.equal(context, a - b, right(linear))
            )
            return derive(eq(a, b), linear, tower, mean, parts, opaque=(a, b, right(linear)))
    return None


def _by_exchange(context: Context, a: Term, b: Term, depth: int) -> Proof | None:
    proofs = (normal.equal(informed, a, b) for informed, _ in resampling.exchanged(context, a - b))
    return next(filter(None, proofs), None)
