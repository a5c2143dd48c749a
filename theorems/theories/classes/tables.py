"""A class with finitely many members, as a table with a column for each way that a point can be."""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING

from flint import fmpq

from theorems import numbers
from theorems.evaluation import sets
from theorems.evaluation.lookup import exactly
from theorems.evaluation.shapes import Scope, is_bound, loose, only_looked_up
from theorems.numbers import Undecided, Undefined
from theorems.terms.binding import transform
from theorems.terms.term import RELATIONS, Term

if TYPE_CHECKING:
    from theorems.evaluation.exact import Evaluator

_MEMBER_COST = 20


def _in_coordinates(value: Term) -> tuple[Term, int]:
    """With a variable for each entry that it reads of its point, the innermost variable."""
    places: dict[object, int] = {}

    def place(node: Term, depth: int) -> int | None:
        if node.op == "entry" and is_bound(node.args[0], depth) and node.args[1].op == "number":
            return places.setdefault(node.args[1].data, len(places))
        return places.setdefault(None, len(places)) if is_bound(node, depth) else None

    def visit(node: Term, depth: int) -> Term | None:
        if (k := place(node, depth)) is not None:
            return Term("bound", (), depth + k)
        return (
            Term("bound", (), node.data + more)
            if node.op == "bound" and node.data > depth
            else None
        )

    more = 0
    transform(value, visit)
    if None in places and len(places) > 1:
        raise Undecided("a point is read both whole and by its entries")
    more = max(0, len(places) - 1)
    return transform(value, visit), more + 1


def _levels(value: Term, index: int, compared: set[int]) -> list[Term]:
    """What a variable is compared with. It may occur in no other way."""
    if index not in loose(value):
        return []
    for own, other in (value.args, value.args[::-1]) if value.op in RELATIONS else ():
        if is_bound(own, index) and compared.isdisjoint(loose(other)):
            return [other]
    if value.op in ("bound", "lambda"):
        raise Undecided("a class given by this formula cannot be enumerated")
    return [level for arg in value.args for level in _levels(arg, index, compared)]


def table_of(evaluator: Evaluator, domain: Term, value: Term, scope: Scope) -> list[list[fmpq]]:
    """`value` is under the lambdas of a member and a point.

    Each coordinate of the point must only be looked up in tables, or only be compared.
    """
    members = []
    for member in sets.elements(evaluator, domain, scope):
        evaluator.spend(_MEMBER_COST)
        members.append(member)
    value, width = _in_coordinates(value)
    compared = {k for k in range(width) if not only_looked_up(value, k)}
    levels = {k: _levels(value, k, compared) for k in compared}

    def at(term: Term, point: tuple[fmpq, ...]) -> list[fmpq]:
        evaluator.spend(1)
        return [exactly(evaluator.real(term, (*point, f, *scope))) for f in members]

    def positions(k: int, base: tuple[fmpq, ...]) -> list[fmpq]:
        try:
            return sets.around({x for level in levels[k] for x in at(level, base)})
        except Undefined:  # The member may have a value all the same, as under an `if`.
            raise Undecided("a level has no value") from None

    columns = {}
    for base in product(
        *([numbers.ZERO] if k in levels else evaluator.points(value) for k in range(width))
    ):
        options = (positions(k, base) if k in levels else [base[k]] for k in range(width))
        for column in (at(value, point) for point in product(*options)):
            columns[numbers.key(column)] = column
    return [list(row) for row in zip(*columns.values(), strict=True)]
