"""Classes, by a formula or as tables. Learners: arbitrary, or meeting the hypotheses on them."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from theorems.evaluation import families
from theorems.evaluation.families import Structured
from theorems.evaluation.world import Family, Point, Rule, Table, World, member_name
from theorems.refuter import outcomes
from theorems.refuter.choices import Choices
from theorems.refuter.models import Model, Stage
from theorems.refuter.plan import Plan
from theorems.refuter.probing import holds, updated
from theorems.refuter.spans import palette
from theorems.terms.binding import apply
from theorems.terms.statement import Learner
from theorems.terms.term import Symbol, Term, conjunction
from theorems.theories.reals.models import MOST_POINTS, points_read

_STRUCTURES = (
    *[(families.all_subsets, k) for k in (2, 2, 3, 4, 8, 12, 20, 32)],
    *[(families.coins, m) for m in (2, 2, 3, 4)],
    *[(families.thresholds, k) for k in (2, 3, 6)],
    *[(families.intervals, k) for k in (3, 5)],
)


def _structure(symbol: Symbol, plan: Plan, choices: Choices) -> Structured | None:
    span = plan.spans[symbol.name]
    unary = all(len(term.args) == 2 for term, _ in plan.evaluations)
    if not (unary and Fraction(0) in span and Fraction(1) in span):
        return None
    if not choices.among((symbol.name, "structured"), (False, False, True)):
        return None
    # A learner's class is searched member by member.
    options = [(f, k) for f, k in _STRUCTURES if not plan.learners or f(k).width == 2]
    family, size = choices.among((symbol.name, "structure"), options)
    return family(size)


def _tabulated(name: str, plan: Plan, world: World, choices: Choices) -> Family:
    read = {
        p for term, domains in plan.evaluations for p in points_read(term, domains, plan, world)
    }
    if not plan.points:
        read |= {(Fraction(x),) for x in range(1 + choices.below((name, "width"), 5))}
    points = tuple(sorted(read)[:MOST_POINTS]) or ((Fraction(0),),)
    values = palette(plan.spans[name], choices, name)
    size = choices.among((name, "size"), (1, 2, 2, 2, 3, 4) + (6, 9) * (not plan.points))
    shape = choices.among((name, "shape"), ("spikes", "spikes", "any", "any", "any"))

    def entry(row: int, column: int) -> Fraction:
        if shape == "any":
            return choices.among((name, row, column), values)
        return values[(row == len(points) - 1 - column) % len(values)]

    rows = (tuple(entry(row, column) for column in range(len(points))) for row in range(size))
    return Family(points, tuple(dict.fromkeys(rows)))


def _constant(row: int) -> Rule:
    return Rule(lambda _: row, f"always {member_name(row)}")


def _parameter_rule(learner: Learner, choices: Choices) -> Rule:
    """Into a concrete class."""
    name, source = learner.symbol.name, learner.sources[0].name
    offset = choices.among((name, "offset"), (0, 1, -1, 2))
    end = choices.among((name, "rule"), (None, min, max))
    if end is None:
        return Rule(lambda _: offset, f"always the member with parameter {offset}")
    text = f"the member with parameter floor({end.__name__} of {source}) + {offset}"
    return Rule(lambda sources: end(sources[0] or (0,)) // 1 + offset, text)


def _rule(learner: Learner, plan: Plan, world: World, choices: Choices) -> Rule:
    if learner.domain.data not in plan.classes:
        return _parameter_rule(learner, choices)
    name, family = learner.symbol.name, world.values[learner.domain.data.name]
    assert isinstance(family, Family)
    members = family.size
    demands = [
        outcomes.realized(apply(term.args[1], outcomes.outcome()))
        for term in plan.statement.hypotheses
        if learner.symbol in term.symbols and term.op == "forall" and term.args[0].op == "outcomes"
    ]
    if demands and all(map(outcomes.is_realized, demands)):
        end = choices.among((name, "ties"), ("first", "last"))
        rows = range(members) if end == "first" else range(members)[::-1]
        return _meeting(conjunction(*demands), learner, rows, plan, world, end)
    offset = choices.below((name, "offset"), members)
    source = learner.sources[0].name
    kind = choices.among((name, "rule"), ("constant", "sum", "sum", "least", "greatest"))
    if kind == "constant" or members == 1:
        return _constant(offset)

    def pick(sources: tuple[Point, ...]) -> int:
        values = sources[0] or (Fraction(0),)
        summary = sum(values) if kind == "sum" else min(values) if kind == "least" else max(values)
        return (summary // 1 + offset) % members

    plus = f" + {offset}" if offset else ""
    return Rule(pick, f"member 1 + (floor({kind} of {source}){plus}) mod {members}")


def _meeting(
    demand: Term, learner: Learner, rows: Sequence[int], plan: Plan, world: World, end: str
) -> Rule:
    places = outcomes.indices_by_name(plan.statement, world)

    @cache
    def pick(sources: tuple[Point, ...]) -> int:
        tables = {
            outcomes.stand_in(symbol.name): Table(
                {
                    (Fraction(i), Fraction(0)): v
                    for i, v in zip(places[symbol.name], values, strict=False)
                }
            )
            for symbol, values in zip(learner.sources, sources, strict=True)
        }
        for row in rows[:-1]:
            trial = updated(world, {**tables, learner.symbol.name: _constant(row)})
            if holds(demand, plan.statement, trial):
                return row
        return rows[-1]

    # A demand that singles out an index, as X[1] does, cannot be met from a sorted sample.
    symmetric = not any(
        part.op == "symbol" and part.data.name.endswith(":") and not part.args[0].loose
        for part in demand.subterms()
    )
    text = f"the {end} member of {learner.domain} that meets the hypotheses on the sample"
    return Rule(pick, text, symmetric)


def _with_structures(plan: Plan, world: World, choices: Choices) -> World:
    return updated(world, {s.name: f for s in plan.classes if (f := _structure(s, plan, choices))})


def _with_classes(plan: Plan, world: World, choices: Choices) -> World:
    for name in [symbol.name for symbol in plan.classes if symbol.name not in world.values]:
        world = updated(world, {name: _tabulated(name, plan, world, choices)})
    return world


def _with_learners(plan: Plan, world: World, choices: Choices) -> World:
    for learner in plan.learners:
        world = updated(world, {learner.symbol.name: _rule(learner, plan, world, choices)})
    return world


MODELS = (
    Model(Stage.STRUCTURES, _with_structures),
    Model(Stage.CLASSES, _with_classes),
    Model(Stage.RULES, _with_learners),
)
