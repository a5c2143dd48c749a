"""Instances at which a claim about limits seems to fail. Nothing here is trusted."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, product

from theorems.checking import candidates
from theorems.evaluation.judgement import Status, judge
from theorems.evaluation.world import Formula, Value, World
from theorems.refuter.plan import Plan
from theorems.refuter.spans import numbers_in
from theorems.terms.binding import apply, substitute
from theorems.terms.statement import Names, Statement
from theorems.terms.term import Sort, Symbol, Term, is_finiteness, is_infinite, make, number
from theorems.theories.analysis.filters import target_of
from theorems.theories.reals.formulas import is_function, with_formulas

_NUMBERS, _FORMULAS, _LOOKED_AT, _WORK = 5, 24, 200, 20_000
_FAR, _TERMS, _CLOSE = 10**6, 200, Fraction(1, 50)
_LIMITS = ("lim", "series", "diff")


def _options(symbol: Symbol, plan: Plan) -> list[Value]:
    if is_function(symbol) and not symbol.arguments[1:]:
        found = candidates.for_sorts(symbol.sort, symbol.arguments)
        return [Formula(function) for function, _ in found[:_FORMULAS]]
    if symbol.arguments or symbol.sort not in (Sort.REAL, Sort.INTEGER):
        return []
    values = dict.fromkeys(numbers_in(plan.spans[symbol.name], whole=symbol.sort == Sort.INTEGER))
    # At 0 a term is often degenerate, which teaches less.
    return [*sorted(islice(values, _NUMBERS), key=lambda v: v == 0)]


def _has_limit(term: Term) -> bool:
    return any(part.op in _LIMITS for part in term.subterms())


def _truncated(term: Term, scale: int = 1) -> Term:
    """With a far point for each limit, and a tolerance where limits are compared."""
    if is_finiteness(term) and _has_limit(term):
        return make("lt", _distance(*(_truncated(term.args[0], k) for k in (1, 3))), _CLOSE)
    if term.op == "eq" and _has_limit(term):
        return make("lt", _distance(*(_truncated(side, scale) for side in term.args)), _CLOSE)
    args = tuple(_truncated(arg, scale) for arg in term.args)
    if term.op == "onward":
        return make("range", args[0], args[0] + 20)
    if term.op == "series":
        return make("sum", make("range", term.args[0].args[0], _TERMS * scale), args[1])
    if term.op == "diff":
        return (apply(args[1], args[2] + Fraction(1, _FAR)) - apply(args[1], args[2])) * _FAR
    if term.op not in ("lim", "eventually") or (target := target_of(term.args[2])) is None:
        return term.with_args(args)
    far = [number(_FAR * scale + k) for k in (scale // 2, 1)]
    if not is_infinite(target):
        far = [target + 1 / k for k in far]
    at = [apply(args[1], -k if is_infinite(target) and target.op == "neg" else k) for k in far]
    return at[0] if term.op == "lim" else make("and", *at)


def _distance(a: Term, b: Term) -> Term:
    return make("abs", a - b)


def at(statement: Statement, world: World) -> Statement:
    statement = with_formulas(statement, world)
    values = ((symbol, world.values[symbol.name]) for symbol in statement.symbols)
    instance = {symbol: number(value) for symbol, value in values if isinstance(value, Fraction)}
    hypotheses, conclusions = (
        tuple(substitute(term, instance) for term in terms)
        for terms in (statement.hypotheses, statement.conclusions)
    )
    return Statement((), hypotheses, conclusions)


def _has_order(statement: Statement) -> bool:
    """At any one point, however far along, some constant makes `a == O(b)` true."""
    quantified = (t for c in statement.conclusions for t in c.subterms() if t.op == "forall")
    return any(part.op == "eventually" for t in quantified for part in t.subterms())


def of(statement: Statement) -> Iterator[World]:
    """Those at which it fails when cut off far along, and then those that this cannot judge."""
    if any(not isinstance(line, Names) or line.are_vectors for line in statement.declarations):
        return
    plan, symbols, doubtful = Plan(statement), sorted(statement.symbols), []
    options = [_options(symbol, plan) for symbol in symbols]
    places = islice(product(*(range(len(own)) for own in options)), _LOOKED_AT**2)
    for chosen in sorted(places, key=sum)[:_LOOKED_AT]:
        instance = World(
            {s.name: own[k] for s, own, k in zip(symbols, options, chosen, strict=True)}
        )
        closed = at(statement, instance)
        rough = Statement(
            (), *(tuple(map(_truncated, c)) for c in (closed.hypotheses, closed.conclusions))
        )
        status = judge(rough, World(), _WORK).status
        if status == Status.FAILS:
            yield instance
        elif status == Status.UNDECIDED or (status == Status.HOLDS and _has_order(closed)):
            doubtful.append(instance)
            if len(doubtful) >= _NUMBERS:
                break
    yield from doubtful
