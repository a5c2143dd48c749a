"""A bound's value, or the value of one name at which it reaches a level."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

from theorems.api.libraries import Name
from theorems.api.verification import Verification, verdicts_of
from theorems.calculator import inversion
from theorems.calculator.formula import BadQuestion, Formula, formula_of
from theorems.evaluation.judgement import Judgement, Status, judge
from theorems.evaluation.world import World
from theorems.library import BUILT_IN, Library, Theorem, load
from theorems.library.assumptions import Assumptions, on_record
from theorems.library.entry import status_of
from theorems.terms.statement import Statement
from theorems.terms.term import Term, make, number
from theorems.terms.text import to_text


@dataclass(frozen=True)
class Answer:
    """`value` is text, to six digits. `assuming` are the hypotheses that no number can confirm,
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

    @property
    def status(self) -> str:
        """The bound in a definition's entry is a consequence of it, and is no definition."""
        is_consequence = self.verdict == "definition"
        return "only tested" if is_consequence else status_of(self.verdict, self.missing)

    def to_json(self) -> dict[str, Any]:
        is_decimal = isinstance(self.solution, Decimal)
        return {**asdict(self), "solution": str(self.solution) if is_decimal else self.solution}


def bound(
    id: str,
    values: Mapping[str, object],
    *,
    at_most: object = None,
    solve: str | None = None,
    of: str = "",
    library: Name = BUILT_IN,
) -> Answer:
    """Evaluate an entry's bound at `values`, which are numbers or expressions in its names.

    With `solve`, find the value of that name that brings the bound down to `at_most`.
    `of` names a number that the statement defines, to compute in the bound's place.
    `library` may be a user's, or its path. The entry is then checked first.
    """
    entry = (library if isinstance(library, Library) else load(library)).get(id)
    general = formula_of(entry, of)
    given = {general.symbol(name): general.number(str(value)) for name, value in values.items()}
    unknown = general.symbol(solve) if solve else None
    if unknown and (at_most is None or unknown in given):
        raise BadQuestion(f"to solve for {solve}, give it no value, and give a level: --at-most")
    level = None if at_most is None else general.number(str(at_most))
    if level is not None and level.symbols:
        raise BadQuestion(f"the level must be a number, and {at_most} is not")
    formula = general.given(given)
    if missing := sorted(symbol.name for symbol in formula.value.symbols - {unknown}):
        raise BadQuestion(f"give a value to {', '.join(missing)}, as in '{missing[0]}=1'")
    assuming = _checked(general, formula)
    (known,) = verdicts_of([entry])
    if known.verdict.is_fault or known.verdict == "vacuous":
        raise BadQuestion(f"{id} is {known.verdict}, so it gives no bound: see `theorems verify`")
    if unknown is None or level is None:
        return _answer(known, general, formula, level, assuming)
    if unknown not in formula.value.symbols:
        raise BadQuestion(f"the bound does not depend on {solve}")
    found = inversion.solve(formula, unknown, level)
    formula = general.given({**given, unknown: number(found.value)})
    symbolic = general.given({name: value for name, value in given.items() if value.symbols}).value
    return replace(
        _answer(known, general, formula, level, _checked(general, formula)),
        solved=unknown.name,
        solution=_plain(found.value),
        extreme="least" if found.is_least else "greatest",
        extreme_is_proved=found.is_extreme,
        closed_form=inversion.closed_form(symbolic, unknown, level, given, found),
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
    entry: Theorem | Verification,
    general: Formula,
    formula: Formula,
    level: Term | None,
    assuming: tuple[str, ...],
) -> Answer:
    against_one = _judged(make("le", formula.value, 1))
    if not against_one.left:
        raise BadQuestion(f"the bound has no value there: {against_one.detail}")
    is_probability = general.bounded.op == "P"
    meets = None if level is None else _judged(make("le", formula.value, level)).status
    stated = to_text(general.bounded) + ("" if general.label else " <= bound")
    if isinstance(entry, Verification):
        main = entry.entry.main.name
        means = Assumptions.of(*(b for b in entry.derivation.blocks if b.name == main))
    else:
        means = on_record(entry.main.name)
    return Answer(
        id=entry.id,
        verdict=entry.verdict,
        statement=stated,
        formula=f"{general.label or 'bound'} = {to_text(general.value)}",
        value=against_one.left,
        exceeds_one=is_probability and against_one.status == Status.FAILS,
        assuming=(*assuming, *means.conditions),
        assumes=entry.assumes,
        scope=entry.scope,
        missing=entry.missing,
        meets_level=None if meets is None else meets == Status.HOLDS,
    )
