"""The library as a context for checking: each result is taken at its record."""

from collections.abc import Sequence
from dataclasses import dataclass

from theorems.checking.known import Known
from theorems.checking.verdicts import Verdict
from theorems.library.assumptions import on_record
from theorems.library.catalog import BUILT_IN
from theorems.library.entry import Theorem


@dataclass(frozen=True)
class Results:
    def named(self, name: str) -> Sequence[Known]:
        if not (known := _known(BUILT_IN.get(name))):
            raise LookupError(f"the library's {name} has no statement that a proof can use")
        return known

    def proved(self) -> Sequence[Known]:
        usable = (e for e in BUILT_IN.entries() if e.verdict == Verdict.PROVED)
        return [known for entry in usable for known in _known(entry)]


def _known(entry: Theorem) -> list[Known]:
    verdict = entry.verdict if entry.verdict.is_proof else Verdict.TESTED
    assumes = entry.proofs_assume
    # Its proof is not replayed, so among a result's axioms its name stands for those of that proof.
    return [
        Known(name, statement, verdict, assumes, None, on_record(name).assumes_measurable, (name,))
        for name, statement in entry.statements.items()
    ]
