"""What one search may spend. Work is counted, so that a verdict does not depend on the load."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from theorems.kernel import Proof, Refused
from theorems.kernel.problems import Problem, problem_of
from theorems.kernel.solver import Solver
from theorems.prover import limits
from theorems.prover.memory import remembered
from theorems.prover.proofs import Stuck
from theorems.prover.statistics import TALLIES
from theorems.terms.term import Sort, Symbol, Term

if TYPE_CHECKING:
    from theorems.prover.citable import Theorem
    from theorems.prover.likeness import Selection
    from theorems.prover.samples import Samples

T = TypeVar("T")


class Exhausted(Exception):
    """The work is spent."""


class Failure(NamedTuple):
    """A goal that was not proved, with what was known there."""

    goal: Term
    known: Mapping[Term, Proof]
    priority: int


@dataclass
class Effort:
    """With `pruning` off, no goal is dropped for failing on sample points."""

    work: float
    pruning: bool = True
    spent: float = 0
    tallied: float = 0  # the part of it that has been put down to a method
    z3_was_stopped: bool = False
    variables: int = 0
    nesting: int = 0  # how many hypotheses are being brought to normal form just now
    aside: int = 0  # how many side questions, such as a normal form, are open
    names: dict[Symbol, Term] = field(default_factory=dict)  # the statement's, with their values
    vectors: frozenset[str] = frozenset()  # those that are vectors
    recurrences: frozenset[Symbol] = frozenset()  # the kernel's symbols for them
    theorems: list[Theorem] = field(default_factory=list)
    hidden: frozenset[str] = frozenset()  # the theories' lemmas that may not be used
    is_quantified: bool = False  # whether the task needs the methods for quantifiers and sets
    taken: list[tuple[str, Term]] = field(default_factory=list)  # the values after `taking`
    comparing: int = 0  # how many goals about numbers are open
    ungrounded: float = 0  # the work of the first-order searches that failed
    applying: int = 0  # how many results are having their premises proved
    selections: set[Selection] = field(default_factory=set)  # among the results that nobody named
    citing: list[str] = field(
        default_factory=list
    )  # the theorems whose hypotheses are being proved
    failures: tuple[Failure, ...] = ()
    maybe_infinite: Counter[tuple[Term, int]] = field(default_factory=Counter)
    samples: dict[tuple[Term, ...], Samples] = field(default_factory=dict)
    _answers: dict[tuple[tuple[Term, ...], Term], tuple[bool | None, int]] = field(
        default_factory=dict
    )

    @cached_property
    def solver(self) -> Solver:
        return Solver()

    def release(self) -> None:
        """Free z3's context. It takes megabytes, and the search's caches refer to it in cycles."""
        vars(self).pop("solver", None)

    def spend(self, amount: float) -> None:
        self.spent += amount
        if self.spent > self.work:
            raise Exhausted

    def counted(self, name: str, method: Callable[..., T | None], *args: object) -> T | None:
        """Try a method, and add the outcome to its tally."""
        tally, untallied = TALLIES[name], self.spent - self.tallied
        tally.tries += 1
        try:
            found = method(*args)
        finally:
            own = self.spent - self.tallied - untallied
            tally.work += own
            self.tallied += own
        tally.successes += found is not None
        return found

    def note_failure(self, goal: Term, known: Mapping[Term, Proof], priority: int = 0) -> None:
        """Keep a goal that may be what is left to show."""
        if not self.aside and (priority or len(self.failures) < limits.FAILURES):
            self.failures += (Failure(goal, known, priority),)

    def race(
        self,
        attempts: Sequence[Callable[[], T | None]],
        *shares: float,
        favorite: Callable[[], T | None] | None = None,
    ) -> T | None:
        """Give each attempt the first share of work, and those that it cut short the next.

        A hopeless attempt then leaves work for the others, and an easy one need not wait for it.
        The `favorite` is a round ahead of the others.
        """
        outer, nesting, citing = self.work, self.nesting, self.citing[:]
        for turn in range(len(shares)):
            unfinished: list[Callable[[], T | None]] = []
            for attempt in attempts:
                is_alone = attempt is attempts[-1] and not unfinished
                share = shares[
                    -1 if is_alone else min(turn + (attempt is favorite), len(shares) - 1)
                ]
                self.work = min(outer, self.spent + share)
                try:
                    with suppress(Stuck, Refused):
                        if proof := attempt():
                            return proof
                except Exhausted:
                    if self.spent > outer:
                        raise
                    unfinished += [attempt] * (share < shares[-1])
                finally:
                    self.work, self.nesting, self.citing = outer, nesting, citing[:]
            attempts = unfinished
        return None

    @contextmanager
    def on_the_side(self) -> Iterator[None]:
        self.aside += 1
        try:
            yield
        finally:
            self.aside -= 1

    @contextmanager
    def without_notes(self) -> Iterator[None]:
        noted = self.failures
        try:
            yield
        finally:
            self.failures = noted

    def fresh(self, hint: str, sort: Sort) -> Term:
        self.variables += 1
        return Symbol(f"{hint.partition('~')[0] or 'x'}~{self.variables}", sort)()

    def follows(
        self, premises: Sequence[Term], conclusion: Term, steps: int, opaque: tuple[Term, ...] = ()
    ) -> bool | None:
        """None when z3 gives up."""
        key = (*premises, *opaque), conclusion
        answer, tried = self._answers.get(key, (None, 0))
        if answer is None and tried < steps:
            answer, used = self.ask(problem_of(premises, conclusion, opaque), steps)
            self._answers[key] = answer, steps
            parts = sum(min(premise.size, limits.Z3_PARTS) for premise in premises)
            self.spend(limits.Z3_CALL + limits.Z3_STEP * used + limits.Z3_PART_COST * parts)
        return answer

    def refutes(self, problem: Problem) -> bool:
        answer, used = self.ask(problem, limits.Z3_QUICK)
        self.spend(limits.Z3_CALL + limits.Z3_STEP * used)
        return bool(answer)

    def ask(self, problem: Problem, steps: int) -> tuple[bool | None, int]:
        """z3's answer and the steps that it took, which count the same when it is remembered."""
        answers = _answers_to(problem)
        if steps not in answers:
            before = self.solver.work
            follows = self.solver.has_no_solution(problem, steps, limits.Z3_SECONDS)
            used = self.solver.work - before
            if not follows and self.solver.was_stopped:
                self.z3_was_stopped, used = True, max(steps, limits.Z3_STOPPED)
            answers[steps] = follows or (None if used >= steps else False), used
        return answers[steps]


@partial(remembered, most=2_000)
def _answers_to(problem: Problem) -> dict[int, tuple[bool | None, int]]:
    """By the steps allowed. Goals that differ only in their atoms are one problem to z3."""
    return {}
