"""Averages about all subsets of equally likely points, and about learners that memorize them.

While the draws are distinct, a supremum over the class is a sum of positive parts and a
memorizer's risk is a number, so the term can be written without the points. Each draw that repeats
an earlier one then moves such a part by a known amount, or by one within known bounds: its drift.
The number of repeats is independent of all else that is drawn.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations, count
from typing import TYPE_CHECKING, NamedTuple

from flint import arb, fmpq

from theorems import numbers
from theorems.evaluation.families import AllSubsets, Uniform
from theorems.evaluation.learners import Memorizer
from theorems.evaluation.lookup import exactly
from theorems.evaluation.shapes import is_read, offset_from
from theorems.evaluation.space import Outcome
from theorems.evaluation.world import Rule, Table
from theorems.numbers import ONE, ZERO, Real, Undecided, Undefined, fraction
from theorems.terms.binding import apply, bind, replace
from theorems.terms.term import (
    CONNECTIVES,
    INFINITY,
    RELATIONS,
    Sort,
    Symbol,
    Term,
    is_evaluation,
    make,
    number,
)
from theorems.theories.probability import AVERAGES, repeats, symmetry
from theorems.theories.sums import AGGREGATES

if TYPE_CHECKING:
    from theorems.evaluation.exact import Evaluator

_OUTCOME = Symbol("outcome:memorized", Sort.OUTCOME)
_UNDECIDED = make("le", INFINITY, 0)  # No evaluation decides it.
_NEGATED = {"le": "gt", "lt": "ge", "ge": "lt", "gt": "le"}
_TOTAL = {*RELATIONS, *CONNECTIVES, *"add neg mul abs max min sum indicator if lambda E P".split()}
# Up to here, other laws give the exact value of what this one would only enclose.
_FEW_DRAWS, _FEW_SAMPLES = 12, 2000


class _Draws(NamedTuple):
    """Some draws of one factor's points."""

    factor: int
    start: int
    stop: int

    def holds(self, other: _Draws) -> bool:
        return self.factor == other.factor and self.start <= other.start <= other.stop <= self.stop

    def meets(self, other: _Draws) -> bool:
        return self.factor == other.factor and self.start < other.stop and other.start < self.stop


def _count(draws: Iterable[_Draws]) -> int:
    """How many there are, each counted once."""
    total, reached = 0, dict[int, int]()
    for factor, start, stop in sorted(draws):
        start = max(start, reached.get(factor, start))
        total, reached[factor] = total + max(0, stop - start), max(start, stop)
    return total


class _Drift(NamedTuple):
    """Each repeat among `draws` adds an amount from `low` to `high`."""

    draws: frozenset[_Draws]
    low: fmpq
    high: fmpq


@dataclass
class _Form:
    """An affine function of a member's bits: of each at the points of a sum, and of their mean."""

    rest: list[Term] = field(default_factory=list)
    slopes: dict[Term, list[Term]] = field(default_factory=lambda: defaultdict(list))
    mean: fmpq = ZERO


class _Rewriting:
    """Bound variables are opened as symbols. What does not fit raises Undecided."""

    def __init__(self, evaluator: Evaluator, name: str, family: AllSubsets):
        self.evaluator, self.space, self.name, self.family = (
            evaluator,
            evaluator.space,
            name,
            family,
        )
        self.drifts: dict[Symbol, _Drift] = {}
        self.domains: dict[Term, Term] = {}  # of each index
        self.witnesses: dict[Term, tuple[frozenset[_Draws], int]] = {}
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

    def drift(self, draws: Iterable[_Draws], low: fmpq, high: fmpq) -> Term:
        if low == high == 0 or not (draws := frozenset(draws)):
            return number(0)
        symbol = self.fresh()
        self.drifts[symbol.data] = _Drift(draws, low, high)
        return symbol

    def draws(self, first: int = 0) -> list[_Draws]:
        """Those whose repeats matter to the drifts from the `first` on."""
        return [draws for drift in [*self.drifts.values()][first:] for draws in drift.draws]

    def located(self, read: Term) -> tuple[_Draws, int]:
        """The draws that a read stands for as its index varies, and its position in their atoms."""
        if not is_read(read) or len(read.args) != 2:
            raise Undecided
        place, declared = self.space.sample_of(read.data.name), self.space.indices[read.data.name]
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
        return _Draws(place[0], start, stop), place[1]

    def is_point(self, name: str) -> bool:
        place = self.space.sample_of(name)
        weights = self.space.weights[place[0]] if place and place[1] == 0 else None
        return isinstance(weights, Uniform) and weights.size == self.family.width

    def points(self, read: Term) -> _Draws:
        draws, _ = self.located(read)
        if not self.is_point(read.data.name):
            raise Undecided
        return draws

    def whole_sample(self, name: str) -> _Draws:
        place, indices = self.space.sample_of(name), self.space.indices[name]
        if not (place and indices and self.is_point(name)):
            raise Undecided
        return _Draws(place[0], indices.start, indices.stop)

    def read(self, read: Term) -> Term:
        """A constant label is its value. A point may be read only by a member."""
        draws, position = self.located(read)
        if self.is_point(read.data.name):
            raise Undecided
        weights = self.space.weights[draws.factor]
        is_label = position and isinstance(weights, Uniform)
        return number(next(iter(weights))[position]) if is_label else read

    def memory(self, learned: Term) -> tuple[frozenset[_Draws], int] | None:
        """The draws that a member has memorized, and its bit there. The first has none."""
        if learned in self.witnesses:
            return self.witnesses[learned]
        line = self.evaluator.learners.get(learned.data) if learned.op == "symbol" else None
        if line is None:
            is_first = self.is_closed(learned) and self.evaluator.row_of(self.exact(learned)) == (
                self.family,
                0,
            )
            return (frozenset(), 1) if is_first else None
        pick = self.evaluator.given(line.symbol.name, Rule).pick
        if not (isinstance(pick, Memorizer) and pick.width == self.family.width):
            raise Undecided
        if learned.loose or line.domain.op != "symbol" or line.domain.data.name != self.name:
            raise Undecided
        reads = [self.opened(learned.args[place])[1] for place in pick.sources]
        if not all(is_read(read) and read.args[-1].data == _OUTCOME for read in reads):
            raise Undecided
        return frozenset(map(self.points, reads)), pick.seen

    def level(self, value: Term, bit: int) -> Term:
        """A member's value for this bit. Its other arguments must have values too."""
        for other in value.args[2:]:
            self.located(other)
        return number(self.family.levels[bit])

    def at_level(self, term: Term, value: Term, bit: int) -> Term:
        return replace(term, {value: self.level(value, bit)})

    def only_value(self, term: Term, member: Term) -> Term:
        """The one f(z) through which a member occurs."""
        found = [t for t in term.subterms() if _is_value(t) and t.args[0] == member]
        if len(found) != 1 or found[0].loose:
            raise Undecided
        if member in replace(term, {found[0]: number(0)}).subterms():
            raise Undecided
        return found[0]

    def rewritten(self, term: Term, outcome: Symbol = _OUTCOME) -> Term:
        """An equal term without the points drawn at `outcome`."""
        self.evaluator.spend(1)
        op, args = term.op, term.args
        if outcome not in term.symbols:
            return term
        if is_read(term):
            return self.read(term)
        is_constant = op == "symbol" and term.data.name in self.evaluator.constant_tables
        if is_constant and term.data.sort == Sort.REAL and all(map(is_read, args)):
            for read in args:
                self.located(read)
            return number(self.evaluator.given(term.data.name, Table).default)
        if outcome == _OUTCOME and (learned := self.learned(term)) is not None:
            return learned
        if (op in AGGREGATES or op == "forall") and args[0].op == "range":
            index, body = self.opened(term)
            return self.over(op, index, self.rewritten(body, outcome))
        if not args or op in ("lambda", "vector"):
            raise Undecided
        return term.with_args(tuple(self.rewritten(arg, outcome) for arg in args))

    def learned(self, term: Term) -> Term | None:
        """The same for a term that is about the class or about a memorizer."""
        op, args = term.op, term.args
        if self.is_over_the_class(term):
            return self.over_the_class(term)
        if op in AVERAGES:
            return self.conditional(term) if args[1:] else self.risk(term)
        if _is_value(term) and (memory := self.memory(args[0])):
            draws = self.points(args[1])
            if not memory[0]:
                return self.level(term, 1 - memory[1])
            if args[1].args[-1].data != _OUTCOME or not any(d.holds(draws) for d in memory[0]):
                raise Undecided
            return self.level(term, memory[1])
        return self.test_error(term) if op == "sum" and args[0].op == "range" else None

    def test_error(self, total: Term) -> Term | None:
        """A sum over draws that a memorizer was not given. Each that it knows is a repeat."""
        index, body = self.opened(total)
        for value in body.subterms():
            if not (_is_value(value) and is_read(value.args[1])) or value.loose:
                continue
            if value.args[1].args[-1].data != _OUTCOME or not (known := self.memory(value.args[0])):
                continue
            (seen, bit), draws = known, self.points(value.args[1])
            if (
                not seen
                or index.data not in value.args[1].symbols
                or any(draws.meets(other) for other in seen)
            ):
                continue
            before = len(self.drifts)
            old, new = (self.rewritten(self.at_level(body, value, b)) for b in (bit, 1 - bit))
            if len(self.drifts) > before:
                raise Undecided
            changes = [ZERO, *self.values(old - new, index)]
            return self.over("sum", index, new) + self.drift(
                {*seen, draws}, min(changes), max(changes)
            )
        return None

    def values(self, term: Term, index: Term) -> list[fmpq]:
        """All that a summand can be, at any index and outcome."""
        function = bind(_OUTCOME, bind(index.data, term))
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

    def at_each_level(self, mean: Term, member: Term) -> tuple[fmpq, fmpq]:
        """A mean at one fresh point, if the member had each bit there."""
        outcome = self.fresh(Sort.OUTCOME)
        body = apply(mean.args[0], outcome)
        value = self.only_value(body, member)
        self.points(value.args[1])
        if mean.op == "Var" or mean.args[1:] or value.args[1].args[-1] != outcome:
            raise Undecided
        low, high = (self.rewritten(self.at_level(body, value, b), outcome.data) for b in (0, 1))
        return (
            self.exact(make(mean.op, bind(outcome.data, low))),
            self.exact(make(mean.op, bind(outcome.data, high))),
        )

    def risk(self, mean: Term) -> Term:
        """A mean about a memorizer, which depends on how many points it has seen."""
        if (parts := _split(mean)) is not None:
            return self.rewritten(parts)
        for value in filter(_is_value, mean.subterms()):
            if memory := self.memory(value.args[0]):
                (draws, seen), levels = memory, self.at_each_level(mean, value.args[0])
                share = (levels[seen] - levels[1 - seen]) / self.family.width
                distinct = levels[1 - seen] + share * _count(draws)
                return number(fraction(distinct)) + self.drift(draws, -share, -share)
        raise Undecided

    def conditional(self, mean: Term) -> Term:
        """Given whole samples of points, only the other draws are averaged."""
        if mean.op == "Var" or _OUTCOME in mean.args[0].symbols or mean.args[2].data != _OUTCOME:
            raise Undecided
        reads = [self.opened(source)[1] for source in apply(mean.args[1], _OUTCOME()).args]
        for label in (
            read for read in reads if not is_read(read) or not self.is_point(read.data.name)
        ):
            if not is_read(label) or self.read(label).op != "number":
                raise Undecided
        given = [self.points(read) for read in reads if self.is_point(read.data.name)]
        before = len(self.drifts)
        body = self.rewritten(apply(mean.args[0], _OUTCOME()))
        if not all(any(known.holds(draws) for known in given) for draws in self.draws(before)):
            raise Undecided
        return make(mean.op, bind(_OUTCOME, body, "ω"))

    def is_over_the_class(self, term: Term) -> bool:
        if term.op not in ("sup", "inf", "forall") or term.args[0].op != "symbol":
            return False
        return bool(term.args[0].data.name == self.name and not term.args[0].args)

    def over_the_class(self, term: Term) -> Term:
        member = self.fresh()
        body = apply(term.args[1], member)
        if term.op == "forall":
            return self.for_all(body, member)
        return (
            self.largest(body, member, 1) if term.op == "sup" else -self.largest(body, member, -1)
        )

    def for_all(self, condition: Term, member: Term) -> Term:
        """An inequality holds if it does at the maximizer. All else can only fail at a member."""
        while condition.op == "not" and condition.args[0].op in (*_NEGATED, "not"):
            inner = condition.args[0]
            condition = inner.args[0] if inner.op == "not" else Term(_NEGATED[inner.op], inner.args)
        if member.data not in condition.symbols:
            return self.rewritten(condition)
        if condition.op == "and":
            return Term("and", tuple(self.for_all(part, member) for part in condition.args))
        if condition.op in _NEGATED:
            small, large = condition.args[:: 1 if condition.op in ("le", "lt") else -1]
            with suppress(Undecided):
                gap = self.largest(small - large, member, 1)
                return make("le" if condition.op in ("le", "ge") else "lt", gap, 0)
        reads = (t.args[1] for t in condition.subterms() if _is_value(t) and t.args[0] == member)
        names = [r.data.name for r in reads if is_read(r) and r.args[-1].data == _OUTCOME]
        draws = frozenset(map(self.whole_sample, names[:1]))
        instances = []
        for bit in (0, 1):
            witness = Symbol(self.fresh().data.name, Sort.REAL, (Sort.REAL,))(_OUTCOME())
            self.witnesses[witness] = draws, bit
            instances.append(self.rewritten(replace(condition, {member: witness})))
        return Term("and", (*instances, _UNDECIDED))

    def multiple(self, term: Term, member: Term) -> tuple[Term, Term] | None:
        """`term` as a factor times the one part that mentions the member."""
        varying = [arg for arg in term.args if member.data in arg.symbols]
        if term.op not in ("neg", "mul", "div") or len(varying) != 1:
            return None
        if term.op == "div" and varying[0] is not term.args[0]:
            return None
        return term.with_args(
            tuple(number(1) if a is varying[0] else a for a in term.args)
        ), varying[0]

    def largest(self, term: Term, member: Term, sign: int) -> Term:
        """The supremum of `sign * term`."""
        varying = [arg for arg in term.args if member.data in arg.symbols]
        if member.data not in term.symbols:
            return sign * self.rewritten(term)
        if term.op == "add" and len(varying) == 1:
            return make("add", *(self.largest(arg, member, sign) for arg in term.args))
        if (multiple := self.multiple(term, member)) and self.is_closed(multiple[0]):
            side = -1 if numbers.sign(self.evaluator.real(multiple[0])) < 0 else 1
            return side * multiple[0] * self.largest(multiple[1], member, side * sign)
        if term.op in ("abs", "max") and sign > 0:
            parts = term.args if term.op == "max" else (term.args[0], -term.args[0])
            return make("max", *(self.largest(part, member, 1) for part in parts))
        if term.op == "pow" and term.args[1] == number(2) and sign > 0:
            return self.largest(make("abs", term.args[0]), member, 1) ** 2
        if term.op == "sqrt" and self.exact(self.largest(varying[0], member, -1)) <= 0:
            return sign * make("sqrt", sign * self.largest(varying[0], member, sign))
        form = _Form()
        self.add(term, member, number(sign), None, form)
        return self.maximum(form)

    def add(self, term: Term, member: Term, factor: Term, index: Term | None, form: _Form) -> None:
        """Add `factor * term` to `form`, summed over the index if there is one."""

        def summed(part: Term) -> Term:
            return part if index is None else self.over("sum", index, part)

        self.evaluator.spend(1)
        if member.data not in term.symbols:
            form.rest.append(summed(factor * term))
        elif term.op == "add":
            for arg in term.args:
                self.add(arg, member, factor, index, form)
        elif multiple := self.multiple(term, member):
            self.add(multiple[1], member, factor * multiple[0], index, form)
        elif term.op == "sum" and index is None:
            inner, body = self.opened(term)
            if inner.data in factor.symbols:
                raise Undecided
            self.add(body, member, factor, inner, form)
        elif term.op in AVERAGES and (parts := _split(term)) is not None:
            self.add(parts, member, factor, index, form)
        elif term.op in AVERAGES:
            low, high = self.at_each_level(term, member)
            weight = self.exact(summed(factor))
            form.rest.append(number(fraction(weight * low)))
            form.mean += weight * (high - low)
        else:
            value = self.only_value(term, member)
            if index is None or index.data not in value.args[1].symbols:
                raise Undecided
            base, top = (self.at_level(term, value, bit) for bit in (0, 1))
            form.rest.append(summed(factor * base))
            points = Term("tuple", (index, value.args[1]))
            form.slopes[points].append(self.rewritten(factor * (top - base)))

    def maximum(self, form: _Form) -> Term:
        """Each point adds the positive part of its draws' slopes and its share of the mean."""
        share, width = form.mean / self.family.width, self.family.width
        parts, slopes = [*map(self.rewritten, form.rest)], list[fmpq]()
        for points, terms in form.slopes.items():
            index, slope = points.args[0], make("add", *terms)
            slopes += self.values(slope, index)
            parts.append(self.over("sum", index, make("max", slope + fraction(share), 0)))
            width -= len(self.evaluator.integers(self.domains[index], ()))
        parts.append(number(fraction(width * max(share, ZERO))))
        draws = self.apart([points.args for points in form.slopes])
        if all(slope >= max(ZERO, -share) for slope in slopes):
            low = high = max(-share, ZERO)
        elif all(slope <= min(ZERO, -share) for slope in slopes):
            low = high = max(share, ZERO)
        else:
            low, high = -max(map(abs, slopes)), abs(share)
        return make("add", *parts, self.drift(draws, low, high))

    def apart(self, sums: list[tuple[Term, ...]]) -> list[_Draws]:
        """The draws of some sums, which may share none. Fixed points must differ."""
        if any(_OUTCOME in point.symbols for _, point in sums):
            draws = [self.points(point) for _, point in sums]
            if any(a.meets(b) for a, b in combinations(draws, 2)):
                raise Undecided
            return draws
        columns = [self.family.column(x) for i, p in sums for x in self.fixed_points(i, p)]
        if len(set(columns)) < len(columns):
            raise Undecided
        return []

    def fixed_points(self, index: Term, point: Term) -> tuple[fmpq, ...]:
        vector = make("vector", self.domains[index], bind(index.data, point))
        if not self.is_closed(vector):
            raise Undecided
        return self.evaluator.vector(vector, ())

    def steps(self) -> list[tuple[fmpq, fmpq]]:
        """What one repeat adds to each drift. One among other draws than its own adds nothing."""
        total = _count(self.draws())
        return [
            (low, high) if _count(own) == total else (min(low, ZERO), max(high, ZERO))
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


def _is_value(term: Term) -> bool:
    return term.op == "symbol" and is_evaluation(term.data)


def _split(mean: Term) -> Term | None:
    """A variance by its moments, and the mean of several members' values by its parts."""
    body = mean.args[0].args[0]

    def of(part: Term) -> Term:
        return make("E", mean.args[0].with_args((part,)))

    if mean.args[1:] or mean.op == "P":
        return None
    if mean.op == "Var":
        return of(body**2) - of(body) ** 2
    is_sum = body.op == "add" and sum(map(_is_value, body.subterms())) > 1
    return make("add", *map(of, body.args)) if is_sum else None


def _has_a_value(evaluator: Evaluator, term: Term) -> bool:
    """Whether a rewritten term has one at every outcome and drift, by its shape."""
    if term.op in ("bound", "range") or is_read(term):
        return True
    if term.op == "div":
        top, bottom = term.args
        is_nonzero = not bottom.loose and numbers.sign(evaluator.real(bottom)) != 0
        return is_nonzero and _has_a_value(evaluator, top)
    if term.op in _TOTAL and (term.loose or term.op in (*RELATIONS, *CONNECTIVES, "lambda")):
        return all(_has_a_value(evaluator, arg) for arg in term.args)
    return not term.loose and evaluator.real(term) is not None


def _rewriting(evaluator: Evaluator, term: Term) -> _Rewriting | None:
    domains = (line.domain for symbol, line in evaluator.learners.items() if symbol in term.symbols)
    for symbol in sorted(term.symbols.union(*[domain.symbols for domain in domains])):
        family = evaluator.world.values.get(symbol.name)
        if isinstance(family, AllSubsets) and family.width > 1:
            return _Rewriting(evaluator, symbol.name, family)
    return None


def closed_value(evaluator: Evaluator, term: Term) -> Real | None:
    """The value of a closed sup or inf over all subsets, or the indicator of such a for-all."""
    rewriting = _rewriting(evaluator, term.args[0])
    if rewriting is None or not rewriting.is_over_the_class(term):
        return None
    with suppress(Undefined, Undecided):
        found = rewriting.over_the_class(term)
        if rewriting.is_closed(found):
            return evaluator.real(make("indicator", found) if term.op == "forall" else found)
    return None


def average(evaluator: Evaluator, op: str, body: Term, always: bool = False) -> Real | None:
    """P or E of `body`, whose one loose variable is the outcome. It may be a wide ball.

    Unless asked for `always`, there is none where a small world has an exact value by other laws.
    """
    if (rewriting := _rewriting(evaluator, body)) is None:
        return None
    with suppress(Undefined, Undecided):
        opened = apply(Term("lambda", (body,)), _OUTCOME())
        if (plain := rewriting.rewritten(opened)) == opened:
            return None
        term = rewriting.with_drifts(make(op, bind(_OUTCOME, plain, "ω")))
        draws, width, steps = _count(rewriting.draws()), rewriting.family.width, rewriting.steps()
        is_exact = all(low == high for low, high in steps)
        if (
            not (is_exact or always)
            and draws <= _FEW_DRAWS
            and _is_small(evaluator, body, width**draws)
        ):
            return None
        is_random = any(is_read(t) and t.args[-1].data == _OUTCOME for t in plain.subterms())
        is_exact &= draws <= (_FEW_DRAWS if is_random else repeats.MOST_EXACT_DRAWS)

        def enclosure(low: int, high: int) -> Real:
            ends = [(low * a, low * b, high * a, high * b) for a, b in steps]
            scope = tuple(
                e[0] if min(e) == max(e) else arb(min(e)).union(arb(max(e))) for e in ends
            )
            try:
                with evaluator.using_balls(any(isinstance(value, arb) for value in scope)):
                    return evaluator.real(term, scope)
            except Undecided:
                if is_exact or op != "P" or not _has_a_value(evaluator, term):
                    raise
                return arb(0).union(arb(ONE))

        evaluator.spend(draws if is_exact else 20)
        value = (repeats.exact_mean if is_exact else repeats.enclosed_mean)(draws, width, enclosure)
        evaluator.laws_used.add("repeats")
        return value
    return None


def _is_small(evaluator: Evaluator, body: Term, samples: int) -> bool:
    return samples <= _FEW_SAMPLES or symmetry.occupancy_patterns(evaluator, body, 0) is not None
