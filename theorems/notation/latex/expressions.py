"""Sums, products and powers, written as text of the notation. Two readings are refused.

Whatever is compound comes back in brackets, so no caller needs to know a precedence.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from theorems.notation.latex import conditions, operators, variables
from theorems.notation.latex.context import NUMBER
from theorems.notation.latex.cursor import Cursor, refusal
from theorems.notation.latex.habits import Habits, is_binder
from theorems.notation.latex.items import (
    ANGLES,
    BARS,
    BRACES,
    NORM,
    ROUND,
    SQUARE,
    Item,
    Row,
    has_relation,
    is_name,
    is_sum,
    listed,
    shape,
    split,
)
from theorems.notation.latex.names import Names, Use
from theorems.notation.latex.tokens import Unread

_ROUNDING = {r"\lfloor \rfloor": "floor", r"\lceil \rceil": "ceil"}
# A factor with the operator before it, which is empty for the first.
Factors = list[tuple[str, str]]


@dataclass
class Writer:
    """`around` has the habits of the paragraph, then of the whole document."""

    names: Names
    around: tuple[Habits, ...] = ()
    is_printed: bool = (
        False  # whether our own printer wrote it, so that every subscript is an index
    )
    bound: dict[str, Use] = field(default_factory=dict)
    ended: frozenset[str] = frozenset()  # the variables of the binders earlier in this sum
    averages: int = 0

    @contextmanager
    def restoring(self) -> Iterator[None]:
        bound, ended, averages = dict(self.bound), self.ended, self.averages
        try:
            yield
        finally:
            self.bound, self.ended, self.averages = bound, ended, averages

    def number(self, row: Row) -> str:
        cursor = Cursor(row)
        with self.restoring():
            terms = [self._term(cursor, cursor.accept("-"))]
            while sign := cursor.accept("+", "-"):
                terms.append(self._term(cursor, sign))
        cursor.finish()
        return terms[0] if len(terms) == 1 and terms[0][0] != "-" else f"({' '.join(terms)})"

    def integer(self, row: Row) -> str:
        """A number whose plain names must be integers."""
        text = self.number(row)
        for use in self.names.found_in(text):
            use.is_integer |= use.shape == NUMBER and use.font != "script"
        return text

    def _term(self, cursor: Cursor, sign: str) -> str:
        first = cursor.next
        if first and first.kind == "group" and first.is_bare and sign != "-":
            cursor.take()
            if cursor.next is None or cursor.at_sign("+", "-"):
                return f"{sign} {self.number(first.parts[0])}".strip()
            cursor.place -= 1
        return f"{sign} {joined(self.factors(cursor))}".strip()

    def factors(self, cursor: Cursor, stops: Callable[[Item], bool] = lambda _: False) -> Factors:
        bold = sum(self._is_bold(item) for item in _same_product(cursor))
        if bold > 1:
            raise Unread(r"bold letters may be vectors or matrices: write \langle u, v \rangle")
        found = [("", self.factor(cursor))]
        while True:
            start = cursor.place
            sign = cursor.accept(r"\cdot", "*", "/")
            item = cursor.next
            if not (sign or cursor.at_factor()) or (item is not None and stops(item)):
                cursor.place = start
                return found
            if not sign:
                self._require_product(cursor, found[-1][0])
            negated = "-" if sign and cursor.accept("-") else ""
            factor = self.factor(cursor)
            found.append(("/" if sign == "/" else "*", f"(-{factor})" if negated else factor))

    def _is_bold(self, item: Item) -> bool:
        is_letter = item.kind == "name" and item.font == "bold" and item.text not in "1PEIV"
        return is_letter and self.names.context.shape_of(self.names.label(item)) is None

    def _require_product(self, cursor: Cursor, last_operator: str) -> None:
        before, item = cursor.row[cursor.place - 1], cursor.row[cursor.place]
        if last_operator == "/":
            raise Unread(r"a/bc has two readings: write a/(bc), or use \frac")
        if item.kind == "number" and (before.kind == "number" or item.is_bare):
            raise Unread(rf"{item.text} follows a factor without a sign: write \cdot, or braces")
        is_plain = item.kind == "frac" and all(_is_numeral(part) for part in item.parts)
        if before.kind == "number" and before.is_bare and is_plain:
            raise Unread(r"a number before a fraction may be added or multiplied: write + or \cdot")

    def factor(self, cursor: Cursor) -> str:
        item = cursor.take()
        if is_binder(item):
            return operators.aggregate(self, item, cursor)
        if text := operators.applied(self, item, cursor):
            return text
        if item.kind == "name":
            text = variables.named(self, item, cursor)
        else:
            text = self.scripted(self._bare(item), item)
        while cursor.next is not None and cursor.next.is_sign("!", r"\%"):
            sign = cursor.take()
            if sign.text == "!" and cursor.next is not None and cursor.next.is_sign("!"):
                raise Unread("!! has two readings")
            for use in self.names.found_in(text) if sign.text == "!" else ():
                use.is_integer |= use.shape == NUMBER
            text = self.scripted(
                f"factorial({text})" if sign.text == "!" else f"({text}/100)", sign
            )
        return text

    def scripted(self, text: str, item: Item) -> str:
        """`text` under the scripts of `item`, which is not a name."""
        is_norm = item.is_fence(NORM, ANGLES)
        if item.primes:
            raise Unread("a prime on a term may be a derivative or a transpose")
        if item.sub is not None and shape(item.sub) == "+" and item.is_fence(ROUND, SQUARE):
            text = f"max({text}, 0)"
        elif item.sub is not None and not (is_norm and _names_a_hilbert_norm(item.sub)):
            raise Unread(
                "this norm is not an inner product's" if is_norm else "a term has a subscript"
            )
        return self.raised(text, item.sup)

    def raised(self, text: str, power: Row | None) -> str:
        if power is None:
            return text
        if is_name(power) and power[0].text == "T" and self.names.context.shape_of("T") is None:
            is_count = "T" in self.names.habits.subscripts or "T" in self.bound
            if not (is_count or text[0].isdigit() or text == "e"):
                raise Unread("^T may be a power or a transpose")
        if (
            len(power) == 1
            and power[0].is_fence(ROUND)
            and text[0] == "\0"
            and is_name(power[0].parts[0])
        ):
            raise Unread("a superscript in brackets may be a power or an index")
        exponent = self.number(power)
        return f"exp({exponent})" if text == "e" and not self.is_printed else f"({text}^{exponent})"

    def _bare(self, item: Item) -> str:
        match item.kind:
            case "number":
                return item.text
            case "frac":
                _refuse_derivative(item)
                return f"({self.number(item.parts[0])}/{self.number(item.parts[1])})"
            case "binom":
                return f"binomial({', '.join(map(self.integer, item.parts))})"
            case "sqrt":
                return self._root(*item.parts)
            case "cases":
                return conditions.cases(self, item.parts[0])
            case "fence":
                return self._fenced(item)
            case "group" if not is_sum(item.parts[0]) and not item.is_bare:
                inside = item.parts[0]
                if len(inside) == 1 or (len(inside) == 2 and inside[1].kind == "fence"):
                    return self.number(inside)
        if item.kind == "group":
            raise Unread("braces group a term that the page shows without brackets: add them")
        raise refusal(item)

    def _root(self, radicand: Row, degree: Row) -> str:
        inside = self.number(radicand)
        if not degree:
            return f"sqrt({inside})"
        if _is_numeral(degree) and degree[0].text[-1] in "13579":
            return f"(sign({inside})*abs({inside})^(1/{degree[0].text}))"
        return f"({inside}^(1/{self.number(degree)}))"

    def _fenced(self, fence: Item) -> str:
        (inside,) = fence.parts
        if fence.is_fence(SQUARE, r"\llbracket \rrbracket") and has_relation(inside):
            return f"indicator({conditions.condition(self, inside)})"
        if fence.is_fence(ANGLES) and len(pair := listed(inside)) == 2:
            return f"inner({', '.join(map(self._vector, pair))})"
        if fence.is_fence(BRACES) and (
            has_relation(inside) or not is_sum(inside) or listed(inside)[1:]
        ):
            raise Unread("it speaks of a set")
        if listed(inside)[1:] and not all(map(_is_numeral, listed(inside))):
            raise Unread("it has a pair or an interval where a number must stand")
        if fence.is_fence(NORM):
            return f"norm({self._vector(inside)})"
        if fence.is_fence(BARS):
            if len(inside) == 1 and inside[0].is_fence(BARS) and inside[0].is_bare:
                return f"norm({self._vector(inside[0].parts[0])})"
            if is_name(inside) and variables.is_class(self, inside[0]):
                return f"card({variables.class_named(self, inside[0], is_finite=True)})"
            return f"abs({self.number(inside)})"
        if fence.text in _ROUNDING:
            return f"{_ROUNDING[fence.text]}({self.number(inside)})"
        if fence.is_fence(ROUND, SQUARE, BRACES):
            return f"({self.number(inside)})"
        raise Unread(f"the brackets {fence.text} are not read here")

    def _vector(self, row: Row) -> str:
        """In each term of a vector, the vector is the bold letter, or else the last one."""
        text = self.number(row)
        for item in _vectors_in(row):
            for use in self.names.found_in(text):
                labels = self.names.label(item), variables.whole_label(self, item)
                use.is_vector |= use.label in labels and not use.is_bound
        return text


def _vectors_in(row: Row) -> Iterator[Item]:
    for term in split(row, lambda item: item.is_sign("+", "-"))[0]:
        above = split(term, lambda item: item.is_sign("/"))[0][0]
        bold = [item for item in above if item.font == "bold"]
        is_call = len(above) > 1 and above[-2].kind == "name" and above[-1].is_fence(ROUND)
        if bold or (is_call and not is_sum(above[-1].parts[0])):
            yield from bold or above[-2:-1]
        elif above:
            last = above[-1]
            yield from _vectors_in(last.parts[0]) if last.parts else [last] * (last.kind == "name")


def joined(factors: Factors) -> str:
    text = "".join(sign + factor for sign, factor in factors)
    return f"({text})" if factors[1:] else text


def _same_product(cursor: Cursor) -> Row:
    return split(cursor.row[cursor.place :], lambda item: item.is_sign("+", "-"))[0][0]


def _is_numeral(row: Row) -> bool:
    return len(row) == 1 and row[0].kind == "number" and row[0].is_bare


def _names_a_hilbert_norm(subscript: Row) -> bool:
    return shape(subscript) in ("2", "H", "K", "scriptH")


def _refuse_derivative(fraction: Item) -> None:
    top, bottom = fraction.parts
    if top and bottom[1:] and top[0].text == bottom[0].text == "d" and bottom[1].kind == "name":
        raise Unread("it has a derivative")
