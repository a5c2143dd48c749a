"""Several sums as one, where a term sees only one combination of them, as of two sample means."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

from flint import fmpq

from theorems import numbers
from theorems.evaluation.lookup import exactly
from theorems.evaluation.shapes import Scope, loose, values_read
from theorems.evaluation.space import Outcome
from theorems.numbers import ONE, ZERO, Undecided, Undefined
from theorems.terms.term import RELATIONS, Term, is_finiteness
from theorems.theories.probability.convolution import (
    Key,
    Statistics,
    Summands,
    is_affine,
    is_sum,
    statistics,
)

if TYPE_CHECKING:
    from theorems.evaluation.exact import Evaluator


def onto_a_line(
    evaluator: Evaluator, term: Term, scope: Scope, found: Statistics, groups: list[Summands]
) -> list[Summands] | None:
    """Summands that move one sum only, and give `term` its law. The outcome is innermost."""
    try:
        forms = []
        for (part, _), at in (statistics(evaluator, term, scope, 0, _is_linear) or {}).items():
            form: dict[Key, fmpq] = defaultdict(fmpq)
            _add(evaluator, part, at, scope[0], ONE, form)
            forms.append([form[key] for key in found])
        line = next((form for form in forms if any(form)), None)
        if line is None:
            return None
        pivot = next(place for place, weight in enumerate(line) if weight)
        if any([w * form[pivot] / line[pivot] for w in line] != form for form in forms):
            return None

        def moved(values: tuple[numbers.Real, ...]) -> tuple[fmpq, ...]:
            total = sum((w * exactly(v) for w, v in zip(line, values, strict=True)), ZERO)
            return tuple(total / line[pivot] if k == pivot else ZERO for k in range(len(line)))

        return [Summands([(w, moved(v)) for w, v in group.law], group.count) for group in groups]
    except (Undefined, Undecided):
        return None


def _is_linear(term: Term, outcome: int) -> bool:
    if term.op in RELATIONS and not is_finiteness(term):
        return all(is_affine(side, outcome) for side in term.args)
    return is_affine(term, outcome)


def _add(
    evaluator: Evaluator,
    term: Term,
    scope: Scope,
    outcome: Outcome,
    factor: fmpq,
    form: dict[Key, fmpq],
) -> None:
    """Add `factor` times the weight that `term` gives each sum. A relation is a difference."""
    place = scope.index(outcome)
    if place not in loose(term):
        return
    if is_sum(term, place):
        form[term, numbers.key(values_read(term, scope))] += factor
        return
    if term.op in RELATIONS:
        term = term.args[0] - term.args[1]
    for other in (arg for arg in term.args if term.op != "add" and place not in loose(arg)):
        value = exactly(evaluator.real(other, scope))
        factor = exactly(numbers.divide(factor, value)) if term.op == "div" else factor * value
    for arg in term.args:
        _add(evaluator, arg, scope, outcome, -factor if term.op == "neg" else factor, form)
