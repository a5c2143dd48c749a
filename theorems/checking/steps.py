"""One step to its verdict: a quick hunt for a counterexample, a proof, then a longer hunt."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from theorems.checking import counterexamples
from theorems.checking.known import Known, Library
from theorems.checking.proving import WORK_PER_SECOND, Attempt, Proved, Task
from theorems.checking.results import StepResult
from theorems.checking.verdicts import Verdict
from theorems.prover import Effort
from theorems.refuter import refute
from theorems.terms.term import FALSE
from theorems.terms.text import to_text

_QUICK_DEPTH = 1
# The share of a step's time after which the search gives way, so that a verdict still comes back.
_SEARCH_SHARE = 0.85


@dataclass(frozen=True)
class Settings:
    """`clock` makes `timeout` a limit in real time too. `trusting` tries for a proof first."""

    timeout: float = 10.0
    examples: int = 100
    seed: int = 0
    explain: bool = False
    keep_proofs: bool = False
    clock: bool = False
    trusting: bool = False


def unknown(line: int, task: Task, why: str = "") -> StepResult:
    claim = ", ".join(map(to_text, task.statement.conclusions))
    return StepResult(line, claim, Verdict.UNKNOWN, why)


def examine(
    line: int, task: Task, settings: Settings, library: Library, earlier: Sequence[Known] = ()
) -> StepResult:
    """`earlier` are proved blocks that the step does not name, and may still use."""
    deadline = (
        time.monotonic() + _SEARCH_SHARE * settings.timeout if settings.clock else float("inf")
    )
    result, statement, work = (
        unknown(line, task),
        task.statement,
        WORK_PER_SECOND * settings.timeout,
    )
    has_case = settings.trusting
    if not settings.trusting:
        counterexample, has_case = counterexamples.glance(statement, settings.seed)
        if counterexample:
            return counterexamples.fault(result, statement, counterexample)
    if not has_case:
        contradiction = replace(task, statement=statement.concluding(FALSE), named=(), hints=())
        found = Attempt(contradiction, Effort(work / 10, deadline)).to_depth(_QUICK_DEPTH)
        if found and not found.assumes:
            return replace(
                result, verdict=Verdict.VACUOUS, detail="the hypotheses contradict each other"
            )
    attempt = Attempt(task, Effort(work, deadline), lambda: (*earlier, *library.proved()))
    proved = attempt.to_depth(None if settings.trusting else _QUICK_DEPTH)
    if not (proved and has_case and not proved.assumes) and not (proved and settings.trusting):
        report = refute(statement, examples=settings.examples, seed=settings.seed)
        result = replace(result, cases=report.cases, informative=report.informative)
        if report.counterexample:
            return counterexamples.fault(result, statement, report.counterexample)
        has_case = has_case or report.cases > 0
        proved = proved or attempt.to_depth()
    return _proved(result, proved, has_case, settings) if proved else _unproved(result, attempt)


def _proved(result: StepResult, proved: Proved, has_case: bool, settings: Settings) -> StepResult:
    remarks = [f"assuming {', '.join(proved.assumes)}"] * bool(proved.assumes)
    remarks += ["no case that meets the hypotheses was found"] * (not has_case)
    return replace(
        result,
        verdict=Verdict.CONDITIONAL if proved.assumes else Verdict.PROVED,
        detail="; ".join(remarks),
        uses=tuple(known.name for known in proved.used),
        assumes=proved.assumes,
    )


def _unproved(result: StepResult, attempt: Attempt) -> StepResult:
    if result.informative:
        tested = f"no counterexample in {result.cases} cases, {result.informative} informative"
    elif result.cases:
        tested = f"it could not have failed in any of {result.cases} cases"
    else:
        tested = "no case was found in which the hypotheses can be confirmed"
    return replace(
        result,
        verdict=Verdict.TESTED if result.informative else Verdict.UNKNOWN,
        detail=f"no proof{attempt.search.why_stopped}; {tested}",
        left_to_show=attempt.search.left_to_show(),
    )
