"""The meaning of a term in a finite world, by loops and enumeration.

Numbers raise `Undefined` or `Undecided`; conditions return a `Truth`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from fractions import Fraction
from functools import reduce
from typing import Any, TypeVar

from flint import fmpq

from theorems import numbers
from theorems.evaluation import counting
from theorems.evaluation.space import InvalidWorld, Outcome, Space
from theorems.evaluation.world import Family, Rule, Table, World
from theorems.numbers import ONE, ZERO, Real, Undecided, Undefined, compare, fraction, rational
from theorems.terms.statement import Class, Learner, Statement
from theorems.terms.term import RELATIONS, Sort, Symbol, Term, is_evaluation

T = TypeVar("T")
# The values of the bound variables, innermost first.
Scope = tuple[Any, ...]
DEFAULT_WORK = 300_000
_ACCEPTED = {"le": (-1, 0), "lt": (-1,), "eq": (0,), "ne": (-1, 1), "ge": (0, 1), "gt": (1,)}
_PROBES = [fmpq(k, 2) for k in (0, 2, -2, 1, -1, 4, -4, 20, -20)]


class Truth(Enum):
    TRUE = "true"
    FALSE = "false"
    UNDEFINED = "undefined"
    UNDECIDED = "undecided"

    def __bool__(self) -> bool:
        raise TypeError("a Truth has four values: compare it with `is`")


_NEGATION = {Truth.TRUE: Truth.FALSE, Truth.FALSE: Truth.TRUE}


class OutOfWork(Exception):
    """The world is too large for the work allowed."""


def negation(truth: Truth) -> Truth:
    return _NEGATION.get(truth, truth)


def every(truths: Iterable[Truth]) -> Truth:
    """Strong Kleene conjunction. An undecided part might be false, so it outweighs an undefined."""
    result = Truth.TRUE
    for truth in truths:
        if truth is Truth.FALSE:
            return truth
        if truth is Truth.UNDECIDED or result is Truth.TRUE:
            result = truth
    return result


class Evaluator:
    """Evaluates the unfolded terms of one statement in one world, at the current precision."""

    def __init__(self, statement: Statement, world: World, work: int = DEFAULT_WORK):
        self.world, self.work = world, work
        self.why_undefined = ""
        self.classes = [d.symbol.name for d in statement.declarations if isinstance(d, Class)]
        self.learners = {d.symbol: d for d in statement.declarations if isinstance(d, Learner)}
        self._closed: dict[Term, Real] = {}
        self._averages: dict[tuple[Term, Scope], Real] = {}
        self.space = Space(statement, world, lambda indices: self.integers(indices, ()))

    def spend(self, amount: int) -> None:
        self.work -= amount
        if self.work < 0:
            raise OutOfWork

    def given(self, name: str, kind: type[T]) -> T:
        value = self.world.values.get(name)
        if not isinstance(value, kind):
            raise InvalidWorld(f"{name} needs a {kind.__name__}")
        return value

    def real(self, term: Term, scope: Scope = ()) -> Real:
        if term.loose:
            return self._real(term, scope)
        value = self._closed.get(term)
        if value is None:
            value = self._closed[term] = self._real(term, ())
        return value

    def _real(self, term: Term, scope: Scope) -> Real:
        self.spend(1)
        op, args = term.op, term.args
        match op:
            case "bound":
                bound: Real = scope[term.data]
                return bound
            case "number":
                return rational(term.data)
            case "symbol":
                return self.symbol(term.data, args, scope)
            case "add":
                return _total(self.real(arg, scope) for arg in args)
            case "mul":
                return reduce(numbers.multiply, [self.real(arg, scope) for arg in args], ONE)
            case "indicator":
                return ONE if self.decided(args[0], scope) else ZERO
            case "if":
                return self.real(args[1] if self.decided(args[0], scope) else args[2], scope)
            case "sum" | "prod" | "sup" | "inf":
                return self.aggregate(op, args[0], args[1].args[0], scope)
            case "some":
                members = list(self.elements(args[0], scope))
                fitting = (m for m in members if self.is_true(args[1].args[0], (m, *scope)))
                return next(fitting, members[0])
            case "E" | "P" | "Var":
                return self.average(term, scope)
            case "card":
                return fmpq(sum(1 for _ in self.elements(args[0], scope)))
            case "growth":
                n = numbers.integer(self.real(args[2], scope))
                return fmpq(counting.growth(self.rows(term, scope), n, self.spend))
            case "vcdim":
                return fmpq(counting.vcdim(self.rows(term, scope), self.spend))
        values = [self.real(arg, scope) for arg in args]
        try:
            if op == "maxtraces":
                return fmpq(counting.maxtraces(*map(numbers.integer, values)))
            return numbers.FUNCTIONS[op](*values)
        except Undefined as error:
            raise Undefined(str(error) if term.loose else f"{term} has no value: {error}") from None

    def symbol(self, symbol: Symbol, args: tuple[Term, ...], scope: Scope) -> Real:
        name = symbol.name
        if not args:
            value = self.world.values.get(name)
            exact = (
                self.real(value)
                if isinstance(value, Term)
                else rational(self.given(name, Fraction))
            )
            if symbol.sort == Sort.INTEGER and not (isinstance(exact, fmpq) and exact.q == 1):
                raise InvalidWorld(f"{name} must be an integer")
            return exact
        if symbol.is_random:
            index = numbers.integer(self.real(args[0], scope)) if len(args) > 1 else None
            return self.space.read(scope[args[-1].data], name, index)
        if symbol in self.learners:
            return self.learned(self.learners[symbol], [self.vector(arg, scope) for arg in args])
        values = [self.real(arg, scope) for arg in args]
        if is_evaluation(symbol):
            row, which = divmod(numbers.integer(values[0]), len(self.classes))
            family = self.given(self.classes[which], Family)
            point = _among(values[1:], family.points)
            return rational(family.rows[row][0 if point is None else family.points.index(point)])
        table = self.given(name, Table)
        point = _among(values, table.entries)
        return rational(table.default if point is None else table.entries[point])

    def member(self, name: str, row: int) -> fmpq:
        """The real that codes a row of a class."""
        return fmpq(row * len(self.classes) + self.classes.index(name))

    def learned(self, learner: Learner, sources: list[tuple[fmpq, ...]]) -> fmpq:
        rule, name = self.given(learner.symbol.name, Rule), learner.domain.data.name
        if rule.symmetric and len({len(source) for source in sources}) == 1:
            draws = sorted(zip(*sources, strict=True))
            sources = [tuple(draw[k] for draw in draws) for k in range(len(sources))]
        row = rule.pick(tuple(tuple(map(fraction, source)) for source in sources))
        if not 0 <= row < len(self.given(name, Family).rows):
            raise InvalidWorld(f"{learner.symbol.name} must pick a member of {name}")
        return self.member(name, row)

    def vector(self, term: Term, scope: Scope) -> tuple[fmpq, ...]:
        indices, entry = term.args
        values = [self.real(entry.args[0], (i, *scope)) for i in self.elements(indices, scope)]
        return tuple(map(_exact, values))

    def integers(self, domain: Term, scope: Scope) -> range:
        low, high = (self.real(end, scope) for end in domain.args)
        return range(-int(numbers.floor(-low)), int(numbers.floor(high)) + 1)

    def elements(self, domain: Term, scope: Scope) -> Iterator[fmpq]:
        """The elements of a finite set."""
        match domain:
            case Term("range"):
                indices = self.integers(domain, scope)
                if indices.stop - indices.start > self.work:
                    raise OutOfWork
                yield from map(fmpq, indices)
            case Term("symbol", _, symbol):
                if not (rows := self.given(symbol.name, Family).rows):
                    raise InvalidWorld(f"{symbol.name} must have a member")
                yield from (self.member(symbol.name, row) for row in range(len(rows)))
            case Term("trace", (members, values, *samples)):
                points = list(zip(*(self.vector(sample, scope) for sample in samples), strict=True))
                first: dict[tuple[fmpq, ...], fmpq] = {}
                for member in self.elements(members, scope):
                    first.setdefault(self.values_at(values, member, points, scope), member)
                yield from first.values()
            case _:
                raise Undecided("an infinite set cannot be enumerated")

    def values_at(
        self, values: Term, member: fmpq, points: list[tuple[fmpq, ...]], scope: Scope
    ) -> tuple[fmpq, ...]:
        while values.op == "lambda":
            values = values.args[0]
        return tuple(_exact(self.real(values, (*p[::-1], member, *scope))) for p in points)

    def rows(self, term: Term, scope: Scope) -> list[tuple[fmpq, ...]]:
        members, values = term.args[:2]
        if not _only_looked_up(values.args[0].args[0], 0):
            raise Undecided("a class given by a formula cannot be enumerated")
        points = [(point,) for point in self.points()]
        return [self.values_at(values, m, points, scope) for m in self.elements(members, scope)]

    def points(self) -> list[fmpq]:
        """Every number at which some table has an entry, and one integer at which none has."""
        known = {ZERO}
        for value in self.world.values.values():
            if isinstance(value, Table | Family):
                points = value.entries if isinstance(value, Table) else value.points
                known.update(rational(number) for point in points for number in point)
        return [*sorted(known), numbers.floor(max(known)) + 1]

    def candidates(self, domain: Term, body: Term, scope: Scope) -> tuple[list[Real], bool]:
        """Elements of `domain`, and whether `body` takes all of its values on them."""
        if domain.op == "interval":
            low, high = (self.real(end, scope) for end in domain.args)
            inside = [low + (high - low) * fmpq(k, 8) for k in range(1, 8)] * (
                compare(low, high) < 0
            )
            ends = [end for end, side in zip((low, high), domain.data, strict=True) if side in "[]"]
            return inside + ends * bool(inside), False
        if domain.op not in ("reals", "integers"):
            return list(self.elements(domain, scope)), True
        complete = _only_looked_up(body, 0)
        points = self.points() if complete else _PROBES
        return [point for point in points if domain.op == "reals" or point.q == 1], complete

    def aggregate(self, op: str, domain: Term, body: Term, scope: Scope) -> Real:
        elements, complete = self.candidates(domain, body, scope)
        if not complete:
            raise Undecided(f"a {op} over an infinite set cannot be enumerated")
        values = [self.real(body, (element, *scope)) for element in elements]
        if op == "sum":
            return _total(values)
        if op == "prod":
            return reduce(numbers.multiply, values, ONE)
        if not values:
            raise Undefined(f"a {op} over an empty range has no value")
        return reduce(numbers.maximum if op == "sup" else numbers.minimum, values)

    def average(self, term: Term, scope: Scope) -> Real:
        known = self.sources(term, scope[term.args[2].data], scope) if term.args[1:] else ()
        read = tuple(scope[index] for index in sorted(_loose(term.args[0])))
        if term.args[1:]:
            read += tuple(scope[index] for index in sorted(_loose(term.args[1])))
        if not all(isinstance(value, fmpq) for value in read):
            return self._average(term, known, scope)
        key = term, (*read, known)
        if key not in self._averages:
            self._averages[key] = self._average(term, known, scope)
        return self._averages[key]

    def sources(self, term: Term, outcome: Outcome, scope: Scope) -> Scope:
        vectors = term.args[1].args[0].args
        return tuple(self.vector(vector, (outcome, *scope)) for vector in vectors)

    def _average(self, term: Term, known: Scope, scope: Scope) -> Real:
        body = term.args[0].args[0]

        def value(outcome: Outcome) -> Real | None:
            if term.args[1:] and self.sources(term, outcome, scope) != known:
                return None
            if term.op == "P":
                return ONE if self.decided(body, (outcome, *scope)) else ZERO
            return self.real(body, (outcome, *scope))

        law = [(weight, v) for weight, v in self.space.enumerate(value) if v is not None]
        mass = _total(weight for weight, _ in law)

        def mean(function: Callable[[Real], Real]) -> Real:
            return _total(numbers.multiply(weight, function(v)) for weight, v in law) / mass

        center = mean(lambda v: v)
        return (
            mean(lambda v: numbers.multiply(v - center, v - center)) if term.op == "Var" else center
        )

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

    def _truth(self, term: Term, scope: Scope) -> Truth:
        match term:
            case Term(op, (left, right)) if op in RELATIONS:
                values = self.real(left, scope), self.real(right, scope)
                order = 0 if left == right else compare(*values)
                return Truth.TRUE if order in _ACCEPTED[op] else Truth.FALSE
            case Term("and", parts):
                return every(self.truth(part, scope) for part in parts)
            case Term("or", parts):
                return negation(every(negation(self.truth(part, scope)) for part in parts))
            case Term("not", (part,)):
                return negation(self.truth(part, scope))
            case Term("implies", (condition, consequence)):
                premise = self.truth(condition, scope)
                if premise in (Truth.FALSE, Truth.UNDEFINED):
                    return Truth.TRUE
                truth = self.truth(consequence, scope)
                return truth if Truth.TRUE in (premise, truth) else Truth.UNDECIDED
            case Term("forall", (Term("outcomes"), Term(_, (body,)))):
                truths = self.space.enumerate(lambda outcome: self.truth(body, (outcome, *scope)))
                return every(truth for _, truth in truths)
            case Term("forall", (domain, Term(_, (body,)))):
                elements, complete = self.candidates(domain, body, scope)
                truth = every(self.truth(body, (element, *scope)) for element in elements)
                return truth if complete or truth is Truth.FALSE else Truth.UNDECIDED
        raise TypeError(f"{term.op} is not a condition")


def _total(values: Iterable[Real]) -> Real:
    total: Real = ZERO
    for value in values:
        total = total + value
    return total


def _exact(value: Real) -> fmpq:
    if not isinstance(value, fmpq):
        raise Undecided("irrational values cannot be told equal")
    return value


def _among(
    values: list[Real], points: Iterable[tuple[Fraction, ...]]
) -> tuple[Fraction, ...] | None:
    """The point that equals `values`, if any."""
    if all(isinstance(value, fmpq) for value in values):
        point = tuple(fraction(_exact(value)) for value in values)
        return point if point in points else None
    for point in points:
        if all(compare(v, rational(p)) == 0 for v, p in zip(values, point, strict=True)):
            return point
    return None


def _loose(term: Term) -> set[int]:
    """The enclosing binders that `term` refers to."""
    if not term.loose:
        return set()
    if term.op == "bound":
        return {term.data}
    found = set().union(*map(_loose, term.args))
    return {index - 1 for index in found if index} if term.op == "lambda" else found


def _only_looked_up(term: Term, index: int) -> bool:
    """Whether a bound variable occurs only as a whole argument of tables."""
    if term.loose <= index:
        return True
    if term.op == "bound":
        return bool(term.data != index)
    is_table = term.op == "symbol" and not term.data.is_random
    inner = index + (term.op == "lambda")
    return all((is_table and arg.op == "bound") or _only_looked_up(arg, inner) for arg in term.args)


def value_of(term: Term, statement: Statement, world: World, bits: int = 128) -> Real:
    """The value of a term written in the names of `statement`."""
    with numbers.precision(bits):
        return Evaluator(statement, world).real(statement.unfold(term))
