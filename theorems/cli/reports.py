"""The results of `theorems check`, as text for a terminal or as annotations for GitHub."""

from theorems.checking.formulas import FormulaResult
from theorems.checking.results import Result, StepResult
from theorems.checking.verdicts import Verdict
from theorems.cli.terminal import say
from theorems.theories.probability.mean_text import assumption_lines

_SHOWN_SOURCE = 60


def as_text(result: Result, place: str) -> None:
    is_formula = isinstance(result, FormulaResult)
    width = 13 if is_formula else 11

    def row(line: object, verdict: str, text: str, *details: str) -> None:
        where = f"{place}:{line}".ljust(len(place) + 4 + is_formula) + " " if place else ""
        say(f"{where}{verdict:<{width}} {text}", verdict)
        for detail in filter(None, details):
            say(" " * (len(where) + width + 1) + detail)

    if error := result.error:
        start = max(0, error.column - 60)
        excerpt = result.excerpt[start : start + 100]
        caret = " " * (error.column - 1 - start) + "^" if excerpt.strip() else ""
        where = error.line if is_formula else f"{error.line}:{error.column}"
        row(where, result.verdict, error.message, result.source if is_formula else excerpt, caret)
    elif isinstance(result, FormulaResult) and result.missing:
        row(result.line, "missing", result.steps[0].detail)
    elif isinstance(result, FormulaResult):
        cell = f"{result.name}: " * place.lower().endswith(".ipynb")
        for step in _distinct(result):
            if step.verdict == Verdict.SKIPPED:
                text = ": ".join(filter(None, [_shortened(step, result), step.detail]))
                row(step.line, step.verdict, cell + text)
            else:
                again = [f"as on line {result.repeats}"] * bool(result.repeats)
                again += step.remarks if step.verdict.is_proof or not again else []
                row(step.line, step.verdict, cell + step.claim, *again)
    else:
        indent = "  " if place or len(result.steps) > 1 else ""
        granted = assumption_lines(result.assuming, result.assumes_measurable) * bool(indent)
        if indent:
            row(
                result.line,
                result.verdict,
                f"theorem {result.name}" if place else "the whole chain",
                result.setting and indent + result.setting,
                *(indent + line for line in granted),
            )
        for step in result.steps:
            remarks = step.remarks if indent else [result.setting, *step.remarks]
            remarks = [indent + remark for remark in remarks if remark not in granted]
            row(step.line, step.verdict, indent + step.claim, *remarks)
        for note in result.notes:
            say(" " * (len(place) + 5 if place else 0) + " " * 12 + indent + note)


def _distinct(result: FormulaResult) -> list[StepResult]:
    """A reason for skipping is given once for a formula, and not again where it is repeated."""
    steps: list[StepResult] = []
    for step in result.steps:
        is_said = any((step.claim, step.detail) == (s.claim, s.detail) for s in steps)
        if step.verdict != Verdict.SKIPPED or not (result.repeats or is_said):
            steps.append(step)
    return steps


def _shortened(step: StepResult, result: FormulaResult) -> str:
    is_long = step.claim == result.source and len(step.claim) > _SHOWN_SOURCE
    return step.claim[: _SHOWN_SOURCE - 4] + " ..." if is_long else step.claim


def as_annotations(result: Result, place: str) -> None:
    """Errors for what fails the run, and warnings for what needs context."""
    if result.error:
        _annotate("error", place, result.error.line, result.verdict, result.error.message)
    if isinstance(result, FormulaResult) and result.missing:
        _annotate("warning", place, result.line, "missing", result.steps[0].detail)
    for k, step in enumerate(result.steps):
        is_binding = not isinstance(result, FormulaResult) or result.links[k].is_binding
        is_error = is_binding and not step.verdict.is_proof
        if is_error or step.verdict == Verdict.NEEDS_CONTEXT:
            message = "\n".join([step.claim, *step.remarks])
            _annotate("error" if is_error else "warning", place, step.line, step.verdict, message)
    if not result.error and result.notes and all(step.verdict.is_proof for step in result.steps):
        level = "warning" if result.verdict.is_proof else "error"
        _annotate(level, place, result.line, result.verdict, "\n".join(result.notes))


def _annotate(level: str, place: str, line: int, verdict: str, message: str) -> None:
    file = _escaped(place).replace(":", "%3A").replace(",", "%2C")
    where = f"file={file},line={line}," * bool(place)
    say(f"::{level} {where}title={verdict}::{_escaped(message)}")


def _escaped(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")
