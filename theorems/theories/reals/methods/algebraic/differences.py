"""Ordered differences: cut the domain into cones in which no coefficient is negative.

A cone is where some linear forms, its generators, are nonnegative. One of them may be the number 1.
If u and v are generators, then u - v and v are in one half of it, and u and v - u in the other.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations, islice
from typing import NamedTuple

from flint import fmpq, fmpq_mat, fmpq_mpoly, fmpq_mpoly_ctx

from theorems.kernel import Proof
from theorems.numbers import fraction
from theorems.prover import limits
from theorems.prover.algebra import atoms_of
from theorems.prover.proofs import Stuck, assume, derive, goal_of, logic, need
from theorems.terms.term import FALSE, ONE, Term
from theorems.theories.reals.methods.algebraic import sums
from theorems.theories.reals.methods.algebraic.givens import (
    Givens,
    Strategy,
    by_cases,
    follows,
    is_strict,
    term_of,
    told,
)

# Most searches fail, so a proof is written only once every cone has one.
Plan = Callable[[], Proof]


class _Form(NamedTuple):
    """A linear polynomial, and that it is nonnegative, if that is known."""

    polynomial: fmpq_mpoly
    fact: Proof | None


@dataclass(frozen=True)
class _Cone:
    """The `generators` are in the goal's atoms. The rest is homogeneous in the generators."""

    generators: tuple[_Form, ...]
    target: fmpq_mpoly
    bounds: tuple[_Form, ...]

    def with_generator(self, k: int, new: _Form, old: fmpq_mpoly) -> _Cone:
        """`old` is the former generator in the new ones."""
        values = list(self.target.context().gens())
        values[k] = old
        return _Cone(
            (*self.generators[:k], new, *self.generators[k + 1 :]),
            self.target.compose(*values),
            tuple(_Form(form.compose(*values), fact) for form, fact in self.bounds),
        )

    @property
    def occurring(self) -> list[int]:
        return [k for k, degree in enumerate(self.target.degrees()) if degree > 0]


class _Order(NamedTuple):
    """An insertion sort. `gaps` are the least generator so far, and the steps to the others."""

    rounds: int
    waiting: tuple[int, ...] = ()
    gaps: tuple[int, ...] = ()
    place: int = 0


def by_differences(
    givens: Givens, term: Term, strict: bool, rounds: int, rest: Strategy | None = None
) -> Proof | None:
    """Sort the generators up to `rounds` times. `rest` gets the cones that are then left."""
    search = _Search(givens, term, strict, rest)
    for facts in search.choices():
        with suppress(Stuck):
            cone = search.first_cone(facts)
            proof = search.plan(cone, _Order(rounds))()
            if proof.label:
                return proof
            ordered = [cone.generators[k].polynomial for k in cone.occurring]
            return told("differences", proof, shown=[*map(search.ring.expanded, ordered)])
    return None


class _Search:
    def __init__(self, givens: Givens, term: Term, strict: bool, rest: Strategy | None):
        self.givens, self.term, self.strict, self.rest = givens, term, strict, rest
        self.ring = ring = givens.algebra(term, *givens.signs)
        signs = (
            _Form(ring.quotient(t)[0], f)
            for t, f in givens.signs.items()
            if ring.quotient(t)[1].is_one()
        )
        self.linear = [form for form in signs if form.polynomial.total_degree() == 1]
        self.others = [f for f in givens.facts if all(f is not form.fact for form in self.linear)]

    def choices(self) -> list[list[_Form]]:
        """First only the bounds that a homogeneous goal needs, and that name no other variable."""
        own = set(atoms_of(self.term))
        near = [f for f in self.linear if f.fact and own.issuperset(atoms_of(term_of(f.fact)))]
        if len(set(map(sum, self.ring.top.monoms()))) == 1:
            near = [*filter(None, map(self._without_constant, near))]
        return [near, self.linear] if near and near != self.linear else [self.linear]

    def _without_constant(self, form: _Form) -> _Form | None:
        """x >= 1 gives x > 0."""
        constant = form.polynomial[self.ring.one.monomial(0)]
        if constant >= 0 or form.fact is None:
            return None if constant else form
        rest = form.polynomial - constant
        return _Form(rest, derive(goal_of(self.ring.expanded(rest), True), form.fact))

    def first_cone(self, facts: Sequence[_Form]) -> _Cone:
        """Of the bases among the facts, one that leaves the fewest others to be imposed."""
        ring, width = self.ring.ring, self.ring.ring.nvars() + 1
        scaled = [_Form(p / abs(p.leading_coefficient()), fact) for p, fact in facts]
        forms = [_Form(self.ring.one, derive(goal_of(ONE, True))), *scaled]
        every = [*forms, *(_Form(x, None) for x in ring.gens())]
        monomials = [*(x.monomial(0) for x in ring.gens()), self.ring.one.monomial(0)]
        rows = [[form.polynomial[m] for m in monomials] for form in every]
        echelon = fmpq_mat(rows).transpose().rref()[0].tolist()
        first = [next(k for k, entry in enumerate(row) if entry) for row in echelon]
        free = [k for k in first if k >= len(forms)]
        bases = combinations(range(len(forms)), width - len(free))
        options: list[tuple[int, int, list[int], fmpq_mat]] = []
        known = fmpq_mat(rows[: len(forms)])
        for basis in (first, *([*b, *free] for b in islice(bases, limits.CONE_BASES))):
            self.givens.spend(limits.TERM_COST * width * len(forms))
            if (matrix := fmpq_mat([rows[k] for k in basis])).det():
                left = sum(min(row) < 0 for row in (known * matrix.inv()).tolist())
                options.append((left, len(options), basis, matrix.inv()))
                if not left:
                    break
        *_, basis, inverse = min(options)
        inside = fmpq_mpoly_ctx.get(("u", width), "deglex")
        values = [
            sum((c * u for c, u in zip(row, inside.gens(), strict=True)), inside.constant(0))
            for row in inverse.tolist()
        ]

        def homogeneous(polynomial: fmpq_mpoly, degree: int) -> fmpq_mpoly:
            self.spend_on(polynomial)
            terms = {(*m, degree - sum(m)): c for m, c in polynomial.terms()}
            return inside.from_dict(terms).compose(*values)

        target = homogeneous(self.ring.top, int(self.ring.top.total_degree()))
        bounds = tuple(_Form(homogeneous(p, 1), fact) for p, fact in forms)
        return _Cone(tuple(every[k] for k in basis), target, bounds)

    def spend_on(self, polynomial: fmpq_mpoly) -> None:
        size = len(polynomial) * (limits.CONE_TERM_COST + int(polynomial.total_degree()) / 4)
        self.givens.spend(limits.CONE_COST + size)
        if len(polynomial) > limits.MONOMIALS:
            raise Stuck

    def plan(self, cone: _Cone, order: _Order) -> Plan:
        """Raises Stuck."""
        self.spend_on(cone.target)
        free = [k for k in cone.occurring if cone.generators[k].fact is None]
        if not free and (plan := self._by_coefficients(cone)):
            return plan
        for bound in cone.bounds:
            if min(bound.polynomial.coeffs()) < 0 < max(bound.polynomial.coeffs()):
                return self._imposing(cone, bound, order)
            if max(bound.polynomial.coeffs()) < 0 and (plan := self._empty(cone, bound)):
                return plan
        if free:
            return self._split(cone, free[0], free[0], fmpq(0), order, order)
        degree = cone.target.total_degree()
        is_negative = any(c < 0 and degree in m for m, c in cone.target.terms())
        if is_negative and not (self.rest and self.others):
            raise Stuck  # on an edge of the cone
        return self._sorting(cone, order)

    def _empty(self, cone: _Cone, bound: _Form) -> Plan | None:
        """A bound with only negative terms leaves at most a face of the cone."""
        forms = bound, *(cone.generators[m.index(1)] for m in bound.polynomial.monoms())
        facts = [form.fact for form in forms if form.fact]
        if not any(map(is_strict, facts)):
            return None
        return lambda: logic(goal_of(self.term, self.strict), derive(FALSE, *facts))

    def _sorting(self, cone: _Cone, order: _Order) -> Plan:
        while order.waiting and order.place == len(order.gaps):
            order = _Order(order.rounds, order.waiting[1:], (*order.gaps, order.waiting[0]))
        rounds, waiting, gaps, place = order
        if waiting:
            new = waiting[0]
            before = _Order(rounds, waiting[1:], (*gaps[:place], new, *gaps[place:]))
            after = order._replace(place=place + 1)
            return self._split(cone, new, gaps[place], fmpq(1), after, before)
        if rounds and 1 < len(cone.occurring) <= limits.SORTED_GENERATORS:
            return self._sorting(cone, _Order(rounds - 1, tuple(cone.occurring)))
        if self.rest is None:
            raise Stuck
        facts = [form.fact for form in cone.generators if form.fact]
        proof = need(self.rest(self.givens.only([*facts, *self.others]), self.term, self.strict))
        return lambda: proof

    def _imposing(self, cone: _Cone, bound: _Form, order: _Order) -> Plan:
        """Each cut leaves the bound with one term less. A last positive term needs no case."""
        terms = [(m.index(1), c) for m, c in bound.polynomial.terms()]
        (u, above), *more = (term for term in terms if term[1] > 0)
        v, below = next(term for term in terms if term[1] < 0)
        if more:
            return self._split(cone, u, v, -below / above, order, order)
        facts = [bound.fact, *(cone.generators[k].fact for k, _ in terms if k != u)]
        assert bound.fact is not None
        gap = self._gap(cone, u, v, -below / above)
        goal = goal_of(self.ring.expanded(gap), is_strict(bound.fact))
        return self.plan(
            self._half(cone, u, v, -below / above, derive(goal, *filter(None, facts))), order
        )

    def _gap(self, cone: _Cone, u: int, v: int, ratio: fmpq) -> fmpq_mpoly:
        return cone.generators[u].polynomial - ratio * cone.generators[v].polynomial

    def _half(self, cone: _Cone, u: int, v: int, ratio: fmpq, fact: Proof) -> _Cone:
        """Where `fact` says that generator u is at least `ratio` times generator v."""
        inside = cone.target.context()
        new = _Form(self._gap(cone, u, v, ratio), fact)
        return cone.with_generator(u, new, inside.gen(u) + ratio * inside.gen(v))

    def _split(
        self, cone: _Cone, u: int, v: int, ratio: fmpq, above: _Order, below: _Order
    ) -> Plan:
        """A ratio of 0 asks for the sign of a generator."""
        gap = self._gap(cone, u, v, ratio)
        opposite = -gap / (ratio or 1)
        first, second = (goal_of(self.ring.expanded(p), p is opposite) for p in (gap, opposite))
        holding = self.plan(self._half(cone, u, v, ratio, assume(first)), above)
        if ratio:
            other = self._half(cone, v, u, 1 / ratio, assume(second))
        else:
            other = cone.with_generator(
                u, _Form(-gap, assume(second)), -cone.target.context().gen(u)
            )
        failing = self.plan(other, below)
        return lambda: by_cases(first, holding(), second, failing(), *self.ring.names)

    def _by_coefficients(self, cone: _Cone) -> Plan | None:
        target, extra = cone.target, []
        if min(target.coeffs()) < 0:
            return None
        is_open = [bool(form.fact and is_strict(form.fact)) for form in cone.generators]
        if self.strict and not any(
            all(o or not k for o, k in zip(is_open, m, strict=True)) for m in target.monoms()
        ):
            # A power of a positive bound may still fit below it.
            degree = int(target.total_degree())
            for form, fact in cone.bounds:
                is_positive = fact and is_strict(fact) and min(form.coeffs()) > 0
                terms = (form**degree).terms() if is_positive else ()
                if fact and (share := min((target[m] / c for m, c in terms), default=fmpq(0))):
                    target -= share * form**degree
                    extra = [self._summand(share, [(self._bound(cone, form, fact), degree)])]
                    break
            else:
                return None

        def write() -> Proof:
            facts = [self._fact(form) for form in cone.generators]
            terms = [
                self._summand(c, [(f, int(k)) for f, k in zip(facts, m, strict=True) if k and f])
                for m, c in target.terms()
            ]
            total = sums.nonnegative(self.givens, [*terms, *extra], self.strict)
            identity = self.givens.equal(self.term, term_of(total))
            return told("coefficients", follows(self.term, self.strict, total, identity), total)

        return write

    def _summand(self, weight: fmpq, facts: list[tuple[Proof, int]]) -> sums.Summand:
        return sums.Summand(fraction(weight), facts)

    def _bound(self, cone: _Cone, form: fmpq_mpoly, fact: Proof) -> Proof:
        polynomial = form.compose(*(generator.polynomial for generator in cone.generators))
        return need(self._fact(_Form(polynomial, fact)))

    def _fact(self, form: _Form) -> Proof | None:
        """A given fact may be written as a multiple of its form."""
        if form.fact is None:
            return None
        goal = goal_of(self.ring.expanded(form.polynomial), is_strict(form.fact))
        return derive(goal, form.fact, opaque=tuple(self.ring.names))
