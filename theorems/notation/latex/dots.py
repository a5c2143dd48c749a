"""Dots that leave no doubt, as in `x_1 + ... + x_n` and `1 + 2 + ... + n`, written out."""

import re
from dataclasses import replace

from theorems.notation.latex.items import ROUND, Item, Row, is_numeral, items_in, shape, split

_INDICES = "ijlr"


def without_dots(row: Row) -> Row:
    """A sum or a product of like terms becomes a `\\sum` or a `\\prod`. Any other row is kept."""
    if sum(item.is_sign(r"\dots") for item in row) != 1:
        return row
    op, terms = "sum", split(row, lambda item: item.is_sign("+"))[0]
    if len(terms) == 1:
        op, terms = "prod", [(item,) for item in row if not item.is_sign(r"\cdot")]
    if any(item.is_sign("-", "/") for item in row) or not (run := run_of(terms)):
        return row
    index, low, high, term = run
    start = (index, Item("sign", "=", index.line), *low)
    binder = Item("name", op, index.line, sub=start, sup=high, font="operator")
    return binder, Item("fence", ROUND, index.line, (term,))


def run_of(terms: list[Row]) -> tuple[Item, Row, Row, Row] | None:
    """The index, its two ends and the general term of `x_1, x_2, ..., x_n`."""
    if len(terms) < 3 or shape(terms[-2]) != r"\dots" or not all(terms):
        return None
    *firsts, _, last = terms
    used = {item.text for item in items_in(last)}
    letter = next((letter for letter in _INDICES if letter not in used), "")
    index = Item("name", letter, last[0].line)
    ends: dict[tuple[str, str], tuple[Row, Row]] = {}
    # One term shows the step only where it is a subscript: `1 + ... + n` may go by twos.
    term = _general(firsts[0], last, index, ends, may_vary=len(firsts) > 1)
    if not letter or term is None or len(ends) != 1:
        return None
    ((low, high),) = ends.values()
    if low[0].text not in ("0", "1") or not _is_plain_end(high, len(firsts)):
        return None
    for value, written in enumerate(firsts, int(low[0].text)):
        if shape(written) != shape(_at(term, index, value)):
            return None
    return index, low, high, term


def _is_plain_end(high: Row, shown: int) -> bool:
    """`1, 2, ..., 2^n` and `1, 2, ..., 64` may double at each step."""
    if is_numeral(high):
        return shown != 2
    return bool(re.fullmatch(r"\w+( [+-] \d+)?|\( \)\{\w+ [+-] \d+\}", shape(high)))


def _general(
    first: Row, last: Row, index: Item, ends: dict[tuple[str, str], tuple[Row, Row]], may_vary: bool
) -> Row | None:
    """`first`, with the index wherever it has a numeral and `last` has something else."""
    if shape(first) == shape(last):
        return first
    if may_vary and is_numeral(first):
        ends[shape(first), shape(last)] = first, last
        return (index,)
    if len(first) != len(last):
        return None
    found = []
    for a, b in zip(first, last, strict=True):
        if may_vary and a.kind == "number" and a.text != b.text and b.kind in ("name", "number"):
            bare = [(replace(x, sub=None, sup=None),) for x in (a, b)]
            ends[shape(bare[0]), shape(bare[1])] = bare[0], bare[1]
            a, b = (replace(index, sub=x.sub, sup=x.sup) for x in (a, b))
        if _outline(a) != _outline(b):
            return None
        pairs = [(a.sub, b.sub), (a.sup, b.sup), *zip(a.parts, b.parts, strict=True)]
        rows = [
            _general(x or (), y or (), index, ends, may_vary or not place)
            for place, (x, y) in enumerate(pairs)
        ]
        if None in rows:
            return None
        sub, sup, *parts = (row or () for row in rows)
        found.append(replace(a, sub=sub or None, sup=sup or None, parts=tuple(parts)))
    return tuple(found)


def _outline(item: Item) -> tuple[object, ...]:
    return item.kind, item.text, item.font, item.accent, item.primes, len(item.parts)


def _at(term: Row, index: Item, value: int) -> Row:
    def put(item: Item) -> Item:
        sub, sup = (row and _at(row, index, value) for row in (item.sub, item.sup))
        if (item.kind, item.text) == ("name", index.text):
            return Item("number", str(value), item.line, sub=sub, sup=sup)
        parts = tuple(_at(row, index, value) for row in item.parts)
        return replace(item, sub=sub, sup=sup, parts=parts)

    return tuple(map(put, term))
