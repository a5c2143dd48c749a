"""Blocks to verdicts. Each step may rest on the proved steps and blocks before it."""

from __future__ import annotations

import pickle
import time
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from theorems.checking.assumptions import assumed_means, written_means
from theorems.checking.known import (
    Known,
    Library,
    fresh_variables,
    needs_conclusion,
    step_name,
    within,
)
from theorems.checking.proving import Task
from theorems.checking.repairs import repair
from theorems.checking.results import Result, StepResult
from theorems.checking.steps import Settings, examine, explained, retry, unknown, worth_trying
from theorems.checking.verdicts import Verdict, worst
from theorems.checking.workers import InProcess, Interrupted
from theorems.kernel.axioms import statements
from theorems.notation import NotationError, Unreadable
from theorems.terms.statement import Block, Chain, Cite, Statement, Step
from theorems.terms.term import Symbol, is_evaluation, stop_sharing_recent
from theorems.theories.probability.means import means_in

T = TypeVar("T")
# How many of the blocks just above it a step may use without naming them.
RECENT = 12
_OPEN = Verdict.TESTED, Verdict.UNKNOWN


def check_blocks(
    blocks: Iterable[Block | Unreadable], settings: Settings, runner: InProcess, library: Library
) -> Iterator[Result]:
    """The result of each block, in order."""
    imports: dict[str, _Above] = {}  # of an imported file, only as much is checked as is cited

    def start(block: Block | Unreadable, above: _Above) -> Future[Result]:
        stop_sharing_recent()
        steps = block.steps if isinstance(block, Block) else ()
        names = {hint.name for step in steps for hint in step.hints if isinstance(hint, Cite)}
        cited = {name: found for name in names if (found := above.find(name))}
        for name, others in block.imported.items() if isinstance(block, Block) else ():
            theirs = imports.setdefault(others[0].file, _Above(is_imported=True))
            for other in others[len(theirs.kept) :]:
                theirs.kept.append(start(other, theirs))
            cited[name] = theirs.kept[len(others) - 1]
        check = _BlockCheck(settings, runner, library, cited, tuple(above.recent))
        future = runner.start(partial(check.run, block))
        above.add(block.name, future)
        return future

    above = _Above()
    return runner.in_order(start(block, above) for block in blocks)


def check_block(block: Block, settings: Settings, runner: InProcess, library: Library) -> Result:
    """One block that rests on no other."""
    return _BlockCheck(settings, runner, library, {}, ()).run(block)


def _known(result: Result) -> Known | None:
    if result.statement is None:
        return None
    return Known.of(result.name, result.statement, result, result.place)


class _Above:
    """The latest block of each name. An old one is kept packed, since few are ever cited."""

    def __init__(self, is_imported: bool = False) -> None:
        self.is_imported = is_imported
        self.fresh: dict[str, Future[Result]] = {}
        self.packed: dict[str, bytes] = {}
        self.recent: deque[Future[Result]] = deque(maxlen=RECENT)
        self.kept: list[Future[Result]] = []  # every block of an imported file, with its proofs

    def add(self, name: str, future: Future[Result]) -> None:
        self.recent.append(future)
        for old in [] if self.is_imported else [o for o, f in self.fresh.items() if f.done()]:
            result = self.fresh.pop(old).result()
            cited = replace(result, steps=(), whole=None, source="", imported=())
            self.packed[old] = zlib.compress(pickle.dumps(cited))
        self.fresh[name] = future

    def find(self, name: str) -> Future[Result] | None:
        if name in self.fresh or name not in self.packed:
            return self.fresh.get(name)
        return InProcess().start(lambda: pickle.loads(zlib.decompress(self.packed[name])))


def _timed(task: Callable[[], T]) -> tuple[T, float]:
    start = time.perf_counter()
    return task(), time.perf_counter() - start


class _BlockCheck:
    def __init__(
        self,
        settings: Settings,
        runner: InProcess,
        library: Library,
        cited: dict[str, Future[Result]],
        recent: Sequence[Future[Result]],
    ):
        self.settings, self.runner, self.library = settings, runner, library
        self.cited, self.recent = cited, recent
        self.offered: dict[str, Result] = {}  # the blocks that its steps could use
        self.lemmas: list[Known] = []
        self.steps: list[StepResult] = []
        self.notes: list[str] = []
        self.seconds = 0.0

    def run(self, block: Block | Unreadable) -> Result:
        if isinstance(block, Unreadable):
            return _unreadable(block)
        try:
            named = [self.named(step) for step in block.steps]
        except NotationError as error:
            return _unreadable(Unreadable(block.name, block.line, error, block.source, block.file))
        for chain in block.chains:
            # The links of a chain are judged apart. The relations of `show` build on each other.
            builds = chain.is_cumulative or len(chain.ends.conclusions) > 1
            lemmas = self.lemmas if builds else self.lemmas[:]
            for step in chain.steps:
                fresh = fresh_variables(block, len(self.steps) + 1)
                statement = within(block, step.statement)
                task = Task(statement, tuple(lemmas), named[len(self.steps)], step.hints, fresh)
                result = self.check(step.line, task, self.settings)
                result = result if self.steps else replace(result, context=block.added)
                self.record(statement, self.annotate(result, statement))
            self.compare_ends(block, chain)
        verdict, whole = worst(step.verdict for step in self.steps), None
        if verdict.is_proof and needs_conclusion(block):
            whole = self.conclude(block)
            if not whole.verdict.is_proof:
                verdict = Verdict.UNKNOWN
                self.notes.append(f"each step is proved, but not the whole: {whole.detail}")
        proofs = [*self.steps, *filter(None, [whole])]
        assuming = self.assuming(block.statement) if any(s.verdict.is_proof for s in proofs) else ()
        steps = (
            replace(result, assuming=assuming) if _may_assume(step, result) else result
            for step, result in zip(block.steps, self.steps, strict=True)
        )
        uses = tuple(sorted({name for step in proofs for name in step.uses if name[0] != "#"}))
        return Result(
            block.name,
            block.line,
            verdict,
            tuple(steps),
            self.seconds,
            block.statement,
            (*block.remarks, *dict.fromkeys(self.notes)),
            uses=uses,
            assumes=tuple(sorted({name for step in proofs for name in step.assumes})),
            whole=whole,
            source=block.standalone,
            file=block.file,
            imported=self.imported(uses),
            assuming=assuming,
            axioms=tuple(sorted({name for step in proofs for name in step.axioms})),
            trusts=tuple(sorted({name for step in proofs for name in step.trusts})),
            assumes_measurable=any(step.assumes_measurable for step in proofs),
        )

    def imported(self, uses: Sequence[str]) -> tuple[Result, ...]:
        used = [self.offered[name] for name in uses if name in self.offered]
        found = {r.place: r for result in used if result.file for r in (*result.imported, result)}
        return tuple(found.values())

    def assuming(self, statement: Statement) -> tuple[str, ...]:
        if written := written_means(statement):
            with suppress(Interrupted):
                return self.work(partial(assumed_means, statement, self.settings.stored))
        return written

    def named(self, step: Step) -> tuple[Known, ...]:
        usable = []
        for hint in (hint for hint in step.hints if isinstance(hint, Cite)):
            name = hint.name
            try:
                above = self.cited[name].result() if name in self.cited else None
                found = [_known(above)] if above else self.library.named(name)
            except LookupError as error:
                if name in statements():
                    _require_names(hint, [statements()[name].statement], step)
                    continue  # the search and the kernel know it
                raise NotationError(
                    f"no block above is named {name}, and {error}", step.line, step.column
                ) from None
            self.offered |= {name: above} if above else {}
            _require_names(hint, [known.statement for known in found if known], step)
            for known in found:
                if known and (known.verdict.is_proof or known.verdict == Verdict.TESTED):
                    usable.append(known)
                else:
                    verdict = known.verdict if known else Verdict.UNREADABLE
                    self.notes.append(f"{name} is {verdict}, so it was not used")
        return tuple(usable)

    def work(self, task: Callable[[], T]) -> T:
        """Raises Interrupted. Only the time spent on the task counts, not the wait for a worker."""
        try:
            value, seconds = self.runner.run(partial(_timed, task), self.settings.backstop)
        except Interrupted as error:
            self.seconds += error.seconds
            raise
        self.seconds += seconds
        return value

    def check(self, line: int, task: Task, settings: Settings) -> StepResult:
        """The tasks are given no line, so that they are the same wherever the block stands."""
        try:
            result = self.work(partial(examine, 0, task, settings, self.library))
        except Interrupted as error:
            return unknown(line, task, str(error))
        # Only a step that is still open is worth waiting for the blocks above.
        if result.verdict in _OPEN and (earlier := self.earlier()):
            result = self.retried(result, task, settings, earlier)
        return replace(result, line=line, selections=None)

    def retried(
        self, result: StepResult, task: Task, settings: Settings, earlier: Sequence[Known]
    ) -> StepResult:
        """With only the blocks that the search would try, so that an edit to another costs none.

        One block may lead to a goal on which another is tried, and hence a second round.
        """
        wanted: set[str] = set()
        with suppress(Interrupted):
            for _ in range(2):
                others = [known for known in earlier if known.name not in wanted]
                names = [known.name for known in others]
                if others and result.selections is not None:
                    names = self.work(partial(worth_trying, result.selections, others))
                if not names:
                    break
                wanted.update(names)
                given = [known for known in earlier if known.name in wanted]
                result = self.work(partial(retry, result, task, settings, self.library, given))
                if result.verdict not in _OPEN:
                    break
        return result

    def earlier(self) -> list[Known]:
        """The proved blocks just above that this one does not name."""
        above = (future.result() for future in self.recent)
        latest = {r.name: r for r in above if r.name not in self.cited}
        self.offered |= latest
        return [
            known for r in latest.values() if r.verdict == Verdict.PROVED and (known := _known(r))
        ]

    def annotate(self, result: StepResult, statement: Statement) -> StepResult:
        """Add a repair or an explanation, as a task of its own that cannot cost the verdict."""
        is_first_fault = not any(step.verdict.is_fault for step in self.steps)
        if result.verdict.is_fault and is_first_fault and self.settings.repair:
            with suppress(Interrupted):
                fixed = self.work(partial(repair, statement, self.settings.seed))
                result = replace(result, repair=fixed)
        elif result.proof and self.settings.explain:
            # Under `show`, a cited step may use names that are defined further down.
            cited = (known.statement for known in self.lemmas if known.name in result.uses)
            declared = dict.fromkeys(d for s in (statement, *cited) for d in s.declarations)
            statement = replace(statement, declarations=tuple(declared))
            try:
                lines = self.work(partial(explained, statement, result.proof))
            except Interrupted as error:
                lines = (f"the proof could not be put in words: {error}",)
            result = replace(result, explanation=lines)
        return result if self.settings.keep_proofs else replace(result, proof=None)

    def record(self, statement: Statement, result: StepResult) -> None:
        self.steps.append(result)
        if result.verdict.is_proof:
            self.lemmas.append(Known.of(step_name(len(self.steps)), statement, result))

    def compare_ends(self, block: Block, chain: Chain) -> None:
        """After a false step, the chain's conclusion may still be true."""
        results = self.steps[-len(chain.steps) :]
        if (
            len(chain.steps) < 2
            or len(chain.ends.conclusions) > 1
            or not any(r.verdict.is_fault for r in results)
        ):
            return
        task = Task(within(block, chain.ends), tuple(self.lemmas))
        ends = self.check(chain.steps[0].line, task, self.settings)
        if ends.verdict.is_fault:
            self.notes.append(
                f"the two ends do not compare either: {ends.claim} is {ends.verdict} {ends.detail}"
            )
        elif ends.verdict.is_proof:
            trusting = (f"trusting {solver}" for solver in ends.trusts)
            how = ", ".join(filter(None, [ends.verdict, ends.detail, *trusting]))
            self.notes.append(f"the two ends still compare: {ends.claim} is {how}")
        else:
            self.notes.append(f"the two ends may still compare: {ends.claim} is {ends.verdict}")

    def conclude(self, block: Block) -> StepResult:
        """The kernel must accept the block's own statement too, from its last chain's steps."""
        last = tuple(self.lemmas[-len(block.chains[-1].steps) :])
        task = Task(block.statement, last)
        return self.check(block.line, task, replace(self.settings, trusting=True, explain=False))


def _require_names(hint: Cite, cited: Sequence[Statement], step: Step) -> None:
    names = {s.name for statement in cited for s in statement.symbols if not is_evaluation(s)}
    for name, _ in hint.values if cited else ():
        if name not in names and not is_evaluation(Symbol(name)):
            message = f"{hint.name} has no free name {name}: it has {', '.join(sorted(names))}"
            raise NotationError(message, step.line, step.column)


def _may_assume(step: Step, result: StepResult) -> bool:
    """Whether a step is proved, and not about plain numbers alone."""
    plain = step.statement.unfolded
    is_random = any(symbol.is_random for term in plain.conclusions for symbol in term.symbols)
    has_means = means_in(*plain.hypotheses, *plain.conclusions)
    return result.verdict.is_proof and bool(is_random or has_means or result.uses)


def _unreadable(block: Unreadable) -> Result:
    lines = block.source.split("\n")[block.error.line - block.line :]
    excerpt = lines[0] if lines else ""
    found = Result(block.name, block.line, Verdict.UNREADABLE, error=block.error, excerpt=excerpt)
    return replace(found, file=block.file)
