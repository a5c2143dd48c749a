"""A formula as it is laid out on the page: rows of items, with their scripts and brackets."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from theorems.notation.latex.symbols import OTHER_RELATIONS, RELATIONS

Kind = Literal[
    "name", "number", "sign", "fence", "group", "frac", "sqrt", "binom", "cases", "text", "gap"
]


@dataclass(frozen=True)
class Item:
    """A sign is any token with no kind of its own. A fence's text is its two brackets."""

    kind: Kind
    text: str
    line: int
    parts: tuple[Row, ...] = ()
    sub: Row | None = None
    sup: Row | None = None
    primes: int = 0
    font: str = ""
    accent: str = ""
    run: str = ""  # for a letter, all the letters that were typed with it, without a space
    is_spaced: bool = False
    is_apart: bool = False  # whether a wide space is printed before it

    @property
    def is_bare(self) -> bool:
        return self.sub is None and self.sup is None and not self.primes

    def is_sign(self, *texts: str) -> bool:
        return self.kind == "sign" and self.text in texts

    def is_fence(self, *texts: str) -> bool:
        return self.kind == "fence" and self.text in texts

    @property
    def is_relation(self) -> bool:
        return self.is_sign(*RELATIONS, *OTHER_RELATIONS)

    @property
    def is_operator(self) -> bool:
        """Whether it stands between two operands."""
        return self.is_relation or self.is_sign("+", "-", r"\cdot", "*", "/", r"\pm", r"\mp")


Row = tuple[Item, ...]
ROUND, SQUARE, BRACES, BARS, NORM = "( )", "[ ]", r"\{ \}", r"\lvert \rvert", r"\lVert \rVert"
ANGLES = r"\langle \rangle"


def split(row: Row, at: Callable[[Item], bool]) -> tuple[list[Row], list[Item]]:
    """The pieces of `row`, and the items that part them."""
    places = [k for k, item in enumerate(row) if at(item)]
    ends = zip([-1, *places], [*places, len(row)], strict=True)
    return [row[low + 1 : high] for low, high in ends], [row[k] for k in places]


def listed(row: Row) -> list[Row]:
    return split(row, lambda item: item.is_sign(",", ";"))[0]


def has_relation(row: Row) -> bool:
    return any(item.is_relation for item in row)


def is_sum(row: Row) -> bool:
    return any(item.is_sign("+", "-") for item in row[1:])


def is_name(row: Row) -> bool:
    return len(row) == 1 and row[0].kind == "name"


def is_numeral(row: Row) -> bool:
    return len(row) == 1 and row[0].kind == "number" and row[0].is_bare


def rows_in(row: Row) -> Iterator[Row]:
    """This row and all those inside it."""
    yield row
    for item in row:
        for inner in (*item.parts, item.sub, item.sup):
            yield from rows_in(inner) if inner else ()


def items_in(row: Row) -> Iterator[Item]:
    return (item for inner in rows_in(row) for item in inner)


def shape(row: Row | None) -> str:
    """Text that is the same for two rows exactly when they look the same."""
    return " ".join(
        f"{i.font}{i.accent}{i.text}{i.primes or ''}"
        + "".join(f"{{{shape(part)}}}" for part in i.parts)
        + f"_{{{shape(i.sub)}}}" * bool(i.sub)
        + f"^{{{shape(i.sup)}}}" * bool(i.sup)
        for i in row or ()
    )
