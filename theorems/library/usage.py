"""How the roles of an entry enter one case, before the statement is judged by itself."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from theorems import refuter
from theorems.evaluation.judgement import Status
from theorems.evaluation.meter import metered
from theorems.evaluation.world import World
from theorems.library.case import describe
from theorems.library.contract import HOLDING, Check, failure_text
from theorems.library.outputs import Outputs
from theorems.library.roles import ROLES, BrokenContract, FailsWithOutput, WrongOutput
from theorems.terms.statement import Block, Statement

if TYPE_CHECKING:
    from theorems.library.entry import Theorem

Implementations = Mapping[str, Callable[..., Any]]
# The work of judging with outputs: in one case, and in all those of a block for the references.
_CASE_WORK, _BLOCK_WORK = 8_000, 40_000
_FAILING = Status.FAILS, Status.UNDEFINED


@dataclass
class Usage:
    """The implementations given for roles, and what became of each role in the cases so far.

    With `tolerant`, a wrong output is let pass unless the statement fails with it.
    """

    using: Implementations
    tolerant: bool = False
    called: set[str] = field(default_factory=set)
    entered: set[str] = field(default_factory=set)  # its output took a place in the statement
    spent: dict[str, float] = field(default_factory=dict)
    has_failed: bool = False
    unchecked: dict[tuple[str, str], str] = field(default_factory=dict)
    memory: dict[object, Any] = field(default_factory=dict)

    @property
    def notes(self) -> tuple[str, ...]:
        """What an implementation did not promise, and so was not held to."""
        found = sorted(self.unchecked.items())
        return tuple(f"not checked of {role}: {what}, since {why}" for (role, what), why in found)

    def has_enough(self, block: Block, names: set[str]) -> bool:
        """Whether the references have had their share of a block's cases."""
        is_spent = self.spent.get(block.name, 0) > _BLOCK_WORK and names <= self.entered
        given = (name for name in names if name in self.using)
        are_references = all(self.using[name] is ROLES[name].reference for name in given)
        return is_spent and are_references and not self.has_failed


def prepared(entry: Theorem, block: Block, world: World, usage: Usage) -> World:
    """The world with each learner's output in place. Raises BrokenContract or UnreadableLibrary."""
    origin, checks = world, []
    try:
        for role in entry.roles_in[block.name]:
            kept: dict[str, Any] = {"unchecked": usage.unchecked, "memory": usage.memory}
            checks.append(check := Check(role, usage.using, block, world, **kept))
            if role.has_contract_for(block.statement):
                world = _after_contract(entry, check, usage)
        _judge_with_outputs(block, world, checks, usage)
    except BrokenContract as broken:
        usage.has_failed = True
        case = describe(block.statement, checks[-1].world)
        placed = type(broken)(broken.role, broken.message, case)
        placed.origin = origin
        raise placed from None
    usage.called.update(check.role.name for check in checks if check.was_called)
    return world


def _after_contract(entry: Theorem, check: Check, usage: Usage) -> World:
    try:
        with_output = check.role.code("contracts", check.role.contract)(check)
    except (LookupError, TypeError, ValueError, ArithmeticError) as error:
        if entry.is_recorded or entry.library is None:
            raise
        why = "its names stand for other things here"
        raise entry.library.misplaced(entry, check.role, why) from error
    except WrongOutput:
        if not usage.tolerant:
            raise
        return check.world
    if with_output:
        usage.entered.add(check.role.name)
    world: World = with_output or check.world
    return world


def _judge_with_outputs(block: Block, world: World, checks: list[Check], usage: Usage) -> None:
    """Where every output is right, this judgement is the statement's own, which follows."""
    own = [
        replace(check, world=world, was_called=False)
        for check in checks
        if check.role.has_term_in(block.statement)
    ]
    if not own or usage.has_enough(block, {check.role.name for check in own}):
        return
    outputs = Outputs(own)
    with metered(_CASE_WORK) as meter:
        judgement = outputs.judge(_valued_in(world, block.statement), world, _CASE_WORK)
        _ = meter.is_spent
    usage.spent[block.name] = usage.spent.get(block.name, 0) + _CASE_WORK - meter.left
    called = {check.role.name for check in own if check.was_called}
    usage.called |= called
    if judgement.status in HOLDING:
        usage.entered |= called
    for mistake in outputs.mistakes[:1]:
        if judgement.status in _FAILING:
            raise mistake.failing(failure_text(block.name, judgement))
        if not usage.tolerant:
            raise mistake


def with_consequence(
    broken: BrokenContract, using: Implementations, test: Callable[[Usage], object]
) -> BrokenContract:
    """A case in which the statement itself fails with the wrong outputs, if the test finds one."""
    if isinstance(broken, WrongOutput):
        try:
            test(Usage(using, tolerant=True, has_failed=True))
        except BrokenContract as other:
            if isinstance(other, FailsWithOutput) and other.role == broken.role:
                return other
    return broken


def _valued_in(world: World, statement: Statement) -> Statement:
    """For a claim about all x, the part of it whose x has a value in this world."""
    names = {name for factor in world.factors for name in factor.names}.union(world.values)
    parts = sorted(refuter.opened(statement), key=lambda part: -len(part.symbols))
    fitting = (p for p in parts if {s.name for s in p.symbols - statement.symbols} <= names)
    return next(fitting, statement)
