"""From a statement to a proof for the kernel to replay, by searches of growing depth."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from theorems.kernel import Proof, Refused
from theorems.kernel.meaning import Meaning
from theorems.prover import citing, hints, trimming
from theorems.prover.context import Context
from theorems.prover.effort import Effort, Exhausted, TimeIsUp
from theorems.prover.proofs import Stuck, logic
from theorems.prover.wording import readable
from theorems.terms.statement import Hint, Statement
from theorems.terms.term import Term

Results = Mapping[str, Statement]
_DEEPEST = 6


@dataclass
class _Branch:
    """One choice of what to use. Each has its own caches, and a share of the work."""

    lemmas: Results
    theorems: Callable[[], Results]
    depths: range
    share: float
    context: Context | None = None
    spent: float = 0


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
        self.goal, self.hints = self.meaning.conclusion(), hints.splits(statement, given_hints)
        self.statement, self.why_stopped = statement, ""
        self.root = Context(effort)
        self.defined: dict[Term, Proof] = {}  # the terms that earlier steps showed to have values
        lemmas, cited = lemmas or {}, named or {}
        self.cited = cited
        every_depth = range(_DEEPEST + 1)
        self.branches = [_Branch({}, lambda: cited, every_depth, 0.6 if lemmas else 0.85)]
        if lemmas:
            self.branches.insert(0, _Branch(lemmas, lambda: cited, every_depth, 0.7))
        self.branches.append(
            _Branch(lemmas, lambda: {**cited, **lemmas, **others()}, range(2, 4), 0.3)
        )
        self.turns = [(d, b) for d in every_depth for b in self.branches if d in b.depths]

    def run(self, share: float = 1.0) -> Proof | None:
        """Go on from where the last call stopped, starting no turn after a share of the work."""
        while self.turns and self.effort.spent <= share * self.effort.work:
            try:
                if proof := self._take_turn(*self.turns.pop(0)):
                    self.turns = []
                    return trimming.without_unused_results(proof, self.effort)
            except TimeIsUp:
                self.turns, self.why_stopped = [], " in the time allowed"
        return None

    def _take_turn(self, depth: int, branch: _Branch) -> Proof | None:
        effort = self.effort
        before, total = effort.spent, effort.work
        effort.work = min(total, before + branch.share * total - branch.spent)
        try:
            effort.theorems = [
                citing.Theorem(name, s, name in self.cited) for name, s in branch.theorems().items()
            ]
            if branch is self.branches[-1] and len(effort.theorems) == len(
                self.branches[0].theorems()
            ):
                return None
            if branch.context is None:
                given = self.root.assuming(*self.meaning.hypotheses())
                branch.context = given.knowing(self._lemmas(given, branch.lemmas))
                branch.context.known.update(self.defined if branch.lemmas else {})
            with suppress(Stuck, Refused):
                return hints.follow(branch.context, self.goal, self.hints, depth)
        except (Exhausted, RecursionError):
            self.turns = [turn for turn in self.turns if turn[1] is not branch]
            self.why_stopped = " within the work allowed"
        finally:
            branch.spent += effort.spent - before
            effort.work, effort.nesting, effort.citing = total, 0, []
        return None

    def _lemmas(self, given: Context, lemmas: Results) -> Iterator[Proof]:
        """Each earlier step, under those of its hypotheses that this one does not share."""
        for name, statement in lemmas.items():
            lemma = citing.Theorem(name, statement)
            cited = lemma.as_stated()
            shared = [given.known[h] for h in cited.conclusion.args[0].args if h in given.known]
            yield lemma.conclusion(cited, shared)
            assumed, conclusion = cited.conclusion.args
            if conclusion.op == "and" and len(shared) == len(assumed.args):
                for defined in conclusion.args[:-1]:
                    self.defined[defined] = logic(defined, cited, *shared)

    def left_to_show(self) -> str:
        """The innermost goal at which the search gave up, if it is not the statement itself."""
        found = self.effort.left_to_show
        return readable(found[1], self.statement) if found else ""
