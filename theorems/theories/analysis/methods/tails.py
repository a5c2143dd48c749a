"""Proofs that a condition holds eventually, and that a set goes on toward a limit."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial, reduce
from typing import NamedTuple

from theorems.kernel import Proof, Refused
from theorems.prover import goals, limits
from theorems.prover.algebra import solutions
from theorems.prover.clauses import by_lemma
from theorems.prover.context import Context
from theorems.prover.hypotheses import conjuncts
from theorems.prover.proofs import Stuck, assume, discharge, instance, logic, need
from theorems.terms.binding import apply, fresh
from theorems.terms.formulas import eq, every, implies, lt, member, no
from theorems.terms.term import (
    CONNECTIVES,
    INFINITY,
    ONE,
    TRUE,
    ZERO,
    Sort,
    Term,
    element_sort,
    is_infinite,
    make,
)
from theorems.theories.analysis.filters import target_of

_AROUND = ("near-a-point-goes-on", "right-of-a-point-goes-on", "left-of-a-point-goes-on")


class Approach(NamedTuple):
    """A set, and the function that grows on it."""

    domain: Term
    growing: Term

    @classmethod
    def of(cls, term: Term) -> Approach:
        return cls(term.args[0], term.args[2])

    @property
    def names(self) -> dict[str, Term]:
        """As the lemmas call them."""
        return {"D": self.domain, "g": self.growing}

    @property
    def wider(self) -> Approach:
        """Without the set's last condition."""
        return Approach(self.domain.args[0], self.growing)

    @property
    def widest(self) -> Approach:
        return self.wider.widest if self.domain.op == "filter" else self

    def around(self, op: str, function: Term) -> Term:
        return make(op, self.domain, function, self.growing)

    @property
    def goes_on(self) -> Term:
        return no(self.around("eventually", Term("lambda", (no(eq(0, 0)),), None, "x")))


def at_any_point(function: Term, domain: Term) -> tuple[Term, Term]:
    """A variable that is not new to the search, and the function's value at it."""
    x = fresh("x~0", element_sort(domain), function)()
    return x, apply(function, x)


def widened(context: Context, fact: Proof) -> Proof:
    """What holds eventually on a part of a set, as a fact about the set."""
    (domain, condition, _), wider = fact.conclusion.args, Approach.of(fact.conclusion).wider
    values = {"A": condition, "W": domain.args[1], **wider.names}
    return by_lemma(context, "eventually-within", [fact], 0, 0, **values)


def unguarded(context: Context, fact: Proof) -> Proof:
    is_part = fact.conclusion.args[0].op == "filter"
    return unguarded(context, widened(context, fact)) if is_part else fact


def known(context: Context, approach: Approach) -> list[Proof]:
    facts = (fact for fact in context.facts if fact.conclusion.op == "eventually")
    return [unguarded(context, f) for f in facts if Approach.of(f.conclusion).widest == approach]


def relations(formula: Term) -> Iterator[Term]:
    if formula.op in CONNECTIVES:
        for part in formula.args:
            yield from relations(part)
    elif formula.op in ("le", "lt", "eq"):
        yield formula


def _ranges(context: Context, approach: Approach, x: Term) -> Iterator[Term]:
    """What the known for-alls ask of a point."""
    for formula in (fact.conclusion for fact in context.universals):
        if formula.args[0].op in ("onward", "interval", approach.domain.op):
            with suppress(Refused):
                yield member(x, formula.args[0])
                body = apply(formula.args[1], x)
                yield from body.args[:1] if body.op == "implies" else ()


def _roots(x: Term, unknown: Term, conditions: Sequence[Term]) -> list[Term]:
    """The values of a term in x at which one of the conditions starts or stops to hold."""
    marks: list[Term] = []
    for relation in (found for condition in conditions for found in relations(condition)):
        if x.data in relation.symbols and relation.size < limits.SHORT_GOAL:
            with suppress(Refused):
                marks += solutions(relation.args[1] - relation.args[0], unknown)
    return [mark for mark in dict.fromkeys(marks) if x.data not in mark.symbols][: limits.LANDMARKS]


def _thresholds(
    context: Context, approach: Approach, function: Term, facts: Sequence[Proof]
) -> Iterator[Term]:
    """Values of the growing function beyond which the landmarks are behind."""
    x, wanted = at_any_point(function, approach.domain)
    guards = [apply(f.conclusion.args[1], x) for f in facts]
    conditions, target = [wanted, *(g for g in guards if g.op == "or")], target_of(approach.growing)
    yield ONE
    if target is None:
        yield from _roots(x, apply(approach.growing, x), conditions)
        return
    for mark in _roots(x, x, [*conditions, *_ranges(context, approach, x)]):
        if mark.op == "number" and target == INFINITY and mark.data <= 1:
            continue
        if is_infinite(target) or goals.quickly(context, no(eq(mark, target))):
            yield apply(approach.growing, mark)


def _past_bounds(context: Context, approach: Approach, function: Term) -> Iterator[Proof]:
    """Where a term passes every bound, that it passes those that the condition names."""
    x, wanted = at_any_point(function, approach.domain)
    for fact in context.universals:
        match fact.conclusion:
            case Term(
                "forall", (Term("reals"), Term("lambda", (Term("eventually") as late,)) as body)
            ):
                if Approach.of(late).widest != approach:
                    continue
                passes = conjuncts(apply(apply(body, ZERO).args[1], x))[-1]
                if passes.op == "le" and ZERO in passes.args:
                    is_rising = passes.args[0] == ZERO
                    for root in _roots(x, passes.args[is_rising], [wanted]) or [ZERO]:
                        bound = root + 1 if is_rising else root - 1
                        yield unguarded(
                            context, instance("specialize", fact.conclusion, bound, given=[fact])
                        )


def beyond(context: Context, approach: Approach, bound: Term) -> Proof:
    return by_lemma(context, "eventually-large", M0=bound, **approach.names)


def landmarks(
    context: Context, approach: Approach, function: Term, facts: Sequence[Proof] = ()
) -> list[Proof]:
    """That the points at which the condition or a hypothesis changes are behind, eventually."""
    bounds = dict.fromkeys(_thresholds(context, approach, function, facts))
    return [beyond(context, approach, bound) for bound in bounds]


def is_part(part: Approach, whole: Approach) -> bool:
    return part == whole or (part.domain.op == "filter" and is_part(part.wider, whole))


def restricted(context: Context, fact: Proof, part: Approach) -> Proof:
    """What holds eventually on a set does so on a part of it."""
    if Approach.of(fact.conclusion) == part:
        return fact
    fact = restricted(context, fact, part.wider)
    values = {"A": fact.conclusion.args[1], "W": part.domain.args[1], **part.wider.names}
    return by_lemma(context, "eventually-on-a-part", [fact], **values)


def together(context: Context, approach: Approach, first: Proof, second: Proof) -> Proof:
    parts = {"A": first.conclusion.args[1], "B": second.conclusion.args[1]}
    return by_lemma(context, "eventually-both", [first, second], **parts, **approach.names)


def following(context: Context, goal: Term, facts: Sequence[Proof], depth: int) -> Proof:
    """`goal`, whose condition holds at each point at which those of the `facts` do."""
    approach, wanted = Approach.of(goal), goal.args[1]
    joined = reduce(partial(together, context, approach), facts)
    given = joined.conclusion.args[1]
    everywhere = every(
        approach.domain, lambda x: implies(apply(given, x), apply(wanted, x)), wanted.hint
    )

    def pointwise(inside: Context, claim: Term) -> Proof | None:
        assert inside.variable is not None
        is_in = [assume(c) for c in [member(inside.variable, approach.domain)] if c != TRUE]
        by_logic = Proof("logic", claim, tuple(is_in))
        return by_logic if context.effort.refutes(by_logic.problem) else None

    proof = goals.for_all(context, everywhere, pointwise) or need(
        goals.prove(context, everywhere, depth)
    )
    found = by_lemma(
        context, "eventually-monotone", [joined, proof], A=given, B=wanted, **approach.names
    )
    return Proof("logic", found.conclusion, (found,), label="far enough")


def eventually(context: Context, goal: Term, depth: int, more: Sequence[Proof] = ()) -> Proof:
    """From all that is known to hold eventually, and from being far enough along. Raises Stuck."""
    if goal in context.known:
        return context.known[goal]
    approach, wanted = Approach.of(goal), goal.args[1]
    if approach.domain.op == "filter":
        guard = approach.domain.args[1]
        guarded = wanted.with_args((make("or", no(guard.args[0]), wanted.args[0]),))
        proof = eventually(context, approach.wider.around("eventually", guarded), depth, more)
        return by_lemma(
            context, "eventually-within", [proof], 0, 1, A=wanted, W=guard, **approach.wider.names
        )
    facts = [*known(context, approach), *_past_bounds(context, approach, wanted), *more]
    return following(context, goal, [*landmarks(context, approach, wanted, facts), *facts], depth)


def _far_points(approach: Approach, bound: Term) -> Iterator[Term]:
    """Points that are likely to be in the set, with the growing function above a bound > 0."""
    domain, target = approach.widest.domain, target_of(approach.growing)
    ends = [
        end for end in domain.args if domain.op in ("onward", "interval") and not is_infinite(end)
    ]
    if target is not None and is_infinite(target):
        far = reduce(partial(make, "max"), (make("abs", end) for end in ends), bound)
        far = make("floor", far) + 1 if element_sort(domain) == Sort.INTEGER else far + 1
        yield far if target == INFINITY else -far
    elif target is not None:
        for end in [*reversed(ends), target + 1, target - 1]:
            yield target + (end - target) / (2 + bound * make("abs", end - target))


def goes_on(context: Context, approach: Approach, depth: int = 0) -> Proof:
    """That the set has points at which the function is as large as one likes. Raises Stuck."""
    goal = approach.goes_on

    def search() -> Proof | None:
        for formula in context.known:
            if formula.op == "converges" and Approach.of(formula) == approach:
                limit = approach.around("lim", formula.args[1])
                values = {"f": formula.args[1], "L": limit, **approach.names}
                return by_lemma(context, "limit-goes-on", **values)
        point = target_of(approach.growing)
        for name in _AROUND if point is not None and not is_infinite(point) else ():
            assert point is not None
            with suppress(Stuck):
                if (proof := by_lemma(context, name, a=point)).conclusion == goal:
                    return proof
        if approach.domain.op == "filter":
            with suppress(Stuck):
                return _goes_on_within(context, approach, depth)
        return _by_points(context, approach, depth)

    return context.known.get(goal) or need(context.once(("goes on", approach, depth), search))


def _goes_on_within(context: Context, approach: Approach, depth: int) -> Proof:
    wider, never = goes_on(context, approach.wider, depth), approach.goes_on.args[0]
    none = eventually(context.assuming(never), wider.conclusion.args[0], depth)
    return logic(approach.goes_on, wider, discharge(never, none))


def _by_points(context: Context, approach: Approach, depth: int) -> Proof:
    def some_point(inside: Context, wanted: Term) -> Proof | None:
        assert inside.variable is not None
        universal = wanted.args[0]
        for x in _far_points(approach, inside.variable):
            with suppress(Stuck, Refused):
                has = apply(universal.args[1], x).args[0]
                parts = [*conjuncts(member(x, approach.domain)), *conjuncts(has)]
                shown = goals.in_turn(inside, parts, max(depth, 1))
                return logic(wanted, instance("specialize", universal, x), *shown)
        return None

    def has_points(bound: Term) -> Term:
        def lacks(x: Term) -> Term:
            return no(make("and", lt(bound, apply(approach.growing, x)), eq(0, 0)))

        return no(every(approach.domain, lacks))

    positive = Term("interval", (ZERO, INFINITY), "()")
    with context.effort.without_notes():
        points = need(goals.for_all(context, every(positive, has_points, "M"), some_point))
    always = Term("lambda", (eq(0, 0),), None, "x")
    return by_lemma(context, "often-from-points", [points], A=always, **approach.names)
