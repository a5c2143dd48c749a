"""Bounds on the probability of an event with a quantifier: inclusions, unions and null events."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from theorems.kernel import Proof, Refused
from theorems.prover import arithmetic, goals, limits
from theorems.prover.algebra import all_atoms, atoms_of, linear_in
from theorems.prover.context import Context
from theorems.prover.hypotheses import conjuncts
from theorems.prover.proofs import (
    Stuck,
    assume,
    derive,
    discharge,
    generalize,
    instance,
    logic,
    need,
)
from theorems.prover.table import Method, Preparation, Stage, Table
from theorems.terms.binding import apply, bind
from theorems.terms.formulas import both, eq, exists, implies, le, no
from theorems.terms.term import ONE, OUTCOMES, ZERO, Term, make
from theorems.theories.probability.methods import chances
from theorems.theories.probability.methods.chances import Event, event_of
from theorems.theories.sums.methods import merging

_RELATIONS = ("le", "lt", "eq")


def _chances_in(formula: Term) -> list[Term]:
    return [atom for atom in atoms_of(formula) if event_of(atom) is not None]


def _is_quantified(chance: Term) -> bool:
    return chances.is_quantified(chance.args[0].args[0].args[0])


def _bounded(context: Context, relation: Term, chance: Term) -> Event | None:
    """The event, or its complement, of which the relation says that it is unlikely."""
    line = linear_in(relation.args[1] - relation.args[0], chance)
    if line and relation.op == "eq":
        is_sure = ONE in relation.args
        return Event(chance, is_sure) if is_sure or ZERO in relation.args else None
    slope = line and arithmetic.sign(context.shallow(), line[0])
    return Event(chance, slope[0] > 0) if slope and slope[0] else None


def _is_null(relation: Term, event: Event) -> bool:
    return {*relation.args} == {event.chance, ONE if event.is_complement else ZERO}


def _unlikely(context: Context) -> Iterator[tuple[Event, Proof]]:
    for fact in reversed(context.facts):
        found = _chances_in(fact.conclusion) if fact.conclusion.op in _RELATIONS else []
        if len(found) == 1 and (event := _bounded(context, fact.conclusion, found[0])):
            yield event, fact


def _null_unions(context: Context) -> Iterator[tuple[Event, Proof]]:
    """Where each of a sequence of events has probability 0, so has their union."""
    for fact in context.universals:
        indices, body = fact.conclusion.args
        claim = conjuncts(body.args[0])[-1]
        if indices.op == "onward" and claim.op in ("le", "eq") and claim.args[1] == ZERO:
            if event_of(claim.args[0]) is None:
                continue
            each, (n, inside) = body.with_args(claim.args[:1]), context.inside(indices, "n")
            with suppress(Stuck, Refused):
                at_n = goals.by_rule(inside, "specialize", fact.conclusion, n, given=[fact])
                null = logic(apply(body.with_args((claim,)), n), at_n)
                given = [generalize(n, indices, derive(le(apply(each, n), 0), null))]
                union, name = chances.some_of(each, indices), "countably-many-null-events"
                null = chances.by_indicators(context, name, each, union, given, m=indices.args[0])
                yield Event(union), null


def _concluded(context: Context, goal: Term, facts: list[Proof]) -> Proof:
    ranges = [chances.in_range(context, chance) for chance in _chances_in(goal)]
    informed = context.knowing([*facts, *ranges]).shallow()
    return need(arithmetic.as_written(informed, goal) or goals.by_arithmetic(informed, goal))


def _by_covering(context: Context, goal: Term, depth: int) -> Proof | None:
    """The event happens only if one does that is known to be unlikely."""
    (chance,) = _chances_in(goal)
    if (event := _bounded(context, goal, chance)) is None:
        return None
    known = [*_unlikely(context), *_null_unions(context)]
    nulls = [pair for pair in known if _is_null(pair[1].conclusion, pair[0])]
    others = [] if _is_null(goal, event) else [pair for pair in known if pair not in nulls]
    choices = [*([pair] for pair in others[: limits.UNION_SUBSETS]), *[others] * (len(others) > 1)]

    def attempt(some: list[tuple[Event, Proof]]) -> Proof:
        cover = chances.covered(context, event, [each for each, _ in some], depth)
        return _concluded(context, goal, [cover, *(fact for _, fact in some)])

    attempts = [partial(attempt, nulls + some) for some in (*choices, [])]
    return context.effort.race(attempts, *limits.WITNESS_SHARES[: depth + 1])


def _has_one_event(context: Context, goal: Term) -> bool:
    if not context.names_witnesses or len(found := _chances_in(goal)) != 1:
        return False
    facts = [f.conclusion for f in context.facts if f.conclusion.op in _RELATIONS]
    facts += [conjuncts(u.conclusion.args[1].args[0])[-1] for u in context.universals]
    sides = (side for fact in facts for side in fact.args if event_of(side) is not None)
    return _is_quantified(found[0]) or any(map(_is_quantified, sides))


def _by_inclusion(context: Context, goal: Term, depth: int) -> Proof | None:
    """The goal compares the probability of one event with those of others."""
    found = _chances_in(goal)
    if goal.op == "eq" and len(found) == 2:
        ways = (need(_by_inclusion(context, le(*s), depth)) for s in (goal.args, goal.args[::-1]))
        return derive(goal, *ways, opaque=tuple(found))
    events = [event for chance in found if (event := _bounded(context, goal, chance))]
    if len(events) < len(found):
        return None
    first, *rest = sorted(events, key=lambda event: event.is_complement)
    others = [Event(event.chance, not event.is_complement) for event in rest]
    return _concluded(context, goal, [chances.covered(context, first, others, depth)])


def _has_events(context: Context, goal: Term) -> bool:
    found = _chances_in(goal) if context.names_witnesses else []
    return len(found) > 1 and any(map(_is_quantified, found))


def _summed(total: Term) -> tuple[Term, Term] | None:
    """The indices and the terms of a sum or a series of probabilities."""
    if series := chances.series_of(total):
        return make("onward", series.start), series.summand
    is_finite = total.op == "sum" and event_of(total.args[1].args[0]) is not None
    return (total.args[0], total.args[1]) if is_finite else None


def _finite_union(context: Context, event: Event, total: Term, depth: int) -> Proof:
    (indices, each), (w, inside) = total.args, chances.outcome(context)
    k, at_k = inside.inside(indices, each.hint)
    count = make("sum", indices, bind(k.data, make("indicator", Event(apply(each, k)).at(w))))
    some = exists(indices, lambda i: Event(apply(each, i)).at(w), each.hint)
    covers = chances.implication(inside, [event.at(w)], some, depth)
    signs = generalize(k, indices, derive(le(0, apply(count.args[1], k))))
    below = goals.by_rule(at_k, "term_below_sum", count, k, given=[signs])
    lacks = derive(implies(no(le(1, count)), apply(some.args[0].args[1], k)), below)
    none = generalize(k, indices, logic(lacks.conclusion.args[1], lacks, assume(no(le(1, count)))))
    counted = logic(implies(event.at(w), le(1, count)), covers, discharge(no(le(1, count)), none))
    sign = -ONE if event.is_complement else ONE
    parts = (ONE, bind(w.data, count, "ω")), (-sign, event.chance.args[0])
    merger = merging.Merger(event.chance, -ONE if event.is_complement else ZERO, parts)
    facts = counted, instance("nonnegative", count, given=[signs])
    gap = merging.from_bodies(context, merger, w, derive(le(0, merger.at(w)), *facts))
    swapped = goals.by_rule(context, "swap", total)
    return derive(le(event.probability, total), gap, swapped)


def _by_union_bound(context: Context, goal: Term, depth: int) -> Proof | None:
    (chance,) = _chances_in(goal)
    total, (indices, each) = next((a, found) for a in atoms_of(goal) if (found := _summed(a)))
    if (event := _bounded(context, goal, chance)) is None:
        return None
    if total.op == "sum":
        return _concluded(context, goal, [_finite_union(context, event, total, depth)])
    union = chances.some_of(each, indices)
    cover = chances.covered(context, event, [Event(union)], depth)
    given = [need(goals.deepening(context, make("converges", *total.args), depth))]
    name = "countable-union-bound"
    bound = chances.by_indicators(context, name, each, union, given, m=indices.args[0])
    return _concluded(context, goal, [cover, bound])


def _has_a_total(context: Context, goal: Term) -> bool:
    found = _chances_in(goal) if context.names_witnesses else []
    totals = [atom for atom in atoms_of(goal) if _summed(atom)] if len(found) == 1 else []
    return len(totals) == 1 and (totals[0].op == "lim" or _is_quantified(found[0]))


def _decided(context: Context, goal: Term, depth: int) -> Proof | None:
    """An event has a truth value: where its terms have values and it is not false, it is true."""
    w, inside = chances.outcome(chances.without_cases(context))
    surely = goal.args[0] if goal.op == "or" else goal
    if (options := _truth_values(surely)) is None:
        return None
    true, false = (apply(surely.args[1].with_args((option,)), w) for option in options)
    always, never = true.args[1], false.args[0].args[1]
    lacking = conjuncts(chances.opposite(never.args[0]))
    shared = [part for part in conjuncts(always.args[0]) if part in lacking]
    if not shared:
        return None
    has_values = true.with_args((true.args[0], always.with_args((both(*shared),)), *true.args[2:]))
    found = need(goals.deepening(inside, has_values, depth))
    follows = chances.likewise(inside, false.args[0], true, found)
    return logic(goal, generalize(w, OUTCOMES, logic(make("or", true, false), follows)))


def _truth_values(goal: Term) -> tuple[Term, ...] | None:
    match goal.args[0] if goal.op == "or" and goal.args else goal:
        case Term("forall", (Term("outcomes"), Term(_, (Term("or", (true, false)),)))):
            if true.op in ("forall", "eventually") and chances.opposite(false).op == true.op:
                return (true, false) if false.op == "not" else None
    return None


def _with_indicators(context: Context, goal: Term) -> Context:
    """Arithmetic is not shown a for-all, but can use the value of its indicator."""
    found = []
    for atom in all_atoms(goal) if context.effort.is_quantified else ():
        if atom.op == "indicator" and chances.is_quantified(event := atom.args[0]):
            for value, condition in enumerate((chances.opposite(event), event)):
                if condition in context.known:
                    found.append(derive(eq(atom, value), context.known[condition]))
    return context.knowing(found)


_LOGIC = Stage.LOGIC
TABLE = Table(
    [
        Method("decided", _LOGIC, 10, _decided, ("or", "forall"), lambda _, g: _truth_values(g)),
        Method("countable union bound", _LOGIC, 16, _by_union_bound, ("le",), _has_a_total, 1),
        Method("inclusion of events", _LOGIC, 16, _by_inclusion, ("le", "eq"), _has_events, 1),
        Method("unlikely events", _LOGIC, 27, _by_covering, _RELATIONS, _has_one_event, 1),
    ],
    [Preparation(Stage.RELATION, 30, _with_indicators)],
)
