"""An entry's verdict from its derivation, given the verdicts of the entries that it cites."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter
from typing import TypeVar

from theorems.checking.blocks import RECENT, check_blocks
from theorems.checking.known import Known
from theorems.checking.results import Result
from theorems.checking.steps import Settings
from theorems.checking.verdicts import Verdict, worst
from theorems.checking.workers import BadRequest, InProcess
from theorems.library.entry import Theorem
from theorems.library.results import Results
from theorems.library.stored import load
from theorems.prover import memory

T = TypeVar("T")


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


def premises(entry: Theorem) -> dict[str, Theorem]:
    """The entries that its proofs may use. As in `check`, a user's may use those just above it."""
    if entry.is_recorded or entry.library is None:
        return entry.citations
    above = [e for e in entry.library.entries() if e.path == entry.path and e.line < entry.line]
    return {other.name: other for other in above[-RECENT:]} | entry.citations


def in_proof_order(entries: Iterable[Theorem]) -> list[Theorem]:
    """These entries and all that they rest on, each after those that it cites."""
    graph: dict[Theorem, list[Theorem]] = {}
    pending = list(entries)
    for entry in pending:
        if entry not in graph:
            graph[entry] = list(premises(entry).values())
            pending += graph[entry]
    try:
        return list(TopologicalSorter(graph).static_order())
    except CycleError as error:
        circle = " cites ".join(entry.id for entry in reversed(error.args[1]))
        raise CircularProof(f"the proofs go in a circle: {circle}") from None


@dataclass(frozen=True)
class _Premises:
    """A built-in entry uses only what it names, and takes no record on trust."""

    cited: Mapping[str, Sequence[Known]]
    only_named: bool

    def named(self, name: str) -> Sequence[Known]:
        return self.cited[name]

    def proved(self) -> Sequence[Known]:
        if self.only_named:
            return ()
        own = (k for found in self.cited.values() for k in found if k.verdict == Verdict.PROVED)
        return [*own, *Results().proved()]


def citable(entry: Theorem, derivation: Derivation) -> list[Known]:
    """An entry's statements, for others to cite. One that is undecided is assumed."""
    proofs = {
        result.name: result
        for result in derivation.blocks
        if result.verdict.is_proof or result.verdict.is_fault
    }
    return [
        Known.of(block.name, block.statement, proof)
        if (proof := proofs.get(block.name))
        else Known(block.name, block.statement, Verdict.TESTED)
        for block in entry.results
    ]


@dataclass(frozen=True)
class _Steps(InProcess):
    """The blocks are taken in turn, and each step is a task of `runner`, under its limits."""

    runner: InProcess

    def run(self, task: Callable[[], T], timeout: float) -> T:
        return self.runner.run(task, timeout)


def derive(
    entry: Theorem,
    cited: Mapping[str, Sequence[Known]],
    settings: Settings,
    search: bool = False,
    runner: InProcess | None = None,
) -> Derivation:
    """With `search`, no stored proof is used. Only work is counted, so every run gives the same
    verdicts."""
    if not entry.verdict.is_proof:
        return Derivation()
    if entry.is_recorded:
        memory.forget()
        stored = {} if search else settings.stored or load(entry.id)
        settings = replace(settings, trusting=True, stored=stored)
    context = _Premises(cited, entry.is_recorded)
    steps = _Steps(runner or InProcess())
    return Derivation(tuple(check_blocks(entry.blocks, settings, steps, context)))
