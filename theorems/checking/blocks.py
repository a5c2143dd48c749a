"""Blocks to verdicts."""

import time
from collections.abc import Iterable, Iterator
from functools import partial

from theorems.checking.results import Result, StepResult
from theorems.checking.steps import Settings, examine, unknown
from theorems.checking.verdicts import Verdict, worst
from theorems.checking.workers import InProcess, Interrupted
from theorems.notation import Unreadable
from theorems.terms.statement import Block, Step


def check_blocks(
    blocks: Iterable[Block | Unreadable], settings: Settings, runner: InProcess
) -> Iterator[Result]:
    """The result of each block, in order."""
    jobs = (partial(check_block, block, settings, runner) for block in blocks)
    return runner.in_order(map(runner.start, jobs))


def check_block(block: Block | Unreadable, settings: Settings, runner: InProcess) -> Result:
    if isinstance(block, Unreadable):
        lines = block.source.split("\n")[block.error.line - block.line :]
        excerpt = lines[0] if lines else ""
        return Result(
            block.name, block.line, Verdict.UNREADABLE, error=block.error, excerpt=excerpt
        )
    start = time.perf_counter()
    steps = tuple(_check_step(step, settings, runner) for step in block.steps)
    verdict = worst(step.verdict for step in steps)
    seconds = time.perf_counter() - start
    return Result(block.name, block.line, verdict, steps, seconds, block.statement)


def _check_step(step: Step, settings: Settings, runner: InProcess) -> StepResult:
    try:
        return runner.run(partial(examine, step, settings), settings.timeout)
    except Interrupted as error:
        return unknown(step, str(error))
