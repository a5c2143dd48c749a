"""The theorem that a question is about: an entry, a file, or whatever `check` takes."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from theorems.api.claims import check, read_claim
from theorems.api.libraries import Name, is_path
from theorems.api.verification import Verification, verdicts_of
from theorems.calculator.formula import BadQuestion
from theorems.checking.verdicts import Verdict
from theorems.library import Library, Theorem, load
from theorems.library.assumptions import Assumptions, on_record
from theorems.notation import Unreadable
from theorems.terms.statement import Statement

_CLAIM = re.compile(r"[<>=≤≥⩽⩾\n]|\\[lg]eq?(?![a-z])")


@dataclass(frozen=True)
class Standing:
    """How far a theorem has been checked."""

    verdict: Verdict
    means: Assumptions
    assumes: tuple[str, ...]
    missing: str = ""


@dataclass(frozen=True)
class Subject:
    """`standing` may run a check, so it waits until the question is known to be sound."""

    id: str
    statement: Statement
    standing: Callable[[], Standing]
    advice: str


def subject_of(theorem: object, given: object, library: Name) -> Subject:
    hypotheses = list(given) if isinstance(given, list | tuple | set) else [given]
    if isinstance(theorem, str) and not _CLAIM.search(theorem):
        theorem = _named(theorem, library if isinstance(library, Library) else load(library))
    if isinstance(theorem, os.PathLike | Library):
        theorem = _only(theorem if isinstance(theorem, Library) else load(theorem))
    if not isinstance(theorem, Theorem):
        return _of_claim(theorem, hypotheses)
    if hypotheses:
        raise BadQuestion(f"{theorem.id} states its own hypotheses: leave out `given`")
    if not theorem.blocks:
        raise BadQuestion(f"{theorem.id} states no bound: it has no statement in the notation")
    standing = partial(_verified, theorem)
    return Subject(theorem.id, theorem.main.statement, standing, "see `theorems verify`")


def _named(name: str, library: Library) -> Theorem:
    # The id of a part has a slash, as a path does.
    is_file = library.is_built_in and is_path(name) and (os.path.exists(name) or "." in name)
    return _only(load(name)) if is_file else library.get(name)


def _only(library: Library) -> Theorem:
    first, *others = library.entries()
    if others:
        ids = ", ".join(entry.id for entry in (first, *others)[:10])
        raise BadQuestion(
            f"{library.path.name} has several entries ({ids}): name one, with library="
        )
    return first


def _verified(entry: Theorem) -> Standing:
    (known,) = verdicts_of([entry])
    if isinstance(known, Verification):
        means = Assumptions.of(*(b for b in known.derivation.blocks if b.name == entry.main.name))
    else:
        means = on_record(entry.main.name)
    return Standing(known.verdict, means, known.assumes, known.missing)


def _of_claim(claim: object, given: list[object]) -> Subject:
    blocks = list(read_claim(claim, given, []))
    if len(blocks) != 1:
        raise BadQuestion("give one block, or put several in a file and name one, with library=")
    if isinstance(block := blocks[0], Unreadable):
        raise BadQuestion(f"cannot read the theorem: {block.error.message}")

    def standing() -> Standing:
        result = check(claim, given)
        return Standing(result.verdict, Assumptions.of(result), tuple(result.assumes))

    return Subject(block.name, block.statement, standing, "see what `check` says of it")
