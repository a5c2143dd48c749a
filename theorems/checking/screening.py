"""Moving a world's numbers until the hypotheses over all reals seem to hold, and only just.

This looks at a few points, in floats. Nothing here is trusted.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

from theorems.evaluation.exact import Evaluator, OutOfWork
from theorems.evaluation.floats import Closure, Compiler, compile_condition, compile_float
from theorems.evaluation.shapes import Scope
from theorems.evaluation.space import InvalidWorld
from theorems.evaluation.world import Point, Table, World
from theorems.numbers import Undecided, Undefined
from theorems.refuter.choices import Choices
from theorems.refuter.plan import Plan, clauses
from theorems.refuter.probing import updated
from theorems.refuter.spans import fractions
from theorems.terms.binding import apply
from theorems.terms.formulas import both, contains
from theorems.terms.term import Sort, Symbol, Term, element_sort, is_infinite
from theorems.theories.logic.expansion import Expansion, is_unbounded

_POINTS = (0, 1, -1, 9, -7, 1 / 64, 2, -1 / 2, 1 / 2, -2, -1 / 64, 3, -3, 1 / 4, 3 / 2, 5, -40, 40)
_SHARES = (0, 1, 1 / 2, 1 / 64, 63 / 64, 1 / 4, 3 / 4, 1 / 8)
_POINTS_BY_DEPTH = (0, len(_POINTS), 10, 6, 4, 3)  # for each of so many nested variables
_VALUES = fractions("0 1/16 1/8 1/4 1/3 1/2 2/3 3/4 1 3/2 2 3 4 6 8 16")
_NEAR, _ROUNDING, _OVERFLOWING = 2**-10, 1e-10, 4
_PARTS_A_UNIT = 8  # of floats, in the evaluator's work
_FINEST, _LARGEST_DENOMINATOR, _MOST_MOVES, _MOST_COORDINATES = 2**-26, 400, 150, 3
_WORK = 30_000
NO_WORLD = (Undecided, Undefined, OutOfWork, InvalidWorld)
Test = Callable[[Sequence[float]], bool | None]


def _depth(term: Term) -> int:
    return max(map(_depth, term.args), default=0) + (term.op == "lambda")


class _Grid(Compiler):
    """A variable takes a few values of its set, among them those near the condition's numbers."""

    def __init__(self, condition: Term, unknowns: Sequence[Symbol], spend: Callable[[int], None]):
        super().__init__(unknowns, None)
        self.spend, depth = spend, _depth(condition)
        self.count = _POINTS_BY_DEPTH[min(depth, len(_POINTS_BY_DEPTH) - 1)]
        self.places = [k for k, s in enumerate(unknowns) if s in condition.symbols]
        self.places = self.places[: self.count // 3]
        written = (float(t.data) for t in condition.subterms() if t.op == "number")
        self.written = [*dict.fromkeys(written)][:12] if depth == 1 else []
        self.offsets = (0, _NEAR, -_NEAR) if depth == 1 else (0,)

    def _elements(self, domain: Term) -> Callable[[Sequence[Any]], Iterable[float]]:
        if domain.op == "filter":
            base, test = self._elements(domain.args[0]), self.truth(domain.args[1].args[0])
            return lambda v: (x for x in base(v) if test([*v, x]))
        ends = [None if is_infinite(end) else self.real(end) for end in domain.args]
        lower, upper = (*ends, None, None)[:2]
        brackets, is_whole = domain.data or "[]", element_sort(domain) == Sort.INTEGER
        usual, shares = _POINTS[: self.count], _SHARES[: max(3, self.count // 2)]

        def elements(v: Sequence[Any]) -> Iterable[float]:
            low, high = lower(v) if lower else -math.inf, upper(v) if upper else math.inf
            if lower and upper:
                found = [low + share * (high - low) for share in shares]
            else:
                found = [low + abs(x) if lower else high - abs(x) if upper else x for x in usual]
            marks = [*self.written, *(v[k] for k in self.places)]
            found += [s * x + offset for x in marks for s in (1, -1) for offset in self.offsets]
            found += [v[-1] + 16 * _NEAR] if len(v) > len(self.slots) else []
            return [
                x
                for x in dict.fromkeys(map(float, map(round, found)) if is_whole else found)
                if (low <= x if brackets[0] == "[" else low < x)
                and (x <= high if brackets[1] == "]" else x < high)
            ]

        return elements

    def _each(self, term: Term, body: Closure) -> Closure:
        elements, cost = self._elements(term.args[0]), self._cost(term)

        def values(v: Sequence[Any]) -> list[Any]:
            self.spend(cost * len(found := list(elements(v))))
            return [body([*v, x]) for x in found]

        return values

    @staticmethod
    def _cost(term: Term) -> int:
        return 1 + term.args[1].size // _PARTS_A_UNIT

    def for_all(self, term: Term, scope: Scope) -> Closure:
        elements, body = self._elements(term.args[0]), self.truth(term.args[1].args[0])
        cost = self._cost(term)

        def holds(v: Sequence[Any]) -> bool | None:
            self.spend(8)
            try:
                found = elements(v)
            except (ArithmeticError, ValueError):
                return None
            for x in found:
                self.spend(cost)
                truth = body(at := [*v, x])
                if truth is False or (truth is None and max(map(abs, at)) < _OVERFLOWING):
                    return truth
            return True

        return holds

    def relation(self, term: Term, scope: Scope) -> Closure:
        (left, right), compare = map(self.real, term.args), getattr(operator, term.op)
        at_tie = compare(0, 0)

        def holds(v: Sequence[Any]) -> bool | None:
            try:
                a, b = left(v), right(v)
                return bool(compare(a, b) or (at_tie and abs(a - b) <= _ROUNDING * (1 + abs(a))))
            except (ArithmeticError, ValueError):
                return None

        return holds


class Screen:
    """The unbounded hypotheses in a world, with its real numbers and table entries left to be
    moved. Raises one of `NO_WORLD`."""

    def __init__(self, plan: Plan, world: World):
        self.plan, self.evaluator = plan, (evaluator := Evaluator(plan.statement, world, _WORK))
        movable = {s for s in (*plan.numbers, *plan.tables) if s not in plan.sizes}
        expansion = Expansion(evaluator, {s.name for s in movable if s.sort == Sort.REAL})

        def written(terms: Iterable[Term]) -> tuple[Term, ...]:
            whole = both(*(expansion.of(c.whole) for term in terms for c in clauses(term)))
            return whole.args if whole.op == "and" else (whole,)

        unbounded = list(filter(is_unbounded, plan.statement.hypotheses))
        read = movable & both(*unbounded).symbols
        self.wanted = written(unbounded)
        others = written(
            h for h in plan.statement.hypotheses if h.symbols <= read and h not in unbounded
        )
        self.conditions = self.wanted + others
        self.places, self.unknowns = expansion.unknowns, list(expansion.unknowns)
        self.values = [self._given(*self.places[unknown]) for unknown in self.unknowns]
        self.tests: dict[Term, Test] = {
            c: _Grid(c, self.unknowns, evaluator.spend).truth(c) for c in self.conditions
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
                self.known[condition, at] = bool(self.tests[condition](at))
            if not self.known[condition, at]:
                return False
        return True

    def passes(self) -> bool:
        return self._hold(self.wanted, self.values)

    def fitted(self, choices: Choices) -> World | None:
        """Each condition in turn is met, in a way that keeps true those that hold."""
        moved: set[int] = set()
        for number, condition in enumerate(self.wanted):
            if not self._minimize(condition):
                self._tighten(condition, moved, choices, number)
                if not self._hold([condition], self.values):
                    return None
        if not self.passes():
            return None
        world = self.evaluator.world
        for (name, point), value in zip(self.places.values(), self.values, strict=True):
            old = world.values[name]
            is_table = isinstance(old, Table)
            world = updated(
                world,
                {name: Table({**old.entries, point: value}, old.default) if is_table else value},
            )
        return world

    def _tighten(self, condition: Term, moved: set[int], choices: Choices, number: int) -> None:
        """Give one unknown a simple value at which the condition holds, next to one where not."""
        own = [k for k, unknown in enumerate(self.unknowns) if unknown in condition.symbols]
        is_met = self._hold([condition], self.values)
        if not own or (
            is_met and choices.among(("tight", number), (True,) * 5 + (False,)) is False
        ):
            return
        turn = choices.below(("unknown", number), len(own))
        for k in sorted(own[turn:] + own[:turn], key=moved.__contains__)[: 2 if is_met else 4]:
            unknown, values = self.unknowns[k], self.values
            others = (c for c in self.conditions if c != condition and unknown in c.symbols)
            kept = [condition, *(c for c in others if self._hold([c], values))]
            sizes = {*_VALUES, *(abs(values[j]) for j in own)}
            span = self.plan.spans[self.places[unknown][0]]
            options = sorted(x for x in sizes | {-size for size in sizes} if x in span)
            for line in (options, options[::-1])[:: choices.among(("side", number), (1, -1))]:
                fitting = (x for x in line if self._hold(kept, [*values[:k], x, *values[k + 1 :]]))
                if (first := next(fitting, None)) is None:
                    break
                if first != line[0]:
                    values[k] = first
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
            self.evaluator.spend(2 + condition.size // _PARTS_A_UNIT)
            value = gap([*fixed, *point]) if is_inside([*fixed, *point]) else math.nan
            return math.inf if math.isnan(value) else value

        places = [self.unknowns.index(chosen[variable]) for variable in variables]
        start = min([fixed[k] for k in places], [0.0] * len(places), key=cost)
        best = _descended(cost, start)
        exact = [Fraction(x).limit_denominator(_LARGEST_DENOMINATOR) for x in best]
        if math.dist(best, list(map(float, exact))) > 1e-6:
            return False
        for k, value in zip(places, exact, strict=True):
            self.values[k] = value
        return True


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


def _descended(cost: Callable[[Sequence[float]], float], point: list[float]) -> list[float]:
    """A local minimum, by steps along the axes and the diagonals."""
    directions = [d for d in product((0, 1, -1), repeat=len(point)) if any(d)]
    step, least = 1.0, cost(point)
    for _ in range(_MOST_MOVES):
        for direction in directions:
            trial = [x + step * d for x, d in zip(point, direction, strict=True)]
            if (value := cost(trial)) < least:
                point, least = trial, value
                break
        else:
            if (step := step / 2) < _FINEST:
                break
    return point
