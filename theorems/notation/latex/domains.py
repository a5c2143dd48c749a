"""What a variable ranges over, and the counts of a class."""

from __future__ import annotations

from typing import TYPE_CHECKING

from theorems.notation.latex import symbols, variables
from theorems.notation.latex.context import NUMBER, Shape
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
from theorems.notation.latex.usage import binding_key, bound_by, stem_of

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
    is_sum = op in ("sum", "prod")
    names = listed(sides[len(signs) == 2]) if len(signs) < 3 else []
    if not names or not all(map(is_name, names)) or binder.primes:
        raise Unread(f"the range of this {binder.text} is not read")
    if binder.sup is None and len(signs) == 1 and signs[0].is_sign(r"\in"):
        return [within(writer, x, sides[1], is_sum) for x in bound]
    subscripts = writer.names.usage.subscripts
    counts = is_sum or all(x.text in tuple("ijklmn") or stem_of(x) in subscripts for x in bound)
    domain = _written_domain(writer, binder, counts) or _guessed_domain(writer, binder, is_sum)
    return [bind(writer, x, domain) for x in bound]


def _written_domain(writer: Writer, binder: Item, counts: bool) -> str:
    below, one = binder.sub or (), (Item("number", "1", binder.line),)
    sides, signs = split(below, lambda item: item.is_relation)
    written = [sign.text for sign in signs]
    if binder.sup is not None and written in ([], ["="]):
        if not counts:
            raise Unread(rf"this {binder.text} may be over integers or reals: write its set")
        return from_to(writer, sides[1] if written else one, binder.sup)
    match written, binder.sup:
        case [], None:
            return ""
        case [r"\le" | "<", r"\le" | "<"], None if not counts:
            opening, closing = "[("[written[0] == "<"], "])"[written[1] == "<"]
            return f"{opening}{writer.number(sides[0])}, {writer.number(sides[2])}{closing}"
        case [r"\le"], None if counts:
            writer.names.doubts.append(f"the {binder.text} is taken to start at 1")
            return from_to(writer, one, sides[1])
        case _, None if domain := indices_in(writer, below):
            return domain
    raise Unread(f"the range of this {binder.text} is not in the notation")


def _guessed_domain(writer: Writer, binder: Item, is_sum: bool) -> str:
    over = "1..n" if is_sum else "all numbers"
    writer.names.doubts.append(f"the {binder.text} is taken over {over}")
    return _range(writer, "1", writer.integer((Item("name", "n", binder.line),))) if is_sum else ""


def indices_in(writer: Writer, row: Row) -> str:
    """The range in `1 <= i <= n`, `i = 1, ..., n` or `i \\in [n]`. Nothing, for any other row."""
    sides, signs = split(row, lambda item: item.is_relation)
    match [sign.text for sign in signs]:
        case [r"\le" | "<" as below, r"\le" | "<" as above]:
            low, high = writer.integer(sides[0]), writer.integer(sides[2])
            return _range(writer, low + " + 1" * (below == "<"), high + " - 1" * (above == "<"))
        case ["=" | r"\in"] if ends := range_of(writer, sides[1]):
            return _range(writer, *ends)
    return ""


def from_to(writer: Writer, low: Row, high: Row) -> str:
    return _range(writer, writer.integer(low), writer.integer(high))


def bind(writer: Writer, item: Item, domain: str, kind: Shape = NUMBER) -> Use:
    if item.sup is not None:
        raise Unread("a bound variable has a superscript")
    key = binding_key(item)
    label = writer.names.label(item, item.sub)
    outer = writer.bound.get(key)
    use = writer.names.use(label, kind, item, outer.depth + 1 if outer else 1)
    use.domain = domain
    use.is_integer |= ".." in domain
    writer.bound[key] = use
    return use


def _range(writer: Writer, low: str, high: str) -> str:
    if ".." in low:
        raise Unread("a range starts at a term that has a range of its own")
    writer.names.ranges[low, high] = None
    return f"{low}..{high}"


def within(writer: Writer, item: Item, row: Row, is_finite: bool = False) -> Use:
    """Bind `item` to the elements of a set."""
    if indices := range_of(writer, row):
        return bind(writer, item, _range(writer, *indices))
    if ends := interval_of(writer, row):
        if not all(ends):
            raise Unread("it ranges over a half-line")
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
    if any(item.sub is not None for item in pieces[0]):
        return None
    steps = [shape(piece) for piece in pieces[:-2]]
    is_dotted = len(pieces) > 2 and shape(pieces[-2]) == r"\dots"
    if is_dotted and (len(steps) == 1 or steps in (["0", "1"], ["1", "2"])):
        if len(steps) > 1 and any(item.sup or item.is_sign("!") for item in pieces[-1]):
            return None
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
                i, *_ = enter(writer, vector, "sum")
                return f"{writer.number(vector.parts[0])}, {f.binder}, {i.binder}"
    raise Unread("it speaks of a set")
