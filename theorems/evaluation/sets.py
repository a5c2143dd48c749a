"""The sets that a bound variable ranges over."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from flint import fmpq

from theorems.evaluation.shapes import Scope, loose, only_looked_up
from theorems.numbers import ZERO, Real, compare
from theorems.terms.operators import operators
from theorems.terms.term import Term, is_infinite

if TYPE_CHECKING:
    from theorems.evaluation.exact import Evaluator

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
    if domain.op == "symbol":
        name = domain.data.name
        return (evaluator.member(name, row) for row in range(evaluator.family(name).size))
    members = operators()[domain.op].in_world
    found: Iterator[fmpq] = (
        members(evaluator, domain, scope) if members else evaluator.no_value(domain)
    )
    return found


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
    if domain.op == "onward":
        low = evaluator.real(domain.args[0], scope)
        return [low + step for step in (0, 1, 2, 3, 10)], False
    if domain.op not in ("reals", "integers"):
        return elements(evaluator, domain, scope), True
    if 0 not in loose(body):
        return [ZERO], True
    complete = only_looked_up(body, 0)
    points = evaluator.points() if complete else _PROBES
    return [point for point in points if domain.op == "reals" or point.q == 1], complete
