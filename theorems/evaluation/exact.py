"""The meaning of a term in a finite world.

Numbers raise `Undefined` or `Undecided`; conditions return a `Truth`.
"""

from __future__ import annotations

import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from functools import partial
from itertools import islice
from math import isqrt
from typing import Any, NoReturn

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
from theorems.evaluation.truth import ACCEPTED, OutOfWork, Truth, every, negation
from theorems.evaluation.walk import Walk
from theorems.evaluation.world import World
from theorems.numbers import Real, Undecided, Undefined, rational
from theorems.terms.functions import Computation, Fold, Function
from theorems.terms.operators import giving
from theorems.terms.recurrences import SETS, Parts
from theorems.terms.statement import Statement
from theorems.terms.term import Sort, Symbol, Term, is_evaluation
from theorems.theories.logic.instances import instances
from theorems.theories.probability.symmetry import same_at_every_index
from theorems.theories.reals import identities
from theorems.theories.reals.arithmetic import PRODUCT, SUM

__all__ = ["DEFAULT_WORK", "Evaluator", "OutOfWork", "Truth", "value_of"]

DEFAULT_WORK = 300_000
# Looking up a member of an enumeration is slow.
_TRUE, _FALSE, _INTEGER = Truth.TRUE, Truth.FALSE, Sort.INTEGER
# Arithmetic on a fraction of this many bits or more counts as work.
_LONG = 9 * 64


class Evaluator(Lookup, Walk[Real, Truth]):
    """Evaluates the unfolded terms of one statement in one world, at the current precision.

    With `fast=False` it uses loops and enumeration alone, which the fast laws are tested against.
    """

    sorts_samples = False  # whether it takes one sample for all its orders, though it is not fast
    of_numbers: Mapping[str, Callable[..., Real]]
    of_numbers, of_conditions = (
        {op.name: op.in_world or op.value for op in giving(sort)}
        for sort in (Sort.REAL, Sort.CONDITION)
    )

    def __init__(
        self, statement: Statement, world: World, work: int = DEFAULT_WORK, *, fast: bool = True
    ):
        super().__init__(statement, world, work)
        self.statement, self.fast = statement, fast
        self.why_undefined = ""
        self.laws_used: set[str] = set()
        self.shared: dict[object, Any] = {}  # what an operator keeps for its next evaluation
        self.known = {}
        self._texts: dict[Term, str] = {}
        self._ranges: dict[Term, range] = {}
        self.on_balls = False
        # A cycle would keep each of a search's many evaluators until Python looks for garbage.
        spend = partial(Lookup.spend, weakref.proxy(self))
        self.space = Space(statement, world, lambda ends: self.integers(ends, ()), spend)

    def text(self, term: Term) -> str:
        if term not in self._texts:
            roots = self.statement.hypotheses + self.statement.conclusions
            named = with_names(term, roots) if term.loose else term
            self._texts[term] = f"a {term.op}" if named is None else str(named)
        return self._texts[term]

    def paid(self, value: Real) -> Real:
        """Counts the work of arithmetic on long fractions."""
        if isinstance(value, fmpq) and value.height_bits() >= _LONG:
            words = value.height_bits() >> 6
            self.spend(words * isqrt(words) // 32)
            return numbers.bounded(value)
        return value

    def total(self, values: Iterable[Real]) -> Real:
        return self.joined(SUM, values)

    def product(self, values: Iterable[Real]) -> Real:
        return self.joined(PRODUCT, values)

    def step(self) -> None:
        self.work -= 1
        if self.work < 0:
            raise OutOfWork

    def _real(self, term: Term, scope: Scope) -> Real:
        """As for any walk, with fewer calls for the commonest terms."""
        self.work -= 1
        if self.work < 0:
            raise OutOfWork
        op = term.op
        if op == "bound":
            value: Real = scope[term.data]
            return value
        if op == "symbol":
            return self.symbol(term, scope)
        if op in self.of_numbers:
            return self.of_numbers[op](self, term, scope)
        return rational(term.data) if op == "number" else self.no_value(term)

    def reals(self, terms: Iterable[Term], scope: Scope) -> list[Real]:
        values = []
        for term in terms:
            if term.op == "bound" and self.work > 0:
                self.work -= 1
                values.append(scope[term.data])
            else:
                values.append(self._real(term, scope) if term.loose else self.real(term))
        return values

    def no_value(self, term: Term) -> NoReturn:
        raise Undecided(f"`{term.op}` cannot be computed")

    number = staticmethod(rational)

    def joined(self, fold: Fold, values: Iterable[Real]) -> Real:
        join, rest = fold.join.exact, iter(values)
        result = next(rest) if fold.unit is None else fold.unit
        for value in rest:
            result = join(result, value)
            if isinstance(result, fmpq) and result.height_bits() >= _LONG:
                result = self.paid(result)
        return result

    def folded(self, fold: Fold, term: Term, scope: Scope) -> Real:
        return self.kept(partial(Evaluator._folded, fold=fold), term, scope)

    def _folded(self, term: Term, scope: Scope, fold: Fold) -> Real:
        domain, body = term.args[0], term.args[1].args[0]
        elements, complete = sets.candidates(self, domain, body, scope)
        if fold.unit is not None and domain.op == "filter":
            # A sum needs each element, and not just one for each value of its body.
            elements = sets.elements(self, domain, scope)
        if not complete:
            raise Undecided(f"a {term.op} over an infinite set cannot be enumerated")
        size = sets.size(self, domain, scope) if domain.op in ("range", "symbol") else 0
        if size > 1 and same_at_every_index(self, domain, body):
            value = self.real(body, (next(iter(elements)), *scope))
            return self.paid(fold.repeated(value, fmpq(size)))
        if size > self.work:
            raise OutOfWork
        self.spend(0 if body.loose else size)
        values = [self.real(body, (element, *scope)) for element in elements]
        if not values and fold.unit is None:
            raise Undefined(f"{self.text(term)} has no value: its range is empty")
        return self.joined(fold, values)

    def iterated(self, parts: Parts, scope: Scope) -> Any:
        def members(domain: Term, at: Scope) -> tuple[fmpq, ...]:
            found = tuple(islice(sets.elements(self, domain, at), max(0, self.work) + 1))
            self.spend(len(found))
            return found

        compute = members if parts.values == SETS else self.real
        first, *last = map(numbers.integer, self.reals(parts.steps.args, scope))
        index = numbers.integer(self.real(parts.place, scope))
        if index < first or any(index > max(first, end + 1) for end in last):
            raise Undefined(f"{parts.name}[{index}] has no value: no step reaches it")
        self.spend(index - first)
        value = compute(parts.start, scope)
        for t in range(first, index):
            try:
                value = compute(parts.body, (value, fmpq(t), *scope))
            except Undefined as error:
                why = str(error).rpartition("has no value: ")[2]
                raise Undefined(f"{parts.name}[{t + 1}] has no value: {why}") from None
        return value

    def choice(self, condition: Term, yes: Term, no: Term, scope: Scope) -> Real:
        return self.real(yes if self.decided(condition, scope) else no, scope)

    def applied(self, function: Computation, term: Term, scope: Scope) -> Real:
        args = term.args
        try:
            return self.computed(function.exact, self.reals(args, scope), term)
        except Undecided:
            has_edges = isinstance(function, Function) and function.edges(*args)
            if self.on_balls or not has_edges or any(arg.size > 40 for arg in args):
                raise
        # An argument may lie exactly on an edge, which no ball can show.
        values = [identities.simplest(self, arg, scope) for arg in args]
        return self.computed(function.exact, values, term)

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
        if symbol in self.learners:
            return self.kept(Evaluator._output, term, scope)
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
                    bit = self.space.read_bit(scope[args[1].args[-1].data], draw, row)
                    return rational(family.levels[int(bit)])
            return self.entry(family, row, self.reals(args[1:], scope))
        if args:
            value: Real = self.look_up(name, self.reals(args, scope))
        elif isinstance(given := self.world.values.get(name), Term):
            value = self.real(given)
        else:
            value = rational(self.given(name, Fraction))
        if symbol.sort == _INTEGER and not (isinstance(value, fmpq) and value.q == 1):
            raise InvalidWorld(f"{name} must be an integer")
        return value

    def _index(self, read: Term, scope: Scope) -> int | None:
        return numbers.integer(self.real(read.args[0], scope)) if len(read.args) > 1 else None

    def kept(
        self, compute: Callable[[Evaluator, Term, Scope], Real], term: Term, scope: Scope
    ) -> Real:
        """A costly term's value is kept with the outcome it reads, where a fast law may put it."""
        read = values_read(term, scope)
        others = [value for value in read if not isinstance(value, fmpq)]
        if len(others) != 1 or not isinstance(others[0], Outcome):
            return compute(self, term, scope)
        known, key = others[0].known, (term, numbers.key(read))
        value = known.get(key)
        if value is None:
            value = compute(self, term, scope)
            if not others[0].summarized:
                known[key] = value
        return value

    def _output(self, term: Term, scope: Scope) -> Real:
        sources = [self.vector(arg, scope) for arg in term.args]
        domain = self.learners[term.data].domain
        if domain.op == "symbol" and domain.data.name in self.classes:
            return self.learned(term.data, sources, domain.data.name)
        parameter = self.learned(term.data, sources, None)
        if sets.has(self, domain, parameter, ()) is not _TRUE:
            raise Undecided(f"{term.data.name} picks no member of its class")
        return parameter

    def vector(self, term: Term, scope: Scope) -> tuple[fmpq, ...]:
        indices, entry = term.args
        values = [
            self.real(entry.args[0], (i, *scope)) for i in sets.elements(self, indices, scope)
        ]
        return tuple(map(exactly, values))

    def integers(self, domain: Term, scope: Scope) -> range:
        found = self._ranges.get(domain)
        if found is None:
            low, high = (self.real(end, scope) for end in domain.args)
            found = range(-int(numbers.floor(-low)), int(numbers.floor(high)) + 1)
            if not domain.loose:
                self._ranges[domain] = found
        return found

    def decided(self, condition: Term, scope: Scope) -> bool:
        truth = self.truth(condition, scope)
        if truth is _TRUE or truth is _FALSE:
            return truth is _TRUE
        if truth is Truth.UNDEFINED:
            raise Undefined(self.why_undefined)
        raise Undecided("a condition cannot be decided")

    def truth(self, term: Term, scope: Scope = ()) -> Truth:
        self.step()
        try:
            return self._truth(term, scope)
        except Undefined as error:
            self.why_undefined = str(error)
            return Truth.UNDEFINED
        except Undecided:
            return Truth.UNDECIDED

    @contextmanager
    def using_balls(self, are_wide: bool = True) -> Iterator[None]:
        """While balls stand for many values, no identity is worth a try."""
        before, self.on_balls = self.on_balls, self.on_balls or are_wide
        try:
            yield
        finally:
            self.on_balls = before

    def truth_on_balls(self, term: Term, scope: Scope) -> Truth:
        with self.using_balls():
            return self.truth(term, scope)

    def _truth(self, term: Term, scope: Scope) -> Truth:
        if term.op != "symbol":
            return Walk.truth(self, term, scope)
        return _TRUE if self.look_up(term.data.name, self.reals(term.args, scope)) else _FALSE

    every, negation = staticmethod(every), staticmethod(negation)

    def assumed(self, truth: Truth) -> Truth:
        return Truth.FALSE if truth is Truth.UNDEFINED else truth

    def relation(self, term: Term, scope: Scope) -> Truth:
        left, right = self.reals(term.args, scope)
        return self.compared(term, left, right, scope)

    def compared(self, term: Term, left: Real, right: Real, scope: Scope) -> Truth:
        """The truth of a relation whose sides have these values. Raises Undecided."""
        first, second = term.args
        try:
            order = 0 if first == second else numbers.compare(left, right)
        except Undecided:
            if self.on_balls or not identities.equal(self, first, second, scope):
                raise
            order = 0
        return _TRUE if order in ACCEPTED[term.op] else _FALSE

    def for_all(self, term: Term, scope: Scope) -> Truth:
        return every(instances(self, term, scope, lambda body, at, _: self.truth(body, at)))


def value_of(term: Term, statement: Statement, world: World, bits: int = 128) -> Real:
    """The value of a term written in the names of `statement`."""
    with numbers.precision(bits):
        return Evaluator(statement.unfolded, world).real(statement.unfold(term))
