"""Give a formula."""

import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import takewhile
from typing import Literal, Self

from theorems import numbers
from theorems.checking.counterexamples import glance
from theorems.checking.proving import WORK_PER_SECOND, Attempt, Task
from theorems.evaluation.exact import value_of
from theorems.evaluation.judgement import Status as Judged
from theorems.evaluation.judgement import judge
from theorems.evaluation.world import World
from theorems.exercises.exercise import Exercise, Outcome, Refusal, Status, commented
from theorems.exercises.running.host import Launcher
from theorems.exercises.statements import at, condition_in, listed, logical_lines, parted, term_in
from theorems.notation import NotationError, read_block
from theorems.prover import Effort
from theorems.refuter import Case, refute, scalar
from theorems.terms.statement import Statement
from theorems.terms.term import Term, is_evaluation, make, number

_ENOUGH_CASES = 20
_SAMPLES = 12
_SAMPLE_ERROR = Fraction(1, 10**12)
# An answer made of these could restate the question.
_OPEN_FORMS = {"sup", "inf", "P", "E", "Var", "growth", "vcdim", "maxtraces"}


@dataclass(frozen=True)
class Formula(Exercise):
    """`statement` has a `?` for the answer, or else holds the text of `solution`, which is blanked.

    The answer may use the names above the first `?`. If the statement shows something, an answer
    that keeps it true is weaker when it is on the far side of the `best` one.
    """

    _: KW_ONLY
    statement: str
    best: Literal["least", "greatest"] = "least"
    # In a handout, these stand in for the solution: its names, and its values at a few points.
    names: Sequence[str] = ()
    samples: Sequence[tuple[dict[str, Fraction], Fraction]] = ()

    kind = "formula"
    suffix = ".txt"
    instructions = """
        Write one formula after `answer =`, such as `sqrt(log(1/delta)/n)`. `log` is natural. Any
        equivalent form is accepted."""

    def __post_init__(self) -> None:
        super().__post_init__()
        statement = parted(self.statement)[0]
        if self.solution and "?" not in statement and re.search(r"^show\b", statement, re.M):
            spelled = r"\s*".join(map(re.escape, "".join(self.solution.split())))
            statement, count = re.subn(rf"(?<!\w){spelled}(?!\w)", "?", statement)
            if not count:
                raise Refusal(f"{self.name}: put a ? for the answer in\n{statement}")
        self._set(statement=statement)

    @property
    def shown(self) -> str:
        return self.statement

    @property
    def stub(self) -> str:
        return self.written("?")

    def written(self, answer: str) -> str:
        return f"{commented(self.task)}#\n{commented(self.statement)}\nanswer = {answer}\n"

    @cached_property
    def _setting(self) -> str:
        lines = logical_lines(self.statement)
        above = takewhile(lambda line: line[0] != "show" and "?" not in line[1], lines)
        return "\n".join(line for _, line in above)

    def _equality(self, left: str, right: str) -> Statement:
        return condition_in(self._setting, f"({left}) == ({right})")

    def _filled(self, answer: str) -> Statement | None:
        if "?" not in self.statement:
            return None
        return read_block(self.statement.replace("?", f"({answer})")).statement

    @cached_property
    def _names(self) -> Sequence[str]:
        if not self.solution:
            return self.names
        statements = [self._equality(self.solution, "0"), self._filled(self.solution)]
        symbols = {symbol for found in statements if found for symbol in found.symbols}
        return sorted({symbol.name for symbol in symbols if not is_evaluation(symbol)})

    def handout(self) -> Self:
        statement = self._equality(self.solution, self.solution)
        bare = _alone(statement)
        term = bare.conclusions[0].args[0]
        samples: list[tuple[dict[str, Fraction], Fraction]] = []

        def keep(world: World) -> World:
            point = {k: v for k, v in world.values.items() if isinstance(v, Fraction)}
            is_rational = all(symbol.name in point for symbol in bare.symbols)
            if is_rational and judge(statement, world).informative:
                value = float(numbers.ball(value_of(term, bare, World(point))))
                if 1e-100 < abs(value) < 1e100 and all(point != seen for seen, _ in samples):
                    samples.append((point, Fraction(f"{value:.15g}")))
            return world

        if scalar.is_scalar(bare):
            refute(statement, examples=4 * _SAMPLES, prepare=keep)
        return replace(super().handout(), names=self._names, samples=samples[:_SAMPLES])

    def _check(self, text: str, launcher: Launcher) -> Outcome:
        # On one line, an answer cannot add a hypothesis or a claim.
        answer = " ".join(re.sub(r"#.*", "", text).split())
        answer = re.sub(r"^\w+ ?=(?!=) ?", "", answer)
        if answer in ("", "?"):
            return Outcome(Status.NOT_STARTED, f"Write your formula in {self.file}.")
        try:
            read_block(f"{self._setting}\ndefine the_answer = {answer}\nclaim 0 == 0")
            if complaint := self._complaint(condition_in(self._setting, f"({answer}) == 0")):
                return Outcome(Status.UNREADABLE, complaint)
            return self._against_solution(answer) if self.solution else self._in_practice(answer)
        except NotationError as error:
            return Outcome(Status.UNREADABLE, f"{answer[:200]}: {error.message}")

    def _complaint(self, stated: Statement) -> str:
        term = stated.unfolded.conclusions[0]
        names = {symbol.name for symbol in term.symbols if not is_evaluation(symbol)}
        if unknown := sorted(names - set(self._names)):
            return f"There is no {listed(unknown)} here. The names are {listed(self._names)}."
        if self.solution:
            allowed = _operators(stated.unfold(term_in(self._setting, self.solution)))
            if extra := sorted(_operators(term) & _OPEN_FORMS - allowed):
                return f"Give a closed form, without {listed(extra)}."
        return ""

    def _against_solution(self, answer: str) -> Outcome:
        equality = self._equality(answer, self.solution)
        case = glance(equality, 0)[0]
        if case is None:
            if _is_proved(equality):
                return Outcome(Status.PASSED, "The kernel proves it equal to the expected formula.")
            report = refute(equality, examples=200)
            case = report.counterexample
            if case is None and report.informative < _ENOUGH_CASES:
                return Outcome(Status.REVIEW, "It could not be compared with the expected formula.")
            if case is None:
                agrees = f"It agrees with the expected formula in {report.cases} exact cases"
                return Outcome(Status.PASSED, f"{agrees}; the kernel found no proof of equality.")
        known = (w for w in self.wrong if _agree(self._equality(answer, w.answer), case.world))
        return self._differing(answer, equality, case).because(next(known, None))

    def _in_practice(self, answer: str) -> Outcome:
        statement = _alone(self._equality(answer, "0"))
        term = statement.conclusions[0].args[0]
        if self.samples and not scalar.is_scalar(statement):
            return Outcome(Status.UNREADABLE, "Give a closed form, which uses only numbers.")
        for point, value in self.samples:
            # A name that the solution does not use may have any value.
            world = World({symbol.name: Fraction(1) for symbol in statement.symbols} | point)
            near = make("le", make("abs", term - value), abs(value) * _SAMPLE_ERROR)
            if judge(statement.concluding(near), world).status in (Judged.FAILS, Judged.UNDEFINED):
                equality = statement.concluding(make("eq", term, number(value)))
                return self._differing(answer, equality, Case(world, judge(equality, world)))
        if (filled := self._filled(answer)) and (case := refute(filled).counterexample):
            return _false(filled, case)
        fits = f"It fits {len(self.samples)} sample values" if self.samples else "It is not refuted"
        return Outcome(Status.PASSED, f"{fits}. Grading compares it with the expected formula.")

    def _differing(self, answer: str, equality: Statement, case: Case) -> Outcome:
        where, judged = at(equality, case), case.judgement
        if judged.status == Judged.UNDEFINED:
            return Outcome(Status.WRONG, f"{where}yours has no value ({judged.detail}).")
        sides = f"{where}yours is {judged.left}"
        if (filled := self._filled(answer)) is None:
            return Outcome(Status.WRONG, f"{sides}, expected {judged.right}.")
        found = glance(filled, 0)[0]
        is_true = found is None and _is_proved(filled)
        if not is_true and (found := found or refute(filled).counterexample):
            return _false(filled, found)
        yours, expected = equality.conclusions[0].args
        worse = equality.concluding(make("gt" if self.best == "least" else "lt", yours, expected))
        if judge(worse, case.world).status != Judged.HOLDS:
            return Outcome(Status.WRONG, f"{sides}, expected {judged.right}.")
        attainable = f"{sides}, and {judged.right} is attainable."
        if is_true:
            return Outcome(Status.WEAKER, f"The kernel proves the statement with it.\n{attainable}")
        doubt = "It may be true (no counterexample, no proof), but it is weaker."
        return Outcome(Status.WRONG, f"{doubt}\n{attainable}")


def _alone(statement: Statement) -> Statement:
    """Its conclusions, with no declaration or hypothesis."""
    return Statement((), (), statement.unfolded.conclusions)


def _operators(term: Term) -> set[str]:
    return {part.op for part in term.subterms()}


def _is_proved(statement: Statement) -> bool:
    return Attempt(Task(statement), Effort(WORK_PER_SECOND)).run() is not None


def _agree(equality: Statement, first: World) -> bool:
    has_values = {symbol.name for symbol in equality.symbols} <= first.values.keys()
    if has_values and judge(equality, first).status == Judged.FAILS:
        return False
    found, has_case = glance(equality, 0)
    return has_case and found is None


def _false(statement: Statement, case: Case) -> Outcome:
    judged = case.judgement
    why = f"left {judged.left}, right {judged.right}" if judged.left else judged.detail
    return Outcome(Status.FALSE, f"The statement fails with it.\n{at(statement, case)}{why}.")
