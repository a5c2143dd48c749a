"""A margin loss as a term: reading it, and its approximate values, kinks and smooth pieces."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from theorems.evaluation.floats import compile_condition, compile_float, compile_precise
from theorems.notation import NotationError, read_block
from theorems.surrogates.answers import BadLoss
from theorems.terms.binding import replace, substitute
from theorems.terms.functions import functions
from theorems.terms.term import (
    CONNECTIVES,
    RELATIONS,
    Operand,
    Symbol,
    Term,
    lift,
    make,
    number,
)

# A score, a score of the wrong sign, P(Y = 1), and 2p - 1.
T, S, P, U = (Symbol(name)() for name in "tspu")

MOST_PARTS = 300
_MOST_KINKS = 12
_ARITHMETIC = "number symbol add mul if indicator maxtraces".split()
_CLOSED_FORMS = {*_ARITHMETIC, *functions(), *RELATIONS, *CONNECTIVES}
_SIZES = {*(Fraction(k, 4) for k in range(17)), *(Fraction(2) ** k for k in range(-40, 41, 2))}
SCORES = sorted({side * size for size in _SIZES for side in (1, -1)})


@dataclass(frozen=True)
class MarginLoss:
    term: Term
    variable: Symbol

    def __call__(self, margin: Operand) -> Term:
        return substitute(self.term, {self.variable: lift(margin)})

    def __reduce__(self) -> tuple[type[MarginLoss], tuple[Term, Symbol]]:
        return MarginLoss, (self.term, self.variable)  # without the compiled forms

    def risk(self, score: Operand, p: Operand = P) -> Term:
        """C(score, p)."""
        return lift(p) * self(score) + (1 - lift(p)) * self(-lift(score))

    @cached_property
    def approximate(self) -> Callable[[float | Fraction], float]:
        """The nearest float, or inf. Many digits are kept until then, since terms may cancel."""
        precise = compile_precise(self.term, [self.variable])

        def value(t: float | Fraction) -> float:
            result = float(precise([t]))
            return math.inf if math.isnan(result) else max(result, 0.0)

        return value

    @cached_property
    def kinks(self) -> list[Fraction]:
        """Guesses at where the formula changes its branch, or may lose its value."""
        switches = {switch for part in self.term.subterms() for switch in _switches(part)}
        found = {t for switch in switches for t in _crossings(switch, self.variable)}
        return sorted(sorted(found, key=lambda t: (abs(t), t))[:_MOST_KINKS])

    @cached_property
    def corners(self) -> list[Fraction]:
        """Where the conditional risk may have a kink, and 0."""
        return sorted({Fraction(0), *self.kinks, *(-t for t in self.kinks)})

    @cached_property
    def between(self) -> list[Fraction]:
        """A score inside each interval that the corners leave."""
        middles = ((a + b) / 2 for a, b in pairwise(self.corners))
        return [self.corners[0] - 1, *middles, self.corners[-1] + 1]

    @cached_property
    def probes(self) -> list[Fraction]:
        near = (t + side * Fraction(1, 1000) for t in self.corners for side in (1, -1))
        return sorted({*SCORES, *self.corners, *self.between, *near})


def read_loss(text: str) -> MarginLoss:
    line = re.sub(r"\s", " ", text)  # On one line, the text cannot add a hypothesis or a claim.
    if not line.strip():
        raise BadLoss('the loss is empty: write it as in "max(0, 1 - t)"')
    try:
        statement = read_block(f"define the_loss =\n{line}\nclaim the_loss >= 0").statement
    except NotationError as error:
        column = error.column if error.line == 2 else 1
        raise BadLoss(f"cannot read the loss, at column {column}: {error.message}") from None
    term = statement.unfolded.conclusions[0].args[0]
    is_closed = all(part.op in _CLOSED_FORMS for part in term.subterms())
    if not is_closed or any(symbol.arguments for symbol in term.symbols):
        raise BadLoss("write the loss in closed form, with no sum, supremum, mean or sequence")
    if len(term.symbols) > 1:
        names = ", ".join(sorted(symbol.name for symbol in term.symbols))
        raise BadLoss(
            f"a margin loss has one variable, but this has {names}:"
            " write t for the margin y*g(x), and a number for each parameter"
        )
    if term.size > MOST_PARTS:
        raise BadLoss(f"this loss has over {MOST_PARTS} parts: simplify it")
    return MarginLoss(term, next(iter(term.symbols), T.data))


def written(value: Fraction) -> Term:
    """A rational as the notation reads it, which has no negative numerals."""
    return -number(-value) if value < 0 else number(value)


def smooth_piece(term: Term, variable: Term, at: Fraction) -> Term:
    """`term` with each of its choices made as it is at one point."""
    if choice := _choice(term):
        condition, yes, no = choice
        holds = compile_condition(condition, [variable.data])([float(at)])
        return smooth_piece(yes if holds else no, variable, at)
    return term.with_args(tuple(smooth_piece(arg, variable, at) for arg in term.args))


def with_cases(term: Term, smooth: Callable[[Term], Term]) -> Term:
    """Nested `if`s that make the choices of `term`, and apply `smooth` to each piece."""
    for part in sorted(term.subterms(), key=lambda part: part.size):
        if choice := _choice(part):
            condition, *branches = choice
            pieces = (replace(term, {part: branch}) for branch in branches)
            return make("if", condition, *(with_cases(piece, smooth) for piece in pieces))
    return smooth(term)


def choices(term: Term) -> int:
    return sum(_choice(part) is not None for part in term.subterms())


def _choice(term: Term) -> tuple[Term, Term, Term] | None:
    """The term as a condition and two branches, if it is not smooth."""
    match term:
        case Term("if", (condition, yes, no)):
            return condition, yes, no
        case Term("indicator", (condition,)):
            return condition, number(1), number(0)
        case Term("sign", (x,)):
            return make("ge", x, 0), number(1), -number(1)
        case Term("abs", (x,)):
            return make("ge", x, 0), x, -x
        case Term("max" | "min", (x, y)):
            return make("ge" if term.op == "max" else "le", x, y), x, y
    return None


def _switches(term: Term) -> Iterator[Term]:
    match term:
        case Term("abs" | "sign" | "log" | "sqrt", (x,)) | Term("div", (_, x)):
            yield x
        case Term("pow", (x, power)) if not (power.op == "number" and power.data == 2):
            yield x
        case Term(op, (x, y)) if op in ("max", "min", *RELATIONS):
            yield x - y


def _crossings(switch: Term, variable: Symbol) -> Iterator[Fraction]:
    value = compile_float(switch, [variable])

    def side(t: float) -> int | None:
        height = value([t])
        return None if math.isnan(height) else (height > 0) - (height < 0)

    for (low, before), (high, after) in pairwise((float(t), side(float(t))) for t in SCORES):
        if before != after and None not in (before, after):
            yield Fraction(boundary(side, low, high)).limit_denominator(10**6)


def boundary(kind: Callable[[float], object], low: float, high: float) -> float:
    """Where `kind` stops being what it is at `low`, by bisection."""
    first = kind(low)
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if kind(middle) == first else (low, middle)
    return high
