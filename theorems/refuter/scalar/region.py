"""The points that meet a statement's hypotheses, built one variable at a time.

Given the earlier variables, the roots of the hypotheses cut a variable's line into pieces, each
allowed or not as a whole. Points are floats; one that sits on a root stands for that root exactly.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from flint import fmpq

from theorems.evaluation.exact import OutOfWork, value_of
from theorems.evaluation.floats import Meter, compile_condition, compile_float
from theorems.evaluation.world import World
from theorems.numbers import Undecided, Undefined, fraction
from theorems.refuter.scalar.simplest import meant
from theorems.refuter.scalar.solving import bisected, coefficients, edges, solve
from theorems.terms.binding import substitute
from theorems.terms.statement import Statement
from theorems.terms.term import (
    RELATIONS,
    Sort,
    Symbol,
    Term,
    conjunction,
    is_finiteness,
    make,
    number,
)

Point = tuple[float, ...]
_NO_STATEMENT = Statement((), (), ())
_TIE = 1e-15
_LARGEST_DERIVED = 200  # the size of a hypothesis that elimination may add
_MOST_ROOTS = 16


@dataclass(frozen=True)
class Axis:
    """One variable. Each method takes the values of the variables before it."""

    symbol: Symbol
    test: Callable[[Sequence[float]], bool | None]
    roots: tuple[tuple[Term, Callable[[Sequence[float]], float]], ...]
    solved: bool  # an equality holds it to its roots

    @property
    def is_integer(self) -> bool:
        return self.symbol.sort == Sort.INTEGER

    def marks(self, before: Sequence[float]) -> list[float]:
        return sorted({x for _, root in self.roots if not math.isnan(x := root(before))})

    def allows(self, before: Sequence[float], x: float) -> bool:
        return abs(x) < 1e300 and bool(self.test([*before, x]))

    def nearest(self, before: Sequence[float], wish: float) -> float | None:
        """The allowed value closest to `wish`, as far as the roots show."""
        if not abs(wish) < 1e300:
            return None
        if self.is_integer:
            wish = float(round(wish))
        if not self.solved and self.allows(before, wish):
            return wish
        for mark in sorted(self.marks(before), key=lambda mark: abs(mark - wish)):
            if self.is_integer:
                whole = float(round(mark))
                options = [whole, whole + 1, whole - 1]
                if self.solved:
                    options = [whole] * (abs(whole - mark) < 1e-9)
            else:
                step = abs(mark) * 1e-12 or 1e-12
                options = [mark] if self.solved else [mark, mark + step, mark - step]
            for x in options:
                if self.allows(before, x):
                    return x
        return None

    def pieces(self, before: Sequence[float]) -> list[tuple[float, float]]:
        """The open intervals between roots whose middle is allowed."""
        if self.solved:
            return []
        ends = pairwise([-math.inf, *self.marks(before), math.inf])
        return [piece for piece in ends if self.allows(before, middle(*piece))]


def middle(low: float, high: float) -> float:
    if math.isinf(low):
        return 0.0 if math.isinf(high) else high - max(1.0, abs(high))
    return low + max(1.0, abs(low)) if math.isinf(high) else (low + high) / 2


class Region:
    def __init__(self, statement: Statement, meter: Meter | None = None):
        plain = statement.unfolded
        pending = list(_conjuncts(plain.hypotheses))
        bends = [edge for term in plain.conclusions for edge in _inner_edges(term)]
        self.equalities: dict[Term, int] = {}  # those solved, with their number of roots
        unplaced = sorted(statement.symbols)
        levels: list[tuple[Symbol, Term, list[Term], bool]] = []
        while unplaced:
            last = max(unplaced, key=lambda x: _ease(x, pending))
            unplaced.remove(last)
            own = [term for term in pending if last in term.symbols]
            pending = [term for term in pending if last not in term.symbols]
            cuts = [edge for term in own for edge in edges(term)]
            cuts += [edge for edge in bends if last in edge[0].symbols | edge[1].symbols]
            bends = [edge for edge in bends if edge not in cuts]
            equality = _equality(own, last)
            if equality is None:
                roots = [root for left, right in cuts for root in _roots(left, right, last)]
                pending += _consequences(own, last)
            else:
                own.remove(equality)
                roots = _roots(equality.args[0], equality.args[1], last)
                self.equalities[equality] = len(roots)
                if len(roots) == 1:
                    derived = [substitute(term, {last: roots[0]}) for term in own]
                    pending += [term for term in derived if term.size <= _LARGEST_DERIVED]
                    bends += [
                        (substitute(a, {last: roots[0]}), substitute(b, {last: roots[0]}))
                        for a, b in cuts
                    ]
            roots = list(dict.fromkeys(roots))[:_MOST_ROOTS]
            levels.insert(0, (last, conjunction(*own), roots, equality is not None))
        self.variables: list[Symbol] = []
        self.axes: list[Axis] = []
        for symbol, condition, roots, solved in levels:
            compiled = tuple((root, compile_float(root, self.variables, meter)) for root in roots)
            self.variables.append(symbol)
            test = compile_condition(condition, self.variables, meter, _TIE)
            self.axes.append(Axis(symbol, test, compiled, solved))

    def place(self, wishes: Iterable[float]) -> Point | None:
        """Move each coordinate in turn to the nearest value that the hypotheses allow."""
        point: list[float] = []
        for axis, wish in zip(self.axes, wishes, strict=True):
            if (x := axis.nearest(point, wish)) is None:
                return None
            point.append(x)
        return tuple(point)

    def world(self, point: Point) -> World:
        """The exact point. An irrational boundary becomes a rational just inside it."""
        values: dict[str, Fraction | Term] = {}
        terms: dict[Symbol, Term] = {}
        for index, (axis, x) in enumerate(zip(self.axes, point, strict=True)):
            value: Fraction | Term = meant(x)
            on = (term for term, root in axis.roots if root(point[:index]) == x)
            if not axis.is_integer and (root := next(on, None)) is not None:
                closed = substitute(root, terms)
                if (exact := _rational(closed)) is not None:
                    value = exact
                elif axis.solved:
                    value = closed
                else:
                    step = abs(x) * 1e-14
                    side = 1 if axis.allows(point[:index], x + step) else -1
                    value = meant(x + side * step)
            values[axis.symbol.name] = value
            terms[axis.symbol] = value if isinstance(value, Term) else number(value)
        return World(dict(sorted(values.items())))


def _rational(closed: Term) -> Fraction | None:
    if closed.op == "number":
        return Fraction(closed.data)
    try:
        value = value_of(closed, _NO_STATEMENT, World())
    except (Undecided, Undefined, OutOfWork):
        return None
    return fraction(value) if isinstance(value, fmpq) else None


def _conjuncts(terms: Iterable[Term]) -> Iterator[Term]:
    for term in terms:
        if is_finiteness(term):  # it bounds nothing, and asks only for a value
            term = make("le", 0, make("abs", term.args[0]))
        yield from _conjuncts(term.args) if term.op == "and" else [term]


def _inner_edges(conclusion: Term) -> Iterator[tuple[Term, Term]]:
    for part in conclusion.args if conclusion.op in RELATIONS else [conclusion]:
        yield from edges(part)


def _roots(left: Term, right: Term, x: Symbol) -> list[Term]:
    symbols = left.symbols | right.symbols
    if x not in symbols:
        return []
    return solve(left, right, x) or (bisected(left - right, x) if symbols == {x} else [])


def _equality(hypotheses: list[Term], x: Symbol) -> Term | None:
    equalities = (term for term in hypotheses if term.op == "eq")
    return next((term for term in equalities if _roots(term.args[0], term.args[1], x)), None)


def _ease(x: Symbol, hypotheses: list[Term]) -> tuple[bool, bool, int, bool, int, str]:
    """The variable that is easiest to solve for comes last."""
    shared = [h for h in hypotheses if x in h.symbols and len(h.symbols) > 1 and h.op in RELATIONS]
    unsolved = [h for h in shared if not solve(h.args[0], h.args[1], x)]
    equalities = [h for h in shared if h.op == "eq" and h not in unsolved]
    linear = any(len(coefficients(h.args[0] - h.args[1], x) or ()) == 2 for h in equalities)
    is_real = x.sort == Sort.REAL
    bounded = sum(x() in h.args for h in shared)
    return bool(equalities) and is_real, linear, -len(unsolved), is_real, bounded, x.name


def _consequences(hypotheses: list[Term], x: Symbol) -> list[Term]:
    """Each lower bound on x is below each upper bound, so earlier choices leave x some room."""
    bounds: dict[bool, list[tuple[Term, bool]]] = {True: [], False: []}
    for term in hypotheses:
        if term.op in ("le", "lt", "ge", "gt"):
            left, right = term.args
            match coefficients(left - right, x):
                case [_, Term("number", _, slope)] if slope:
                    is_upper = (slope > 0) == (term.op in ("le", "lt"))
                    strict = term.op in ("lt", "gt")
                    bounds[is_upper] += [(root, strict) for root in solve(left, right, x)]
    derived = [
        make("lt" if strict_low or strict_high else "le", low, high)
        for low, strict_low in bounds[False]
        for high, strict_high in bounds[True]
    ]
    return [term for term in derived if term.symbols and term.size <= _LARGEST_DERIVED][:8]
