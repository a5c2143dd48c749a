"""Conditions: events inside P or an indicator, the tests of `cases`, and hypotheses."""

from __future__ import annotations

from typing import TYPE_CHECKING

from theorems.notation import limits
from theorems.notation.latex import domains
from theorems.notation.latex.context import NUMBER
from theorems.notation.latex.cursor import BREAK, refusal
from theorems.notation.latex.items import (
    BRACES,
    ROUND,
    SQUARE,
    Item,
    Row,
    has_relation,
    is_name,
    items_in,
    listed,
    shape,
    split,
)
from theorems.notation.latex.symbols import RELATIONS
from theorems.notation.latex.tokens import Unread
from theorems.notation.latex.words import word_of

if TYPE_CHECKING:
    from theorems.notation.latex.expressions import Writer

_WORDS = {"or": ("or", "ou", r"\lor"), "and": ("and", "et", r"\land")}
_IF, _OTHERWISE = ("if", "si", "for", "pour", "when"), ("otherwise", "sinon", "else")
# What belonging to each set says of a number.
_SETS = {
    "doubleR": "",
    **dict.fromkeys(("doubleR_{+}", "doubleR^{+}", r"doubleR_{\ge 0}"), ">= 0"),
    **dict.fromkeys(("doubleR_{+}^{*}", "doubleR_{> 0}"), "> 0"),
    "doubleR^{*}": "!= 0",
    "doubleZ": "",
    **dict.fromkeys(("doubleN", "doubleN_{0}"), ">= 0"),
    **dict.fromkeys(("doubleN^{*}", "doubleN^{+}", "doubleN_{+}"), ">= 1"),
}


def is_event(row: Row) -> bool:
    brackets = (item for item in row if item.is_fence(ROUND, BRACES))
    return has_relation(row) or any(is_event(item.parts[0]) for item in brackets)


def assumption(writer: Writer, row: Row) -> str:
    """A whole hypothesis, where `n \\in \\mathbb{N}` declares n. Empty if that is all it does."""
    sides, signs = split(row, lambda item: item.is_relation)
    if len(signs) == 1 and signs[0].is_sign(r"\in", "=") and all(map(is_name, listed(sides[0]))):
        is_member = signs[0].text == r"\in" or any(x.is_sign(r"\dots") for x in sides[1])
        if is_member:
            return _all([_membership(writer, x, sides[1], declares=True) for x in listed(sides[0])])
    return _relations(writer, row) if _shares_bounds(row) else condition(writer, row)


def condition(writer: Writer, row: Row) -> str:
    row = tuple(item for item in row if item.kind != "gap")
    with writer.deeper():
        if row and row[0].is_sign(r"\forall"):
            return _universal(writer, row)
        parts, _ = split(row, lambda item: item.is_sign(r"\implies"))
        if len(parts) == 2 and writer.is_printed:
            return f"when {condition(writer, parts[0])}: {condition(writer, parts[1])}"
        word, pieces = _connected(writer, row)
        if pieces[1:]:
            return "(" + f" {word} ".join(condition(writer, piece) for piece in pieces) + ")"
        if row and row[0].is_sign(r"\lnot") and len(row) == 2:
            return f"(not {condition(writer, row[1:])})"
        if len(row) == 1 and row[0].is_fence(ROUND, BRACES, SQUARE) and row[0].is_bare:
            inner = row[0].parts[0]
            text = condition(writer, inner)
            return f"({text})" if any(item.is_sign(r"\forall") for item in inner) else text
        return _relations(writer, row)


def _connected(writer: Writer, row: Row) -> tuple[str, list[Row]]:
    if _shares_bounds(row):
        raise Unread("a < x, y < b may bound both names or one each: write `and`")
    alternatives, conjuncts = _joined_by(row, "or"), _joined_by(row, "and")
    if not conjuncts[1:] and all(map(is_event, listed(row))):
        conjuncts = listed(row)
    if alternatives[1:] and conjuncts[1:] and not writer.is_printed:
        raise Unread("`and` and `or` stand together without brackets")
    return ("or", alternatives) if alternatives[1:] else ("and", conjuncts)


def _shares_bounds(row: Row) -> bool:
    """As in `0 < a, b < 1`."""
    sides, signs = split(row, lambda item: item.is_relation)
    if len(signs) != 2 or not all(sign.is_sign("<", r"\le") for sign in signs):
        return False
    return len(names := listed(sides[1])) > 1 and all(map(is_name, names))


def _joined_by(row: Row, word: str) -> list[Row]:
    return split(row, lambda item: word_of(item) in _WORDS[word])[0]


def _universal(writer: Writer, row: Row) -> str:
    """`\\forall x \\in D : ...`"""
    binders = []
    with writer.restoring():
        while row and row[0].is_sign(r"\forall"):
            (head, *_), colons = split(row[1:], lambda item: item.is_sign(":"))
            if not colons or len(head) < 3 or not head[1].is_sign(r"\in"):
                raise Unread(r"this \forall has no set")
            use = domains.within(writer, head[0], head[2:])
            row = row[len(head) + 2 :]
            is_followed = not use.domain and bool(row) and row[0].is_sign(r"\forall")
            binders.append(use.binder + " in (-∞, ∞)" * is_followed)
        return f"{condition(writer, row)} for {', '.join(binders)}"


def _relations(writer: Writer, row: Row) -> str:
    sides, signs = split(row, lambda item: item.is_relation)
    if not signs:
        raise Unread("a condition is not a relation")
    if len(signs) == 1 and signs[0].is_sign(r"\in"):
        return _all([_membership(writer, x, sides[1]) for x in listed(sides[0])])
    for sign in signs:
        if sign.text not in RELATIONS or not sign.is_bare:
            raise refusal(sign)
    # In `0 < a, b < 1` the list shares both bounds.
    lists = [listed(s) if all(map(is_name, listed(s))) else [s] for s in sides]
    values = [[writer.number(side) for side in each] for each in lists]
    if all(len(each) == 1 for each in values) and _is_one_way(signs):
        links = (
            f"{RELATIONS[sign.text]} {each[0]}"
            for sign, each in zip(signs, values[1:], strict=True)
        )
        return f"({values[0][0]} {' '.join(links)})"
    if sum(map(len, values)) > limits.BRACKETS:
        raise Unread(f"a condition compares over {limits.BRACKETS} terms")
    pairs = zip(values, signs, values[1:], strict=False)
    return _all([f"{a} {RELATIONS[s.text]} {b}" for xs, s, ys in pairs for a in xs for b in ys])


def _is_one_way(signs: list[Item]) -> bool:
    ways = {RELATIONS[sign.text][0] for sign in signs} - {"="}
    return len(signs) == 1 or ways in ({"<"}, {">"}, set())


def _all(conditions: list[str]) -> str:
    """Empty if nothing is asked."""
    asked = list(filter(None, conditions))
    return f"({' and '.join(asked)})" if asked else ""


def _membership(writer: Writer, element: Row, members: Row, declares: bool = False) -> str:
    x, written = writer.number(element), shape(members)
    if indices := domains.range_of(writer, members):
        return _all([_whole(writer, x, declares), f"{indices[0]} <= {x} <= {indices[1]}"])
    if written in _SETS and (declares or written != "doubleR"):
        if written == "doubleN":
            writer.names.caveats.append("0 is taken to be a natural number")
        whole = "" if members[0].text == "R" else _whole(writer, x, declares)
        return _all([whole, _SETS[written] and f"{x} {_SETS[written]}"])
    if ends := domains.interval_of(writer, members):
        brackets, low, high = ends
        below, above = ("<=" if side in "[]" else "<" for side in brackets)
        bounds = f"{low} {below} " * bool(low) + x + f" {above} {high}" * bool(high)
        return bounds if low or high else ""
    if len(members) == 1 and members[0].is_fence(BRACES) and members[0].is_bare:
        rows = listed(members[0].parts[0])
        if len(rows) <= limits.BRACKETS:
            values = [value for row in rows for value in _signed(writer, row)]
            return "(" + " or ".join(f"{x} == {value}" for value in values) + ")"
    raise Unread("it ranges over a set that the notation lacks")


def _whole(writer: Writer, x: str, declares: bool) -> str:
    """That x is an integer, as a declaration where it can be one."""
    uses = writer.names.found_in(x)
    if not (declares and uses and uses[0].placeholder == x and uses[0].shape == NUMBER):
        return f"floor({x}) == {x}"
    uses[0].is_integer = True
    return ""


def _signed(writer: Writer, row: Row) -> list[str]:
    if len(row) == 2 and row[0].is_sign(r"\pm"):
        return [value := writer.number(row[1:]), f"-{value}"]
    return [writer.number(row[1:] if row and row[0].is_sign("+") else row)]


def cases(writer: Writer, body: Row) -> str:
    """The first row whose test holds. Without `otherwise`, there is no value where none does."""
    text, rows = "(1/0)", list(filter(None, split(body, lambda item: item.is_sign(BREAK))[0]))
    for row in reversed(rows):
        (value, *tests), _ = split(row, lambda item: item.kind == "gap" and item.text == "&")
        if len(tests) != 1:
            raise Unread("a row of `cases` lacks its test")
        value, test = _trimmed(value), _trimmed(tests[0])
        if row is rows[-1] and len(test) == 1 and word_of(test[0]) in _OTHERWISE:
            text = writer.number(value)
            continue
        test = test[1:] if test and word_of(test[0]) in _IF else test
        prose = {word_of(item) for item in items_in(test) if item.kind == "text"}
        if not is_event(test) or not prose <= {*_WORDS["and"], *_WORDS["or"], *_IF, *_OTHERWISE}:
            raise Unread("a test of `cases` is in words")
        text = f"if({condition(writer, test)}, {writer.number(value)}, {text})"
    return text


def _trimmed(row: Row) -> Row:
    return row[:-1] if row and row[-1].is_sign(",", ".", ";") else row
