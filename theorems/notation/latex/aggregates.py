"""How far a sum, a product or a supremum reaches."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from theorems.notation.latex import domains, symbols
from theorems.notation.latex.cursor import Cursor
from theorems.notation.latex.items import BRACES, ROUND, Item
from theorems.notation.latex.products import Factors, joined
from theorems.notation.latex.tokens import Unread
from theorems.notation.latex.usage import binding_key, bound_by, is_binder

if TYPE_CHECKING:
    from theorems.notation.latex.expressions import Writer


def aggregate(writer: Writer, item: Item, cursor: Cursor) -> str:
    """It takes the product to its right, up to another operator on the same variable."""
    op, keys = symbols.BINDERS[item.text], set(map(binding_key, bound_by(item)))
    is_operand = cursor.place > 1 and _takes_one_factor(cursor.row[cursor.place - 2])

    def rebinds(other: Item) -> bool:
        return is_binder(other) and not keys.isdisjoint(map(binding_key, bound_by(other)))

    if braces := cursor.fence(BRACES):
        cursor.put(replace(braces, text=ROUND))
    with writer.restoring():
        bound = domains.enter(writer, item, op)
        sign = cursor.accept("-")
        factors = writer.factors(cursor, rebinds)
        ended = writer.ended
    writer.ended = ended | keys
    moving = [k for k, (_, text) in enumerate(factors) if any(u.placeholder in text for u in bound)]
    tail = factors[moving[-1] + 1 :] if moving and not writer.is_printed else []
    if tail and (is_operand or _matters(op, tail)):
        raise Unread(f"a factor after this {item.text} may be inside it or not: add brackets")
    # The value is the same either way, and a product of two sums is what its author sees.
    outside = tail if op == "sum" and tail and tail[0][1].startswith("sum(") else []
    text = sign + joined(factors[: len(factors) - len(outside)])
    for use in reversed(bound):
        text = f"{op}({text}, {use.binder})"
    return joined([("", text), *outside])


def _takes_one_factor(item: Item) -> bool:
    is_function = item.kind == "name" and item.text in (*symbols.FUNCTIONS, "Var")
    return is_function or item.is_sign("/")


def _matters(op: str, tail: Factors) -> bool:
    """Whether these constant factors give another value inside than outside."""
    return op == "prod" or (op != "sum" and any(sign != "/" for sign, _ in tail))
