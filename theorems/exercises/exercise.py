"""What every exercise has, and what checking an answer returns."""

from __future__ import annotations

import math
import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, replace
from enum import StrEnum
from textwrap import dedent
from typing import ClassVar, Self

from theorems.exercises.running.host import Launcher, OutOfTime
from theorems.notation import NotationError
from theorems.notation.blocks import UPGRADE

ANSWER_BYTES = 100_000
STUB = "the stub"
NOT_IMPLEMENTED = r"^    raise NotImplementedError(?=\s*(?:#.*\s*)*^    [^\s#])"
# The other columns of the marks, and the modules that an answer's file would hide from pytest.
_TAKEN = {*"student name status total note format conftest".split(), *sys.stdlib_module_names}
# Windows keeps the names in brackets for devices, whatever the suffix.
_NAME = re.compile(r"(?!(?:aux|con|nul|prn|com\d|lpt\d)$)[a-z][a-z0-9]*(-[a-z0-9]+)*")


class Refusal(ValueError):
    """A request, a sheet or a folder cannot be used. The message says what to do."""


class Status(StrEnum):
    PASSED = "passed"
    WRONG = "wrong"
    FALSE = "false"
    WEAKER = "true but weaker"
    UNPROVED = "not proved"
    STOPPED = "stopped"  # the code raised, exited or met a limit
    UNREADABLE = "unreadable"
    NOT_STARTED = "not started"
    MISSING = "missing"
    UNCHECKED = "left for grading"  # only in a handout, which does not hold the solution
    NOT_RUN = "not run"
    REVIEW = "needs review"

    @property
    def is_pending(self) -> bool:
        """Whether the mark is still open, through no fault of the student."""
        return self in (Status.NOT_RUN, Status.REVIEW)


@dataclass(frozen=True)
class Wrong:
    """A typical wrong answer. `name` goes into the class summary, and `advice` to the student.

    `when` is a condition in the notation, by which a wrong counterexample is recognized.
    """

    name: str
    answer: str
    advice: str = ""
    when: str = ""


@dataclass(frozen=True)
class Outcome:
    """`partial` marks a pass of a handout's checks, to which grading adds its own."""

    status: Status
    feedback: str = ""
    misconception: str = ""
    partial: bool = False

    @property
    def passed(self) -> bool:
        return self.status == Status.PASSED

    def because(self, wrong: Wrong | None) -> Outcome:
        if wrong is None:
            return self
        advice = wrong.advice or f"This looks like a known mistake: {wrong.name}."
        return Outcome(self.status, f"{self.feedback}\n{advice}", wrong.name)

    def report(self, name: str) -> str:
        """Lines for a terminal or a file. A student's text cannot hold control characters."""
        status = self.status + " so far" * self.partial
        lines = [f"{name:<26} {status}", *(f"    {x}" for x in self.feedback.splitlines())]
        return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)


@dataclass(frozen=True)
class Exercise(ABC):
    """Every field is plain data, so that a sheet can be sent to a worker or put in an export.

    Unless it is for `practice`, no handout or feedback holds a value that only grading knows.
    """

    name: str
    task: str
    _: KW_ONLY
    solution: str = ""
    wrong: Sequence[Wrong] = ()
    hints: Sequence[str] = ()
    weight: float = 1
    chapter: str = ""
    practice: bool = False

    kind: ClassVar[str]
    suffix: ClassVar[str]
    # How to answer an exercise of this kind, for the sheet.
    instructions: ClassVar[str]
    # The part of the stub to ignore, if the student has left it above the answer.
    placeholder: ClassVar[str] = "(?!)"

    def __post_init__(self) -> None:
        if not _NAME.fullmatch(self.name) or self.name in _TAKEN:
            raise Refusal(f"{self.name!r} cannot name an exercise: use words like markov-bound")
        if not isinstance(self.weight, int | float) or not 0 <= self.weight < math.inf:
            raise Refusal(f"the weight of {self.name} must be a number, at least 0")
        hints = (self.hints,) if isinstance(self.hints, str) else tuple(self.hints)
        self._set(task=tidy(self.task), solution=tidy(self.solution), hints=hints)
        self._set(wrong=tuple(replace(w, answer=tidy(w.answer)) for w in self.wrong))

    def _set(self, **fields: object) -> None:
        for name, value in fields.items():
            object.__setattr__(self, name, value)

    @property
    def file(self) -> str:
        return self.name + self.suffix

    @property
    def is_code(self) -> bool:
        return self.suffix == ".py"

    @property
    def is_secret(self) -> bool:
        """Whether grading knows more than the handout, so that its result tells of the answer."""
        return not self.practice

    @property
    @abstractmethod
    def shown(self) -> str:
        """What the sheet prints below the task."""

    @property
    @abstractmethod
    def stub(self) -> str:
        """The file that a student starts from."""

    @abstractmethod
    def written(self, answer: str) -> str:
        """The file of a student who gave this answer, such as `solution`."""

    @abstractmethod
    def _check(self, text: str, launcher: Launcher) -> Outcome: ...

    def handout(self) -> Self:
        """The exercise without its secrets. It checks as much as can be checked without them."""
        return replace(self, solution="", wrong=())

    def flaws(self) -> Iterator[str]:
        """What is wrong with the question, whatever the answers to it."""
        yield from ()

    def must_fail(self) -> Iterator[tuple[str, str]]:
        """Files that must not pass, each with what it is."""
        yield STUB, self.stub + "# touched\n"
        for wrong in self.wrong:
            yield f"the wrong answer {wrong.name!r}", self.written(wrong.answer)

    def is_untouched(self, data: bytes) -> bool:
        return data.decode("utf-8-sig", "replace").split() in ([], self.stub.split())

    def check(self, data: bytes, launcher: Launcher | None) -> Outcome:
        """Check an answer's file. Without a launcher, no code is run."""
        if len(data) > ANSWER_BYTES:
            return Outcome(Status.UNREADABLE, f"{self.file} is over {ANSWER_BYTES // 1000} kB.")
        try:
            text = re.sub(r"\r\n?", "\n", data.decode("utf-8-sig"))
        except UnicodeDecodeError:
            text = "\0"
        if "\0" in text:
            return Outcome(Status.UNREADABLE, f"Save {self.file} as UTF-8 text.")
        if self.is_untouched(data):
            return Outcome(Status.NOT_STARTED, f"Write your answer in {self.file}.")
        if self.is_code and launcher is None:
            return Outcome(Status.NOT_RUN, "This code was not run, for want of a sandbox.")
        text, launcher = re.sub(self.placeholder, "", text, flags=re.M), launcher or Launcher()
        try:
            with suppress(OutOfTime):
                return self._check(text, launcher)
            return self._check(text, launcher.more_patient())
        except OutOfTime as error:
            return Outcome(Status.REVIEW, f"On a second try, the code {error}: not a zero.")
        except Exception as error:
            # The error's text may quote the solution.
            why = type(error).__name__ if self.solution and self.is_secret else repr(error)
            return Outcome(Status.REVIEW, f"The checker failed, which is not a zero: {why}")


def unread(error: NotationError, feedback: str) -> Outcome:
    """Text that a person could read may be a right answer, so it is not a zero."""
    is_legible = re.search("two readings|not supported", error.message) or UPGRADE in error.message
    return Outcome(
        Status.REVIEW if is_legible else Status.UNREADABLE, feedback.replace(UPGRADE, "")
    )


def tidy(text: str) -> str:
    return dedent(text).strip("\n").rstrip()


def commented(text: str) -> str:
    return "".join(f"# {line}".rstrip() + "\n" for line in text.splitlines())
