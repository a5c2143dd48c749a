"""A checked document, as its page lists it: every link, the faults first."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from theorems.checking.formulas import FormulaResult
from theorems.checking.results import StepResult
from theorems.checking.verdicts import Verdict
from theorems.site.prose import Line, line_of
from theorems.terms.latex import printer_of

_GROUPS = {
    "Faults": (Verdict.REFUTED, Verdict.UNDEFINED),
    "In need of context": (Verdict.NEEDS_CONTEXT, Verdict.VACUOUS),
    "Neither proved nor refuted": (Verdict.TESTED, Verdict.UNKNOWN),
    "Proved": (Verdict.PROVED, Verdict.CONDITIONAL),
    "Skipped": (Verdict.SKIPPED,),
}


@dataclass(frozen=True)
class Finding:
    """One link. `typeset` is its claim as it was read, unless it was not checked."""

    place: str
    source: str
    step: StepResult
    typeset: Line | None
    missing: str = ""  # the file, if this stands for an input that is not found

    @property
    def cites(self) -> list[str]:
        return [name for name in self.step.uses if name[0] != "#"]


@dataclass(frozen=True)
class Report:
    """`id` names its page."""

    id: str
    title: str
    findings: tuple[Finding, ...]

    @property
    def verdicts(self) -> list[str]:
        return [str(finding.step.verdict) for finding in self.findings if not finding.missing]

    @property
    def missing(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.missing]

    @property
    def faults(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.step.verdict.is_fault]

    def groups(self) -> dict[str, list[Finding]]:
        """By heading, the most pressing first."""
        links = [finding for finding in self.findings if not finding.missing]
        found = {
            heading: [finding for finding in links if finding.step.verdict in verdicts]
            for heading, verdicts in _GROUPS.items()
        }
        return {heading: findings for heading, findings in found.items() if findings}


def findings_of(formula: FormulaResult, document: Path) -> Iterator[Finding]:
    """Files are named from the document's folder, so that a site does not show where that is."""
    file = os.path.relpath(formula.file or document, document.parent)
    cell = f" ({formula.name})" * (document.suffix.lower() == ".ipynb")
    for link in formula.links:
        typeset = None
        if link.block:
            # A comment's own claim stands in the link's place when it is at fault.
            results = link.checked.steps if link.checked else ()
            steps = zip(link.block.steps, results, strict=False)
            shown = [step for step, result in steps if result.claim == link.step.claim]
            statement = (shown or link.block.steps)[-1].statement
            typeset = line_of(statement.conclusions[0], printer_of(statement))
        place = f"{file}:{link.step.line}{cell}"
        yield Finding(place, formula.source, link.step, typeset, formula.missing)
