"""Find a counterexample, or an extremal case."""

from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import ClassVar

from theorems.evaluation.judgement import Judgement, judge
from theorems.evaluation.judgement import Status as Judged
from theorems.evaluation.space import InvalidWorld
from theorems.evaluation.world import World
from theorems.exercises.exercise import Exercise, Outcome, Status, Wrong, commented
from theorems.exercises.running.host import Launcher
from theorems.exercises.statements import condition_in, parted
from theorems.exercises.values import read_values, template, world_of
from theorems.notation import read_block
from theorems.terms.statement import Statement
from theorems.terms.term import Term
from theorems.terms.text import to_text


@dataclass(frozen=True)
class Counterexample(Exercise):
    """A case that meets the hypotheses of `statement`, and in which what it shows fails."""

    _: KW_ONLY
    statement: str

    kind = "counterexample"
    suffix = ".txt"
    placeholder = r"^[^#\n]+ [=~] \?  # .*"
    instructions = """
        Give each name a value, so that every `given` holds and the `show` fails. A law is written
        `X ~ {0: 1/4, 1: 3/4}`, and separate lines are independent. `Z[i] ~ ...` draws each index
        independently, and `(X[1], X[2]) ~ {(0, 0): 1/2, (1, 0): 1/2}` is a joint law. The answer
        is evaluated exactly."""
    wanted: ClassVar[Judged] = Judged.FAILS

    def __post_init__(self) -> None:
        super().__post_init__()
        self._set(statement=parted(self.statement)[0])

    @cached_property
    def _statement(self) -> Statement:
        return read_block(self.statement).statement

    @property
    def is_secret(self) -> bool:
        return False

    @property
    def shown(self) -> str:
        return self.statement

    @property
    def stub(self) -> str:
        return self.written(template(self._statement))

    def written(self, answer: str) -> str:
        return f"{commented(self.task)}#\n{commented(self.statement)}\n{answer}\n"

    def _check(self, text: str, launcher: Launcher) -> Outcome:
        try:
            world = world_of(self._statement, read_values(text))
            outcome = self._judged(world)
        except InvalidWorld as error:
            return Outcome(Status.UNREADABLE, f"{self.file}: {error}")
        if outcome.passed:
            return outcome
        return outcome.because(next((w for w in self.wrong if self._fits(w, world)), None))

    def _judged(self, world: World) -> Outcome:
        statement = self._statement
        judged = judge(statement, world)
        if judged.status == self.wanted:
            # A claim that holds for many instances has no one pair of sides.
            shown = "" if self.wanted == Judged.HOLDS and judged.detail else sides(judged)
            return Outcome(Status.PASSED, f"Confirmed exactly{shown}.")
        if judged.status == Judged.EXCLUDED:
            return Outcome(Status.WRONG, f"{unmet(statement, world)}.")
        if judged.status == Judged.UNDEFINED:
            return Outcome(Status.WRONG, f"The statement has no value here: {judged.detail}.")
        if judged.status == Judged.UNDECIDED or self.wanted == Judged.HOLDS != judged.status:
            missed = _first_false(statement, statement.conclusions, world)
            if missed and self.wanted == Judged.HOLDS:
                return Outcome(Status.WRONG, f"This case misses {missed}.")
            why = judged.detail or "the sides are too close to tell apart"
            return Outcome(Status.REVIEW, f"Undecided: {why}. Try a smaller, rational case.")
        return Outcome(Status.WRONG, f"Not a counterexample: the statement holds{sides(judged)}.")

    def _fits(self, wrong: Wrong, world: World) -> bool:
        if not wrong.when:
            return world == world_of(self._statement, read_values(wrong.answer))
        condition = condition_in(self.statement, wrong.when)
        return judge(replace(condition, hypotheses=()), world).status == Judged.HOLDS


@dataclass(frozen=True)
class Extremal(Counterexample):
    """A case that meets the hypotheses of `statement`, and in which what it shows is true."""

    kind = "extremal"
    instructions = """
        Give each name a value, as for a counterexample, so that every `given` and the `show` hold.
        A class is a list of members, each by its values at the points 0, 1, ..."""
    wanted = Judged.HOLDS


def sides(judged: Judgement) -> str:
    where = f", {judged.detail}" if judged.detail else ""
    return (f": left {judged.left}, right {judged.right}" if judged.left else "") + where


def unmet(statement: Statement, world: World) -> str:
    """Which hypothesis excludes this world, with its sides."""
    found = _first_false(statement, statement.hypotheses, world)
    return f"This case breaks the hypothesis {found}" if found else "A hypothesis has no value"


def _first_false(statement: Statement, conditions: tuple[Term, ...], world: World) -> str:
    for condition in conditions:
        judged = judge(Statement(statement.declarations, (), (condition,)), world)
        if judged.status in (Judged.FAILS, Judged.UNDEFINED):
            return to_text(condition) + sides(judged)
    return ""
