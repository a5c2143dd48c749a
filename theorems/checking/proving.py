"""A search, and the kernel's word on what it finds."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, Any

from theorems.checking import journal
from theorems.checking.known import Known
from theorems.checking.tables import pack, unpack
from theorems.kernel import Fact, Proof, certify
from theorems.prover import Effort, semialgebraic
from theorems.prover.certificates.finding import with_certificates
from theorems.prover.limits import DEEPEST
from theorems.terms.statement import Ghost, Hint, Signs, Statement
from theorems.terms.text import statement_lines

if TYPE_CHECKING:
    from theorems.prover.search import Search


@dataclass(frozen=True)
class Task:
    """A statement, with the earlier steps, the named results and the hints of its proof."""

    statement: Statement
    lemmas: tuple[Known, ...] = ()
    named: tuple[Known, ...] = ()
    hints: tuple[Hint, ...] = ()
    fresh: tuple[Ghost | Signs, ...] = ()

    @property
    def key(self) -> str:
        """Finds a proof of this task again. Whether the proof fits is the kernel's to say."""
        names = [known.name for known in (*self.lemmas, *self.named)]
        text = "\n".join([*statement_lines(self.statement), *names])
        return hashlib.sha256(text.encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Proved:
    fact: Fact
    proof: Proof
    used: tuple[Known, ...]

    @property
    def assumes(self) -> tuple[str, ...]:
        return tuple(sorted({name for known in self.used for name in known.rests_on}))

    @property
    def axioms(self) -> tuple[str, ...]:
        return tuple(sorted(self.fact.axioms.union(*(known.axioms for known in self.used))))

    @property
    def trusts(self) -> tuple[str, ...]:
        return tuple(sorted(self.fact.trusts.union(*(known.trusts for known in self.used))))

    @property
    def assumes_measurable(self) -> bool:
        return self.fact.assumes_measurable or any(k.assumes_measurable for k in self.used)


class Attempt:
    """One search, which can be taken further.

    `others` gives results that nobody named. Of two with one name, the first counts.
    """

    def __init__(self, task: Task, effort: Effort, others: Callable[[], Sequence[Known]] = tuple):
        self.task, self.effort, self.others = task, effort, others
        self.known = {known.name: known for known in (*task.lemmas, *task.named)}

    @cached_property
    def search(self) -> Search:
        # The methods are slow to import, and a proof from the cache needs none.
        from theorems.prover.search import Search

        task, effort, others, by_name = self.task, self.effort, self.others, self.known

        @cache
        def unnamed() -> dict[str, Statement]:
            return _statements([k for k in others() if by_name.setdefault(k.name, k) is k])

        statement = task.statement
        extended = replace(statement, declarations=statement.declarations + task.fresh)
        return Search(
            extended, effort, _statements(task.lemmas), _statements(task.named), unnamed, task.hints
        )

    def run(self, share: float = 1.0, deepest: int = DEEPEST) -> Proved | None:
        """Raises Refused if the search has made a mistake."""
        return journal.answer(partial(self._found, share, deepest), self._written, self._read)

    def in_one_step(self) -> Proved | None:
        """For a semialgebraic statement, with no search."""

        def found() -> Proved | None:
            proof = semialgebraic.in_one_step(self.task.statement)
            return None if proof is None else certified(self.task, proof, {})

        return journal.answer(found, self._written, self._read)

    def _written(self, proved: Proved | None) -> object:
        return [proved and pack(proved.proof), self.effort.spent]

    def _read(self, answer: Any) -> Proved | None:
        tables, self.effort.spent = answer[0], float(answer[1])
        if tables is None:
            return None
        proof = unpack(tables)
        cited = {node.label for node in proof.nodes() if node.rule == "cite"}
        with journal.citing(sorted(cited - self.known.keys())):
            others = {known.name: known for known in reversed(self.others())}
        return certified(self.task, proof, others | self.known)

    def _found(self, share: float, deepest: int) -> Proved | None:
        proof = self.search.run(share, deepest)
        return None if proof is None else certified(self.task, with_certificates(proof), self.known)


def certified(task: Task, proof: Proof, known: Mapping[str, Known]) -> Proved:
    """Raises Refused."""
    fact = certify(task.statement, proof, _statements(list(known.values())), task.fresh)
    return Proved(fact, proof, tuple(known[name] for name in sorted(fact.uses)))


def _statements(results: Sequence[Known]) -> dict[str, Statement]:
    return {known.name: known.statement for known in results}
