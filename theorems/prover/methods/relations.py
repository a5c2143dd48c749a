"""Equations and inequalities, brought to the form in which the theories' methods take them."""

from functools import partial

from theorems.kernel import Proof
from theorems.prover import arithmetic, binders, goals, inequalities, normal
from theorems.prover.algebra import TRANSCENDENTAL, TRANSPARENT, all_atoms, has_binder
from theorems.prover.context import Context
from theorems.prover.proofs import derive, need
from theorems.prover.table import Method, Stage, Table
from theorems.terms.formulas import le, no
from theorems.terms.term import ZERO, Term

_DECIDED_BY_Z3 = ("symbol", "sqrt", "abs", "max", "min", "sign", "indicator", "if")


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


def _by_cases_of_premise(context: Context, goal: Term, depth: int) -> Proof | None:
    premise = _open_premise(context, goal.args[1])
    again = partial(goals.deepening, goal=goal, depth=depth)
    return None if premise is None else goals.by_cases(context, goal, premise, again)


def _is_polynomial(context: Context, goal: Term) -> bool:
    is_decided = _has_two_sides(context, goal) and all(
        a.op in _DECIDED_BY_Z3 for a in all_atoms(goal)
    )
    return is_decided and not context.values


def _as_polynomial(context: Context, goal: Term, depth: int) -> Proof | None:
    return arithmetic.closes(context, goal) if arithmetic.plausible(context, goal) else None


def _as_written(context: Context, goal: Term, depth: int) -> Proof | None:
    return arithmetic.as_written(context, goal)


def _has_two_sides(context: Context, goal: Term) -> bool:
    return goal.args[0] != ZERO


def _by_difference(context: Context, goal: Term, depth: int) -> Proof | None:
    small, large = goal.args
    proof = inequalities.at_least(context, large - small, goal.op == "lt", depth)
    return proof and derive(goal, proof, opaque=goal.args)


def _as_reals(context: Context, goal: Term, depth: int) -> Proof | None:
    return inequalities.of_reals(context, goal.args[1], goal.op == "lt", depth)


def _knows_binders(context: Context, goal: Term) -> bool:
    return any(has_binder(fact.conclusion) for fact in context.facts)


def _from_binders(context: Context, goal: Term, depth: int) -> Proof | None:
    """What is known of a sum or mean can bear on plain numbers, as E[X] == 0 does on X's bounds."""
    return inequalities.of_reals(context.shallow(), goal.args[1], goal.op == "lt", 0, wide=True)


def _by_normal_forms(context: Context, goal: Term, depth: int) -> Proof | None:
    places = [context.shallow()] * has_binder(goal) + [context] * bool(
        depth or binders.is_cheap(goal)
    )
    proofs = (normal.equal(at, *goal.args) or goals.by_arithmetic(at, goal) for at in places)
    return next(filter(None, proofs), None)


def _is_one_function(context: Context, goal: Term) -> bool:
    a, b = goal.args
    is_call = a.op in ("symbol", "sqrt", *TRANSCENDENTAL) and (a.op, a.data) == (b.op, b.data)
    return is_call and has_binder(goal)


def _by_congruence(context: Context, goal: Term, depth: int) -> Proof:
    return goals.by_rule(context, "congruence", *goal.args, depth=depth)


def _both_ways(context: Context, goal: Term, depth: int) -> Proof:
    halves = (need(goals.prove(context, le(*s), depth)) for s in (goal.args, goal.args[::-1]))
    return derive(goal, *halves, opaque=goal.args, label="both ways")


_STAGE, _ORDER, _EQUAL = Stage.RELATION, ("le", "lt"), ("eq",)
TABLE = Table(
    [
        Method("z3 on polynomials", _STAGE, 20, _as_polynomial, _ORDER, _is_polynomial),
        Method("z3 as written", _STAGE, 22, _as_written, _ORDER, _has_two_sides),
        # The costlier methods for an inequality get it with 0 on the left.
        Method("difference", _STAGE, 29, _by_difference, _ORDER, _has_two_sides, is_final=True),
        Method("cases of a premise", _STAGE, 30, _by_cases_of_premise, _ORDER, least_depth=1),
        Method("real numbers", _STAGE, 60, _as_reals, _ORDER),
        Method(
            "facts about binders", _STAGE, 70, _from_binders, _ORDER, _knows_binders, least_depth=1
        ),
        Method("equal normal forms", _STAGE, 30, _by_normal_forms, _EQUAL),
        Method("congruence", _STAGE, 40, _by_congruence, _EQUAL, _is_one_function, least_depth=1),
        Method("both ways", _STAGE, 90, _both_ways, _EQUAL),
    ]
)
