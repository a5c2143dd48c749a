"""Sums, products and powers, written as text of the notation. Two readings are refused.

Whatever is compound comes back in brackets, so no caller needs to know a precedence.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from theorems.notation import limits
from theorems.notation.latex import aggregates, conditions, operators, products, variables
from theorems.notation.latex.cursor import Cursor, refusal
from theorems.notation.latex.dots import without_dots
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
    is_numeral,
    is_sum,
    listed,
    shape,
    split,
)
from theorems.notation.latex.names import Names, Use
from theorems.notation.latex.products import Factors, joined
from theorems.notation.latex.tokens import Unread
from theorems.notation.latex.usage import Usage, is_binder

_HILBERT_NORMS = ("", "2", "H", "K", "scriptH")
_MATRIX_LETTERS = frozenset("A B D H I K M P Q U V W X Sigma".split())
_ROUNDING = {r"\lfloor \rfloor": "floor", r"\lceil \rceil": "ceil"}


@dataclass
class Writer:
    """`around` has the usage of the paragraph, then of the whole document."""

    names: Names
    around: tuple[Usage, ...] = ()
    is_printed: bool = False  # whether our own printer wrote it, which leaves nothing to guess
    bound: dict[str, Use] = field(default_factory=dict)
    ended: frozenset[str] = frozenset()  # the variables of the binders earlier in this sum
    averages: int = 0
    may_be_averaged: bool = False  # whether an E earlier in this product may reach this far
    depth: int = 0

    @contextmanager
    def restoring(self) -> Iterator[None]:
        saved = dict(self.bound), self.ended, self.averages, self.may_be_averaged
        try:
            yield
        finally:
            self.bound, self.ended, self.averages, self.may_be_averaged = saved

    @contextmanager
    def deeper(self) -> Iterator[None]:
        if self.depth >= limits.BRACKETS:
            raise Unread(f"it is nested more than {limits.BRACKETS} deep")
        self.depth += 1
        try:
            yield
        finally:
            self.depth -= 1

    def number(self, row: Row) -> str:
        cursor = Cursor(without_dots(row))
        with self.restoring():
            terms = [self._term(cursor, cursor.accept("-"))]
            while sign := cursor.accept("+", "-"):
                terms.append(self._term(cursor, (sign == "+" and cursor.accept("-")) or sign))
        cursor.finish()
        return terms[0] if len(terms) == 1 and terms[0][0] != "-" else f"({' '.join(terms)})"

    def integer(self, row: Row) -> str:
        return self.names.as_integer(self.number(row))

    def _term(self, cursor: Cursor, sign: str) -> str:
        first = cursor.next
        if first and first.kind == "group" and first.is_bare and sign != "-":
            cursor.take()
            if cursor.next is None or cursor.at_sign("+", "-"):
                return f"{sign} {self.number(first.parts[0])}".strip()
            cursor.place -= 1
        self._refuse_matrices(cursor.ahead(until=lambda item: item.is_sign("+", "-")))
        may_be_averaged, factors = self.may_be_averaged, self.factors(cursor)
        self.may_be_averaged = may_be_averaged
        return f"{sign} {joined(factors)}".strip()

    def factors(self, cursor: Cursor, stops: Callable[[Item], bool] = lambda _: False) -> Factors:
        found = [("", self.factor(cursor))]
        while True:
            start = cursor.place
            sign = cursor.accept(r"\cdot", "*", "/")
            item = cursor.next
            if not (sign or cursor.at_factor()) or (item is not None and stops(item)):
                cursor.place = start
                return found
            if not sign:
                products.require_product(cursor.row, cursor.place, found[-1][0])
            negated = "-" if sign and cursor.accept("-") else ""
            factor = self.factor(cursor)
            found.append(("/" if sign == "/" else "*", f"(-{factor})" if negated else factor))

    def _refuse_matrices(self, product: Row) -> None:
        if sum(map(self._is_bold, product)) > 1:
            raise Unread(r"bold letters may be vectors or matrices: write \langle u, v \rangle")
        if not self.is_printed:
            products.refuse_transposes(tuple(x for x in product if not self._is_known(x)))

    def _is_known(self, item: Item) -> bool:
        return item.kind == "name" and variables.is_declared(self, item)

    def _is_bold(self, item: Item) -> bool:
        is_letter = item.kind == "name" and item.font == "bold" and item.text not in tuple("1PEIV")
        return is_letter and self.names.context.shape_of(self.names.label(item)) is None

    def factor(self, cursor: Cursor) -> str:
        item = cursor.take()
        with self.deeper():
            if is_binder(item):
                text = aggregates.aggregate(self, item, cursor)
            else:
                text = operators.applied(self, item, cursor) or self._suffixed(item, cursor)
        # An odd root or a covariance repeats its argument, so a nest of them grows quickly.
        if len(text) > limits.LINE_LENGTH:
            raise Unread("it is too long once written out")
        return text

    def _suffixed(self, item: Item, cursor: Cursor) -> str:
        if item.kind == "name":
            text = variables.named(self, item, cursor)
        else:
            text = self.scripted(self._bare(item), item)
        if cursor.next is None or not cursor.next.is_sign("!", r"\%"):
            return text
        sign = cursor.take()
        if sign.text != "!":
            return self.scripted(f"({text}/100)", sign)
        if cursor.next is not None and cursor.next.is_sign("!"):
            raise Unread("!! has two readings")
        return self.scripted(f"factorial({self.names.as_integer(text)})", sign)

    def scripted(self, text: str, item: Item) -> str:
        """`text` under the scripts of `item`, which is not a name."""
        if item.primes:
            raise Unread("a prime on a term may be a derivative or a transpose")
        if item.kind == "frac" and item.sup is not None:
            raise Unread("the power on a fraction may be on all of it or on its top: add brackets")
        if item.is_fence(ROUND, SQUARE) and (shape(item.sub), shape(item.sup)) == ("", "+"):
            return f"max({text}, 0)"
        if item.is_fence(ROUND, SQUARE) and shape(item.sub) == "+":
            text = f"max({text}, 0)"
        elif item.is_fence(NORM) or (item.is_fence(ANGLES) and item.sub):
            if shape(item.sub) not in _HILBERT_NORMS:
                raise Unread("this norm is not an inner product's")
            self.names.require_one("norm", shape(item.sub))
        elif item.sub is not None:
            raise Unread("a term has a subscript")
        return self.raised(text, item.sup)

    def raised(self, text: str, power: Row | None) -> str:
        if power is None:
            return text
        if not self.is_printed:
            self._require_power(text, power)
        exponent = self.number(power)
        return f"exp({exponent})" if text == "e" and not self.is_printed else f"({text}^{exponent})"

    def _require_power(self, base: str, power: Row) -> None:
        if base[0].isdigit() or base == "e" or len(power) != 1:
            return
        (item,) = power
        if item.text == "T" and self.names.context.shape_of("T") is None:
            is_count = "T" in self.names.usage.subscripts or "T" in self.bound
            if not is_count or item.font:
                raise Unread("^T may be a power or a transpose")
        if item.is_fence(ROUND, SQUARE) and item.is_bare and base[0] == "\0":
            raise Unread("a superscript in brackets may be a power or an index")

    def _bare(self, item: Item) -> str:
        match item.kind:
            case "number":
                return item.text
            case "frac":
                if not self.is_printed:
                    _refuse_derivative(item)
                return f"({self.number(item.parts[0])}/{self.number(item.parts[1])})"
            case "binom":
                if not self.is_printed and _is_negative_or_fraction(item.parts[0]):
                    raise Unread("a binomial coefficient is read only on natural numbers")
                return f"binomial({', '.join(map(self.integer, item.parts))})"
            case "sqrt":
                return self._root(*item.parts)
            case "cases" if item.text:
                raise Unread("it has a matrix")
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
        if is_numeral(degree) and degree[0].text[-1] in "13579":
            return f"(sign({inside})*abs({inside})^(1/{degree[0].text}))"
        return f"({inside}^(1/{self.number(degree)}))"

    def _fenced(self, fence: Item) -> str:
        (inside,) = fence.parts
        if fence.is_fence(SQUARE, r"\llbracket \rrbracket") and has_relation(inside):
            return f"indicator({conditions.condition(self, inside)})"
        if fence.is_fence(ANGLES) and len(pair := listed(inside)) == 2:
            return f"inner({', '.join(map(self._vector, pair))})"
        is_group = is_sum(inside) and not has_relation(inside) and not listed(inside)[1:]
        if fence.is_fence(BRACES) and not is_group:
            raise Unread("it speaks of a set")
        if fence.is_fence(SQUARE) and fence.is_bare and _may_be_rounded(inside):
            raise Unread(r"[x] may be an integer part: write (x) or \lfloor x \rfloor")
        if listed(inside)[1:] and not all(map(is_numeral, listed(inside))):
            raise Unread("it has a pair or an interval where a number must stand")
        if fence.is_fence(NORM):
            return f"norm({self._vector(inside)})"
        if fence.is_fence(BARS):
            if len(inside) == 1 and inside[0].is_fence(BARS) and inside[0].is_bare:
                return f"norm({self._vector(inside[0].parts[0])})"
            if is_name(inside) and variables.is_class(self, inside[0]):
                return f"card({variables.class_named(self, inside[0], is_finite=True)})"
            return self._absolute(inside)
        if fence.text in _ROUNDING:
            return f"{_ROUNDING[fence.text]}({self.number(inside)})"
        if fence.is_fence(ROUND, SQUARE, BRACES):
            return f"({self.number(inside)})"
        raise Unread(f"the brackets {fence.text} are not read here")

    def _absolute(self, row: Row) -> str:
        text, names = self.number(row), self.names
        for use in names.found_in(text) if names.sorts.has_sizes and not self.averages else ():
            is_number = use.is_bound or use.is_integer or (use.kind and use.kind.is_number)
            if not (is_number or use.shape.kind == "function" or names.context.shape_of(use.label)):
                raise Unread(f"its bars may give a size: if not, say `real {use.label}`")
        return f"abs({text})"

    def _vector(self, row: Row) -> str:
        """In each term of a vector, the vector is the bold letter, or else the last one."""
        text, vectors = self.number(row), list(_vectors_in(row))
        for item in row if not self.is_printed else ():
            is_capital = item.kind == "name" and item.text in _MATRIX_LETTERS
            if is_capital and all(item is not x for x in vectors) and not self._is_known(item):
                raise Unread(f"{item.text} may be a number or a matrix")
        uses = self.names.found_in(text)
        for item in vectors:
            labels = self.names.label(item), variables.whole_label(self, item)
            for use in uses:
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


def _is_negative_or_fraction(row: Row) -> bool:
    is_negative = bool(row) and row[0].is_sign("-")
    return is_negative or any(x.kind == "frac" or x.is_sign("/") or "." in x.text for x in row)


def _may_be_rounded(row: Row) -> bool:
    is_quotient = len(row) == 3 and row[1].is_sign("/")
    return is_quotient or (len(row) == 1 and row[0].kind in ("name", "number", "frac", "sqrt"))


def _refuse_derivative(fraction: Item) -> None:
    top, bottom = fraction.parts
    if top and bottom[1:] and top[0].text == bottom[0].text == "d" and bottom[1].kind == "name":
        raise Unread("it has a derivative")
