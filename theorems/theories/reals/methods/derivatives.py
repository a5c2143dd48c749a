"""The derivative rule: a term is nonnegative if it is at an anchor, and grows away from there."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from theorems.kernel import Proof, Refused
from theorems.prover import arithmetic, goals, hypotheses, inequalities, limits, normal
from theorems.prover.algebra import (
    TRANSCENDENTAL,
    all_atoms,
    atoms_of,
    factored,
    product,
    put,
    quotient,
    solutions,
    tidy,
    total,
    unknowns,
)
from theorems.prover.arrays import np
from theorems.prover.context import Context
from theorems.prover.proofs import conditions_of, derive, discharge, goal_of, instance, need
from theorems.prover.samples import Mask, Samples
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import bind
from theorems.terms.formulas import eq, le, lt, no
from theorems.terms.term import ONE, Symbol, Term, lift, make
from theorems.theories.reals.calculus import derivative, regular
from theorems.theories.reals.methods import anchoring
from theorems.theories.reals.methods.combinations import grouped

# Stands for the unknown in which a form is differentiated.
MOVING = Symbol("moving~0")()


@dataclass(frozen=True, eq=False)
class Plan:
    """Show that `form`, which is the goal over the positive `divisor`, grows away from `anchor`."""

    x: Term
    divisor: Term
    form: Term
    anchor: Term
    works: Mask
    tight: bool
    cost: tuple[int, ...]


def _divisors(term: Term, x: Term) -> Iterator[Term]:
    """Dividing by the coefficient of an atom lets one derivative remove that atom."""
    yield ONE
    q = quotient(term)
    for atom in q.names:
        if x in unknowns(atom):
            powers = q.powers_of(atom)
            for k in {max(powers), min(powers) if atom.op == "exp" else max(powers)}:
                factors = [f for f in factored(q.expanded(powers[k]))[1] if x in unknowns(f[0])]
                yield product(factors)
                if atom.op == "exp" and k:
                    yield product([*factors, (atom, k)])
            if atom.op == "exp":
                yield from (product([(atom, k)]) for k in sorted(powers) if k)
        elif atom.op in TRANSCENDENTAL and atom.symbols:
            # In f(x)*g(y) - f(y)*g(x), it leaves f(x)/g(x), which is about x alone.
            powers = q.powers_of(atom)
            factors = factored(q.expanded(powers[max(powers)]))[1]
            yield product(f for f in factors if f[0].symbols == x.symbols)


def _shaped(term: Term, divisor: Term, x: Term) -> Term:
    """term/divisor, cancelled for each product of logs, with u*log(u) written out for its limit."""
    logs = [atom for atom in atoms_of(term) if atom.op == "log" and x in unknowns(atom)]
    parts = []
    for logs_term, undivided in grouped(term, logs).items():
        coefficient = tidy(undivided / divisor)
        if logs_term.op == "log":
            u = logs_term.args[0]
            if (
                quotient(coefficient / u).bottom.total_degree()
                <= quotient(coefficient).bottom.total_degree()
            ):
                coefficient, logs_term = tidy(coefficient / u), u * logs_term
        parts.append(coefficient if logs_term == ONE else coefficient * logs_term)
    return total(parts)


def _transcendental(term: Term) -> list[Term]:
    return [a for a in all_atoms(term) if a.op in TRANSCENDENTAL and a.symbols]


def _difficulty(slope: Term, has_parameters: bool) -> tuple[int, int]:
    factors = [f for f, k in factored(slope)[1] if k > 0 and k % 2 and f.op != "exp"]
    hard = {atom for factor in factors for atom in _transcendental(factor)}
    moving = sum(MOVING.data in atom.symbols for atom in hard)
    # A factor in one variable is a matter for Taylor models, however many functions it has.
    is_alone = has_parameters and all(len(f.symbols) == 1 for f in factors if _transcendental(f))
    hardness = min(moving + len(hard), 2) if is_alone else moving + len(hard)
    return hardness, sum(factor.size for factor in factors)


def _plans(context: Context, term: Term, x: Term, points: Samples) -> Iterator[Plan | Term]:
    """Plans with the points at which each would work, and conditions that may be worth a split."""
    if not (fixed := anchoring.anchors(context, term, x)):
        return
    for divisor in dict.fromkeys(_divisors(term, x)):
        context.effort.spend(limits.PLAN_COST + limits.PLAN_PART_COST * term.size)
        if not (found := arithmetic.sign(context, tidy(divisor), weak=False)):
            unsigned = [
                f for f, _ in factored(divisor)[1] if not arithmetic.sign(context, f, False)
            ]
            if len(unsigned) == 1 and all(atom.op == "symbol" for atom in atoms_of(unsigned[0])):
                weak = arithmetic.sign(context, unsigned[0])
                yield eq(unsigned[0], 0) if weak else le(0, unsigned[0])
            continue
        divisor = divisor if found[0] > 0 else -divisor
        form = put(_shaped(term, divisor, x), x, MOVING)
        slope = derivative(form, MOVING)
        tried = list(dict.fromkeys([*fixed, *solutions(slope, MOVING)]))
        hardness, size = _difficulty(slope, len(term.symbols) > 1)
        for anchor, works, tight in zip(tried, *_trial(points, term, form, x, tried), strict=True):
            if works.any() or not points.size:
                left = 0 if tight else 1 + len(_transcendental(put(form, MOVING, anchor))) // 2
                yield Plan(x, divisor, form, anchor, works, tight, (hardness + left, size))


def _trial(
    points: Samples, term: Term, form: Term, x: Term, tried: list[Term]
) -> tuple[Mask, Mask]:
    """For each anchor, the points from which the form falls towards it and stays nonnegative."""
    here, there = points.values(x)[0], np.array([points.values(anchor)[0] for anchor in tried])
    start = points.at(MOVING, there)
    above, below = start.signs(form)
    finite = np.isfinite(start.values(form)[0]) | ~np.isfinite(points.values(term)[0])
    shares = np.random.default_rng(0).random(points.size)
    shares = np.array([shares, shares**6, np.full(points.size, 0.999)])[:, None, :]
    with np.errstate(all="ignore"):
        between = points.at(MOVING, there + shares * (here - there))
    rising, falling = between.signs(derivative(form, MOVING))
    wrong = np.broadcast_to(np.where(here > there, falling, rising), (3, *there.shape)).any(axis=0)
    works = (
        ~below
        & finite
        & start.holds(regular(form, MOVING, smooth=False), False)
        & (~wrong | (here == there))
    )
    return works, ~np.asarray(np.broadcast_to(above, there.shape).any(axis=1))


def _by_derivative(context: Context, goal: Term, depth: int) -> Proof | None:
    term, strict = goal.args[1], goal.op == "lt"
    points = hypotheses.samples(context, term)
    points.values(term)
    points = points.where(np.full(points.size, True), limits.DERIVATIVE_POINTS)

    def survey(x: Term) -> list[Plan | Term]:
        with suppress(Refused):
            return list(_plans(context, term, x, points))
        return []

    free = [
        x
        for x in unknowns(term)
        if x.symbols and not any(x in u.subterms() for u in unknowns(term) if u != x)
    ]
    found = [
        item for x in free for item in context.remember(("plans", term, x), partial(survey, x))
    ]
    plans = sorted((plan for plan in found if isinstance(plan, Plan)), key=lambda plan: plan.cost)
    chosen = [plan for plan in plans if plan.works.all()][: limits.DERIVATIVE_PLANS]
    attempts = [
        partial(_follow, context, plan, term, strict, depth - 1, plan is chosen[0])
        for plan in chosen
    ]
    if proof := context.effort.race(attempts, limits.DERIVATIVE_SHARE * depth, math.inf):
        return proof
    splits = [*_cuts(context, term, plans, points), *(c for c in found if isinstance(c, Term))]
    for cut in [c for c in dict.fromkeys(splits) if {c, no(c)}.isdisjoint(context.known)][
        : limits.DERIVATIVE_CUTS
    ]:
        solve = partial(goals.prove, goal=goal, depth=depth - (cut.size > limits.FREE_CUT_SIZE))
        if proof := goals.by_cases(context, goal, cut, solve):
            return proof
    return None


def _cuts(context: Context, term: Term, plans: list[Plan], points: Samples) -> Iterator[Term]:
    """Conditions on each side of which some plan works, and boundaries off which one does."""
    halves = [plan for plan in plans if not plan.works.all()]
    cuts = [le(plan.x, plan.anchor) for plan in plans]
    for plan in halves[: limits.DERIVATIVE_PLANS]:
        factors = factored(put(derivative(plan.form, MOVING), MOVING, plan.x))[1]
        # In one variable, Taylor models need no cut at a point that has no name.
        is_alone = len(term.symbols) == 1
        cuts += [le(0, f) for f, k in factors if k == 1 and not (is_alone and _transcendental(f))]
    for cut in dict.fromkeys(cuts):
        sides = points.signs(cut.args[1] - cut.args[0])
        if all(side.any() and any(plan.works[side].all() for plan in halves) for side in sides):
            yield cut
    for formula in (fact.conclusion for fact in hypotheses.usable(context, term)):
        if formula.op == "le" and formula.symbols <= term.symbols:
            inside = points.signs(formula.args[1] - formula.args[0])[0]
            if not inside.all() and any(plan.works[inside].all() for plan in halves):
                yield eq(*formula.args)


def _follow(
    context: Context, plan: Plan, term: Term, strict: bool, depth: int, is_best: bool
) -> Proof:
    x, anchor = plan.x, plan.anchor
    # The best plan costs no depth where it makes sure progress: at the anchor, which has one
    # unknown less, or in differentiating again at a tight point, as a Taylor expansion does.
    is_free = is_best and context.free_steps <= depth > 0 and context.effort.pruning
    at_anchor = depth + (is_free and set(unknowns(anchor)) <= set(unknowns(term)))
    is_free &= plan.tight and plan.cost[1] <= term.size + 4
    start, end = put(plan.form, MOVING, anchor), put(plan.form, MOVING, x)
    is_zero = plan.tight and context.effort.pruning
    begins = None if is_zero else inequalities.at_least(context, start, strict, at_anchor)
    rises = strict and begins is None
    begins = begins or need(inequalities.at_least(context, start, False, at_anchor))
    goal, below = goal_of(end, strict), lt if rises else le
    sides = [below(anchor, x), below(x, anchor)]
    premises = [proof for side in sides if (proof := goals.quickly(context, side))][:1]
    cases = [proof.conclusion for proof in premises] or sides
    if rises and not premises:
        premises = [need(goals.quickly(context, no(eq(x, anchor))))]
    for side in cases:
        case = context.assuming(side)
        form = plan.form if side == sides[0] else -plan.form
        grows = _mean_value(case, bind(MOVING.data, form, _name(x)), x, side, depth, is_free)
        premises.append(discharge(side, derive(goal, begins, grows, opaque=(start, end))))
    proof = derive(goal, *premises, opaque=(end, x, anchor), label="anchor")
    positive = need(arithmetic.by_factors(context, plan.divisor, True))
    parts = normal.by_ring(context, term, plan.divisor * end)
    return derive(goal_of(term, strict), proof, positive, parts, opaque=(term, plan.divisor, end))


def _name(x: Term) -> str:
    return str(x.data.name).partition("~")[0] if x.op == "symbol" else "u"


def _mean_value(context: Context, f: Term, x: Term, side: Term, depth: int, is_free: bool) -> Proof:
    args = f, *side.args, lift(int(side.op == "lt"))
    *simple, growth = conditions_of("mean_value", *args)

    def solve(inside: Context, goal: Term) -> Proof | None:
        narrowed = inside.remember(
            ("narrowed", x, x.symbols <= goal.symbols), lambda: _narrowed(inside, x, goal)
        )
        narrowed.free_steps = context.free_steps + is_free
        return goals.deepening(narrowed, goal, depth + is_free)

    given = [need(goals.prove(context, c, 0) or goals.prove(context, c, 1)) for c in simple]
    return instance(
        "mean_value", *args, given=[*given, need(goals.for_all(context, growth, solve))]
    )


def _narrowed(context: Context, x: Term, goal: Term) -> Context:
    """Carry the bounds on x over to the variable between x and the anchor, and forget x."""
    t = context.variable
    assert t is not None
    carried, forget = [], x.op == "symbol" and not x.args and x.data not in goal.symbols
    for fact in hypotheses.usable(context, goal):
        formula = fact.conclusion
        if x in unknowns(formula) and t.data not in formula.symbols:
            moved = put(formula, x, t)
            for candidate in [make("lt", *moved.args)] * (moved.op == "le") + [moved]:
                if proof := goals.by_arithmetic(context, candidate):
                    carried.append(proof)
                    break
            else:
                forget &= all(atom.op == "symbol" for atom in all_atoms(formula))
    informed = context.knowing(carried)
    return informed.forgetting(lambda formula: x.data in formula.symbols) if forget else informed


TABLE = Table([Method("derivative", Stage.REAL, 50, _by_derivative)])
