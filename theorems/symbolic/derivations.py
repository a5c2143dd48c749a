"""A derivation in sympy, or in sympy and text, as a block of the notation.

Each sympy object is read as a term and printed, and the whole is read as any other text. It is
refused unless each of those terms is then found in it.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from theorems.notation import NotationError, Unreadable, read_blocks
from theorems.notation.blocks import UPGRADE
from theorems.outline import METADATA
from theorems.symbolic.blocks import BlockWriter, Parts
from theorems.symbolic.domains import least_values
from theorems.symbolic.errors import SympyError
from theorems.symbolic.steps import hints, listed
from theorems.terms.statement import Block


class Derivation:
    """A theorem with its proof, which `check` takes and a library can `add`.

    `claim` is a relation, a `Step` or a list of those. `given` has hypotheses, declarations and
    `Define`s, and `steps` the proof. Any of them may be text. The keywords are lines of metadata,
    and `false` maps what each false variant teaches to a claim or a `Without`. Raises SympyError.
    """

    def __init__(
        self,
        id: str,
        claim: Any,
        given: Any = (),
        steps: Any = (),
        *,
        by: Any = (),
        false: Mapping[str, Any] | None = None,
        **metadata: Any,
    ):
        if not isinstance(id, str) or not re.fullmatch(r"\w[\w./'-]*", id):
            raise SympyError(
                f"{id!r} is no id: start with one word, as in Derivation('markov', ...)"
            )
        for key in metadata.keys() - set(METADATA):
            raise SympyError(f"{key} is no line of metadata: use one of {', '.join(METADATA)}")
        if not isinstance(false or {}, Mapping):
            raise SympyError('`false` maps a reason to a variant, as in {"why": Without(x > 0)}')
        claims, given, steps = map(listed, (claim, given, steps))
        block, cites = _read(Parts(id, claims, given, steps, hints(by), false or {}, metadata), {})
        if isinstance(block, Unreadable):
            raise SympyError(f"in {id}, {block.error.message}")
        self.id, self.block = id, block
        self.cites = cites  # the results that its hints give as objects

    @property
    def text(self) -> str:
        """The block, as a `.thm` file has it."""
        return self.block.source + "\n"

    def __repr__(self) -> str:
        return self.block.source

    def _repr_latex_(self) -> str:
        from theorems.terms.latex import statement_latex

        return f"$${statement_latex(self.block.statement)}$$"


def read_mixed(
    claim: Any, given: list[Any], integers: list[str]
) -> tuple[Block | Unreadable, tuple[Any, ...]]:
    """A claim that is a `Step`, or that mixes text and sympy, and the objects that it cites."""
    return _read(Parts("claim", [claim], given, integers=integers), {})


def _read(parts: Parts, least: dict[str, int]) -> tuple[Block | Unreadable, tuple[Any, ...]]:
    try:
        writer = BlockWriter(parts, least)
    except RecursionError:
        raise SympyError("this expression is nested too deeply: simplify it") from None
    block = next(read_blocks(writer.text))
    if isinstance(block, Unreadable):
        return replace(block, error=_quoting(block.error, writer.text)), ()
    # A hypothesis in text too may say that a Sum runs forward.
    found = least_values(block.statement.unfolded.hypotheses)
    if not least and found != writer.reader.least and found:
        return _read(parts, found)
    writer.compare(block)
    return block, tuple(dict.fromkeys(writer.steps.cited))


def _quoting(error: NotationError, text: str) -> NotationError:
    """The author has not seen these lines, so their numbers would say nothing."""
    lines = ["", *(line.strip() for line in text.split("\n"))]
    message = error.message.removesuffix(UPGRADE)
    message = re.sub(r"on line (\d+)", lambda found: f"in `{lines[int(found[1])]}`", message)
    if "°" in message:
        message = (
            "text cannot say that the part marked ° is drawn outside the mean: name the mean, as"
            ' in L = Define("L", Lambda(g, E(...))), and write L(h)'
        )
    return NotationError(f"`{lines[error.line]}`: {message}", error.line, error.column)
