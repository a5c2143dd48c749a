"""Implement an algorithm."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import KW_ONLY, dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from random import Random
from textwrap import indent
from typing import Any, Self

from theorems import library
from theorems.exercises.exercise import Exercise, Outcome, Refusal, Status, Wrong, commented
from theorems.exercises.running.host import Guest, Launcher, Stopped
from theorems.library.contracts.audition import short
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
    in that library entry's properties.
    """

    _: KW_ONLY
    signature: str
    cases: Sequence[Arguments]
    theorem: str = ""
    seconds: int = 5
    # In a handout, these stand in for the solution.
    results: Sequence[Any] = ()

    kind = "code"
    suffix = ".py"
    instructions = """
        Write the function in its file, which must stand alone. It may import the standard library,
        numpy, scipy, sympy and mpmath. Numbers may arrive as `Fraction`s. A float result must be
        right to nine digits."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.cases or not all(isinstance(case, tuple) for case in self.cases):
            raise Refusal(f"the cases of {self.name} must be tuples of arguments, such as [(1,)]")
        if self.theorem and self.function not in (roles := library.get(self.theorem).roles):
            raise Refusal(f"{self.theorem} has no role {self.function}: its roles are {roles}")

    @property
    def function(self) -> str:
        return self.signature.partition("(")[0].strip()

    @property
    def shown(self) -> str:
        example = f"{self._call(self.cases[0])} == {short(self.expected[0])}"
        also = f"\n# It is also tried in the theorem {self.theorem}." if self.theorem else ""
        return f"def {self.signature}: ...\n\n{example}{also}"

    @property
    def stub(self) -> str:
        return self.written("raise NotImplementedError")

    def written(self, answer: str) -> str:
        body = indent(answer, "    ")
        return f"{commented(self.task)}\n{_IMPORTS}\n\ndef {self.signature}:\n{body}\n"

    def handout(self) -> Self:
        """A third of the cases, with their results. The others are kept for grading."""
        cases, results = self.cases[::3], self.expected[::3]
        return replace(super().handout(), cases=cases, results=results)

    @cached_property
    def expected(self) -> Sequence[Any]:
        return self.results or self._results_of(self.solution)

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
            for case, result, expected in zip(self.cases, results, self.expected, strict=True):
                if not same(result, expected):
                    sides = f"yours {short(result)}, expected {short(expected)}"
                    wrong = next((w for w in self.wrong if self._explains(w, results)), None)
                    return Outcome(Status.WRONG, f"{self._call(case)}: {sides}").because(wrong)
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
        right = f"Right on {len(self.cases)} {'sample ' * bool(self.results)}cases"
        if not self.theorem:
            return Outcome(Status.PASSED, f"{right}.")
        report, calls = _reference_run(self.theorem, self.function)
        # The run is seeded, so code that gives the reference's every result would repeat it.
        results = ((call(*case), known) for case, known in calls)
        if not all(type(result) is type(known) and result == known for result, known in results):
            report = _run(self.theorem, self.function, call)
        if report.failure:
            return Outcome(Status.WRONG, f"In {self.theorem}: {report.failure.message}")
        held = f"{self.theorem} holds with your code in {report.cases} more"
        return Outcome(Status.PASSED, f"{right}, and {held}.")


def _run(theorem: str, role: str, function: Callable[..., Any]) -> PropertyReport:
    entry = replace(library.get(theorem), variants=())
    return run_properties(entry, examples=_THEOREM_CASES, using={role: function})


@cache
def _reference_run(theorem: str, role: str) -> tuple[PropertyReport, list[tuple[Arguments, Any]]]:
    """The report for the reference implementation, and each call that it answered."""
    calls: dict[str, tuple[Arguments, Any]] = {}

    def recorded(*case: Any) -> Any:
        calls[repr(case)] = case, library.ROLES[role].reference(*deepcopy(case))
        return calls[repr(case)][1]

    return _run(theorem, role, recorded), list(calls.values())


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
