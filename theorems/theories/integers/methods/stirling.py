"""Stirling's formula, with constants that induction gives: they are within 0.5% of sqrt(2*pi)."""

from fractions import Fraction
from functools import partial

from theorems.kernel import Proof
from theorems.prover import goals, hypotheses, induction, inequalities
from theorems.prover.algebra import atoms_of, linear_in
from theorems.prover.context import Context
from theorems.prover.normal import by_ring
from theorems.prover.proofs import derive, discharge, generalize, instance, logic, need
from theorems.prover.table import Method, Stage, Table
from theorems.terms.formulas import le
from theorems.terms.functions import is_integer
from theorems.terms.term import INTEGERS, Sort, Term, make


def _estimate(n: Term, sign: int) -> Term:
    """Below log(n!) if the sign is 1, and above it otherwise. Both are exact at n = 1."""
    rest = Fraction(11, 12) + 1 / (12 * n) if sign > 0 else Fraction(12, 13) + 1 / (12 * n + 1)
    return (n + Fraction(1, 2)) * make("log", n) - n + rest


def _bound(context: Context, n: Term, sign: int) -> Proof:
    *_, root = context.ancestors()
    k = root.remember("stirling", lambda: context.effort.fresh("n", Sort.INTEGER))
    claim = le(*(_estimate(k, sign), make("log", make("factorial", k)))[::sign])
    inside = root.assuming(le(1, k))
    proof = inside.once(claim, lambda: induction.induct(inside, claim, k.data, (), 1))
    general = generalize(k, INTEGERS, discharge(le(1, k), need(proof)))
    special = instance("specialize", general.conclusion, n, given=[general])
    condition, bound = special.conclusion.args
    return logic(bound, special, need(goals.quickly(context, condition)), label="Stirling")


def _logs(term: Term) -> list[Term]:
    logs = (atom for atom in atoms_of(term) if atom.op == "log" and atom.symbols)
    return [a for a in logs if a.args[0].op == "factorial" and is_integer(*a.args[0].args)]


def _by_stirling(context: Context, goal: Term, depth: int) -> Proof | None:
    term = rest = goal.args[1]
    chosen = []
    for atom in _logs(term):
        line = linear_in(rest, atom)
        if line is None or line[0].op != "number":
            return None
        chosen.append((line[0], atom, atom.args[0].args[0], 1 if line[0].data > 0 else -1))
        rest = line[1]
    for _, _, n, _ in chosen:
        if not goals.quickly(context, le(1, n)):
            again = partial(_again, goal=goal, n=n, depth=depth)
            return goals.by_cases(context, goal, le(1, n), again)
    lower = make("add", rest, *(weight * _estimate(n, sign) for weight, _, n, sign in chosen))
    if hypotheses.samples(context, goal).refute(le(0, lower)):
        return None
    proof = need(inequalities.at_least(context, lower, goal.op == "lt", depth))
    parts = by_ring(context, term, make("add", rest, *(w * atom for w, atom, *_ in chosen)))
    bounds = [_bound(context, n, sign) for *_, n, sign in chosen]
    hidden = term, rest, *(side for bound in bounds for side in bound.conclusion.args)
    return derive(goal, proof, parts, *bounds, opaque=hidden)


def _again(case: Context, goal: Term, n: Term, depth: int) -> Proof | None:
    if zero := goals.by_arithmetic(case, make("eq", n, 0)):
        return goals.with_equations(case, [zero], goal, depth)
    return _by_stirling(case, goal, depth) if le(1, n) in case.known else None


def _in_one_variable(context: Context, goal: Term) -> bool:
    return len(goal.symbols) == 1 and bool(_logs(goal))


# In several variables, what it leaves is seldom easier than an induction.
TABLE = Table(
    [
        Method("Stirling", Stage.REAL, 72, _by_stirling, fits=_in_one_variable),
        Method("Stirling", Stage.REAL, 96, _by_stirling, (), lambda _, goal: _logs(goal), 3),
    ]
)
