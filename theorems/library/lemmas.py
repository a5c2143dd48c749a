"""The proofs of the theories' lemmas. Each may use the lemmas above it and those it imports."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from theorems.checking.blocks import check_block
from theorems.checking.known import Known
from theorems.checking.results import Result
from theorems.checking.steps import Settings
from theorems.checking.tables import Tables
from theorems.checking.workers import InProcess
from theorems.kernel.axioms import axioms, statements
from theorems.library import stored
from theorems.notation import read_block
from theorems.outline import outline


class _NoLibrary:
    def named(self, name: str) -> list[Known]:
        raise LookupError("a lemma cites only axioms and other lemmas")

    def proved(self) -> list[Known]:
        return []


def files() -> dict[str, Path]:
    """By a name such as `analysis.limits`, under which a file's proofs are stored."""
    paths = (lemma.path for name, lemma in statements().items() if name not in axioms())
    return {f"{path.parent.name}.{path.stem}": path for path in paths}


def _imported(path: Path, importers: tuple[Path, ...] = ()) -> set[Path]:
    if path in importers:
        raise ValueError(f"{path.name} imports itself")
    parts = outline(path.read_text(encoding="utf-8"))
    direct = [found for part in parts if (found := part.imported_from(path))]
    return set(direct).union(*(_imported(other, (*importers, path)) for other in direct))


def checked(file: str, proofs: Mapping[str, Tables] | None = None) -> Iterator[tuple[Result, str]]:
    """Each lemma's result, with what keeps it from being proved. A stored proof is tried first."""
    path = files()[file]
    visible = _imported(path.resolve())
    hidden = {
        n for n, s in statements().items() if s.path.resolve() not in visible
    } - axioms().keys()
    settings = Settings(keep_proofs=True, trusting=True, stored=proofs or stored.load(file))
    for lemma in (each for each in statements().values() if each.path == path):
        block = read_block(lemma.text)
        result = check_block(
            block, replace(settings, hidden=frozenset(hidden)), InProcess(), _NoLibrary()
        )
        faults = [
            f"{s.claim} is {s.verdict}; {'; '.join(s.remarks)}"
            for s in result.steps
            if not s.verdict.is_proof
        ]
        faults += [f"{result.error or '; '.join(result.notes)}"] * (not result.verdict.is_proof)
        faults += [
            f"it uses {name}, which is not above it" for name in hidden.intersection(result.axioms)
        ]
        faults += [f"it takes the word of {solver}" for solver in result.trusts]
        faults += ["its statement is read in two ways"] * (block.statement != lemma.statement)
        faults += ["it needs a supremum or a choice to be measurable"] * result.assumes_measurable
        yield result, "\n".join(f"in {lemma.name}, {fault}" for fault in faults if fault)
        hidden.discard(lemma.name)


def gaps(file: str) -> list[str]:
    """One for each lemma, which is empty if it is proved."""
    return [gap for _, gap in checked(file)]
