"""Limits of terms with unknown parts, from the bounds and the other limits that are known."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from theorems.kernel import Proof
from theorems.prover import instances, limits, normal
from theorems.prover.algebra import atoms_of, linear_in, tidy, total
from theorems.prover.hypotheses import conjuncts
from theorems.prover.proofs import (
    Stuck,
    chain,
    derive,
    flip,
    instance,
    left,
    logic,
    need,
    rewritten,
    right,
)
from theorems.terms.binding import apply
from theorems.terms.formulas import contains, eq, le, lt
from theorems.terms.term import TRUE, ZERO, Term, is_infinite, make
from theorems.theories.analysis.filters import target_of
from theorems.theories.analysis.methods import tails
from theorems.theories.analysis.methods.combining import first
from theorems.theories.analysis.methods.expansions import Expansions
from theorems.theories.analysis.methods.known import (
    Limit,
    argument,
    lifted,
    signed,
    stated_limits,
    valued,
)
from theorems.theories.analysis.methods.pointwise import once


class Comparisons(Expansions):
    @once
    def bounds(self, term: Term) -> list[Term]:
        """The other sides of the facts about its unknown atoms."""
        own = self.unknowns(term)
        with self.context.effort.on_the_side():
            facts = [fact.conclusion for fact in instances.for_term(self.far(), term).facts]
        late = tails.known(self.context, self.approach.widest)
        facts += [self.at(fact.conclusion.args[1]) for fact in late]
        found = (
            other
            for fact in reversed(facts)
            for relation in tails.relations(fact)
            for side, other in (relation.args, relation.args[::-1])
            if own & self.unknowns(side) and not own & self.unknowns(other)
        )
        # Another entry of the same sequence would have a bound in its turn.
        names = {atom.data for atom in own if atom.op == "symbol"}
        usable = (side for side in found if self.moves(side) and names.isdisjoint(side.symbols))
        return list(dict.fromkeys(usable))[: limits.COMPARED_BOUNDS]

    def size_by_facts(self, term: Term) -> Proof:
        bounds = (h for bound in self.bounds(term) for h in (bound, make("abs", bound)))
        return first(partial(self.searched, le(make("abs", term), h)) for h in bounds)

    def proofs(self, condition: Term) -> Iterator[Callable[[], Proof]]:
        """An inequality may hold of a bound on its unknown side."""

        def through(middle: Term, is_upper: bool) -> Proof:
            small, large = condition.args
            known, rest = ((small, middle), (middle, large))[:: 1 if is_upper else -1]
            facts = self.holds(condition.with_args(rest)), self.searched(le(*known))
            return derive(condition, *facts, opaque=(small, middle, large))

        if condition.op in ("le", "lt"):
            for side, other in (condition.args, condition.args[::-1]):
                if self.unknowns(side) and not self.unknowns(other):
                    plain = (bound for bound in self.bounds(side) if not self.unknowns(bound))
                    yield from (partial(through, h, side == condition.args[0]) for h in plain)
        yield from super().proofs(condition)

    def sandwiched(self, term: Term, value: Term | None = None) -> Limit:
        """It is beyond a divergent bound, or as near to the value as some are to their limits."""
        others = self.bounds(term)
        if value is not None:
            here = (
                each
                for each in stated_limits(self.context)
                if each.approach.widest == self.approach.widest
            )
            others = [*others, *map(self.term, here)]
        found = []
        for other in dict.fromkeys(others):
            with suppress(Stuck):
                found += [self.limit(other)] if other != term else []
        for limit in (limit for limit in found if limit.infinity and value is None):
            with suppress(Stuck):
                sides = self.term(limit), term
                fact = self.searched(le(*(signed(side, limit.infinity) for side in sides)))
                return self.above(term, limit.infinity, limit, [fact], sides)
        finite = [limit for limit in found if not limit.infinity]
        values = dict.fromkeys(limit.value for limit in finite) if value is None else [value]
        choices = [[limit] for limit in finite] + [finite] * (len(finite) > 1)
        return first(partial(self._squeeze, term, v, bounds) for v in values for bounds in choices)

    def _squeeze(self, term: Term, value: Term, bounds: list[Limit]) -> Limit:
        h = total(make("abs", self.term(limit) - limit.value) for limit in bounds)
        goal = self.approach.around("eventually", self.function(le(make("abs", term - value), h)))
        late, bound = tails.eventually(self.context, goal, self.depth), self.finite(h)
        bound = valued(bound, self.constant(eq(bound.value, ZERO)))
        return Limit.of(self.lemma("squeeze", [bound.proof, late], f=term, h=h, L=value))

    def ceiling(self, ratio: Term) -> Term:
        """A guess of a constant that a quotient does not exceed in the limit."""
        top, bottom = ratio.args
        if self.unknowns(bottom) and not self.unknowns(bottom) & self.unknowns(top):
            raise Stuck
        others = self.bounds(top) if self.unknowns(top) else []
        for bound in dict.fromkeys((right(self.size(top)), *others, top)):
            with suppress(Stuck):
                if (limit := self.limit(bound / bottom)).infinity <= 0:
                    return ZERO if limit.infinity else make("abs", limit.value)
        raise Stuck

    def as_power_of(self, term: Term, limit: Limit) -> Limit:
        """A positive term whose unknown factors are a power of those of one with a known limit."""
        other, log = self.term(limit), partial(make, "log")
        if not self.unknowns(term) & self.unknowns(other) or self.unknowns(other) == {other}:
            raise Stuck
        if any(part.op == "add" and self.unknowns(part) for part in (term * other).subterms()):
            raise Stuck
        positive = [self.searched(lt(0, part)) for part in (term, other)]
        with self.context.effort.on_the_side():
            inside = instances.for_term(self.far().knowing(positive), term)
            ours, theirs = (right(normal.normal(inside, log(part))) for part in (term, other))
            atom = next((atom for atom in atoms_of(theirs) if self.unknowns(atom)), ZERO)
            lines = linear_in(ours, atom), linear_in(theirs, atom)
            if lines[0] is None or lines[1] is None:
                raise Stuck
            power = tidy(lines[0][0] / lines[1][0])
            rest = tidy(ours - power * theirs)
            if self.moves(power) or self.unknowns(rest) >= self.unknowns(term):
                raise Stuck
            exponent = need(normal.equal(inside, log(term), power * log(other) + rest))
        whole = instance("exp_of_log", term, given=positive[:1])
        return self.rewritten(chain(flip(whole), rewritten(left(whole), exponent)))

    def argument(self, function: Term, term: Term) -> Term | None:
        """Where a function that is not elementary has the term for its value."""
        return argument(self.context, function, term) if self.unknowns(self.at(function)) else None

    def as_composition(self, term: Term, outer: Limit) -> Limit:
        inner = self.argument(outer.function, term)
        if inner is None or (inner, outer.approach.widest) == (self.x, self.approach.widest):
            raise Stuck
        return self.composed(outer, inner)

    def _is_in(self, element: Term, domain: Term) -> Proof:
        meant = contains(domain, element)
        shown = [self.holds(part) for part in conjuncts(meant) if part != TRUE]
        inside = make("in", element, domain)
        return self.close(logic(inside, instance("membership", element, domain), *shown))

    def composed(self, outer: Limit, inner: Term) -> Limit:
        if (inner, outer.approach) == (self.x, self.approach):
            return outer
        (domain, growing), point = outer.approach, target_of(outer.approach.growing)
        given, values = [self._is_in(inner, domain)], {"u": inner, "S": domain, "f": outer.function}
        if point is not None and not is_infinite(point):
            limit = self.finite(inner)
            limit = valued(limit, self.constant(eq(limit.value, point)))
            with suppress(Stuck):
                if not outer.infinity:
                    own = self.constant(eq(outer.value, apply(outer.function, point)))
                    both = [*given, valued(outer, own).proof, limit.proof]
                    return Limit.of(
                        self.lemma("limit-at-a-point-of-continuity", both, a=point, **values)
                    )
        if (large := self.limit(apply(growing, inner))).infinity <= 0:
            raise Stuck
        given, values = [*given, outer.proof, large.proof], {**values, "h": growing}
        if not outer.infinity:
            return Limit.of(self.lemma("limit-of-a-composition", given, L=outer.value, **values))
        values["f"] = lifted(outer.function, signed(outer.function.args[0], outer.infinity))
        proof = self.lemma("infinite-composition", given, **values)
        return self.infinite(apply(outer.function, inner), outer.infinity, proof)
