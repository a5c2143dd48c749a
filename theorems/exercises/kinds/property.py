"""Write a Hypothesis property that passes a true bound and catches the hidden false ones.

The student's test asks the checker for the right side of each case. So the checker sees the cases,
and a false bound counts as caught only if one of them refutes it in exact arithmetic.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, replace
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any, Self

from flint import fmpq

from theorems import numbers
from theorems.evaluation.exact import OutOfWork, value_of
from theorems.evaluation.judgement import Status as Judged
from theorems.evaluation.judgement import judge
from theorems.evaluation.space import InvalidWorld
from theorems.evaluation.world import World
from theorems.exercises.exercise import (
    NOT_IMPLEMENTED,
    Exercise,
    Outcome,
    Refusal,
    Status,
    commented,
)
from theorems.exercises.kinds.case import sides, unmet
from theorems.exercises.running.host import Failed, Guest, Launcher, Stopped
from theorems.exercises.statements import parted, place, term_in
from theorems.exercises.values import sorts, world_of
from theorems.notation import read_block
from theorems.terms.statement import Statement
from theorems.terms.term import TRUE

CASES, MOST_CASES = 300, 2_000
# Hypothesis adds the explicit examples, and repeats a case that fails.
_MOST_CALLS = 2 * MOST_CASES
_WORK = 20_000
_UNLUCKY = "draws no hard case"
_IMPORTS = """import math
from fractions import Fraction

from hypothesis import assume, example, given
from hypothesis import strategies as st
"""


class _BadCase(Exception):
    """The test asked about a case that the statement does not cover."""


@dataclass(frozen=True)
class Property(Exercise):
    """`statement` shows one inequality. `hidden` are right sides that make it false.

    `solution` and each wrong answer define `test_bound`.
    """

    _: KW_ONLY
    statement: str
    hidden: Sequence[str] = ()
    seconds: int = 15

    kind = "property"
    suffix = ".py"
    placeholder = NOT_IMPLEMENTED
    instructions = f"""
        Write a Hypothesis test, `test_bound`. Its first argument, `bound`, takes the statement's
        names as keywords and returns the right side as a `Fraction`. A law is a dict from values to
        probabilities. Compute the left side yourself, and assert the inequality. The test is run
        with the true right side, where it must pass, and with hidden false ones, where it must
        fail. Every case must meet the hypotheses. A run may try {MOST_CASES:,} cases."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._set(statement=parted(self.statement)[0], hidden=tuple(self.hidden))
        if [claim.op for claim in self._statement.conclusions] not in (["le"], ["ge"]):
            raise Refusal(f"{self.name} must show one inequality, with <= or >=")
        if self.solution and not self.hidden:
            raise Refusal(f"{self.name} needs hidden=[...], the false right sides to catch")

    @cached_property
    def _statement(self) -> Statement:
        return read_block(self.statement).statement

    @property
    def shown(self) -> str:
        return self.statement

    @property
    def stub(self) -> str:
        names = list(sorts(self._statement))
        return self.written(
            f"@given({', '.join(f'{name}=st.nothing()' for name in names)})\n"
            f"def test_bound(bound, {', '.join(names)}):\n"
            f"    right = bound({', '.join(f'{name}={name}' for name in names)})\n"
            "    raise NotImplementedError"
        )

    def written(self, answer: str) -> str:
        return f"{commented(self.task)}#\n{commented(self.statement)}\n{_IMPORTS}\n\n{answer}\n"

    def handout(self) -> Self:
        return replace(super().handout(), hidden=self.hidden if self.practice else ())

    def _with(self, right: str) -> Statement:
        (claim,) = self._statement.conclusions
        changed = claim.with_args((claim.args[0], term_in(self.statement, right)))
        return self._statement.concluding(changed)

    def _check(self, text: str, launcher: Launcher) -> Outcome:
        statements = [self._statement, *map(self._with, self.hidden)]
        # Its place in the order must not tell the true statement from the others.
        order = Random(" ".join(text.split())).sample(statements, len(statements))
        try:
            with launcher.running(self.file, text, "test_bound", self.seconds, CASES) as guest:
                runs = {statement: _run(guest, statement) for statement in order}
        except Stopped as stop:
            return Outcome(Status.STOPPED, f"Your test {stop}")
        except _BadCase as error:
            return Outcome(Status.WRONG, str(error), "draws cases outside the hypotheses")
        if outcome := _on_true(self._statement, *runs[self._statement]):
            return outcome
        missed = {s: m for s in statements[1:] if (m := _on_false(s, *runs[s], self.is_secret))}
        misses = [missed[false] for false in self._still_missed(missed, text, launcher)]
        caught = f"catches {len(self.hidden) - len(misses)} of {len(self.hidden)} false ones"
        if not self.hidden:
            caught = "will meet the false ones in grading"
        summary = f"It passes the true bound, and {caught}."
        if misses:
            return replace(misses[0], feedback=f"{summary}\n{misses[0].feedback}")
        return Outcome(Status.PASSED, summary, partial=not self.hidden)

    def _still_missed(
        self, missed: dict[Statement, Outcome], text: str, launcher: Launcher
    ) -> list[Statement]:
        """A test that may only have been unlucky in its draws gets more of them."""
        if {miss.misconception for miss in missed.values()} == {_UNLUCKY}:
            with (
                suppress(Stopped, _BadCase),
                launcher.running(self.file, text, "test_bound", self.seconds, MOST_CASES) as guest,
            ):
                if not any(_on_false(false, *_run(guest, false), True) for false in missed):
                    return []
        return list(missed)


def _run(guest: Guest, statement: Statement) -> tuple[list[World], bool]:
    """The cases that the test tried, and whether it failed."""
    worlds: list[World] = []
    try:
        kind, values = guest.exchange(None)
        while kind == "bound":
            if len(worlds) == _MOST_CALLS:
                raise Stopped(f"tried more than {MOST_CASES:,} cases in one run")
            world, right = _right_side(statement, values)
            worlds.append(world)
            kind, values = guest.exchange(right)
    except Failed:
        return worlds, True
    return worlds, False


def _right_side(statement: Statement, values: Any) -> tuple[World, Fraction]:
    """An irrational side is rounded in the statement's favour."""
    if not isinstance(values, dict) or not all(isinstance(name, str) for name in values):
        raise Stopped("called bound with something that is not a case")
    (claim,) = statement.conclusions
    try:
        world = world_of(statement, values)
        if judge(statement.concluding(TRUE), world, _WORK).status == Judged.EXCLUDED:
            raise _BadCase(f"At {place(statement, world)}:\n{unmet(statement, world)}.")
        right = value_of(claim.args[1], statement, world)
        if not isinstance(right, fmpq):
            with numbers.precision(128):
                digits, exponent = (right.upper() if claim.op == "le" else right.lower()).man_exp()
            if abs(exponent) > 10_000:
                raise OutOfWork
            right = digits * fmpq(2) ** int(exponent)
        if right.height_bits() > 12_000:
            raise OutOfWork
    except InvalidWorld as error:
        raise _BadCase(f"bound was given an impossible case: {error}.") from None
    except (ArithmeticError, OutOfWork):
        raise Stopped("gave bound a case that is too large to evaluate: bound its sizes") from None
    return world, numbers.fraction(right)


def _on_true(statement: Statement, worlds: list[World], failed: bool) -> Outcome | None:
    if not worlds:
        return Outcome(Status.WRONG, "Your test never calls bound.", "never calls the bound")
    if not failed:
        return None
    case = f"At {place(statement, worlds[-1])}{sides(judge(statement, worlds[-1]))}."
    advice = "Check your left side. Floats and strict comparisons fail where a bound is attained."
    feedback = f"Your test fails on the true bound.\n{case}\n{advice}"
    return Outcome(Status.WRONG, feedback, "rejects the true bound")


def _on_false(
    statement: Statement, worlds: list[World], failed: bool, is_secret: bool
) -> Outcome | None:
    judged = ((world, judge(statement, world, _WORK)) for world in reversed(worlds))
    found = next((pair for pair in judged if pair[1].status == Judged.FAILS), None)
    if found is None:
        advice = "Aim your strategies at the cases where the true bound is tight."
        feedback = f"One false bound holds in all {len(worlds)} of your cases. {advice}"
        return Outcome(Status.WRONG, feedback, _UNLUCKY)
    if failed:
        return None
    case = f"At {place(statement, found[0])}{'' if is_secret else sides(found[1])}."
    feedback = f"One false bound fails in a case of yours, but your assertion let it pass.\n{case}"
    return Outcome(Status.WRONG, feedback, "asserts too little")
