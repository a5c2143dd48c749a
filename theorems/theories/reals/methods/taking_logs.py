"""Taking the log of both sides of a goal, where the facts speak of the log of one."""

from itertools import permutations

from theorems.kernel import Proof
from theorems.prover import goals
from theorems.prover.algebra import all_atoms
from theorems.prover.context import Context
from theorems.prover.proofs import derive, instance, need
from theorems.prover.table import Method, Stage, Table
from theorems.terms.formulas import le, lt
from theorems.terms.term import ZERO, Term, make


def _has_known_log(context: Context, goal: Term) -> bool:
    logs = {make("log", side) for side in goal.args if side.args}
    stated = (all_atoms(fact.conclusion) for fact in context.facts)
    return ZERO not in goal.args and any(not logs.isdisjoint(atoms) for atoms in stated)


def _by_taking_logs(context: Context, goal: Term, depth: int) -> Proof:
    plain, logs = context.shallow(), tuple(make("log", side) for side in goal.args)
    signs = [need(goals.quickly(plain, lt(0, side))) for side in goal.args]
    between = need(
        goals.prove(plain, le(0, logs[1] - logs[0]) if goal.op == "le" else lt(*logs), 1)
    )
    order = [instance("log_increasing", *pair) for pair in permutations(goal.args)]
    return derive(goal, between, *signs, *order, opaque=goal.args, label="taking logs")


TABLE = Table(
    [Method("taking logs", Stage.RELATION, 21, _by_taking_logs, ("le", "lt"), _has_known_log, 1)]
)
