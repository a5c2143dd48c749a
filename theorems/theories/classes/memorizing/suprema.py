"""A supremum over subsets as a sum over distinct draws, plus a drift."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import combinations
from typing import TYPE_CHECKING

from flint import fmpq

from theorems import numbers
from theorems.evaluation.families import HammingBall
from theorems.numbers import ZERO, Undecided, fraction
from theorems.terms.binding import apply, bind
from theorems.terms.term import (
    Sort,
    Symbol,
    Term,
    make,
    number,
)
from theorems.theories.classes.memorizing.draws import OUTCOME, Draws, Opening, is_value
from theorems.theories.probability import AVERAGES

if TYPE_CHECKING:
    pass


@dataclass
class _Form:
    """An affine function of a member's bits: of each at the points of a sum, and of their mean."""

    rest: list[Term] = field(default_factory=list)
    slopes: dict[Term, list[Term]] = field(default_factory=lambda: defaultdict(list))
    mean: fmpq = ZERO


def split(mean: Term) -> Term | None:
    """A variance by its moments, and the mean of a sum or of several values by its parts."""
    body = mean.args[0].args[0]

    def of(part: Term) -> Term:
        return make("E", mean.args[0].with_args((part,)))

    if mean.args[1:] or mean.op == "P":
        return None
    if mean.op == "Var":
        return of(body**2) - of(body) ** 2
    if body.op == "sum" and not (body.args[0].loose or mean.loose):
        outcome, index = Symbol("w:split", Sort.OUTCOME), Symbol("i:split", Sort.INTEGER)
        each = make("E", bind(outcome, apply(apply(mean.args[0], outcome()).args[1], index())))
        return make("sum", body.args[0], bind(index, each))
    has_sum = any(part.op == "sum" and part.loose for part in body.subterms())
    if body.op == "add" and (has_sum or sum(map(is_value, body.subterms())) > 1):
        return make("add", *map(of, body.args))
    varying = [arg for arg in body.args if arg.loose]
    is_multiple = body.op in ("neg", "mul") or (body.op == "div" and not body.args[1].loose)
    if has_sum and is_multiple and len(varying) == 1:
        return body.with_args(tuple(of(arg) if arg.loose else arg for arg in body.args))
    return None


class Suprema(Opening):
    def rewritten(self, term: Term, outcome: Symbol = OUTCOME) -> Term:
        raise NotImplementedError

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
        elif term.op in AVERAGES and (parts := split(term)) is not None:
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
        rest, parts, slopes, size = [*map(self.rewritten, form.rest)], [], list[fmpq](), 0
        for points, terms in form.slopes.items():
            index, slope = points.args[0], make("add", *terms)
            slopes += self.values(slope, index)
            parts.append(self.over("sum", index, make("max", slope + fraction(share), 0)))
            size += len(self.evaluator.integers(self.domains[index], ()))
        draws = self.apart([points.args for points in form.slopes])
        if isinstance(self.family, HammingBall):
            return make("add", *rest, self.heaviest(self.family.radius, slopes, share, size, draws))
        parts.append(number(fraction((width - size) * max(share, ZERO))))
        if all(slope >= max(ZERO, -share) for slope in slopes):
            low = high = max(-share, ZERO)
        elif all(slope <= min(ZERO, -share) for slope in slopes):
            low = high = max(share, ZERO)
        else:
            low, high = -max(map(abs, slopes)), abs(share)
        return make("add", *rest, *parts, self.drift(draws, low, high))

    def apart(self, sums: list[tuple[Term, ...]]) -> list[Draws]:
        """The draws of some sums, which may share none. Fixed points must differ."""
        if any(OUTCOME in point.symbols for _, point in sums):
            draws = [self.points(point) for _, point in sums]
            if any(a.meets(b) for a, b in combinations(draws, 2)):
                raise Undecided
            return draws
        columns = [self.family.column(x) for i, p in sums for x in self.fixed_points(i, p)]
        if len(set(columns)) < len(columns):
            raise Undecided
        return []

    def lowering(self, term: Term, member: Term) -> list[Draws]:
        """The draws of an affine term, if its slope is negative at each and it reads no more."""
        form = _Form()
        self.add(term, member, number(1), None, form)
        self.exact(self.rewritten(make("add", *form.rest, 0)))  # It has a value for every member.
        slopes = (self.values(make("add", *t), at.args[0]) for at, t in form.slopes.items())
        draws = self.apart([points.args for points in form.slopes])
        if form.mean or not draws or any(max(values) >= 0 for values in slopes):
            raise Undecided
        return draws

    def heaviest(
        self, radius: int, slopes: list[fmpq], share: fmpq, size: int, draws: list[Draws]
    ) -> Term:
        """The same from at most `radius` points, if only unseen ones gain or only drawn ones."""
        is_unseen = all(slope <= min(ZERO, -share) for slope in slopes)
        if is_unseen and share <= 0:
            return number(0)
        if not (is_unseen or (share <= 0 <= min(slopes) == max(slopes))):
            raise Undecided
        drawn = self.distinct(draws) if draws else number(size)
        if is_unseen:
            return fraction(share) * make("min", radius, self.family.width - drawn)
        each = fraction(max(ZERO, slopes[0] + share))
        return each * make("min", radius, drawn) + self.drift(draws, ZERO, slopes[0])

    def fixed_points(self, index: Term, point: Term) -> tuple[fmpq, ...]:
        vector = make("vector", self.domains[index], bind(index.data, point))
        if not self.is_closed(vector):
            raise Undecided
        return self.evaluator.vector(vector, ())
