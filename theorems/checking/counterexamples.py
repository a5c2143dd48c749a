"""Counterexamples as a user reads them."""

import math
from dataclasses import replace
from fractions import Fraction

from theorems.checking.results import Counterexample, StepResult
from theorems.checking.verdicts import Verdict
from theorems.evaluation.judgement import Status
from theorems.refuter import Case, describe, refute, scalar
from theorems.terms.statement import Statement

_QUICK_EXAMPLES = 8


def quick_search(
    statement: Statement, seed: int, work: float = math.inf
) -> tuple[Case | None, bool]:
    """A counterexample that is quickly found, and whether any case met the hypotheses."""
    if scalar.is_scalar(statement):
        report = scalar.quick_search(statement, seed)
    else:
        report = refute(statement, examples=_QUICK_EXAMPLES, seed=seed, total_work=work)
    return report.counterexample, report.cases > 0


def fault(result: StepResult, statement: Statement, case: Case) -> StepResult:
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
