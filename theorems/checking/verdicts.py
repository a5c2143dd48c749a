"""The verdicts, from best to worst."""

from collections.abc import Iterable
from enum import StrEnum


class Verdict(StrEnum):
    PROVED = "proved"
    CONDITIONAL = "conditional"
    TESTED = "tested"
    DEFINITION = "definition"  # only for a library entry, like the next
    CITED = "cited"
    UNKNOWN = "unknown"
    SKIPPED = "skipped"  # only for a formula of a document, like the next
    NEEDS_CONTEXT = "needs-context"
    VACUOUS = "vacuous"
    UNDEFINED = "undefined"
    REFUTED = "refuted"
    FAILED = "failed"  # only for a library entry: an algorithm broke its contract or an experiment
    UNREADABLE = "unreadable"

    def __repr__(self) -> str:
        return repr(self.value)

    @property
    def is_proof(self) -> bool:
        return self in (Verdict.PROVED, Verdict.CONDITIONAL)

    @property
    def is_unchecked(self) -> bool:
        """Whether the entry makes no claim that a machine here could settle."""
        return self in (Verdict.DEFINITION, Verdict.CITED)

    @property
    def is_fault(self) -> bool:
        return self in (Verdict.UNDEFINED, Verdict.REFUTED, Verdict.FAILED)


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return max(verdicts, key=list(Verdict).index)
