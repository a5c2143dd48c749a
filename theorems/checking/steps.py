"""One step to its verdict."""

from dataclasses import dataclass, replace
from fractions import Fraction

from theorems.checking.results import Counterexample, StepResult
from theorems.checking.verdicts import Verdict
from theorems.evaluation.judgement import Status
from theorems.refuter import describe, refute
from theorems.refuter.report import Case
from theorems.terms.statement import Statement, Step
from theorems.terms.text import to_text


@dataclass(frozen=True)
class Settings:
    timeout: float = 10.0
    examples: int = 100
    seed: int = 0


def unknown(step: Step, why: str) -> StepResult:
    claim = ", ".join(map(to_text, step.statement.conclusions))
    return StepResult(step.line, claim, Verdict.UNKNOWN, why)


def examine(step: Step, settings: Settings) -> StepResult:
    report = refute(step.statement, examples=settings.examples, seed=settings.seed)
    result = replace(unknown(step, ""), cases=report.cases, informative=report.informative)
    if report.counterexample:
        return _fault(result, step.statement, report.counterexample)
    if report.informative:
        detail = f"no counterexample in {report.cases} cases, {report.informative} informative"
        return replace(result, verdict=Verdict.TESTED, detail=detail)
    if report.cases:
        return replace(result, detail=f"it could not have failed in any of {report.cases} cases")
    return replace(result, detail="no case was found in which the hypotheses can be confirmed")


def _fault(result: StepResult, statement: Statement, case: Case) -> StepResult:
    described, judgement = describe(statement, case.world), case.judgement
    values: Counterexample = dict(described)
    for name, value in case.world.values.items():
        if name in values and isinstance(value, Fraction):
            values[name] = value.numerator if value.denominator == 1 else value
    separator = "; " if any("," in text for text in described.values()) else ", "
    point = separator.join(
        f"{name} {'is' if 'probability' in text else '='} {text}"
        for name, text in described.items()
    )
    sides = f"left {judgement.left}, right {judgement.right}" if judgement.left else ""
    why = ", ".join(filter(None, (judgement.detail, sides)))
    return replace(
        result,
        verdict=Verdict.REFUTED if judgement.status == Status.FAILS else Verdict.UNDEFINED,
        detail=": ".join(filter(None, (point and f"at {point}", why))),
        counterexample=values,
    )
