"""A certificate to verdicts, by the kernel alone. Nothing in the file is taken on trust."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from theorems.checking.certificates import (
    VERSION,
    RejectedCertificate,
    UnreadableCertificate,
    decode,
)
from theorems.checking.known import (
    Known,
    Library,
    fresh_variables,
    needs_conclusion,
    step_name,
    within,
)
from theorems.checking.processes import overrun
from theorems.checking.tables import unpack
from theorems.checking.verdicts import Verdict
from theorems.checking.workers import Interrupted, Pool, memory_for
from theorems.kernel import Refused, certify
from theorems.notation import NotationError, read_block
from theorems.notation.upgrade import upgrade_source
from theorems.terms.statement import Block, Ghost, Signs, Statement
from theorems.terms.text import statement_lines
from theorems.theories.probability.mean_text import assumption_lines
from theorems.theories.probability.means import finite_means

SECONDS = 600.0
# Of the timeout: the work of the search for a step that is proved again.
_SEARCH_SHARE = 0.05
_MEMORY_PER_BYTE = 50
_PROVED_AGAIN = "proved again by search, since its proof of version 1 no longer holds"


class _NotAccepted(RejectedCertificate):
    """The proofs are well formed, and the kernel refuses them."""


@dataclass(frozen=True)
class Assumption:
    name: str
    why: str
    statement: tuple[str, ...] = ()  # empty for a result that only the library's record names


@dataclass(frozen=True)
class Replayed:
    """`statement` holds, given the `library` results at their records, and the `assumptions`."""

    name: str
    statement: tuple[str, ...]
    library: tuple[str, ...]
    assumptions: tuple[Assumption, ...]
    note: str = ""
    assuming: tuple[str, ...] = ()
    assumes_measurable: bool = False
    trusts: tuple[str, ...] = ()

    @property
    def verdict(self) -> Verdict:
        return Verdict.CONDITIONAL if self.assumptions else Verdict.PROVED

    @property
    def remarks(self) -> list[str]:
        """The lines that go below the statement."""
        lines = assumption_lines(self.assuming, self.assumes_measurable)
        lines += [f"trusting {solver}" for solver in self.trusts]
        lines += [f"using the library's {', '.join(self.library)}"] * bool(self.library)
        for assumption in self.assumptions:
            lines.append(f"assuming {assumption.name} ({assumption.why})")
            lines += [f"  {line}" for line in assumption.statement]
        return [*lines, *filter(None, [self.note])]

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "verdict": self.verdict,
            "statement": "\n".join(self.statement),
            "library": self.library,
            "assumes": [assumption.name for assumption in self.assumptions],
            "assumptions": [
                {**vars(a), "statement": "\n".join(a.statement) or None} for a in self.assumptions
            ],
            "assuming": self.assuming,
            "assumes_measurable": self.assumes_measurable,
            "trusts": self.trusts,
            "note": self.note or None,
        }


@dataclass(frozen=True)
class Unproved:
    """A block of a version 1 certificate that has no proof under today's rules."""

    name: str
    statement: tuple[str, ...]
    message: str
    verdict = "rejected"

    @property
    def remarks(self) -> list[str]:
        return [self.message]

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "verdict": self.verdict, "statement": "\n".join(self.statement)}


class PartlyRejected(RejectedCertificate):
    """Some blocks could not be proved again. `results` has them, and all the others."""

    def __init__(self, results: Sequence[Replayed | Unproved]):
        super().__init__(results)
        self.results = results

    def __str__(self) -> str:
        return "; ".join(f"{r.name}: {r.message}" for r in self.results if isinstance(r, Unproved))


@dataclass
class _Standing:
    """A statement that may be cited, and what citing it takes on."""

    statement: Statement
    library: set[str] = field(default_factory=set)
    assumptions: set[Assumption] = field(default_factory=set)
    assumes_measurable: bool = False
    trusts: set[str] = field(default_factory=set)
    assuming: tuple[str, ...] = ()  # whoever cites it shows that these means are finite


def replay(data: bytes, library: Library, timeout: float = SECONDS) -> list[Replayed]:
    """Raises UnreadableCertificate or RejectedCertificate, unless every block is proved.

    `timeout` is the kernel's processor time for the whole file.
    """
    megabytes = memory_for(0) + _MEMORY_PER_BYTE * len(data) / 1e6
    with Pool(1, __name__, megabytes=lambda _: megabytes) as pool:
        version, entries = decode(data)
        run = _Replay(version < VERSION, library, pool, timeout)
        for entry in entries:
            run.add(entry)
    if not run.results:
        raise RejectedCertificate("it holds no proof")
    proved = [result for result in run.results if isinstance(result, Replayed)]
    if len(proved) < len(run.results):
        raise PartlyRejected(run.results)
    return proved


class _Replay:
    """In a file that `is_old`, a block whose proofs no longer hold is proved again by search."""

    def __init__(self, is_old: bool, library: Library, pool: Pool, timeout: float):
        self.is_old, self.library, self.pool = is_old, library, pool
        self.timeout = self.time_left = timeout
        self.above: list[_Standing | None] = []  # None for a block that no proof may rest on
        self.results: list[Replayed | Unproved] = []

    def add(self, entry: Any) -> None:
        match entry:
            case {"kind": "derived", "steps": list(), "whole": _} | {"kind": "library" | "assumed"}:
                name, source = entry.get("name"), entry.get("source")
            case _:
                raise UnreadableCertificate(f"block {len(self.above) + 1} is malformed")
        if not (isinstance(name, str) and isinstance(source, str)):
            raise UnreadableCertificate("a block lacks its name or its text")
        name = " ".join(name.split())[:200]
        try:
            block = read_block(upgrade_source(source) if self.is_old else source, name)
        except NotationError as error:
            if not self.is_old:
                raise UnreadableCertificate(
                    f"the text of {name!r} is unreadable: {error}"
                ) from None
            if entry["kind"] == "derived":
                self.results.append(Unproved(name, (), f"its text is unreadable: {error}"))
            self.above.append(None)
            return
        if entry["kind"] == "derived":
            self.above.append(self.derived(block, entry["steps"], entry["whole"]))
        elif entry["kind"] == "library":
            self.above.append(self.from_library(block))
        else:
            self.above.append(_assumed(block.name, block.statement, "not proved here"))

    def from_library(self, block: Block) -> _Standing | None:
        """The record of today's library counts, and only for the very statement that was used."""
        current = None
        with suppress(LookupError):
            current = next(
                (k for k in self.library.named(block.name) if k.name == block.name), None
            )
        if current is None:
            return _assumed(block.name, block.statement, "not in the library")
        if current.statement == block.statement:
            return _recorded(current)
        why = "the library now states it differently"
        # The older statement may lack a hypothesis without which it is false.
        return None if self.is_old else _assumed(block.name, block.statement, why)

    def derived(self, block: Block, steps: list[Any], whole: Any) -> _Standing | None:
        lines, note = tuple(statement_lines(block.statement)), ""
        cited = [self.cited(block, proof) for proof in _proofs(steps, whole)]
        try:
            standing = self.accepted(block, steps, whole, cited)
        except _NotAccepted as refusal:
            if not self.is_old:
                raise RejectedCertificate(str(refusal)) from None
            try:
                standing, note = self.proved_again(block, cited), _PROVED_AGAIN
            except _NotAccepted as error:
                why = f"its proof no longer holds, and no other was found: {error}"
                self.results.append(Unproved(block.name, lines, why))
                return None
        assumptions = sorted(standing.assumptions, key=lambda a: (a.name, a.statement))
        used = tuple(sorted(standing.library))
        granted = standing.assuming, standing.assumes_measurable, tuple(sorted(standing.trusts))
        self.results.append(Replayed(block.name, lines, used, tuple(assumptions), note, *granted))
        return standing

    def cited(self, block: Block, proof: object) -> dict[str, _Standing]:
        cites = proof.get("cites") if isinstance(proof, dict) else None
        if not isinstance(cites, dict) or not all(
            type(k) is int and 0 <= k < len(self.above) for k in cites.values()
        ):
            raise RejectedCertificate(f"a proof of {block.name} may cite only the blocks above it")
        return {name: standing for name, k in cites.items() if (standing := self.above[k])}

    def accepted(
        self, block: Block, steps: list[Any], whole: Any, cited: Sequence[dict[str, _Standing]]
    ) -> _Standing:
        task = partial(_timed, partial(_derived, block, steps, whole, cited))
        try:
            standing, seconds = self.pool.run(task, max(self.time_left, 0.01))
        except Interrupted as error:
            why = overrun(self.timeout) if error.seconds else error
            raise RejectedCertificate(f"the replay of {block.name} did not end: {why}") from None
        self.time_left -= seconds
        return standing

    def proved_again(self, block: Block, cited: Sequence[dict[str, _Standing]]) -> _Standing:
        """What the search finds goes to the kernel just as what is stored does."""
        from theorems.checking.reproving import search_again

        own = {name: standing for results in cited for name, standing in results.items()}
        known = [
            Known(name, s.statement, Verdict.CONDITIONAL if s.assumptions else Verdict.PROVED)
            for name, s in own.items()
        ]
        result, others = search_again(block, known, self.library, _SEARCH_SHARE * self.timeout)
        if not result.verdict.is_proof:
            failed = (f"{s.claim} is {s.verdict} ({s.detail})" for s in result.steps if not s.proof)
            raise _NotAccepted(next(failed, "; ".join(result.notes)))
        usable = {k.name: _recorded(k) for k in others} | own
        steps = [step.proof.tables for step in result.steps if step.proof]
        whole = result.whole and result.whole.proof and result.whole.proof.tables
        return self.accepted(block, steps, whole, [usable] * len(_proofs(steps, whole)))


def _assumed(name: str, statement: Statement, why: str) -> _Standing:
    assumption = Assumption(name, why, tuple(statement_lines(statement)))
    return _Standing(statement, assumptions={assumption})


def _recorded(known: Known) -> _Standing:
    if not known.verdict.is_proof:
        return _assumed(known.name, known.statement, f"{known.verdict} in the library")
    why = f"the library's {known.name} assumes it"
    inherited = {Assumption(name, why) for name in known.assumes}
    return _Standing(
        known.statement, {known.name}, inherited, known.assumes_measurable, set(known.trusts)
    )


def _proofs(steps: list[Any], whole: Any) -> list[Any]:
    return steps if whole is None else [*steps, whole]


def _timed(task: Callable[[], _Standing]) -> tuple[_Standing, float]:
    start = time.process_time()
    return task(), time.process_time() - start


def _derived(
    block: Block, steps: list[Any], whole: Any, citations: Sequence[dict[str, _Standing]]
) -> _Standing:
    """`citations` has what each proof may cite."""
    if len(steps) != len(block.steps) or (whole is None) == needs_conclusion(block):
        raise _NotAccepted(f"the proofs of {block.name} do not match its steps")
    standing = _Standing(block.statement)
    lemmas: dict[str, Statement] = {}

    def accept(
        what: str, statement: Statement, proof: Any, fresh: tuple[Ghost | Signs, ...] = ()
    ) -> None:
        cited = citations[len(lemmas)]
        known = {name: result.statement for name, result in cited.items()} | lemmas
        try:
            root = unpack(proof)
        except ValueError as error:
            raise RejectedCertificate(f"{what} of {block.name} is not proved: {error}") from None
        try:
            fact = certify(statement, root, known, fresh)
        except (Refused, ValueError, LookupError, AttributeError, RecursionError) as error:
            raise _NotAccepted(f"{what} of {block.name} is not proved: {error}") from None
        standing.assumes_measurable |= fact.assumes_measurable
        standing.trusts |= fact.trusts
        for name in fact.uses - lemmas.keys():
            standing.assumes_measurable |= cited[name].assumes_measurable
            standing.trusts |= cited[name].trusts
            standing.library |= cited[name].library
            standing.assumptions |= cited[name].assumptions

    for number, (step, proof) in enumerate(zip(block.steps, steps, strict=True), 1):
        statement = within(block, step.statement)
        accept(f"step {number}", statement, proof, fresh_variables(block, number))
        lemmas[step_name(number)] = statement
    if whole is not None:
        accept("the statement", block.statement, whole)
    if finite_means(block.statement):
        # Only this needs the search, which takes long to import.
        from theorems.checking.assumptions import assumed_means

        standing.assuming = assumed_means(block.statement)
    return standing
