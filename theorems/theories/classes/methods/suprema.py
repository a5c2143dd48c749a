"""Suprema: upper bounds, least upper bounds, and members that come close."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, combinations
from typing import cast

from theorems.kernel import Proof, Refused
from theorems.prover import (
    arithmetic,
    binders,
    goals,
    hypotheses,
    instances,
    intervals,
    limits,
    normal,
    witnesses,
)
from theorems.prover.algebra import all_atoms, atoms_of, linear_in, solutions, tidy, total, unknowns
from theorems.prover.clauses import clauses_of, followed
from theorems.prover.context import Context
from theorems.prover.patterns import matched
from theorems.prover.proofs import Stuck, derive, generalize, instance, logic, need, right
from theorems.terms.binding import apply
from theorems.terms.formulas import eq, finite, le, lt, no, nonempty
from theorems.terms.term import ZERO, Symbol, Term, make
from theorems.theories.reals.calculus import derivative
from theorems.theories.reals.methods import magnitude


def _is_bound(supremum: Term) -> Term:
    domain, f = supremum.args
    return make("forall", domain, Term("lambda", (le(f.args[0], supremum),), None, f.hint))


def bounded_by_supremum(goal: Term) -> Term | None:
    """The supremum, if `goal` says that it is an upper bound, as its definedness does."""
    body = goal.args[1].args[0]
    is_sup = body.op == "le" and body.args[1].op == "sup" and not body.args[1].loose
    return body.args[1] if is_sup and _is_bound(body.args[1]) == goal else None


def stationary_points(supremum: Term) -> list[Term]:
    """Where the derivative vanishes, of a function of a real number."""
    x = Symbol("point~0")()
    with suppress(Refused):
        if supremum.args[0].op in ("reals", "interval"):
            return solutions(tidy(derivative(apply(supremum.args[1], x), x)), x)
    return []


def _instances(context: Context, goal: Term) -> Iterator[Proof]:
    """A for-all that mentions the supremum says that it has a value. Its other names become 0."""
    for fact in context.universals if context.effort.is_quantified else ():
        for clause in (c for c in clauses_of(fact.conclusion) if c.head.op == "forall"):
            if clause.path and (found := matched(context.effort, clause.head, goal, {})):
                values = {**dict.fromkeys(clause.variables, ZERO), **found[0]}
                steps = followed(context, fact, clause, values, 0)
                yield from (proof for proof in steps if proof.conclusion == goal)


def _stated_bounds(context: Context, supremum: Term, rule: str) -> Iterator[Proof]:
    """A rule's instance at each bound that a for-all gives for the supremum's very function."""
    domain, f = supremum.args
    for fact in (fact for fact in context.universals if fact.conclusion.args[0] == domain):
        x, inside = context.inside(domain, f.hint)
        body = apply(f, x)
        for part in hypotheses.conjuncts(apply(fact.conclusion.args[1], x)):
            low, high = part.args if part.op in ("le", "lt") else (ZERO, ZERO)
            bound = high if body == low else -low if body == -high else x
            if x.data not in bound.symbols:
                at = goals.by_rule(inside, "specialize", fact.conclusion, x, given=[fact])
                each = derive(le(body, bound), logic(part, at), opaque=(low, high))
                yield goals.by_rule(
                    context, rule, supremum, bound, given=[generalize(x, domain, each)]
                )


def of_reals(term: Term) -> list[Term]:
    """The suprema over a set of reals that is written out."""
    suprema = (atom for atom in atoms_of(term) if atom.op == "sup")
    return [atom for atom in suprema if atom.args[0].op in ("reals", "interval", "filter")]


def as_numbers(context: Context, goal: Term, depth: int) -> Proof | None:
    """From what the facts say of the suprema, with no look at the functions inside."""
    found = (_stated_bounds(context, atom, "least_upper_bound") for atom in of_reals(goal))
    relations = (f for f in context.facts if f.conclusion.op in ("le", "lt", "eq"))
    facts = arithmetic.selections([*relations, *chain.from_iterable(found)], goal)[-1]
    return arithmetic.ask(context, goal, facts, limits.Z3_QUICK)


def upper_bound(context: Context, supremum: Term) -> Proof:
    """Every value is at most the supremum, since the set is finite or the function is bounded."""
    goal = _is_bound(supremum)
    for ancestor in context.ancestors():
        if found := ancestor.cache.get(("upper bound", supremum)):
            return cast(Proof, found)

    def search() -> Proof | None:
        if goals.quickly(context, finite(supremum.args[0])):
            return logic(goal, goals.by_rule(context, "maximum", supremum))
        with suppress(Stuck):
            stated = _stated_bounds(context, supremum, "upper_bound")
            if found := next(chain(_instances(context, goal), stated), None):
                return found
        x, inside, body = binders.opened(context.shallow(), supremum)
        with suppress(Stuck):
            size = magnitude.magnitude(inside, body, frozenset([x.data]))
            each = generalize(x, supremum.args[0], logic(size.conclusion.args[1], size))
            return instance("upper_bound", supremum, magnitude.bound_of(size), given=[each])
        x, inside, body = binders.opened(context, supremum)
        with suppress(Stuck):
            reduced = right(normal.normal(inside, body))
            bound = intervals.interval(inside, reduced, intervals.mentions(x))[1]
            if bound is not None:
                return goals.by_rule(context, "upper_bound", supremum, bound, depth=1)
        if proof := goals.by_arithmetic(inside, le(body, supremum)):
            return generalize(x, supremum.args[0], proof)
        values = (apply(supremum.args[1], point) for point in stationary_points(supremum))
        for bound in (ZERO, *values):
            with suppress(Stuck):
                return goals.by_rule(context, "upper_bound", supremum, bound, depth=bound != ZERO)
        return None

    with context.effort.on_the_side():
        return need(context.known.get(goal) or context.once(("upper bound", supremum), search))


def with_upper_bounds(context: Context, term: Term) -> Context:
    """Know that each supremum at hand is at least its value at each member at hand."""
    found = []
    for formula in (term, *(() if context.effort.aside else context.cases())):
        for atom in all_atoms(formula):
            if atom.op == "sup":
                with suppress(Stuck):
                    found.append(upper_bound(context, atom))
    found += _equal_suprema(context.shallow(), term)
    return instances.for_term(context.knowing(found, is_routine=True), term)


def _equal_suprema(context: Context, term: Term) -> Iterator[Proof]:
    """Those of one function that is written in two ways, such as abs(a - b) and abs(b - a)."""
    for a, b in combinations((atom for atom in all_atoms(term) if atom.op == "sup"), 2):
        if a.args[0] == b.args[0] and {*unknowns(a.args[1].args[0])} == {
            *unknowns(b.args[1].args[0])
        }:
            x, inside, body = binders.opened(context, a)
            if same := normal.equal(inside, body, apply(b.args[1], x)):
                yield binders.with_equal_body(a, x, same)


def subadditive(context: Context, supremum: Term, parts: Sequence[Term]) -> Proof:
    """It is at most the sum of the suprema whose functions add up to its own. Raises Stuck."""
    domain, (x, inside, body) = supremum.args[0], binders.opened(context, supremum)
    values = [apply(part.args[1], x) for part in parts]
    facts = [need(normal.equal(inside, body, total(values)))]
    for bound in (upper_bound(context, part) for part in parts):
        facts.append(goals.by_rule(inside, "specialize", bound.conclusion, x, given=[bound]))
    each = derive(le(body, total(parts)), *facts, opaque=(body, *values))
    given = [generalize(x, domain, each)]
    return goals.by_rule(context, "least_upper_bound", supremum, total(parts), given=given)


def slope_in(context: Context, term: Term, supremum: Term) -> tuple[int, Term] | None:
    """The sign with which `term` moves with the supremum, and the value at which it is 0."""
    line = linear_in(term, supremum)
    found = line and arithmetic.sign(context, line[0], weak=False)
    return (found[0], tidy(-line[1] / line[0])) if line and found else None


def attained(context: Context, supremum: Term) -> Proof:
    facts = goals.by_rule(context, "maximum", supremum)
    some = need(goals.quickly(context, nonempty(supremum.args[0])))
    return logic(facts.conclusion.args[1].args[1], facts, some)


def maximizer(context: Context, supremum: Term) -> tuple[list[Proof], Term]:
    """That a member is in the finite set and that the supremum is its value, and that member."""
    missed = attained(context, supremum)
    reached, member = (
        witnesses.witness(missed),
        witnesses.counterexample_to(missed.conclusion.args[0]),
    )
    informed, largest = context.knowing([reached]), upper_bound(context, supremum)
    below = goals.by_rule(informed, "specialize", largest.conclusion, member, given=[largest])
    value = apply(supremum.args[1], member)
    return [reached, derive(eq(supremum, value), reached, below, opaque=(supremum, value))], member


def _witnesses(context: Context, term: Term, of_goal: bool) -> Iterator[Proof]:
    facts = [fact.conclusion for fact in hypotheses.usable(context, term, wide=True)]
    relations = [f for f in facts if f.op in ("le", "lt", "eq")]
    for formula in [*relations, *[le(term, 0)] * of_goal]:
        gap = formula.args[1] - formula.args[0]
        for supremum in (atom for atom in all_atoms(gap) if atom.op == "sup"):
            with suppress(Stuck):
                yield upper_bound(context, supremum)
                slope = slope_in(context, gap, supremum)
                is_instance = formula.args[1] == supremum and "some" in {
                    t.op for t in formula.args[0].subterms()
                }
                if (slope and slope[0] < 0 and formula.op != "eq") or is_instance:
                    continue
                if goals.quickly(context, finite(supremum.args[0])):
                    yield attained(context, supremum)
                elif slope and formula.op == "lt":
                    some = need(goals.quickly(context, nonempty(supremum.args[0])))
                    least = instance("least_upper_bound", supremum, slope[1], given=[some])
                    exceeds = need(
                        arithmetic.closes(context, no(le(supremum, slope[1])), wide=True)
                    )
                    yield logic(no(least.conclusion.args[0]), least, exceeds)


def with_witnesses(context: Context, term: Term, of_goal: bool) -> Context:
    """Name a member that attains, or comes close to, each supremum that is known to be large."""

    def extend() -> Context:
        result = context.knowing(list(_witnesses(context.shallow(), term, of_goal)))
        result.cache["witnesses", term] = result
        return result

    return context.remember(("witnesses", term), extend)


def _unless_it_vanishes(context: Context, term: Term, supremum: Term) -> Term | None:
    """That the supremum's coefficient is negative, where it is only known not to be positive."""
    line = linear_in(term, supremum)
    if not line or not arithmetic.by_factors(context, -line[0], False):
        return None
    case = lt(line[0], 0)
    return None if case in context.known or no(case) in context.known else case


def by_least_upper_bound(context: Context, goal: Term, depth: int) -> Proof | None:
    """A supremum is at most a bound if each value is."""
    term, strict = goal.args[1], goal.op == "lt"
    suprema = [atom for atom in atoms_of(term) if atom.op == "sup"]
    for supremum in suprema if not strict else ():
        slope = slope_in(context, term, supremum)
        case = None if slope or not depth else _unless_it_vanishes(context, term, supremum)
        if case is not None:
            again = partial(goals.deepening, goal=goal, depth=depth)
            return goals.by_cases(context, goal, case, again)
        if not slope or slope[0] > 0:
            continue
        domain, others = supremum.args[0], [atom for atom in suprema if atom != supremum]
        informed = context.knowing([upper_bound(context, other) for other in others])
        x, inside = informed.inside(domain, supremum.args[1].hint)
        traces = [
            s.args[0] for s in others if s.args[0].op == "trace" and s.args[0].args[0] == domain
        ]
        inside = inside.knowing([goals.by_rule(inside, "trace_represents", t, x) for t in traces])
        each = le(apply(supremum.args[1], x), slope[1])
        if proof := goals.deepening(inside, each, depth):
            given = [need(goals.quickly(context, nonempty(domain))), generalize(x, domain, proof)]
            least = instance("least_upper_bound", supremum, slope[1], given=given)
            line = linear_in(term, supremum)
            assert line is not None
            negative = need(arithmetic.by_factors(context, -line[0], True))
            parts = normal.by_ring(context, term, -line[0] * (slope[1] - supremum))
            hidden = term, line[0], slope[1], supremum
            return derive(goal, least, negative, parts, opaque=hidden)
        context.effort.note_failure(each, inside.known)
    return None
