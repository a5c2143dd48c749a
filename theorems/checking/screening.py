"""Moving a world's numbers until the hypotheses over all reals seem to hold, and only just.

This looks at a few points, in floats. Nothing here is trusted.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from theorems.checking.grids import PARTS_A_UNIT, Grid, descended
from theorems.evaluation.exact import Evaluator, OutOfWork
from theorems.evaluation.floats import compile_condition, compile_float
from theorems.evaluation.space import InvalidWorld
from theorems.evaluation.world import Point, Table, World
from theorems.numbers import Undecided, Undefined
from theorems.refuter.choices import Choices
from theorems.refuter.plan import Plan, clauses
from theorems.refuter.probing import updated
from theorems.refuter.spans import fractions
from theorems.terms.binding import apply, bind, transform
from theorems.terms.formulas import Refused, both, contains
from theorems.terms.term import TRUE, Sort, Symbol, Term
from theorems.theories.logic.expansion import Expansion, is_unbounded
from theorems.theories.reals.calculus import derivative, regular

_VALUES = fractions("0 1/16 1/8 1/4 1/3 1/2 2/3 3/4 1 3/2 2 3 4 6 8 16")
_SLACKS = (0, 0, 0, 0, 0, 0, 0, 1, 2, 4)  # in steps among those values
_MOST_COORDINATES, _TEST_COST, _SCAN_COST = 3, 10, 200
_WORK = 30_000
NO_WORLD = (Undecided, Undefined, OutOfWork, InvalidWorld)
Test = Callable[[Sequence[float]], bool | None]


class Screen:
    """The unbounded hypotheses in a world, with its real numbers and table entries left to be
    moved. It tries to make the `aims` true as well. Raises one of `NO_WORLD`."""

    def __init__(self, plan: Plan, world: World, *aims: Term, fine: bool = False):
        evaluator = Evaluator(plan.statement, world, _WORK * (1 + 3 * fine))
        self.plan, self.evaluator = plan, evaluator
        movable = {s for s in (*plan.numbers, *plan.tables) if s not in plan.sizes}
        expansion = Expansion(evaluator, {s.name for s in movable if s.sort == Sort.REAL})

        def written(terms: Iterable[Term]) -> tuple[Term, ...]:
            whole = both(*(expansion.of(c.whole) for term in terms for c in clauses(term)))
            whole = _differentiated(whole)
            return whole.args if whole.op == "and" else (whole,)

        unbounded = list(filter(is_unbounded, plan.statement.hypotheses))
        read = movable & both(*unbounded, *aims).symbols
        self.wanted = written([*unbounded, *aims])
        bearing = (h for h in plan.statement.hypotheses if h.symbols & read and h not in unbounded)
        self.conditions = self.wanted + written(h for h in bearing if aims or h.symbols <= read)
        self.places, self.unknowns = expansion.unknowns, list(expansion.unknowns)
        self.values = [self._given(*self.places[unknown]) for unknown in self.unknowns]
        self.tests: dict[Term, Test] = {
            c: Grid(c, self.unknowns, evaluator.spend, fine=fine).truth(c) for c in self.conditions
        }
        self.known: dict[tuple[Term, tuple[float, ...]], bool] = {}

    def _given(self, name: str, point: Point) -> Fraction:
        value: Any = self.evaluator.world.values[name]
        found: Fraction = value.entries.get(point, value.default) if point else value
        return found

    def _hold(self, conditions: Iterable[Term], values: Sequence[Fraction]) -> bool:
        at = tuple(map(float, values))
        for condition in conditions:
            if (condition, at) not in self.known:
                self.evaluator.spend(_TEST_COST)
                self.known[condition, at] = bool(self.tests[condition](at))
            if not self.known[condition, at]:
                return False
        return True

    def passes(self) -> bool:
        return self._hold(self.wanted, self.values)

    def fitted(self, choices: Choices, first: int = 0) -> World | None:
        """Each condition in turn is met, in a way that keeps true those that hold."""
        moved: set[int] = set()
        for number, condition in enumerate(self.wanted[first:], first % max(1, len(self.wanted))):
            if not self._minimize(condition):
                self._tighten(condition, moved, choices, number)
                if not self._hold([condition], self.values):
                    return None
        if not self.passes():
            return None
        world = self.evaluator.world
        for (name, point), value in zip(self.places.values(), self.values, strict=True):
            if isinstance(old := world.values[name], Table):
                world = updated(world, {name: Table({**old.entries, point: value}, old.default)})
            else:
                world = updated(world, {name: value})
        return world

    def _tighten(self, condition: Term, moved: set[int], choices: Choices, number: int) -> None:
        """Give one unknown a simple value at which the condition holds, next to one where not."""
        own = [k for k, unknown in enumerate(self.unknowns) if unknown in condition.symbols]
        is_met = self._hold([condition], self.values)
        if not own:
            return
        turn = choices.below(("unknown", number), len(own))
        for k in sorted(own[turn:] + own[:turn], key=moved.__contains__)[: 2 if is_met else 5]:
            self.evaluator.spend(_SCAN_COST)
            unknown, values = self.unknowns[k], self.values
            others = (c for c in self.conditions if c != condition and unknown in c.symbols)
            kept = [condition, *(c for c in others if self._hold([c], values))]
            sizes = {*_VALUES, *(abs(values[j]) for j in own)}
            span = self.plan.spans[self.places[unknown][0]]
            options = sorted(x for x in sizes | {-size for size in sizes} if x in span)
            lines = [options, options[::-1]][:: choices.among(("side", number), (1, -1))]
            if condition.op == "not":  # A failure is best shown at the simplest value.
                lines = [[values[k], *sorted(options, key=lambda x: (_height(x), -x))]]
            for line in lines:
                fitting = (x for x in line if self._hold(kept, [*values[:k], x, *values[k + 1 :]]))
                if (first := next(fitting, None)) is None:
                    break
                if first != line[0]:
                    looser = line[line.index(first) :][choices.among(("slack", number), _SLACKS) :]
                    is_loose = looser and self._hold(
                        kept, [*values[:k], looser[0], *values[k + 1 :]]
                    )
                    values[k] = looser[0] if is_loose else first
                    moved.add(k)
                    return
                if not is_met:  # It holds at an end, and this will do if nothing better does.
                    values = self.values = [*values[:k], first, *values[k + 1 :]]

    def _minimize(self, condition: Term) -> bool:
        """If it compares a term at some unknowns with the same at all points, go to the best."""
        variables, inside = list[Symbol](), []
        while condition.op in ("forall", "implies"):
            first, condition = condition.args
            if condition.op == "lambda":
                variables.append(Symbol(f"?{len(variables)}"))
                first, condition = (
                    contains(first, variables[-1]()),
                    apply(condition, variables[-1]()),
                )
            inside.append(first)
        if condition.op != "le" or not 0 < len(variables) <= _MOST_COORDINATES:
            return False
        if (chosen := next(_minimizers(condition, variables), None)) is None:
            return False
        names, fixed = [*self.unknowns, *variables], list(map(float, self.values))
        gap = compile_float(condition.args[1] - condition.args[0], names)
        is_inside = compile_condition(both(*inside), names)

        def cost(point: Sequence[float]) -> float:
            self.evaluator.spend(2 + condition.size // PARTS_A_UNIT)
            value = gap([*fixed, *point]) if is_inside([*fixed, *point]) else math.nan
            return math.inf if math.isnan(value) else value

        places = [self.unknowns.index(chosen[variable]) for variable in variables]
        start = min([fixed[k] for k in places], [0.0] * len(places), key=cost)
        if (exact := descended(cost, start)) is None:
            return False
        for k, value in zip(places, exact, strict=True):
            self.values[k] = value
        return True


def _differentiated(term: Term) -> Term:
    """Only a formula that is smooth everywhere is worth the kernel's time."""

    def visit(node: Term, _: int) -> Term | None:
        if node.op != "diff":
            return None
        x = Symbol(f"?{node.depth}")()
        body = _differentiated(apply(node.args[1], x))
        with suppress(Refused):
            if regular(body, x, smooth=True) == TRUE:
                return apply(bind(x.data, derivative(body, x)), _differentiated(node.args[2]))
        raise Undecided("a derivative may not exist")

    return transform(term, visit) if any(t.op == "diff" for t in term.subterms()) else term


def _height(value: Fraction) -> int:
    return abs(value.numerator) + value.denominator


def _minimizers(relation: Term, variables: Sequence[Symbol]) -> Iterator[dict[Symbol, Symbol]]:
    """Unknowns at which one part of the relation is what another is at the variables."""

    def matches(pattern: Term, term: Term, found: dict[Symbol, Symbol]) -> bool:
        if pattern.op == "symbol" and pattern.data in variables:
            return term.op == "symbol" and found.setdefault(pattern.data, term.data) == term.data
        is_alike = (pattern.op, pattern.data, len(pattern.args)) == (
            term.op,
            term.data,
            len(term.args),
        )
        return is_alike and all(
            matches(a, b, found) for a, b in zip(pattern.args, term.args, strict=True)
        )

    parts = list(relation.subterms())
    fixed = [part for part in parts if part.symbols.isdisjoint(variables)]
    for pattern in parts:
        if pattern.args and pattern.symbols.issuperset(variables):
            for term in (term for term in fixed if term.size == pattern.size):
                if matches(pattern, term, found := dict[Symbol, Symbol]()):
                    yield found
