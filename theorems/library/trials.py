"""An entry's cases, and what happens to one: the roles enter, then the statement is judged."""

from __future__ import annotations

import warnings
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from theorems import refuter
from theorems.checking import contrary
from theorems.checking.confirmation import PROOF_WORK, Confirmer
from theorems.checking.counterexamples import full_search, is_unbounded_in
from theorems.checking.steps import Settings
from theorems.evaluation.exact import DEFAULT_WORK
from theorems.evaluation.judgement import Judgement, Status, judge
from theorems.evaluation.space import InvalidWorld
from theorems.evaluation.world import World
from theorems.library.case import Case
from theorems.library.contract import failure_text
from theorems.library.roles import ROLES, BrokenContract, require_roles
from theorems.library.usage import Implementations, Usage, prepared
from theorems.prover.limits import WORK_PER_SECOND
from theorems.refuter.report import Report
from theorems.refuter.sources import extreme_sources, finite_parts
from theorems.refuter.worlds import GENERATED_WORK
from theorems.terms.statement import Block, Statement

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from theorems.library.entry import Theorem

# A generic case may be of any size, so it is given up sooner than an extremal one.
_GENERIC_WORK = DEFAULT_WORK // 10
_CONFIRMED_EXAMPLES = 12  # under hypotheses over all reals, for which each may take a proof
_TELLING_FIRST = (
    Status.FAILS,
    Status.UNDEFINED,
    Status.HOLDS,
    Status.AGREES,
    Status.UNDECIDED,
    Status.EXCLUDED,
)

_WORK_AN_EXAMPLE, _FEW_EXAMPLES = 10_000, 60  # on average, and fewer get as much in all
_EXTREME_SHARE = 8  # examples for each large sample or rich class


def extremal_of(
    entry: Theorem, statement: Statement, learner: str = ""
) -> tuple[SearchStrategy[World], ...]:
    """The families give values to one statement's names, so a lemma with others has none.

    In one named `ROLE_word`, that estimator is fitted. Those are given only for their `learner`.
    """
    names: Sequence[str] = entry.strategies
    if not entry.is_recorded and {symbol.name for symbol in statement.symbols} == {"g", "X", "Y"}:
        names = [f"surrogate_losses.{learner}_scores"] if learner else []
    own, found = entry.chapter.replace("-", "_"), []
    for name in names if entry.texts else ():
        path, _, part = name.partition("/")
        chapter, _, function = path.rpartition(".")
        role = function.rpartition("_")[0]
        is_wanted = learner == (role if role in ROLES and ROLES[role].is_estimator else "")
        if is_wanted and statement.symbols <= _served(entry.whole, part).symbols:
            found.append(resolve_name(f"{__package__}.{chapter or own}.strategies:{function}")())
    return tuple(found)


def _served(entry: Theorem, part: str) -> Statement:
    """That of the part, or the main one. If that has no test or variant, the first with both."""
    if part:
        return next(b.statement for b in entry.blocks if b.name == f"{entry.id}/{part}")
    main, testable = entry.main.statement, entry.testable_blocks
    varied = {variant.block for variant in entry.variants}
    if entry.main.name in varied or any(b.statement.symbols <= main.symbols for b in testable):
        return main
    return next((block.statement for block in testable if block.name in varied), main)


def property_test(
    entry: Theorem,
    statement: Statement,
    examples: int,
    seed: int,
    prepare: Callable[[World], World] | None = None,
    work: int = GENERATED_WORK,
) -> Report:
    """Run Hypothesis on generic worlds and the entry's families in turn, then on extreme ones.

    `prepare` is applied to each world before it is judged. An exception that it raises is shrunk
    and raised again.
    """
    from theorems.library.exploration import Exploration
    from theorems.refuter.strategies import Supply, as_strategy, supplies

    families = extremal_of(entry, statement)
    if statement.has_sequences:
        families, prepare = (), None  # those are for finite samples
    report, is_thorough = Report(), work >= GENERATED_WORK
    for part in finite_parts(statement):
        if generic := supplies(part, work):
            # Extremal worlds give no value to a variable that the claim binds.
            own = list(map(Supply, families)) if part.symbols == statement.symbols else []
            mixed = generic * max(1, len(own)) + own * len(generic)
            total = _WORK_AN_EXAMPLE * max(examples, _FEW_EXAMPLES)
            report += Exploration(part, examples, prepare or (lambda w: w)).run(mixed, seed, total)
        is_untested = not (report.informative or report.counterexample)
        if is_untested and is_thorough and is_unbounded_in(part)[0]:
            from theorems.checking.unbounded import confirming

            source, count = confirming(part, work), min(examples, _CONFIRMED_EXAMPLES)
            own = [Supply(as_strategy(source), source.judged)]
            report += Exploration(part, count, lambda world: world).run(own, seed)
        if report.counterexample is None and is_thorough:
            # No algorithm could be run on these worlds, so they are not prepared.
            found = (replace(source, work=work // 2) for source in extreme_sources(part))
            large = [Supply(as_strategy(source), source.judged) for source in found]
            if large and (share := examples // _EXTREME_SHARE):
                report += Exploration(part, share, lambda w: w).run(large, seed)
        if report.counterexample is None and prepare is None:
            report += refuter.under_infinite_laws(statement, part, seed)
        if report.counterexample is not None:
            break
    return report


def fitted_test(
    entry: Theorem,
    statement: Statement,
    learner: str,
    examples: int,
    seed: int,
    prepare: Callable[[World], World],
) -> Report:
    """Run Hypothesis on the worlds in which that estimator is fitted, so that none is missed."""
    from theorems.library.exploration import Exploration
    from theorems.refuter.strategies import Supply

    own = list(map(Supply, extremal_of(entry, statement, learner)))
    return Exploration(statement, examples, prepare).run(own, seed) if own else Report()


def in_families(
    entry: Theorem, statement: Statement, examples: int, seed: int
) -> refuter.Case | None:
    """A counterexample by evaluation, or else one that the kernel confirms."""
    from theorems.library.exploration import Exploration
    from theorems.refuter.strategies import Supply

    if not (families := extremal_of(entry, statement)):
        return None
    found = property_test(entry, statement, examples, seed).counterexample
    if found or not any(is_unbounded_in(statement)):
        return found
    confirmer = Confirmer({}, _CONFIRMED_EXAMPLES * PROOF_WORK)

    def confirmed(statement: Statement, world: World) -> refuter.Case:
        return confirmer.worst(statement, world) or refuter.Case(world, Judgement(Status.UNDECIDED))

    own = [Supply(family, confirmed) for family in families]
    return Exploration(statement, _CONFIRMED_EXAMPLES, lambda w: w).run(own, seed).counterexample


def counterexample(
    entry: Theorem, statement: Statement, examples: int = 1000, seed: int = 0
) -> World | None:
    found = in_families(entry, statement, examples, seed)
    found = found or contrary.counterexample(statement, WORK_PER_SECOND * Settings.timeout)
    found = found or full_search(statement, examples, seed).counterexample
    return found.world if found else None


def cases_of(entry: Theorem) -> SearchStrategy[Case]:
    from hypothesis.strategies import one_of

    def cases(block: Block, worlds: SearchStrategy[World], work: int) -> SearchStrategy[Case]:
        return worlds.map(lambda w: Case(block.name, block.statement, w, work))

    # Loading an estimator during the first case would count against Hypothesis's deadline.
    for name in entry.roles:
        _ = entry.roles_in, ROLES[name].reference
    blocks = entry.testable_blocks
    generic = [cases(block, refuter.cases(block.statement), _GENERIC_WORK) for block in blocks]
    extremal = [
        cases(block, worlds, DEFAULT_WORK)
        for block in blocks
        for learner in (
            "",
            *(role.name for role in entry.roles_in[block.name] if role.is_estimator),
        )
        for worlds in extremal_of(entry, block.statement, learner)
    ]
    return one_of(*generic, *extremal)


def _try_experiments(entry: Theorem, case: Case, usage: Usage) -> None:
    """An implementation that only an experiment runs gets one trial for each case."""
    for each in entry.experiments:
        given = usage.using.get(each.role)
        if given is not None and given is not ROLES[each.role].reference and not each.teaches:
            seed = zlib.crc32(repr(case).encode())
            if (failure := each.tally(1, seed, usage.using, usage.unchecked).failure) is not None:
                raise BrokenContract(each.role, f"this does not hold: {each.checks}", failure)


def judged(statement: Statement, world: World, work: int = DEFAULT_WORK) -> Judgement:
    """For a claim about all x, the worst of those parts whose x has a value in this world."""
    found = []
    for part in parts if (parts := finite_parts(statement)) != [statement] else ():
        with suppress(InvalidWorld):
            found.append(judge(part, world, work))
    if not found:
        return judge(statement, world, work)
    return min(found, key=lambda judgement: _TELLING_FIRST.index(judgement.status))


def assert_unfailing(entry: Theorem, case: Case, roles: Implementations) -> Judgement:
    __tracebackhide__ = True
    require_roles(roles, entry.roles, entry.id)
    blocks = {block.name: block for block in entry.blocks}
    if not isinstance(case, Case) or case.block not in blocks:
        raise TypeError(f"this is not a case of {entry.id}: draw one from its `cases`")
    block = blocks[case.block]
    usage = Usage(roles)
    try:
        world = prepared(entry, block, case.world, usage)
        _try_experiments(entry, case, usage)
    except BrokenContract as broken:
        raise broken.with_traceback(None) from None
    for note in usage.notes:
        warnings.warn(note, stacklevel=4)
    judgement = judged(block.statement, world, case.work)
    if judgement.status in (Status.FAILS, Status.UNDEFINED):
        shown = replace(case, statement=block.statement, world=world)
        raise AssertionError(f"{failure_text(block.name, judgement)}\nin {shown!r}")
    return judgement


def assert_holds(entry: Theorem, case: Case, roles: Implementations) -> None:
    from hypothesis import currently_in_test_context, reject, target
    from hypothesis.errors import InvalidArgument

    __tracebackhide__ = True
    judgement = assert_unfailing(entry, case, roles)
    if judgement.status in (Status.EXCLUDED, Status.UNDECIDED):
        if currently_in_test_context():
            reject()
        reason = judgement.detail or "a hypothesis does not hold"
        raise ValueError(f"{case.block} was not evaluated in {case!r}: {reason}")
    # From an equality there is nowhere to climb, and Hypothesis may try for thousands of cases.
    if judgement.informative and 0 < (nearness := judgement.closeness or 0) < 1:
        # It is refused outside a Hypothesis test, and for a second case in one.
        with suppress(InvalidArgument):
            target(nearness, label=f"nearness to the bound of {entry.id}")
