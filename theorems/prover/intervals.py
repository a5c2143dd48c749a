"""Likely bounds on a term, by interval arithmetic with symbolic ends."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial, reduce

from theorems.kernel import Refused
from theorems.prover import arithmetic, hypotheses, limits, normal
from theorems.prover.algebra import factored, linear_in, product, quotient, tidy
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, right
from theorems.terms.term import ONE, ZERO, Symbol, Term, make

Ends = tuple[Term | None, Term | None]
Moves = Callable[[Term], bool]


def mentions(variable: Term) -> Moves:
    return lambda term: variable.data in term.symbols


def candidates(
    context: Context, term: Term, forbidden: frozenset[Symbol]
) -> Iterator[tuple[Term, Term]]:
    """Likely bounds that avoid the forbidden variables, then ones that avoid all bound ones."""
    with suppress(Stuck, Refused):
        reduced = right(normal.normal(context, term))
        tests: tuple[Moves, ...] = (
            lambda t: not forbidden.isdisjoint(t.symbols),
            lambda t: any("~" in symbol.name for symbol in t.symbols),
        )
        for low, high in dict.fromkeys(interval(context, reduced, moves) for moves in tests):
            if low is not None and high is not None:
                yield low, high


def interval(context: Context, term: Term, moves: Moves) -> Ends:
    """Interval arithmetic with symbolic ends, on a term in normal form. Nothing is proved."""
    if not moves(term):
        return term, term
    context.effort.spend(limits.GOAL_COST)
    constant, factors = factored(term)
    q = quotient(term)
    if factors == [(term, 1)] and len(q.top) == 1:
        return _of_atom(context, term, moves)
    if [k for _, k in factors] == [1] and len(q.top) > 1:
        parts = [interval(context, product(f, c), moves) for c, f in q.monomials(q.top)]
        low, high = ([end for part in parts if (end := part[k]) is not None] for k in (0, 1))
        return _ends(
            context, *(make("add", *s) if len(s) == len(parts) else None for s in (low, high))
        )
    fixed = product([f for f in factors if not moves(f[0])], constant)
    moving = [_power(context, interval(context, f, moves), k) for f, k in factors if moves(f)]
    ends: Ends = fixed, fixed
    for factor_ends in moving:
        ends = _times(context, ends, factor_ends)
    return ends


def _ends(context: Context, low: Term | None, high: Term | None) -> Ends:
    def reduced(end: Term | None) -> Term | None:
        with suppress(Stuck, Refused):
            return None if end is None else right(normal.normal(context, end))
        return None

    return reduced(low), reduced(high)


def _power(context: Context, ends: Ends, k: int) -> Ends:
    low, high = ends
    if k < 0:
        positive = low is not None and arithmetic.by_factors(context, low, True)
        return (
            _ends(context, ZERO if high is None else high**k, low**k)
            if positive and low is not None
            else (None, None)
        )
    if k % 2:
        return _ends(context, *(None if end is None else end**k for end in ends))
    return _ends(
        context, ZERO, None if low is None or high is None else make("max", -low, high) ** k
    )


def _times(context: Context, a: Ends, b: Ends) -> Ends:
    if a[0] is not None and a[0] == a[1] and (found := arithmetic.sign(context, tidy(a[0]))):
        return _ends(context, *(None if end is None else a[0] * end for end in b[:: found[0]]))
    corners = list(dict.fromkeys(x * y for x in a for y in b if x is not None and y is not None))
    if any(end is None for end in (*a, *b)):
        return None, None
    return _extremes(context, corners)


def _extremes(context: Context, values: list[Term]) -> Ends:
    low, high = (reduce(partial(make, op), values) for op in ("min", "max"))
    return _ends(context, low, high)


def _of_atom(context: Context, atom: Term, moves: Moves) -> Ends:
    if (allowed := hypotheses.values_of(context, atom)) and not any(map(moves, allowed[0])):
        return _extremes(context, allowed[0])
    ends: list[Term | None] = [None, None]
    facts = hypotheses.usable(context, atom)
    if atom.op in context.table.bounds:
        facts = [*facts, *hypotheses.bounds_on(context, atom)[::-1]]
    for formula in (part for fact in facts for part in hypotheses.conjuncts(fact.conclusion)):
        if formula.op not in ("le", "lt"):
            continue
        small, large = formula.args
        line = linear_in(small.args[0], atom) if small.op == "abs" and not moves(large) else None
        if line and line[0] == ONE and not moves(line[1]):
            ends = [-line[1] - large, -line[1] + large]
        line = linear_in(large - small, atom)
        if (
            line
            and not moves(line[0] + line[1])
            and (found := arithmetic.sign(context, line[0], weak=False))
        ):
            side = found[0] < 0
            ends[side] = -line[1] / line[0] if ends[side] is None else ends[side]
    inner: Ends = (None, None)
    if atom.op in ("exp", "log", "sqrt", "abs"):
        low, high = interval(context, atom.args[0], moves)
        if atom.op == "abs":
            inner = ZERO, None if low is None or high is None else make("max", -low, high)
        else:
            inner = (
                None if low is None else make(atom.op, low),
                None if high is None else make(atom.op, high),
            )
    elif atom.op in ("indicator", "sin", "cos"):
        inner = ZERO if atom.op == "indicator" else -ONE, ONE
    return _ends(context, *(b if a is None else a for a, b in zip(ends, inner, strict=True)))
