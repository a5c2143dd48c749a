"""The points at which a goal is likely to be tight or simple, and the ends of a range."""

import math
from contextlib import suppress
from fractions import Fraction

from theorems.kernel import Proof, Refused
from theorems.prover import goals, hypotheses, limits
from theorems.prover.algebra import TRANSCENDENTAL, all_atoms, solutions, tidy, unknowns
from theorems.prover.context import Context
from theorems.prover.proofs import instance
from theorems.prover.samples import Samples
from theorems.terms.formulas import le
from theorems.terms.term import ONE, ZERO, Term, number

# Guesses of a bound from the furthest sample: its digits, and how much the last one is raised.
_ROUNDINGS = (2, 0), (1, 0), (1, 1), (1, 3)


def anchors(context: Context, term: Term, x: Term) -> list[Term]:
    """Bounds on x, the points where an atom of the goal is simple, and the other unknowns."""
    equations = []
    for fact in hypotheses.usable(context, term):
        relation = fact.conclusion.args[0] if fact.conclusion.op == "not" else fact.conclusion
        if relation.op in ("le", "lt", "eq") and x in unknowns(relation):
            equations.append(relation.args[1] - relation.args[0])
    for atom in all_atoms(term):
        if atom.op in ("sqrt", *TRANSCENDENTAL) and x in unknowns(atom):
            equations += [atom.args[0]] + [atom.args[0] - 1] * (atom.op == "log")
    found = []
    for equation in equations:
        with suppress(Refused):
            found += solutions(equation, x)
    others = [u for u in unknowns(term) if u != x and u.symbols and u.op == x.op][
        : limits.ANCHOR_UNKNOWNS
    ]
    if x.op in ("factorial", "binomial"):
        return found
    return list(dict.fromkeys([*found, ZERO, ONE, *others, tidy(ONE / 2), *(-u for u in others)]))


def value_of(constant: Term) -> float:
    return float(Samples(1, {}).values(constant)[0][0])


def landmarks(context: Context, term: Term, x: Term) -> dict[float, Term]:
    """The anchors that are constants, by their values."""
    closed = {value_of(a): a for a in anchors(context, term, x)[::-1] if not a.symbols}
    return {value: closed[value] for value in sorted(filter(math.isfinite, closed))}


def bound(context: Context, term: Term, x: Term, side: int) -> Proof | None:
    """The closest constant below x (on side -1) or above it that is easily shown to be so."""

    def search() -> Proof | None:
        if not any(x in unknowns(fact.conclusion) for fact in hypotheses.usable(context, term)):
            return None
        drawn = side * hypotheses.samples(context, term).values(x)[0]
        furthest = drawn.max(initial=-math.inf)
        marks = {side * value: mark for value, mark in landmarks(context, term, x).items()}
        # A bound may also come through other unknowns, as in x <= y and y^2 <= 6.
        for digits, steps in _ROUNDINGS if 1e-30 < abs(furthest) < 1e30 else ():
            step = Fraction(10) ** (math.floor(math.log10(abs(furthest))) + 1 - digits)
            rounded = (math.ceil(furthest / step) + steps) * step
            marks.setdefault(float(rounded), number(side * rounded))
        for value in sorted(v for v in marks if v >= furthest - 1e-9 * abs(v)):
            if proof := goals.by_arithmetic(context, le(*(marks[value], x)[::-side])):
                return proof
        return None

    return context.once(("bound", x, side), search)


def rounded(constant: Term, side: int) -> tuple[Fraction, list[Proof]]:
    """A rational just below a constant (on side -1) or above it, and what shows that it is."""
    if constant.op == "number":
        return constant.data, []
    value = value_of(constant)
    near = Fraction(f"{value + side * abs(value) * 1e-9:.10g}")
    return near, [instance("enclosure", side * (near - constant), 128, 0)]
