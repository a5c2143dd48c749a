"""A bound's value, or the value of one name at which it reaches a level."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any

from theorems.api.libraries import Name
from theorems.calculator import inversion
from theorems.calculator.formula import BadQuestion, Formula, formula_of
from theorems.calculator.inversion import as_text
from theorems.calculator.subjects import Standing, subject_of
from theorems.evaluation.judgement import Judgement, Status, judge
from theorems.evaluation.world import World
from theorems.library import BUILT_IN
from theorems.library.entry import status_of
from theorems.terms.binding import substitute
from theorems.terms.statement import Statement
from theorems.terms.term import Term, make, number
from theorems.terms.text import to_text


@dataclass(frozen=True)
class Answer:
    """`value` is text: six digits, or a formula. `assuming` are the hypotheses left unconfirmed,
    and `assumes` the unproved results that the entry rests on."""

    id: str
    verdict: str
    statement: str
    formula: str
    value: str
    exceeds_one: bool
    assuming: tuple[str, ...]
    assumes: tuple[str, ...]
    scope: str
    missing: str
    meets_level: bool | None = None
    solved: str | None = None
    solution: int | Decimal | None = None
    extreme: str | None = None  # "least" or "greatest"
    extreme_is_proved: bool | None = None
    closed_form: str | None = None
    _formula: Formula = field(kw_only=True, repr=False, compare=False)
    _root: Any = field(default=None, repr=False, compare=False)
    _asked: tuple[object, ...] = field(default=(), repr=False, compare=False)

    @property
    def expression(self) -> Any:
        """In sympy: the solution if a name was solved for, and else the bound at the values.

        It has the question's own symbols, and the entry's for the other names.
        """
        from theorems.symbolic.entry_symbols import in_symbols_of

        if self.solution is not None:
            return self._formula.in_sympy(number(Fraction(self.solution)))
        found = self._formula.in_sympy(self._formula.value) if self._root is None else self._root
        return in_symbols_of(self._asked, found)

    @property
    def status(self) -> str:
        """The bound in a definition's entry is a consequence of it, and is no definition."""
        is_consequence = self.verdict == "definition"
        return "only tested" if is_consequence else status_of(self.verdict, self.missing)

    def to_json(self) -> dict[str, Any]:
        is_decimal = isinstance(self.solution, Decimal)
        public = {f.name: getattr(self, f.name) for f in fields(self) if f.repr}
        return {**public, "solution": str(self.solution) if is_decimal else self.solution}


def bound(
    id: object,
    values: Mapping[Any, object] | None = None,
    *,
    at_most: object = None,
    solve: object = None,
    of: str = "",
    library: Name = BUILT_IN,
    given: object = (),
) -> Answer:
    """Evaluate a theorem's bound at `values`, which are numbers or expressions, as text or sympy.

    `id` is an entry of `library` or its id, a file with one entry, or what `check` takes, with
    `given` for its hypotheses. A theorem that is not the built-in library's is checked first.
    With `solve`, find the value of that name that brings the bound down to `at_most`.
    `of` names a number that the statement defines, to compute in the bound's place.
    """
    subject = subject_of(id, given, library)
    general = formula_of(subject.statement, subject.id, of)
    stated = {general.symbol(name): general.number(value) for name, value in (values or {}).items()}
    known = {name: value for name, value in stated.items() if value != name()}
    unknown = None if solve is None or solve == "" else general.symbol(solve)
    if unknown and (at_most is None or unknown in stated):
        raise BadQuestion(f"to solve for {solve}, give it no value, and give a level: --at-most")
    if at_most is not None and not general.bound.is_upper:
        raise BadQuestion(f"{subject.id} states a lower bound, which no level can be asked of")
    formula = general.given(known)
    level = (
        None
        if at_most is None
        else replace(general, value=general.number(at_most)).given(known).value
    )
    levels = level.symbols if level is not None else frozenset()
    missing = sorted(symbol.name for symbol in (formula.value.symbols | levels) - {unknown})
    left_free = levels.union(*(value.symbols for value in stated.values())) - {unknown, *known}
    if missing and stated and not left_free:
        name = missing[0]
        raise BadQuestion(
            f"give a value to {', '.join(missing)}, as in '{name}=1',"
            f" or write '{name}={name}' for a formula"
        )
    if missing and level is not None and unknown is None:
        raise BadQuestion(f"to compare with a level, give a value to {', '.join(missing)}")
    assuming = _checked(general, formula)
    standing = subject.standing()
    if standing.verdict.is_fault or standing.verdict == "vacuous":
        raise BadQuestion(
            f"{subject.id} is {standing.verdict}, so it gives no bound: {subject.advice}"
        )
    asked = (id, at_most, *(values or {}).values())
    answer = partial(_answer, subject.id, standing, general, asked)
    if unknown is None or level is None:
        return answer(formula, level, assuming)
    if unknown not in formula.value.symbols:
        raise BadQuestion(f"the bound does not depend on {solve}")
    if missing:
        root = inversion.symbolic_root(formula, unknown, level)
        return replace(
            answer(formula, None, assuming),
            solved=unknown.name,
            closed_form=as_text(root),
            _root=root,
        )
    found = inversion.solve(formula, unknown, level)
    formula = general.given({**known, unknown: number(found.value)})
    level_there = substitute(level, {unknown: number(found.value)})
    symbolic = general.given({name: value for name, value in known.items() if value.symbols}).value
    return replace(
        answer(formula, level_there, _checked(general, formula)),
        solved=unknown.name,
        solution=_plain(found.value),
        extreme="least" if found.is_least else "greatest",
        extreme_is_proved=found.is_extreme,
        closed_form=inversion.closed_form(symbolic, unknown, level, known, found),
    )


def _plain(value: Fraction) -> int | Decimal:
    return int(value) if value.denominator == 1 else Decimal(value.numerator) / value.denominator


def _judged(condition: Term) -> Judgement:
    return judge(Statement((), (), (condition,)), World({}, ()))


def _checked(general: Formula, formula: Formula) -> tuple[str, ...]:
    """Raises if the values break a hypothesis. Returns those that they leave open."""
    left = list(general.assumed)
    for k, condition in enumerate(formula.conditions):
        is_stated = k < len(general.conditions)
        if condition.symbols:
            left += [to_text(general.conditions[k])] if is_stated else []
        elif _judged(condition).status != Status.HOLDS:
            needed = to_text(general.conditions[k]) if is_stated else "whole numbers for its counts"
            raise BadQuestion(f"the theorem needs {needed}, which these values do not give")
    return tuple(left)


def _answer(
    id: str,
    standing: Standing,
    general: Formula,
    asked: tuple[object, ...],
    formula: Formula,
    level: Term | None,
    assuming: tuple[str, ...],
) -> Answer:
    bound, exceeds_one = general.bound, False
    if formula.value.symbols:
        value = as_text(formula.in_sympy(formula.value))
    else:
        against_one = _judged(make("le", formula.value, 1))
        if not (value := against_one.left):
            raise BadQuestion(f"the bound has no value there: {against_one.detail}")
        exceeds_one = bound.bounded.op == "P" and against_one.status == Status.FAILS
    meets = None if level is None else _judged(make("le", formula.value, level)).status
    relation = " <= bound" if bound.is_upper else " >= bound"
    return Answer(
        id=id,
        verdict=standing.verdict,
        statement=to_text(bound.bounded) + ("" if general.label else relation),
        formula=f"{general.label or 'bound'} = {to_text(general.value)}",
        value=value,
        exceeds_one=exceeds_one,
        assuming=(*assuming, *standing.means.conditions),
        assumes=standing.assumes,
        scope="partial" if standing.missing else "full",
        missing=standing.missing,
        meets_level=None if meets is None else meets == Status.HOLDS,
        _formula=formula,
        _asked=asked,
    )
