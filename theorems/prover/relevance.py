"""Selecting the hypotheses that a goal is likely to need. Fewer make a search shorter."""

from collections.abc import Collection, Iterator, Sequence

from theorems.prover import hypotheses, limits
from theorems.prover.algebra import all_atoms
from theorems.prover.effort import Effort
from theorems.prover.ordering import in_order
from theorems.prover.samples import inputs
from theorems.terms.formulas import le
from theorems.terms.term import Symbol, Term, is_evaluation


def is_numeric(*terms: Term) -> bool:
    """Whether sample points give these their true values, as they do not a mean or f(x)."""
    return all(u.op == "symbol" and not u.args for term in terms for u in inputs(term))


def may_follow(effort: Effort, goal: Term, facts: Sequence[Term]) -> bool:
    """Whether no sample point meets the facts and breaks the goal or leaves it undefined."""
    *defined, last = hypotheses.conjuncts(goal)
    points = hypotheses.points(effort, tuple(facts))
    weak = le(*last.args) if last.op == "lt" else last
    return all(points.holds(part, False).all() for part in (*defined, weak))


def _names(*terms: Term) -> set[Symbol]:
    return {symbol for term in terms for symbol in term.symbols if not is_evaluation(symbol)}


def _is_plain(formula: Term) -> bool:
    """Whether it is polynomial in numbers."""
    return all(atom.op == "symbol" and not atom.args for atom in all_atoms(formula))


def connected(goal: Term, facts: Sequence[Term], declared: Collection[Term]) -> list[Term]:
    """Those that some chain of shared symbols joins to the goal."""
    reached, count = _names(goal), -1
    while count < len(reached):
        count = len(reached)
        reached |= _names(*(fact for fact in facts if _names(fact) & reached))
    return [fact for fact in facts if fact in declared or _names(fact) & reached]


def necessary(effort: Effort, goal: Term, facts: Sequence[Term]) -> list[Term]:
    """What is left after dropping, longest first, each fact that sample points can do without."""
    # Points seldom show that a single value has to be excluded.
    is_delicate = any(part.op in ("lt", "not") for part in hypotheses.conjuncts(goal))
    kept = list(facts)
    for fact in sorted(facts, key=lambda fact: (not _is_plain(fact), fact.size))[::-1]:
        excludes = fact.op == "not" and _is_plain(fact) and fact.symbols <= goal.symbols
        rest = [other for other in kept if other != fact]
        if not (is_delicate and excludes) and may_follow(effort, goal, rest):
            kept = rest
    return kept


def selections(
    goal: Term, facts: Sequence[Term], declared: Collection[Term]
) -> Iterator[list[Term]]:
    """Subsets by the shape of the facts, the likeliest first. Each has all that is `declared`."""

    def without(*dropped: Term) -> list[Term]:
        return connected(goal, [fact for fact in facts if fact not in dropped], declared)

    own = _names(goal)
    own |= _names(*(formula for formula in declared if _names(formula) & own))
    given = [fact for fact in facts if fact not in declared]
    foreign = [fact for fact in given if not _names(fact) <= own]
    heavy = [fact for fact in given if fact not in foreign and not _is_plain(fact)]
    heavy.sort(key=lambda fact: -fact.size)
    yield without(*foreign)
    yield without(*foreign, *heavy)
    # A symbol that is in one long fact alone is free to make that fact true.
    long = [fact for fact in given if not _is_plain(fact)]
    loose = [f for f in long if _names(f) - own - _names(*(g for g in long if g is not f))]
    yield without(*loose)
    for symbol in in_order(_names(*foreign) - own)[: limits.LEFT_OUT]:
        yield without(*(fact for fact in foreign if symbol in fact.symbols))
    for fact in heavy[: limits.LEFT_OUT]:
        yield without(*foreign, fact)
    for fact in heavy[::-1][: limits.LEFT_OUT]:
        yield without(*foreign, *(other for other in heavy if other is not fact))
    for fact in sorted(given, key=lambda fact: -fact.size)[: limits.LEFT_OUT]:
        yield without(fact)
