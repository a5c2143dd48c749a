"""A statement judged with the algorithms' outputs in the place of the terms that they compute.

A role's `Finder` recognizes its term by shape, and gives the function that calls the algorithm.
Nothing here can refute: the evaluator below is used only to make a test fail.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any

from flint import fmpq

from theorems import numbers
from theorems.evaluation import sets
from theorems.evaluation.exact import Evaluator
from theorems.evaluation.judgement import Judgement, Status, judge
from theorems.evaluation.shapes import Scope, values_read
from theorems.evaluation.space import Outcome
from theorems.evaluation.world import World
from theorems.library.contract import ROUNDING, Check, short
from theorems.library.roles import Role, WrongOutput
from theorems.numbers import Real
from theorems.terms.statement import Statement
from theorems.terms.term import Term

# Beyond these sizes, honest code in floats may underflow or overflow.
_SMALLEST, _LARGEST = 1e-30, 1e30


class Unsuited(Exception):
    """The algorithm does not take these values, so the term keeps its own."""


@dataclass
class Place:
    """One term where its bound variables have values. Inner ones are given innermost first."""

    evaluator: Evaluator
    scope: Scope
    check: Check
    exact: Real
    mistakes: list[WrongOutput]
    scale: float = 1

    def __post_init__(self) -> None:
        self.plain(self.exact)

    def plain(self, value: Real) -> Any:
        """An int or a Fraction, or a float if it is irrational."""
        size = abs(float(numbers.ball(value)))
        if not (_SMALLEST < size < _LARGEST or numbers.ball(value).contains(0)):
            raise Unsuited
        self.scale = max(self.scale, size)
        if not isinstance(value, fmpq):
            return float(value)
        return int(value.p) if value.q == 1 else numbers.fraction(value)

    def number(self, term: Term, *inner: Any) -> Any:
        return self.plain(self.evaluator.real(term, (*inner, *self.scope)))

    def elements(self, domain: Term, most: int) -> list[fmpq]:
        """Those of a finite set, which must have some."""
        ends = domain.args if domain.op == "range" else ()
        if not all(isinstance(self.number(end), int) for end in ends):
            raise Unsuited
        if not 0 < sets.size(self.evaluator, domain, self.scope) <= most:
            raise Unsuited
        return list(sets.elements(self.evaluator, domain, self.scope))

    def law(self, values: Callable[[Outcome], Any]) -> dict[Any, Fraction]:
        """The law of a function of a fresh outcome."""
        law: dict[Any, Fraction] = {}
        for weight, value in self.evaluator.space.enumerate(values):
            law[value] = law.get(value, 0) + numbers.fraction(weight)
        return law

    def output(self, result: Any, name: str, times: int = 1) -> Real:
        """The term's value, if it is `times` the result. A rounded result is the exact one."""
        exact, given = float(numbers.ball(self.exact)) / times, self.check.real(result)
        if abs(given - exact) <= ROUNDING * self.scale:
            return self.exact
        message = f"returned {short(result)}, but {name} is {exact:.10g}"
        if not math.isfinite(given):
            self.check.broken(message)
        self.mistakes.append(self.check.mistake(message))
        return numbers.rational(Fraction(given) * times)


Computation = Callable[[Place], Real]
Finder = Callable[[Term], Computation | None]


@dataclass
class Outputs:
    """The roles of one case. `mistakes` gathers the outputs that were not their terms' values."""

    checks: Sequence[Check]
    mistakes: list[WrongOutput] = field(default_factory=list)

    def judge(self, statement: Statement, world: World, work: int) -> Judgement:
        try:
            return judge(statement, world, work, partial(_WithOutputs, outputs=self))
        except ArithmeticError:
            if not self.mistakes:
                raise
            return Judgement(Status.UNDECIDED)


@lru_cache(maxsize=8192)
def computation(role: Role, term: Term) -> Computation | None:
    return role.finder(term) if role.finder else None


class _WithOutputs(Evaluator):
    """It goes through the samples one by one, since an algorithm needs more than their sums."""

    sorts_samples = True

    def __init__(self, statement: Statement, world: World, work: int, outputs: Outputs):
        self.outputs = outputs
        self.found: dict[Term, list[tuple[Check, Computation]]] = {}
        super().__init__(statement, world, work, fast=False)

    def _real(self, term: Term, scope: Scope) -> Real:
        if term not in self.found:
            pairs = ((check, computation(check.role, term)) for check in self.outputs.checks)
            self.found[term] = [(check, compute) for check, compute in pairs if compute]
        if not self.found[term]:
            return super()._real(term, scope)
        read = values_read(term, scope)
        if not all(isinstance(value, fmpq) for value in read):
            return self._computed(term, scope)
        key = Place, term, numbers.key(read)
        if key not in self.shared:
            self.shared[key] = self._computed(term, scope)
        value: Real = self.shared[key]
        return value

    def _computed(self, term: Term, scope: Scope) -> Real:
        value = super()._real(term, scope)
        for check, compute in self.found[term]:
            try:
                value = compute(Place(self, scope, check, value, self.outputs.mistakes))
            except Unsuited:
                continue
        return value
