"""Blocks to verdicts. Each step may rest on the proved steps and blocks before it."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from theorems.checking.known import Known, Library
from theorems.checking.proving import Task
from theorems.checking.results import Result, StepResult
from theorems.checking.steps import Settings, examine, unknown
from theorems.checking.verdicts import Verdict, worst
from theorems.checking.workers import InProcess, Interrupted
from theorems.notation import NotationError, Unreadable
from theorems.terms.statement import Block, Chain, Cite, Ghost, Signs, Statement, Step

# How many of the blocks just above it a step may use without naming them.
_RECENT = 12


def check_blocks(
    blocks: Iterable[Block | Unreadable], settings: Settings, runner: InProcess, library: Library
) -> Iterator[Result]:
    """The result of each block, in order."""

    def started() -> Iterator[Future[Result]]:
        above: dict[str, Future[Result]] = {}
        recent: deque[Future[Result]] = deque(maxlen=_RECENT)
        for block in blocks:
            steps = block.steps if isinstance(block, Block) else ()
            names = {hint.name for step in steps for hint in step.hints if isinstance(hint, Cite)}
            cited = {name: above[name] for name in names if name in above}
            future = runner.start(
                partial(_BlockCheck(settings, runner, library, cited, tuple(recent)).run, block)
            )
            above[block.name] = future
            recent.append(future)
            yield future

    return runner.in_order(started())


def fresh_variables(block: Block, statement: Statement) -> tuple[Ghost | Signs, ...]:
    """The ghosts and signs of a block's proof, if `statement` is shown by it."""
    if statement.declarations != block.statement.declarations or len(block.chains) < 2:
        return ()
    lines = block.chains[-2].ends.declarations[len(statement.declarations) :]
    return tuple(line for line in lines if isinstance(line, Ghost | Signs))


def step_name(number: int) -> str:
    return f"#{number}"


def _known(result: Result) -> Known | None:
    return result.statement and Known(result.name, result.statement, result.verdict, result.assumes)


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
        self.lemmas: list[Known] = []
        self.steps: list[StepResult] = []
        self.notes: list[str] = []

    def run(self, block: Block | Unreadable) -> Result:
        if isinstance(block, Unreadable):
            return _unreadable(block)
        start = time.perf_counter()
        try:
            named = [self.named(step) for step in block.steps]
        except NotationError as error:
            return _unreadable(Unreadable(block.name, block.line, error, block.source))
        for chain in block.chains:
            for step in chain.steps:
                fresh = fresh_variables(block, step.statement) if chain is block.chains[-1] else ()
                task = Task(
                    step.statement, tuple(self.lemmas), named[len(self.steps)], step.hints, fresh
                )
                self.record(step, self.check(step.line, task))
            self.compare_ends(chain)
        verdict, whole = worst(step.verdict for step in self.steps), None
        if verdict.is_proof and block.statement != block.steps[-1].statement:
            whole = self.conclude(block)
            if not whole.verdict.is_proof:
                verdict = Verdict.UNKNOWN
                self.notes.append(f"each step is proved, but not the whole: {whole.detail}")
        proofs = [*self.steps, *filter(None, [whole])]
        return Result(
            block.name,
            block.line,
            verdict,
            tuple(self.steps),
            time.perf_counter() - start,
            block.statement,
            tuple(dict.fromkeys(self.notes)),
            uses=tuple(sorted({name for step in proofs for name in step.uses if name[0] != "#"})),
            assumes=tuple(sorted({name for step in proofs for name in step.assumes})),
            whole=whole,
            source=block.source,
        )

    def named(self, step: Step) -> tuple[Known, ...]:
        usable = []
        for name in (hint.name for hint in step.hints if isinstance(hint, Cite)):
            try:
                above = self.cited[name].result() if name in self.cited else None
                found = [_known(above)] if above else self.library.named(name)
            except LookupError as error:
                raise NotationError(
                    f"no block above is named {name}, and {error}", step.line, step.column
                ) from None
            for known in found:
                if known and (known.verdict.is_proof or known.verdict == Verdict.TESTED):
                    usable.append(known)
                else:
                    verdict = known.verdict if known else Verdict.UNREADABLE
                    self.notes.append(f"{name} is {verdict}, so it was not used")
        return tuple(usable)

    def check(self, line: int, task: Task, settings: Settings | None = None) -> StepResult:
        def run(earlier: Sequence[Known]) -> StepResult:
            work = partial(examine, line, task, settings or self.settings, self.library, earlier)
            try:
                return self.runner.run(work, self.settings.timeout)
            except Interrupted as error:
                return unknown(line, task, str(error))

        result = run(())
        if result.verdict not in (Verdict.TESTED, Verdict.UNKNOWN):
            return result
        # Only now is it worth waiting for the blocks above.
        above = [future.result() for future in self.recent]
        latest = {r.name: r for r in above if r.name not in self.cited}.values()
        earlier = [known for r in latest if r.verdict == Verdict.PROVED and (known := _known(r))]
        return run(earlier) if earlier else result

    def record(self, step: Step, result: StepResult) -> None:
        self.steps.append(result)
        if result.verdict.is_proof:
            self.lemmas.append(
                Known(step_name(len(self.steps)), step.statement, result.verdict, result.assumes)
            )

    def compare_ends(self, chain: Chain) -> None:
        """After a false step, the chain's conclusion may still be true."""
        results = self.steps[-len(chain.steps) :]
        if (
            len(chain.steps) < 2
            or len(chain.ends.conclusions) > 1
            or not any(r.verdict.is_fault for r in results)
        ):
            return
        ends = self.check(chain.steps[0].line, Task(chain.ends, tuple(self.lemmas)))
        if ends.verdict.is_fault:
            self.notes.append(
                f"the two ends do not compare either: {ends.claim} is {ends.verdict} {ends.detail}"
            )
        elif ends.verdict.is_proof:
            self.notes.append(f"the two ends still compare: {ends.claim} is {ends.verdict}")
        else:
            self.notes.append(f"the two ends may still compare: {ends.claim} is {ends.verdict}")

    def conclude(self, block: Block) -> StepResult:
        """The kernel must accept the block's own statement too, from the steps of its last chain."""
        last = tuple(self.lemmas[-len(block.chains[-1].steps) :])
        task = Task(block.statement, last)
        return self.check(block.line, task, replace(self.settings, trusting=True, explain=False))


def _unreadable(block: Unreadable) -> Result:
    lines = block.source.split("\n")[block.error.line - block.line :]
    excerpt = lines[0] if lines else ""
    return Result(block.name, block.line, Verdict.UNREADABLE, error=block.error, excerpt=excerpt)
