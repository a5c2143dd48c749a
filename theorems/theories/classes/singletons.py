"""A class with one member has one trace and a cover of one ball, whatever the sample."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from theorems import numbers
from theorems.evaluation import sets
from theorems.evaluation.world import Family
from theorems.numbers import Undecided, Undefined, fraction
from theorems.terms.binding import apply
from theorems.terms.term import ONE, Term, make, member_values, number

if TYPE_CHECKING:
    from theorems.evaluation.exact import Evaluator


def without_counts(evaluator: Evaluator, body: Term) -> Term:
    """`body`, whose one loose variable is the outcome, with 1 for each such count."""
    if body.op == "lambda" or not body.loose:
        return body
    if _is_one(evaluator, body):
        return ONE
    return body.with_args(tuple(without_counts(evaluator, arg) for arg in body.args))


def _is_one(evaluator: Evaluator, term: Term) -> bool:
    is_trace = term.op == "card" and term.args[0].op == "trace"
    if not (is_trace or term.op in ("covering", "packing")):
        return False
    domain, values, *rest = (term.args[0] if is_trace else term).args
    family = evaluator.world.values.get(domain.data.name) if domain.op == "symbol" else None
    if not isinstance(family, Family) or family.size != 1:
        return False
    with suppress(Undefined, Undecided):
        if is_trace and values == member_values(len(rest)):
            return all(_has_values(evaluator, vector) for vector in rest)
        if not is_trace and not rest[0].loose and numbers.sign(evaluator.real(rest[0])) > 0:
            member = number(fraction(evaluator.member(domain.data.name, 0)))
            return _has_values(evaluator, apply(values, member))
    return False


def _has_values(evaluator: Evaluator, vector: Term) -> bool:
    """It has entries, and they have values at every outcome if their sum has a mean."""
    indices = vector.args[0]
    if indices.loose or indices.op != "range" or not sets.size(evaluator, indices, ()):
        return False
    evaluator.real(make("E", Term("lambda", (make("sum", *vector.args),))))
    return True
