"""A certificate to verdicts, by the kernel alone. Nothing in the file is taken on trust."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from theorems.checking.certificates import RejectedCertificate, UnreadableCertificate, decode
from theorems.checking.known import Library, fresh_variables, needs_conclusion, step_name
from theorems.checking.tables import unpack
from theorems.checking.verdicts import Verdict
from theorems.kernel import Refused, certify
from theorems.notation import NotationError, read_block
from theorems.terms.statement import Block, Ghost, Signs, Statement
from theorems.terms.text import statement_lines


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

    @property
    def verdict(self) -> Verdict:
        return Verdict.CONDITIONAL if self.assumptions else Verdict.PROVED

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
        }


@dataclass
class _Standing:
    """A statement that may be cited, and what citing it takes on."""

    statement: Statement
    library: set[str] = field(default_factory=set)
    assumptions: set[Assumption] = field(default_factory=set)


def replay(data: bytes, library: Library) -> list[Replayed]:
    """Raises UnreadableCertificate or RejectedCertificate, unless every proof is accepted."""
    above: list[_Standing] = []
    replayed = []
    for entry in decode(data):
        match entry:
            case {"kind": "derived", "steps": list(steps), "whole": whole}:
                block = _read(entry)
                standing = _derived(block, steps, whole, above)
                assumptions = sorted(standing.assumptions, key=lambda a: (a.name, a.statement))
                lines, used = tuple(statement_lines(block.statement)), sorted(standing.library)
                replayed.append(Replayed(block.name, lines, tuple(used), tuple(assumptions)))
            case {"kind": "library"}:
                standing = _from_library(_read(entry), library)
            case {"kind": "assumed"}:
                standing = _assumed(_read(entry), "not proved here")
            case _:
                raise UnreadableCertificate(f"block {len(above) + 1} is malformed")
        above.append(standing)
    if not replayed:
        raise RejectedCertificate("it holds no proof")
    return replayed


def _read(entry: Mapping[str, object]) -> Block:
    name, source = entry.get("name"), entry.get("source")
    if not (isinstance(name, str) and isinstance(source, str)):
        raise UnreadableCertificate("a block lacks its name or its text")
    try:
        return read_block(source, " ".join(name.split())[:200])
    except NotationError as error:
        raise UnreadableCertificate(f"the text of {name[:200]!r} is unreadable: {error}") from None


def _assumed(block: Block, why: str) -> _Standing:
    assumption = Assumption(block.name, why, tuple(statement_lines(block.statement)))
    return _Standing(block.statement, assumptions={assumption})


def _from_library(block: Block, library: Library) -> _Standing:
    """The record of today's library counts, and only for the very statement that was used."""
    current = None
    with suppress(LookupError):
        current = next((k for k in library.named(block.name) if k.name == block.name), None)
    if current is None:
        return _assumed(block, "not in the library")
    if current.statement != block.statement:
        return _assumed(block, "the library now states it differently")
    if not current.verdict.is_proof:
        return _assumed(block, f"{current.verdict} in the library")
    inherited = {
        Assumption(name, f"the library's {block.name} assumes it") for name in current.assumes
    }
    return _Standing(block.statement, {block.name}, inherited)


def _derived(
    block: Block, steps: list[object], whole: object, above: Sequence[_Standing]
) -> _Standing:
    if len(steps) != len(block.steps) or (whole is None) == needs_conclusion(block):
        raise RejectedCertificate(f"the proofs of {block.name} do not match its steps")
    standing = _Standing(block.statement)
    lemmas: dict[str, Statement] = {}

    def accept(
        what: str, statement: Statement, proof: Any, fresh: tuple[Ghost | Signs, ...] = ()
    ) -> None:
        try:
            root, cited = unpack(proof), _cited(proof.get("cites"), above)
            known = {name: result.statement for name, result in cited.items()} | lemmas
            fact = certify(statement, root, known, fresh)
        except (Refused, ValueError, LookupError, AttributeError, RecursionError) as error:
            raise RejectedCertificate(f"{what} of {block.name} is not proved: {error}") from None
        for name in fact.uses - lemmas.keys():
            standing.library |= cited[name].library
            standing.assumptions |= cited[name].assumptions

    for number, (step, proof) in enumerate(zip(block.steps, steps, strict=True), 1):
        accept(f"step {number}", step.statement, proof, fresh_variables(block, number))
        lemmas[step_name(number)] = step.statement
    if whole is not None:
        accept("the statement", block.statement, whole)
    return standing


def _cited(cites: object, above: Sequence[_Standing]) -> dict[str, _Standing]:
    if isinstance(cites, dict) and all(
        type(k) is int and 0 <= k < len(above) for k in cites.values()
    ):
        return {name: above[k] for name, k in cites.items()}
    raise ValueError("a proof may cite only the blocks above it")
