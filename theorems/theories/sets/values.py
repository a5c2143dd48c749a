"""Sequences as values, in a world."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flint import fmpq

from theorems.evaluation.sets import has
from theorems.evaluation.shapes import Scope, only_looked_up
from theorems.evaluation.truth import Truth
from theorems.numbers import Real, Undecided, integer
from theorems.terms.term import Term

if TYPE_CHECKING:
    from theorems.evaluation.exact import Evaluator


def sequence(evaluator: Evaluator, term: Term, scope: Scope) -> fmpq:
    if term.args[0].op != "range":
        raise Undecided("an infinite sequence cannot be listed")
    return evaluator.code_of(evaluator.integers(term.args[0], scope), evaluator.vector(term, scope))


def entry(evaluator: Evaluator, term: Term, scope: Scope) -> Real:
    code, index = term.args[0], evaluator.real(term.args[1], scope)
    if code.op == "sequence" and has(evaluator, code.args[0], index, scope) is Truth.TRUE:
        is_total = only_looked_up(code.args[1].args[0], 0) and code.args[1].args[0].op == "symbol"
        if is_total and not code.args[1].args[0].data.is_random:
            return evaluator.real(code.args[1].args[0], (index, *scope))
    indices, entries = evaluator.entries_of(evaluator.real(code, scope))
    if (place := integer(index)) not in indices:
        raise Undecided("a sequence has no known entry outside its indices")
    return entries[place - indices.start]
