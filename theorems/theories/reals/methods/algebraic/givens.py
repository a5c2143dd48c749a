"""The facts that an algebraic argument may use, and the steps that all such arguments share."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, TypeVar

from theorems.kernel import Proof, Refused
from theorems.prover import limits
from theorems.prover.algebra import Quotient, atoms_of
from theorems.prover.context import Context
from theorems.prover.proofs import (
    Stuck,
    assume,
    conditions_of,
    derive,
    discharge,
    generalize,
    goal_of,
    instance,
    left,
    logic,
    need,
    same,
)
from theorems.prover.samples import Samples
from theorems.terms.formulas import both, either, eq, nonzero
from theorems.terms.term import REALS, ZERO, Sort, Term
from theorems.theories.reals.methods.algebraic import points

T = TypeVar("T")
# Shows `0 <= term`, or `0 < term` if it is told to be strict.
Strategy = Callable[["Givens", Term, bool], Proof | None]


def term_of(fact: Proof) -> Term:
    """The t of `0 <= t`, `0 < t` or `0 == t`."""
    return fact.conclusion.args[1]


def is_strict(fact: Proof) -> bool:
    return fact.conclusion.op == "lt"


def is_equation(fact: Proof) -> bool:
    return fact.conclusion.op == "eq"


def as_fact(relation: Proof) -> Proof:
    """The relation with 0 on its left."""
    small, large = sides = relation.conclusion.args
    if small == ZERO:
        return relation
    return derive(relation.conclusion.with_args((ZERO, large - small)), relation, opaque=sides)


def follows(term: Term, strict: bool, *premises: Proof, opaque: Iterable[Term] = ()) -> Proof:
    """The sign of `term`, by a linear step in the sides of the premises."""
    sides = (side for premise in premises for side in premise.conclusion.args)
    return derive(goal_of(term, strict), *premises, opaque=(term, *(opaque or sides)))


def told(label: str, proof: Proof, *parts: Proof, shown: Sequence[Term] = ()) -> Proof:
    """The same proof, with what its explanation needs: the main `parts`, and terms to show."""
    return Proof("logic", proof.conclusion, (*parts, proof), tuple(shown), label)


@dataclass(frozen=True, eq=False)
class Givens:
    """Each fact is `0 <= t`, `0 < t` or `0 == t`. The `opened` atoms are defined by the facts."""

    context: Context
    solve: Strategy
    facts: tuple[Proof, ...]
    goal: Term
    opened: frozenset[Term] = frozenset()
    parent: Givens | None = None
    cache: dict[Hashable, Any] = field(default_factory=dict)

    def only(self, facts: Iterable[Proof], opened: Iterable[Term] = ()) -> Givens:
        distinct = tuple({fact.conclusion: fact for fact in facts}.values())
        return replace(
            self, facts=distinct, opened=self.opened.union(opened), parent=self, cache={}
        )

    def knowing(self, *facts: Proof, opened: Iterable[Term] = ()) -> Givens:
        return self.only((*self.facts, *facts), opened)

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        if key not in self.cache:
            self.cache[key] = compute()
        found: T = self.cache[key]
        return found

    def spend(self, amount: float) -> None:
        """Work is counted before it is done, so what is over the limit is never done."""
        effort = self.context.effort
        effort.spend(min(amount, max(effort.work - effort.spent, 0) + 1))

    @cached_property
    def signs(self) -> dict[Term, Proof]:
        """The strongest fact about each term."""
        inequalities = (fact for fact in self.facts if not is_equation(fact))
        return {term_of(fact): fact for fact in sorted(inequalities, key=is_strict)}

    @cached_property
    def points(self) -> Samples:
        conditions = [fact.conclusion for fact in self.facts]
        if self.parent is None:
            return points.meeting(conditions, self.goal, self.spend)
        old = {fact.conclusion for fact in self.parent.facts}
        new = both(*(c for c in conditions if c not in old and c.op != "eq"))
        return points.where(self.parent.points, new)

    def is_doubtful(self, term: Term, strict: bool) -> bool:
        """Whether the sign seems to fail at a sample point, unless pruning is off."""
        if not self.context.effort.pruning or not self.points.size:
            return False
        _, below = self.points.signs(term)
        return bool(below.any() or (strict and points.vanishes(self.points, term).any()))

    def show(self, term: Term, strict: bool = False) -> Proof | None:
        known = self.signs.get(term)
        if known and (is_strict(known) or not strict):
            return follows(term, strict, known)
        key, effort = (term, strict), self.context.effort
        proof: Proof | None
        tried, proof = self.cache.get(key, (0, None))
        # What has failed with little work may still succeed with much more.
        if proof is None and 4 * tried <= (allowed := effort.work - effort.spent):
            self.spend(limits.GOAL_COST)
            self.cache[key] = allowed, None
            with suppress(Stuck, Refused):
                proof = self.solve(self, term, strict)
            self.cache[key] = allowed, proof
        return proof

    def need(self, term: Term, strict: bool = False) -> Proof:
        return need(self.show(term, strict))

    def quickly(self, term: Term, strict: bool = False) -> Proof | None:
        """For a sign that would only help."""
        return self.context.effort.race([partial(self.show, term, strict)], limits.SIDE_WORK)

    def sign(self, term: Term, weak: bool = False) -> tuple[int, Proof] | None:
        """(1, 0 < term) or (-1, 0 < -term), or else with `weak` the same for <=."""
        for strict in (True, False)[: 1 + weak]:
            for sign, signed in ((1, term), (-1, -term)):
                if proof := self.quickly(signed, strict):
                    return sign, proof
        return None

    def is_nonzero(self, term: Term) -> Proof:
        context, goal = self.context, nonzero(term)
        if goal in context.known:
            return context.known[goal]
        if term.op == "pow" and term.args[1].op == "number" and term.args[1].data in range(1, 9):
            return derive(goal, self.is_nonzero(term.args[0]), opaque=term.args)
        if term.op == "mul":
            return derive(goal, *map(self.is_nonzero, term.args), opaque=term.args)
        if found := self.sign(term):
            return derive(goal, found[1], opaque=(term,))
        return need(context.prover.is_nonzero(context, term))

    def algebra(self, *terms: Term, values: dict[Term, Term] | None = None) -> Quotient:
        self.spend(limits.RING_COST + limits.ALGEBRA_PART_COST * sum(map(_parts, terms)))
        return Quotient(*terms, values=values)

    def equal(
        self, one: Term, other: Term, *equations: Proof, given: Sequence[Proof] = ()
    ) -> Proof:
        """By algebra, once the equations have rewritten `one`. Divisors may be `given` nonzero."""
        if one == other and not equations:
            return same(one)
        args = one, other, *(equation.conclusion for equation in equations)
        self.spend(limits.RING_COST + limits.ALGEBRA_PART_COST * (_parts(one) + _parts(other)))
        divisors = conditions_of("ring", *args)[len(equations) :]
        known = {proof.conclusion: proof for proof in given}
        needed = [known.get(c) or self.is_nonzero(c.args[0].args[0]) for c in divisors]
        return Proof("ring", eq(one, other), (*equations, *needed), args)

    def rewritten(self, term: Term, *equations: Proof) -> Proof:
        """That `term` equals what the equations make of it, in lowest terms."""
        values = {left(equation): term_of(equation) for equation in equations}
        return self.equal(term, self.algebra(term, values=values).term(), *equations)

    def restated(self, fact: Proof, *equations: Proof) -> Proof:
        """The fact, with the equations applied to it."""
        if {e.conclusion.args[0] for e in equations}.isdisjoint(atoms_of(term_of(fact))):
            return fact
        step = self.rewritten(term_of(fact), *equations)
        restated = fact.conclusion.with_args((ZERO, term_of(step)))
        return derive(restated, fact, step, opaque=step.conclusion.args)

    def through(self, equation: Proof, strict: bool) -> Proof:
        """The sign of an equation's left side, from that of its right side."""
        term, other = equation.conclusion.args
        proof = self.need(other, strict)
        return told("restated", follows(term, strict, proof, equation), proof)

    def lemma(self, claim: Callable[..., tuple[list[Term], Term]], *values: Term) -> Proof:
        """`claim(*values)` gives conditions and a result, all with 0 on the left.

        It is proved of new variables, so that the size of the values does not matter.
        """
        effort = self.context.effort
        variables = self.context.remember(
            ("variables", len(values)), lambda: [effort.fresh("x", Sort.REAL) for _ in values]
        )
        conditions, result = claim(*variables)

        def general() -> Proof:
            given = assume(both(*conditions))
            own = Givens(
                self.context, self.solve, tuple(logic(c, given) for c in conditions), result
            )
            proof = discharge(given.conclusion, own.need(result.args[1], result.op == "lt"))
            for x in reversed(variables):
                proof = generalize(x, REALS, proof)
            return proof

        proof = self.context.remember(("lemma", result, *conditions), general)
        for value in values:
            proof = instance("specialize", proof.conclusion, value, given=[proof])
        return proof


def by_cases(first: Term, holding: Proof, second: Term, failing: Proof, *opaque: Term) -> Proof:
    """One goal, from its proofs under each of two conditions, one of which must hold."""
    cases = discharge(first, holding), discharge(second, failing)
    return logic(holding.conclusion, derive(either(first, second), opaque=opaque), *cases)


def either_sign(term: Term, prove: Callable[[Proof], Proof]) -> Proof:
    """A goal, from its proofs where `term` is nonnegative and where it is negative."""
    first, second = goal_of(term, False), goal_of(-term, True)
    proof = by_cases(first, prove(assume(first)), second, prove(assume(second)), term)
    return told("either sign", proof, *proof.premises[1:], shown=[term])


def _parts(term: Term) -> int:
    """A term may share its parts many times over."""
    return min(term.size, limits.ALGEBRA_PARTS)
