"""A hypothesis about all numbers, at those where it says most: near its zeros, or at its least."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from theorems.kernel import Proof, Refused
from theorems.prover import goals, limits
from theorems.prover.algebra import put, solutions, tidy, unknowns
from theorems.prover.context import Context
from theorems.prover.proofs import instance
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply
from theorems.terms.term import ONE, ZERO, Symbol, Term, is_infinite, make
from theorems.theories.reals.calculus import derivative

_X = Symbol("any~0")()


def _gaps(formula: Term) -> list[Term]:
    """What the formula says is nonnegative, past its conditions, as functions of the variable."""
    if formula.op in ("implies", "and") and formula.args:
        return [gap for part in formula.args[formula.op == "implies" :] for gap in _gaps(part)]
    if formula.op not in ("le", "lt", "eq"):
        return []
    gap = formula.args[1] - formula.args[0]
    moving = [unknown for unknown in unknowns(gap) if _X.data in unknown.symbols]
    return [gap] if moving == [_X] and gap.symbols != _X.symbols else []


def _universals(context: Context, goal: Term) -> list[tuple[Proof, Term]]:
    return [
        (fact, gap)
        for fact in (context.universals if context.is_outermost else ())
        if fact.conclusion.args[0].op in ("reals", "interval", "integers")
        and not fact.conclusion.symbols.isdisjoint(goal.symbols)
        for gap in _gaps(apply(fact.conclusion.args[1], _X))
    ]


def _inner_point(domain: Term) -> Term:
    low, high = domain.args or (None, None)
    if low is None or high is None or (is_infinite(low) and is_infinite(high)):
        return ONE
    return tidy(
        high - 1 if is_infinite(low) else low + 1 if is_infinite(high) else (low + high) / 2
    )


def _places(domain: Term, gap: Term) -> Iterator[list[Term]]:
    """Groups of values. A second one covers the case in which the first divides by 0."""
    slope, inner = derivative(gap, _X), _inner_point(domain)
    roots = solutions(gap, _X)
    if domain.op == "integers":
        yield from ([make("floor", root) + k, inner] for root in roots for k in (1, -1))
        return
    ends = [end for end in domain.args if not is_infinite(end)]
    for least in solutions(slope, _X):
        yield [least]
        with suppress(Refused):
            tangent = tidy(put(gap, _X, ZERO) + put(slope, _X, ZERO) * _X)
            yield [least, *solutions(tangent + 1, _X)]
    for root in roots:
        yield from ([tidy((root + end) / 2), inner] for end in ends)
        yield from ([tidy(root + k), inner] for k in (1, -1))
        yield [tidy(root + 1), tidy(root - 1), inner]


def _by_extremes(context: Context, goal: Term, depth: int) -> Proof | None:
    if any(fact.label == "extreme" for fact in context.facts):
        return None
    for fact, gap in _universals(context, goal)[: limits.INVERTED_FACTS]:
        formula = fact.conclusion
        with suppress(Refused), context.effort.without_notes():
            for values in _places(formula.args[0], gap):
                found = [instance("specialize", formula, x, given=[fact]) for x in values]
                informed = context.knowing(replace(proof, label="extreme") for proof in found)
                proof = goals.by_arithmetic(informed, goal)
                if proof := proof or (goals.prove(informed, goal, 1) if not values[1:] else None):
                    return proof
    return None


TABLE = Table(
    [Method("extreme instance", Stage.RELATION, 45, _by_extremes, ("le", "lt"), _universals, 2)]
)
