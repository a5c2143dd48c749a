"""A goal with some of its means replaced by equal ones."""

from collections.abc import Sequence

from theorems.kernel import Proof
from theorems.prover import arithmetic, goals, limits
from theorems.prover.context import Context
from theorems.prover.proofs import assume, derive, left, need, right
from theorems.terms.binding import replace
from theorems.terms.term import Term


def through(context: Context, goal: Term, equations: Sequence[Proof], depth: int) -> Proof:
    """Raises Stuck, also if a mean stands where arithmetic does not see it."""
    restated = replace(goal, {left(equation): right(equation) for equation in equations})
    need(arithmetic.ask(context, goal, [assume(restated), *equations], limits.Z3_QUICK))
    with context.effort.without_notes():
        return derive(goal, need(goals.deepening(context, restated, depth)), *equations)
