"""A log or a root of a sum or mean is undone, so that the sum or mean can be compared."""

from __future__ import annotations

from itertools import permutations
from typing import TYPE_CHECKING

from theorems.kernel import Proof
from theorems.prover import arithmetic, goals, inequalities, normal
from theorems.prover.algebra import atoms_of, has_binder, linear_in, tidy
from theorems.prover.proofs import derive, instance, need
from theorems.terms.formulas import le, lt
from theorems.terms.term import Term, make

if TYPE_CHECKING:
    from theorems.prover.context import Context


def wrapped(term: Term) -> list[Term]:
    return [atom for atom in atoms_of(term) if atom.op in ("log", "sqrt") and has_binder(atom)]


def by_undoing(context: Context, term: Term, strict: bool, depth: int) -> Proof | None:
    for atom in sorted(wrapped(term), key=lambda atom: -atom.size):
        line = linear_in(term, atom)
        if not line:
            continue
        for side in (1, -1):
            if slope := arithmetic.by_factors(context.shallow(), side * line[0], True):
                level = tidy(-line[1] / line[0])
                goal = (lt if strict else le)(*(level, atom)[::side])
                proof = _undone(context, goal, atom, level, depth)
                parts = normal.by_ring(context, term, line[0] * (atom - level))
                hidden = term, line[0], atom, level
                return derive(
                    inequalities.goal_of(term, strict), proof, slope, parts, opaque=hidden
                )
    return None


def _undone(context: Context, goal: Term, atom: Term, level: Term, depth: int) -> Proof:
    (inner,) = atom.args
    if atom.op == "log":
        image = make("exp", level)
        facts = [instance("exp_increasing", *pair) for pair in permutations((atom, level))]
        facts.append(goals.by_rule(context, "exp_of_log", inner))
    else:
        image = level**2
        facts = [goals.by_rule(context, "square_root", inner)]
        if goal.args[0] == atom:
            facts.append(need(goals.deepening(context, le(0, level), depth)))
    sides = tuple(inner if side == atom else image for side in goal.args)
    proof = need(goals.prove(context, goal.with_args(sides), depth))
    return derive(goal, proof, *facts, opaque=(atom, inner, level))
