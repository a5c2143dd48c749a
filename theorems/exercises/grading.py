"""Marking a class. Each result is kept on disk under a digest of all that it depends on."""

import hashlib
import json
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import theorems
from theorems.checking.workers import Interrupted, Workers
from theorems.exercises.exercise import Exercise, Outcome, Status
from theorems.exercises.roster import Student
from theorems.exercises.running.host import PATIENCE, Launcher
from theorems.exercises.running.sandbox import NoSandbox, sandbox
from theorems.exercises.sheets import to_json
from theorems.exercises.submissions import read_submission

PROGRESS = ".progress"
# For the checker's own work on one answer. A student's code has tighter limits of its own.
CHECKER_SECONDS = 300


@dataclass(frozen=True)
class Marked:
    student: Student
    outcomes: tuple[tuple[Exercise, Outcome], ...]
    unread: tuple[str, ...] = ()

    @property
    def score(self) -> float:
        return sum(exercise.weight for exercise, outcome in self.outcomes if outcome.passed)

    @property
    def possible(self) -> float:
        return sum(exercise.weight for exercise, _ in self.outcomes)

    @property
    def is_pending(self) -> bool:
        return self.status in (Status.REVIEW, Status.NOT_RUN)

    @property
    def status(self) -> str:
        statuses = {outcome.status for _, outcome in self.outcomes}
        if not self.student.on_roster:
            return Status.REVIEW
        if statuses == {Status.MISSING}:
            return Status.MISSING
        return next((s for s in (Status.REVIEW, Status.NOT_RUN) if s in statuses), "marked")

    @property
    def headline(self) -> str:
        points = f"{self.score:g} of {self.possible:g}"
        if self.status == Status.MISSING:
            return "no answer was found"
        return f"{points} so far ({self.status})" if self.is_pending else points


def choose_launcher(
    exercises: Sequence[Exercise], private: Iterable[Path], unsafe: bool
) -> tuple[Launcher | None, str]:
    """How students' code will be run, if at all, and what the teacher must know about it."""
    if not any(exercise.is_code for exercise in exercises):
        return None, ""
    try:
        return sandbox(private), ""
    except NoSandbox as error:
        if unsafe:
            return Launcher(), f"no sandbox ({error}), so students' code runs with your rights"
        safe = "install bubblewrap" if sys.platform == "linux" else "grade on Linux"
        advice = f"{safe}, or pass --unsafe-run-code on a machine that you can throw away"
        return None, f"no sandbox ({error}), so code is not run or marked: {advice}"


class Grading:
    def __init__(
        self,
        exercises: Sequence[Exercise],
        launcher: Launcher | None,
        out: Path,
        others: Collection[str] = (),
    ):
        self.exercises, self.launcher, self.kept = exercises, launcher, out / PROGRESS
        self.others = others
        sources = sorted(
            p for p in Path(theorems.__file__).parent.rglob("*") if p.suffix in (".py", ".thm")
        )
        checker = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).digest()
        self.digests = {
            e.name: hashlib.sha256(checker + json.dumps(to_json(e)).encode()).digest()
            for e in exercises
        }

    def run(self, students: Sequence[Student], jobs: int) -> Iterator[Marked]:
        """Each student's marks, in order."""
        self.kept.mkdir(parents=True, exist_ok=True)
        with Workers(jobs, preload="theorems.exercises") as workers:
            started = (workers.start(partial(self._mark, workers, each)) for each in students)
            yield from workers.in_order(started)

    def _mark(self, workers: Workers, student: Student) -> Marked:
        submission = read_submission(student, self.exercises, self.others)
        outcomes = []
        for exercise in self.exercises:
            answer = submission.answers[exercise.name]
            outcomes.append(
                (exercise, answer.settled(self._outcome(workers, exercise, answer.found)))
            )
        return Marked(student, tuple(outcomes), submission.unread)

    def _outcome(self, workers: Workers, exercise: Exercise, answer: bytes | Outcome) -> Outcome:
        if isinstance(answer, Outcome):
            return answer
        record = self.kept / hashlib.sha256(self.digests[exercise.name] + answer).hexdigest()
        # A record that an interruption cut short is not JSON, and is made again.
        with suppress(OSError, ValueError):
            status, feedback, misconception = json.loads(record.read_bytes())
            return Outcome(Status(status), feedback, misconception)
        outcome = checked(workers, exercise, answer, self.launcher, limit(exercise))
        if not outcome.status.is_pending:
            record.write_text(
                json.dumps([outcome.status, outcome.feedback, outcome.misconception]),
                encoding="utf-8",
            )
        return outcome


def limit(exercise: Exercise) -> float:
    return float(CHECKER_SECONDS + sum(PATIENCE) * getattr(exercise, "seconds", 0))


def checked(
    workers: Workers, exercise: Exercise, answer: bytes, launcher: Launcher | None, seconds: float
) -> Outcome:
    """A checker that fails or runs late gets a second try, which is twice as long."""
    check = partial(exercise.check, answer, launcher)
    try:
        with suppress(Interrupted):
            return workers.run(check, seconds)
        return workers.run(check, 2 * seconds)
    except Interrupted as error:
        return unfinished(error)


def unfinished(error: Interrupted) -> Outcome:
    why = f"did not finish in {error.seconds:g} s" if error.seconds else f"failed ({error})"
    return Outcome(Status.REVIEW, f"The checker {why}, which is not a zero.")
