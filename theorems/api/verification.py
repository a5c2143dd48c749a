"""Check a library's entries: their proofs, property tests and false variants."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, cast

from theorems.api.libraries import Name, library_of
from theorems.checking.steps import Settings
from theorems.checking.verdicts import Verdict
from theorems.checking.workers import BadRequest, InProcess, Interrupted, shared_pool
from theorems.library import BUILT_IN, ROLES, Theorem, proofs
from theorems.library.assumptions import Assumptions
from theorems.library.entry import status_of
from theorems.library.proofs import Derivation
from theorems.library.properties import PropertyReport, run_properties
from theorems.library.roles import require_roles
from theorems.prover.memory import seldom_collected

# An entry's tests are many cases, so they get this many steps' time for each 100 examples.
_STEPS_OF_TESTING = 6
# The library's own work is counted, so its clock only ends a hang, and must outlast any load.
_PATIENCE = 20
# A function or a class, an estimator, or `module:name` for one of these.
Implementation = Any


class BadImplementation(BadRequest):
    """What `using` names cannot be loaded, or has no part in the chosen entries."""


@dataclass(frozen=True)
class Plan:
    settings: Settings = field(default_factory=Settings)
    using: Mapping[str, Implementation] = field(default_factory=dict)
    search_variants: bool = False
    search_proofs: bool = False


@dataclass(frozen=True)
class Verification:
    """`problem` says what kept the entry from its recorded verdict, if anything did."""

    id: str
    verdict: Verdict
    recorded: Verdict
    tests: PropertyReport
    seconds: float
    derivation: Derivation
    problem: str = ""
    scope: str = "full"
    missing: str = ""
    entry: Theorem = field(kw_only=True, repr=False, compare=False)

    @property
    def assumes(self) -> tuple[str, ...]:
        """The unproved results that its proofs rest on, and those that its title needs too."""
        on_paper = self.entry.on_paper if self.verdict.is_proof else ()
        return tuple(sorted({*self.derivation.assumes, *on_paper}))

    @property
    def assumptions(self) -> Assumptions:
        """Those of its results. A proof that cites a lemma must show the lemma's means finite."""
        names = self.entry.result_names
        return Assumptions.of(*(b for b in self.derivation.blocks if b.name in names))

    @property
    def trusts(self) -> tuple[str, ...]:
        return tuple(sorted({name for block in self.derivation.blocks for name in block.trusts}))

    @property
    def status(self) -> str:
        return status_of(self.verdict, self.missing)

    @property
    def passed(self) -> bool:
        return not self.problem

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "verdict": self.verdict,
            "scope": self.scope,
            "missing": self.missing,
            "assumes": self.assumes,
            **asdict(self.assumptions),
            "trusts": self.trusts,
            "uses": self.derivation.uses,
            **asdict(self.tests),
            "variants_false": self.tests.variants_false,
            "variants_caught": self.tests.variants_caught,
            "recorded": self.recorded,
            "problem": self.problem or None,
            "seconds": round(self.seconds, 3),
        }


@seldom_collected()
def verify(
    *names: Name,
    using: Mapping[str, Implementation] | None = None,
    variants: bool = False,
    search: bool = False,
    examples: int = 100,
    seed: int = 0,
) -> list[Verification]:
    """Verify the named entries, groups or chapters, or the whole library.

    The first name may be a user's library: a file, a folder, or what `library.load` returns.
    `using` replaces reference algorithms by role. With `variants`, the strategies must find each
    false variant's counterexample by themselves. With `search`, so must the prover each proof.
    """
    plan = Plan(Settings(examples=examples, seed=seed), using or {}, variants, search)
    library, chosen = library_of(names)
    return list(verify_all(library.select(chosen), plan, InProcess()))


def verdicts_of(entries: Sequence[Theorem]) -> Iterator[Theorem | Verification]:
    """Each entry's verdict and assumptions: the built-in library's record, or else a new check."""
    if all(entry.is_recorded for entry in entries):
        return iter(entries)
    return verify_all(entries, Plan(), shared_pool())


def verify_all(entries: Iterable[Theorem], plan: Plan, runner: InProcess) -> Iterator[Verification]:
    entries = tuple(entries)
    require_roles(plan.using, ROLES, "the library")
    for role in plan.using:
        if not any(role in entry.roles for entry in entries):
            library = next((entry.library for entry in entries), None) or BUILT_IN
            homes = ", ".join(entry.id for entry in library.entries() if role in entry.roles)
            advice = f"verify one of {homes}" if homes else f"give one the line `roles {role}`"
            raise BadImplementation(f"no chosen entry uses {role}: {advice}")
    derivations: dict[Theorem, Future[Derivation]] = {}

    def started(entry: Theorem) -> Future[Verification]:
        for each in proofs.in_proof_order([entry]):
            # A part that is only cited has its proof in that of the whole, if that is under way.
            if each not in entries and each.whole in derivations:
                derivations.setdefault(each, derivations[each.whole])
            if each not in derivations:
                derivations[each] = runner.start(partial(_derive, each, derivations, plan, runner))
        return runner.start(partial(_verify, entry, derivations[entry], plan, runner))

    proofs.in_proof_order(entries)  # A circle is refused before any work is done.
    return runner.in_order(map(started, entries))


def _derive(
    entry: Theorem, derivations: Mapping[Theorem, Future[Derivation]], plan: Plan, runner: InProcess
) -> Derivation:
    cited = {
        name: proofs.citable(other, derivations[other].result())
        for name, other in proofs.premises(entry).items()
    }
    if not entry.is_recorded:
        return proofs.derive(entry, cited, plan.settings, runner=runner)
    steps = sum(len(block.steps) for block in entry.blocks)
    try:
        seconds = _PATIENCE * plan.settings.timeout * (steps + 2)
        return runner.run(
            partial(proofs.derive, entry, cited, plan.settings, plan.search_proofs), seconds
        )
    except Interrupted as error:
        return Derivation(interruption=str(error))


def _verify(
    entry: Theorem, proving: Future[Derivation], plan: Plan, runner: InProcess
) -> Verification:
    start = time.perf_counter()
    effort = (
        _STEPS_OF_TESTING * max(1, plan.settings.examples / 100) * (1 + 4 * plan.search_variants)
    )
    if plan.using.keys().isdisjoint(entry.roles):
        effort *= _PATIENCE
    try:
        tests = runner.run(partial(_test, entry, plan), plan.settings.timeout * effort)
        verdict, problem = _outcome(tests, plan.search_variants and entry.is_recorded)
    except Interrupted as error:
        tests = PropertyReport(entry.id, 0, 0, None, None, ())
        verdict, problem = Verdict.UNKNOWN, str(error)
    derivation = proving.result()
    derived = derivation.verdict
    if entry.verdict.is_unchecked and not problem:
        verdict = entry.verdict
    elif not verdict.is_fault and (
        derived.is_proof or derived.is_fault or derived == Verdict.VACUOUS
    ):
        verdict = derived
    problem = problem or derivation.gap or _difference(entry, verdict, derivation)
    seconds = time.perf_counter() - start
    found = entry.id, verdict, entry.verdict, tests, seconds, derivation, problem
    return Verification(*found, entry.scope, entry.missing, entry=entry)


def _difference(entry: Theorem, verdict: Verdict, derivation: Derivation) -> str:
    if not entry.is_recorded:
        differs = entry.has_status and verdict != entry.verdict
        return f"its `status` line says {entry.verdict}" * differs
    if (verdict, derivation.assumes) == (entry.verdict, entry.proofs_assume):
        return ""
    assuming = f", assuming {', '.join(entry.assumes)}" * bool(entry.assumes)
    return f"it is recorded as {entry.verdict}{assuming}"


def _outcome(tests: PropertyReport, may_miss_variants: bool) -> tuple[Verdict, str]:
    if failure := tests.failure:
        return failure.verdict, failure.message
    verdict = Verdict.TESTED if tests.informative else Verdict.UNKNOWN
    escaped = [variant.name for variant in tests.variants if not variant.caught]
    if escaped and not may_miss_variants:
        return verdict, f"no counterexample was found to the variant `{escaped[0]}`: it may be true"
    return verdict, ""


def _test(entry: Theorem, plan: Plan) -> PropertyReport:
    return run_properties(
        entry,
        examples=plan.settings.examples,
        seed=plan.settings.seed,
        using=implementations_for(entry, plan.using),
        search_variants=plan.search_variants,
        typed={role: code for role, code in plan.using.items() if isinstance(code, str)},
    )


def implementations_for(
    entry: Theorem, using: Mapping[str, Implementation]
) -> dict[str, Callable[..., Any]]:
    return {role: _load(code) for role, code in using.items() if role in entry.roles}


def _load(code: Implementation) -> Callable[..., Any]:
    """`module:name`, looked for in the current folder too, where no bytecode is left."""
    if not isinstance(code, str):
        return cast("Callable[..., Any]", code)
    path, caching = sys.path[:], sys.dont_write_bytecode
    sys.path.insert(0, str(Path.cwd()))
    sys.dont_write_bytecode = True
    try:
        found: Callable[..., Any] = resolve_name(code)
    except (Exception, SystemExit) as error:
        raise BadImplementation(
            f"cannot load {code} ({type(error).__name__}: {error}):"
            " write mine:erm for the function erm of the file mine.py in this folder"
        ) from None
    finally:
        sys.path[:], sys.dont_write_bytecode = path, caching
    if not any(hasattr(found, name) for name in ("__call__", "fit")):
        raise BadImplementation(
            f"{code} cannot be called: name a function or an estimator, as in mine:erm"
        )
    return found
