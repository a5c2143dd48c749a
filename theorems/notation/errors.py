"""What the reader says when it cannot read."""

from dataclasses import dataclass


class NotationError(ValueError):
    """Text that cannot be read: the place, the reason and the mend."""

    def __init__(self, message: str, line: int = 1, column: int = 1):
        super().__init__(message, line, column)
        self.message, self.line, self.column = message, line, column

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}: {self.message}"


@dataclass(frozen=True)
class Unreadable:
    """A block that could not be read. The file's other blocks are still checked."""

    name: str
    line: int
    error: NotationError
    source: str
