"""An entry's property test, its roles' contracts and its false variants, as one report."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from types import MappingProxyType
from typing import Any, Literal

from theorems.checking.confirmation import judged
from theorems.checking.processes import BadRequest
from theorems.checking.verdicts import Verdict
from theorems.evaluation.judgement import Status
from theorems.evaluation.world import World
from theorems.library.case import describe
from theorems.library.catalog import Library
from theorems.library.contract import failure_text
from theorems.library.entry import Theorem
from theorems.library.experiments import Tally
from theorems.library.reproducers import Reproducers
from theorems.library.roles import ROLES, BrokenContract, require_roles
from theorems.library.shrinking import Run
from theorems.library.trials import counterexample, fitted_test, property_test
from theorems.library.usage import Usage, prepared, with_consequence
from theorems.library.variants import Variant
from theorems.refuter import refute
from theorems.refuter.opening import in_small_space
from theorems.refuter.report import Report
from theorems.refuter.scalar import is_scalar
from theorems.refuter.worlds import GENERATED_WORK
from theorems.terms.statement import Block

# A search ends at its first counterexample, so only a variant that escapes costs this much more.
SEARCH_FACTOR = 10
# The work for one generated case of a proof's lemma: as many cases as a result gets, but smaller.
_LEMMA_WORK = 6_000
# Fits are slow, so a reference estimator adds one case for this many.
_CASES_PER_FIT = 5


@dataclass(frozen=True)
class Closest:
    """The informative case whose smaller side came nearest to its larger one."""

    block: str
    ratio: float
    left: str
    right: str
    case: dict[str, str]


@dataclass(frozen=True)
class Failure:
    """`role` is None unless that role's output is at fault. `test` is a file that fails alike."""

    kind: Literal["theorem", "contract", "experiment"]
    role: str | None
    message: str
    case: dict[str, str]
    block: str
    verdict: Verdict = Verdict.FAILED
    test: str | None = None


@dataclass(frozen=True)
class VariantOutcome:
    """If the variant was caught, `case` refutes it, with the sides `left` and `right`."""

    block: str
    name: str
    teaches: str
    caught: bool
    left: str = ""
    right: str = ""
    case: dict[str, str] | None = None


@dataclass(frozen=True)
class PropertyReport:
    """`roles` are those whose output entered a statement. The others only met their contracts."""

    id: str
    cases: int
    informative: int
    closest: Closest | None
    failure: Failure | None
    variants: tuple[VariantOutcome, ...]
    experiments: tuple[Tally, ...] = ()
    roles: tuple[str, ...] = ()
    unchecked: tuple[str, ...] = ()

    @property
    def variants_false(self) -> int:
        return len(self.variants)

    @property
    def variants_caught(self) -> int:
        return sum(outcome.caught for outcome in self.variants)


def run_properties(
    entry: Theorem,
    *,
    examples: int = 100,
    seed: int = 0,
    using: Mapping[str, Callable[..., Any]] = MappingProxyType({}),
    search_variants: bool = False,
    typed: Mapping[str, str] = MappingProxyType({}),
) -> PropertyReport:
    """Test the entry on about `examples` cases, shared among its statements.

    `using` replaces reference implementations, by role, and `typed` has the names that they were
    given by. A variant is caught when exact evaluation confirms a counterexample. With
    `search_variants`, no stored one is used.
    """
    require_roles(using, ROLES, "the library")
    if examples < 1:
        raise ValueError(f"examples must be at least 1, not {examples}")
    blocks = entry.testable_blocks
    cases = informative = 0
    near: list[Closest] = []
    failure = None
    usage = Usage(using)
    tests = Reproducers(entry, {k: v for k, v in using.items() if k in entry.roles}, typed)
    for block in blocks:
        try:
            tested = _test(entry, block, examples, seed, usage)
        except BrokenContract as broken:
            shown = with_consequence(broken, using, partial(_test, entry, block, examples, seed))
            failure = Failure("contract", shown.role, shown.message, shown.case, block.name)
            if shown.origin:
                failure = replace(failure, test=tests.of_case(block, shown.origin))
            break
        cases, informative = cases + tested.cases, informative + tested.informative
        if (best := tested.closest) and (ratio := best.judgement.closeness) is not None:
            case = describe(block.statement, best.world)
            near.append(Closest(block.name, ratio, best.judgement.left, best.judgement.right, case))
        if found := tested.counterexample:
            is_undefined = found.judgement.status == Status.UNDEFINED
            verdict = Verdict.UNDEFINED if is_undefined else Verdict.REFUTED
            message = failure_text(block.name, found.judgement)
            case = describe(block.statement, found.world)
            test = tests.of_case(block, found.origin or found.world)
            failure = Failure("theorem", None, message, case, block.name, verdict, test)
            break
    # A few cases of a built-in entry may miss a role, which the project's tests hold it to.
    called = usage.called | {each.role for each in entry.experiments if not each.teaches}
    for name in () if failure else entry.roles:
        if name not in called and (name in using or not entry.is_recorded):
            raise _uncalled(entry, name, cases)
    outcomes = tuple(
        _outcome(variant, counterexample(entry, variant.statement, SEARCH_FACTOR * examples, seed))
        if search_variants
        else _outcome(variant, variant.witness)
        for variant in entry.variants
    )
    closest = max(near, key=lambda case: case.ratio, default=None)
    report = PropertyReport(entry.id, cases, informative, closest, failure, outcomes)
    report = replace(report, roles=tuple(sorted(usage.entered)))
    return _with_experiments(report, entry, examples, seed, usage, tests)


def _uncalled(entry: Theorem, name: str, cases: int) -> BadRequest:
    if entry.is_recorded:
        return BadRequest(f"none of {cases} cases of {entry.id} called {name}: raise --examples")
    return Library.misplaced(
        entry, ROLES[name], f"none of {cases} cases gave it anything to run on"
    )


def _with_experiments(
    report: PropertyReport,
    entry: Theorem,
    examples: int,
    seed: int,
    usage: Usage,
    tests: Reproducers,
) -> PropertyReport:
    true = [experiment for experiment in entry.experiments if not experiment.teaches]
    tallies, roles = [], set(report.roles)
    failures: list[Failure] = []
    for experiment in true:
        run = Run(experiment, -(-examples // len(true)), seed)
        fault: BrokenContract | dict[str, str] | None
        try:
            tallies.append(
                tally := experiment.tally(run.trials, seed, usage.using, usage.unchecked)
            )
            fault = tally.failure
        except BrokenContract as broken:
            fault = broken
        if fault is None:
            roles |= {experiment.role} if experiment.role and tally.informative else set()
        elif not (report.failure or failures):
            failures.append(_failure_of(run, fault, tests))
    # A user's file runs no code.
    if entry.is_recorded and entry.example and (mistake := _mistake_in(entry.example)):
        failures.append(Failure("experiment", None, mistake, {}, entry.id))
    outcomes = [
        VariantOutcome(entry.id, e.checks, e.teaches, case is not None, case=case)
        for e in entry.experiments
        if e.teaches
        for case in [e.tally(SEARCH_FACTOR * examples, seed).failure]
    ]
    return replace(
        report,
        cases=report.cases + sum(tally.cases for tally in tallies),
        informative=report.informative + sum(tally.informative for tally in tallies),
        failure=report.failure or next(iter(failures), None),
        variants=(*report.variants, *outcomes),
        experiments=tuple(tallies),
        roles=tuple(sorted(roles)),
        unchecked=usage.notes,
    )


def _failure_of(run: Run, fault: BrokenContract | dict[str, str], tests: Reproducers) -> Failure:
    smaller = run.shrunk(tests.using)
    if (again := smaller.fault(tests.using)) is not None:
        run, fault = smaller, again
    id, test, experiment = tests.entry.id, tests.of_run(run), run.experiment
    if isinstance(fault, BrokenContract):
        return Failure("contract", fault.role, fault.message, fault.case, id, test=test)
    return Failure("experiment", experiment.role or None, experiment.denial, fault, id, test=test)


def _mistake_in(example: str) -> str:
    """What goes wrong in a doctest, which may use `algorithms` and `Fraction`; or nothing."""
    import doctest

    import algorithms

    names = {"algorithms": algorithms, "Fraction": Fraction}
    test = doctest.DocTestParser().get_doctest(example, names, "the example", None, 0)
    lines: list[str] = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE)
    runner.run(test, out=lines.append)
    return "".join(lines).strip("*\n")


def _test(
    entry: Theorem,
    block: Block,
    examples: int,
    seed: int,
    usage: Usage,
) -> Report:
    is_varied = any(variant.block == block.name for variant in entry.variants)
    is_lemma = entry.verdict.is_proof and block not in entry.results and not is_varied
    roles, prepare = entry.roles_in[block.name], partial(prepared, entry, block, usage=usage)
    # Cases of numbers alone are cheap, so a statement about them gets at least half.
    is_cheap = not roles and is_scalar(in_small_space(block.statement))
    shares = min(len(entry.testable_blocks), 2) if is_cheap else len(entry.testable_blocks)
    report = property_test(
        entry,
        block.statement,
        -(-examples // shares),
        seed,
        prepare=prepare if roles else None,
        work=_LEMMA_WORK if is_lemma else GENERATED_WORK,
    )
    if is_cheap and not (entry.verdict.is_proof or report.counterexample):
        # Nothing else stands behind such an entry, and descent finds what drawing misses.
        found = refute(block.statement, examples=examples, seed=seed).counterexample
        report = replace(report, counterexample=found)
    turn = seed + entry.blocks.index(block)  # Blocks with the same names get other fits.
    for role in (role for role in roles if role.is_estimator and not report.counterexample):
        is_new = usage.using.get(role.name, role.reference) is not role.reference
        fits = -(-examples // (shares * (2 if is_new else _CASES_PER_FIT)))
        report += fitted_test(entry, block.statement, role.name, fits, turn, prepare)
    return report


def _outcome(variant: Variant, world: World | None) -> VariantOutcome:
    names = variant.block, variant.name, variant.teaches
    if world is None or (found := judged(variant.statement, world)).status != Status.FAILS:
        return VariantOutcome(*names, caught=False)
    case = describe(variant.statement, world)
    return VariantOutcome(*names, caught=True, left=found.left, right=found.right, case=case)
