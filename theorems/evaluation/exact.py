"""The meaning of a term in a finite world.

Numbers raise `Undefined` or `Undecided`; conditions return a `Truth`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import isqrt
from typing import Any

from flint import fmpq

from theorems import numbers
from theorems.evaluation import sets
from theorems.evaluation.families import Coins
from theorems.evaluation.lookup import Lookup, exactly
from theorems.evaluation.shapes import (
    Scope,
    is_member_value,
    is_read,
    values_read,
    with_names,
)
from theorems.evaluation.space import InvalidWorld, Outcome, Space
from theorems.evaluation.truth import OutOfWork, Truth
from theorems.evaluation.world import World
from theorems.numbers import ONE, ZERO, Real, Undecided, Undefined, rational
from theorems.terms.operators import operators
from theorems.terms.statement import Statement
from theorems.terms.term import Sort, Symbol, Term, is_evaluation

__all__ = ["DEFAULT_WORK", "Evaluator", "OutOfWork", "Truth", "value_of"]

DEFAULT_WORK = 300_000
_NUMBERS, _CONDITIONS = (
    {name: op.exact for name, op in operators().items() if op.signature.result == sort}
    for sort in (Sort.REAL, Sort.CONDITION)
)


class Evaluator(Lookup):
    """Evaluates the unfolded terms of one statement in one world, at the current precision.

    With `fast=False` it uses loops and enumeration alone, which the fast laws are tested against.
    """

    def __init__(
        self, statement: Statement, world: World, work: int = DEFAULT_WORK, *, fast: bool = True
    ):
        super().__init__(statement, world, work)
        self.statement, self.fast = statement, fast
        self.why_undefined = ""
        self.laws_used: set[str] = set()
        self.shared: dict[object, Any] = {}  # what an operator keeps for its next evaluation
        self._closed: dict[Term, Real] = {}
        self._texts: dict[Term, str] = {}
        self.on_balls = False
        self.space = Space(statement, world, lambda ends: self.integers(ends, ()), self.spend)

    def text(self, term: Term) -> str:
        if term not in self._texts:
            roots = self.statement.hypotheses + self.statement.conclusions
            named = with_names(term, roots) if term.loose else term
            self._texts[term] = f"a {term.op}" if named is None else str(named)
        return self._texts[term]

    def paid(self, value: Real) -> Real:
        """Counts the work of arithmetic on long fractions."""
        if isinstance(value, fmpq) and (words := value.height_bits() >> 6) > 8:
            self.spend(words * isqrt(words) // 32)
            return numbers.bounded(value)
        return value

    def total(self, values: Iterable[Real]) -> Real:
        total: Real = ZERO
        for value in values:
            total = self.paid(total + value)
        return total

    def product(self, values: Iterable[Real]) -> Real:
        product: Real = ONE
        for value in values:
            product = self.paid(numbers.multiply(product, value))
        return product

    def real(self, term: Term, scope: Scope = ()) -> Real:
        if term.loose:
            return self._real(term, scope)
        value = self._closed.get(term)
        if value is None:
            value = self._closed[term] = self._real(term, ())
        return value

    def _real(self, term: Term, scope: Scope) -> Real:
        self.spend(1)
        op = term.op
        value: Real
        if op in _NUMBERS:
            value = _NUMBERS[op](self, term, scope)
        elif op == "bound":
            value = scope[term.data]
        elif op == "number":
            value = rational(term.data)
        elif op != "symbol":
            raise TypeError(f"{op} is not a number")
        elif term.data in self.learners:
            value = self.kept(Evaluator._output, term, scope)
        else:
            value = self.symbol(term, scope)
        return value

    def computed(self, function: Callable[..., Real], values: list[Real], term: Term) -> Real:
        try:
            value = self.paid(function(*values))
        except Undefined as error:
            raise Undefined(f"{self.text(term)} has no value: {error}") from None
        if not isinstance(value, fmpq):
            self.spend(numbers.ball_cost())
        return value

    def symbol(self, term: Term, scope: Scope) -> Real:
        symbol: Symbol = term.data
        name, args = symbol.name, term.args
        if symbol.is_random:
            return self.space.read(scope[args[-1].data], name, self._index(term, scope))
        if is_evaluation(symbol):
            family, row = self.row_of(self.real(args[0], scope))
            if (
                self.fast
                and isinstance(family, Coins)
                and is_member_value(term)
                and is_read(args[1])
            ):
                draw, position = self.space.locate(args[1].data.name, self._index(args[1], scope))
                if position == 0 and self.space.bits(draw[0]) == family.size:
                    return self.space.read_bit(scope[args[1].args[-1].data], draw, row)
            return self.entry(family, row, [self.real(arg, scope) for arg in args[1:]])
        given = self.world.values.get(name)
        if args:
            value: Real = self.look_up(name, [self.real(arg, scope) for arg in args])
        elif isinstance(given, Term):
            value = self.real(given)
        else:
            value = rational(self.given(name, Fraction))
        if symbol.sort == Sort.INTEGER and not (isinstance(value, fmpq) and value.q == 1):
            raise InvalidWorld(f"{name} must be an integer")
        return value

    def _index(self, read: Term, scope: Scope) -> int | None:
        return numbers.integer(self.real(read.args[0], scope)) if read.args[1:] else None

    def kept(
        self, compute: Callable[[Evaluator, Term, Scope], Real], term: Term, scope: Scope
    ) -> Real:
        """A costly term's value is kept with the outcome it reads, where a fast law may put it."""
        read = values_read(term, scope)
        others = [value for value in read if not isinstance(value, fmpq)]
        if len(others) != 1 or not isinstance(others[0], Outcome):
            return compute(self, term, scope)
        known, key = others[0].known, (term, read)
        value = known.get(key)
        if value is None:
            value = compute(self, term, scope)
            if not others[0].summarized:
                known[key] = value
        return value

    def _output(self, term: Term, scope: Scope) -> Real:
        return self.learned(term.data, [self.vector(arg, scope) for arg in term.args])

    def vector(self, term: Term, scope: Scope) -> tuple[fmpq, ...]:
        indices, entry = term.args
        values = [
            self.real(entry.args[0], (i, *scope)) for i in sets.elements(self, indices, scope)
        ]
        return tuple(map(exactly, values))

    def integers(self, domain: Term, scope: Scope) -> range:
        low, high = (self.real(end, scope) for end in domain.args)
        return range(-int(numbers.floor(-low)), int(numbers.floor(high)) + 1)

    def decided(self, condition: Term, scope: Scope) -> bool:
        truth = self.truth(condition, scope)
        if truth is Truth.UNDEFINED:
            raise Undefined(self.why_undefined)
        if truth is Truth.UNDECIDED:
            raise Undecided("a condition cannot be decided")
        return truth is Truth.TRUE

    def is_true(self, condition: Term, scope: Scope) -> bool:
        """As for a hypothesis, an undefined condition does not hold."""
        try:
            return self.decided(condition, scope)
        except Undefined:
            return False

    def truth(self, term: Term, scope: Scope = ()) -> Truth:
        self.spend(1)
        try:
            return self._truth(term, scope)
        except Undefined as error:
            self.why_undefined = str(error)
            return Truth.UNDEFINED
        except Undecided:
            return Truth.UNDECIDED

    def truth_on_balls(self, term: Term, scope: Scope) -> Truth:
        """As `truth`, where balls stand for many values and so no identity is worth a try."""
        before, self.on_balls = self.on_balls, True
        try:
            return self.truth(term, scope)
        finally:
            self.on_balls = before

    def _truth(self, term: Term, scope: Scope) -> Truth:
        if term.op not in _CONDITIONS:
            raise TypeError(f"{term.op} is not a condition")
        truth: Truth = _CONDITIONS[term.op](self, term, scope)
        return truth


def value_of(term: Term, statement: Statement, world: World, bits: int = 128) -> Real:
    """The value of a term written in the names of `statement`."""
    with numbers.precision(bits):
        return Evaluator(statement.unfolded, world).real(statement.unfold(term))
