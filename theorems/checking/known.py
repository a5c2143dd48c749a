"""The results that a step may rest on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from theorems.checking.verdicts import Verdict
from theorems.terms.statement import Statement


@dataclass(frozen=True)
class Known:
    """An earlier step, an earlier block or a library result. A step's name starts with `#`."""

    name: str
    statement: Statement
    verdict: Verdict
    assumes: tuple[str, ...] = ()

    @property
    def rests_on(self) -> tuple[str, ...]:
        """The unproved results that a proof takes on by using this one."""
        return self.assumes if self.verdict.is_proof else (self.name,)


class Library(Protocol):
    """Must pickle, since a worker reads it."""

    def named(self, name: str) -> Sequence[Known]:
        """The statements under a name. Raises LookupError, with the mend, if there are none."""

    def proved(self) -> Sequence[Known]:
        """The results that search may use without being told to."""
