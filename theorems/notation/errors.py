"""What the reader says when it cannot read."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from theorems.notation.tokens import Token


class NotationError(ValueError):
    """Text that cannot be read: the place, the reason and the advice."""

    def __init__(self, message: str, line: int = 1, column: int = 1):
        super().__init__(message, line, column)
        self.message, self.line, self.column = message, line, column

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}: {self.message}"


class Edit(NamedTuple):
    """`text` in place of `length` characters."""

    line: int
    column: int
    length: int
    text: str


@dataclass(frozen=True)
class Ambiguity:
    """A place with two readings. One of three changes leaves only the first release's: the
    `edits`, a `real` declaration of `constant`, or a new name for the token."""

    token: Token
    message: str
    edits: tuple[Edit, ...] = ()
    constant: Token | None = None
    is_renamed: bool = False


@dataclass(frozen=True)
class Unreadable:
    """A block that could not be read. The file's other blocks are still checked."""

    name: str
    line: int
    error: NotationError
    source: str
    file: str = ""  # of an imported block
