"""Conditions: events inside P or an indicator, the tests of `cases`, and hypotheses."""

from __future__ import annotations

from typing import TYPE_CHECKING

from theorems.notation.latex import domains
from theorems.notation.latex.cursor import refusal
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


def word_of(item: Item) -> str:
    """The prose that an item holds, or the command that it is."""
    is_prose = item.kind in ("text", "sign") or item.run == "text"
    return item.text.lower().strip(" .,:") or item.text if is_prose else ""


def is_event(row: Row) -> bool:
    brackets = (item for item in row if item.is_fence(ROUND, BRACES))
    return has_relation(row) or any(is_event(item.parts[0]) for item in brackets)


def condition(writer: Writer, row: Row) -> str:
    row = tuple(item for item in row if item.kind != "gap")
    if row and row[0].is_sign(r"\forall"):
        return _universal(writer, row)
    parts, _ = split(row, lambda item: item.is_sign(r"\implies"))
    if len(parts) == 2 and writer.is_printed:
        return f"when {condition(writer, parts[0])}: {condition(writer, parts[1])}"
    alternatives = _joined_by(row, "or")
    if alternatives[1:] and _joined_by(row, "and")[1:] and not writer.is_printed:
        raise Unread("`and` and `or` stand together without brackets")
    commas = listed(row) if all(map(is_event, listed(row))) else [row]
    for word, pieces in (("or", alternatives), ("and", _joined_by(row, "and")), ("and", commas)):
        if pieces[1:]:
            return "(" + f" {word} ".join(condition(writer, piece) for piece in pieces) + ")"
    if row and row[0].is_sign(r"\lnot") and len(row) == 2:
        return f"(not {condition(writer, row[1:])})"
    if len(row) == 1 and row[0].is_fence(ROUND, BRACES, SQUARE) and row[0].is_bare:
        return condition(writer, row[0].parts[0])
    return _relations(writer, row)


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
            binders.append(use.placeholder + f" in {use.domain}" * bool(use.domain))
            row = row[len(head) + 2 :]
        return f"{condition(writer, row)} for {', '.join(binders)}"


def _relations(writer: Writer, row: Row) -> str:
    sides, signs = split(row, lambda item: item.is_relation)
    if not signs:
        raise Unread("a condition is not a relation")
    if len(signs) == 1 and signs[0].is_sign(r"\in", "="):
        if indices := domains.range_of(writer, sides[1]):
            return f"({indices[0]} <= {writer.integer(sides[0])} <= {indices[1]})"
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
    pairs = zip(values, signs, values[1:], strict=False)
    return _all([f"{a} {RELATIONS[s.text]} {b}" for xs, s, ys in pairs for a in xs for b in ys])


def _is_one_way(signs: list[Item]) -> bool:
    ways = {RELATIONS[sign.text][0] for sign in signs} - {"="}
    return len(signs) == 1 or ways in ({"<"}, {">"}, set())


def _all(conditions: list[str]) -> str:
    """Empty if nothing is asked."""
    asked = list(filter(None, conditions))
    return f"({' and '.join(asked)})" if asked else ""


def _membership(writer: Writer, element: Row, members: Row) -> str:
    if (written := shape(members)) in _SETS:
        x = writer.integer(element) if members[0].text != "R" else writer.number(element)
        if members[0].text == "N":
            writer.names.caveats += ["0 is taken to be a natural number"] * (written == "doubleN")
        return _SETS[written] and f"{x} {_SETS[written]}"
    x = writer.number(element)
    if ends := domains.interval_of(writer, members):
        brackets, low, high = ends
        below, above = ("<=" if side in "[]" else "<" for side in brackets)
        return (
            f"{low} {below} " * bool(low) + x + f" {above} {high}" * bool(high)
            if low or high
            else ""
        )
    if len(members) == 1 and members[0].is_fence(BRACES) and members[0].is_bare:
        values = listed(members[0].parts[0])
        values = [v[1:] if v and v[0].is_sign("+") else v for v in values]
        return "(" + " or ".join(f"{x} == {writer.number(value)}" for value in values) + ")"
    raise Unread("it ranges over a set that the notation lacks")


def cases(writer: Writer, body: Row) -> str:
    """The first row whose test holds. Without `otherwise`, there is no value where none does."""
    text = "(1/0)"
    for row in reversed([row for row in split(body, lambda item: item.is_sign("\\\\"))[0] if row]):
        (value, *tests), _ = split(row, lambda item: item.kind == "gap" and item.text == "&")
        if len(tests) != 1:
            raise Unread("a row of `cases` lacks its test")
        value, test = _trimmed(value), _trimmed(tests[0])
        if len(test) == 1 and word_of(test[0]) in _OTHERWISE:
            text = writer.number(value)
            continue
        test = test[1:] if test and word_of(test[0]) in _IF else test
        if any(
            item.kind == "text" and word_of(item) not in _WORDS["and"] + _WORDS["or"]
            for item in items_in(test)
        ):
            raise Unread("a test of `cases` is in words")
        text = f"if({condition(writer, test)}, {writer.number(value)}, {text})"
    return text


def _trimmed(row: Row) -> Row:
    return row[:-1] if row and row[-1].is_sign(",", ".", ";") else row
