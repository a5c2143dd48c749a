"""From a statement to a proof for the kernel to replay, by searches of growing depth."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Literal

from theorems.kernel import Proof, Refused
from theorems.kernel.axioms import statements
from theorems.kernel.meaning import Meaning
from theorems.prover import (
    abstraction,
    citable,
    goals,
    hints,
    hypotheses,
    limits,
    ordering,
    trimming,
)
from theorems.prover.algebra import is_finiteness
from theorems.prover.context import Context
from theorems.prover.effort import Effort, Exhausted
from theorems.prover.lemmas import Lemmas, with_ranges
from theorems.prover.loading import PROVER
from theorems.prover.proofs import Stuck, logic, need
from theorems.prover.restating import Problem, Restatement
from theorems.terms.formulas import both
from theorems.terms.statement import Cite, Hint, Statement, Taking
from theorems.terms.term import FALSE, Sort, Term
from theorems.theories.linear.vectors import is_vector_sequence

Results = Mapping[str, Statement]


@dataclass(eq=False)
class _Branch:
    """One choice of what to use. It gets work in proportion to its weight."""

    weight: float
    lemmas: Literal["none", "ends", "links"]
    theorems: Callable[[], Results]
    names: abstraction.Names = field(default_factory=dict)
    depth: int = 0
    deepest: int = limits.DEEPEST
    start: float = 0
    spent: float = 0
    restated: tuple[Problem, Restatement] | None = None
    is_extra: bool = False  # it spends the restatements' work

    @property
    def due(self) -> float:
        return self.start + self.spent / self.weight + bool(self.depth)


def _is_quantified(statement: Statement) -> bool:
    plain = statement.unfolded
    has_sets = bool(plain.names_of("set"))
    return has_sets or any(map(citable.is_quantified, plain.hypotheses + plain.conclusions))


class Search:
    """`lemmas` are earlier steps, `named` the results cited, and `others` those that may help."""

    def __init__(
        self,
        statement: Statement,
        effort: Effort,
        lemmas: Results | None = None,
        named: Results | None = None,
        others: Callable[[], Results] = dict,
        given_hints: Sequence[Hint] = (),
    ):
        self.meaning, self.effort = Meaning(statement), effort
        self.goal, self.hints = self.meaning.claim(), hints.splits(statement, given_hints)
        self.statement, self.why_stopped = statement, ""
        self.root = Context(effort, PROVER)
        declared = both(*self.meaning.declared())
        self.declared = hypotheses.conjuncts(declared)
        self.hypotheses, self.ranks = ordering.arranged(
            self.goal, self.declared, self.meaning.hypotheses()
        )
        sequences = self.meaning.recurrences.symbols.items()
        effort.recurrences = frozenset(symbol for _, symbol in sequences)
        effort.vectors = statement.vectors | {
            symbol.name
            for whole, symbol in sequences
            if is_vector_sequence(whole, statement.vectors)
        }
        self.earlier, self.cited = lemmas or {}, dict(named or {})
        self.values: dict[str, list[dict[str, Term]]] = {}
        for cite in (hint for hint in given_hints if isinstance(hint, Cite)):
            self.values.setdefault(cite.name, []).append(citable.values_of(statement, cite))
        self.of_theory = (self.values.keys() & statements()) - self.cited.keys() - effort.hidden
        self.cited |= {name: statements()[name].statement for name in sorted(self.of_theory)}
        with ordering.following(self.ranks):
            self.names = citable.names_in(statement) if self.cited else {}
        takings = (citable.values_of(statement, h) for h in given_hints if isinstance(h, Taking))
        effort.taken = [pair for values in takings for pair in values.items()]
        effort.is_quantified = bool(effort.taken or self.of_theory or self._spelled_out()) or any(
            map(_is_quantified, (statement, *self.earlier.values(), *self.cited.values()))
        )
        self.branches = list(self._branches())
        self.finite: list[Proof] = []
        self.infinite: Term | None = None  # a mean of the conclusion that is yet to be shown finite
        # Nothing here refers back to the search, so it ends with its last user.
        weakref.finalize(self, effort.release)
        known = {**self.cited, **self.earlier}
        everything = cache(lambda: {**known, **others()})
        # A result is easier to recognize while the defined numbers keep their names.
        names = next((branch.names for branch in self.branches if branch.names), {})
        self.unnamed = _Branch(
            limits.EARLY_WEIGHT,
            "ends",
            everything,
            names,
            1,
            deepest=limits.SIDE_DEPTH,
            start=2 * limits.EARLY_START,
        )
        # Its one turn adds a branch for each restatement.
        self.restating = _Branch(1, "ends", dict, {}, 1, 1, limits.EARLY_START, is_extra=True)
        self.branches += [self.unnamed, self.restating]
        self.restated_work = limits.RESTATED_SHARE * effort.work  # what is left of it

    def _branches(self) -> Iterator[_Branch]:
        cited = self.cited.copy
        first = int(bool(self.cited or self.hints))  # Results and hints play no part at depth 0.
        choices = [] if self.hints else list(abstraction.choices(self.statement, self.goal))
        # Unfolded, a formula around a sum makes every normal form costly.
        is_bulky = any(abstraction.is_bulky(value) for names in choices[:1] for value in names)
        plain = [_Branch(1, "ends", cited, depth=first, start=limits.EARLY_START * is_bulky)]
        if self.earlier:
            plain.append(
                _Branch(limits.EARLY_WEIGHT, "none", cited, depth=first, start=limits.EARLY_START)
            )
        for branch in plain:
            branch.weight /= 1 + 2 * is_bulky
        if self._is_summary():
            yield _Branch(1, "links", dict, deepest=0)
        yield from plain
        for names in choices:
            weight, start = (1, 0) if is_bulky else (limits.FOLDED_WEIGHT, limits.EARLY_START)
            yield _Branch(
                weight, "ends", cited, names, first, deepest=limits.SIDE_DEPTH, start=start
            )
        if self.earlier:
            yield _Branch(limits.LATE_WEIGHT, "links", cited, depth=first, start=limits.LATE_START)
        if self.cited:
            # A result named in vain must not cost the proof.
            yield _Branch(
                limits.LATE_WEIGHT,
                "ends",
                dict,
                choices[0] if is_bulky else {},
                start=limits.LATE_START,
            )

    def _spelled_out(self) -> bool:
        """Whether a result about a function is cited with a value for each of its names."""
        for name in self.values.keys() & self.cited.keys():
            symbols = citable.prepared(name, self.cited[name], True).marked
            is_whole = any(given.keys() == {s.name for s in symbols} for given in self.values[name])
            if is_whole and any(Sort.REAL in s.arguments for s in symbols):
                return True
        return False

    def _is_summary(self) -> bool:
        """Whether each conclusion is that of an earlier step."""
        shown = {c for step in self.earlier.values() for c in step.unfolded.conclusions}
        return shown.issuperset(self.statement.unfolded.conclusions)

    def run(self, share: float = 1.0, deepest: int = limits.DEEPEST) -> Proof | None:
        """Go on from where the last call stopped, starting no turn after a share of the work."""
        with ordering.following(self.ranks):
            return self._run(share, deepest)

    def _run(self, share: float, deepest: int) -> Proof | None:
        for branch in self.branches:
            branch.deepest = min(branch.deepest, deepest)
        self.branches = [branch for branch in self.branches if branch.depth <= branch.deepest]
        if max(term.size for term in (self.goal, *self.hypotheses)) > limits.STATEMENT_PARTS:
            self.branches = []
            self.why_stopped = (
                f" (written out, the statement has over {limits.STATEMENT_PARTS} parts)"
            )
        try:
            if self.branches:
                self._show_means_finite()
        except (Stuck, Refused, Exhausted, RecursionError):
            self.branches = []
        while self.branches and self.effort.spent < share * self.effort.work:
            branch = min(self.branches, key=lambda branch: branch.due)
            if proof := self._take_turn(branch):
                self.branches = []
                return trimming.without_unused_results(trimming.shared(proof), self.effort)
            self.branches = [
                branch
                for branch in self.branches
                if branch.depth <= branch.deepest
                and (self.restated_work > 0 or not branch.is_extra)
            ]
        if self.effort.spent >= self.effort.work:
            self.why_stopped = " within the work allowed"
        if self.effort.z3_was_stopped:
            self.why_stopped = " (z3 was stopped at its limit of processor time)"
        return None

    def _allowance(self, branch: _Branch) -> float:
        """A turn that is cut short starts again with its caches, and with more work."""
        if not branch.depth:
            goes_deeper = any(other.deepest for other in self.branches)
            return limits.SHALLOW_TURN if goes_deeper else self.effort.work
        if branch.is_extra:
            return min(self.restated_work, max(limits.RESTATED_TURN, 2 * branch.spent))
        others = [other for other in self.branches if other not in (branch, self.unnamed)]
        rivals = [other for other in others if not other.is_extra]
        # Following a hint and trying several results both take long before they pay.
        first = limits.FIRST_TURN * (2 if self.hints or branch is self.unnamed or not rivals else 1)
        is_waited_for = rivals or (others and not self.hints)
        return max(first, 2 * branch.spent) * (1 if is_waited_for else 3)

    def _take_turn(self, branch: _Branch) -> Proof | None:
        effort = self.effort
        before, total = effort.spent, effort.work
        effort.work = min(total, before + self._allowance(branch))
        try:
            results = branch.theorems()
            if branch is self.restating:
                with suppress(Stuck, Refused), effort.without_notes():
                    self.branches += self._restated_branches()
            elif branch is self.unnamed and results.keys() <= {*self.cited, *self.earlier}:
                branch.depth = branch.deepest
            else:
                effort.theorems = list(self._theorems(results, branch.names))
                effort.names = {
                    s: abstraction.fold(value, branch.names) for s, value in self.names.items()
                }
                is_aside = branch is self.unnamed or branch.restated
                notes = effort.without_notes() if is_aside else nullcontext()
                with suppress(Stuck, Refused), notes:
                    if proof := self._search(branch):
                        return logic(self.meaning.conclusion(), *self.finite, proof)
            branch.depth += 1
        except Exhausted:
            branch.depth = max(branch.depth, 1)
        except RecursionError:
            branch.depth = branch.deepest + 1
        finally:
            branch.spent += effort.spent - before
            # Restatements have work of their own, so that they cannot crowd out another proof.
            extra = (effort.spent - before) * branch.is_extra
            self.restated_work -= extra
            effort.work, effort.nesting, effort.citing = total + extra, 0, []
        return None

    def _theorems(self, results: Results, folded: abstraction.Names) -> Iterator[citable.Theorem]:
        """A result that is cited at several instances comes once for each."""
        for name, statement in results.items():
            theorem = (
                citable.of_theory(name)
                if name in self.of_theory
                else citable.prepared(name, statement, name in self.cited)
            )
            # One name can stand for several results of an entry.
            own = self.values.get(name) or self.values.get(name.partition("/")[0], [])
            for values in (theorem.is_named and own) or [{}]:
                for whole in theorem.at_classes(values, self.classes):
                    given = {name: abstraction.fold(value, folded) for name, value in whole.items()}
                    yield theorem.with_values(given) if given else theorem

    @cached_property
    def classes(self) -> list[dict[str, Term]]:
        return citable.concrete_classes(self.statement)

    def _given(self) -> tuple[Context, Lemmas]:
        given = self.root.assuming(*self.hypotheses)
        given = given.remember("ranges", lambda: with_ranges(given))
        return given, given.remember("lemmas", lambda: Lemmas(given, self.statement, self.earlier))

    def _restated_branches(self) -> list[_Branch]:
        given, lemmas = self._given()
        parts = sum(term.size for term in (self.goal, *self.hypotheses))
        if self.goal == FALSE or parts > limits.RESTATED_PARTS:
            return []
        self.effort.theorems = []
        problem = Problem(given.knowing(lemmas.ends), self.goal, self.declared, not self.hints)
        return [
            _Branch(
                1 / (1 + option.doubts / 2),
                "ends",
                self.cited.copy,
                option.names,
                int(bool(self.cited or self.hints)),
                start=limits.EARLY_START + limits.DOUBT_DELAY * option.doubts,
                restated=(problem, option),
                is_extra=True,
            )
            for option in problem.restatements()
        ]

    def _search(self, branch: _Branch) -> Proof | None:
        if branch.restated:
            problem, option = branch.restated
            folded = self.root.remember(
                ("restated", branch), lambda: problem.folded(option, self.root)
            )
            proof = self._follow(branch, folded.context, folded.goal)
            return proof and problem.concluded(option, folded, proof)
        given, lemmas = self._given()
        context = given.knowing(
            {"none": [], "ends": lemmas.ends, "links": lemmas.links}[branch.lemmas]
        )
        if branch.lemmas == "links" and branch.deepest and lemmas.links == lemmas.ends:
            branch.deepest = branch.depth
            return None
        for defined in lemmas.defined if context is not given else ():
            context.keep_at_hand(defined)
        if branch.names:
            folded = context.remember(
                ("folded", *branch.names),
                lambda: abstraction.Folded(
                    self.root,
                    self.goal,
                    branch.names,
                    abstraction.facts_about(context, branch.names),
                ),
            )
            proof = self._follow(branch, folded.context, folded.goal)
            return proof and folded.unfolded(proof)
        return self._follow(branch, context, self.goal)

    def _follow(self, branch: _Branch, context: Context, goal: Term) -> Proof | None:
        own = context.remember(("branch", branch), context.copy)
        return hints.follow(own, goal, hints.folded(self.hints, branch.names), branch.depth)

    def _show_means_finite(self) -> None:
        """Those that only the proof writes. What is found holds wherever the hypotheses do."""
        given, lemmas = self._given()
        for fact in (*lemmas.defined, *lemmas.links):
            if is_finiteness(fact.conclusion):
                given.keep_at_hand(fact)
        for mean in self.meaning.means_to_show()[len(self.finite) :]:
            self.infinite = mean
            goal, informed = self.meaning.finite(mean), given.knowing(lemmas.links)
            with self.effort.without_notes():
                proof = goals.quickly(given, goal) or goals.deepening(informed, goal, 1)
                if proof is None and self.restating in self.branches:
                    proof = Problem(informed, goal, self.declared, True).in_general(self.root)
                almost_surely = self.meaning.shown(mean, self.meaning.finite)
                proof = proof or goals.deepening(informed, almost_surely, 1)
            self.finite.append(need(proof))
            given.keep_at_hand(self.finite[-1])
        self.infinite = None
