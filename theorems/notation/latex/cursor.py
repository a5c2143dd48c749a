"""A place in a row of items, and why an item cannot stand there."""

from collections.abc import Callable

from theorems.notation.latex.items import Item, Row
from theorems.notation.latex.symbols import OTHER_RELATIONS
from theorems.notation.latex.tokens import Unread

# Signs that stand for a line's end, and for something beside a term that is not read.
BREAK, CUT = "\\\\", "cut"
DECIMAL_COMMA = "decimal comma"
_REASONS = {
    **dict.fromkeys((r"\lim", r"\limsup", r"\liminf", r"\to"), "it takes a limit"),
    **dict.fromkeys((r"\int", r"\iint", r"\oint"), "it has an integral"),
    **dict.fromkeys((r"\partial", r"\nabla"), "it has a derivative"),
    "!=": r"!= may be a factorial or a difference: write n! = or \ne",
    **dict.fromkeys(("+", "-"), "a sign follows another operator or nothing: add brackets"),
    r"\infty": "it has an infinity",
    r"\arg": "it has an argmin or an argmax",
    r"\dots": r"it has dots: write a \sum or a \prod",
    r"\exists": "it claims that something exists",
    r"\top": r"it has a transpose: write \langle u, v \rangle",
    r"\cdot": r"\cdot lacks a factor",
    r"\mid": "it has a bar that neither pairs nor conditions a P or an E",
    **dict.fromkeys(
        (",", DECIMAL_COMMA), "a comma has two readings: write 0.5 or 0{,}5 for a decimal number"
    ),
    BREAK: "a row may continue the one above: start it with its operator, indented",
    CUT: "something that is not read stands beside it",
}


class Cursor:
    def __init__(self, row: Row):
        self.row, self.place = row, 0

    @property
    def next(self) -> Item | None:
        return self.row[self.place] if self.place < len(self.row) else None

    def take(self) -> Item:
        if (item := self.next) is None:
            raise Unread("a term is missing")
        self.place += 1
        return item

    def put(self, item: Item) -> None:
        """In place of the next item."""
        self.row = (*self.row[: self.place], item, *self.row[self.place + 1 :])

    def ahead(self, until: Callable[[Item], bool]) -> Row:
        places = range(self.place, len(self.row))
        return self.row[self.place : next((k for k in places if until(self.row[k])), None)]

    def at_sign(self, *texts: str) -> bool:
        return self.next is not None and self.next.is_sign(*texts) and self.next.is_bare

    def accept(self, *texts: str) -> str:
        return self.take().text if self.at_sign(*texts) else ""

    def fence(self, *texts: str) -> Item | None:
        """The next item, if it is such a fence."""
        return self.next if self.next is not None and self.next.is_fence(*texts) else None

    def at_factor(self) -> bool:
        """Whether what comes next is multiplied without a sign."""
        return self.next is not None and self.next.kind not in ("sign", "gap", "text")

    def finish(self) -> None:
        if self.next is not None:
            raise refusal(self.next)


def refusal(item: Item) -> Unread:
    if item.kind == "text":
        return Unread(f'it has the words "{item.text}" inside a term')
    if item.kind == "gap":
        return Unread("a gap inside a term may be a product or a separator")
    if item.text in _REASONS or item.text not in OTHER_RELATIONS:
        return Unread(_REASONS.get(item.text, f"{item.text} is not read here"))
    return Unread(f"it states {_KINDS[OTHER_RELATIONS[item.text]]}")


_KINDS = {
    "approximation": "an approximation",
    "asymptotic": "an order of growth or a law",
    "limit": "a limit or a map",
    "membership": "a relation between sets",
    "identity": "a congruence or an identity",
    "order": "an order that is not that of numbers",
    "annotated": "a relation whose meaning is written above it",
}
