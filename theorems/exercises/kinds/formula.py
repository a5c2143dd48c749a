"""Give a formula."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import takewhile
from typing import Literal, Self

from theorems.checking.counterexamples import quick_search
from theorems.evaluation.judgement import Status as Judged
from theorems.evaluation.judgement import judge
from theorems.evaluation.world import World
from theorems.exercises.exercise import Exercise, Outcome, Refusal, Status, commented, unread
from theorems.exercises.running.host import Launcher
from theorems.exercises.statements import (
    VACUOUS,
    at,
    condition_in,
    is_proved,
    is_vacuous,
    listed,
    logical_lines,
    parted,
)
from theorems.notation import NotationError, read_block
from theorems.refuter import Case, refute, scalar
from theorems.terms.statement import Statement
from theorems.terms.term import Term, is_evaluation, make, number

_ENOUGH_CASES = 20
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
    # All that a handout says of the solution: the names and open forms that an answer may use,
    # and whether it is a number. Even a digest of its values would give it away to a loop.
    names: Sequence[str] = ()
    forms: Sequence[str] = tuple(sorted(_OPEN_FORMS))
    is_number: bool = False
    # Only a handout of format 1 has these values of the solution.
    samples: Sequence[tuple[dict[str, Fraction], Fraction]] = ()

    kind = "formula"
    suffix = ".txt"
    placeholder = r"^answer = \?[ \t]*$"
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
    def _public(self) -> Self:
        if not self.solution:
            return self
        stated = self._equality(self.solution, "0")
        term = stated.unfolded.conclusions[0]
        statements = filter(None, [stated, self._filled(self.solution)])
        symbols = {symbol for found in statements for symbol in found.symbols}
        return replace(
            super().handout(),
            names=sorted({symbol.name for symbol in symbols if not is_evaluation(symbol)}),
            forms=sorted(_operators(term) & _OPEN_FORMS),
            is_number=not term.symbols,
        )

    def handout(self) -> Self:
        return self if self.practice else self._public

    def flaws(self) -> Iterator[str]:
        filled = self._filled(self.solution)
        if any(map(is_vacuous, filter(None, [self._equality(self.solution, "0"), filled]))):
            yield VACUOUS
        elif filled and (case := refute(filled).counterexample):
            yield f"the solution must pass\n{self._false(filled, case).report('it got')}"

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
            self._filled(answer)
        except NotationError as error:
            return unread(error, f"{answer[:200]}: {error.message}")
        return self._against_solution(answer) if self.solution else self._in_handout(answer)

    def _complaint(self, stated: Statement) -> str:
        term, public = stated.unfolded.conclusions[0], self._public
        names = {symbol.name for symbol in term.symbols if not is_evaluation(symbol)}
        if unknown := sorted(names - set(public.names)):
            advice = f"The names are {listed(public.names)}" if public.names else "Give a number"
            return f"There is no {listed(unknown)} here. {advice}."
        if extra := sorted(_operators(term) & _OPEN_FORMS - set(public.forms)):
            return f"Give a closed form, without {listed(extra)}."
        return ""

    def _against_solution(self, answer: str) -> Outcome:
        equality = self._equality(answer, self.solution)
        if not (bare := _alone(equality)).symbols:
            equality = bare  # Two numbers compare without a case that meets the hypotheses.
        case = quick_search(equality, 0)[0]
        if case is None:
            if is_proved(equality):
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

    def _in_handout(self, answer: str) -> Outcome:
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
        # Whether the statement holds with a number would lead to it by halving.
        filled = None if self.is_number else self._filled(answer)
        if filled and (case := refute(filled).counterexample):
            return self._false(filled, case)
        later = "Only grading compares it with the expected answer."
        if self.samples:
            fits = f"It fits {len(self.samples)} sample values."
            return Outcome(Status.PASSED, f"{fits} {later}", partial=True)
        found = "The statement is not refuted with it." if filled else "It is readable."
        return Outcome(Status.UNCHECKED, f"{found} {later}")

    def _differing(self, answer: str, equality: Statement, case: Case) -> Outcome:
        where, judged = self._at(equality, case), case.judgement
        yours_at = f"{where}yours" if where else "Yours"
        if judged.status == Judged.UNDEFINED:
            why = "" if self.is_secret else f" ({judged.detail})"
            return Outcome(Status.WRONG, f"{yours_at} has no value{why}.")
        # Even the number of digits that tell the two values apart says how near the answer is.
        unequal = attainable = f"{yours_at} is not the expected answer."
        if not self.is_secret:
            unequal = f"{yours_at} is {judged.left}, expected {judged.right}."
            attainable = f"{yours_at} is {judged.left}, and {judged.right} is attainable."
        if (filled := self._filled(answer)) is None:
            return Outcome(Status.WRONG, unequal)
        found = quick_search(filled, 0)[0]
        is_true = found is None and is_proved(filled)
        if not is_true and (found := found or refute(filled).counterexample):
            return self._false(filled, found)
        yours, expected = equality.conclusions[0].args
        worse = equality.concluding(make("gt" if self.best == "least" else "lt", yours, expected))
        if judge(worse, case.world).status != Judged.HOLDS:
            return Outcome(Status.WRONG, unequal)
        if is_true:
            return Outcome(Status.WEAKER, f"The kernel proves the statement with it.\n{attainable}")
        doubt = "It may be true (no counterexample, no proof), but it is weaker."
        return Outcome(Status.WRONG, f"{doubt}\n{attainable}")

    def _false(self, statement: Statement, case: Case) -> Outcome:
        where, judged = self._at(statement, case), case.judgement
        why = f"left {judged.left}, right {judged.right}" if judged.left else judged.detail
        # The other side of a tight bound is the solution's value.
        shown = where.removesuffix(": ") if self.is_secret else where + why
        return Outcome(Status.FALSE, "The statement fails with it." + (shown and f"\n{shown}."))

    def _at(self, statement: Statement, case: Case) -> str:
        """The case in which a wrong number fails can hold the right one."""
        return "" if self.is_secret and self._public.is_number else at(statement, case)


def _alone(statement: Statement) -> Statement:
    """Its conclusions, with no declaration or hypothesis."""
    return Statement((), (), statement.unfolded.conclusions)


def _operators(term: Term) -> set[str]:
    return {part.op for part in term.subterms()}


def _agree(equality: Statement, first: World) -> bool:
    has_values = {symbol.name for symbol in equality.symbols} <= first.values.keys()
    if has_values and judge(equality, first).status == Judged.FAILS:
        return False
    found, has_case = quick_search(equality, 0)
    return has_case and found is None
