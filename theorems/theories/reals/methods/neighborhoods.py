"""A term in x is positive on one side of a point, or towards an infinite end.

A change of variable turns each into a question about u just to the right of 0.
"""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from theorems.kernel import Proof
from theorems.prover import goals, limits, normal
from theorems.prover.algebra import all_atoms, atoms_of, put, unknowns
from theorems.prover.context import Context
from theorems.prover.proofs import (
    Stuck,
    assume,
    chain,
    derive,
    discharge,
    generalize,
    instance,
    logic,
    need,
    rewritten,
    right,
)
from theorems.terms.formulas import both, eq, every, le, lt
from theorems.terms.term import INFINITY, REALS, ZERO, Sort, Term, make, number
from theorems.theories.reals.methods import germs
from theorems.theories.reals.methods.anchoring import value_of

_FURTHEST_EXPONENT = 300  # beyond it, a float cannot hold the width


class Neighborhood(NamedTuple):
    edge: Fraction
    proof: Proof  # that the term is positive for x between the point and the edge


class _Chart(NamedTuple):
    """x as a function of u, and u as one of x."""

    x: Term
    u: Term
    # For a width of u: the edge for x, and the facts by which u is then within that width.
    edge: Callable[[Fraction], tuple[Fraction, list[Proof]]]


def beside(
    context: Context, term: Term, x: Term, point: Term, side: int, room: Fraction
) -> Neighborhood:
    """On the left (side -1) or right of a constant, and at most `room` away. Raises Stuck."""
    u, distance = _variable(context), x - point if side > 0 else point - x
    roots = (a for a in all_atoms(put(term, x, point + side * u)) if germs.root_degree(a) > 1)
    degree = _degree(atom for atom in roots if germs.is_singular(context, atom, u))
    root, facts = _root(distance, degree)

    def edge(width: Fraction) -> tuple[Fraction, list[Proof]]:
        reach = side * width**degree
        if point.op == "number":
            return point.data + reach, facts
        inner = Fraction(value_of(point) + reach * 0.9).limit_denominator(int(100 / abs(reach)) + 1)
        return inner, [*facts, instance("enclosure", side * (point + reach - inner), 128, 0)]

    widest = Fraction(2) ** math.floor(math.log2(room) / degree)
    chart = _Chart(point + side * u**degree, root, edge)
    return _by_chart(context, term, x, chart, widest, -side, lt(*(point, x)[::side]))


def towards(context: Context, term: Term, x: Term, side: int, start: Fraction) -> Neighborhood:
    """At the infinite end on that side, and no closer to 0 than `start` > 0. Raises Stuck."""
    u, size = _variable(context), x if side > 0 else -x
    moving = [atom for atom in all_atoms(term) if atom.args and x in unknowns(atom)]
    inner = [a for atom in moving for arg in atom.args for a in all_atoms(arg) if a in moving]
    rates = [value_of(put(a.args[0], x, number(1))) for a in inner if a.op == "exp"]
    if rate := next((abs(rate) for rate in rates if 0 < abs(rate) < math.inf), 0):
        # As in log(1 + exp(-x)), which has a series in exp(-x).
        scale = Fraction(rate).limit_denominator(1000) or Fraction(1)
        if start * scale > _FURTHEST_EXPONENT:
            raise Stuck
        exponent = -scale * size

        def by_log(width: Fraction) -> tuple[Fraction, list[Proof]]:
            far = math.ceil(-math.log(width)) / scale
            last = make("exp", -scale * far)
            return side * far, [
                *(instance(rule, exponent) for rule in ("exp_positive", "log_of_exp")),
                instance("exp_increasing", exponent, *last.args),
                instance("enclosure", width - last, 128, 0),
            ]

        chart = _Chart(-side / scale * make("log", u), make("exp", exponent), by_log)
        widest = Fraction(1, 2 ** math.ceil(2 * start * scale))
    else:
        degree = _degree(moving)
        root, facts = _root(1 / size, degree)
        chart = _Chart(side / u**degree, root, lambda width: (side / width**degree, facts))
        widest = Fraction(2) ** math.floor(-math.log2(start) / degree)
    return _by_chart(context, term, x, chart, widest, side)


def _variable(context: Context) -> Term:
    return context.remember("chart", lambda: context.effort.fresh("u", Sort.REAL))


def _degree(atoms: Iterable[Term]) -> int:
    """The power of u that clears the roots among these, unless it would make the series long."""
    degree = math.lcm(*map(germs.root_degree, atoms))
    return degree if degree <= limits.CLEARED_ROOT else 1


def _with_series(context: Context, reduced: Proof, u: Term) -> Proof:
    """atan(v), where v is unbounded, by atan(1/v)."""
    atoms = (atom for atom in atoms_of(right(reduced)) if atom.op == "atan")
    equations = [_inverted(context, a) for a in atoms if germs.is_singular(context, a, u)]
    if not equations:
        return reduced
    return normal.then(context, chain(reduced, normal.rewrite(context, right(reduced), equations)))


def _inverted(context: Context, atom: Term) -> Proof:
    def identity(domain: Term, sides: Callable[[Term], tuple[Term, Term]], value: Term) -> Proof:
        *_, root = context.ancestors()
        general = need(goals.prove(root, every(domain, lambda t: eq(*sides(t))), 1))
        return goals.by_rule(context, "specialize", general.conclusion, value, given=[general])

    (v,), atan = atom.args, partial(make, "atan")
    if goals.quickly(context, lt(0, v)):
        positive = Term("interval", (ZERO, INFINITY), "()")
        return identity(positive, lambda t: (atan(t), Term("pi") / 2 - atan(1 / t)), v)
    need(goals.quickly(context, lt(0, -v)))
    odd = identity(REALS, lambda t: (atan(t), -atan(-t)), v)
    return chain(odd, rewritten(right(odd), _inverted(context, atan(-v))))


def _root(term: Term, degree: int) -> tuple[Term, list[Proof]]:
    if degree == 1:
        return term, []
    return term ** Fraction(1, degree), [instance("root", term, 1, degree)]


def _by_chart(
    context: Context, term: Term, x: Term, chart: _Chart, widest: Fraction, side: int, *near: Term
) -> Neighborhood:
    """The neighborhood is on that `side` of its edge."""
    u = _variable(context)
    change, given = eq(x, chart.x), both(lt(0, u), le(u, widest))
    moved = context.assuming(given).copy()
    moved.values[x] = assume(change)
    reduced = _with_series(moved, normal.normal(moved, term), u)
    width, general = germs.positive(context, right(reduced), u, widest)
    special = instance("specialize", general.conclusion, u, given=[general])
    inside = special.conclusion.args[0]
    claim = make("implies", both(inside, change), lt(0, term))
    steps = discharge(given, discharge(change, reduced)), special
    everywhere = generalize(
        u, REALS, derive(claim, *steps, opaque=(*reduced.conclusion.args, chart.x))
    )
    at_x = instance("specialize", everywhere.conclusion, chart.u, given=[everywhere])
    edge, facts = chart.edge(width)
    region = both(*(le(*(number(edge), x)[::side]), *near)[::side])
    reached = derive(at_x.conclusion.args[0], assume(region), *facts, opaque=(x,))
    proof = discharge(region, logic(lt(0, term), at_x, reached))
    return Neighborhood(edge, proof)
