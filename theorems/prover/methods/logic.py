"""Goals by their logical form."""

from contextlib import suppress
from functools import partial

from theorems.kernel import Proof
from theorems.prover import arithmetic, goals, instances
from theorems.prover.algebra import all_atoms, atoms_of
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, derive, discharge, instance, logic, need
from theorems.prover.table import Method, Preparation, Stage, Table, Test
from theorems.terms.binding import apply
from theorems.terms.formulas import both, implies, le, lt, member, no
from theorems.terms.term import FALSE, TRUE, ZERO, Term


def _by_disjunction(context: Context, goal: Term, depth: int) -> Proof | None:
    match goal:
        case Term("not", (Term("not", (inner,)),)):
            return logic(goal, need(goals.prove(context, inner, depth)))
        case Term("not", (Term("or", parts),)):
            return logic(goal, need(goals.prove(context, both(*map(no, parts)), depth)))
        case Term("not", (Term("and", parts),)):
            options = list(map(no, parts))
        case Term("not", (Term("implies", (premise, consequence)),)):
            return logic(goal, need(goals.prove(context, both(premise, no(consequence)), depth)))
        case Term("or", ()):
            return _contradiction(context, depth)
        case Term("or", parts):
            options = list(parts)
        case _:
            return None
    for option in options:
        if proof := goals.prove(context, option, min(depth, 1)):
            return logic(goal, proof)
    for option in reversed(options):
        others = both(*(no(other) for other in options if other is not option))
        if proof := goals.prove(context, implies(others, option), depth):
            return logic(goal, proof)
    return None


def _contradiction(context: Context, depth: int) -> Proof | None:
    """Refute one hypothesis from the others."""
    for fact in context.facts:
        formula = fact.conclusion
        if formula.op in ("le", "lt", "eq") and any(atom.args for atom in all_atoms(formula)):
            others = context.forgetting(formula.__eq__)
            if proof := goals.prove(others, no(formula), depth):
                return logic(FALSE, proof, fact)
    return None


def _by_counterexample(context: Context, goal: Term, depth: int) -> Proof | None:
    """Not all elements have a property, if one at hand lacks it."""
    universal = goal.args[0]
    domain, body = universal.args
    for x in dict.fromkeys(
        [instances.element(context, domain), *instances.members(context, domain)]
    ):
        with suppress(Stuck):
            inside = member(x, domain)
            given = [need(goals.quickly(context, inside))] if inside != TRUE else []
            lacks = need(goals.prove(context, no(apply(body, x)), depth))
            return logic(goal, instance("specialize", universal, x, given=given), lacks)
    return None


def _by_parts(context: Context, goal: Term, depth: int) -> Proof:
    return logic(goal, *goals.in_turn(context, goal.args, depth))


def _by_assuming(context: Context, goal: Term, depth: int) -> Proof | None:
    premise, consequence = goal.args
    inside = context.assuming(premise)
    proof = goals.absurd(inside, consequence) or goals.prove(inside, consequence, depth)
    return proof and discharge(premise, proof)


def _by_generalizing(context: Context, goal: Term, depth: int) -> Proof | None:
    return goals.for_all(context, goal, partial(goals.prove, depth=depth))


def _by_first_option(context: Context, goal: Term, depth: int) -> Proof:
    return logic(goal, need(goals.quickly(context, goal.args[0])))


def _awaits_a_result(context: Context, goal: Term) -> bool:
    """Looking inside a supremum over reals is costly, so a named result gets its turn first."""
    effort = context.effort
    is_free = context.names_witnesses and not effort.applying
    has_supremum = any(a.op == "sup" and a.args[0].op == "reals" for a in atoms_of(goal))
    return is_free and has_supremum and any(theorem.is_named for theorem in effort.theorems)


def _as_relation(context: Context, goal: Term, depth: int) -> Proof | None:
    is_numeric = goal.op in ("le", "lt", "eq")
    if is_numeric and not depth and _awaits_a_result(context, goal):
        return None
    context.effort.comparing += is_numeric
    try:
        informed = goals.prepared(context, Stage.RELATION, goal)
        return goals.first_of(informed, Stage.RELATION, goal, depth)
    finally:
        context.effort.comparing -= is_numeric


def _as_distinct(context: Context, goal: Term, depth: int) -> Proof | None:
    left, right = goal.args[0].args
    proof = arithmetic.is_nonzero(context, left - right if right != ZERO else left)
    for sides in ((right, left), (left, right)):
        proof = proof or goals.prove(context, lt(*sides), depth)
    return (
        derive(goal, proof, opaque=(left, right)) if proof else goals.by_arithmetic(context, goal)
    )


def _as_opposite(context: Context, goal: Term, depth: int) -> Proof:
    relation = goal.args[0]
    opposite = (lt if relation.op == "le" else le)(*relation.args[::-1])
    return derive(goal, need(goals.prove(context, opposite, depth)), opaque=relation.args)


def _by_arithmetic(context: Context, goal: Term, depth: int) -> Proof | None:
    return goals.by_arithmetic(context, goal)


def _starts_with(*operators: str) -> Test:
    return lambda _, goal: goal.args and goal.args[0].op in operators


_LOGIC, _RELATION = Stage.LOGIC, Stage.RELATION
TABLE = Table(
    methods=[
        Method("conjunction", _LOGIC, 20, _by_parts, ("and",)),
        Method("implication", _LOGIC, 20, _by_assuming, ("implies",)),
        Method("for all", _LOGIC, 20, _by_generalizing, ("forall",)),
        Method("first option", _LOGIC, 20, _by_first_option, ("or",), _starts_with("and")),
        Method(
            "counterexample",
            _LOGIC,
            20,
            _by_counterexample,
            ("not",),
            lambda context, goal: goal.args[0].op == "forall" and not context.names_witnesses,
            is_final=True,
        ),
        Method("relation", _LOGIC, 90, _as_relation, ("le", "lt", "eq", "not", "or", "symbol")),
        Method(
            "distinct", _RELATION, 20, _as_distinct, ("not",), _starts_with("eq"), is_final=True
        ),
        Method(
            "opposite",
            _RELATION,
            20,
            _as_opposite,
            ("not",),
            _starts_with("le", "lt"),
            is_final=True,
        ),
        Method("z3 on a formula", _RELATION, 30, _by_arithmetic, ("not", "or", "symbol")),
        Method("disjunction", _RELATION, 40, _by_disjunction, ("not", "or")),
    ],
    preparations=[Preparation(_RELATION, 20, instances.for_term)],
)
