"""Bounds on the probability of an inequality, with the sums and means in it taken as numbers."""

from collections.abc import Iterator
from contextlib import suppress

from theorems.kernel import Proof
from theorems.prover import arithmetic, binders, goals, hypotheses, inequalities, instances
from theorems.prover.algebra import all_atoms, atoms_of, has_binder, linear_in, tidy, total
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, derive, discharge, need
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply, bind
from theorems.terms.formulas import le, lt
from theorems.terms.term import ONE, ZERO, Term, make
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
    """If the goal says that P(A), or 1 - P(A), is at most some number: those two."""
    found = [atom for atom in atoms_of(goal) if atom.op == "E"]
    if len(found) != 1 or not _is_probability(found[0]):
        return None
    line, slope = linear_in(goal.args[1], found[0]), _slope(context, goal, found[0])
    if not (line and slope):
        return None
    level = tidy(-line[1] / line[0])
    return (found[0], level) if slope < 0 else (1 - found[0], tidy(1 - level))


def _is_probability(term: Term) -> bool:
    return term.op == "E" and not term.args[1:] and body_of(term).args[0].op == "indicator"


def _known_bounds(context: Context, goal: Term) -> list[Proof]:
    """The facts, some of them about each index, that bound a mean of the goal's variables."""
    read, found = {symbol for symbol in goal.symbols if symbol.is_random}, []
    for fact in (*context.facts, *context.universals) if context.is_outermost else ():
        formula = fact.conclusion
        if formula.op == "forall" and formula.args[0].op == "range":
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
    if not bounds or not (found := _failure(context, goal)):
        return None
    events, sizes = (total(side) for side in zip(*(b.conclusion.args for b in bounds), strict=True))
    plain = context.forgetting({fact.conclusion for fact in facts}.__contains__)
    with context.effort.without_notes():
        for wanted in (le(sizes, found[1]), le(found[0], events)):
            bounds.append(need(goals.deepening(plain, wanted, depth)))
    return _concluded(context, goal, derive(le(*found), *bounds))


def _by_moment(context: Context, goal: Term, depth: int) -> Proof | None:
    """Markov's inequality, for a variable of known mean that is large where the event occurs."""
    if not (found := _failure(context, goal)):
        return None
    (failure, level), (tail,) = found, atoms_of(found[0])
    for fact in _known_bounds(context, goal):
        mean, size = sorted(fact.conclusion.args, key=lambda side: side.op != "E")
        is_upper = fact.conclusion.op == "eq" or mean == fact.conclusion.args[0]
        if mean.op != "E" or _is_probability(mean) or not is_upper:
            continue
        with suppress(Stuck), context.effort.without_notes():
            signs = [need(goals.quickly(context, lt(0, t))) for t in (size, level)]
            constant, weight = (ZERO, -size) if failure == tail else (-size, size)
            merger = merging.Merger(
                mean, constant, ((level, body_of(mean)), (weight, body_of(tail)))
            )
            markov = merging.pointwise(context, merger, False, depth)
            proof = derive(le(*found), markov, fact, *signs, opaque=(size, level))
            return _concluded(context, goal, proof)
    return None


def _concluded(context: Context, goal: Term, bound: Proof) -> Proof | None:
    return inequalities.of_reals(context.knowing([bound]).shallow(), goal.args[1], False, 0, True)


def _is_tail_bound(context: Context, goal: Term) -> bool:
    return any(map(_is_probability, atoms_of(goal))) and bool(_known_bounds(context, goal))


TABLE = Table(
    [
        Method("inclusion of events", Stage.BINDER, 16, _by_inclusion, ("le",), _compares_two, 1),
        Method("Markov", Stage.BINDER, 16, _by_markov, (), lambda *at: any(_tails(*at)), 1),
        Method("union bound", Stage.BINDER, 19, _by_union, ("le",), _is_tail_bound, 1),
        Method("Markov", Stage.BINDER, 36, _by_moment, ("le",), _is_tail_bound, 1),
    ]
)
