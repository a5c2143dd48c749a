"""One variable: series at the points where the goal is tight, and Taylor models between them."""

import math
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import pairwise

from theorems.kernel import Proof, Refused
from theorems.prover import goals, hypotheses, limits
from theorems.prover.algebra import TRANSCENDENTAL, all_atoms, put, solutions, tidy, unknowns
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, derive, discharge, instance, need
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import bind
from theorems.terms.formulas import eq, no
from theorems.terms.term import ONE, Symbol, Term, make
from theorems.theories.reals.methods import anchoring, bisection, neighborhoods
from theorems.theories.reals.methods.anchoring import value_of

_POINT = Symbol("point~0")()
# A tight point that the goal does not name is sought among the simple multiples of these.
_UNITS = ONE, Term("pi"), *(make("exp", k) for k in (1, -1)), make("log", 2)
_UNITS += tuple(make("sqrt", k) for k in (2, 3))


def _variables(term: Term) -> list[Term]:
    return [unknown for unknown in unknowns(term) if unknown.symbols]


class _Line:
    """The values of x, from `ends[0]` to `ends[1]`. The pieces need nothing of the context."""

    def __init__(self, context: Context, goal: Term):
        self.context, self.goal, self.term = context, goal, goal.args[1]
        (self.x,) = _variables(self.term)
        self.f = bind(_POINT.data, put(self.term, self.x, _POINT))
        self.plain = Context(context.effort, context.prover).shallow()
        self.facts: list[Proof] = []
        self.marks = anchoring.landmarks(context, self.term, self.x)
        self.ends = [-math.inf, math.inf]
        for k, side in enumerate((-1, 1)):
            if proof := anchoring.bound(context, self.term, self.x, side):
                end = proof.conclusion.args[k]
                self.facts.append(proof)
                self.ends[k] = value_of(end)
                self.marks[self.ends[k]] = end

    def is_tight(self, point: Term) -> bool:
        moved = put(self.term, self.x, point + _POINT)
        series = bisection.series_at(self.context.effort, bind(_POINT.data, moved), Fraction(0))
        if series and series[0] < 0:
            raise Stuck
        return not (series and series[0] > 0)

    def prove(self) -> Proof:
        low, high = self.ends
        tight = {v for v, mark in self.marks.items() if low <= v <= high and self.is_tight(mark)}
        while len(tight) <= limits.TIGHT_POINTS and low < high:
            try:
                cells = pairwise(sorted({low, high, *tight}))
                pieces = [piece for cell in cells for piece in self.pieces(cell, tight)]
            except bisection.Tight as failure:
                mark = self.recognized(float(failure.point))
                if value_of(mark) in tight or not low < value_of(mark) < high:
                    break
                self.marks[value_of(mark)] = mark
                tight.add(value_of(mark))
                continue
            points = [self.marks[value] for value in sorted(tight)]
            facts = *self.facts, *pieces, *map(self.at, points)
            return derive(self.goal, *facts, opaque=(self.term, self.x), label="taylor")
        raise Stuck

    def recognized(self, value: float) -> Term:
        for unit in _UNITS:
            multiple = Fraction(value / value_of(unit)).limit_denominator(24)
            point = tidy(multiple * unit)
            if math.isclose(value_of(point), value, rel_tol=1e-5) and self.is_tight(point):
                return point
        raise Stuck

    def at(self, point: Term) -> Proof:
        """The goal at a tight point, unless x is not there."""
        there = eq(self.x, point)
        excluded = goals.by_arithmetic(self.context, no(there))
        return excluded or discharge(
            there, need(goals.quickly(self.context.assuming(there), self.goal))
        )

    def pieces(self, cell: tuple[float, float], tight: set[float]) -> list[Proof]:
        """What covers the numbers between two neighboring marks."""
        (low, first), (high, second) = (
            self.plain.remember((end, other), partial(self.edge, end, other, end in tight))
            for end, other in (cell, cell[::-1])
        )
        if low >= high:
            return [*first, *second]
        cuts = bisection.cuts(self.context.effort, self.f, 0, low, high)
        return [*first, instance("taylor", self.x, self.f, *cuts), *second]

    def edge(self, end: float, other: float, is_tight: bool) -> tuple[Fraction, list[Proof]]:
        """Where the Taylor models take over from one end of a cell, and what covers the rest."""
        inward, about = 1 if end < other else -1, (self.plain, self.term, self.x)
        if math.isinf(end):
            start = Fraction(2 + 2 * max(0, -inward * other))
            edge, proof = neighborhoods.towards(*about, -inward, start)
        elif is_tight:
            room = Fraction(min(abs(other - end) / 2, 1))
            edge, proof = neighborhoods.beside(*about, self.marks[end], inward, room)
        else:
            return anchoring.rounded(self.marks[end], -inward)
        return edge, [proof]


def _by_taylor(context: Context, goal: Term, depth: int) -> Proof | None:
    def search() -> Proof | None:
        with suppress(Stuck, Refused, ArithmeticError):
            return _Line(context, goal).prove()
        return None

    return context.once(("taylor", goal), search)


def _has_one_variable(context: Context, goal: Term) -> bool:
    return len(_variables(goal)) == 1


def _is_long(context: Context, goal: Term) -> bool:
    return goal.size > limits.SHORT_GOAL and _has_one_variable(context, goal)


def _by_solving(context: Context, goal: Term, depth: int) -> Proof | None:
    """An equation such as s^2 == 3 may leave one variable."""
    for fact in hypotheses.usable(context, goal):
        formula = fact.conclusion
        for x in _variables(formula) if formula.op == "eq" else ():
            values = solutions(formula.args[1] - formula.args[0], x)
            for value in (v for v in values if len(_variables(put(goal, x, v))) == 1):
                if proof := goals.by_arithmetic(context, eq(x, value)):
                    return goals.with_equations(context, [proof], goal, depth)
    return None


def _has_more_variables(context: Context, goal: Term) -> bool:
    is_transcendental = any(a.op in TRANSCENDENTAL and a.symbols for a in all_atoms(goal))
    return is_transcendental and len(_variables(goal)) > 1


TABLE = Table(
    [
        Method("solving", Stage.REAL, 15, _by_solving, fits=_has_more_variables),
        # A short goal goes to the derivative rule first, whose proofs are easier to read.
        Method("taylor", Stage.REAL, 25, _by_taylor, fits=_is_long, is_favored=_is_long),
        Method(
            "taylor",
            Stage.REAL,
            55,
            _by_taylor,
            fits=_has_one_variable,
            is_favored=_has_one_variable,
        ),
    ]
)
