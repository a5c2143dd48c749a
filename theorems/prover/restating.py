"""Simpler problems that imply a goal: with fewer hypotheses, less slack, or a variable for a term.

An edit that makes a claim no harder is undone by one of them, and so does not cost its proof.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from dataclasses import replace as changed
from functools import partial
from itertools import islice

from theorems.kernel import Proof
from theorems.prover import (
    abstraction,
    families,
    generalization,
    goals,
    hypotheses,
    instances,
    limits,
    relevance,
    slack,
)
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, discharge, generalize, logic
from theorems.terms.binding import apply, fresh, substitute
from theorems.terms.formulas import both, eq
from theorems.terms.term import Sort, Symbol, Term


@dataclass(frozen=True)
class Restatement:
    """`goal` from `facts`, for any values of the `names`. With `links`, it gives what was asked.

    The lower its `doubts`, the sooner it is tried.
    """

    goal: Term
    facts: tuple[Term, ...]
    links: tuple[Term, ...] = ()
    names: abstraction.Names = field(default_factory=dict)
    doubts: int = 0

    def general(self, formula: Term) -> Term:
        return abstraction.fold(formula, self.names)


class Problem:
    """A goal with its leading quantifiers and conditions taken as given. Raises Stuck."""

    def __init__(self, context: Context, goal: Term, declared: Sequence[Term], opens: bool):
        self.closers: list[Callable[[Proof], Proof]] = []
        while opens and hypotheses.conjuncts(goal)[-1].op in ("forall", "implies"):
            context, goal = self._opened(context, goal)
        self.context = context if context.is_outermost else instances.for_term(context, goal)
        self.goal, self.declared, self.effort = goal, declared, context.effort
        *self.defined, self.relation = hypotheses.conjuncts(goal)
        self.facts = tuple(f.conclusion for f in (*self.context.facts, *self.context.universals))
        # Whether a restatement that fails at a sample point is false.
        self.is_sampled = relevance.is_numeric(goal, *self.facts) or self._seems_true(goal)
        self.is_sampled |= relevance.is_numeric(goal) and self._follows(goal, self.facts)
        self.is_sampled &= self.relation.op in ("le", "lt", "eq", "not", "or")

    def _opened(self, context: Context, goal: Term) -> tuple[Context, Term]:
        first, last = goal.args[0], goal.args[-1]
        if goal.op == "forall":
            x, inside = context.inside(first, last.hint)
            self.closers.append(partial(generalize, x, first))
            return inside, apply(last, x)
        if goal.op == "implies":
            self.closers.append(partial(discharge, first))
            return context.assuming(first), last
        defined = goals.in_turn(context, goal.args[:-1], limits.HYPOTHESIS_DEPTH)
        self.closers.append(partial(logic, goal, *defined))
        return context, last

    def _follows(self, goal: Term, facts: Sequence[Term]) -> bool:
        return relevance.may_follow(self.effort, goal, facts)

    def _seems_true(self, formula: Term) -> bool:
        points = hypotheses.points(self.effort, self.facts)
        return bool(points.size and points.holds(formula, False).all())

    def _is_true(self, formula: Term) -> bool:
        if relevance.is_numeric(formula) and hypotheses.points(self.effort, self.facts).size:
            return self._seems_true(formula)
        return goals.quickly(self.context.shallow(), formula) is not None

    def _is_plausible(self, option: Restatement) -> bool:
        facts = [*map(option.general, option.facts)]
        return not self.is_sampled or self._follows(option.general(option.goal), facts)

    def restatements(self) -> list[Restatement]:
        """The likeliest first."""
        same = Restatement(self.goal, self.facts)
        if self.is_sampled and hypotheses.points(self.effort, self.facts).refute(self.relation):
            return []
        tight = _ranked(self._tightened(same))
        simpler = [*tight, *_ranked(self._generalized(same)), *self._with_families(same)]
        for option in tight[:1]:
            simpler += _ranked(self._generalized(option))[:1] + _ranked(self._tightened(option))[:1]
        options = [found for o in simpler for found in self._selected(o, limits.LEFT_OUT, 2)]
        options += self._selected(same, limits.RESTATEMENTS, 1)
        distinct = {(same.goal, frozenset(same.facts)): same}
        for option in sorted(options, key=lambda option: option.doubts):
            key = option.general(option.goal), frozenset(map(option.general, option.facts))
            distinct.setdefault(key, option)
        return [*distinct.values()][1 : 1 + limits.RESTATEMENTS]

    def _tightened(self, start: Restatement) -> Iterator[Restatement]:
        *defined, relation = hypotheses.conjuncts(start.goal)
        for tight, link, own in slack.tightenings(relation, self._is_true, self._seems_true):
            goal = both(*(part for part in defined if part.symbols <= tight.symbols), tight)
            doubts = start.doubts + own + (not self.is_sampled)
            option = Restatement(goal, start.facts, (*start.links, link), {}, doubts)
            if self._is_plausible(option):
                yield option

    def _generalized(self, start: Restatement) -> Iterator[Restatement]:
        *defined, relation = hypotheses.conjuncts(start.goal)
        for values, is_likely, regroup in generalization.choices(relation, start.facts):
            regrouped = regroup(relation)
            if regrouped != relation and relation.op not in ("le", "lt", "eq"):
                continue
            facts = [*start.facts, *map(regroup, start.facts)]
            facts += [regroup(part) for part in defined if not part.symbols]
            names: dict[Term, Symbol] = {}
            for value in values:
                sort = generalization.sort_of(value, [regrouped, *facts])
                hint = "n" if sort == Sort.INTEGER else "u"
                names[value] = self._name(hint, sort, names)
                facts += self._bounds(value, names, facts)
            sides = zip(relation.args, regrouped.args, strict=True)
            links = (*start.links, *(eq(old, new) for old, new in sides if old != new))
            left = abstraction.fold(regrouped, names).symbols
            kept = [p for p in map(regroup, defined) if abstraction.fold(p, names).symbols <= left]
            goal = both(*kept, regrouped)
            doubts = start.doubts + (0 if is_likely else 2 if self.is_sampled else 3)
            further = filter(self._seems_true, generalization.further_bounds(values[0]))
            for more in [(), *zip(further)]:
                option = Restatement(goal, (*dict.fromkeys([*facts, *more]),), links, names, doubts)
                if self._is_plausible(option):
                    yield option
                    break

    def _with_families(self, start: Restatement) -> Iterator[Restatement]:
        given = [fact for fact in start.facts if fact not in self.declared]
        names: dict[Term, Symbol] = {}
        values = dict(families.choices(self.relation, given))
        for symbol, function in values.items():
            name = self._name("U" if symbol.is_random else "u", Sort.REAL, names)
            names[function] = symbol._replace(name=name.name)
        # Functions of independent or identical draws are so too.
        facts = tuple(substitute(f, values) if f.op in families.LAWS else f for f in start.facts)
        if names:
            yield changed(start, facts=facts, names=names)

    def _name(self, hint: str, sort: Sort, names: abstraction.Names) -> Symbol:
        return fresh(hint, sort, self.goal, *self.facts, taken=(n.name for n in names.values()))

    def _bounds(self, value: Term, names: abstraction.Names, facts: Sequence[Term]) -> list[Term]:
        """Those of the usual bounds that the facts about the name do not give already."""
        points = hypotheses.points(
            self.effort, tuple(abstraction.fold(fact, names) for fact in facts)
        )
        usual = generalization.bounds(value, names[value].sort, self._is_true)
        return [
            b
            for b in usual
            if not (points.size and points.holds(abstraction.fold(b, names), True).all())
        ]

    def _selected(self, start: Restatement, most: int, step: int) -> Iterator[Restatement]:
        written = {start.general(fact): fact for fact in start.facts}
        goal, declared = start.general(start.goal), {*map(start.general, self.declared)}
        declared |= {fact for fact in written if fact.op in families.LAWS}
        near = relevance.connected(goal, [*written], declared)
        subsets = [near]
        if self.is_sampled:
            needed = relevance.necessary(self.effort, goal, [f for f in near if f not in declared])
            subsets.append([fact for fact in near if fact in needed or fact in declared])
        subsets += relevance.selections(goal, near, declared)
        distinct = dict.fromkeys(tuple(written[fact] for fact in subset) for subset in subsets)
        if not (start.links or start.names):
            distinct.pop(self.facts, None)
        options = (changed(start, facts=f) for f in distinct)
        for k, option in enumerate(islice(filter(self._is_plausible, options), most)):
            # A fact about the goal's own symbols is more likely than not to be there for a reason.
            dropped = (start.general(f) for f in start.facts if f not in option.facts)
            is_bold = not self.is_sampled and any(f.symbols <= goal.symbols for f in dropped)
            yield changed(option, doubts=start.doubts + step * k + is_bold)

    def in_general(self, root: Context) -> Proof | None:
        """A short search, with names for the terms that most likely stand for variables."""
        same = Restatement(self.goal, self.facts)
        for option in [*self._with_families(same), *_ranked(self._generalized(same))[:1]]:
            if not option.doubts:
                folded = self.folded(option, root)
                if proof := goals.deepening(folded.context, folded.goal, 1):
                    return self.concluded(option, folded, proof)
        return None

    def folded(self, option: Restatement, root: Context) -> abstraction.Folded:
        """What the search is given. A fact that was guessed is left out unless it is proved."""

        def shown(fact: Term) -> Proof | None:
            search = partial(goals.deepening, self.context, fact, limits.HYPOTHESIS_DEPTH)
            return self.context.known.get(fact) or self.effort.race([search], limits.SIGN_WORK)

        dropped = {t for fact in self.facts if fact not in option.facts for t in fact.subterms()}
        dropped -= {t for formula in (option.goal, *option.facts) for t in formula.subterms()}
        means = [
            mean
            for mean in abstraction.finite_means(self.context)
            if not any(
                t.op == "integrable" and t.args[0] in dropped for t in mean.conclusion.subterms()
            )
        ]
        facts = filter(None, map(shown, option.facts))
        return abstraction.Folded(root, option.goal, option.names, [*facts, *means])

    def concluded(self, option: Restatement, folded: abstraction.Folded, proof: Proof) -> Proof:
        """The goal as it was given, from that of a restatement. Raises Stuck."""
        laws = [fact for fact in self.context.facts if fact.conclusion.op in families.LAWS]
        proof = folded.unfolded(proof, laws)
        if option.goal != self.goal:
            *shown, tight = (logic(part, proof) for part in hypotheses.conjuncts(option.goal))
            context, depth = self.context.knowing(shown), limits.HYPOTHESIS_DEPTH
            defined = goals.in_turn(context, self.defined, depth)
            if option.links:
                tight = self._weakened(
                    tight, goals.in_turn(context.knowing(defined), option.links, depth)
                )
            proof = logic(self.goal, *defined, tight)
        for close in reversed(self.closers):
            proof = close(proof)
        return proof

    def _weakened(self, tight: Proof, links: Sequence[Proof]) -> Proof:
        premises = [premise.conclusion for premise in (tight, *links)]
        sides = (side for formula in (self.relation, *premises) for side in formula.args)
        hidden = tuple(dict.fromkeys(_unsigned(s) for side in sides for s in slack.summands(side)))
        if not self.effort.follows(premises, self.relation, limits.Z3_QUICK, hidden):
            raise Stuck
        return Proof("arithmetic", self.relation, (tight, *links), hidden, "slack")


def _unsigned(term: Term) -> Term:
    return _unsigned(term.args[0]) if term.op == "neg" else term


def _ranked(options: Iterator[Restatement]) -> list[Restatement]:
    """The first few, each in more doubt than the one before."""
    best = sorted(islice(options, 2 * limits.LEFT_OUT), key=lambda option: option.doubts)
    return [changed(o, doubts=o.doubts + k) for k, o in enumerate(best[: limits.LEFT_OUT])]
