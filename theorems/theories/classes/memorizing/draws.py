"""The indices and draws of a term whose bound variables are opened, and the drifts found in it."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from flint import fmpq

from theorems import numbers
from theorems.evaluation.families import AllSubsets, HammingBall, Uniform
from theorems.evaluation.lookup import exactly
from theorems.evaluation.shapes import is_read, offset_from
from theorems.evaluation.space import Outcome
from theorems.numbers import ONE, ZERO, Undecided
from theorems.terms.binding import apply, bind, replace
from theorems.terms.term import (
    Sort,
    Symbol,
    Term,
    is_evaluation,
    make,
    number,
)
from theorems.theories.probability import symmetry

if TYPE_CHECKING:
    from theorems.evaluation.exact import Evaluator

OUTCOME = Symbol("outcome:memorized", Sort.OUTCOME)


class Draws(NamedTuple):
    """Some draws of one factor's points."""

    factor: int
    start: int
    stop: int

    def holds(self, other: Draws) -> bool:
        return self.factor == other.factor and self.start <= other.start <= other.stop <= self.stop

    def meets(self, other: Draws) -> bool:
        return self.factor == other.factor and self.start < other.stop and other.start < self.stop


def how_many(draws: Iterable[Draws]) -> int:
    """How many there are, each counted once."""
    total, reached = 0, dict[int, int]()
    for factor, start, stop in sorted(draws):
        start = max(start, reached.get(factor, start))
        total, reached[factor] = total + max(0, stop - start), max(start, stop)
    return total


class _Drift(NamedTuple):
    """Each repeat among `draws` adds an amount from `low` to `high`."""

    draws: frozenset[Draws]
    low: fmpq
    high: fmpq


def is_value(term: Term) -> bool:
    return term.op == "symbol" and is_evaluation(term.data)


class Opening:
    """Bound variables are opened as symbols. What does not fit raises Undecided."""

    def __init__(self, evaluator: Evaluator, name: str, family: AllSubsets | HammingBall):
        self.evaluator, self.space, self.name, self.family = (
            evaluator,
            evaluator.space,
            name,
            family,
        )
        self.drifts: dict[Symbol, _Drift] = {}
        self.domains: dict[Term, Term] = {}  # of each index
        self.witnesses: dict[Term, tuple[frozenset[Draws], int]] = {}
        self.serial = count()

    def fresh(self, sort: Sort = Sort.REAL) -> Term:
        return Symbol(f"{next(self.serial)}:", sort)()

    def index(self, domain: Term) -> Term:
        """Sums over one range share an index, so that their summands can be joined."""
        if domain.op != "range" or not self.is_closed(domain):
            raise Undecided
        indices = self.evaluator.integers(domain, ())
        if not indices:
            raise Undecided
        index = Symbol(f"{indices.start}..{indices.stop}:", Sort.INTEGER)()
        self.domains[index] = domain
        return index

    def opened(self, binder: Term) -> tuple[Term, Term]:
        index = self.index(binder.args[0])
        if index.data in binder.symbols:
            raise Undecided
        return index, apply(binder.args[1], index)

    def over(self, op: str, index: Term, body: Term) -> Term:
        return make(op, self.domains[index], bind(index.data, body, "i"))

    def is_closed(self, term: Term) -> bool:
        return not term.loose and not any(":" in symbol.name for symbol in term.symbols)

    def exact(self, term: Term) -> fmpq:
        if not self.is_closed(term):
            raise Undecided
        return exactly(self.evaluator.real(term))

    def located(self, read: Term) -> tuple[Draws, int]:
        """The draws that a read stands for as its index varies, and its position in their atoms."""
        if not is_read(read):
            raise Undecided
        place, declared = self.space.sample_of(read.data.name), self.space.indices[read.data.name]
        names = self.space.factors[place[0]].names if place else ()
        if place and all(self.space.indices.get(name) is None for name in names):
            return Draws(place[0], 0, 1), place[1]
        offset, indices = read.args[0], range(1)
        for index in (index for index in self.domains if index.data in read.args[0].symbols):
            shift = offset_from(bind(index.data, read.args[0]).args[0], 0)
            if shift is None:
                raise Undecided
            offset, indices = shift, self.evaluator.integers(self.domains[index], ())
        start, stop = (
            numbers.integer(self.exact(offset)) + k for k in (indices.start, indices.stop)
        )
        if not (place and declared and start in declared and stop - 1 in declared):
            raise Undecided
        return Draws(place[0], start, stop), place[1]

    def is_point(self, name: str) -> bool:
        place = self.space.sample_of(name)
        weights = self.space.weights[place[0]] if place and place[1] == 0 else None
        return isinstance(weights, Uniform) and weights.size == self.family.width

    def points(self, read: Term) -> Draws:
        draws, _ = self.located(read)
        if not self.is_point(read.data.name):
            raise Undecided
        return draws

    def whole_sample(self, name: str) -> Draws:
        place, indices = self.space.sample_of(name), self.space.indices[name]
        if not (place and indices and self.is_point(name)):
            raise Undecided
        return Draws(place[0], indices.start, indices.stop)

    def read(self, read: Term) -> Term:
        """A constant label is its value. A point may be read only by a member."""
        draws, position = self.located(read)
        if self.is_point(read.data.name):
            raise Undecided
        weights = self.space.weights[draws.factor]
        is_label = position and isinstance(weights, Uniform)
        return number(next(iter(weights))[position]) if is_label else read

    def level(self, value: Term, bit: int) -> Term:
        """A member's value for this bit. Its other arguments must have values too."""
        for other in value.args[2:]:
            self.located(other)
        return number(self.family.levels[bit])

    def at_level(self, term: Term, value: Term, bit: int) -> Term:
        return replace(term, {value: self.level(value, bit)})

    def only_value(self, term: Term, member: Term) -> Term:
        """The one f(z) through which a member occurs."""
        found = [t for t in term.subterms() if is_value(t) and t.args[0] == member]
        if len(found) != 1 or found[0].loose:
            raise Undecided
        if member in replace(term, {found[0]: number(0)}).subterms():
            raise Undecided
        return found[0]

    def values(self, term: Term, index: Term) -> list[fmpq]:
        """All that a summand can be, at any index and outcome."""
        function = bind(OUTCOME, bind(index.data, term))
        if not self.is_closed(function):
            raise Undecided
        evaluator, domain, body = self.evaluator, self.domains[index], function.args[0].args[0]
        indices = evaluator.integers(domain, ())
        found: list[fmpq] = []
        for i in (
            indices[:1] if symmetry.same_at_every_index(evaluator, domain, body, 1) else indices
        ):

            def at(outcome: Outcome, i: int = i) -> fmpq:
                evaluator.spend(1)
                return exactly(evaluator.real(body, (fmpq(i), outcome)))

            found += (value for _, value in self.space.enumerate(at))
        return found

    def drift(self, draws: Iterable[Draws], low: fmpq, high: fmpq) -> Term:
        if low == high == 0 or not (draws := frozenset(draws)):
            return number(0)
        symbol = self.fresh()
        self.drifts[symbol.data] = _Drift(draws, low, high)
        return symbol

    def distinct(self, draws: Collection[Draws]) -> Term:
        """The number of distinct points among them."""
        return how_many(draws) + self.drift(draws, -ONE, -ONE)

    def draws(self, first: int = 0) -> list[Draws]:
        """Those whose repeats matter to the drifts from the `first` on."""
        return [draws for drift in [*self.drifts.values()][first:] for draws in drift.draws]

    def steps(self) -> list[tuple[fmpq, fmpq]]:
        """What one repeat adds to each drift. One among other draws than its own adds nothing."""
        total = how_many(self.draws())
        return [
            (low, high) if how_many(own) == total else (min(low, ZERO), max(high, ZERO))
            for own, low, high in self.drifts.values()
        ]

    def with_drifts(self, term: Term) -> Term:
        """With the drifts as its loose variables, the first of them innermost."""
        for symbol in self.drifts:
            term = bind(symbol, term)
        if not self.is_closed(term):
            raise Undecided
        for _ in self.drifts:
            term = term.args[0]
        return term
