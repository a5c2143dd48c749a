"""Operators that act on what follows them: functions, P, E and indicators."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from theorems.notation.latex import conditions, domains, symbols, variables
from theorems.notation.latex.context import NUMBER, Shape
from theorems.notation.latex.cursor import Cursor, refusal
from theorems.notation.latex.items import (
    BRACES,
    ROUND,
    SQUARE,
    Item,
    Row,
    has_relation,
    is_name,
    is_numeral,
    is_sum,
    listed,
    shape,
    split,
)
from theorems.notation.latex.tokens import Unread
from theorems.notation.latex.usage import is_atom, stem_of

if TYPE_CHECKING:
    from theorems.notation.latex.expressions import Writer

_BRACKETS = ROUND, SQUARE, BRACES
_HELD_FIXED = r"a subscript of P or E holds some variables fixed: write it with \mid"
_SAMPLE = Shape("sequence", 1)
_OPERATOR_FONTS = ("double", "bold", "upright", "operator")


def applied(writer: Writer, item: Item, cursor: Cursor) -> str:
    """The built-in operator `item` on what follows it. Nothing, if `item` is not one."""
    if _is_indicator(writer, item, cursor):
        return _indicator(writer, item, cursor)
    if item.kind != "name" or item.accent:
        return ""
    word, is_word = item.text, item.font in ("upright", "operator")
    if not is_word and writer.names.context.shape_of(variables.whole_label(writer, item)):
        return ""
    if average := _average_named(item, cursor):
        return _average(writer, average, item, cursor)
    if is_word and word in symbols.FUNCTIONS:
        return _function(writer, item, cursor)
    if is_word and word in ("max", "min", "abs") and item.is_bare and cursor.fence(*_BRACKETS):
        fence = cursor.take()
        if has_relation(fence.parts[0]) or (len(listed(fence.parts[0])) > 1) == (word == "abs"):
            raise Unread(f"this {word} is over a set")
        values = ", ".join(map(writer.number, listed(fence.parts[0])))
        return writer.scripted(f"{word}({values})", fence)
    if is_word and (word in symbols.COUNTS or word in symbols.COVERS) and cursor.fence(ROUND):
        fence = cursor.take()
        return writer.scripted(domains.count(writer, item, listed(fence.parts[0])), fence)
    return ""


def _function(writer: Writer, item: Item, cursor: Cursor) -> str:
    name = symbols.FUNCTIONS[item.text]
    if item.primes or (item.sub is not None and name != "log"):
        raise Unread(f"{item.text} has a prime or a subscript")
    if item.sup is not None and not (len(item.sup) == 1 and item.sup[0].kind != "fence"):
        raise Unread(f"{item.text} to this power may be an inverse or an iterate")
    writer.names.has_plain_log |= item.text == "log" and item.sub is None
    if name == "sign":
        writer.names.caveats.append("sign(0) is taken to be 1")
    if fence := cursor.fence(*_BRACKETS):
        cursor.take()
        _refuse_raised_operand(item.text, fence, is_atom(fence.parts[0]))
        if name == "log" and cursor.fence(ROUND) and fence.is_bare:
            raise _unclear_reach(item.text)
        inside = writer.number(fence.parts[0])
    else:
        inside = _operand(writer, cursor)
        _require_end(item.text, cursor)
    text = f"{name}({inside})"
    if item.sub is not None:
        text = f"({text}/log({writer.number(item.sub)}))"
    text = writer.raised(text, item.sup)
    return writer.scripted(text, fence) if fence else text


def _refuse_raised_operand(name: str, fence: Item, is_clear: bool) -> None:
    if not fence.is_bare and not is_clear:
        raise Unread(f"in {name}(..)^k, the power may be inside or outside: add brackets")


def _operand(writer: Writer, cursor: Cursor) -> str:
    """Without brackets, an operator takes one factor, or a number and a letter as in sin 2x."""
    first = cursor.next
    text = writer.factor(cursor)
    after = cursor.next
    if first and is_numeral((first,)) and after and after.kind == "name":
        is_letter = after.is_bare and not after.is_spaced and after.font in ("", "greek")
        text += f"*{writer.factor(cursor)}" if is_letter else ""
    return text


def _require_end(name: str, cursor: Cursor) -> None:
    """Only another operator, or a dot and something compound, ends an operand."""
    is_dotted = cursor.at_sign(r"\cdot", "*")
    place = cursor.place + is_dotted
    after = cursor.row[place] if place < len(cursor.row) else None
    if after is None or after.font in ("operator", "double", "upright"):
        return
    if cursor.at_sign("/", "!") or cursor.at_factor():
        raise _unclear_reach(name)
    if is_dotted and after.kind in ("name", "number"):
        raise _unclear_reach(name)


def _unclear_reach(name: str) -> Unread:
    return Unread(f"it is not clear how far {name} reaches: add brackets")


def _is_indicator(writer: Writer, item: Item, cursor: Cursor) -> bool:
    if item.text not in ("1", "I", "chi") or item.kind not in ("name", "number"):
        return False
    fence = cursor.fence(*_BRACKETS) if item.kind == "name" else cursor.fence(BRACES)
    event = item.sub or (fence.parts[0] if fence else ())
    return (
        item.font == "double"
        or conditions.is_event(event)
        or (item.kind, item.text) == ("name", "1")
    )


def _indicator(writer: Writer, item: Item, cursor: Cursor) -> str:
    holder = item if item.sub else cursor.fence(*_BRACKETS)
    if holder is None or not conditions.is_event(item.sub or holder.parts[0]):
        raise Unread("it has the indicator of a set, not of a relation")
    if item.sub and (after := cursor.fence(ROUND)) and is_atom(after.parts[0]):
        raise Unread("brackets after an indicator may hold its argument or a factor")
    text = f"indicator({conditions.condition(writer, item.sub or cursor.take().parts[0])})"
    return writer.scripted(text, replace(holder, sub=None) if item.sub else holder)


def _average_named(item: Item, cursor: Cursor) -> str:
    if item.text in symbols.AVERAGES and item.font in _OPERATOR_FONTS:
        return symbols.AVERAGES[item.text]
    if item.text == "V" and item.font == "double":
        return "Var"
    is_operator = item.font in _OPERATOR_FONTS or (not item.font and cursor.fence(*_BRACKETS))
    return item.text if item.text in ("P", "E") and is_operator else ""


def _average(writer: Writer, name: str, item: Item, cursor: Cursor) -> str:
    if item.primes or (item.sup is not None and (name == "P" or not is_numeral(item.sup))):
        raise Unread(f"this {name} is under another law")
    writer.names.has_average = True
    fence = cursor.fence(*_BRACKETS)
    if not fence and name not in ("E", "Var"):
        raise Unread(f"{name} lacks its brackets")
    with writer.restoring():
        writer.averages += 1
        writer.may_be_averaged = False
        inside = _averaged(writer, name, cursor.take()) if fence else _operand(writer, cursor)
    if not fence and name == "Var":
        _require_end(name, cursor)
    # A constant may follow, since it gives the same value inside a mean as outside.
    writer.may_be_averaged |= name != "P" and (not fence or _may_be_a_factor(fence))
    # A mean that names no law may be under another one.
    writer.names.require_one("law", str(any(x.is_sign(r"\sim") for x in item.sub or ())))
    if item.sub is not None:
        _require_whole_law(writer, item.sub, inside)
    text = inside if name == "Cov" else f"P({inside})" if name == "P" else f"{name}[{inside}]"
    text = writer.raised(text, item.sup)
    return writer.scripted(text, fence) if fence else text


def _may_be_a_factor(fence: Item) -> bool:
    (body,) = fence.parts
    is_whole = is_atom(body) or any(item.is_sign(r"\mid", ",") for item in body)
    return fence.text == ROUND and not is_whole


def _averaged(writer: Writer, name: str, fence: Item) -> str:
    (body, *given), _ = split(fence.parts[0], lambda item: item.is_sign(r"\mid"))
    if given[1:] or (given and name == "Cov"):
        raise refusal(Item("sign", r"\mid", fence.line))
    if name == "Cov" and len(pair := listed(body)) == 2:
        a, b = map(writer.number, pair)
        return f"(E[{a}*{b}] - E[{a}]*E[{b}])"
    if name == "P" and not conditions.is_event(body):
        raise Unread("it has the probability of a named event, not of a relation")
    if name != "P":
        is_closed = bool(given) or is_atom(body) or not (is_sum(body) or fence.text == ROUND)
        _refuse_raised_operand(name, fence, is_closed)
    text = conditions.condition(writer, body) if name == "P" else writer.number(body)
    return f"{text} given {_sources(writer, given[0])}" if given else text


def _sources(writer: Writer, row: Row) -> str:
    pieces, found = listed(row), []
    if all(map(conditions.is_event, pieces)):
        return conditions.condition(writer, row)
    if conditions.is_event(row):
        raise Unread("it is conditioned on both a variable and an event")
    while pieces:
        is_run = len(pieces) > 2 and shape(pieces[1]) == r"\dots"
        if is_run and is_name(pieces[0]) and is_name(pieces[2]):
            found.append(_whole_sample(writer, pieces[0][0], pieces[2][0]))
        else:
            found.append(_source(writer, pieces[0]))
        del pieces[: 3 if is_run else 1]
    return ", ".join(found)


def _source(writer: Writer, row: Row) -> str:
    if not is_name(row):
        return writer.number(row)
    (item,), names = row, writer.names
    if item.sub is None and names.context.shape_of(names.label(item)) == _SAMPLE:
        return names.use(names.label(item), _SAMPLE, item).placeholder
    if item.text in tuple("ABCDEFGHS") and not variables.is_declared(writer, item):
        raise Unread(f"it is conditioned on {item.text}, which may be an event or a data set")
    text = writer.number(row)
    for use in names.found_in(text)[:1]:
        use.is_random = True
    return text


def _whole_sample(writer: Writer, first: Item, last: Item) -> str:
    """`Z_1, ..., Z_n`, which must be all of Z."""
    if stem_of(first) != stem_of(last) or not (first.sub and last.sub):
        raise Unread("it is conditioned on dots")
    use = writer.names.use(writer.names.label(first), _SAMPLE, first)
    indices = f"{writer.integer(first.sub)}..{writer.integer(last.sub)}"
    use.is_random, use.domain = True, use.domain or indices
    writer.names.whole_samples.append((use, indices))
    return use.placeholder


def _require_whole_law(writer: Writer, subscript: Row, inside: str) -> None:
    """`E_X` is the plain mean only if X is all that is random inside it."""
    drawn, *law = split(subscript, lambda item: item.is_sign(r"\sim"))[0]
    drawn = drawn[0].parts[0] if len(drawn) == 1 and drawn[0].is_fence(ROUND) else drawn
    pieces = [row for row in listed(drawn) if shape(row) != r"\dots"]
    named = [row[0] for row in pieces if is_name(row)]
    is_run = len(pieces) < len(listed(drawn))
    labels = {writer.names.label(x, None if is_run else x.sub) for x in named}
    uses = [use for use in writer.names.found_in(inside) if not use.is_bound]
    is_bold = any(x.font == "bold" for x in named) != any(use.font == "bold" for use in uses)
    if not named or len(named) < len(pieces) or is_bold or labels - {use.label for use in uses}:
        raise Unread("a subscript of P or E names a law or a sample that is not written out")
    for label in sorted(labels) if law else ():
        writer.names.require_one(f"law for {label}", shape(law[0]))
    if is_run:
        _whole_sample(writer, named[0], named[-1])
    for use in uses:
        if use.label in labels and use.shape.kind in (NUMBER.kind, "sequence"):
            use.is_random = True
        else:
            writer.names.not_random.append((use, _HELD_FIXED))
