"""Convergence in probability and almost surely: a sequence of events is covered by rare ones."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from theorems.kernel import Proof, Refused
from theorems.prover import citable, goals, limits
from theorems.prover.algebra import total
from theorems.prover.clauses import Clause, by_lemma, clauses_of, followed
from theorems.prover.context import Context
from theorems.prover.hypotheses import conjuncts
from theorems.prover.ordering import in_order
from theorems.prover.patterns import Values
from theorems.prover.proofs import (
    Stuck,
    assume,
    derive,
    discharge,
    generalize,
    instance,
    need,
)
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply, bind, substitute
from theorems.terms.formulas import both, eq, every, function, implies, le, no
from theorems.terms.term import INTEGERS, ONE, OUTCOMES, ZERO, Sort, Symbol, Term, make
from theorems.theories.analysis.methods import laws, tails
from theorems.theories.analysis.methods.known import Limit, lifted, valued
from theorems.theories.analysis.methods.series import ALONG, Series
from theorems.theories.analysis.methods.tails import Approach
from theorems.theories.probability.methods import chances
from theorems.theories.probability.methods.chances import Event, event_of


class Rare(NamedTuple):
    """`each` is n -> P(A(n)). `proof` says that its limit is 0, or that `never_often` is."""

    each: Term
    proof: Proof
    never_often: Term | None = None


# Whether it starts from a bound, the sequence that it is about, and what shows that to be rare.
Way = tuple[bool, Term, Callable[[], Rare]]


def _vanishing(formula: Term) -> Term | None:
    """The function n -> P(A(n)) of which a formula says that it tends to 0."""
    match formula:
        case Term("eq", (Term("lim", (_, each, _)) as limit, Term("number", _, 0))):
            if Approach.of(limit).widest == ALONG and event_of(each.args[0]) is not None:
                return each
    return None


def _finitely_often(formula: Term) -> Term | None:
    """The function n -> P(A(n)), if a formula says that almost surely A(n) fails eventually."""
    is_null = formula.op in ("eq", "le") and formula.args[1] == ZERO
    return chances.each_of(formula.args[0]) if is_null else None


def _summable(formula: Term) -> Series | None:
    """The series of probabilities of which a formula says that it converges."""
    return chances.series_of(formula) if formula.op == "converges" else None


def _series(each: Term, start: Term) -> Term:
    return ALONG.around("converges", Series(start, each).sums)


def _by_borel_cantelli(context: Context, summable: Proof) -> Rare:
    if (found := _summable(summable.conclusion)) is None:
        raise Stuck
    (start, each), name = found, "summable-events-are-rare"
    often = chances.often(each)
    return Rare(each, chances.by_indicators(context, name, each, often, [summable], m=start), often)


def _in_probability(context: Context, rare: Rare) -> Rare:
    if rare.never_often is None:
        return rare
    often = chances.often(rare.each)
    null = rare.proof
    if often != rare.never_often:
        null = chances.covered(context, Event(often), [Event(rare.never_often)], 1)
    given = [derive(le(often, 0), null, rare.proof, opaque=(often, rare.never_often))]
    name = "rare-events-become-unlikely"
    return Rare(rare.each, chances.by_indicators(context, name, rare.each, often, given))


def _from_a_bound(context: Context, bound: Term, is_sure: bool, depth: int) -> Rare:
    """`bound` is n -> P(A(n)) <= b(n), which holds eventually."""
    each, sizes = (lifted(bound, side) for side in bound.args[0].args)
    if is_sure:
        larger = need(goals.deepening(context, _series(sizes, ONE), depth))
    else:
        larger = _null_limit(context, sizes, depth)
    below = _in_size(context, tails.eventually(context, ALONG.around("eventually", bound), depth))
    if not is_sure:
        return Rare(each, _squeezed(context, each, larger, below))
    values = {"a": each, "b": sizes, "m": ONE, "p": ONE}
    return _by_borel_cantelli(
        context, by_lemma(context, "series-dominated", [larger, below], **values)
    )


def _null_limit(context: Context, sizes: Term, depth: int) -> Proof:
    limit = laws.limit_of(context, ALONG, sizes, depth)
    if limit.infinity:
        raise Stuck
    return valued(limit, need(goals.prove(context, eq(limit.value, ZERO), 0))).proof


def _in_size(context: Context, below: Proof) -> Proof:
    """From P(A(n)) <= b(n) eventually, the same of its absolute value."""
    bound = below.conclusion.args[1]
    n, _ = context.inside(INTEGERS, "n")
    at_n = apply(bound, n)
    chance, size = at_n.args
    wanted = le(make("abs", chance), size)
    each = derive(implies(at_n, wanted), chances.in_range(context, chance), opaque=at_n.args)
    return _following(context, below, n, each)


def _following(context: Context, late: Proof, n: Term, each: Proof) -> Proof:
    values = {"A": late.conclusion.args[1], "B": bind(n.data, each.conclusion.args[1], "n")}
    given = [late, generalize(n, INTEGERS, each)]
    return by_lemma(context, "eventually-monotone", given, **values, **ALONG.names)


def _squeezed(context: Context, each: Term, larger: Proof, below: Proof) -> Proof:
    n, _ = context.inside(INTEGERS, "n")
    size, bound = (at_n := apply(below.conclusion.args[1], n)).args
    wanted = le(make("abs", size.args[0] - 0), bound)
    near = _following(context, below, n, derive(implies(at_n, wanted), opaque=(*size.args, bound)))
    values = {"f": each, "h": Limit.of(larger).function, "L": ZERO, **ALONG.names}
    return by_lemma(context, "squeeze", [larger, near], **values)


def _ways(context: Context, level: Term, is_sure: bool, depth: int) -> Iterator[Way]:
    """What the facts say of sequences of events, with `level` for any real that they are for."""

    def stated(fact: Proof, clause: Clause, values: Values, head: Term) -> Rare:
        steps = [fact, *followed(context, fact, clause, values, 1)]
        if steps[-1].conclusion != head:
            raise Stuck
        return _as_rare(context.knowing(steps), steps[-1], depth)

    for fact in (*context.facts, *context.universals):
        if all(event_of(part) is None for part in fact.conclusion.subterms()):
            continue
        for clause in clauses_of(fact.conclusion):
            reals = [s for s in clause.variables if s.sort == Sort.REAL]
            indices = [s for s in clause.variables if s.sort == Sort.INTEGER]
            if reals[1:] or len(reals) + len(indices) < len(clause.variables):
                continue
            values = dict.fromkeys(reals, level)
            head = substitute(clause.head, values)
            if len(indices) == 1 and head.op == "le" and event_of(head.args[0]) is not None:
                if indices[0] in head.args[0].symbols:
                    bound = bind(indices[0], head, "n")
                    each = lifted(bound, bound.args[0].args[0])
                    yield True, each, partial(_from_a_bound, context, bound, is_sure, depth)
            elif not indices and (told := _told(head, is_sure)) is not None:
                yield False, told, partial(stated, fact, clause, values, head)


def _rare(context: Context, wanted: Term, level: Term, is_sure: bool, depth: int) -> list[Rare]:
    """The wanted sequence if it is known to be rare, and else all that are. A bound comes last."""
    found: dict[Term, Rare] = {}
    ways = _ways(context, level, is_sure, depth)
    for _, each, way in sorted(ways, key=lambda way: (way[1] != wanted, way[0])):
        if each not in found and wanted not in found:
            with suppress(Stuck, Refused):
                found[each] = way()
    return list(found.values())


def _told(formula: Term, is_sure: bool) -> Term | None:
    """The sequence of events that a formula says to be rare enough."""
    if series := _summable(formula):
        return series.summand
    each = _finitely_often(formula)
    return _vanishing(formula) if each is None and not is_sure else each


def _as_rare(context: Context, fact: Proof, depth: int) -> Rare:
    if (each := _vanishing(fact.conclusion)) is not None:
        return Rare(each, _null_limit(context, each, depth))
    if (each := _finitely_often(fact.conclusion)) is not None:
        return Rare(each, fact, fact.conclusion.args[0])
    return _by_borel_cantelli(context, fact)


def _near(context: Context, level: Term) -> list[Proof]:
    """That each sequence of numbers with a known limit is eventually within `level` of it."""
    found = []
    for limit in laws.known_limits(context, ALONG):
        is_series = Series.of(limit.approach, limit.function) is not None
        if not (limit.infinity or is_series) and event_of(limit.function.args[0]) is None:
            with suppress(Stuck, Refused):
                values = {"f": limit.function, "L": limit.value, "eps": level}
                names = limit.approach.names
                found.append(
                    by_lemma(context, "limit-is-near", [limit.proof], 1, **values, **names)
                )
    return found


def _levels(context: Context, each: Term) -> list[Term]:
    """What the known sequences should be within, for that of the goal to be within its bound."""
    opened = [x.data for x in context.variables()]
    taken = (
        citable.fitted(Symbol(name), value, opened)
        for name, value in context.effort.taken
        if name == "eps"
    )
    if chosen := [level for level in taken if level is not None]:
        return chosen
    event = each.args[0].args[0].args[0].args[0]
    sides = event.args if event.op in ("le", "lt") else ()
    eps = next((side for side in sides if not side.loose and side != ZERO), ONE)
    numbers = [s() for s in in_order(each.symbols - eps.symbols) if not s.arguments]
    scale = total([ONE, *(make("abs", x) for x in numbers)])
    small = eps / limits.SMALLER_LEVEL
    return [eps, small, make("min", small, ONE / limits.SMALLER_LEVEL) ** 2 / scale]


def _unlikely(context: Context, each: Term, level: Term, depth: int) -> Proof:
    """That n -> P(A(n)) tends to 0."""
    found = {r.each: r for r in _rare(context, each, level, False, depth)}
    if each in found:
        return _in_probability(context, found[each]).proof
    rare, near = [_in_probability(context, r) for r in found.values()], _near(context, level)
    depth = depth if rare or near else 0

    def events(n: Term) -> list[Event]:
        return [Event(apply(f, n)) for f in (each, *found)]

    def covered(n: Term, w: Term) -> Term:
        own, *others = (no(event.at(w)) for event in events(n))
        return implies(both(*others), own)

    always = function(Sort.INTEGER, lambda n: every(OUTCOMES, partial(covered, n), "ω"), "n")
    informed = chances.without_chances(context).knowing(near)
    late = tails.eventually(informed, ALONG.around("eventually", always), depth)
    n, at_n = context.inside(INTEGERS, "n")
    w, _ = at_n.inside(OUTCOMES, "ω")
    given, (own, *others) = apply(always, n), events(n)
    covers = instance("specialize", given, w, given=[assume(given)])
    bound = discharge(given, chances.union(at_n, own, others, w, covers))
    below = _following(context, late, n, bound)
    sizes = lifted(always, below.conclusion.args[1].args[0].args[1])
    larger = _null_limit(context.knowing(r.proof for r in rare), sizes, 0)
    return _squeezed(context, each, larger, _in_size(context, below))


def _tends_to_zero(context: Context, goal: Term, depth: int) -> Proof | None:
    claim = conjuncts(goal)[-1]
    if (each := _vanishing(claim)) is None:
        return None
    attempts = [partial(_unlikely, context, each, level, depth) for level in _levels(context, each)]
    with context.effort.without_notes():
        found = need(context.effort.race(attempts, *limits.LEVEL_SHARES[:depth]))
    informed = context.knowing([found])
    limit = laws.limit_of(informed, Approach.of(claim.args[0]), each, depth)
    return goals.prove(informed.knowing([limit.proof]), goal, depth)


def _never_often(context: Context, goal: Term, depth: int) -> Proof | None:
    chance = goal.args[0]
    if (each := _finitely_often(goal)) is None:
        return None

    def from_events(rare: list[Rare], level: Term | None) -> Proof:
        nulls = {r.never_often: r.proof for r in rare if r.never_often is not None}
        if chance in nulls:
            facts = [nulls[chance]]
        else:
            informed = context if level is None else context.knowing(_near(context, level))
            if not nulls and informed is context:
                raise Stuck
            others = [*map(Event, nulls)]
            facts = [chances.covered(informed, Event(chance), others, depth), *nulls.values()]
        return derive(goal, *facts, chances.in_range(context, chance), opaque=(chance, *nulls))

    def at_level(level: Term) -> Proof:
        return from_events(_rare(context, each, level, True, depth), level)

    def by_its_series() -> Proof:
        summable = need(goals.deepening(context, _series(each, ONE), depth))
        return from_events([_by_borel_cantelli(context, summable)], None)

    attempts: list[Callable[[], Proof]] = [partial(at_level, x) for x in _levels(context, each)]
    attempts.append(by_its_series)
    with context.effort.without_notes():
        return context.effort.race(attempts, *limits.LEVEL_SHARES[:depth])


def _late_event(goal: Term) -> Term | None:
    """If a goal says that A holds eventually with probability 1: the probability that it fails."""
    ways = [goal.args, goal.args[::-1]][: 1 + (goal.op == "eq")]
    for event in (event_of(chance) for one, chance in ways if one == ONE):
        if event is not None and event.op == "eventually":
            return make("E", Term("lambda", (make("indicator", no(event)),), None, "ω"))
    return None


def _surely_late(context: Context, goal: Term, depth: int) -> Proof | None:
    if (fails := _late_event(goal)) is None:
        return None
    null, chance = need(goals.prove(context, eq(fails, 0), depth)), goal.args[goal.args[0] == ONE]
    cover = chances.covered(context, Event(chance, True), [Event(fails)], 0)
    return derive(goal, null, cover, chances.in_range(context, chance), opaque=(chance, fails))


def _is_sure(context: Context, goal: Term) -> bool:
    return context.names_witnesses and _late_event(goal) is not None


def _is_in_probability(context: Context, goal: Term) -> bool:
    claim = conjuncts(goal)[-1] if goal.args else goal
    is_new = context.names_witnesses and claim not in context.known
    return is_new and _vanishing(claim) is not None


def _is_almost_sure(context: Context, goal: Term) -> bool:
    return context.names_witnesses and _finitely_often(goal) is not None


_LOGIC = Stage.LOGIC
TABLE = Table(
    [
        Method("in probability", _LOGIC, 16, _tends_to_zero, ("and", "eq"), _is_in_probability, 1),
        Method("almost surely", _LOGIC, 16, _never_often, ("eq", "le"), _is_almost_sure, 1),
        Method("eventually, surely", _LOGIC, 26, _surely_late, ("eq", "le"), _is_sure, 1),
    ]
)
