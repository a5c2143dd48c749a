"""Means by the tower rule, and by events of probability 0."""

from collections.abc import Iterator
from contextlib import suppress

from theorems.kernel import Proof
from theorems.prover import binders, goals, instances, intervals, normal
from theorems.prover.algebra import all_atoms, atoms_of
from theorems.prover.context import Context
from theorems.prover.proofs import (
    Stuck,
    derive,
    discharge,
    generalize,
    instance,
    left,
    need,
    right,
    transfer,
)
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import bind
from theorems.terms.formulas import eq, implies, le
from theorems.terms.term import ONE, OUTCOMES, ZERO, Term, make
from theorems.theories.probability.means import integrable
from theorems.theories.sums.methods import merging


def _conditionings(context: Context, term: Term) -> Iterator[tuple[merging.Merger, Term]]:
    """`term` as one mean, with each set of variables that it conditions on."""
    conditional = (node for node in term.subterms() if node.op == "E" and node.args[1:])
    for given in dict.fromkeys(node.args[1] for node in conditional if not node.args[1].loose):
        yield from (
            (m, given) for m in merging.mergers(context, term) if merging.kind_of(m.like) == ("E",)
        )


def _by_conditioning(context: Context, goal: Term, depth: int) -> Proof | None:
    """A mean is nonnegative if it is so given the variables that the goal conditions on."""
    term, strict = goal.args[1], goal.op == "lt"
    for merger, given in _conditionings(context, term) if not strict else ():
        x, inside = context.inside(OUTCOMES, "ω")
        linear = merger.linear(context, x)
        f = linear.conclusion.args[0].args[0]
        each = normal.normal(inside, make("E", f, given, x))
        if proof := goals.deepening(inside, le(0, right(each)), depth - 1):
            tower = instance("tower", f, given, given=[merger.integrable(context, x)])
            everywhere = generalize(x, OUTCOMES, transfer(le(0, left(each)), proof, each))
            sign = instance("nonnegative", left(tower), given=[everywhere])
            return merging.conclude(
                context, term, False, transfer(le(0, right(linear)), sign, tower, linear)
            )
    return None


def _by_null_set(context: Context, goal: Term, depth: int) -> Proof | None:
    """A variable whose mean is at an end of its range is almost surely there."""
    term, strict = goal.args[1], goal.op == "lt"
    formulas = [term, *(fact.conclusion for fact in context.facts)]
    means = dict.fromkeys(
        a for f in formulas for a in all_atoms(f) if a.op == "E" and len(a.args) == 1
    )
    for merger in merging.mergers(context, term) if not strict else ():
        for mean in means if merging.kind_of(merger.like) == ("E",) else ():
            x, inside, body = binders.opened(context, mean)
            reduced = right(normal.normal(inside, body))
            ends = intervals.interval(
                instances.for_term(inside, reduced), reduced, intervals.mentions(x)
            )
            for side, end in zip((1, -1), ends, strict=True):
                if end is not None and goals.by_arithmetic(context, le(side * (mean - end), 0)):
                    with suppress(Stuck):
                        linear, null = (
                            merger.linear(context, x),
                            bind(x.data, side * (body - end), "ω"),
                        )
                        sign = goals.by_rule(
                            context,
                            "almost_surely",
                            null,
                            linear.conclusion.args[0].args[0],
                            depth=depth - 1,
                        )
                        return merging.conclude(
                            context, term, False, transfer(le(0, right(linear)), sign, linear)
                        )
    return None


def _conditional_means(context: Context, goal: Term) -> list[tuple[Term, Term]]:
    """The body and the sources of those inside the goal's means. A variance needs a square too."""
    bodies = (a.args[0].args[0] for a in atoms_of(goal) if a.op == "E" and not a.args[1:])
    nodes = (node for body in bodies for node in body.subterms() if node.op in ("E", "integrable"))
    inner = [(node.args[0], node.args[1]) for node in nodes if node.args[1:]]
    found = [(f, sources) for f, sources in inner if not (f.loose or sources.loose)]
    squares = [(f.with_args((f.args[0] ** 2,)), sources) for f, sources in found]
    return list(dict.fromkeys(found + squares * (len(found) < len(inner))))


def _where_finite(context: Context, goal: Term, depth: int) -> Proof | None:
    """The outcomes at which a conditional mean of an integrable term is infinite do not count."""
    term, (x, inside) = goal.args[1], context.inside(OUTCOMES, "ω")
    nulls, finite = [], []
    for f, sources in _conditional_means(context, goal):
        here = integrable(make("E", f, sources, x))
        with suppress(Stuck):
            if not goals.quickly(inside, here):
                nulls.append(goals.by_rule(context, "integrable_almost_surely", f, sources))
                finite.append(here)
    mergers = (m for m in merging.mergers(context, term) if merging.kind_of(m.like) == ("E",))
    if not nulls or (merger := next(mergers, None)) is None:
        return None
    marks = merging.Merger(merger.like, ZERO, tuple((ONE, left(null).args[0]) for null in nulls))
    total, linear = marks.linear(context, x), merger.linear(context, x)
    informed = inside.assuming(*finite)
    stated = (node for node in merger.at(x).subterms() if node.op == "integrable")
    shown = [need(goals.quickly(informed, formula)) for formula in stated if not formula.loose]
    informed = informed.knowing(derive(eq(make("indicator", p.conclusion), 1), p) for p in shown)
    each = need(goals.deepening(informed, le(0, merger.at(x)), depth))
    for formula in finite:
        each = discharge(formula, each)
    outside = derive(implies(eq(marks.at(x), 0), le(0, merger.at(x))), each, opaque=(merger.at(x),))
    given = [generalize(x, OUTCOMES, proof) for proof in (derive(le(0, marks.at(x))), outside)]
    given += [marks.integrable(context, x), derive(le(left(total), 0), total, *nulls)]
    sign = instance("almost_surely", left(total).args[0], left(linear).args[0], given=given)
    return merging.conclude(context, term, False, transfer(le(0, right(linear)), sign, linear))


def _equal_by_conditioning(context: Context, goal: Term, depth: int) -> Proof | None:
    """Two means are equal if they are so given the variables that the goal conditions on."""
    a, b = goal.args
    for merger, given in _conditionings(context, a - b):
        x, inside = context.inside(OUTCOMES, "ω")
        linear = merger.linear(context, x)
        f = linear.conclusion.args[0].args[0]
        each = make("E", f, given, x)
        zero = normal.normal(inside, each)
        rest = goals.prove(inside, eq(right(zero), ZERO), 0) if right(zero) != ZERO else zero
        if rest:
            tower = instance("tower", f, given, given=[merger.integrable(context, x)])
            vanishes = derive(eq(each, make("add", ZERO)), zero, rest, opaque=(each, right(zero)))
            mean = instance(
                "linear", tower.conclusion.args[0], ZERO, given=[generalize(x, OUTCOMES, vanishes)]
            )
            parts = need(
                normal.equal(context.shallow(), a - b, right(linear))
                or normal.equal(context, a - b, right(linear))
            )
            return derive(goal, linear, tower, mean, parts, opaque=(a, b, right(linear)))
    return None


TABLE = Table(
    [
        Method(
            "equal by conditioning",
            Stage.RELATION,
            60,
            _equal_by_conditioning,
            ("eq",),
            binders.occur_in,
            least_depth=1,
        ),
        Method("where finite", Stage.BINDER, 36, _where_finite, ("le",), _conditional_means, 1),
        Method("conditioning", Stage.BINDER, 70, _by_conditioning, least_depth=2),
        Method("null set", Stage.BINDER, 90, _by_null_set, least_depth=2),
    ]
)
