"""The least or greatest value of one name that brings a bound down to a level."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from fractions import Fraction
from typing import Any

from theorems.calculator.formula import BadQuestion, Formula
from theorems.checking.proving import Attempt, Task
from theorems.evaluation.judgement import Status, judge
from theorems.evaluation.world import World
from theorems.kernel import Refused
from theorems.prover import Effort
from theorems.terms.statement import Statement
from theorems.terms.term import Sort, Symbol, Term, make

_OCTAVES, _DIGITS, _PROOF_WORK = 200, 6, 600_000


@dataclass(frozen=True)
class Solution:
    """`value` meets the level, by exact evaluation, and `beyond`, just past it, does not.

    `is_extreme` means that the kernel has shown that nothing past `beyond` does either.
    """

    value: Fraction
    beyond: Fraction
    is_extreme: bool

    @property
    def is_least(self) -> bool:
        return self.beyond < self.value


def solve(formula: Formula, name: Symbol, level: Term) -> Solution:
    conditions = tuple(c for c in formula.conditions if c.symbols <= {name})
    statement = Statement((), conditions, (make("le", formula.value, level),))

    def status(value: Fraction) -> Status:
        return judge(statement, World({name.name: value}, ())).status

    def meets(value: Fraction) -> bool:
        return status(value) == Status.HOLDS

    is_integer = name.sort == Sort.INTEGER
    grid = [Fraction(2) ** k for k in range(0 if is_integer else -_OCTAVES, _OCTAVES)]
    grid = [Fraction(0), *grid]
    found = [status(value) for value in grid]
    good = [k for k, s in enumerate(found) if s == Status.HOLDS]
    if not good:
        raise BadQuestion(f"no {name.name} from 0 to 2^{_OCTAVES} was found that is enough")
    # The end of the good values at which the bound, and not a hypothesis, gives out.
    is_greatest = Status.FAILS in found[good[-1] :] and Status.FAILS not in found[: good[0]]
    inside = good[-1] if is_greatest else good[0]
    outside = grid[inside + 1] if is_greatest else grid[inside - 1] if inside else Fraction(-1)
    value, beyond = _bisected(meets, grid[inside], outside, is_integer)
    past = make("ge" if is_greatest else "le", name(), beyond)
    short = Statement((), (*conditions, past), (make("gt", formula.value, level),))
    return Solution(value, beyond, _is_proved(short))


def _bisected(
    meets: Callable[[Fraction], bool], good: Fraction, bad: Fraction, is_integer: bool
) -> tuple[Fraction, Fraction]:
    """Neighbors among the integers, or among the numbers with a few digits."""
    while True:
        middle = (good + bad) / 2
        if is_integer:
            options = [Fraction(middle // 1)]
        else:
            contexts = (Context(_DIGITS, rounding) for rounding in (ROUND_FLOOR, ROUND_CEILING))
            options = [Fraction(c.divide(middle.numerator, middle.denominator)) for c in contexts]
        between = [x for x in options if min(good, bad) < x < max(good, bad)]
        if not between or abs(good - bad) < Fraction(1, 2 ** (2 * _OCTAVES)):
            return good, bad
        good, bad = (between[0], bad) if meets(between[0]) else (good, between[0])


def _is_proved(statement: Statement) -> bool:
    try:
        return Attempt(Task(statement), Effort(_PROOF_WORK)).run() is not None
    except Refused:
        return False


def closed_form(
    value: Term, name: Symbol, level: Term, at: Mapping[Symbol, Term], found: Solution
) -> str | None:
    """sympy's solution of value == level, if it has one that lies where `found` does."""
    import sympy

    from theorems.symbolic import to_sympy

    expression = to_sympy(value)
    named = {s: sympy.Symbol(s.name, positive=True) for s in expression.free_symbols}
    expression = expression.xreplace(named)
    unknown, height = (sympy.Symbol(text, positive=True) for text in (name.name, "level"))
    # With a name that occurs twice, sympy seldom succeeds and can take long.
    if expression.count(unknown) != 1 or level.symbols:
        return None
    numbers = {sympy.Symbol(s.name, positive=True): to_sympy(term) for s, term in at.items()}
    numbers[height] = to_sympy(level)
    low, high = sorted((found.value, found.beyond))
    with suppress(NotImplementedError):
        for root in sympy.solve(expression - height, unknown, check=False, simplify=False):
            there = root.xreplace(numbers).evalf(30)
            if there.is_real and there.is_number and low <= Fraction(str(there)) <= high:
                tidy = sympy.factor(root).replace(lambda part: part.is_Add, sympy.logcombine)
                return as_text(min(tidy, root, key=sympy.count_ops))
    return None


def symbolic_root(formula: Formula, name: Symbol, level: Term) -> Any:
    """Where value == level, by undoing one operation at a time. Nothing confirms it.

    `sympy.solve` would also give the complex roots, and cannot tell which is real.
    """
    import sympy

    unknown, side, root = map(formula.in_sympy, (name(), formula.value, level))
    is_positive = _is_proved(Statement((), formula.conditions, (make("ge", name(), 0),)))
    while side != unknown and side.count(unknown) == 1 and not root.has(unknown):
        rest, inner = side.as_independent(unknown, as_Add=side.is_Add)
        base, power = side.as_base_exp()
        is_odd = power.is_Rational and power.p % 2
        if side.is_Add or side.is_Mul:
            side, root = inner, root - rest if side.is_Add else root / rest
        elif isinstance(side, sympy.log):
            side, root = side.args[0], sympy.exp(root)
        elif power.has(unknown):
            side, root = power, _logarithm(root) / sympy.log(base)
        elif power != 1 and (is_odd or (base == unknown and is_positive)):
            side, root = base, root ** (1 / power)
        else:
            break
    if side != unknown:
        raise BadQuestion(f"no formula for {name.name} was found: give every other name a number")
    return root


def _logarithm(ratio: Any) -> Any:
    """A level is small, so -log(2/delta) reads better than log(delta/2)."""
    import sympy

    return -sympy.log(1 / ratio) if sympy.denom(ratio) != 1 else sympy.log(ratio)


def as_text(expression: Any) -> str:
    return str(expression).replace("**", "^")
