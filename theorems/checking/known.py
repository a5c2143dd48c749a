"""The results that a step may rest on."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from theorems.checking.results import Place, Result, StepResult
from theorems.checking.verdicts import Verdict
from theorems.terms.statement import Block, Ghost, Signs, Statement
from theorems.theories.probability.means import finite_means


@dataclass(frozen=True)
class Known:
    """An earlier step, an earlier block or a library result. A step's name starts with `#`."""

    name: str
    statement: Statement
    verdict: Verdict
    assumes: tuple[str, ...] = ()
    line: Place | None = None  # where an earlier block starts, which tells it from its namesakes
    assumes_measurable: bool = False
    axioms: tuple[str, ...] = ()
    trusts: tuple[str, ...] = ()

    @classmethod
    def of(
        cls, name: str, statement: Statement, result: Result | StepResult, line: Place | None = None
    ) -> Known:
        fields = result.assumes, line, result.assumes_measurable, result.axioms, result.trusts
        return cls(name, statement, result.verdict, *fields)

    @property
    def rests_on(self) -> tuple[str, ...]:
        """The unproved results that a proof takes on by using this one."""
        return self.assumes if self.verdict.is_proof else (self.name,)


def step_name(number: int) -> str:
    return f"#{number}"


def fresh_variables(block: Block, number: int) -> tuple[Ghost | Signs, ...]:
    """The ghosts and signs of a block's derivation, if its step `number` is one of `show`."""
    shown = block.statement.declarations
    is_last_chain = number > len(block.steps) - len(block.chains[-1].steps)
    if len(block.chains) < 2 or not is_last_chain:
        return ()
    lines = block.chains[-2].ends.declarations[len(shown) :]
    return tuple(line for line in lines if isinstance(line, Ghost | Signs))


def within(block: Block, statement: Statement) -> Statement:
    """A step takes only the means of its block's statement to be finite."""
    return replace(statement, finite_means=finite_means(block.statement))


def needs_conclusion(block: Block) -> bool:
    """Whether the block's statement is more than its last step."""
    return block.statement != block.steps[-1].statement


class Library(Protocol):
    """Must pickle, since a worker reads it."""

    def named(self, name: str) -> Sequence[Known]:
        """The statements under a name. Raises LookupError, with the advice, if there are none."""

    def proved(self) -> Sequence[Known]:
        """The results that search may use without being told to."""
