"""An entry's cases, and what happens to one: the roles enter, then the statement is judged."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import TYPE_CHECKING, Any

from theorems import refuter
from theorems.evaluation.exact import DEFAULT_WORK
from theorems.evaluation.judgement import Judgement, Status, judge
from theorems.evaluation.world import World
from theorems.library.case import Case, describe
from theorems.library.contract import Check
from theorems.library.erm.contracts import fit_for_erm
from theorems.library.roles import ROLES, BrokenContract, Role, require_roles
from theorems.terms.statement import Block, Statement

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from theorems.library.entry import Theorem

Implementations = Mapping[str, Callable[..., Any]]
# A generic case may be of any size, so it is given up sooner than an extremal one.
_GENERIC_WORK = DEFAULT_WORK // 10


# For a user's entry, the worlds in which a learner of g is trained.
_TRAINING = {"svm": "surrogate_losses.svm_scores", "adaboost": "surrogate_losses.adaboost_scores"}


@dataclass
class Usage:
    """The implementations given for roles, and what became of each role in the cases so far."""

    using: Implementations
    called: set[str] = field(default_factory=set)
    entered: set[str] = field(default_factory=set)  # its output took a place in the statement


def extremal_of(entry: Theorem, statement: Statement) -> tuple[SearchStrategy[World], ...]:
    """The families give values to one statement's names, so a lemma with others has none."""
    names: Sequence[str] = entry.strategies
    if not entry.is_recorded and {symbol.name for symbol in statement.symbols} == {"g", "X", "Y"}:
        names = [_TRAINING[role] for role in entry.roles if role in _TRAINING]
    if not (names and entry.texts and statement.symbols <= _served(entry.whole).symbols):
        return ()
    own = entry.chapter.replace("-", "_")
    places = (name.rpartition(".") for name in names)
    return tuple(_code(chapter or own, "strategies", name)() for chapter, _, name in places)


def _served(entry: Theorem) -> Statement:
    """The main statement. If nothing with its names can be tested, the first with a variant."""
    main, testable = entry.main.statement, entry.testable_blocks
    if any(block.statement.symbols <= main.symbols for block in testable):
        return main
    varied = {variant.block for variant in entry.variants}
    return next((block.statement for block in testable if block.name in varied), main)


def _code(chapter: str, module: str, name: str) -> Callable[..., Any]:
    found: Callable[..., Any] = getattr(import_module(f"{__package__}.{chapter}.{module}"), name)
    return found


def counterexample(
    entry: Theorem, statement: Statement, examples: int = 1000, seed: int = 0
) -> World | None:
    extremal = extremal_of(entry, statement)
    found = refuter.refute(statement, examples=examples, seed=seed, extremal=extremal)
    return found.counterexample.world if found.counterexample else None


def cases_of(entry: Theorem) -> SearchStrategy[Case]:
    from hypothesis.strategies import one_of

    def cases(block: Block, worlds: SearchStrategy[World], work: int) -> SearchStrategy[Case]:
        return worlds.map(lambda w: Case(block.name, block.statement, _suited(entry, w), work))

    # Loading an estimator during the first case would count against Hypothesis's deadline.
    for name in entry.roles:
        _ = _contract(ROLES[name]), ROLES[name].reference
    blocks = entry.testable_blocks
    generic = [cases(block, refuter.cases(block.statement), _GENERIC_WORK) for block in blocks]
    extremal = [
        cases(b, worlds, DEFAULT_WORK) for b in blocks for worlds in extremal_of(entry, b.statement)
    ]
    return one_of(*generic, *extremal)


def _contract(role: Role) -> Callable[[Check], World | None]:
    return _code(role.chapter, "contracts", role.contract or role.name)


def _suited(entry: Theorem, world: World) -> World:
    return fit_for_erm(world) if "erm" in entry.roles else world


def prepared(entry: Theorem, block: Block, world: World, usage: Usage) -> World:
    """The world with each learner's output in place. Raises BrokenContract or UnreadableLibrary."""
    world = _suited(entry, world)
    for role in entry.roles_in[block.name]:
        check = Check(role, usage.using, block, world)
        try:
            if with_output := _contract(role)(check):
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
        world = prepared(entry, block, case.world, Usage(roles))
    except BrokenContract as broken:
        raise broken.with_traceback(None) from None
    judgement = judge(block.statement, world, case.work)
    if judgement.status in (Status.FAILS, Status.UNDEFINED):
        shown = replace(case, statement=block.statement, world=world)
        raise AssertionError(f"{failure_text(block.name, judgement)}\nin {shown!r}")
    if judgement.status in (Status.EXCLUDED, Status.UNDECIDED):
        from hypothesis import currently_in_test_context, reject

        if currently_in_test_context():
            reject()
        reason = judgement.detail or "a hypothesis does not hold"
        raise ValueError(f"{block.name} was not evaluated in {case!r}: {reason}")
