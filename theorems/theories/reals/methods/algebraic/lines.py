"""The tangent line method: a sum of functions of one variable each, given another such sum.

If the goal is tight at p, then f(x) - f(p) >= m*(g(x) - g(p)) may hold for each variable by itself,
with Lagrange's multiplier m.
"""

from contextlib import suppress
from fractions import Fraction
from functools import partial
from math import ceil

from theorems.kernel import Proof, Refused
from theorems.kernel.rules import SCHEMAS
from theorems.prover import goals, limits
from theorems.prover.algebra import factored, put, tidy, total, unknowns
from theorems.prover.context import Context
from theorems.prover.memory import remembered
from theorems.prover.normal import by_ring, normal
from theorems.prover.proofs import derive, goal_of, instance, logic, need, right
from theorems.prover.samples import Samples
from theorems.terms.formulas import both, every, implies, le, lt
from theorems.terms.term import REALS, ZERO, Term, number
from theorems.theories.reals.calculus import derivative
from theorems.theories.reals.methods.algebraic import points
from theorems.theories.reals.methods.algebraic.givens import as_fact, is_equation, term_of, told
from theorems.theories.reals.methods.algebraic.tight import rational, summands, tight_point

_RELATIONS = "le", "lt", "eq"
_BOUND_STEP = 60  # an upper bound on a variable is a multiple of 1 over this


@remembered
def _separated(relation: Term) -> dict[Term, Term]:
    """The difference of the sides by its variables, with the constant at 0. Empty if they mix."""
    parts: dict[Term, list[Term]] = {ZERO: []}
    for summand in summands(relation.args[1] - relation.args[0]):
        x, *others = unknowns(summand) or [ZERO]
        if others or x.args:
            return {}
        parts.setdefault(x, []).append(summand)
    return {x: total(own) for x, own in parts.items()}


def _constraints(context: Context, goal: Term) -> list[Proof]:
    variables = set(unknowns(goal))
    relations = (fact for fact in context.facts if fact.conclusion.op in _RELATIONS)
    return [fact for fact in relations if set(unknowns(fact.conclusion)) == variables]


def fits(context: Context, goal: Term) -> bool:
    if not 2 < len(unknowns(goal)) <= limits.SEPARATED_VARIABLES or not _constraints(context, goal):
        return False
    with suppress(Refused):
        return bool(
            _separated(goal) or (ZERO not in goal.args and _separated(_in_logarithms(goal)))
        )
    return False


def by_line(context: Context, goal: Term, depth: int) -> Proof | None:
    if not _separated(goal):
        return _equivalent(context, goal, need(by_line(context, _in_logarithms(goal), depth)), goal)
    facts = _constraints(context, goal)[:2]
    attempts = [partial(_given, context, goal, fact, depth) for fact in facts]
    with context.effort.without_notes():
        return context.effort.race(attempts, limits.TANGENT_LINE_WORK * depth)


def _given(context: Context, goal: Term, fact: Proof, depth: int) -> Proof | None:
    term, own = goal.args[1] - goal.args[0], _separated(goal)
    constraint, stated = fact, fact.conclusion
    if not _separated(stated):
        constraint = _equivalent(context, _in_logarithms(stated), fact, stated)
    constraint = as_fact(constraint)
    theirs, variables = _separated(constraint.conclusion), [x for x in own if x != ZERO]
    bounds = [
        f
        for f in context.facts
        if f.conclusion.op in _RELATIONS and unknowns(f.conclusion) in [(x,) for x in variables]
    ]
    found = points.meeting(
        [as_fact(f).conclusion for f in (*bounds, fact)], goal, context.effort.spend
    )
    if theirs.keys() != own.keys() or not (tight := tight_point(found, term)):
        return None
    place = {
        x: number(rational(value)) for x, value in zip(tight.unknowns, tight.place, strict=True)
    }
    first = tight.unknowns[0]
    slope = put(
        derivative(own[first], first) / derivative(theirs[first], first), first, place[first]
    )
    slope = right(normal(context, slope))
    lagrangians = {x: own[x] + tidy(-slope * theirs[x]) for x in own}
    least = {x: right(normal(context, put(lagrangians[x], x, place[x]))) for x in variables}
    gaps = {x: lagrangians[x] - least[x] for x in variables}
    rest = total([lagrangians[ZERO], *least.values()])
    if any(found.refute(le(0, gap)) for gap in (rest, *gaps.values())):
        return None
    signs = [] if is_equation(constraint) else [need(goals.quickly(context, le(0, slope)))]
    slack = derive(
        le(0, slope * term_of(constraint)), constraint, *signs, opaque=(slope, term_of(constraint))
    )
    parts = [need(goals.deepening(context, goal_of(rest, goal.op == "lt"), 1)), slack]
    lines = [_for_one(context, x, gap, bounds, found, depth) for x, gap in gaps.items()]
    parts += [proof for _, proof in lines]
    identity = by_ring(context, term, total(map(term_of, parts)))
    proof = derive(goal, *parts, identity, opaque=(*goal.args, *map(term_of, parts)))
    return told("tangent line", proof, *(general for general, _ in lines), shown=[fact.conclusion])


def _for_one(
    context: Context, x: Term, gap: Term, bounds: list[Proof], found: Samples, depth: int
) -> tuple[Proof, Proof]:
    """That the gap is nonnegative in the variable's range, and so at the variable.

    A new variable is free of the constraint, which would bring the others back.
    """
    given = [fact for fact in bounds if unknowns(fact.conclusion) == (x,)]
    highest = number(Fraction(ceil(found.values(x)[0].max() * _BOUND_STEP - 1e-9), _BOUND_STEP))
    above = goals.quickly(context, lt(x, highest)) or goals.quickly(context, le(x, highest))
    given += [above] if above else []
    claim = implies(both(*(fact.conclusion for fact in given)), le(0, gap))
    general = need(goals.deepening(context, every(REALS, partial(put, claim, x)), depth))
    special = instance("specialize", general.conclusion, x, given=[general])
    return general, logic(le(0, gap), special, *given)


@remembered
def _in_logarithms(relation: Term) -> Term:
    """A relation between products, as one between sums of logarithms."""
    sides = (SCHEMAS["log_of_product"](*_factors(side))[1].args[1] for side in relation.args)
    return relation.with_args(tuple(sides))


def _factors(side: Term) -> list[Term]:
    constant, factors = factored(side)
    factors = factors + [(number(constant), 1)] * (constant != 1 or not factors)
    return [side, *(term for factor, k in factors for term in (number(k), factor))]


def _equivalent(context: Context, conclusion: Term, proof: Proof, products: Term) -> Proof:
    """From the relation between `products` to that between their logarithms, or back."""
    sides = products.args
    laws = [goals.by_rule(context, "log_of_product", *_factors(side)) for side in sides]
    laws += [need(goals.quickly(context, lt(0, side))) for side in sides]
    laws += [instance("log_increasing", *pair) for pair in (sides, sides[::-1])]
    return derive(conclusion, proof, *laws, opaque=sides)
