"""The errata's counterexamples, computed afresh."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Any

from theorems.checking.confirmation import judged
from theorems.evaluation.judgement import Status
from theorems.evaluation.world import World
from theorems.library import Theorem
from theorems.library.case import describe
from theorems.library.errata import Computed, Erratum
from theorems.notation import read_block
from theorems.terms.text import to_text

CAVEAT = "The lectures were read in machine transcriptions, so a fault may be the transcription's."


@dataclass(frozen=True)
class Finding:
    """`verdict` is `refuted`, `argued`, or `unknown` if exact evaluation does not confirm it."""

    id: str
    verdict: str
    entry: str
    source: str
    printed: str
    correction: str
    claim: str
    counterexample: dict[str, str] | None
    left: str
    right: str
    setting: str
    argued: str

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def errata(entries: Iterable[Theorem]) -> Iterator[Finding]:
    """Each place where the source of one of these entries is false."""
    return (_finding(entry, erratum) for entry in entries for erratum in entry.errata)


def _finding(entry: Theorem, erratum: Erratum) -> Finding:
    refutation = erratum.refutation
    if isinstance(refutation, Computed):
        statement = read_block(refutation.claim).statement
        at: World | None = refutation.values()
    else:
        statement, at = refutation.statement, refutation.witness
    judgement = at and judged(statement, at)
    fails = bool(judgement and judgement.status == Status.FAILS)
    return Finding(
        id=erratum.id,
        verdict=("argued" if erratum.argued else "refuted") if fails else "unknown",
        entry=entry.id,
        source=str(entry.source),
        printed=erratum.printed,
        correction=erratum.correction,
        claim=", ".join(map(to_text, statement.conclusions)),
        counterexample=describe(statement, at) if at and fails else None,
        left=judgement.left if judgement else "",
        right=judgement.right if judgement else "",
        setting=refutation.setting if isinstance(refutation, Computed) else "",
        argued=erratum.argued,
    )
