"""One step to its verdict: a quick search for a counterexample, a proof, then a longer search."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

from theorems.checking import contrary, counterexamples, journal
from theorems.checking.assumptions import written_means
from theorems.checking.known import Known, Library
from theorems.checking.proving import Attempt, Proved, Task, certified
from theorems.checking.results import KeptProof, StepResult
from theorems.checking.tables import Tables, pack, unpack
from theorems.checking.verdicts import Verdict
from theorems.evaluation.judgement import Status
from theorems.kernel import Refused
from theorems.prover import Effort
from theorems.prover.likeness import Selection, would_be_tried
from theorems.prover.limits import WORK_PER_SECOND
from theorems.prover.memory import forget, seldom_collected
from theorems.prover.semialgebraic import is_semialgebraic
from theorems.refuter import Case, scalar
from theorems.terms.statement import Statement
from theorems.terms.term import FALSE
from theorems.terms.text import to_text
from theorems.theories.probability.means import means_in

# The share of the search that comes before the full search for a counterexample.
_EARLY_SHARE = 0.15
_CONTRADICTION_SHARE = 0.1
# The evaluator's work that stands for one second of `--timeout`, and the least that it gets.
_EVALUATION_PER_SECOND, _LEAST_EVALUATION = 250_000, 150_000


@dataclass(frozen=True)
class Settings:
    """`timeout` sets the work that a step may count. `trusting` tries for a proof first,
    and before any search for the one that `stored` has under the task's key."""

    timeout: float = 10.0
    examples: int = 100
    seed: int = 0
    explain: bool = False
    keep_proofs: bool = False
    trusting: bool = False
    repair: bool = True
    stored: Mapping[str, Tables] = field(default_factory=dict)
    hidden: frozenset[str] = frozenset()  # the theories' lemmas that a lemma's proof may not use

    @property
    def evaluation(self) -> float:
        """The work that a search for a counterexample may count."""
        return max(_LEAST_EVALUATION, _EVALUATION_PER_SECOND * self.timeout)

    @property
    def backstop(self) -> float:
        """The processor time that ends a stuck step. Counted work ends any other well before."""
        return 3 * self.timeout + 4


def unknown(line: int, task: Task, why: str = "") -> StepResult:
    claim = ", ".join(map(to_text, task.statement.conclusions))
    return StepResult(line, claim, Verdict.UNKNOWN, why)


@seldom_collected()
def examine(line: int, task: Task, settings: Settings, library: Library) -> StepResult:
    """The cheap ways to a verdict come first. Only an outright proof spares the full refuter."""
    step = _Examination(unknown(line, task), task, settings, library)
    if settings.trusting:
        proved = step.replay() or step.prove()
    elif not (proved := step.prove_at_once()):
        if case := step.refute_quickly():
            # A point that fails says more than one without a value.
            is_failure = case.judgement.status == Status.FAILS
            return step.fault(case if is_failure else step.refute() or case)
        if not step.has_case and (vacuous := step.vacuous()):
            return vacuous
        proved = step.prove(_EARLY_SHARE)
    is_settled = proved and (settings.trusting or (step.has_case and not proved.assumes))
    if not is_settled and (case := step.refute()):
        return step.fault(case)
    if not proved and (case := contrary.counterexample(task.statement, step.work)):
        return step.fault(case)
    proved = proved or step.prove()
    return step.proved(proved) if proved else step.unproved()


@seldom_collected()
def retry(
    result: StepResult, task: Task, settings: Settings, library: Library, earlier: Sequence[Known]
) -> StepResult:
    """Search again for a step that was not refuted, with proved blocks that it does not name."""
    step = _Examination(result, task, settings, library, earlier)
    proved = step.prove()
    return step.proved(proved) if proved else replace(result, selections=step.selections())


def worth_trying(selections: Sequence[Any], earlier: Sequence[Known]) -> list[str]:
    """The names of those that an open step's search would have tried, had it been given them."""

    def search() -> list[str]:
        from theorems.prover.citable import prepared

        made = list(map(Selection.of, selections))
        theorems = (prepared(known.name, known.statement) for known in earlier)
        return [t.name for t in theorems if would_be_tried(t, made)]

    return journal.answer(search, list, lambda kept: list(map(str, kept)))


def explained(statement: Statement, proof: KeptProof) -> tuple[str, ...]:
    from theorems.prover.explanation import explain

    return tuple(explain(statement, unpack(proof.tables)))


class _Examination:
    def __init__(
        self,
        result: StepResult,
        task: Task,
        settings: Settings,
        library: Library,
        earlier: Sequence[Known] = (),
    ):
        self.result, self.task, self.settings = result, task, settings
        self.has_case = settings.trusting or result.cases > 0
        self.work = WORK_PER_SECOND * settings.timeout
        self.evaluation = settings.evaluation
        # What this worker did before depends on the load, and must not steer the search.
        forget()
        self.others: Callable[[], Sequence[Known]] = lambda: (*earlier, *library.proved())
        self.refusal = ""

    @cached_property
    def attempt(self) -> Attempt:
        return Attempt(self.task, Effort(self.work, hidden=self.settings.hidden), self.others)

    def replay(self) -> Proved | None:
        task, stored = self.task, self.settings.stored
        if stored and (tables := stored.get(task.key)):
            with suppress(Refused, ValueError):
                known = {known.name: known for known in (*task.lemmas, *task.named)}
                return certified(task, unpack(tables), known)
        return None

    def prove_at_once(self) -> Proved | None:
        """Easy algebra, where hypotheses that a point meets leave no doubt to look into."""
        task, statement = self.task, self.task.statement
        is_easy = not (task.named or task.hints) and scalar.is_scalar(statement)
        with suppress(Refused):
            proved = self.attempt.in_one_step() if is_easy and is_semialgebraic(statement) else None
            if proved and (not statement.hypotheses or scalar.has_simple_case(statement)):
                self.has_case = True
                return proved
        return None

    def refute_quickly(self) -> Case | None:
        statement, seed = self.task.statement, self.settings.seed
        case, self.has_case = counterexamples.quick_search(statement, seed, self.evaluation / 3)
        return case

    def refute(self) -> Case | None:
        settings = self.settings
        search = partial(
            counterexamples.full_search,
            examples=settings.examples,
            seed=settings.seed,
            work=self.evaluation,
        )
        report = counterexamples.reported(search, self.task.statement)
        self.result = replace(self.result, cases=report.cases, informative=report.informative)
        self.has_case |= report.cases > 0
        return report.counterexample

    def prove(self, share: float = 1.0, attempt: Attempt | None = None) -> Proved | None:
        try:
            return (attempt or self.attempt).run(share)
        except Refused as error:
            self.refusal = f" (the search made a mistake, and the kernel refused it: {error})"
            return None

    def vacuous(self) -> StepResult | None:
        # A mean that only the claim takes to be finite is no hypothesis.
        given = means_in(*self.task.statement.unfolded.hypotheses, exactly=True)
        statement = replace(self.task.statement, conclusions=(FALSE,), finite_means=given)
        absurd = replace(self.task, statement=statement, named=(), hints=())
        effort = Effort(_CONTRADICTION_SHARE * self.work)
        found = self.prove(1.0, Attempt(absurd, effort))
        if found is None or found.assumes or found.assumes_measurable:
            return None
        detail, means = "the hypotheses contradict each other", written_means(statement)
        return replace(
            self.result, verdict=Verdict.VACUOUS, detail=detail, assuming=means, trusts=found.trusts
        )

    def fault(self, case: Case) -> StepResult:
        return counterexamples.fault(self.result, self.task.statement, case)

    def proved(self, proved: Proved) -> StepResult:
        remarks = [f"assuming {', '.join(proved.assumes)}"] * bool(proved.assumes)
        is_unmet = not self.has_case and bool(self.task.statement.hypotheses)
        remarks += ["no case that meets the hypotheses was found"] * is_unmet
        cites = {known.name: known.line for known in proved.used if known.name[0] != "#"}
        is_wanted = self.settings.keep_proofs or self.settings.explain
        return replace(
            self.result,
            verdict=Verdict.CONDITIONAL if proved.assumes else Verdict.PROVED,
            detail="; ".join(remarks),
            uses=tuple(known.name for known in proved.used),
            assumes=proved.assumes,
            axioms=proved.axioms,
            trusts=proved.trusts,
            assumes_measurable=proved.assumes_measurable,
            left_to_show="",
            has_case=self.has_case,
            proof=KeptProof(pack(proved.proof), cites, self.task.key) if is_wanted else None,
        )

    def unproved(self) -> StepResult:
        result = self.result
        why = self.refusal or journal.remark(lambda: self.attempt.search.why_stopped)
        if result.informative:
            tested = f"no counterexample in {result.cases} cases, {result.informative} informative"
        elif result.cases:
            tested = f"it could not have failed in any of {result.cases} cases"
        elif not self.task.statement.hypotheses:
            tested = "no case could be evaluated"
        else:
            tested = "no case was found in which the hypotheses can be confirmed"
        return replace(
            result,
            verdict=Verdict.TESTED if result.informative else Verdict.UNKNOWN,
            detail=f"no proof{why}; {tested}",
            left_to_show=journal.remark(self.left_to_show),
            has_case=self.has_case,
            selections=self.selections(),
        )

    def selections(self) -> tuple[Any, ...] | None:
        """None if the search had nothing to choose among."""

        def search() -> tuple[Any, ...] | None:
            made = self.attempt.effort.selections
            return tuple(sorted(one.plain() for one in made)) if self.others() else None

        def read(kept: Any) -> tuple[Any, ...] | None:
            return tuple(Selection.of(one).plain() for one in kept)

        found: tuple[Any, ...] | None = journal.answer(search, lambda plain: plain, read)
        return found

    def left_to_show(self) -> str:
        from theorems.checking.open_goals import left_to_show

        settings = self.settings
        return left_to_show(self.attempt.search, settings.examples, settings.seed, self.evaluation)
