"""How an author uses each symbol, which is what tells f(a + b) from x(a + b)."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from theorems.notation.latex.items import (
    ROUND,
    Item,
    Row,
    is_numeral,
    items_in,
    listed,
    rows_in,
    shape,
)
from theorems.notation.latex.symbols import BINDERS

_MARKS = {"*": "star", "+": "plus", "-": "minus"}


def mark_of(item: Item) -> str:
    """A superscript that is part of the name, as in `L^*`."""
    sup = item.sup or ()
    if len(sup) == 1 and sup[0].is_sign(*_MARKS) and sup[0].is_bare:
        return _MARKS[sup[0].text]
    return ""


def stem_of(item: Item) -> str:
    """What a name looks like without its subscript and its power."""
    font = item.font if item.font == "script" else ""
    return shape((replace(item, sub=None, sup=None, font=font),)) + mark_of(item)


def key_of(item: Item) -> str:
    return f"{stem_of(item)}_{shape(item.sub)}"


def binding_key(item: Item) -> str:
    return stem_of(item) if item.sub is None else key_of(item)


def is_atom(row: Row) -> bool:
    """Whether brackets around `row` would serve no product."""
    if len(row) == 2:
        return row[0].kind == "name" and row[1].is_fence(ROUND)
    return len(row) == 1 and row[0].kind in ("name", "number")


def are_side_by_side(subscript: Row) -> bool:
    """Two letters, or a letter and a digit."""
    are_short = all(x.is_bare and (x.kind == "name" or len(x.text) == 1) for x in subscript)
    kinds = sorted(x.kind for x in subscript)
    return are_short and kinds in (["name", "name"], ["name", "number"])


def is_binder(item: Item) -> bool:
    return item.font == "operator" and item.text in BINDERS and item.sub is not None


def bound_by(binder: Item) -> list[Item]:
    """The variables below a sum or a supremum, as in `i = 1`, `1 <= i <= n` or `f in F`."""
    below = binder.sub or ()
    relations = [k for k, item in enumerate(below) if item.is_relation]
    if len(relations) == 2:
        below = below[relations[0] + 1 : relations[1]]
    elif relations:
        below = below[: relations[0]]
    return [item for item in below if item.kind == "name"]


@dataclass
class Usage:
    applied: set[str] = field(default_factory=set)  # to arguments that no product would bracket
    numbers: set[str] = field(default_factory=set)
    indexed: set[str] = field(default_factory=set)  # stems with a subscript that varies
    paired: set[str] = field(default_factory=set)  # stems with two indices
    subscripts: set[str] = field(default_factory=set)  # the letters in subscripts of names
    letters: set[str] = field(default_factory=set)  # those that are not only seen inside a word
    spellings: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, rows: Iterable[Row]) -> Usage:
        usage, rows = cls(), list(rows)
        items = [item for row in rows for item in items_in(row)]
        bound = {stem_of(x) for item in items if is_binder(item) for x in bound_by(item)}
        for item in (item for item in items if item.kind == "name"):
            usage.spellings.add(item.text)
            usage.letters |= {item.text} if len(item.run) < 2 else set()
            if item.sub and not is_binder(item):
                letters = {stem_of(x) for x in items_in(item.sub) if x.kind == "name"}
                usage.subscripts |= letters
                is_pair = are_side_by_side(item.sub) and item.sub[0].text in "01ijkl"
                usage.paired |= {stem_of(item)} if is_pair or listed(item.sub)[1:] else set()
                if letters & bound or any(x.is_sign("+", "-") for x in item.sub):
                    usage.indexed.add(stem_of(item))
        for row in rows:
            usage._watch(row)
            for inner in rows_in(row):
                if any(item.is_sign(r"\dots") for item in inner):
                    usage.indexed |= {
                        stem_of(x) for x in items_in(inner) if is_numeral(x.sub or ())
                    }
        return usage

    def _watch(self, row: Row) -> None:
        for place, item in enumerate(row):
            after = row[place + 1] if place + 1 < len(row) else None
            if item.kind == "name" and after is not None and after.is_fence(ROUND):
                arguments = listed(after.parts[0])
                if arguments[1:] or is_atom(arguments[0]):
                    self.applied.add(key_of(item))
            elif item.kind == "name" and not (after is not None and after.is_sign(r"\in", ":")):
                self.numbers.add(key_of(item))
            is_call = item.is_fence(ROUND) and place > 0 and row[place - 1].kind == "name"
            parts = listed(item.parts[0]) if is_call else item.parts
            for part in (*parts, item.sup or ()):
                # A whole argument may be a function, as in L(g).
                is_passed = is_call and part is not item.sup and len(part) == 1
                if not (is_passed and part[0].kind == "name" and not _has_power(part[0])):
                    self._watch(part)


def _has_power(item: Item) -> bool:
    return item.sup is not None and not mark_of(item)


def stems_in(row: Row) -> set[str]:
    return {stem_of(x) for x in items_in(row) if x.kind == "name" and x.font != "operator"}
