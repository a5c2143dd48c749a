"""Check claims and files."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path

from theorems.checking.blocks import check_blocks
from theorems.checking.caching import cached
from theorems.checking.journal import Narrowed
from theorems.checking.known import Known
from theorems.checking.results import Result
from theorems.checking.steps import Settings
from theorems.checking.workers import BadRequest, InProcess, shared_pool
from theorems.notation import NotationError, Unreadable, claim_text, is_block, read_blocks
from theorems.notation.latex import is_latex
from theorems.notation.sources import DOCUMENTS, read_text, text_of
from theorems.terms.statement import Block, Chain, Statement, Step
from theorems.terms.text import statement_lines


@dataclass(frozen=True)
class _BuiltIn:
    """The library is imported once a step asks for it, which an easy one never does."""

    def named(self, name: str) -> Sequence[Known]:
        from theorems.library.results import Results

        return Results().named(name)

    def proved(self) -> Sequence[Known]:
        from theorems.library.results import Results

        return Results().proved()


LIBRARY = Narrowed(_BuiltIn())


def check(
    claim: object,
    given: object = (),
    *,
    integer: str | Iterable[str] = (),
    timeout: float = 10.0,
    examples: int = 100,
    seed: int = 0,
    explain: bool = False,
    cache: bool = True,
) -> Result:
    """Check a claim, written as text, in LaTeX or in sympy, or one block of the notation.

    `given` is one hypothesis or several, and `integer` names the integers of a claim given as text.
    `timeout` sets the work allowed for a step: about that many seconds' worth.
    With `explain`, a proved result has its argument in `explanation`.
    `cache=False` neither reads nor writes the cache of earlier searches.
    """
    hypotheses = list(given) if isinstance(given, list | tuple | set) else [given]
    integers = [integer] if isinstance(integer, str) else list(integer)
    blocks = list(read_claim(claim, hypotheses, integers))
    if len(blocks) > 1:
        raise ValueError("this text holds several blocks: use check_text, which returns a list")
    settings = Settings(timeout, examples, seed, explain)
    return next(check_all(blocks, settings, cached(shared_pool(), cache)))


def check_text(
    text: str, *, timeout: float = 10.0, explain: bool = False, cache: bool = True
) -> list[Result]:
    """Check every block of a `.thm` text."""
    blocks, settings = read_source(lambda: text, "claim"), Settings(timeout, explain=explain)
    return list(check_all(blocks, settings, cached(shared_pool(), cache)))


def check_file(
    path: str | PathLike[str],
    *,
    macros: Iterable[str | PathLike[str]] = (),
    timeout: float = 10.0,
    explain: bool = False,
    cache: bool = True,
) -> list[Result]:
    """Check every block of a `.thm` file, or every formula of a `.tex`, `.md` or `.ipynb` file.

    `macros` are files of LaTeX definitions for a document.
    """
    files = [macros] if isinstance(macros, str | PathLike) else macros
    settings, runner = Settings(timeout, explain=explain), cached(shared_pool(), cache)
    return list(check_path(Path(path), list(map(Path, files)), settings, runner))


def check_path(
    path: Path, macros: Sequence[Path], settings: Settings, runner: InProcess
) -> Iterator[Result]:
    if path.suffix.lower() not in DOCUMENTS:
        return check_all(read_file(path), settings, runner)
    from theorems.checking.documents import check_excerpts
    from theorems.notation.documents import read_document

    is_tex = path.suffix.lower() == ".tex"
    return check_excerpts(read_document(path, macros), is_tex, settings, runner, LIBRARY)


def count_results(path: Path, macros: Sequence[Path]) -> int:
    """How many `check_path` gives. 0 for a pipe, which can be read only once."""
    if not os.path.isfile(path):
        return 0
    if path.suffix.lower() not in DOCUMENTS:
        return sum(1 for _ in read_file(path))
    from theorems.notation.documents import read_document

    return sum(1 for _ in read_document(path, macros))


def check_all(
    blocks: Iterable[Block | Unreadable], settings: Settings, runner: InProcess
) -> Iterator[Result]:
    return check_blocks(blocks, settings, runner, LIBRARY)


def read_claim(
    claim: object, given: list[object], integers: list[str], macros: Sequence[Path] = ()
) -> Iterator[Block | Unreadable]:
    texts = [item for item in (claim, *given) if isinstance(item, str)]
    if isinstance(claim, str) and is_block(claim):
        if given or integers:
            raise BadRequest("a block states its own hypotheses: add `given` and `integer` lines")
        return read_blocks(claim)
    if len(texts) == 1 + len(given) and any(map(is_latex, texts)):
        return _read_latex(texts[0], texts[1:], integers, macros)
    if len(texts) == 1 + len(given):
        return read_blocks(claim_text(texts[0], texts[1:], integers))
    if texts or integers:
        raise TypeError(
            "write the claim and its hypotheses all as text or all in sympy, where an integer is"
            " Symbol('n', integer=True); sympy may also have evaluated one to True or False"
        )
    from theorems.symbolic import statement_from_sympy

    return iter([_block_of(statement_from_sympy(claim, given))])


def _block_of(statement: Statement) -> Block:
    steps = tuple(Step(1, statement.concluding(conclusion)) for conclusion in statement.conclusions)
    return Block(
        "claim", 1, (Chain(steps, statement),), "", tuple(statement_lines(statement.concluding()))
    )


def _read_latex(
    claim: str, given: list[str], integers: list[str], macros: Sequence[Path]
) -> Iterator[Block | Unreadable]:
    from theorems.notation.documents import macros_from
    from theorems.notation.latex.claims import read_latex

    try:
        yield read_latex(claim, given, integers, macros_from(macros))
    except NotationError as error:
        yield Unreadable("claim", 1, NotationError(error.message), "")


def read_file(path: Path) -> Iterator[Block | Unreadable]:
    return read_source(partial(read_text, path), path.stem, path)


def read_standard_input() -> Iterator[Block | Unreadable]:
    return read_source(partial(text_of, sys.stdin.buffer if sys.stdin else io.BytesIO()), "stdin")


def read_source(
    text: Callable[[], str], name: str, path: Path | None = None
) -> Iterator[Block | Unreadable]:
    """The blocks of a `.thm` text, or why there is no text."""
    try:
        return read_blocks(text(), name, path or Path(name))
    except NotationError as error:
        return iter([Unreadable(name, error.line, error, "")])
