"""Bounds on the probability of an inequality, with the sums and means in it taken as numbers."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, islice
from typing import NamedTuple

from theorems.kernel import Proof, Refused
from theorems.prover import (
    arithmetic,
    binders,
    goals,
    hypotheses,
    inequalities,
    instances,
    intervals,
    limits,
    normal,
)
from theorems.prover.algebra import (
    all_atoms,
    atoms_of,
    has_binder,
    linear_in,
    solutions,
    tidy,
    total,
)
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, derive, discharge, instance, need, right
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply, bind, replace
from theorems.terms.formulas import finite, le, lt
from theorems.terms.term import ONE, OUTCOMES, ZERO, Sort, Term, make
from theorems.theories.reals.calculus import derivative
from theorems.theories.sums.methods import merging, weighting
from theorems.theories.sums.rules import body_of, with_body


def _event(atom: Term) -> Term | None:
    """The inequality of which `atom` is the probability, with the outcome loose."""
    match atom:
        case Term("E", (Term(_, (Term("indicator", (Term("le" | "lt") as event,)),)), *_)):
            return event
    return None


def _probabilities(goal: Term) -> list[Term]:
    return [atom for atom in atoms_of(goal) if _event(atom) is not None]


def _by_inclusion(context: Context, goal: Term, depth: int) -> Proof | None:
    """One event implies the other."""
    small, large = sorted(_probabilities(goal), key=lambda p: _slope(context, goal, p))
    x, inside, body = binders.opened(context.shallow(), small)
    (first,), (second,) = body.args, apply(body_of(large), x).args
    inside = instances.for_term(inside, second)
    own = {*all_atoms(first), *all_atoms(second)}
    inside = inside.forgetting(
        lambda f: has_binder(f) and not any(a in own and has_binder(a) for a in all_atoms(f))
    )
    with context.effort.without_notes():
        implied = need(goals.prove(inside.assuming(first), second, depth))
    merger = merging.Merger(small, ZERO, ((ONE, body_of(large)), (-ONE, body_of(small))))
    each = derive(le(0, merger.at(x)), discharge(first, implied), opaque=first.args + second.args)
    informed = context.knowing([merging.from_bodies(context, merger, x, each)])
    return inequalities.of_reals(informed.shallow(), goal.args[1], False, 0, wide=True)


def _slope(context: Context, goal: Term, atom: Term) -> int:
    line = linear_in(goal.args[1], atom)
    found = line and arithmetic.sign(context.shallow(), line[0])
    return found[0] if found else 0


def _compares_two(context: Context, goal: Term) -> bool:
    """Smaller events are compared well enough by the cases of their indicators."""
    found = _probabilities(goal)
    is_pair = len(found) == 2 and merging.kind_of(found[0]) == merging.kind_of(found[1])
    return is_pair and all(has_binder(body_of(atom).args[0]) for atom in found)


def _tails(context: Context, goal: Term) -> Iterator[tuple[Term, Term, Term]]:
    """P(c <= t), c and E[t], where something is known of that mean."""
    for atom in _probabilities(goal):
        level, value = body_of(atom).args[0].args[0].args
        mean = with_body(atom, body_of(atom).with_args((value,)))
        if not level.loose and any(mean in all_atoms(f.conclusion) for f in context.facts):
            yield atom, level, mean


def _by_markov(context: Context, goal: Term, depth: int) -> Proof | None:
    facts = []
    for tail, level, mean in _tails(context, goal):
        with suppress(Stuck):
            x, inside, value = binders.opened(context.shallow(), mean)
            signs = [need(goals.quickly(inside, le(0, t))) for t in (value, level)]
            merger = merging.Merger(mean, ZERO, ((ONE, body_of(mean)), (-level, body_of(tail))))
            each = derive(le(0, merger.at(x)), *signs, opaque=(value, level))
            facts.append(merging.from_bodies(context, merger, x, each))
    informed = context.knowing(facts).shallow()
    return inequalities.of_reals(informed, goal.args[1], goal.op == "lt", depth, wide=True)


def _failure(context: Context, goal: Term) -> tuple[Term, Term] | None:
    """If the goal says that a mean, or 1 - P(A), is at most some number: those two."""
    found = [atom for atom in atoms_of(goal) if atom.op == "E"]
    if len(found) != 1 or found[0].args[1:]:
        return None
    line, slope = linear_in(goal.args[1], found[0]), _slope(context, goal, found[0])
    if not (line and slope) or (slope > 0 and not _is_probability(found[0])):
        return None
    level = tidy(-line[1] / line[0])
    return (found[0], level) if slope < 0 else (1 - found[0], tidy(1 - level))


def _is_probability(term: Term) -> bool:
    return term.op == "E" and not term.args[1:] and body_of(term).args[0].op == "indicator"


def _is_finite(context: Context, domain: Term) -> bool:
    return domain.op == "range" or finite(domain) in context.known


def _known_bounds(context: Context, goal: Term) -> list[Proof]:
    """The facts, some of them about each index, that bound a mean of the goal's variables."""
    read, found = {symbol for symbol in goal.symbols if symbol.is_random}, []
    if any(symbol.sort == Sort.OUTCOME for symbol in goal.symbols):
        return []
    links = [u.conclusion for u in context.universals if u.conclusion.args[0] == OUTCOMES]
    links += [a for fact in context.facts for a in atoms_of(fact.conclusion) if a.op == "E"]
    read |= {s for link in links if read & link.symbols for s in link.symbols if s.is_random}
    for fact in (*context.facts, *(context.universals if context.is_outermost else ())):
        formula = fact.conclusion
        if formula.op == "forall" and _is_finite(context, formula.args[0]):
            formula = weighting.of_each(fact)
        means = [side for side in formula.args if side.op == "E" and not side.args[1:]]
        if formula.op in ("le", "lt", "eq") and len(means) == 1 and read & means[0].symbols:
            if means[0] in atoms_of(goal):
                return []
            found.append(fact)
    return found


def _small_event(context: Context, fact: Proof) -> Proof:
    """A bound on a probability as one on P(A), on 1 - P(A) or on a sum of those. Raises Stuck."""
    formula = fact.conclusion
    if formula.op == "forall":
        domain, f = formula.args
        i, inside = context.inside(domain, f.hint)
        each = _small_event(inside, goals.by_rule(inside, "specialize", formula, i, given=[fact]))
        small, large = (make("sum", domain, bind(i.data, t, f.hint)) for t in each.conclusion.args)
        merger = merging.Merger(small, ZERO, ((ONE, body_of(large)), (-ONE, body_of(small))))
        gap = derive(le(0, merger.at(i)), each, opaque=each.conclusion.args)
        return derive(le(small, large), merging.from_bodies(context, merger, i, gap))
    small, large = hypotheses.conjuncts(formula)[-1].args
    if not (_is_probability(small) or _is_probability(large)):
        raise Stuck
    return derive(le(small, large) if _is_probability(small) else le(1 - large, 1 - small), fact)


def _by_union(context: Context, goal: Term, depth: int) -> Proof | None:
    """The event occurs only if one does that is known to be unlikely."""
    bounds, facts = [], _known_bounds(context, goal)
    for fact in facts:
        with suppress(Stuck):
            bounds.append(_small_event(context.shallow(), fact))
    plain = context.forgetting({fact.conclusion for fact in facts}.__contains__)
    return _covered(plain, goal, bounds, depth)


def _is_false(context: Context, formula: Term) -> bool:
    """Samples take each sum and mean for a number of its own, so they tell nothing about those."""
    return not has_binder(formula) and bool(hypotheses.samples(context, formula).refute(formula))


def _covered(context: Context, goal: Term, bounds: list[Proof], depth: int) -> Proof | None:
    """Bounds on events that the goal does not need are left out, if the total is too large."""
    if not (found := _failure(context, goal)):
        return None
    subsets = (some for k in range(len(bounds), 0, -1) for some in combinations(bounds, k))
    tried: list[set[Term]] = []
    for some in islice(subsets, limits.UNION_SUBSETS):
        formulas = [bound.conclusion for bound in some]
        events, sizes = (total(side) for side in zip(*(f.args for f in formulas), strict=True))
        fits = goal.with_args((sizes, found[1]))
        is_too_large = len(some) < len(bounds) and _is_false(context, fits)
        if is_too_large or any(map(set(formulas).issubset, tried)):
            continue
        with suppress(Stuck), context.effort.without_notes():
            small = need(goals.deepening(context, fits, depth))
            tried.append(set(formulas))
            cover = need(goals.deepening(context, le(found[0], events), depth))
            return _concluded(context, goal, derive(goal.with_args(found), *some, small, cover))
    return None


def _without_log(formula: Term) -> Term:
    match relation := hypotheses.conjuncts(formula)[-1]:
        case Term("le", (Term("log", (mean,)), size)):
            return le(mean, make("exp", size))
    return relation


def _generating_bounds(context: Context, goal: Term) -> list[Proof]:
    """The for-alls that bound a generating function, if the goal has the chance of one tail."""
    found = []
    for universal in context.universals if len(_probabilities(goal)) == 1 else ():
        match universal.conclusion.args[0].op, _without_log(weighting.of_each(universal)):
            case "reals" | "interval", Term("le", (Term("E", (Term(_, (Term("exp"),)),)), _)):
                found.append(universal)
    return found


def _chernoff(context: Context, universal: Proof, x: Term, inside: Context, gap: Term) -> Proof:
    """A bound on P(0 <= gap) by the generating function, at the best rate. Raises Stuck."""
    rate, within = context.inside(universal.conclusion.args[0], "l")
    mean, size = _without_log(apply(universal.conclusion.args[1], rate)).args
    exponent = apply(body_of(mean), x).args[0]
    value, excess = (right(normal.normal(inside, t)) for t in (tidy(exponent / rate), gap))
    atom = next((atom for atom in atoms_of(value) if x.data in atom.symbols), ZERO)
    if not ((own := linear_in(value, atom)) and (other := linear_in(excess, atom))):
        raise Stuck
    threshold = tidy(value - excess * own[0] / other[0])
    if not threshold.symbols.isdisjoint({x.data, rate.data}):
        raise Stuck
    exponent = right(normal.normal(within, make("log", size))) - rate * threshold
    for best in solutions(tidy(derivative(exponent, rate)), rate):
        with suppress(Stuck):
            args = universal.conclusion, best
            fact = goals.by_rule(context, "specialize", *args, given=[universal])
            mean, size = _without_log(fact.conclusion).args
            if (stated := hypotheses.conjuncts(fact.conclusion)[-1].args)[0] != mean:
                undone = instance("exp_increasing", *stated), instance("exp_of_log", mean)
                fact = derive(le(mean, size), fact, *undone)
            tail, height = binders.closed(mean, x, make("indicator", le(0, gap))), best * threshold
            power, scale = apply(body_of(mean), x), tidy(best * own[0] / other[0])
            facts = [
                need(goals.quickly(context, le(0, scale))),
                need(normal.equal(inside, power.args[0], height + scale * gap)),
                instance("exp_increasing", height, power.args[0]),
                instance("exp_positive", power.args[0]),
            ]
            weight, hidden = make("exp", height), (gap, scale, height, power.args[0])
            merger = merging.Merger(mean, ZERO, ((ONE, body_of(mean)), (-weight, body_of(tail))))
            each = derive(le(0, merger.at(x)), *facts, opaque=hidden)
            facts = [merging.from_bodies(context, merger, x, each), fact]
            positive = instance("exp_positive", height)
            return derive(le(tail, size / weight), *facts, positive, opaque=(size, weight))
    raise Stuck


def _by_chernoff(context: Context, goal: Term, depth: int) -> Proof | None:
    """An absolute value has two tails, each with its own rate."""
    (tail,) = _probabilities(goal)
    x, inside, body = binders.opened(context, tail)
    small, large = body.args[0].args[:: -1 if _slope(context, goal, tail) > 0 else 1]
    gaps = [large - small]
    for size in [a for a in atoms_of(gaps[0]) if a.op == "abs" and x.data in a.symbols][:1]:
        gaps = [replace(gaps[0], {size: side}) for side in (size.args[0], -size.args[0])]
    for universal in _generating_bounds(context, goal):
        with suppress(Stuck, Refused):
            bounds = [_chernoff(context, universal, x, inside, gap) for gap in gaps]
            return need(_covered(context, goal, bounds, depth))
    return None


class _Moment(NamedTuple):
    """`fact` says that sign*(mean - end) is at most sign*(size - end)."""

    fact: Proof
    mean: Term
    size: Term
    sign: Term
    end: Term


def _ends(context: Context, fact: Term, mean: Term) -> Iterator[tuple[Term, Term]]:
    """The ends of the variable's range, with signs, to which `fact` bounds the mean distance."""
    x, inside, body = binders.opened(context, mean)
    low, high = intervals.interval(
        inside, right(normal.normal(inside, body)), intervals.mentions(x)
    )
    for sign, side, ends in ((ONE, 0, (ZERO, low)), (-ONE, 1, (high,))):
        if fact.op == "eq" or fact.args[side] == mean:
            yield from ((sign, end) for end in dict.fromkeys(ends) if end is not None)


def _moments(context: Context, goal: Term) -> Iterator[list[_Moment]]:
    """Each bound on a mean by itself, and then the upper bounds added up."""
    upper = []
    for fact in _known_bounds(context, goal):
        mean, size = sorted(fact.conclusion.args, key=lambda side: side.op != "E")
        is_moment = mean.op == "E" and not _is_probability(mean)
        for sign, end in _ends(context, fact.conclusion, mean) if is_moment else ():
            yield [moment := _Moment(fact, mean, size, sign, end)]
            upper += [moment] * ((sign, end) == (ONE, ZERO) and size != ZERO)
    yield from [upper] * (len(upper) > 1)


def _by_moment(context: Context, goal: Term, depth: int) -> Proof | None:
    """As in Markov's inequality, the goal's body is at most a multiple of one of known mean."""
    if not (found := _failure(context, goal)):
        return None
    (failure, level), (tail,) = found, atoms_of(found[0])
    x, inside, _ = binders.opened(context, tail)
    for some in _moments(context, goal):
        room = tidy(total(m.sign * (m.size - m.end) for m in some))
        constant, weight = (ZERO, -room) if failure == tail else (-room, room)
        constant = tidy(constant - level * total(m.sign * m.end for m in some))
        parts = ((tidy(m.sign * level), body_of(m.mean)) for m in some)
        merger = merging.Merger(tail, constant, (*parts, (weight, body_of(tail))))
        with suppress(Stuck), context.effort.without_notes():
            signs = [need(goals.quickly(context, lt(0, t))) for t in (room, level)]
            if not _is_false(inside, le(0, merger.at(x))):
                markov = merging.pointwise(context, merger, False, depth)
                proof = derive(le(*found), markov, *(m.fact for m in some), *signs)
                return _concluded(context, goal, proof)
    return None


def _concluded(context: Context, goal: Term, bound: Proof) -> Proof | None:
    informed = context.knowing([bound]).shallow()
    return inequalities.of_reals(informed, goal.args[1], goal.op == "lt", 0, True)


def _is_tail_bound(context: Context, goal: Term) -> bool:
    return any(map(_is_probability, atoms_of(goal))) and bool(_known_bounds(context, goal))


TABLE = Table(
    [
        Method("inclusion of events", Stage.BINDER, 16, _by_inclusion, ("le",), _compares_two, 1),
        Method("Markov", Stage.BINDER, 16, _by_markov, (), lambda *at: any(_tails(*at)), 1),
        Method("union bound", Stage.BINDER, 19, _by_union, (), _is_tail_bound, 1),
        Method("Markov", Stage.BINDER, 36, _by_moment, ("le",), _known_bounds, 1),
        Method("Chernoff", Stage.BINDER, 17, _by_chernoff, (), _generating_bounds, 1),
    ]
)
