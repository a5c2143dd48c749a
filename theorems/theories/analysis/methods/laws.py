"""The limit of a term, with its proof: from known limits, the laws of limits, and expansions."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial, reduce
from itertools import product

from theorems.kernel import Proof
from theorems.prover import goals, normal
from theorems.prover.algebra import atoms_of, quotient, signed_terms, tidy, total
from theorems.prover.algebra import product as monomial
from theorems.prover.clauses import by_lemma
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, changes, logic, need
from theorems.terms.binding import apply, bind
from theorems.terms.formulas import eq, lt, no
from theorems.terms.term import ONE, Term, is_infinite, make
from theorems.theories.analysis.filters import target_of
from theorems.theories.analysis.methods import derivatives, known, series, tails
from theorems.theories.analysis.methods.combining import first
from theorems.theories.analysis.methods.comparisons import Comparisons
from theorems.theories.analysis.methods.known import Limit, lifted, stated_limits, valued
from theorems.theories.analysis.methods.pointwise import once
from theorems.theories.analysis.methods.tails import Approach

__all__ = ["Limit", "known_limits", "lifted", "limit_of", "valued"]
_MONOTONE = "increasing-sequence-converges", "decreasing-sequence-converges"


class Limits(Comparisons):
    """All the ways to a limit, in their order."""

    def ways(self, term: Term) -> Iterator[Callable[[], Limit]]:
        everywhere, function = stated_limits(self.context), self.function(term)
        here = [limit for limit in everywhere if limit.approach.widest == self.approach.widest]
        yield from (partial(self.brought, limit) for limit in here if limit.function == function)
        if unknowns := self.unknowns(term):
            stated = known.instances(self.context, function, self.approach.growing)
            yield from (partial(self.brought, limit) for limit in stated)
        yield from derivatives.ways(self, term)
        yield from super().ways(term)
        if unknowns:
            yield from (partial(self.as_composition, term, limit) for limit in everywhere)
            yield from series.ways(self, term)
            yield from (partial(self._multiple, term, limit) for limit in here)
            yield from (partial(self.as_power_of, term, limit) for limit in here)
            yield from (partial(way, term) for way in (self._outgrown, self._of_finite_sum))
        if term not in unknowns:
            yield partial(self.by_leading_term, term)
        yield partial(self.squeezed, term)
        yield partial(self._distributed, term)
        if term in unknowns:
            yield lambda: self.rewritten(self._normal_form(term))
        if unknowns:
            yield partial(self.sandwiched, term)
            yield partial(self._monotone, term)
            alike = (limit for limit in here if self._may_equal(term, self.term(limit)))
            yield from (partial(self._equal, term, limit) for limit in alike)

    def expansions(self, atom: Term, order: int) -> Iterator[Callable[[], Proof]]:
        if order and atom.op == "symbol" and atom.args:
            yield lambda: self.then(derivatives.linearized(self, atom), order)
        if atom.op in ("sum", "prod", "binomial"):
            yield lambda: self.then(self._normal_form(atom), order)
        yield from super().expansions(atom, order)

    def brought(self, limit: Limit) -> Limit:
        """A limit along the same way, on a set with other conditions."""
        if limit.approach == self.approach:
            return limit
        if not tails.is_part(self.approach, limit.approach):
            if limit.approach.domain.op != "filter":
                raise Stuck
            return self.brought(known.widened(self.context, limit, self.depth))
        return narrowed(self.context, limit, self.approach, self.depth)

    def _may_equal(self, term: Term, other: Term) -> bool:
        ours, theirs = self.unknowns(term), self.unknowns(other)
        if ours == theirs or any(theirs & self.unknowns(bound) for bound in self.bounds(term)):
            return True
        has_binders = all(any(atom.op != "symbol" for atom in atoms) for atoms in (ours, theirs))
        return has_binders and bool((term.symbols & other.symbols) - {self.x.data})

    def _equal(self, term: Term, limit: Limit) -> Limit:
        return self.same(self.brought(limit), self.searched(eq(term, self.term(limit))))

    def _monotone(self, term: Term) -> Limit:
        """A bounded sequence, where a fact compares each term with the next."""
        sequence, steps = self.function(term), (fact.conclusion for fact in self.context.universals)
        pair = {term, apply(sequence, self.x + 1)}
        facts = [(f.args[0], self.at(f.args[1])) for f in steps if f.args[0].op == "onward"]
        starts = [on.args[0] for on, fact in facts if pair <= set(fact.subterms())]
        if self.approach != series.ALONG or not starts:
            raise Stuck
        about = (r for _, fact in facts for r in tails.relations(fact) if pair & set(r.args))
        ends = dict.fromkeys(side for r in about for side in r.args if not self.moves(side))
        for bound, name in product(ends, _MONOTONE):
            with suppress(Stuck), self.context.effort.on_the_side():
                proof = by_lemma(self.context, name, (), 1, a=sequence, m=starts[0], B=bound)
                return known.finite(self.context, logic(proof.conclusion.args[0], proof))
        raise Stuck

    def _outgrown(self, term: Term) -> Limit:
        """A sum whose elementary part tends to oo, with the rest as a multiple of that."""
        parts = signed_terms(term)
        plain = total(part for part in parts if not self.unknowns(part))
        if not (self.moves(plain) and (large := self.limit(plain)).infinity):
            raise Stuck
        shares = (self.limit(tidy(part / plain)) for part in parts if self.unknowns(part))
        whole = self.times(large, reduce(self.plus, shares, self.limit(ONE)))
        return self.same(whole, self.ring(term, self.term(whole)))

    def _multiple(self, term: Term, limit: Limit) -> Limit:
        """A term whose limit is known, or its inverse, times one with fewer unknown parts."""
        other, unknowns = self.term(limit), self.unknowns(term)
        if not unknowns & self.unknowns(other) or atoms_of(other) == (other,) == atoms_of(term):
            raise Stuck

        def by(factor: Term) -> Limit:
            rest = tidy(term / factor)
            if self._degree(rest) >= self._degree(term) or atoms_of(factor) == (factor,):
                raise Stuck
            whole = self.times(self.limit(rest), self.limit(factor))
            return self.same(whole, self.ring(term, self.term(whole)))

        return first(partial(by, factor) for factor in (other, 1 / other))

    def _degree(self, term: Term) -> int:
        q = quotient(term)
        return sum(
            max(
                (sum(k for a, k in factors if self.unknowns(a)) for _, factors in q.monomials(p)),
                default=0,
            )
            for p in (q.top, q.bottom)
        )

    def _distributed(self, term: Term) -> Limit:
        q = quotient(term)
        parts = [monomial(factors, c) for c, factors in q.monomials(q.top)]
        if len(parts) < 2:
            raise Stuck
        if not q.bottom.is_one():
            parts = [tidy(part / q.expanded(q.bottom)) for part in parts]
        if (spread := total(parts)) == term:
            raise Stuck
        whole = self._folded(spread)
        return self.same(whole, self.ring(term, spread))

    @once
    def _normal_form(self, term: Term) -> Proof:
        with self.context.effort.on_the_side():
            equation = normal.normal(self.far(), term)
        if not changes(equation):
            raise Stuck
        return equation

    def _of_finite_sum(self, term: Term) -> Limit:
        if term.op != "sum" or term.args[0].op != "range" or self.moves(term.args[0]):
            raise Stuck
        indices, summand = term.args
        i, inside = self.context.inside(indices, summand.hint)
        each = apply(summand, i)
        limit = limit_of(inside, self.approach, self.function(each), self.depth)
        values = {
            "f": bind(i.data, limit.function, summand.hint),
            "L": bind(i.data, limit.value, summand.hint),
        }
        given = [
            need(
                goals.for_all(
                    self.context,
                    make("forall", indices, bind(i.data, limit.proof.conclusion, summand.hint)),
                    lambda *_: limit.proof,
                )
            )
        ]
        low, high = indices.args
        return Limit.of(self.lemma("limit-of-a-finite-sum", given, m=low, n=high, **values))


def known_limits(context: Context, approach: Approach) -> list[Limit]:
    """The finite ones along the same way, whatever conditions their sets have."""
    finite = (limit for limit in stated_limits(context) if not limit.infinity)
    return [limit for limit in finite if limit.approach.widest == approach.widest]


def along(context: Context, approach: Approach, depth: int, name: str = "x") -> Limits:
    depth = min(depth, 2)
    return context.remember(
        ("along", approach, depth), lambda: Limits(context, approach, depth, name)
    )


def narrowed(context: Context, limit: Limit, approach: Approach, depth: int) -> Limit:
    """The limit on a set with more conditions."""
    if limit.approach == approach:
        return limit
    limit = narrowed(context, limit, approach.wider, depth)
    if not limit.infinity:
        values = {"f": limit.function, "L": limit.value, "W": approach.domain.args[1]}
        given = [limit.proof, along(context, approach, depth).goes_on()]
        return Limit.of(
            by_lemma(context, "limit-on-a-part", given, **values, **approach.wider.names)
        )
    return known.passing(
        context, limit, approach, lambda late: [tails.restricted(context, late, approach)]
    )


def sides(approach: Approach) -> list[Approach]:
    """The parts of a set to the right and to the left of a point."""
    point = target_of(approach.growing)
    if point is None or is_infinite(point):
        return []
    x = Term("bound", (), 0)
    guards = (Term("lambda", (g,), None, "x") for g in (lt(point, x), no(lt(point, x))))
    return [Approach(make("filter", approach.domain, guard), approach.growing) for guard in guards]


def coverings(approach: Approach) -> list[list[Approach]]:
    """The set without its conditions, the two sides of that, and the set itself."""
    whole = approach.widest
    return list(filter(None, ([whole], sides(whole), [approach] * (approach != whole))))


def _on(context: Context, approach: Approach, function: Term, depth: int) -> Limit:
    tail = along(context, approach, depth, function.hint)
    return tail.limit(tail.at(function))


def limits_on_parts(
    context: Context, approach: Approach, function: Term, depth: int
) -> Iterator[list[Limit]]:
    for parts in coverings(approach):
        with suppress(Stuck):
            yield [_on(context, part, function, depth) for part in parts]


def _joined(context: Context, right: Limit, left: Limit) -> Limit:
    with context.effort.on_the_side():
        agree = need(goals.deepening(context, eq(left.value, right.value), 1))
    given, whole = [right.proof, valued(left, agree).proof], right.approach.wider
    values = {"f": right.function, "L": right.value, "W": right.approach.domain.args[1]}
    return Limit.of(by_lemma(context, "limit-on-two-parts", given, **values, **whole.names))


def limit_of(context: Context, approach: Approach, function: Term, depth: int = 1) -> Limit:
    """The finite limit of a function along an approach, with its proof. Raises Stuck."""
    for limit in known_limits(context, approach):
        if (limit.function, limit.approach) == (function, approach):
            return limit
    for parts in limits_on_parts(context, approach, function, depth):
        if not any(part.infinity for part in parts):
            with suppress(Stuck):
                return narrowed(context, reduce(partial(_joined, context), parts), approach, depth)
    raise Stuck
