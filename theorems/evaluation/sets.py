"""The sets that a bound variable ranges over."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from flint import fmpq

from theorems.evaluation.families import Structured
from theorems.evaluation.lookup import exactly
from theorems.evaluation.shapes import Scope, is_member_value, loose, only_looked_up
from theorems.numbers import ZERO, Real, Undecided, compare
from theorems.terms.term import Term, is_infinite

if TYPE_CHECKING:
    from theorems.evaluation.exact import Evaluator

_MEMBER_AT_POINT = [("bound", 1), ("bound", 0)]
_PROBES = [fmpq(k, 2) for k in (0, 2, -2, 1, -1, 4, -4, 20, -20)]


def size(evaluator: Evaluator, domain: Term, scope: Scope) -> int:
    if domain.op == "range":
        indices = evaluator.integers(domain, scope)
        return max(0, indices.stop - indices.start)
    if domain.op == "symbol":
        return evaluator.family(domain.data.name).size
    return sum(1 for _ in elements(evaluator, domain, scope))


def elements(evaluator: Evaluator, domain: Term, scope: Scope) -> Iterator[fmpq]:
    """The elements of a finite set."""
    match domain:
        case Term("range"):
            for index in evaluator.integers(domain, scope):
                evaluator.spend(index.bit_length() >> 10)
                yield fmpq(index)
        case Term("symbol", _, symbol):
            for row in range(evaluator.family(symbol.name).size):
                yield evaluator.member(symbol.name, row)
        case Term("trace", (members, values, *samples)):
            points = list(
                zip(*(evaluator.vector(sample, scope) for sample in samples), strict=True)
            )
            first: dict[tuple[fmpq, ...], fmpq] = {}
            if (family := structured(evaluator, members, values)) and family.symmetric:
                for row in family.traces([family.column(point) for (point,) in points]):
                    evaluator.spend(1 + len(points) // 4)
                    yield evaluator.member(members.data.name, row)
                return
            for member in elements(evaluator, members, scope):
                evaluator.spend(1)
                first.setdefault(values_at(evaluator, values, member, points, scope), member)
            yield from first.values()
        case _:
            raise Undecided("an infinite set cannot be enumerated")


def values_at(
    evaluator: Evaluator, values: Term, member: fmpq, points: list[tuple[fmpq, ...]], scope: Scope
) -> tuple[fmpq, ...]:
    while values.op == "lambda":
        values = values.args[0]
    return tuple(exactly(evaluator.real(values, (*p[::-1], member, *scope))) for p in points)


def structured(evaluator: Evaluator, members: Term, values: Term) -> Structured | None:
    """The class, if it is structured and `values` is plainly (f, z) -> f(z)."""
    family = evaluator.family(members.data.name) if members.op == "symbol" else None
    body = values.args[0].args[0]
    plain = is_member_value(body) and [(a.op, a.data) for a in body.args] == _MEMBER_AT_POINT
    return family if evaluator.fast and plain and isinstance(family, Structured) else None


def candidates(
    evaluator: Evaluator, domain: Term, body: Term, scope: Scope
) -> tuple[Iterable[Real], bool]:
    """Elements of `domain`, and whether `body` takes all of its values on them."""
    if domain.op == "interval" and any(map(is_infinite, domain.args)):
        side = int(is_infinite(domain.args[0]))
        end, is_closed = evaluator.real(domain.args[side], scope), domain.data[side] in "[]"
        steps = [step for step in _PROBES if step > 0 or (step == 0 and is_closed)]
        return [end - step if side else end + step for step in steps], False
    if domain.op == "interval":
        low, high = (evaluator.real(end, scope) for end in domain.args)
        inside = [low + (high - low) * fmpq(k, 8) for k in range(1, 8)] * (compare(low, high) < 0)
        ends = [end for end, side in zip((low, high), domain.data, strict=True) if side in "[]"]
        return inside + ends * bool(inside), False
    if domain.op not in ("reals", "integers"):
        return elements(evaluator, domain, scope), True
    if 0 not in loose(body):
        return [ZERO], True
    complete = only_looked_up(body, 0)
    points = evaluator.points() if complete else _PROBES
    return [point for point in points if domain.op == "reals" or point.q == 1], complete
