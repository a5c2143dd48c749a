"""Earning an entry's verdict from its derivation, on what the entries it cites have earned."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter

from theorems.checking.blocks import check_blocks
from theorems.checking.known import Known
from theorems.checking.results import Result
from theorems.checking.steps import Settings
from theorems.checking.verdicts import Verdict, worst
from theorems.checking.workers import BadRequest, InProcess
from theorems.library.catalog import get
from theorems.library.entry import Theorem
from theorems.library.stored import load
from theorems.prover import memory
from theorems.terms.statement import Cite

Lookup = Callable[[str], Theorem]


class CircularProof(BadRequest):
    """Some entries cite each other."""


@dataclass(frozen=True)
class Derivation:
    """The kernel's word on each block of an entry. It has none if no proof is claimed."""

    blocks: tuple[Result, ...] = ()
    interruption: str = ""

    @property
    def verdict(self) -> Verdict:
        return worst(block.verdict for block in self.blocks) if self.blocks else Verdict.UNKNOWN

    @property
    def assumes(self) -> tuple[str, ...]:
        return tuple(sorted({name for block in self.blocks for name in block.assumes}))

    @property
    def uses(self) -> tuple[str, ...]:
        """The other entries that the proofs cite."""
        own = {entry_of(block.name) for block in self.blocks}
        return tuple(sorted({entry_of(n) for block in self.blocks for n in block.uses} - own))

    @property
    def gap(self) -> str:
        """What keeps this from being a proof."""
        for block in self.blocks:
            for step in block.steps:
                if not step.verdict.is_proof:
                    where = f"in {block.name}, {step.claim} is {step.verdict}"
                    return "; ".join([where, *step.remarks])
            if not block.verdict.is_proof:
                return f"in {block.name}, {block.error or '; '.join(block.notes)}"
        return self.interruption


def entry_of(block: str) -> str:
    return block.partition("/")[0]


def citations(entry: Theorem) -> list[str]:
    """What the steps name after `by`, apart from the blocks above them."""
    names: dict[str, None] = {}
    above: set[str] = set()
    for block in entry.blocks:
        hints = (hint for step in block.steps for hint in step.hints)
        names.update({h.name: None for h in hints if isinstance(h, Cite) and h.name not in above})
        above.add(block.name)
    return list(names)


def in_proof_order(entries: Iterable[Theorem], lookup: Lookup = get) -> list[str]:
    """The ids of these entries and of all that they rest on, each after those that it cites."""
    graph: dict[str, list[str]] = {}
    pending = [entry.id for entry in entries]
    for id in pending:
        if id not in graph:
            graph[id] = citations(lookup(id))
            pending += graph[id]
    try:
        return list(TopologicalSorter(graph).static_order())
    except CycleError as error:
        circle = " cites ".join(reversed(error.args[1]))
        raise CircularProof(f"the proofs go in a circle: {circle}") from None


@dataclass(frozen=True)
class _Earned:
    """No record is taken on trust, and nothing is used unless it is named."""

    cited: Mapping[str, Sequence[Known]]

    def named(self, name: str) -> Sequence[Known]:
        return self.cited[name]

    def proved(self) -> Sequence[Known]:
        return ()


def earned(entry: Theorem, derivation: Derivation) -> list[Known]:
    """An entry's statements, for others to cite. One without a proof is an assumption."""
    proofs = {result.name: result for result in derivation.blocks if result.verdict.is_proof}
    return [
        Known.of(block.name, block.statement, proof)
        if (proof := proofs.get(block.name))
        else Known(block.name, block.statement, Verdict.TESTED)
        for block in entry.results
    ]


def derive(
    entry: Theorem, cited: Mapping[str, Sequence[Known]], settings: Settings, search: bool = False
) -> Derivation:
    """With `search`, no stored proof is used. Only work is counted, from a fresh start, so every
    run earns the same verdicts."""
    if not entry.verdict.is_proof:
        return Derivation()
    memory.forget()
    settings = replace(settings, trusting=True, stored={} if search else load(entry.id))
    return Derivation(tuple(check_blocks(entry.blocks, settings, InProcess(), _Earned(cited))))
