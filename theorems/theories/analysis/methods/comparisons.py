"""Limits of terms with unknown parts, from the bounds and the other limits that are known."""

from __future__ import annotations

from contextlib import suppress
from functools import partial

from theorems.kernel import Proof
from theorems.prover import instances, limits
from theorems.prover.algebra import TRANSPARENT, all_atoms, tidy, total
from theorems.prover.hypotheses import conjuncts
from theorems.prover.matching import MARK
from theorems.prover.patterns import matched
from theorems.prover.proofs import Stuck, instance, logic, right
from theorems.terms.binding import apply
from theorems.terms.formulas import contains, eq, le
from theorems.terms.term import TRUE, ZERO, Symbol, Term, is_infinite, make
from theorems.theories.analysis.filters import target_of
from theorems.theories.analysis.methods import tails
from theorems.theories.analysis.methods.combining import first
from theorems.theories.analysis.methods.expansions import Expansions
from theorems.theories.analysis.methods.known import Limit, lifted, signed, stated_limits, valued
from theorems.theories.analysis.methods.pointwise import once

_ARGUMENT = Symbol(f"{MARK}argument")


class Comparisons(Expansions):
    def unknowns(self, term: Term) -> set[Term]:
        """The moving atoms that are not elementary functions."""
        atoms = (atom for atom in all_atoms(term) if self.moves(atom) and atom != self.x)
        return {atom for atom in atoms if atom.op not in (*TRANSPARENT, "floor", "ceil")}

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
            if own & self.unknowns(side) and self.moves(other) and not own & self.unknowns(other)
        )
        return list(dict.fromkeys(found))[: limits.COMPARED_BOUNDS]

    def size_by_facts(self, term: Term) -> Proof:
        claims = (le(make("abs", term), make("abs", bound)) for bound in self.bounds(term))
        return first(partial(self.searched, claim) for claim in claims)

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

    def ceiling(self, term: Term) -> Term:
        """A constant that the term's size does not exceed in the limit, or 0 if it tends to -oo."""
        with suppress(Stuck):
            if (limit := self.limit(term)).infinity <= 0:
                return ZERO if limit.infinity else tidy(make("abs", limit.value))
        return self.finite(right(self.size(term))).value

    def argument(self, function: Term, term: Term) -> Term | None:
        """Where a function that is not elementary has the term for its value."""
        if not self.unknowns(self.at(function)):
            return None
        found = matched(self.context.effort, apply(function, _ARGUMENT()), term, {})
        return found[0].get(_ARGUMENT) if found else None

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
