"""Check claims and files."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path

from theorems.checking.blocks import check_blocks
from theorems.checking.results import Result
from theorems.checking.steps import Settings
from theorems.checking.workers import InProcess
from theorems.library.results import Results
from theorems.notation import NotationError, Unreadable, claim_text, is_block, read_blocks
from theorems.terms.statement import Block, Chain, Statement, Step

FILE_BYTES = 10_000_000
_DOCUMENTS = (".tex", ".md", ".ipynb")


def check(
    claim: object,
    given: object = (),
    *,
    integer: str | Iterable[str] = (),
    timeout: float = 10.0,
    examples: int = 100,
    seed: int = 0,
    explain: bool = False,
) -> Result:
    """Check a claim, written as text or in sympy, or one block of the notation.

    `given` is one hypothesis or several, and `integer` names the integers of a claim given as text.
    `timeout` sets the work allowed for a step: about that many seconds' worth.
    With `explain`, a proved result has its argument in `explanation`.
    """
    hypotheses = list(given) if isinstance(given, list | tuple | set) else [given]
    integers = [integer] if isinstance(integer, str) else list(integer)
    blocks = list(read_claim(claim, hypotheses, integers))
    if len(blocks) > 1:
        raise ValueError("this text holds several blocks: use check_text, which returns a list")
    return next(check_all(blocks, Settings(timeout, examples, seed, explain), InProcess()))


def check_text(text: str, *, timeout: float = 10.0, explain: bool = False) -> list[Result]:
    """Check every block of a `.thm` text."""
    return list(check_all(read_blocks(text), Settings(timeout, explain=explain), InProcess()))


def check_file(
    path: str | PathLike[str], *, timeout: float = 10.0, explain: bool = False
) -> list[Result]:
    """Check every block of a `.thm` file."""
    return list(check_all(read_file(Path(path)), Settings(timeout, explain=explain), InProcess()))


def check_all(
    blocks: Iterable[Block | Unreadable], settings: Settings, runner: InProcess
) -> Iterator[Result]:
    return check_blocks(blocks, settings, runner, Results())


def read_claim(
    claim: object, given: list[object], integers: list[str]
) -> Iterator[Block | Unreadable]:
    texts = [item for item in (claim, *given) if isinstance(item, str)]
    if isinstance(claim, str) and is_block(claim):
        if given or integers:
            raise ValueError("a block states its own hypotheses: add `given` and `integer` lines")
        return read_blocks(claim)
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
    return Block("claim", 1, (Chain(steps, statement),), "")


def read_file(path: Path) -> Iterator[Block | Unreadable]:
    if path.suffix.lower() in _DOCUMENTS:
        return _refusal(path.stem, f"{path.suffix} files are not read: write a .thm file")
    try:
        with path.open("rb") as file:
            return read_bytes(file.read(FILE_BYTES + 1), path.stem)
    except OSError as error:
        return _refusal(path.stem, f"cannot open this file ({error.strerror}): check its path")


def read_bytes(data: bytes, name: str) -> Iterator[Block | Unreadable]:
    if len(data) > FILE_BYTES:
        return _refusal(name, f"this file is over {FILE_BYTES // 10**6} MB: split it")
    try:
        return read_blocks(data.decode("utf-8-sig"), name)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        return _refusal(name, "this file is not UTF-8 text: save it with the UTF-8 encoding", line)


def _refusal(name: str, message: str, line: int = 1) -> Iterator[Unreadable]:
    return iter([Unreadable(name, line, NotationError(message, line), "")])
