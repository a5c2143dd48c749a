"""The limit of a term, from known limits and the laws of limits."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial, reduce
from typing import NamedTuple

from theorems.kernel import Proof, Refused
from theorems.prover import goals, limits, normal
from theorems.prover.clauses import by_lemma
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, derive, logic, need, same
from theorems.terms.formulas import both, eq
from theorems.terms.term import ONE, ZERO, Term, is_infinite, make, number
from theorems.theories.analysis.filters import target_of
from theorems.theories.analysis.methods import tails
from theorems.theories.analysis.methods.tails import Approach


class Limit(NamedTuple):
    """`proof` says that `function` converges, and that its limit is `value`."""

    function: Term
    value: Term
    proof: Proof

    @classmethod
    def of(cls, proof: Proof) -> Limit:
        equation = proof.conclusion.args[-1]
        limit, value = equation.args
        return cls(
            limit.args[1], value, logic(both(make("converges", *limit.args), equation), proof)
        )

    @property
    def approach(self) -> Approach:
        return Approach.of(self.proof.conclusion.args[0])


def lifted(function: Term, body: Term) -> Term:
    """Another function of the same bound variable."""
    return function.with_args((body,))


def valued(limit: Limit, equation: Proof) -> Limit:
    """The same limit, with the right side of `limit.value == ...` for its value."""
    converges, has_value = limit.proof.conclusion.args
    sides = has_value.args[0], *equation.conclusion.args
    again = derive(eq(sides[0], sides[2]), logic(has_value, limit.proof), equation, opaque=sides)
    return Limit.of(logic(both(converges, again.conclusion), limit.proof, again))


def _simplified(context: Context, limit: Limit) -> Limit:
    with suppress(Stuck):
        return valued(limit, normal.normal(context.shallow(), limit.value))
    return limit


def equal_to(context: Context, known: Limit, function: Term, depth: int) -> Limit:
    """The limit of a function that is eventually the known one."""
    if function == known.function:
        return known
    approach = known.approach
    agree = approach.around(
        "eventually", lifted(function, eq(function.args[0], known.function.args[0]))
    )
    given = [known.proof, tails.eventually(context, agree, depth)]
    values = {"f": function, "h": known.function, "L": known.value, **approach.names}
    return Limit.of(by_lemma(context, "limit-of-equals", given, **values))


def _across(context: Context, limit: Limit, within: Approach, part: int, depth: int) -> Limit:
    """From a part of a set to the whole, or with `part` 1 back, where the two eventually agree."""
    guard = within.domain.args[1]
    holds = tails.eventually(context, within.wider.around("eventually", guard), depth)
    values = {"f": limit.function, "L": limit.value, "W": guard, **within.wider.names}
    return Limit.of(by_lemma(context, "limit-within", [limit.proof, holds], 0, part, **values))


def _on(context: Context, limit: Limit, approach: Approach, depth: int) -> Limit:
    if limit.approach == approach:
        return limit
    if (
        limit.approach.domain.op == "filter"
        and limit.approach.domain not in approach.domain.subterms()
    ):
        return _on(context, _across(context, limit, limit.approach, 0, depth), approach, depth)
    if approach.domain.op != "filter":
        raise Stuck
    return _across(context, _on(context, limit, approach.wider, depth), approach, 1, depth)


def known_limits(context: Context, approach: Approach) -> list[Limit]:
    """Those along the same way, whatever conditions their sets have."""
    found = []
    for formula, proof in reversed(context.known.items()):
        if formula.op == "converges" and Approach.of(formula).widest == approach.widest:
            term = make("lim", *formula.args)
            limit = Limit.of(logic(both(formula, eq(term, term)), proof, same(term)))
            for fact in context.facts:
                if fact.conclusion.op == "eq" and term in fact.conclusion.args:
                    value = fact.conclusion.args[fact.conclusion.args[0] == term]
                    if limit.value == term or value.size < limit.value.size:
                        limit = valued(
                            limit,
                            derive(
                                eq(limit.value, value),
                                fact,
                                limit.proof,
                                opaque=(term, value, limit.value),
                            ),
                        )
            found.append(limit)
    return found


def _law(context: Context, name: str, first: Limit, second: Limit) -> Limit:
    values = {"u": first.function, "U": first.value, "v": second.function, "V": second.value}
    proof = by_lemma(context, name, [first.proof, second.proof], **values, **first.approach.names)
    return Limit.of(proof)


def _reciprocal(context: Context, limit: Limit, depth: int) -> Limit:
    values = {"u": limit.function, "U": limit.value, **limit.approach.names}
    return Limit.of(
        by_lemma(context, "limit-of-a-reciprocal", [limit.proof], min(depth, 1), **values)
    )


_LAWS = {"add": "limit-of-a-sum", "mul": "limit-of-a-product", "max": "limit-of-a-maximum"}
# The same term, in the operators that have laws.
_SPELLED: dict[str, Callable[..., Term]] = {
    "neg": lambda a: number(-1) * a,
    "abs": lambda a: make("max", a, -a),
    "min": lambda a, b: -make("max", -a, -b),
}


def _by_shape(context: Context, approach: Approach, function: Term, depth: int) -> Limit:
    body = function.args[0]

    def of(part: Term) -> Limit:
        return limit_of(context, approach, lifted(function, part), depth)

    if not body.loose:
        given = [tails.goes_on(context, approach, depth)]
        return Limit.of(by_lemma(context, "limit-of-a-constant", given, c=body, **approach.names))
    match body:
        case Term("bound") if (point := target_of(approach.growing)) is not None:
            near = of(1 / approach.growing.args[0])
            values = {"f": function, "h": near.function, "L": point, **approach.names}
            if not is_infinite(point):
                return Limit.of(by_lemma(context, "squeeze", [near.proof], 1, **values))
        case Term(op, parts) if op in _LAWS:
            return reduce(lambda a, b: _law(context, _LAWS[op], a, b), map(of, parts))
        case Term(op, parts) if op in _SPELLED:
            return of(_SPELLED[op](*parts))
        case Term("pow", (base, Term("number", _, k))) if k in range(1, limits.EXPANDED_POWER):
            return of(make("mul", *[base] * int(k)))
        case Term("div", (top, bottom)) if top != ONE:
            return of(top * (1 / bottom))
        case Term("div", (_, bottom)) if bottom == approach.growing.args[0]:
            given = [tails.goes_on(context, approach, depth)]
            return Limit.of(by_lemma(context, "limit-of-an-inverse", given, **approach.names))
        case Term("div", (_, bottom)):
            return _reciprocal(context, of(bottom), depth)
    raise Stuck


def _ways(
    context: Context, approach: Approach, function: Term, depth: int
) -> Iterator[Callable[[], Limit]]:
    known = known_limits(context, approach)
    for limit in (limit for limit in known if limit.function == function):
        yield partial(Limit.of, limit.proof)
    if approach.domain.op == "filter":
        yield partial(limit_of, context, approach.wider, function, depth)
    else:
        yield partial(_by_shape, context, approach, function, depth)
    for limit in known if depth else ():
        if limit.function.symbols & function.symbols or not function.symbols:
            yield partial(Limit.of, limit.proof)


def limit_of(context: Context, approach: Approach, function: Term, depth: int) -> Limit:
    """Raises Stuck."""

    def search() -> Proof | None:
        for way in _ways(context, approach, function, depth):
            with suppress(Stuck, Refused), context.effort.without_notes():
                found = _on(context, way(), approach, depth)
                return _simplified(context, equal_to(context, found, function, depth)).proof
        return None

    return Limit.of(need(context.once(("limit", approach, function, depth), search)))


def squeezed(
    context: Context, approach: Approach, function: Term, value: Term, depth: int
) -> Limit:
    """Its distance from `value` is eventually at most that of a known function from its limit."""
    known = [limit for limit in known_limits(context, approach) if limit.function != function]
    for bounds in [[limit] for limit in known] + [known] * (len(known) > 1):
        with suppress(Stuck, Refused), context.effort.without_notes():
            gaps = (make("abs", limit.function.args[0] - limit.value) for limit in bounds)
            bound = limit_of(context, approach, lifted(function, reduce(Term.__add__, gaps)), depth)
            bound = valued(bound, need(goals.prove(context, eq(bound.value, ZERO), 0)))
            values = {"f": function, "h": bound.function, "L": value, **approach.names}
            return Limit.of(by_lemma(context, "squeeze", [bound.proof], depth, **values))
    raise Stuck
