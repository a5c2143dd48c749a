"""A polynomial inequality that holds throughout an open interval holds at its ends too."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial, reduce

from theorems.kernel import Proof, Refused
from theorems.prover import arithmetic, goals, hypotheses, limits, normal
from theorems.prover.algebra import quotient, tidy, total, unknowns
from theorems.prover.context import Context
from theorems.prover.memory import remembered
from theorems.prover.proofs import Stuck, assume, derive, discharge, instance, logic, need
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply
from theorems.terms.formulas import both, le, lt, member, no
from theorems.terms.term import ONE, TRUE, ZERO, Symbol, Term, make

_STEP = Symbol("step~0")()


def _read(universal: Term, t: Term) -> tuple[Term, Term]:
    """What a for-all asks of t, and what it then says."""
    body = apply(universal.args[1], t)
    premise, body = body.args if body.op == "implies" else (TRUE, body)
    return both(member(t, universal.args[0]), premise), hypotheses.conjuncts(body)[-1]


@remembered
def _ends(universal: Term) -> list[tuple[Term, int, list[Term]]]:
    """Each open end, the way into the interval, and the gap's coefficients in the distance."""
    if universal.args[0].op not in ("interval", "reals"):
        return []
    found, (condition, relation) = [], _read(universal, _STEP)
    for bound in hypotheses.conjuncts(condition) if relation.op in ("le", "lt") else ():
        if bound.op == "lt" and _STEP in bound.args:
            end, way = (bound.args[0], 1) if bound.args[1] == _STEP else (bound.args[1], -1)
            small, large = _read(universal, end + way * _STEP)[1].args
            with suppress(Refused):
                q = quotient(large - small)
                powers = q.powers_of(_STEP)
                parts = [
                    tidy(q.over_bottom(powers[k])) if k in powers else ZERO
                    for k in range(max(powers, default=0) + 1)
                ]
                if parts[1:] and not any(_STEP.data in t.symbols for t in (end, *parts)):
                    found.append((end, way, parts))
    return found


def _at_the_end(
    context: Context, universal: Proof, end: Term, way: int, parts: list[Term]
) -> Proof:
    """Were it negative at the end, it would be so after a step that is short enough."""
    formula, (value, *slopes) = universal.conclusion, parts
    failure, size = no(le(0, value)), total([ONE, *(make("abs", c) for c in slopes)])
    others = (t for bound in hypotheses.conjuncts(_read(formula, _STEP)[0]) for t in bound.args)
    widths = [way * (t - end) / 2 for t in others if t != end and _STEP.data not in t.symbols]
    signs = [need(goals.quickly(context, lt(0, width))) for width in widths]
    step = reduce(partial(make, "min"), widths, make("min", 1, -value / size))
    bounds = lt(0, step), le(step * size, -value), *(le(step, w) for w in (ONE, *widths))
    short = derive(both(*bounds), assume(failure), *signs, opaque=tuple(parts))
    point = end + way * step
    condition, relation = _read(formula, point)
    if not context.effort.follows(bounds, condition, limits.Z3_QUICK, (step,)):
        raise Stuck
    inside = derive(condition, short, opaque=(step,))
    holds = logic(relation, instance("specialize", formula, point, given=[universal]), inside)
    terms = [c * step**k for k, c in enumerate(slopes, 1)]
    gap = normal.by_ring(context, relation.args[1] - relation.args[0], total([value, *terms]))
    small = [
        derive(le(term, step * make("abs", c)), short, opaque=(step, c))
        for term, c in zip(terms, slopes, strict=True)
    ]
    hidden = (step, *parts, *relation.args)
    absurd = derive(le(0, value), holds, gap, short, *small, opaque=hidden)
    return logic(le(0, value), discharge(failure, absurd), label="limit")


def _instances(context: Context, goal: Term) -> Iterator[Callable[[], Proof]]:
    plain, own = context.shallow(), set(unknowns(goal))
    for universal in context.universals:
        for end, way, parts in _ends(universal.conclusion):
            if own.intersection(unknowns(parts[0])):
                yield partial(_at_the_end, plain, universal, end, way, parts)


def _by_instances(context: Context, goal: Term, depth: int) -> Proof | None:
    facts = []
    for attempt in _instances(context, goal):
        with suppress(Stuck):
            facts.append(attempt())
    if (informed := context.knowing(facts)) is context:
        return None
    return arithmetic.as_written(informed, goal) or goals.quickly(informed, goal)


def _fits(context: Context, goal: Term) -> bool:
    return context.is_outermost and any(_instances(context, goal))


TABLE = Table([Method("open end", Stage.LOGIC, 80, _by_instances, ("le", "lt"), _fits, 1)])
