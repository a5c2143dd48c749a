"""Counterexamples: as a journal keeps them, and as a user reads them."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from theorems.checking import journal, worlds
from theorems.checking.confirmation import judged
from theorems.checking.results import Counterexample, StepResult
from theorems.checking.verdicts import Verdict
from theorems.evaluation.judgement import Status
from theorems.refuter import Case, Report, describe, opened, refute, scalar
from theorems.refuter.infinite import has_no_finite_world
from theorems.refuter.sentences import in_words
from theorems.refuter.sources import finite_parts
from theorems.terms.statement import Statement
from theorems.terms.term import conjunction
from theorems.theories.linear.coordinates import in_coordinates
from theorems.theories.logic.expansion import is_unbounded

_QUICK_EXAMPLES = 8


def quick_search(
    statement: Statement, seed: int, work: float = math.inf
) -> tuple[Case | None, bool]:
    """A counterexample that is quickly found, and whether any case met the hypotheses."""

    def search(statement: Statement) -> Report:
        if scalar.is_scalar(statement) and not is_unbounded_in(statement)[0]:
            found = scalar.quick_search(statement, seed)
        else:
            found = full_search(statement, _QUICK_EXAMPLES, seed, work)
        return Report(found.cases, 0, found.counterexample)

    report = reported(search, statement)
    return report.counterexample, report.cases > 0


def is_unbounded_in(statement: Statement) -> tuple[bool, bool]:
    """Whether a hypothesis ranges over all reals or vectors, and whether an opened claim does."""
    finite = (part for part in finite_parts(statement) if not has_no_finite_world(part))
    parts = [in_coordinates(part, 1).unfolded for part in finite]
    hypotheses = any(is_unbounded(term) for part in parts for term in part.hypotheses)
    claims = conjunction(*(term for part in parts for term in part.conclusions))
    # Limits and derivatives are for `contrary`, which also says what they are.
    is_other = statement.has_sequences or any(part.op == "diff" for part in claims.subterms())
    return hypotheses, is_unbounded(claims) and not is_other


def full_search(statement: Statement, examples: int, seed: int, work: float = math.inf) -> Report:
    """Evaluation seldom confirms a hypothesis over all reals, and is then tried only second."""
    report, is_quick = Report(), examples <= _QUICK_EXAMPLES
    in_hypothesis, in_claim = is_unbounded_in(statement)
    if in_hypothesis or (in_claim and not is_quick):
        from theorems.checking import unbounded

        report = unbounded.refute(statement, examples, seed, work)
    if report.counterexample or (report.informative and is_quick):
        return report
    search = partial(refute, statement, seed=seed, total_work=work)
    if report.informative:
        first = search(examples=_QUICK_EXAMPLES)
        if first.counterexample or not first.informative:
            return report + first
    return report + search(examples=examples)


def reported(search: Callable[[Statement], Report], statement: Statement) -> Report:
    """What a search finds. From a journal, its counterexample is judged again.

    So is one informative case if it counted any, since `tested` means that there is one.
    """
    write, read = partial(_written, statement), partial(_read, statement)
    report: Report = journal.answer(partial(search, statement), write, read)
    return report


def _forms(statement: Statement) -> list[Statement]:
    return [*(part for part in opened(statement) if part is not statement), statement]


def _written(statement: Statement, report: Report) -> object:
    counts = [report.cases, report.informative]
    if not (report.counterexample or report.informative):
        return counts
    if case := report.counterexample or report.closest:
        for number, form in enumerate(_forms(statement)):
            with suppress(ValueError, journal.Unusable):
                world, picks = worlds.noting_picks(case.world)
                if picks:
                    judged(form, world)
                answer = [*counts, number, worlds.pack(world, picks)]
                again = _read(statement, answer).counterexample
                if _shown(statement, again) == _shown(statement, report.counterexample):
                    return answer
    raise journal.Unusable


def _shown(statement: Statement, case: Case | None) -> object:
    return case and fault(StepResult(0, "", Verdict.UNKNOWN), statement, case)


def _read(statement: Statement, answer: Any) -> Report:
    match answer:
        case [int(cases), 0] if cases >= 0:
            return Report(int(cases), 0)
        case [int(cases), int(informative), int(number), data] if cases >= informative >= 0:
            world = worlds.unpack(data)
            if not worlds.has_distinct_members(world, statement):
                raise journal.Unusable
            judgement = judged(_forms(statement)[number], world)
            if judgement.status in (Status.FAILS, Status.UNDEFINED):
                return Report(int(cases), int(informative), Case(world, judgement))
            if judgement.informative:
                return Report(int(cases), int(informative))
    raise journal.Unusable


def fault(result: StepResult, statement: Statement, case: Case) -> StepResult:
    described, judgement = describe(statement, case.world), case.judgement
    values: Counterexample = dict(described)
    for name, value in case.world.values.items():
        if name in values and isinstance(value, Fraction):
            values[name] = value.numerator if value.denominator == 1 else value
    return replace(
        result,
        verdict=Verdict.REFUTED if judgement.status == Status.FAILS else Verdict.UNDEFINED,
        detail=in_words(statement, case.world, judgement),
        counterexample=values,
    )
