"""One relation of a chain, and whether it defines a name or only bounds one."""

from dataclasses import dataclass

from theorems.notation.latex.items import BARS, ROUND, Item, Row, is_name, items_in, listed, split
from theorems.notation.latex.usage import key_of

_CONSTANTS = ("e", "pi")
_BUILT_IN = ("VCdim", "Var", "Cov", "card")


@dataclass(frozen=True)
class Link:
    """`problem` says why it is not read, and `doubt` why a failure would not refute it."""

    left: Row
    sign: Item
    right: Row
    conditions: tuple[Row, ...] = ()
    quantified: tuple[Row, ...] = ()  # those of the conditions that follow a "for all"
    problem: str = ""
    doubt: str = ""
    is_first: bool = True
    rest: tuple[tuple[Item, Row], ...] = ()  # the further links, if a chain is read as one claim

    @property
    def row(self) -> Row:
        more = (item for sign, side in self.rest for item in (sign, *side))
        return (*self.left, self.sign, *self.right, *more)


def is_bound(row: Row) -> bool:
    """Whether `row` only says where some names lie, as `0 <= r < 1` and `x, y \\in [a, b]` do."""
    sides, signs = split(row, lambda item: item.is_relation)
    if len(signs) == 1 and signs[0].is_sign(r"\in"):
        return True
    is_range = len(signs) == 1 and any(item.is_sign(r"\dots") for item in sides[1])
    is_plain = is_range or all(_is_variable(side) or _is_constant(side) for side in sides)
    return bool(signs) and is_plain and any(map(_is_variable, sides))


def is_value(link: Link) -> bool:
    """Whether it singles out one value, as `n = 1`, `a = b` and `p = 1/2` do."""
    is_range = any(item.is_sign(r"\dots") for item in link.right)
    return link.sign.text == "=" and is_bound(link.row) and not is_range


def _is_variable(side: Row) -> bool:
    if len(side) == 1 and side[0].is_fence(BARS) and side[0].is_bare:
        side = side[0].parts[0]
    names = [row for row in listed(side) if not (row and row[0].is_sign(r"\dots"))]
    return bool(names) and all(
        is_name(x) and x[0].text not in _CONSTANTS and not _is_raised(x[0]) for x in names
    )


def _is_constant(side: Row) -> bool:
    return all(x.kind != "name" or x.text in _CONSTANTS for x in items_in(side))


def _is_raised(item: Item) -> bool:
    return item.sup is not None and not any(x.kind == "sign" for x in item.sup)


def head_of(link: Link) -> Item | None:
    """The name that a link defines: alone or applied on the left, and absent from the right."""
    if not link.is_first or link.sign.text not in ("=", ":=") or not _is_definable(link.left):
        return None
    head = link.left[0]
    is_recalled = any(i.kind == "name" and key_of(i) == key_of(head) for i in items_in(link.right))
    return head if link.sign.text == ":=" or not is_recalled else None


def _is_definable(left: Row) -> bool:
    if not is_name(left[:1]) or _is_raised(head := left[0]):
        return False
    if head.font in ("operator", "double") or head.text in _BUILT_IN:
        return False
    if head.text in _CONSTANTS and head.is_bare:
        return False
    if len(left) == 1:
        return True
    if len(left) > 2 or not (left[1].is_fence(ROUND) and left[1].is_bare):
        return False
    (inside,) = left[1].parts
    may_be_product = len(listed(inside)) == 1 and any(item.is_operator for item in inside)
    return head.text not in ("P", "E") and not may_be_product
