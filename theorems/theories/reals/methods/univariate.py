"""One variable: Arb balls where the goal has slack, and other methods near its tight points."""

import math
from contextlib import suppress
from fractions import Fraction

import numpy as np

from theorems.kernel import Proof, Refused
from theorems.prover import goals, hypotheses, limits
from theorems.prover.algebra import all_atoms, unknowns
from theorems.prover.context import Context
from theorems.prover.proofs import derive, discharge, generalize, instance, logic, need
from theorems.prover.samples import Samples
from theorems.prover.table import Method, Stage, Table
from theorems.terms.formulas import both, eq, implies, le, lt
from theorems.terms.functions import is_integer
from theorems.terms.term import REALS, Sort, Term, number
from theorems.theories.reals.methods import anchoring


def _by_digits(context: Context, goal: Term, depth: int) -> Proof | None:
    term = goal.args[1]
    for bits in (128, 2048):
        with suppress(ArithmeticError, Refused):
            return derive(goal, instance("enclosure", term, bits, 0), opaque=(term,))
    return None


def _variable(term: Term) -> Term | None:
    found = [unknown for unknown in unknowns(term) if unknown.symbols]
    return found[0] if len(found) == 1 else None


def _value(term: Term) -> float:
    return float(Samples(1, {}).values(term)[0][0])


def _landmarks(context: Context, term: Term, x: Term) -> list[tuple[float, Term]]:
    closed = [(_value(a), a) for a in anchoring.anchors(context, term, x) if not a.symbols]
    return sorted((pair for pair in closed if math.isfinite(pair[0])), key=lambda pair: pair[0])


def _ends(context: Context, term: Term, x: Term) -> list[Fraction | None]:
    """The closest rational bounds on x that are easily shown."""
    marks, ends = _landmarks(context, term, x), list[Fraction | None]()
    for side in (-1, 1):
        ends.append(None)
        for value, mark in marks[::side]:
            end = (
                mark.data
                if mark.op == "number"
                else Fraction(f"{value + side * abs(value) * 1e-4:.5g}")
            )
            if goals.by_arithmetic(context, le(end, x) if side < 0 else le(x, end)):
                ends[-1] = end
                break
    return ends


def _has_slack(term: Term, x: Term, low: float, high: float) -> bool:
    grid = Samples(257, {x: np.linspace(low, high, 257)})
    singular = [atom.args[0] for atom in all_atoms(term) if atom.op in ("log", "sqrt")]
    return all(grid.signs(positive)[0].all() for positive in (term, *singular))


def _by_enclosure(context: Context, goal: Term, depth: int) -> Proof | None:
    term = goal.args[1]
    if (x := _variable(term)) is None:
        return None
    low, high = context.remember(("ends", x), lambda: _ends(context, term, x))
    if low is None or high is None or not _has_slack(term, x, float(low), float(high)):
        return None
    boxes = limits.BOXES[depth > 1]

    def enclose() -> Proof | None:
        context.effort.spend(boxes * term.size)
        with suppress(ArithmeticError, Refused):
            return goals.by_rule(context, "enclosure", term, 128, boxes, x, low, high)
        context.effort.spend(limits.FAILED_BOX_COST * boxes * term.size)
        return None

    proof = context.once(("enclosure", term, boxes), enclose)
    return proof and derive(goal, proof, opaque=(term,))


def _by_pieces(context: Context, goal: Term, depth: int) -> Proof | None:
    """Cut off a neighborhood of one tight point or one infinite end, and go on with the rest."""
    term = goal.args[1]
    if (x := _variable(term)) is None or depth < 2 or not context.effort.pruning:
        return None
    low, high = context.remember(("ends", x), lambda: _ends(context, term, x))
    drawn = hypotheses.samples(context, term).values(x)[0]

    def again(case: Context) -> Proof | None:
        return goals.prove(case, goal, depth)

    for value, mark in _landmarks(context, term, x):
        if (
            (drawn < value).any()
            and (drawn > value).any()
            and not _has_slack(term, x, value, value)
        ):
            return goals.by_cases(context, goal, le(x, mark), again)
    for side, end, other in ((-1, low, high), (1, high, low)):
        if end is not None and _has_slack(term, x, float(end), float(end)):
            continue
        if end is None:
            cuts = [(other or 0) + side * distance for distance in (1, 4, 30)]
        else:
            width = 1 if other is None else abs(end - other)
            cuts = [end - side * width * Fraction(1, k) for k in (2, 5, 25)]
        for cut in cuts:
            near = le(x, cut) if side < 0 else le(cut, x)
            if goals.prove(context.assuming(near), goal, depth - 1):
                return goals.by_cases(context, goal, near, again)
        return None
    return None


def _by_inversion(context: Context, goal: Term, depth: int) -> Proof | None:
    """Put 1/u for x, which turns a limit at infinity into an anchor at 0."""
    term = goal.args[1]
    x = _variable(term)
    if x is None or depth < 2 or is_integer(x) or x.args or not goals.quickly(context, lt(0, x)):
        return None
    if (
        context.remember(("ends", x), lambda: _ends(context, term, x))[1] is not None
        or context.values
    ):
        return None
    u = context.remember(("inverse", x), lambda: context.effort.fresh("u", Sort.REAL))
    inverse = both(lt(0, u), eq(x, 1 / u))
    proof = need(goals.prove(context.assuming(inverse), goal, depth - 1))
    general = generalize(u, REALS, discharge(inverse, proof))
    special = instance("specialize", general.conclusion, number(1) / x, given=[general])
    given = need(goals.by_arithmetic(context, special.conclusion.args[0]))
    assert special.conclusion == implies(given.conclusion, goal)
    return logic(goal, special, given, label="inversion")


TABLE = Table(
    [
        Method("digits", Stage.CONSTANT, 10, _by_digits),
        Method("boxes", Stage.REAL, 30, _by_enclosure),
        Method("pieces", Stage.REAL, 90, _by_pieces),
        Method("inversion", Stage.REAL, 100, _by_inversion),
    ]
)
