"""Means by the tower rule, and by events of probability 0."""

from collections.abc import Iterator
from contextlib import suppress

from theorems.kernel import Proof
from theorems.prover import binders, goals, instances, intervals, normal
from theorems.prover.algebra import all_atoms
from theorems.prover.context import Context
from theorems.prover.proofs import (
    Stuck,
    derive,
    generalize,
    instance,
    left,
    need,
    right,
    transfer,
)
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import bind
from theorems.terms.formulas import eq, le
from theorems.terms.term import OUTCOMES, ZERO, Term, make
from theorems.theories.sums.methods import merging


def _conditionings(context: Context, term: Term) -> Iterator[tuple[merging.Merger, Term]]:
    """`term` as one mean, with each set of variables that it, or else a fact, conditions on."""

    def conditional_means(formula: Term) -> list[Term]:
        return [node for node in formula.subterms() if node.op == "E" and node.args[1:]]

    read = {symbol for symbol in term.symbols if symbol.is_random}
    stated = (mean for fact in context.universals for mean in conditional_means(fact.conclusion))
    conditional = conditional_means(term) or [m for m in stated if read & m.args[0].symbols]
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
        Method("conditioning", Stage.BINDER, 70, _by_conditioning, least_depth=2),
        Method("null set", Stage.BINDER, 90, _by_null_set, least_depth=2),
    ]
)
