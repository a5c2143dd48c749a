"""Bounds on a term, and the signs and ranges of sums, means and counts."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial, reduce
from typing import TYPE_CHECKING

from theorems.kernel import Proof, Refused
from theorems.prover import (
    arithmetic,
    binder_forms,
    goals,
    hypotheses,
    merging,
    normal,
    predicates,
    signs,
    vectors,
)
from theorems.prover.algebra import (
    BINDERS,
    all_atoms,
    factored,
    has_binder,
    linear_in,
    product,
    quotient,
    tidy,
)
from theorems.prover.proofs import Stuck, derive, logic, need, right
from theorems.terms.formulas import le
from theorems.terms.term import ONE, ZERO, Symbol, Term, make
from theorems.theories.sums.rules import body_of

if TYPE_CHECKING:
    from theorems.prover.context import Context

Ends = tuple[Term | None, Term | None]
Moves = Callable[[Term], bool]
OPAQUE = BINDERS | {"card", "growth", "vcdim", "covering", "inner", "norm"}


def standard(context: Context, atom: Term) -> list[Proof]:
    """What is quickly known of an atom in normal form that z3 cannot look into."""
    home = context.home(atom)
    if home.is_shallow and home.parent and not home.parent.is_shallow:
        home = home.parent.home(atom).shallow()
    context = home
    key = "standard", atom
    if key not in context.cache:
        found: list[Proof] = []
        with context.working_on(key, found), context.effort.on_the_side(), suppress(Stuck, Refused):
            for attempt in _attempts(context, atom):
                with suppress(Stuck, Refused):
                    fact = hypotheses.in_normal_form(context, attempt())
                    found += [logic(part, fact) for part in _conjuncts(fact.conclusion)]
    facts: list[Proof] = context.cache[key]
    return facts


def about(context: Context, facts: Iterable[Proof]) -> list[Proof]:
    """The standard facts of every opaque atom in these."""
    atoms = (atom for fact in facts for atom in all_atoms(fact.conclusion) if atom.op in OPAQUE)
    return [fact for atom in dict.fromkeys(atoms) for fact in standard(context, atom)]


def with_ranges(context: Context) -> Context:
    """What a hypothesis such as `P(A) >= eps` or `Var[X] <= v` says of its plain side alone."""
    found = []
    for formula in (fact.conclusion for fact in context.facts):
        if formula.op in ("le", "lt", "eq") and has_binder(formula):
            for k, side in enumerate(formula.args):
                limits = le(side, 1), le(0, side)
                for goal in limits if formula.op == "eq" else limits[k : k + 1]:
                    if side.symbols and not has_binder(side) and not goals.quickly(context, goal):
                        found.append(arithmetic.closes(context.shallow(), goal, wide=True))
    return context.knowing(filter(None, found))


def _attempts(context: Context, atom: Term) -> Iterator[Callable[[], Proof]]:
    match atom:
        case Term("card", (domain,)):
            yield lambda: goals.by_rule(
                context, "size", domain, predicates.element(context, domain)
            )
            if domain.op == "trace":
                yield lambda: goals.by_rule(context, "trace_size", domain)
        case Term("norm", (u,)):
            yield lambda: vectors.of_norm(context, u)
        case Term("inner", (u, v)):
            if u != v:
                yield lambda: vectors.cauchy_schwarz(u, v)
        case Term("growth"):
            yield lambda: predicates.two_valued(context, atom)
        case Term("covering"):
            yield lambda: goals.by_rule(context, "cover_size", atom)
        case Term("vcdim"):
            yield lambda: goals.by_rule(context, "dimension", atom)
        case _:
            yield lambda: need(signs.evident(context, atom))
            if atom.op in ("sum", "E"):
                yield from _from_ends(context, atom)
            if atom.op == "prod" and not signs.evident(context, atom):
                yield lambda: goals.by_rule(context, "product_monotone", atom, atom.args[1])


def _from_ends(context: Context, atom: Term) -> Iterator[Callable[[], Proof]]:
    """Bounds on a simple body, which the hypotheses give, carry over to its sum or mean."""
    x, inside, body = binder_forms.opened(context, atom)
    inner = {
        a for a in all_atoms(body) if x.data in a.symbols and a.op in BINDERS and not a.args[2:]
    }
    if body.op == "indicator":
        ends: Ends = None, ONE
    elif inner and all(body not in fact.conclusion.args for fact in inside.facts):
        return
    else:
        ends = interval(inside, right(normal.normal(inside, body)), mentions(x))

    def bounded(side: int, end: Term) -> Proof:
        merger = merging.Merger(atom, tidy(-side * end), ((product([], side), body_of(atom)),))
        each = le(0, merger.at(x))
        proof = (
            derive(each, opaque=body.args)
            if body.op == "indicator"
            else goals.quickly(inside, each)
        )
        return merging.from_bodies(context, merger, x, need(proof))

    yield from (
        partial(bounded, side, end)
        for side, end in zip((1, -1), ends, strict=True)
        if end is not None
    )


def mentions(variable: Term) -> Moves:
    return lambda term: variable.data in term.symbols


def intervals(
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
    context.effort.spend(50)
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


def values_of(context: Context, atom: Term) -> tuple[list[Term], Proof] | None:
    """The values that a hypothesis such as `Y == 1 or Y == -1` allows an atom."""
    for fact in hypotheses.usable(context, atom):
        formula = fact.conclusion
        if (
            formula.op == "or"
            and formula.args
            and all(option.op == "eq" for option in formula.args)
        ):
            values = [tidy(o.args[o.args[0] == atom]) for o in formula.args if atom in o.args]
            if len(values) == len(formula.args):
                return values, fact
    return None


def _of_atom(context: Context, atom: Term, moves: Moves) -> Ends:
    if (allowed := values_of(context, atom)) and not any(map(moves, allowed[0])):
        return _extremes(context, allowed[0])
    ends: list[Term | None] = [None, None]
    facts = hypotheses.usable(context, atom)
    if atom.op in ("sum", "E", "sup", "card"):
        facts = [*facts, *standard(context, atom)[::-1]]
    for formula in (part for fact in facts for part in _conjuncts(fact.conclusion)):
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


def _conjuncts(formula: Term) -> tuple[Term, ...]:
    return formula.args if formula.op == "and" else (formula,)
