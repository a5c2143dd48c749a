"""The derivative rule: a term is nonnegative if it is at an anchor, and grows away from there."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from theorems.kernel import Proof, Refused
from theorems.kernel.calculus import derivative
from theorems.kernel.logic import eq, le, lt, no
from theorems.prover import arithmetic, goals, hypotheses, inequalities, normal
from theorems.prover.algebra import (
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
from theorems.prover.proofs import Stuck, conditions_of, derive, discharge, instance, need
from theorems.prover.samples import Mask, Samples
from theorems.terms.binding import bind
from theorems.terms.term import ONE, ZERO, Symbol, Term, make

if TYPE_CHECKING:
    from theorems.prover.context import Context

# Stands for the unknown in which a form is differentiated.
MOVING = Symbol("moving~0")()
_MOST_PLANS = 4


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


def anchors(context: Context, term: Term, x: Term) -> list[Term]:
    """Bounds on x, the points where an atom of the goal is simple, and the other unknowns."""
    equations = []
    for fact in hypotheses.usable(context, term):
        relation = fact.conclusion.args[0] if fact.conclusion.op == "not" else fact.conclusion
        if relation.op in ("le", "lt", "eq") and x in unknowns(relation):
            equations.append(relation.args[1] - relation.args[0])
    for atom in all_atoms(term):
        if atom.op in ("exp", "log", "sqrt", "sin", "cos") and x in unknowns(atom):
            equations += [atom.args[0]] + [atom.args[0] - 1] * (atom.op == "log")
    found = []
    for equation in equations:
        with suppress(Refused):
            found += solutions(equation, x)
    others = [u for u in unknowns(term) if u != x and u.symbols][:4]
    return list(dict.fromkeys([*found, ZERO, ONE, *others, tidy(ONE / 2), *(-u for u in others)]))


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


def _shaped(term: Term, divisor: Term, x: Term) -> Term:
    """term/divisor, cancelled for each product of logs, with u*log(u) written out for its limit."""
    q, groups = quotient(term), dict[Term, list[Term]]()
    for c, factors in q.monomials(q.top):
        logs = [f for f in factors if f[0].op == "log" and x in unknowns(f[0])]
        groups.setdefault(product(logs), []).append(
            product([f for f in factors if f not in logs], c)
        )
    parts = []
    for logs_term, coefficients in groups.items():
        coefficient = tidy(total(coefficients) / divisor)
        if logs_term.op == "log":
            u = logs_term.args[0]
            if (
                quotient(coefficient / u).bottom.total_degree()
                <= quotient(coefficient).bottom.total_degree()
            ):
                coefficient, logs_term = tidy(coefficient / u), u * logs_term
        parts.append(coefficient if logs_term == ONE else coefficient * logs_term)
    return total(parts)


def _difficulty(slope: Term) -> tuple[int, ...]:
    factors = [f for f, k in factored(slope)[1] if k > 0 and k % 2 and f.op != "exp"]
    hard = {
        a
        for f in factors
        for a in all_atoms(f)
        if a.op in ("exp", "log", "sin", "cos") and a.symbols
    }
    moving = sum(MOVING.data in atom.symbols for atom in hard)
    return moving + len(hard), sum(factor.size for factor in factors)


def _plans(context: Context, term: Term, x: Term, points: Samples) -> Iterator[Plan | Term]:
    """Plans with the points at which each would work, and conditions that may be worth a split."""
    fixed = anchors(context, term, x)
    here = points.values(x)[0]
    shares = np.random.default_rng(0).random(points.size)
    for divisor in dict.fromkeys(_divisors(term, x)):
        context.effort.spend(300 + 20 * term.size)
        if not (found := arithmetic.sign(context, tidy(divisor), weak=False)):
            simple = [
                f for f, _ in factored(divisor)[1] if not arithmetic.sign(context, f, weak=False)
            ]
            if len(simple) == 1 and all(atom.op == "symbol" for atom in atoms_of(simple[0])):
                yield eq(simple[0], 0) if arithmetic.sign(context, simple[0]) else le(0, simple[0])
            continue
        divisor = divisor if found[0] > 0 else -divisor
        form = put(_shaped(term, divisor, x), x, MOVING)
        slope = derivative(form, MOVING)
        roots = solutions(slope, MOVING)
        difficulty = _difficulty(slope)
        for anchor in dict.fromkeys([*fixed, *roots]):
            context.effort.spend(100 + 8 * form.size)
            there = points.values(anchor)[0]
            start = points.at(MOVING, there)
            above, below = start.signs(form)
            finite = np.isfinite(start.values(form)[0]) | ~np.isfinite(points.values(term)[0])
            works = ~below & finite
            if points.size and works.mean() < 0.05:
                continue
            for share in (shares, shares**6, np.full(points.size, 0.999)):
                context.effort.spend(8 * slope.size)
                with np.errstate(all="ignore"):
                    rising, falling = points.at(MOVING, there + share * (here - there)).signs(slope)
                works &= ~np.where(here > there, falling, rising) | (here == there)
                if works.mean() < 0.05 if points.size else False:
                    break
            tight = not above.any()
            left = (
                0
                if tight
                else 1
                + len(
                    [
                        a
                        for a in all_atoms(put(form, MOVING, anchor))
                        if a.op in ("exp", "log") and a.symbols
                    ]
                )
                // 2
            )
            yield Plan(
                x, divisor, form, anchor, works, tight, (difficulty[0] + left, difficulty[1])
            )


def by_derivative(context: Context, term: Term, strict: bool, depth: int) -> Proof | None:
    goal, points = inequalities.goal_of(term, strict), hypotheses.samples(context, term)

    def survey() -> list[Plan | Term]:
        found: list[Plan | Term] = []
        for x in unknowns(term):
            with suppress(Refused):
                found += _plans(context, term, x, points) if x.symbols else ()
        return found

    found = context.remember(("plans", term), survey)
    plans = sorted((plan for plan in found if isinstance(plan, Plan)), key=lambda plan: plan.cost)
    for plan in [plan for plan in plans if plan.works.all()][:_MOST_PLANS]:
        with suppress(Stuck, Refused):
            return _follow(context, plan, term, strict, depth)
    splits = [*_cuts(plans, points), *(item for item in found if isinstance(item, Term))]
    for condition in list(dict.fromkeys(splits))[:2]:
        is_new = condition not in context.known and no(condition) not in context.known
        if is_new and (
            proof := goals.by_cases(
                context,
                goal,
                condition,
                lambda case: goals.prove(case, goal, depth - (condition.size > 12)),
            )
        ):
            return proof
    return None


def _cuts(plans: list[Plan], points: Samples) -> Iterator[Term]:
    """Conditions on each side of which some plan works."""
    partial = [plan for plan in plans if plan.works.any() and not plan.works.all()]
    cuts = [le(plan.x, plan.anchor) for plan in plans]
    for plan in partial[:4]:
        factors = factored(put(derivative(plan.form, MOVING), MOVING, plan.x))[1]
        cuts += [le(0, factor) for factor, k in factors if k == 1]
    for cut in dict.fromkeys(cuts):
        above, below = points.signs(cut.args[1] - cut.args[0])
        if (
            above.any()
            and below.any()
            and all(any(p.works[side].all() for p in partial) for side in (above, below))
        ):
            yield cut


def _follow(context: Context, plan: Plan, term: Term, strict: bool, depth: int) -> Proof:
    x, anchor = plan.x, plan.anchor
    start, end = put(plan.form, MOVING, anchor), put(plan.form, MOVING, x)
    begins = (
        None
        if plan.tight and context.effort.pruning
        else inequalities.at_least(context, start, strict, depth - 1)
    )
    rises = strict and begins is None
    begins = begins or need(inequalities.at_least(context, start, False, depth - 1))
    goal, below = inequalities.goal_of(end, strict), lt if rises else le
    sides = [below(anchor, x), below(x, anchor)]
    premises = [proof for side in sides if (proof := goals.quickly(context, side))][:1]
    cases = [proof.conclusion for proof in premises] or sides
    if rises and not premises:
        premises = [need(goals.quickly(context, no(eq(x, anchor))))]
    for side in cases:
        case = context.assuming(side)
        form = plan.form if side == sides[0] else -plan.form
        grows = _mean_value(case, bind(MOVING.data, form, _name(x)), x, side, depth - 1)
        premises.append(discharge(side, derive(goal, begins, grows, opaque=(start, end))))
    proof = derive(goal, *premises, opaque=(end, x, anchor), label="anchor")
    positive = need(arithmetic.by_factors(context, plan.divisor, True))
    parts = normal.by_ring(context, term, plan.divisor * end)
    return derive(
        inequalities.goal_of(term, strict), proof, positive, parts, opaque=(term, plan.divisor, end)
    )


def _name(x: Term) -> str:
    return str(x.data.name).partition("~")[0] if x.op == "symbol" else "u"


def _mean_value(context: Context, f: Term, x: Term, side: Term, depth: int) -> Proof:
    args = f, *side.args, int(side.op == "lt")
    *simple, growth = conditions_of("mean_value", *args)

    def solve(inside: Context, goal: Term) -> Proof | None:
        narrowed = inside.remember(
            ("narrowed", x, x.symbols <= goal.symbols), lambda: _narrowed(inside, x, goal)
        )
        return goals.deepening(narrowed, goal, depth)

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
    return context.knowing(
        carried, (lambda formula: x.data not in formula.symbols) if forget else None
    )
