"""How the output of each role enters a case, before its statement is judged."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, Any

from theorems.evaluation.world import World
from theorems.library.case import describe
from theorems.library.contract import Check
from theorems.library.erm.contracts import fit_for_erm
from theorems.library.roles import BrokenContract, Role
from theorems.terms.statement import Block

if TYPE_CHECKING:
    from theorems.library.entry import Theorem

Implementations = Mapping[str, Callable[..., Any]]


@dataclass
class Usage:
    """The implementations given for roles, and what became of each role in the cases so far."""

    using: Implementations
    called: set[str] = field(default_factory=set)
    entered: set[str] = field(default_factory=set)  # its output took a place in the statement


def chapter_code(chapter: str, module: str, name: str) -> Callable[..., Any]:
    found: Callable[..., Any] = getattr(import_module(f"{__package__}.{chapter}.{module}"), name)
    return found


def contract_of(role: Role) -> Callable[[Check], World | None]:
    return chapter_code(role.chapter, "contracts", role.contract or role.name)


def suited(entry: Theorem, world: World) -> World:
    return fit_for_erm(world) if "erm" in entry.roles else world


def prepared(entry: Theorem, block: Block, world: World, usage: Usage) -> World:
    """The world with each learner's output in place. Raises BrokenContract or UnreadableLibrary."""
    world = suited(entry, world)
    for role in entry.roles_in[block.name]:
        check = Check(role, usage.using, block, world)
        try:
            if with_output := contract_of(role)(check):
                world = with_output
                usage.entered.add(role.name)
        except BrokenContract as broken:
            case = describe(block.statement, check.world)
            raise BrokenContract(broken.role, broken.message, case) from None
        except (LookupError, TypeError, ValueError, ArithmeticError) as error:
            if entry.is_recorded or entry.library is None:
                raise
            why = "its names stand for other things here"
            raise entry.library.misplaced(entry, role, why) from error
        if check.was_called:
            usage.called.add(role.name)
    return world
