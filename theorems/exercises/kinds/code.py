"""Implement an algorithm."""

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import KW_ONLY, dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from pathlib import Path
from random import Random
from textwrap import indent
from typing import Any, Self

from theorems.exercises.exercise import (
    NOT_IMPLEMENTED,
    Exercise,
    Outcome,
    Refusal,
    Status,
    Wrong,
    commented,
)
from theorems.exercises.running.host import Guest, Launcher, Stopped
from theorems.exercises.statements import OwnText, parted
from theorems.library import BUILT_IN, ROLES, Library, Theorem
from theorems.library.contract import short
from theorems.library.properties import PropertyReport, run_properties

Arguments = tuple[Any, ...]
_IMPORTS = "import itertools\nimport math\nfrom fractions import Fraction\n"
_RELATIVE_ERROR, _ERROR_AT_ZERO = Fraction(1, 10**9), Fraction(1, 10**12)
_THEOREM_CASES = 20


def drawn(draw: Callable[[Random], Arguments], count: int = 60) -> list[Arguments]:
    """Seeded cases, the shortest first."""
    random = Random(0)
    cases = {repr(case): case for case in (draw(random) for _ in range(count))}
    return [cases[text] for text in sorted(cases, key=len)]


@dataclass(frozen=True)
class Code(Exercise):
    """`solution` and each wrong answer are bodies of the function `signature`.

    `cases` are tuples of arguments. With `theorem`, the function also plays the role of its name
    in that entry's properties: an id of the library, or a teacher's own from `theorem`.
    """

    _: KW_ONLY
    signature: str
    cases: Sequence[Arguments]
    theorem: str = ""
    seconds: int = 5
    # In a handout, these stand in for the solution.
    results: Sequence[Any] = ()
    # The text of a teacher's own theorem, so that a handout needs no other file.
    own: str = ""

    kind = "code"
    suffix = ".py"
    placeholder = NOT_IMPLEMENTED
    instructions = """
        Write the function in its file, which must stand alone. It may import the standard library,
        numpy, scipy, sympy and mpmath. Numbers may arrive as `Fraction`s. A float result must be
        right to nine digits."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.cases or not all(isinstance(case, tuple) for case in self.cases):
            raise Refusal(f"the cases of {self.name} must be tuples of arguments, such as [(1,)]")
        if isinstance(text := self.theorem, OwnText):
            lines = [
                f"theorem {text.name}",
                f"roles {', '.join(text.entry.roles)}",
                parted(text)[0],
            ]
            self._set(theorem=text.name, own="\n".join(lines))
        if self.theorem and self.function not in (roles := _entry(self.theorem, self.own).roles):
            raise Refusal(f"{self.theorem} has no role {self.function}: its roles are {roles}")

    @property
    def function(self) -> str:
        return self.signature.partition("(")[0].strip()

    @property
    def shown(self) -> str:
        lines = [f"def {self.signature}: ...", ""]
        lines += [f"{self._call(self.cases[0])} == {short(result)}" for result in self.expected[:1]]
        lines += [f"# It is also tried in the theorem {self.theorem}."] * bool(self.theorem)
        return "\n".join(lines).rstrip()

    @property
    def stub(self) -> str:
        return self.written("raise NotImplementedError")

    def written(self, answer: str) -> str:
        body = indent(answer, "    ")
        return f"{commented(self.task)}\n{_IMPORTS}\n\ndef {self.signature}:\n{body}\n"

    @property
    def _public(self) -> range:
        """The places of the cases that a student may see with their results."""
        if self.practice or not self.solution:
            return range(len(self.cases))
        # The result of an only case is the whole answer.
        return range(0, len(self.cases), 3) if len(self.cases) > 1 else range(0)

    def handout(self) -> Self:
        cases, results = ([row[k] for k in self._public] for row in (self.cases, self.expected))
        return replace(super().handout(), cases=cases or self.cases, results=results)

    def flaws(self) -> Iterator[str]:
        first, *others = self.expected
        if others and all(same(result, first) for result in others):
            yield "every case has the result that the sheet shows: add a case with another"

    @cached_property
    def expected(self) -> Sequence[Any]:
        return self._results_of(self.solution) if self.solution else self.results

    def _results_of(self, body: str) -> list[Any]:
        """Only the teacher's own code comes here."""
        names: dict[str, Any] = {}
        exec(compile(self.written(body), self.file, "exec"), names)
        return [names[self.function](*deepcopy(case)) for case in self.cases]

    def _call(self, case: Arguments) -> str:
        return f"{self.function}({', '.join(map(short, case))})"

    def _check(self, text: str, launcher: Launcher) -> Outcome:
        try:
            with launcher.running(self.file, text, self.function, self.seconds) as guest:
                outcome = self._on_cases(guest)
        except Stopped as stop:
            return Outcome(Status.STOPPED, f"Loading {self.file} {stop}")
        if outcome.status == Status.WRONG and guest.printed:
            printed = guest.printed.decode(errors="replace").splitlines()[:3]
            lines = [outcome.feedback, *(f"printed: {line}" for line in printed)]
            return replace(outcome, feedback="\n".join(lines))
        return outcome

    def _on_cases(self, guest: Guest) -> Outcome:
        def call(*case: Any) -> Any:
            try:
                return guest.call(*case)
            except Stopped as stop:
                raise Stopped(f"{self._call(case)} {stop}") from None

        try:
            results = [call(*case) for case in self.cases]
            failing = [k for k, right in enumerate(map(same, results, self.expected)) if not right]
            if failing:
                k = min(failing, key=lambda k: k not in self._public)
                right = f"expected {short(self.expected[k])}" if k in self._public else "not right"
                feedback = f"{self._call(self.cases[k])}: yours {short(results[k])}, {right}"
                wrong = next((w for w in self.wrong if self._explains(w, results)), None)
                return Outcome(Status.WRONG, feedback).because(wrong)
            return self._in_theorem(call)
        except Stopped as stop:
            return Outcome(Status.STOPPED, str(stop))

    def _explains(self, wrong: Wrong, results: list[Any]) -> bool:
        try:
            return all(map(same, results, self._results_of(wrong.answer)))
        except Exception:
            # The listed answer fails to run on some case, and the student's did not.
            return False

    def _in_theorem(self, call: Callable[..., Any]) -> Outcome:
        if not (self.expected or self.theorem):
            return Outcome(Status.UNCHECKED, "It runs. Only grading knows the right result.")
        count, partial = len(self.expected), self.is_secret and not self.solution
        right, more = (
            f"Right on {count} case{'s' * (count != 1)}",
            " Grading tries others." * partial,
        )
        if not self.theorem:
            return Outcome(Status.PASSED, f"{right}.{more}", partial=partial)
        report, calls = _reference_run(entry := _entry(self.theorem, self.own), self.function)
        # The run is seeded, so code that gives the reference's every result would repeat it.
        results = ((call(*case), known) for case, known in calls)
        if not all(type(result) is type(known) and result == known for result, known in results):
            report = _run(entry, self.function, call)
        if report.failure:
            return Outcome(Status.WRONG, f"In {self.theorem}: {report.failure.message}")
        held = f"{self.theorem} holds with your code in {report.cases} more"
        return Outcome(Status.PASSED, f"{right}, and {held}.{more}", partial=partial)


@cache
def _entry(id: str, own: str) -> Theorem:
    return (Library(Path(), {Path("own.thm"): own}) if own else BUILT_IN).get(id)


def _run(entry: Theorem, role: str, function: Callable[..., Any]) -> PropertyReport:
    entry = replace(entry, variants=())
    return run_properties(entry, examples=_THEOREM_CASES, using={role: function})


@cache
def _reference_run(entry: Theorem, role: str) -> tuple[PropertyReport, list[tuple[Arguments, Any]]]:
    """The report for the reference implementation, and each call that it answered."""
    calls: dict[str, tuple[Arguments, Any]] = {}

    def recorded(*case: Any) -> Any:
        calls[repr(case)] = case, ROLES[role].reference(*deepcopy(case))
        return calls[repr(case)][1]

    return _run(entry, role, recorded), list(calls.values())


def same(result: Any, expected: Any) -> bool:
    """Rationals exactly, floats relatively, and a set as any collection without repeats."""
    match expected, result:
        case int() | float() | Fraction(), int() | float() | Fraction():
            if result == expected or not (isinstance(result, float) or isinstance(expected, float)):
                return bool(result == expected)
            try:
                error, size = abs(Fraction(result) - Fraction(expected)), abs(Fraction(expected))
            except (ValueError, OverflowError):
                return False
            return error <= (_RELATIVE_ERROR * size or _ERROR_AT_ZERO)
        case set() | frozenset(), set() | list() | tuple():
            return len(result) == len(expected) and all(
                any(same(item, wanted) for item in result) for wanted in expected
            )
        case list() | tuple(), list() | tuple():
            return len(result) == len(expected) and all(map(same, result, expected))
        case dict(), dict():
            return result.keys() == expected.keys() and all(
                same(result[key], expected[key]) for key in expected
            )
    return bool(result == expected)
