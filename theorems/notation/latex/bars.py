"""Pairing bars, which look the same whether they open, close or mean "given"."""

from dataclasses import replace

from theorems.notation import limits
from theorems.notation.latex.items import BARS, NORM, Item, Row
from theorems.notation.latex.tokens import Unread

_FENCE_OF = {"|": BARS, r"\|": NORM}


def paired(row: list[Item]) -> Row:
    """A bar closes where it can: after an operand, with a bar like it open."""
    done: list[Item] = []
    opened: list[int] = []
    # Since the last pair, whether an operand followed it at once, so that it might have opened.
    might_have_opened = False
    last_bar = max((k for k, item in enumerate(row) if item.is_sign("|")), default=0)
    for place, item in enumerate(row):
        if not item.is_sign(*_FENCE_OF):
            might_have_opened &= not item.is_relation
            done.append(item)
            continue
        follows_operand = bool(done) and _is_operand(done[-1])
        if follows_operand and opened and done[opened[-1]].text == item.text:
            start = opened.pop()
            inside, line = tuple(done[start + 1 :]), done[start].line
            fence = replace(item, kind="fence", text=_FENCE_OF[item.text], line=line)
            done[start:] = [replace(fence, parts=(inside,))]
            after = row[place + 1 : place + 2]
            might_have_opened = item.is_bare and any(map(_is_operand, after))
        elif follows_operand and might_have_opened and place < last_bar:
            raise Unread(r"these bars pair in two ways: write \lvert and \rvert")
        elif len(opened) >= limits.BRACKETS:
            raise Unread(f"it is nested more than {limits.BRACKETS} deep")
        else:
            opened.append(len(done))
            done.append(item)
    for start in opened:
        if done[start].text == "|" and done[start].is_bare:
            done[start] = replace(done[start], text=r"\mid")
    return tuple(done)


def _is_operand(item: Item) -> bool:
    is_operator_name = item.kind == "name" and item.font == "operator"
    return item.is_sign("!", r"\%") or not (item.kind in ("sign", "gap") or is_operator_name)
