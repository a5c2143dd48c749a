"""A term without the points that are drawn: memorizers, conditions on all members, and means."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from theorems.evaluation.families import AllSubsets, HammingBall
from theorems.evaluation.learners import Memorizer
from theorems.evaluation.shapes import is_read
from theorems.evaluation.world import Rule, Table
from theorems.numbers import ZERO, Undecided, fraction
from theorems.terms.binding import apply, bind, replace
from theorems.terms.term import (
    INFINITY,
    Sort,
    Symbol,
    Term,
    make,
    member_values,
    number,
)
from theorems.theories.classes.memorizing.draws import OUTCOME, Draws, how_many, is_value
from theorems.theories.classes.memorizing.suprema import Suprema, split
from theorems.theories.classes.voting import by_members
from theorems.theories.probability import AVERAGES
from theorems.theories.sums import AGGREGATES

if TYPE_CHECKING:
    pass

_UNDECIDED = make("le", INFINITY, 0)  # No evaluation decides it.
_NEGATED = {"le": "gt", "lt": "ge", "ge": "lt", "gt": "le"}


class Rewriting(Suprema):
    def rewritten(self, term: Term, outcome: Symbol = OUTCOME) -> Term:
        """An equal term without the points drawn at `outcome`."""
        self.evaluator.spend(1)
        op, args = term.op, term.args
        if outcome not in term.symbols:
            return term
        if is_read(term):
            return self.read(term)
        is_constant = op == "symbol" and term.data.name in self.evaluator.constant_tables
        if is_constant and term.data.sort == Sort.REAL and all(map(is_read, args)):
            for read in args:
                self.located(read)
            return number(self.evaluator.given(term.data.name, Table).default)
        if outcome == OUTCOME and (learned := self.learned(term)) is not None:
            return learned
        if (op in AGGREGATES or op == "forall") and args[0].op == "range":
            index, body = self.opened(term)
            return self.over(op, index, self.rewritten(body, outcome))
        if not args or op in ("lambda", "vector"):
            raise Undecided
        return term.with_args(tuple(self.rewritten(arg, outcome) for arg in args))

    def learned(self, term: Term) -> Term | None:
        """The same for a term that is about the class or about a memorizer."""
        op, args = term.op, term.args
        if self.is_over_the_class(term):
            return self.over_the_class(term)
        if op == "card" and args[0].op == "trace":
            return self.traces(*args[0].args)
        if op in AVERAGES:
            return self.conditional(term) if args[1:] else self.risk(term)
        if is_value(term) and (memory := self.memory(args[0])):
            draws = self.points(args[1])
            if not memory[0] and (memory[1] or isinstance(self.family, AllSubsets)):
                return self.level(term, 1 - memory[1])
            if args[1].args[-1].data != OUTCOME or not any(d.holds(draws) for d in memory[0]):
                raise Undecided
            return self.level(term, memory[1])
        return self.test_error(term) if op == "sum" and args[0].op == "range" else None

    def memory(self, learned: Term) -> tuple[frozenset[Draws], int] | None:
        """The draws that a member has memorized, and its bit there. The first has none."""
        if learned in self.witnesses:
            return self.witnesses[learned]
        if learned.op == "some" and not learned.loose:
            return self.first_minimizer(learned), 1
        line = self.evaluator.learners.get(learned.data) if learned.op == "symbol" else None
        if line is None:
            is_first = self.is_closed(learned) and self.evaluator.row_of(self.exact(learned)) == (
                self.family,
                0,
            )
            return (frozenset(), 1) if is_first else None
        pick = self.evaluator.given(line.symbol.name, Rule).pick
        if not (isinstance(pick, Memorizer) and pick.family == self.family):
            raise Undecided
        if learned.loose or line.domain.op != "symbol" or line.domain.data.name != self.name:
            raise Undecided
        reads = [self.opened(learned.args[place])[1] for place in pick.sources]
        if not all(is_read(read) and read.args[-1].data == OUTCOME for read in reads):
            raise Undecided
        return frozenset(map(self.points, reads)), pick.seen

    def first_minimizer(self, chosen: Term) -> frozenset[Draws]:
        """If each draw's bit lowers a sum, its first minimizer has just these bits."""
        member = self.fresh()
        wanted = apply(chosen.args[1], member)
        if wanted.op == "eq":  # No member is below the infimum.
            wanted = Term("le", wanted.args[:: -1 if wanted.args[0].op == "inf" else 1])
        wanted = by_members(self.evaluator, wanted)
        is_full = isinstance(self.family, AllSubsets)
        if not (is_full and self.is_over_the_class(wanted) and wanted.args[0] == chosen.args[0]):
            raise Undecided
        other = self.fresh()
        relation = apply(wanted.args[1], other)
        if wanted.op != "forall" or relation.op not in ("le", "ge"):
            raise Undecided
        own, others = relation.args[:: 1 if relation.op == "le" else -1]
        if other.data in own.symbols or replace(own, {member: other}) != others:
            raise Undecided
        return frozenset(self.lowering(own, member))

    def traces(self, members: Term, values: Term, *samples: Term) -> Term:
        """All subsets take every labelling of the distinct points."""
        is_plain = members.op == "symbol" and members.data.name == self.name and not samples[1:]
        if not (is_plain and values == member_values(1) and isinstance(self.family, AllSubsets)):
            raise Undecided
        return number(2) ** self.distinct([self.points(self.opened(samples[0])[1])])

    def test_error(self, total: Term) -> Term | None:
        """A sum over draws that a memorizer was not given. Each that it knows is a repeat."""
        index, body = self.opened(total)
        for value in body.subterms():
            if not (is_value(value) and is_read(value.args[1])) or value.loose:
                continue
            if value.args[1].args[-1].data != OUTCOME or not (known := self.memory(value.args[0])):
                continue
            (seen, bit), draws = known, self.points(value.args[1])
            if (
                not seen
                or index.data not in value.args[1].symbols
                or any(draws.meets(other) for other in seen)
            ):
                continue
            if isinstance(self.family, HammingBall):
                raise Undecided
            before = len(self.drifts)
            old, new = (self.rewritten(self.at_level(body, value, b)) for b in (bit, 1 - bit))
            if len(self.drifts) > before:
                raise Undecided
            changes = [ZERO, *self.values(old - new, index)]
            return self.over("sum", index, new) + self.drift(
                {*seen, draws}, min(changes), max(changes)
            )
        return None

    def risk(self, mean: Term) -> Term:
        """A mean about a memorizer, which depends on how many points it has seen."""
        if (parts := split(mean)) is not None:
            return self.rewritten(parts)
        for value in filter(is_value, mean.subterms()):
            if memory := self.memory(value.args[0]):
                return self.risk_of(mean, value.args[0], *memory)
        raise Undecided

    def risk_of(self, mean: Term, learned: Term, draws: frozenset[Draws], seen: int) -> Term:
        levels, width = self.at_each_level(mean, learned), self.family.width
        share = (levels[seen] - levels[1 - seen]) / width
        if isinstance(self.family, HammingBall) and not seen:
            unseen = make("min", self.family.radius, width - self.distinct(draws))
            return fraction(levels[0]) - fraction(share) * unseen
        distinct = levels[1 - seen] + share * how_many(draws)
        return number(fraction(distinct)) + self.drift(draws, -share, -share)

    def at_a_test_point(self, op: str, body: Term, given: list[Draws] | None) -> Term | None:
        """P or E of a learner's value at one other draw is its risk, given its own draws."""
        learners = (t for t in body.subterms() if t.data in self.evaluator.learners and not t.loose)
        with suppress(Undecided):
            if (learned := next(learners, None)) is None or not (memory := self.memory(learned)):
                return None
            point = self.only_value(body, learned).args[1]
            test, known = self.points(point), memory[0] if given is None else given
            if not self.is_closed(make("tuple", *point.args[:-1])) or any(map(test.meets, known)):
                return None
            if all(any(other.holds(draws) for other in known) for draws in memory[0]):
                outcome, kept = self.fresh(Sort.OUTCOME), self.fresh()
                moved = replace(replace(body, {learned: kept}), {OUTCOME(): outcome})
                mean = make(op, bind(outcome.data, replace(moved, {kept: learned})))
                return self.risk_of(mean, learned, *memory)
        return None

    def conditional(self, mean: Term) -> Term:
        """Given whole samples of points, only the other draws are averaged."""
        if mean.op == "Var" or OUTCOME in mean.args[0].symbols or mean.args[2].data != OUTCOME:
            raise Undecided
        reads = [self.opened(source)[1] for source in apply(mean.args[1], OUTCOME()).args]
        for label in (
            read for read in reads if not is_read(read) or not self.is_point(read.data.name)
        ):
            if not is_read(label) or self.read(label).op != "number":
                raise Undecided
        given = [self.points(read) for read in reads if self.is_point(read.data.name)]
        before, body = len(self.drifts), apply(mean.args[0], OUTCOME())
        if (risk := self.at_a_test_point(mean.op, body, given)) is not None:
            return risk
        body = self.rewritten(body)
        if not all(any(known.holds(draws) for known in given) for draws in self.draws(before)):
            raise Undecided
        return make(mean.op, bind(OUTCOME, body, "ω"))

    def is_over_the_class(self, term: Term) -> bool:
        if term.op not in ("sup", "inf", "forall") or term.args[0].op != "symbol":
            return False
        return bool(term.args[0].data.name == self.name and not term.args[0].args)

    def over_the_class(self, term: Term) -> Term:
        member = self.fresh()
        body = apply(term.args[1], member)
        if term.op == "forall":
            return self.for_all(body, member)
        return (
            self.largest(body, member, 1) if term.op == "sup" else -self.largest(body, member, -1)
        )

    def for_all(self, condition: Term, member: Term) -> Term:
        """An inequality holds if it does at the maximizer. All else can only fail at a member."""
        while condition.op == "not" and condition.args[0].op in (*_NEGATED, "not"):
            inner = condition.args[0]
            condition = inner.args[0] if inner.op == "not" else Term(_NEGATED[inner.op], inner.args)
        if member.data not in condition.symbols:
            return self.rewritten(condition)
        if condition.op == "and":
            return Term("and", tuple(self.for_all(part, member) for part in condition.args))
        if condition.op in _NEGATED:
            small, large = condition.args[:: 1 if condition.op in ("le", "lt") else -1]
            with suppress(Undecided):
                gap = self.largest(small - large, member, 1)
                return make("le" if condition.op in ("le", "ge") else "lt", gap, 0)
        reads = (t.args[1] for t in condition.subterms() if is_value(t) and t.args[0] == member)
        names = [r.data.name for r in reads if is_read(r) and r.args[-1].data == OUTCOME]
        draws = frozenset(map(self.whole_sample, names[:1]))
        instances = []
        for bit in (0, 1) if isinstance(self.family, AllSubsets) else (int(not draws),):
            witness = Symbol(self.fresh().data.name, Sort.REAL, (Sort.REAL,))(OUTCOME())
            self.witnesses[witness] = draws, bit
            instances.append(self.rewritten(replace(condition, {member: witness})))
        return Term("and", (*instances, _UNDECIDED))
