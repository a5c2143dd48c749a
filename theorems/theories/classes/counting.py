"""The combinatorial quantities by their definitions, independent of any algorithm under test."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import TYPE_CHECKING

from flint import fmpq

from theorems import numbers
from theorems.evaluation import sets
from theorems.evaluation.families import Structured
from theorems.evaluation.lookup import exactly
from theorems.evaluation.shapes import Scope
from theorems.evaluation.truth import Truth
from theorems.numbers import Undecided, Undefined
from theorems.terms.term import Term, make, member_values
from theorems.theories.classes.tables import table_of

if TYPE_CHECKING:
    from theorems.evaluation.exact import Evaluator

Rows = Sequence[Sequence[Hashable]]
Spend = Callable[[int], None]
_MOST_POINTS = 4


def _values_at(
    evaluator: Evaluator, values: Term, member: fmpq, points: list[tuple[fmpq, ...]], scope: Scope
) -> tuple[fmpq, ...]:
    while values.op == "lambda":
        values = values.args[0]
    return tuple(exactly(evaluator.real(values, (*p[::-1], member, *scope))) for p in points)


def _structured(evaluator: Evaluator, members: Term, values: Term) -> Structured | None:
    """The class, if it is structured and `values` is plainly (f, z) -> f(z)."""
    family = evaluator.family(members.data.name) if members.op == "symbol" else None
    plain = values == member_values(1)
    return family if evaluator.fast and plain and isinstance(family, Structured) else None


def traces(evaluator: Evaluator, term: Term, scope: Scope) -> Iterator[fmpq]:
    """One member of a class for each vector of values that it takes on the samples."""
    members, values, *samples = term.args
    points = list(zip(*(evaluator.vector(sample, scope) for sample in samples), strict=True))
    if (family := _structured(evaluator, members, values)) and family.symmetric:
        for row in family.traces([family.column(point) for (point,) in points]):
            evaluator.spend(1 + len(points) // 4)
            yield evaluator.member(members.data.name, row)
        return
    first: dict[Hashable, fmpq] = {}
    for member in sets.elements(evaluator, members, scope):
        evaluator.spend(1)
        first.setdefault(numbers.key(_values_at(evaluator, values, member, points, scope)), member)
    yield from first.values()


def count(evaluator: Evaluator, term: Term, scope: Scope) -> int:
    """A growth function or a VC dimension."""
    members, values = term.args[:2]
    n = numbers.integer(evaluator.real(term.args[2], scope)) if term.op == "growth" else None
    if n is not None and n < 0:
        raise Undefined(f"{evaluator.text(term)} has no value: it needs n >= 0")
    if family := _structured(evaluator, members, values):
        return family.vcdim if n is None else family.growth(n)
    rows = table_of(evaluator, members, values.args[0].args[0], scope)
    try:
        if n is None:
            return vcdim(rows, evaluator.spend)
        return growth(rows, n, evaluator.spend)
    except Undefined as error:
        raise Undefined(f"{evaluator.text(term)} has no value: {error}") from None


def shatters(evaluator: Evaluator, term: Term, scope: Scope) -> Truth:
    members, values, where = term.args
    evaluator.real(make("growth", members, values, 0), scope)  # It needs two values.
    points: list[tuple[fmpq, ...]] = [(x,) for x in sets.elements(evaluator, where, scope)]
    rows = {
        numbers.key(_values_at(evaluator, values, member, points, scope))
        for member in sets.elements(evaluator, members, scope)
    }
    return Truth.TRUE if len(rows) == 2 ** len(points) else Truth.FALSE


def growth(rows: Rows, n: int, spend: Spend) -> int:
    """The most value vectors that the rows take on n columns."""
    if n < 0:
        raise Undefined("growth needs n >= 0")
    if not rows:
        raise Undefined("growth and vcdim need a class with a member")
    # Rationals are slow to hash, so each value becomes whether it is the first.
    others = [value for row in rows for value in row if value != rows[0][0]]
    if any(value != others[0] for value in others):
        raise Undefined("growth and vcdim need a class with two values")
    rows = [[value == rows[0][0] for value in row] for row in rows]
    most = 0
    for columns in combinations(range(len(rows[0])), min(n, len(rows[0]))):
        spend(len(rows) * (1 + len(columns) // 8))
        most = max(most, len({tuple([row[c] for c in columns]) for row in rows}))
    return most


def vcdim(rows: Rows, spend: Spend) -> int:
    dimension = 0
    while growth(rows, dimension + 1, spend) == 2 ** (dimension + 1):
        dimension += 1
    return dimension


def maxtraces(n: int, d: int) -> int:
    """The size of the largest family of subsets of n points that shatters no d + 1 of them."""
    if n < 0 or d < 0:
        raise Undefined("maxtraces needs n >= 0 and d >= 0")
    if n > _MOST_POINTS:
        raise Undecided(f"maxtraces is enumerated on at most {_MOST_POINTS} points")
    return _largest_family(n, min(d, n))


@cache
def _largest_family(n: int, d: int) -> int:
    # A family is a bit mask over the 2^n subsets; so is the set of subsets with a given trace.
    tests = []
    for points in combinations(range(n), d + 1):
        window = sum(1 << point for point in points)
        traces = {subset & window for subset in range(1 << n)}
        tests.append([sum(1 << s for s in range(1 << n) if s & window == t) for t in traces])
    return max(
        family.bit_count()
        for family in range(1, 1 << (1 << n))
        if not any(all(family & having for having in test) for test in tests)
    )
