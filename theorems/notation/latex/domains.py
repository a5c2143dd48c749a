"""What a variable ranges over, and the counts of a class."""

from __future__ import annotations

from typing import TYPE_CHECKING

from theorems.notation.latex import symbols, variables
from theorems.notation.latex.context import NUMBER, Shape
from theorems.notation.latex.habits import bound_by, key_of, stem_of
from theorems.notation.latex.items import (
    BRACES,
    ROUND,
    SQUARE,
    Item,
    Row,
    is_name,
    listed,
    shape,
    split,
)
from theorems.notation.latex.names import Use
from theorems.notation.latex.tokens import Unread

if TYPE_CHECKING:
    from theorems.notation.latex.expressions import Writer

_INTERVALS = {
    "[ ]": "[]",
    "( )": "()",
    "[ )": "[)",
    "( ]": "(]",
    "] [": "()",
    "] ]": "(]",
    "[ [": "[)",
}


def enter(writer: Writer, binder: Item, op: str) -> list[Use]:
    """Bind the variables written below a sum or a supremum."""
    below, bound = binder.sub or (), bound_by(binder)
    sides, signs = split(below, lambda item: item.is_relation)
    written, is_sum = [sign.text for sign in signs], op in ("sum", "prod")
    names = listed(sides[len(signs) == 2]) if len(signs) < 3 else []
    if not names or not all(map(is_name, names)) or binder.primes:
        raise Unread(f"the range of this {binder.text} is not read")
    counts = is_sum or all(
        x.text in tuple("ijklmn") or stem_of(x) in writer.names.habits.subscripts for x in bound
    )
    match written, binder.sup:
        case ["="], top if top is not None:
            domain = _range(writer, writer.integer(sides[1]), writer.integer(top))
        case [], top if top is not None:
            domain = _range(writer, "1", writer.integer(top))
        case [r"\le" | "<", r"\le" | "<"], None:
            domain = _between(writer, sides[0], sides[2], written, counts)
        case [r"\le"], None if counts:
            writer.names.doubts.append(f"the {binder.text} is taken to start at 1")
            domain = _range(writer, "1", writer.integer(sides[1]))
        case [r"\in"], None:
            return [within(writer, x, sides[1], is_sum) for x in bound]
        case [], None if is_sum:
            writer.names.doubts.append(f"the {binder.text} is taken over 1..n")
            domain = _range(writer, "1", writer.integer((Item("name", "n", binder.line),)))
        case [], None:
            writer.names.doubts.append(f"the {binder.text} is taken over all numbers")
            domain = ""
        case _:
            raise Unread(f"the range of this {binder.text} is not in the notation")
    return [bind(writer, x, domain) for x in bound]


def bind(writer: Writer, item: Item, domain: str, kind: Shape = NUMBER) -> Use:
    if item.sup is not None:
        raise Unread("a bound variable has a superscript")
    key = stem_of(item) if item.sub is None else key_of(item)
    label = writer.names.label(item, item.sub)
    outer = writer.bound.get(key)
    use = writer.names.use(label, kind, item, outer.depth + 1 if outer else 1)
    use.domain = domain
    use.is_integer |= ".." in domain
    writer.bound[key] = use
    return use


def _range(writer: Writer, low: str, high: str) -> str:
    writer.names.ranges[low, high] = None
    return f"{low}..{high}"


def _between(writer: Writer, low: Row, high: Row, signs: list[str], counts: bool) -> str:
    is_open = [sign == "<" for sign in signs]
    if counts:
        first, last = writer.integer(low), writer.integer(high)
        return _range(writer, first + " + 1" * is_open[0], last + " - 1" * is_open[1])
    return f"{'[('[is_open[0]]}{writer.number(low)}, {writer.number(high)}{'])'[is_open[1]]}"


def within(writer: Writer, item: Item, row: Row, is_finite: bool = False) -> Use:
    """Bind `item` to the elements of a set."""
    if indices := range_of(writer, row):
        return bind(writer, item, _range(writer, *indices))
    if ends := interval_of(writer, row):
        return bind(writer, item, f"{ends[0][0]}{ends[1]}, {ends[2]}{ends[0][1]}")
    if shape(row) in ("doubleR", "doubleZ") or (writer.is_printed and shape(row) == "scriptH"):
        use = bind(writer, item, "")
        use.is_integer |= row[0].text == "Z"
        return use
    return bind(writer, item, _class(writer, row, is_finite), Shape("member"))


def range_of(writer: Writer, row: Row) -> tuple[str, str] | None:
    """The ends of `[n]`, `\\{1, \\dots, n\\}` or `1, \\dots, n`."""
    if len(row) == 1 and row[0].is_fence(SQUARE, BRACES) and row[0].is_bare:
        if row[0].text == SQUARE:
            is_size = len(listed(row[0].parts[0])) == 1
            return ("1", writer.integer(row[0].parts[0])) if is_size else None
        row = row[0].parts[0]
    pieces = listed(row)
    steps = [shape(piece) for piece in pieces[:-2]]
    if len(pieces) > 2 and shape(pieces[-2]) == r"\dots":
        if len(steps) == 1 or steps in (["0", "1"], ["1", "2"]):
            return writer.integer(pieces[0]), writer.integer(pieces[-1])
    return None


def interval_of(writer: Writer, row: Row) -> tuple[str, str, str] | None:
    """Its brackets, then its ends. An infinite end is empty."""
    if not (len(row) == 1 and row[0].is_fence(*_INTERVALS) and row[0].is_bare):
        return None
    if len(ends := listed(row[0].parts[0])) != 2:
        return None
    endless = ([r"- \infty"], [r"\infty", r"+ \infty"])
    low, high = (
        "" if shape(e) in out else writer.number(e) for e, out in zip(ends, endless, strict=True)
    )
    return _INTERVALS[row[0].text], low, high


def _class(writer: Writer, row: Row, is_finite: bool = False) -> str:
    if len(row) == 2 and row[0].text == "trace" and row[1].is_fence(ROUND) and row[1].is_bare:
        members, *samples = listed(row[1].parts[0])
        if all(is_name(s) and s[0].sub is None for s in samples):
            sequence = Shape("sequence", 1)
            uses = (writer.names.use(writer.names.label(s[0]), sequence, s[0]) for s in samples)
            return f"trace({', '.join([_class(writer, members), *(u.placeholder for u in uses)])})"
    if not is_name(row):
        raise Unread("it ranges over a set that the notation lacks")
    return variables.class_named(writer, row[0], is_finite)


def count(writer: Writer, word: Item, arguments: list[Row]) -> str:
    """A call such as VCdim(F), or one of those that our printer writes."""
    name = symbols.COUNTS.get(word.text, word.text)
    if name == "maxtraces" and word.is_bare:
        return f"{name}({', '.join(map(writer.number, arguments))})"
    if name in ("vcdim", "card", "growth") and word.is_bare:
        members = _class(writer, arguments[0], name == "card")
        return f"{name}({', '.join([members, *map(writer.integer, arguments[1:])])})"
    match arguments:
        case [radius, (Item("fence", _, _, (inside,)),)] if name != "trace" and word.sup is None:
            place = list(map(writer.integer, listed(word.sub))) if word.sub else []
            return f"{name}({', '.join([_vectors(writer, inside), writer.number(radius), *place])})"
    raise Unread(f"{word.text} is not read here")


def _vectors(writer: Writer, row: Row) -> str:
    """`(body)_{i=1}^{n} : f \\in F`"""
    match row:
        case (Item("fence") as vector, Item("sign", ":"), member, Item("sign", r"\in"), *members):
            with writer.restoring():
                f = within(writer, member, tuple(members))
                over = f"{f.placeholder}{f' in {f.domain}' * bool(f.domain)}"
                i, *_ = enter(writer, vector, "sum")
                return f"{writer.number(vector.parts[0])}, {over}, {i.placeholder} in {i.domain}"
    raise Unread("it speaks of a set")
