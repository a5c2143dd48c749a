"""Learners: arbitrary rules, and rules that meet the hypotheses about them."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from theorems.evaluation.world import Point, Rule, Table, World
from theorems.refuter import outcomes
from theorems.refuter.choices import Choices
from theorems.refuter.plan import Plan
from theorems.refuter.probing import holds, indices, updated
from theorems.terms.binding import apply
from theorems.terms.statement import Learner
from theorems.terms.term import Term, conjunction


def _constant(row: int) -> Rule:
    return Rule(lambda _: row, f"always member {row + 1}")


def rule_for(learner: Learner, members: int, plan: Plan, world: World, choices: Choices) -> Rule:
    name = learner.symbol.name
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
    places = {
        symbol: range(1) if group.indices is None else indices(group.indices, world)
        for group in plan.statement.groups()
        for symbol in group.symbols
    }

    @cache
    def pick(sources: tuple[Point, ...]) -> int:
        tables = {
            outcomes.stand_in(symbol.name): Table(
                {
                    (Fraction(i), Fraction(0)): v
                    for i, v in zip(places[symbol], values, strict=False)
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
