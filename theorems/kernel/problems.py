"""An inference as a problem of polynomial arithmetic, which has no solution if it is valid.

Whatever is not a polynomial becomes a variable, so a problem has no division, power or integer.
"""

from collections.abc import Sequence
from typing import NamedTuple

from theorems.terms.functions import is_integer
from theorems.terms.term import ONE, ZERO, Term

HIGHEST_POWER = 40
# z3 multiplies out without counting the work, so a term of a higher degree becomes a variable.
_HIGHEST_DEGREE = 400
_BY_CASES = ("abs", "sign", "max", "min")

# A `number` has its numerator and denominator. The arguments of any other row are rows above it.
Row = tuple[str, tuple[int, ...]]


class Problem(NamedTuple):
    """`facts` are the rows that must hold. The last are the premises and the denied conclusion.

    A row is a `number`, a real `variable`, `add`, `mul`, `neg` or `if`; or a truth value, which is
    a `flag`, `and`, `or`, `not`, `le`, `lt` or `eq`.
    """

    rows: tuple[Row, ...]
    facts: tuple[int, ...]


def problem_of(
    premises: Sequence[Term], conclusion: Term, opaque: Sequence[Term] | None
) -> Problem:
    """The `opaque` terms become variables too. With None, every relation becomes a flag."""
    writer = _Writer(opaque)
    claims = [*map(writer.condition, premises), writer.row("not", writer.condition(conclusion))]
    return Problem(tuple(writer.rows), (*writer.facts, *claims))


class _Writer:
    def __init__(self, opaque: Sequence[Term] | None):
        self.rows: list[Row] = []
        self.facts: list[int] = []
        self.places: dict[Term, int] = {}
        self.degrees: dict[Term, float] = {}
        self.opaque = opaque if opaque is None else frozenset(opaque)

    def row(self, op: str, *args: int) -> int:
        self.rows.append((op, args))
        return len(self.rows) - 1

    def condition(self, term: Term) -> int:
        if (place := self.places.get(term)) is None:
            place = self.places[term] = self._condition(term)
        return place

    def _condition(self, term: Term) -> int:
        row = self.row
        if term.op in ("and", "or", "not"):
            return row(term.op, *map(self.condition, term.args))
        if term.op == "implies":
            given, then = map(self.condition, term.args)
            return row("or", row("not", given), then)
        if term.op not in ("le", "lt", "eq") or self.opaque is None:
            return row("flag")
        a, b = map(self.real, term.args)
        if all(map(is_integer, term.args)):
            below, above = (
                row("le", row("add", x, self.real(ONE)), y) for x, y in ((a, b), (b, a))
            )
            self.facts.append(row("or", below, row("eq", a, b), above))
        return row(term.op, a, b)

    def real(self, term: Term) -> int:
        if (place := self.places.get(term)) is None:
            place = self.places[term] = self._real(term)
        return place

    def _real(self, term: Term) -> int:
        row, real, op, args = self.row, self.real, term.op, term.args
        if op == "number":
            return row(op, term.data.numerator, term.data.denominator)
        if term in (self.opaque or ()) or (
            op in ("mul", "pow") and self.degree(term) > _HIGHEST_DEGREE
        ):
            return row("variable")
        match op:
            case "add" | "mul" | "neg":
                return row(op, *map(real, args))
            case "abs" | "sign":
                size = real(args[0] if op == "abs" else ONE)
                return row("if", row("lt", real(args[0]), real(ZERO)), row("neg", size), size)
            case "max" | "min":
                a, b = map(real, args)
                return row("if", row("lt", a, b), *((b, a) if op == "max" else (a, b)))
            case "indicator" | "if":
                return row("if", self.condition(args[0]), *map(real, args[1:] or (ONE, ZERO)))
            case "div" if args[1].op == "number" and args[1].data:
                return row(
                    "mul", real(args[0]), row("number", *(1 / args[1].data).as_integer_ratio())
                )
            case "div":
                (a, b), quotient = map(real, args), row("variable")
                divides = row("eq", row("mul", quotient, b), a)
                self.facts.append(row("or", row("eq", b, real(ZERO)), divides))
                return quotient
            case "pow" if (n := _exponent(term)) is not None:
                return row("mul", *[real(args[0])] * n)
        return row("variable")

    def degree(self, term: Term) -> float:
        """Roughly that of the term as a polynomial, in which a long number counts as a power."""
        if (degree := self.degrees.get(term)) is None:
            if term.op == "number":
                degree = sum(n.bit_length() for n in term.data.as_integer_ratio()) / 1000
            elif term.op == "mul":
                degree = sum(map(self.degree, term.args))
            elif term.op == "pow" and (n := _exponent(term)) is not None:
                degree = n * self.degree(term.args[0])
            elif term.op in ("add", "neg", "div", "if", *_BY_CASES):
                degree = max(map(self.degree, term.args), default=0)
            else:
                degree = 1
            self.degrees[term] = degree
        return degree


def _exponent(power: Term) -> int | None:
    n = power.args[1]
    is_small = n.op == "number" and n.data.denominator == 1 and 0 <= n.data <= HIGHEST_POWER
    return int(n.data) if is_small else None
