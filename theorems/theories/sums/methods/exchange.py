"""Multiple sums that are equal term by term, once they are in the same order."""

from theorems.kernel import Proof
from theorems.prover import binders, goals, normal
from theorems.prover.algebra import atoms_of, tidy
from theorems.prover.context import Context
from theorems.prover.proofs import chain, derive, generalize, right
from theorems.prover.table import Method, Stage, Table
from theorems.terms.formulas import eq
from theorems.terms.term import ZERO, Term, make
from theorems.theories.sums.methods import gathering


def _vanishes(context: Context, term: Term) -> Proof | None:
    sums = [atom for atom in atoms_of(tidy(term)) if atom.op == "sum"]
    if not sums:
        return normal.equal(context.shallow(), term, ZERO)
    domain = sums[0].args[0]
    for whole in gathering.as_one_sum(context, term, domain):
        x, inside, body = binders.opened(context, right(whole))
        if zero := _vanishes(inside, body):
            each = derive(eq(body, make("add", ZERO)), zero, opaque=(body,))
            given = [generalize(x, domain, each)]
            linear = goals.by_rule(context, "linear", right(whole), ZERO, given=given)
            return derive(eq(term, ZERO), whole, linear, opaque=whole.conclusion.args)
    return None


def _as_written(context: Context, goal: Term, depth: int) -> Proof | None:
    a, b = goal.args
    zero = _vanishes(context, a - b)
    return zero and derive(goal, zero, opaque=goal.args)


def _in_normal_form(context: Context, goal: Term, depth: int) -> Proof | None:
    reduced = normal.normal(context, goal.args[0] - goal.args[1])
    zero = _vanishes(context, right(reduced))
    return zero and derive(goal, chain(reduced, zero), opaque=goal.args)


def _has_double_sums(context: Context, goal: Term) -> bool:
    def is_double(atom: Term) -> bool:
        return atom.op == "sum" and any(a.op == "sum" for a in atoms_of(atom.args[1].args[0]))

    return all(any(map(is_double, atoms_of(side))) for side in goal.args)


_NAME, _STAGE = "exchanged sums", Stage.RELATION
TABLE = Table(
    [
        Method(_NAME, _STAGE, 25, _as_written, ("eq",), _has_double_sums),
        Method(_NAME, _STAGE, 55, _in_normal_form, ("eq",), _has_double_sums, least_depth=1),
    ]
)
