"""What checking a document returns."""

from dataclasses import dataclass
from typing import Any

from theorems.checking.results import Result, StepResult
from theorems.checking.verdicts import Verdict
from theorems.terms.statement import Block


@dataclass(frozen=True)
class LinkResult:
    """`step` is what the report says. `checked` is the result of `block`, which it rests on."""

    step: StepResult
    block: Block | None = None
    checked: Result | None = None
    is_authored: bool = False
    is_claim: bool = True

    @property
    def is_binding(self) -> bool:
        """Whether it can fail a run. Without the author's context, only a fault can."""
        verdict = self.step.verdict
        if verdict in (Verdict.SKIPPED, Verdict.NEEDS_CONTEXT):
            return False
        return self.is_authored or verdict.is_fault or verdict == Verdict.UNREADABLE


@dataclass(frozen=True, repr=False)
class FormulaResult(Result):
    """One formula of a document, a step for each link. `source` is its LaTeX.

    `file` is empty unless the formula is in a file that the document inputs.
    """

    file: str = ""
    links: tuple[LinkResult, ...] = ()
    is_display: bool = False
    repeats: int | None = None  # the line of an earlier formula with the same text and context
    missing: str = ""  # the file, if this stands for an input that is not found

    @property
    def binding_verdicts(self) -> set[Verdict]:
        found = {link.step.verdict for link in self.links if link.is_binding}
        return {self.verdict} if self.error else found

    def to_json(self) -> dict[str, Any]:
        own = {"source": self.source, "repeats": self.repeats, "missing": self.missing or None}
        return super().to_json() | own
