"""A set whose members are listed is finite."""

from theorems.kernel import Proof
from theorems.prover import goals
from theorems.prover.clauses import by_lemma
from theorems.prover.context import Context
from theorems.prover.proofs import logic, need
from theorems.prover.table import Method, Stage, Table
from theorems.terms.formulas import finite
from theorems.terms.term import Term


def _by_members(context: Context, goal: Term, depth: int) -> Proof:
    (listed,) = goal.args
    if not listed.args[1:]:
        return logic(goal, by_lemma(context, "size-at-most-one", T=listed))
    first, rest = listed.with_args(listed.args[:1]), listed.with_args(listed.args[1:])
    given = [need(goals.quickly(context, finite(part))) for part in (first, rest)]
    return logic(goal, by_lemma(context, "size-of-a-union", given, U=listed, S=first, T=rest))


def _is_listed(_: Context, goal: Term) -> bool:
    return goal.args[0].op == "listed"


TABLE = Table([Method("listed members", Stage.LOGIC, 10, _by_members, ("finite",), _is_listed)])
