"""The values of `covering`, `center` and `packing`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flint import fmpq

from theorems import numbers
from theorems.evaluation import sets
from theorems.evaluation.shapes import Scope
from theorems.numbers import ZERO, Undecided, Undefined, compare
from theorems.terms.term import Term
from theorems.theories.covers.distances import Cloud

if TYPE_CHECKING:
    from theorems.evaluation.exact import Evaluator


def value(evaluator: Evaluator, term: Term, scope: Scope) -> fmpq:
    domain, vector = term.args[0], term.args[1].args[0]
    radius, *place = (evaluator.real(arg, scope) for arg in term.args[2:])

    def need(condition: bool, what: str) -> None:
        if not condition:
            raise Undefined(f"{evaluator.text(term)} has no value: it needs {what}")

    need(compare(radius, ZERO) > 0, "a positive radius")
    indices = evaluator.integers(vector.args[0], (None, *scope))
    need(indices.start < indices.stop, "an index")
    members, complete = sets.candidates(evaluator, domain, vector, scope)
    if not complete:
        raise Undecided("the vectors of an infinite set cannot be enumerated")
    vectors = frozenset(evaluator.vector(vector, (member, *scope)) for member in members)
    need(bool(vectors), "a vector")
    if (Cloud, vectors) not in evaluator.shared:
        evaluator.shared[Cloud, vectors] = Cloud(vectors, evaluator.spend)
    cloud: Cloud = evaluator.shared[Cloud, vectors]
    if term.op == "packing":
        return fmpq(cloud.packing(radius))
    centers = cloud.centers(radius)
    if term.op == "covering":
        return fmpq(len(centers))
    j, k = map(numbers.integer, place)
    need(1 <= j <= len(centers), f"one of the centers 1..{len(centers)}")
    need(k in indices, "a coordinate in its range")
    return centers[j - 1][k - indices.start]
