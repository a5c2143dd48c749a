"""The errata as the site shows them: each finding, with its false claim typeset."""

from dataclasses import dataclass
from functools import cache

from theorems.api.errata import Finding, errata
from theorems.library import Theorem
from theorems.library.errata import Computed
from theorems.notation import read_block
from theorems.site.prose import Paragraph, line_of, statement_prose
from theorems.terms.latex import printer_of
from theorems.terms.statement import Statement


@dataclass(frozen=True)
class Correction:
    """`statement` is the false claim that was evaluated, and `entry` has the correction."""

    finding: Finding
    entry: Theorem
    statement: Statement

    @property
    def claim(self) -> list[Paragraph]:
        """Where a setting says what the names are, they need no other introduction."""
        if not self.finding.setting or self.statement.hypotheses:
            return statement_prose(self.statement)
        printer = printer_of(self.statement)
        return [Paragraph("", tuple((line_of(t, printer),) for t in self.statement.conclusions))]


@cache
def corrections(entry: Theorem) -> list[Correction]:
    return [_correction(entry, finding) for finding in errata([entry])]


def _correction(entry: Theorem, finding: Finding) -> Correction:
    [refutation] = (erratum.refutation for erratum in entry.errata if erratum.id == finding.id)
    false = read_block(refutation.claim) if isinstance(refutation, Computed) else refutation
    return Correction(finding, entry, false.statement)
