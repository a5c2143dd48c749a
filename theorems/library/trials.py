"""An entry's cases, and what happens to one: the roles enter, then the statement is judged."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from hypothesis import currently_in_test_context, reject
from hypothesis import strategies as st

from theorems import refuter
from theorems.checking.processes import BadRequest
from theorems.evaluation.exact import DEFAULT_WORK
from theorems.evaluation.judgement import Judgement, Status, judge
from theorems.evaluation.world import World
from theorems.library.case import Case, describe
from theorems.library.contracts.audition import Audition
from theorems.library.contracts.minimization import fit_for_erm
from theorems.library.roles import ROLES, BrokenContract, require_roles
from theorems.terms.statement import Block, Statement

if TYPE_CHECKING:
    from theorems.library.entry import Theorem

Implementations = Mapping[str, Callable[..., Any]]
# A generic case may be of any size, so it is given up sooner than an extremal one.
_GENERIC_WORK = DEFAULT_WORK // 10


def extremal_of(entry: Theorem, statement: Statement) -> tuple[st.SearchStrategy[World], ...]:
    """The families give values to the main statement's names, so a lemma with others has none."""
    if (
        not (entry.extremal and entry.texts)
        or not statement.symbols <= entry.main.statement.symbols
    ):
        return ()
    return tuple(resolve_name(f"theorems.library.extremal.{name}")() for name in entry.extremal)


def counterexample(
    entry: Theorem, statement: Statement, examples: int = 1000, seed: int = 0
) -> World | None:
    extremal = extremal_of(entry, statement)
    found = refuter.refute(statement, examples=examples, seed=seed, extremal=extremal)
    return found.counterexample.world if found.counterexample else None


def cases_of(entry: Theorem) -> st.SearchStrategy[Case]:
    def cases(block: Block, worlds: st.SearchStrategy[World], work: int) -> st.SearchStrategy[Case]:
        return worlds.map(lambda w: Case(block.name, block.statement, _suited(entry, w), work))

    # Loading an estimator during the first case would count against Hypothesis's deadline.
    for name in entry.roles:
        _ = _contract(name), ROLES[name].reference
    blocks = entry.testable_blocks
    generic = [cases(block, refuter.cases(block.statement), _GENERIC_WORK) for block in blocks]
    extremal = [
        cases(b, worlds, DEFAULT_WORK) for b in blocks for worlds in extremal_of(entry, b.statement)
    ]
    return st.one_of(*generic, *extremal)


def _contract(role: str) -> Callable[[Audition], World | None]:
    name = f"theorems.library.contracts.{ROLES[role].contract}"
    found: Callable[[Audition], World | None] = resolve_name(name)
    return found


def _suited(entry: Theorem, world: World) -> World:
    return fit_for_erm(world) if "erm" in entry.roles else world


def prepared(
    entry: Theorem, block: Block, world: World, using: Implementations, entered: set[str]
) -> World:
    """The world with each learner's output in place, whose role joins `entered`.

    Raises BrokenContract.
    """
    world = _suited(entry, world)
    for name in entry.roles_of(block.name):
        audition = Audition(ROLES[name], using, block, world)
        try:
            if with_output := _contract(name)(audition):
                world = with_output
                entered.add(name)
        except KeyError as missing:
            raise BadRequest(
                f"the role {name} needs {block.name} to have the name {missing.args[0]}:"
                " use the names of a built-in entry with that role"
            ) from missing
        except BrokenContract as broken:
            case = describe(block.statement, audition.world)
            raise BrokenContract(broken.role, broken.message, case) from None
    return world


def failure_text(block: str, judgement: Judgement) -> str:
    if judgement.status == Status.UNDEFINED:
        return f"{block} is undefined: {judgement.detail}"
    sides = f": left {judgement.left}, right {judgement.right}" if judgement.left else ""
    return f"{block} fails{sides}"


def assert_holds(entry: Theorem, case: Case, roles: Implementations) -> None:
    __tracebackhide__ = True
    require_roles(roles, entry.roles, entry.id)
    blocks = {block.name: block for block in entry.blocks}
    if not isinstance(case, Case) or case.block not in blocks:
        raise TypeError(f"this is not a case of {entry.id}: draw one from its `cases`")
    block = blocks[case.block]
    try:
        world = prepared(entry, block, case.world, roles, set())
    except BrokenContract as broken:
        raise broken.with_traceback(None) from None
    judgement = judge(block.statement, world, case.work)
    if judgement.status in (Status.FAILS, Status.UNDEFINED):
        shown = replace(case, statement=block.statement, world=world)
        raise AssertionError(f"{failure_text(block.name, judgement)}\nin {shown!r}")
    if judgement.status in (Status.EXCLUDED, Status.UNDECIDED):
        if currently_in_test_context():
            reject()
        reason = judgement.detail or "a hypothesis does not hold"
        raise ValueError(f"{block.name} was not evaluated in {case!r}: {reason}")
