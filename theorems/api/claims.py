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
from typing import TYPE_CHECKING, Any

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
from theorems.terms.statement import Block, Chain, Cite, Statement, Step
from theorems.terms.text import statement_lines
from theorems.theories.laws.notation import assumed_by

if TYPE_CHECKING:
    from theorems.library import Library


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
    integer: object = (),
    timeout: float = 10.0,
    examples: int = 100,
    seed: int = 0,
    explain: bool = False,
    cache: bool = True,
    library: Library | None = None,
) -> Result:
    """Check a claim in text, LaTeX or sympy, one block of the notation, or a `Derivation`.

    `given` is one hypothesis or several, and `integer` names integers. Text and sympy may be mixed.
    `library` is one of yours, whose entries the claim may cite by name.
    `timeout` sets the work allowed for a step: about that many seconds' worth.
    With `explain`, a proved result has its argument in `explanation`.
    `cache=False` neither reads nor writes the cache of earlier searches.
    """
    hypotheses = list(given) if isinstance(given, list | tuple | set) else [given]
    integers = [integer] if isinstance(integer, str) else list(map(str, _listed(integer)))
    cited: list[object] = []
    blocks = list(read_claim(claim, hypotheses, integers, cited=cited))
    if len(blocks) > 1:
        raise ValueError("this text holds several blocks: use check_text, which returns a list")
    settings = Settings(timeout, examples, seed, explain)
    above = _cited_blocks(blocks[0], cited, library) if cited or library else []
    *_, result = check_all([*above, *blocks], settings, cached(shared_pool(), cache))
    return result


def _listed(names: Any) -> list[object]:
    return list(names) if isinstance(names, Iterable) else [names]


def _cited_blocks(
    block: Block | Unreadable, cited: list[Any], library: Library | None
) -> list[Block]:
    """A user's results are checked first, since nothing of theirs is taken at its record."""
    from theorems.library import Theorem, proofs
    from theorems.library.loading import with_lemmas

    found = with_lemmas(cited)
    derived = [item.block for item in found if not isinstance(item, Theorem)]
    steps = (s for each in (*derived, block) if isinstance(each, Block) for s in each.steps)
    names = {h.name.partition("/")[0] for step in steps for h in step.hints if isinstance(h, Cite)}
    entries = [item.whole for item in found if isinstance(item, Theorem)]
    entries += [entry for entry in (library.entries() if library else ()) if entry.id in names]
    own = (entry for entry in proofs.in_proof_order(entries) if not entry.is_recorded)
    return [*(each for entry in own for each in entry.blocks), *derived]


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
    claim: object,
    given: list[object],
    integers: list[str],
    macros: Sequence[Path] = (),
    cited: list[object] | None = None,
) -> Iterator[Block | Unreadable]:
    """The results that a claim in sympy cites as objects are put in `cited`."""
    texts = [item for item in (claim, *given) if isinstance(item, str)]
    if isinstance(claim, str) and is_block(claim):
        if given or integers:
            raise BadRequest("a block states its own hypotheses: add `given` and `integer` lines")
        return read_blocks(claim)
    if len(texts) == 1 + len(given) and any(map(is_latex, texts)):
        return _read_latex(texts[0], texts[1:], integers, macros)
    if len(texts) == 1 + len(given):
        return read_blocks(claim_text(texts[0], texts[1:], integers))
    from theorems import symbolic
    from theorems.symbolic.derivations import read_mixed

    names = [name for words in integers for name in words.replace(",", " ").split()]
    if isinstance(claim, symbolic.Derivation):
        if given or integers:
            raise BadRequest("a Derivation states its own hypotheses: put them in its `given`")
        block: Block | Unreadable
        block, objects = claim.block, claim.cites
    elif texts or isinstance(claim, symbolic.Step):
        block, objects = read_mixed(claim, given, names)
    else:
        return iter([_block_of(symbolic.statement_from_sympy(claim, given, names))])
    if cited is not None:
        cited += objects
    return iter([block])


def _block_of(statement: Statement) -> Block:
    steps = tuple(Step(1, statement.concluding(conclusion)) for conclusion in statement.conclusions)
    added = tuple(statement_lines(statement.concluding()))
    remarks = tuple(assumed_by(statement.hypotheses))
    return Block("claim", 1, (Chain(steps, statement),), "", added, remarks=remarks)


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
