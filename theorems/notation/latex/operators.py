"""Operators that act on what follows them: sums and suprema, functions, P, E and indicators."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from theorems.notation.latex import conditions, domains, symbols, variables
from theorems.notation.latex.context import NUMBER, Shape
from theorems.notation.latex.cursor import Cursor, refusal
from theorems.notation.latex.habits import bound_by, is_atom, is_binder, key_of, stem_of
from theorems.notation.latex.items import (
    BRACES,
    ROUND,
    SQUARE,
    Item,
    Row,
    has_relation,
    is_name,
    is_sum,
    listed,
    shape,
    split,
)
from theorems.notation.latex.tokens import Unread
from theorems.terms.term import COVERS

if TYPE_CHECKING:
    from theorems.notation.latex.expressions import Writer

_BRACKETS = ROUND, SQUARE, BRACES
_OPERATOR_FONTS = ("double", "bold", "upright", "operator")


def aggregate(writer: Writer, item: Item, cursor: Cursor) -> str:
    """It takes the product to its right, up to another operator on the same variable."""
    from theorems.notation.latex.expressions import joined

    op, stems = symbols.BINDERS[item.text], {stem_of(x) for x in bound_by(item)}

    def rebinds(other: Item) -> bool:
        return is_binder(other) and any(stem_of(x) in stems for x in bound_by(other))

    with writer.restoring():
        bound = domains.enter(writer, item, op)
        sign = cursor.accept("-")
        factors = writer.factors(cursor, rebinds)
        inner = writer.ended
    moving = [any(use.placeholder in text for use in bound) for _, text in factors]
    could_be_outside = any(moving) and not moving[-1] and not writer.is_printed
    if could_be_outside and op != "sum" and (op == "prod" or factors[-1][0] != "/"):
        raise Unread(f"a factor after this {item.text} may be inside it or not: add brackets")
    writer.ended = inner | {stem_of(x) if x.sub is None else key_of(x) for x in bound_by(item)}
    text = sign + joined(factors)
    for use in reversed(bound):
        text = f"{op}({text}, {use.placeholder}{f' in {use.domain}' * bool(use.domain)})"
    return text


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
    if is_word and (word in symbols.COUNTS or word in COVERS) and cursor.fence(ROUND):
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
        inside = writer.number(fence.parts[0])
    else:
        inside = _operand(writer, item.text, cursor)
    text = f"{name}({inside})"
    if item.sub is not None:
        text = f"({text}/log({writer.number(item.sub)}))"
    text = writer.raised(text, item.sup)
    return writer.scripted(text, fence) if fence else text


def _refuse_raised_operand(name: str, fence: Item, is_clear: bool) -> None:
    if not fence.is_bare and not is_clear:
        raise Unread(f"in {name}(..)^k, the power may be inside or outside: add brackets")


def _operand(writer: Writer, name: str, cursor: Cursor) -> str:
    """Without brackets, an operator takes one factor, or a number and a letter as in sin 2x."""
    first = cursor.next
    text = writer.factor(cursor)
    after = cursor.next
    if first and first.kind == "number" and first.is_bare and after and after.kind == "name":
        if after.is_bare and not after.is_spaced and after.font in ("", "greek"):
            text, after = f"{text}*{writer.factor(cursor)}", cursor.next
    is_operator = after is not None and after.font in ("operator", "double", "upright")
    if cursor.at_sign("/", "!") or (cursor.at_factor() and not is_operator):
        raise Unread(f"it is not clear how far {name} reaches: add brackets")
    return text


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
    if item.primes or (item.sup is not None and name == "P"):
        raise Unread(f"this {name} is under another law")
    writer.names.has_average = True
    fence = cursor.fence(*_BRACKETS)
    with writer.restoring():
        writer.averages += 1
        if fence:
            inside = _averaged(writer, name, cursor.take(), cursor)
        elif name in ("E", "Var"):
            inside = _operand(writer, name, cursor)
        else:
            raise Unread(f"{name} lacks its brackets")
    if item.sub is not None:
        _require_whole_law(writer, item.sub, inside)
    text = inside if name == "Cov" else f"P({inside})" if name == "P" else f"{name}[{inside}]"
    text = writer.raised(text, item.sup)
    return writer.scripted(text, fence) if fence else text


def _averaged(writer: Writer, name: str, fence: Item, cursor: Cursor) -> str:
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
        if fence.text == ROUND and is_sum(body) and cursor.fence(ROUND):
            raise Unread(f"it is not clear how far {name} reaches: add brackets")
    text = conditions.condition(writer, body) if name == "P" else writer.number(body)
    return f"{text} given {_sources(writer, given[0])}" if given else text


def _sources(writer: Writer, row: Row) -> str:
    if conditions.is_event(row):
        return conditions.condition(writer, row)
    pieces, found = listed(row), []
    while pieces:
        first, is_run = pieces[0], len(pieces) > 2 and shape(pieces[1]) == r"\dots"
        sample = writer.names.context.shape_of(writer.names.label(first[0])) if first else None
        if is_run and is_name(first) and is_name(pieces[2]):
            found.append(_whole_sample(writer, first[0], pieces[2][0]))
        elif is_name(first) and first[0].sub is None and sample == Shape("sequence", 1):
            found.append(
                writer.names.use(writer.names.label(first[0]), sample, first[0]).placeholder
            )
        elif (
            is_name(first) and first[0].text in "DS" and not variables.is_declared(writer, first[0])
        ):
            raise Unread("it is conditioned on a data set, whose variables are not written")
        else:
            found.append(writer.number(first))
            for use in writer.names.found_in(found[-1])[: is_name(first)]:
                use.is_random = True
        pieces = pieces[3 if is_run else 1 :]
    return ", ".join(found)


def _whole_sample(writer: Writer, first: Item, last: Item) -> str:
    """`Z_1, ..., Z_n`, which must be all of Z."""
    if stem_of(first) != stem_of(last) or not (first.sub and last.sub):
        raise Unread("it is conditioned on dots")
    use = writer.names.use(writer.names.label(first), Shape("sequence", 1), first)
    indices = f"{writer.integer(first.sub)}..{writer.integer(last.sub)}"
    use.is_random, use.domain = True, use.domain or indices
    writer.names.whole_samples.append((use, indices))
    return use.placeholder


def _require_whole_law(writer: Writer, subscript: Row, inside: str) -> None:
    """`E_X` is the plain mean only if X is all that is random inside it."""
    drawn = split(subscript, lambda item: item.is_sign(r"\sim"))[0][0]
    drawn = drawn[0].parts[0] if len(drawn) == 1 and drawn[0].is_fence(ROUND) else drawn
    letters = {row[0].text for row in listed(drawn) if is_name(row)}
    uses = [use for use in writer.names.found_in(inside) if not use.is_bound]
    if not letters or not letters <= {use.letter for use in uses}:
        raise Unread("a subscript of P or E names a law or a sample that is not written out")
    for use in uses:
        if use.letter in letters and use.shape.kind in (NUMBER.kind, "sequence"):
            use.is_random = True
        else:
            writer.names.held_fixed.append(use)
