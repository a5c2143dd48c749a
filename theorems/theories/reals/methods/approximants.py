"""Several variables: each transcendental function gives way to a rational bound on it.

These are Taylor polynomials and Padé approximants, of the least order that keeps the goal true.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from math import factorial
from typing import NamedTuple

from theorems.kernel import Proof, Refused
from theorems.prover import goals, hypotheses, inequalities, limits, normal
from theorems.prover.algebra import (
    TRANSCENDENTAL,
    atoms_of,
    linear_in,
    product,
    tidy,
    total,
    unknowns,
)
from theorems.prover.arrays import np
from theorems.prover.context import Context
from theorems.prover.memory import remembered
from theorems.prover.ordering import order
from theorems.prover.proofs import Stuck, derive, instance, need
from theorems.prover.samples import Samples
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import replace
from theorems.terms.formulas import every, le, member
from theorems.terms.functions import is_integer
from theorems.terms.term import INFINITY, ONE, REALS, ZERO, Symbol, Term, make
from theorems.theories.reals.methods.combinations import in_basis

_TANGENTS, _HIGHER = range(1, 2), range(3, limits.APPROXIMATION_ORDER + 1, 2)
_U = Symbol("u~0")()
# The k-th derivative at 0.
_DERIVATIVES: dict[str, Callable[[int], int]] = {
    "exp": lambda k: 1,
    "sin": lambda k: (0, 1, 0, -1)[k % 4],
    "cos": lambda k: (1, 0, -1, 0)[k % 4],
    "atan": lambda k: (0, 1, 0, -1)[k % 4] * factorial(max(k - 1, 0)),
}
_STEPS = [10 ** (k / 6) for k in range(-12, 13)]
# Where a bound may hold, with points at which that is tried. The widest come first.
_RANGES = {
    REALS: [sign * x for sign in (-1, 1) for x in _STEPS],
    Term("interval", (ZERO, INFINITY), "[)"): _STEPS,
    Term("interval", (-INFINITY, ZERO), "(]"): [-x for x in _STEPS],
}
_LOG_RANGES = {
    Term("interval", (ZERO, INFINITY), "()"): _STEPS,
    Term("interval", (ONE, INFINITY), "[)"): [1 + x for x in _STEPS],
    Term("interval", (ZERO, ONE), "(]"): [1 / (1 + x) for x in _STEPS],
}


class _Bound(NamedTuple):
    """sign*(f(u) - value) is nonnegative for u in the domain."""

    sign: int
    value: Term
    domain: Term


def _approximants(op: str, n: int) -> list[Term]:
    def taylor(u: Term) -> Term:
        return total(u**k * Fraction(_DERIVATIVES[op](k), factorial(k)) for k in range(n + 1))

    def convergent(u: Term) -> Term:
        """Of the continued fraction of log(u)."""
        value = ZERO
        for k in range(n, 0, -1):
            value = max(k // 2, 1) ** 2 * (u - 1) / (k + value)
        return value

    if op == "log":
        return [convergent(_U), -convergent(1 / _U)]
    return [taylor(_U), 1 / taylor(-_U)] if op == "exp" else [taylor(_U)]


@remembered
def _bounds(op: str, n: int) -> list[_Bound]:
    """Those of order n that floats confirm. Each is proved when it is used."""
    found = []
    for value in map(tidy, _approximants(op, n)):
        for domain, points in (_LOG_RANGES if op == "log" else _RANGES).items():
            samples = Samples(len(points), {_U: np.array(points)})
            above, below = samples.signs(make(op, _U) - value)
            if above.any() != below.any():
                found.append(_Bound(1 if above.any() else -1, value, domain))
    return found


def _curves(term: Term) -> list[Term]:
    return [atom for atom in atoms_of(term) if atom.op in TRANSCENDENTAL and atom.symbols]


def _with_logs_joined(context: Context, term: Term) -> Term:
    """p*log(p) - p*log(q) as p*log(p/q), whose argument is 1 where the goal is tight."""
    lines = {a: linear_in(term, a) for a in atoms_of(term) if a.op == "log"}
    weights = {a: line[0] for a, line in lines.items() if line and not _curves(line[0])}
    logs = sorted(weights, key=lambda a: (not a.symbols, not weights[a].symbols, order(a)))
    if len(logs) < 2 or any(atom in logs for w in weights.values() for atom in atoms_of(w)):
        return term
    groups: dict[Term, list[tuple[Term, int]]] = {}
    for atom, parts in zip(logs, in_basis([weights[a] for a in logs], 4), strict=True):
        for weight, k in parts:
            groups.setdefault(weight, []).append((atom.args[0], k))
    rest = tidy(replace(term, dict.fromkeys(logs, ZERO)))
    return total([rest, *(w * make("log", tidy(product(f))) for w, f in groups.items())])


class _Step(NamedTuple):
    """`before` is weight*atom and a rest, and `after` has the bound for the atom."""

    before: Term
    atom: Term
    weight: Term
    bound: _Bound
    after: Term


def _steps(context: Context, term: Term, points: Samples, n: int) -> Iterator[_Step]:
    """With bounds of order n or the next. Raises Stuck if the goal then fails at some point."""
    while curves := _curves(term):
        atom = max(curves, key=order)
        line = linear_in(term, atom)
        if line is None or atom.op not in ("log", *_DERIVATIVES):
            raise Stuck
        weight, rest = line
        above, below = (side.any() for side in points.signs(weight))
        fitting = (
            bound
            for k in range(n, n + 4)
            for bound in _bounds(atom.op, k)
            if above != below
            and (bound.sign > 0) == above
            and points.holds(member(atom.args[0], bound.domain), False).all()
        )
        if (bound := next(fitting, None)) is None:
            raise Stuck
        after = weight * replace(bound.value, {_U: atom.args[0]}) + rest
        if points.signs(after)[1].any():
            raise Stuck
        yield _Step(term, atom, weight, bound, after)
        term = after


def _lemma(context: Context, op: str, bound: _Bound) -> Proof:
    def claim(u: Term) -> Term:
        return le(*(replace(bound.value, {_U: u}), make(op, u))[:: bound.sign])

    *_, root = context.ancestors()
    return need(goals.prove(root, every(bound.domain, claim, "u"), 1))


def _lowered(context: Context, step: _Step) -> Proof:
    """after <= before."""
    (u,), bound = step.atom.args, step.bound
    weight = step.weight if bound.sign > 0 else -step.weight
    facts = [need(goals.quickly(context, le(0, weight)))]
    general = _lemma(context, step.atom.op, bound)
    inside = need(goals.quickly(context, member(u, bound.domain)))
    facts.append(instance("specialize", general.conclusion, u, given=[general, inside]))
    value = replace(bound.value, {_U: u})
    gap = step.weight * (step.atom - value)
    shown = derive(le(0, gap), *facts, opaque=(step.weight, value), label="approximant")
    parts = normal.by_ring(context, step.before, step.after + gap)
    return derive(le(step.after, step.before), shown, parts, opaque=(step.before, step.after, gap))


def _by_approximants(orders: range, context: Context, goal: Term, depth: int) -> Proof | None:
    term, points = goal.args[1], hypotheses.samples(context, goal)
    joined = _with_logs_joined(context, term)
    if not points.size or len(_curves(joined)) > limits.APPROXIMATED_ATOMS:
        return None

    def plan() -> list[_Step]:
        for n in orders:
            context.effort.spend(limits.PLAN_COST + limits.PLAN_PART_COST * term.size)
            with suppress(Stuck, Refused):
                return list(_steps(context, joined, points, n))
        return []

    if not (steps := context.remember(("approximants", term, orders), plan)):
        return None
    # What is left by high orders is hard, but on integers a deep search stalls in z3.
    inner = depth - (orders == _TANGENTS or any(map(is_integer, unknowns(term))))
    rational = context, steps[-1].after, goal.op == "lt", inner
    last = need(inequalities.of_reals(*rational) or inequalities.at_least(*rational))
    facts = [*map(partial(_lowered, context), steps), need(normal.equal(context, term, joined))]
    hidden = term, joined, *(step.after for step in steps)
    return derive(goal, last, *facts, opaque=hidden)


def _fits(context: Context, goal: Term) -> bool:
    return bool(_curves(goal)) and sum(bool(u.symbols) for u in unknowns(goal)) > 1


TABLE = Table(
    [
        Method("tangents", Stage.REAL, 48, partial(_by_approximants, _TANGENTS), fits=_fits),
        Method("approximants", Stage.REAL, 58, partial(_by_approximants, _HIGHER), fits=_fits),
    ]
)
