"""Conditions over all reals, in floats and on a few points. Nothing here is trusted."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import product
from typing import Any

from theorems.evaluation.floats import Closure, Compiler
from theorems.evaluation.shapes import Scope
from theorems.terms.binding import shift
from theorems.terms.formulas import contains
from theorems.terms.term import Sort, Symbol, Term, element_sort, is_infinite

_POINTS = (
    0,
    1,
    -1,
    256,
    -192,
    1 / 64,
    2,
    -1 / 2,
    1 / 2,
    -2,
    -1 / 64,
    3,
    -3,
    1 / 4,
    3 / 2,
    5,
    9,
    -7,
)
_FINER = tuple(k / 8 for size in (6, 3, 7, 5, 1, 12, 10, 2) for k in (-size, size))
_SHARES = (0, 1, 1 / 2, 1 / 64, 63 / 64, 1 / 4, 3 / 4, 1 / 8, 7 / 8, 3 / 8, 5 / 8)
# The points for each of so many nested variables: at first, and to look again at a counterexample.
_COARSE, _FINE = (0, 18, 10, 6, 4, 3), (0, 34, 34, 12, 7, 5)
_NEAR, _ROUNDING, _OVERFLOWING = 2**-10, 1e-10, 4
_FINEST, _LARGEST_DENOMINATOR, _MOST_MOVES = 2**-26, 400, 150
PARTS_A_UNIT = 8  # of floats, in the evaluator's work


def _depth(term: Term) -> int:
    return max(map(_depth, term.args), default=0) + (term.op == "lambda")


class Grid(Compiler):
    """A variable takes a few values of its set, among them those near the condition's numbers."""

    def __init__(
        self,
        condition: Term,
        unknowns: Sequence[Symbol],
        spend: Callable[[int], None],
        *,
        fine: bool,
    ):
        super().__init__(unknowns, None)
        self.spend, depth = spend, _depth(condition)
        self.count = (_FINE if fine else _COARSE)[min(depth, len(_FINE) - 1)]
        self.places = [k for k, s in enumerate(unknowns) if s in condition.symbols]
        self.places = self.places[: self.count // 3]
        written = (float(t.data) for t in condition.subterms() if t.op == "number")
        self.written = [*dict.fromkeys(written)][:12] if depth == 1 else []
        self.has_shares = fine and depth == 2
        self.offsets = (0, _NEAR, -_NEAR) if depth == 1 else (0,)

    def elements(self, domain: Term) -> Callable[[Sequence[Any]], Iterable[float]]:
        if domain.op == "filter":
            base, test = self.elements(domain.args[0]), self.truth(domain.args[1].args[0])

            def kept(v: Sequence[Any]) -> Iterable[float]:
                self.spend(self._cost(domain) * len(found := list(base(v))))
                return [x for x in found if test([*v, x])]

            return kept
        ends = [None if is_infinite(end) else self.real(end) for end in domain.args]
        lower, upper = (*ends, None, None)[:2]
        brackets, is_whole = domain.data or "[]", element_sort(domain) == Sort.INTEGER
        usual, shares = (_POINTS + _FINER)[: self.count], _SHARES[: max(3, self.count // 2)]

        def listed(v: Sequence[Any]) -> Iterable[float]:
            self.spend(self.count + len(self.written) * 4)
            low, high = lower(v) if lower else -math.inf, upper(v) if upper else math.inf
            if lower and upper:
                found = [low + share * (high - low) for share in shares]
            else:
                found = [low + abs(x) if lower else high - abs(x) if upper else x for x in usual]
            marks = [*self.written, *(v[k] for k in self.places if k < len(v))]
            found += [s * x + offset for x in marks for s in (1, -1) for offset in self.offsets]
            found += [x * share for x in marks for share in _FINER[:8]] * self.has_shares
            found += [v[-1] + 16 * _NEAR] if len(v) > len(self.slots) else []
            return [
                x
                for x in dict.fromkeys(map(float, map(round, found)) if is_whole else found)
                if (low <= x if brackets[0] == "[" else low < x)
                and (x <= high if brackets[1] == "]" else x < high)
            ]

        return listed

    def _each(self, term: Term, body: Closure) -> Closure:
        elements, cost = self.elements(term.args[0]), self._cost(term)

        def values(v: Sequence[Any]) -> list[Any]:
            self.spend(cost * len(found := list(elements(v))))
            return [body([*v, x]) for x in found]

        return values

    @staticmethod
    def _cost(term: Term) -> int:
        return 1 + term.args[1].size // PARTS_A_UNIT

    def for_all(self, term: Term, scope: Scope) -> Closure:
        elements, body = self.elements(term.args[0]), self.truth(term.args[1].args[0])
        cost = self._cost(term)

        def holds(v: Sequence[Any]) -> bool | None:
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


def descended(
    cost: Callable[[Sequence[float]], float], point: list[float]
) -> list[Fraction] | None:
    """A local minimum, by steps along the axes and the diagonals, if it is at simple fractions."""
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
    exact = [Fraction(x).limit_denominator(_LARGEST_DENOMINATOR) for x in point]
    return exact if math.dist(point, list(map(float, exact))) < 1e-6 else None


def best_point(extreme: Term) -> Fraction | None:
    """Where a `sup` or `inf` that mentions no name seems to be attained."""
    grid, (domain, function) = Grid(extreme, (), lambda _: None, fine=True), extreme.args
    body, sign = grid.real(function.args[0]), 1 if extreme.op == "inf" else -1
    inside = grid.truth(contains(shift(domain, 1), Term("bound", (), 0)))

    def cost(point: Sequence[float]) -> float:
        with suppress(ArithmeticError, ValueError):
            return sign * float(body(point)) if inside(point) else math.inf
        return math.inf

    try:
        start = min(([x] for x in grid.elements(domain)(())), key=cost, default=[0.0])
    except (ArithmeticError, ValueError):  # The domain is no set of numbers, or has no ends.
        return None
    found = descended(cost, start)
    return found[0] if found else None


def points_of(domain: Term) -> list[Fraction]:
    """A few numbers of a set that mentions no name."""
    with suppress(ArithmeticError, ValueError):
        grid = Grid(domain, (), lambda _: None, fine=False)
        grid.count, grid.written = _COARSE[2], []
        found = grid.elements(domain)(())
        return [Fraction(x).limit_denominator(_LARGEST_DENOMINATOR) for x in found]
    return []


def seems_true(condition: Term) -> bool:
    """Of a condition that mentions no name."""
    with suppress(ArithmeticError, ValueError):
        return bool(Grid(condition, (), lambda _: None, fine=True).truth(condition)(()))
    return False
