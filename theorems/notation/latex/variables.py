"""Names in a formula: whether a subscript is an index, and whether brackets apply or multiply."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

from theorems.notation.latex.context import CLASS, NUMBER, Shape
from theorems.notation.latex.cursor import Cursor
from theorems.notation.latex.items import (
    ROUND,
    Item,
    Row,
    is_name,
    is_numeral,
    items_in,
    listed,
    shape,
)
from theorems.notation.latex.names import Use
from theorems.notation.latex.sorts import Kind, letter_of
from theorems.notation.latex.tokens import Unread
from theorems.notation.latex.usage import (
    are_side_by_side,
    binding_key,
    is_atom,
    key_of,
    mark_of,
    stem_of,
    stems_in,
)

if TYPE_CHECKING:
    from theorems.notation.latex.expressions import Writer

_FUNCTION_LETTERS = frozenset("f g h phi varphi psi ell".split())
_NUMBER_LETTERS = frozenset("n m k s t x y alpha lambda epsilon varepsilon".split())
_WEIGHT_LETTERS = frozenset("a b p q w beta".split())  # numbers, when they have a subscript
_DIFFERENTIALS = frozenset("dx dy dz dt du".split())
_ORDERS = frozenset("O o Theta Omega".split())


def whole_label(writer: Writer, item: Item) -> str:
    """Its name with the subscript, or nothing if the subscript cannot be part of one."""
    try:
        return writer.names.label(item, item.sub)
    except Unread:
        return ""


def _declared(writer: Writer, item: Item) -> Shape | None:
    return writer.names.context.shape_of(whole_label(writer, item))


def is_declared(writer: Writer, item: Item) -> bool:
    return _declared(writer, item) is not None


def is_class(writer: Writer, item: Item) -> bool:
    declared = _declared(writer, item)
    kind = writer.names.sorts.of(item)
    if declared or kind in (Kind.MATRIX, Kind.OTHER):
        return declared == CLASS
    # The notation's classes are never empty.
    return item.font == "script" or kind == Kind.NONEMPTY


def class_named(writer: Writer, item: Item, is_finite: bool = False) -> str:
    if item.font == "double" or (item.sup and not mark_of(item) and item.sup[0].kind != "fence"):
        raise Unread("it ranges over a set that the notation lacks")
    _refuse_bound_in_name(writer, (*(item.sub or ()), *(item.sup or ())))
    use = writer.names.use(writer.names.label(item, item.sub), CLASS, item)
    use.is_finite |= is_finite
    return use.placeholder


def _refuse_bound_in_name(writer: Writer, scripts: Row) -> None:
    if _varies(writer, scripts):
        raise Unread("it has a family of sets or of functions")


def named(writer: Writer, item: Item, cursor: Cursor) -> str:
    """A number, a term of a sequence or a call, with its power."""
    _refuse_words(writer, item, cursor)
    power = None if mark_of(item) else item.sup
    fence = cursor.fence(ROUND)
    bound = _bound(writer, item)
    if item.text in ("e", "pi") and item.sub is None and not (bound or _is_decorated(item)):
        if fence and power is None and is_atom(fence.parts[0]):
            raise Unread(f"{item.text}(..) may be a function or a product")
        return writer.raised(item.text, power)
    if not (bound or writer.is_printed or is_declared(writer, item)):
        _refuse_scripts(writer, item)
    indices = [] if bound else _indices(writer, item)
    label = writer.names.label(item, None if indices else item.sub)
    if fence and _is_call(writer, item, fence, bound, label):
        if power is not None:
            raise Unread(f"{label}^k(..) may be a power, an iterate or an inverse")
        cursor.take()
        return writer.scripted(_call(writer, item, label, indices, fence, bound), fence)
    _refuse_non_number(writer, item, label, cursor, bound)
    if bound:
        return writer.raised(bound.placeholder, power)
    return writer.raised(_value(writer, item, label, indices), power)


def _refuse_scripts(writer: Writer, item: Item) -> None:
    sub = item.sub or ()
    if item.sup and not mark_of(item) and letter_of(item)[:-1] in writer.names.sorts.indexed:
        label = whole_label(writer, item) or item.text
        raise Unread(f"a superscript of {label} may be an index: if not, say `real {label}`")
    if len(sub) == 1 and sub[0].is_fence(ROUND):
        raise Unread("a subscript in brackets may be an index or a rank")
    if item.text.partition("_")[2] in writer.bound:
        raise Unread("an upright subscript may be an index or part of the name")
    is_index = shape(sub) in ("", "0", "1") or (is_numeral(item.sup or ()) and _varies(writer, sub))
    if item.text in ("A", "C") and item.sup and not (mark_of(item) or is_index):
        raise Unread(rf"{item.text}_n^k may be a power or a count: write \binom{{n}}{{k}}")


def _varies(writer: Writer, scripts: Row) -> bool:
    stems = stems_in(scripts)
    return not (stems.isdisjoint(writer.bound) and stems.isdisjoint(writer.ended))


def _is_decorated(item: Item) -> bool:
    return bool(item.accent or item.primes or mark_of(item)) or item.font in ("bold", "script")


def _bound(writer: Writer, item: Item) -> Use | None:
    key = binding_key(item)
    if key in writer.ended and key not in writer.bound:
        raise Unread(f"{item.text} stands after the end of its sum or supremum: add brackets")
    return writer.bound.get(key)


def _refuse_words(writer: Writer, item: Item, cursor: Cursor) -> None:
    names = writer.names
    if len(item.run) > 1 and item.run != "text":
        known = {*names.usage.letters, *names.context.shapes, *writer.bound, "e"}
        if item.run in _DIFFERENTIALS and "d" not in known and "c" not in names.usage.spellings:
            raise Unread(rf"{item.run} may be a differential or a product: write \cdot")
        is_initials = item.run.isupper() and not set(item.run) & (known | set("XYZ"))
        if is_initials or (len(item.run) > 2 and not known.issuperset(item.run)):
            raise Unread(rf"{item.run} may be a word or a product: write \mathrm{{..}} or \cdot")
    if item.text.lower().startswith(("arg", "lim")):
        raise Unread("it takes a limit" if item.text[0] == "l" else "it has an argmin or an argmax")
    is_operator = item.font == "upright" and item.text != "e" and not _declared(writer, item)
    if item.font == "operator" or (is_operator and cursor.at_factor() and not cursor.fence(ROUND)):
        raise Unread(f"{item.text} is an operator that is not read here")
    if item.font == "double" or not item.text[0].isalpha():
        raise Unread(rf"\mathbb{{{item.text}}} is not read here")


def _indices(writer: Writer, item: Item) -> list[Row]:
    """The subscripts that are indices. There are none if the subscript is part of the name."""
    if not item.sub or _declared(writer, item):
        return []
    names, letters = writer.names, [x for x in items_in(item.sub) if x.kind == "name"]
    varies = _varies(writer, item.sub)
    pieces = listed(item.sub)
    if len(pieces) == 1 and len(item.sub) > 1 and all(x.kind == "name" for x in item.sub):
        is_word = not varies and not {x.text for x in letters} <= set("ijk")
        pieces = [] if is_word else [(x,) for x in item.sub]
    elif _is_pair(writer, item):
        pieces = [(x,) for x in item.sub]
    if varies:
        return pieces
    if not all(x.font in ("", "greek") for x in letters) or any(x.kind == "frac" for x in item.sub):
        return []
    family = names.context.shape_of(names.label(item))
    is_family = family in (Shape("sequence", len(pieces)), Shape("function", len(pieces)))
    is_ours = writer.is_printed and not (item.text.isupper() and shape(item.sub) == "n")
    is_plain = not any(x.is_sign(r"\infty") for x in item.sub)
    is_indexed = stem_of(item) in names.usage.indexed and len(letters) <= len(item.sub)
    return pieces if is_plain and (is_family or is_ours or is_indexed) else []


def _is_pair(writer: Writer, item: Item) -> bool:
    """Whether the subscript is a row and a column, as in `X_{1j}`."""
    has_pairs = any(stem_of(item) in h.paired for h in (writer.names.usage, *writer.around))
    return has_pairs and are_side_by_side(item.sub or ())


def _may_be_two(item: Item, index: Row) -> bool:
    """Of the products, only the even or odd terms of a sequence are common, as in `x_{2k+1}`."""
    is_double = shape(index[:2]) in ("2 k", "2 m", "2 n") and item.text[0].islower()
    pairs = list(pairwise(index))[is_double:]
    return any(a.kind != "sign" and b.kind != "sign" and not _is_applied(a, b) for a, b in pairs)


def _is_applied(name: Item, fence: Item) -> bool:
    return name.kind == "name" and fence.is_fence(ROUND) and is_atom(fence.parts[0])


def _is_call(writer: Writer, item: Item, fence: Item, bound: Use | None, label: str) -> bool:
    if writer.is_printed:
        return item.sup is None
    if bound:
        return bound.shape.kind == "member" or bound.is_applied
    if declared := writer.names.context.shape_of(label):
        return declared.kind in ("function", "member")
    if listed(fence.parts[0])[1:] or (item.font in ("upright", "script") and item.text != "e"):
        return True
    is_call = _is_call_by_usage(writer, item, fence)
    if is_call is None:
        raise Unread(
            f"{label}(..) may be a function or a product:"
            rf" write \cdot, or declare `function {label}`"
        )
    return is_call


def _is_call_by_usage(writer: Writer, item: Item, fence: Item) -> bool | None:
    """The formula decides, then the text around it, then the letter. None, if nothing does."""
    (inside,), key, usage = fence.parts, key_of(item), writer.names.usage
    if key in usage.numbers or item.text in tuple("XYZ"):
        return None if is_atom(inside) else False
    if key in usage.applied or item.text in _ORDERS:
        return True
    if item.sup is not None and not mark_of(item):
        may_be_inverse = shape(item.sup) == "- 1" and item.text not in _NUMBER_LETTERS
        return may_be_inverse or item.text in _FUNCTION_LETTERS
    if fence.sup is None and all(x.kind in ("name", "number") for x in inside):
        return True
    for wider in writer.around:
        if (key in wider.applied) != (key in wider.numbers):
            return key in wider.applied
    if item.text in _FUNCTION_LETTERS:
        return True
    is_number = item.text in _NUMBER_LETTERS or (item.sub and item.text in _WEIGHT_LETTERS)
    return False if is_number and not any(key in wider.applied for wider in writer.around) else None


def _call(
    writer: Writer, item: Item, label: str, indices: list[Row], fence: Item, bound: Use | None
) -> str:
    arguments = [
        *map(writer.integer, indices),
        *(argument(writer, a) for a in listed(fence.parts[0])),
    ]
    if bound:
        return f"{bound.placeholder}({', '.join(arguments)})"
    if not writer.names.context.shape_of(label):
        if item.text in _ORDERS and not listed(fence.parts[0])[1:]:
            raise Unread("it states an order of growth")
        if item.primes:
            raise Unread(f"{label}(..) may be a derivative")
    use = _used(writer, item, label, Shape("function", len(arguments)))
    return f"{use.placeholder}({', '.join(arguments)})"


def argument(writer: Writer, row: Row) -> str:
    """A whole argument may be what no number is: a function, or the name of a set."""
    if not is_name(row) or (row[0].text in ("e", "pi") and row[0].is_bare):
        return writer.number(row)
    (item,) = row
    if item.font == "script" and not _bound(writer, item):
        if item.sup and not (mark_of(item) or item.sup[0].is_fence(ROUND)):
            raise Unread("it has a power of a set")
        _refuse_bound_in_name(writer, (*(item.sub or ()), *(item.sup or ())))
        return _used(writer, item, writer.names.label(item, item.sub), NUMBER).placeholder
    if (item.sup is None or mark_of(item)) and not _bound(writer, item):
        _refuse_words(writer, item, Cursor(()))
        indices = _indices(writer, item)
        return _value(
            writer, item, writer.names.label(item, None if indices else item.sub), indices
        )
    return writer.number(row)


def _refuse_non_number(
    writer: Writer, item: Item, label: str, cursor: Cursor, bound: Use | None
) -> None:
    if bound or writer.names.context.shape_of(label):
        return
    key, usage, after = key_of(item), writer.names.usage, cursor.next
    if item.font == "script":
        raise Unread("it speaks of a set")
    if key in usage.applied:
        raise Unread(f"{label} is both a function and a number here")
    if after is not None and after.kind == "name" and not writer.is_printed:
        is_function = any(key_of(after) in wider.applied for wider in writer.around)
        acts = item.text.isupper() and is_function and after.text in _FUNCTION_LETTERS
        if acts or item.text in ("P", "E", "Delta"):
            raise Unread(rf"{label} may be an operator on what follows: write brackets or \cdot")
    if after is not None and after.is_fence("[ ]") and is_atom(after.parts[0]):
        raise Unread(f"{label}[..] may be an index or a product")


def _value(writer: Writer, item: Item, label: str, indices: list[Row]) -> str:
    if not indices:
        return _used(writer, item, label, NUMBER).placeholder
    family = writer.names.context.shape_of(label)
    variables = [writer.bound.get(stem_of(row[0])) if is_name(row) else None for row in indices]
    is_real = any(
        v and not (v.is_integer or (not v.domain and v.letter in "ijklmn")) for v in variables
    )
    if is_real or (family and family.kind == "function"):
        use = _used(writer, item, label, Shape("function", len(indices)))
        return f"{use.placeholder}({', '.join(argument(writer, row) for row in indices)})"
    if not writer.is_printed and any(_may_be_two(item, row) for row in indices):
        raise Unread("a subscript may be two indices or a product: write a comma")
    use = _used(writer, item, label, Shape("sequence", len(indices)))
    writer.names.require_one(f"count of indices on {label}", str(len(indices)))
    use.domain = use.domain or (variables[0].domain if variables[0] else "")
    return f"{use.placeholder}[{', '.join(map(writer.integer, indices))}]"


def _used(writer: Writer, item: Item, label: str, used: Shape) -> Use:
    use = writer.names.use(label, used, item)
    use.is_averaged |= writer.averages > 0
    use.is_seen_outside |= not writer.averages
    if writer.may_be_averaged:
        writer.names.not_random.append((use, "it is not clear how far E reaches: add brackets"))
    has_size = any(x.text == "n" and "n" not in writer.bound for x in item.sub or ())
    is_model = item.text in ("f", "g", "h", "eta", "L", "R", "A") or used.kind == "function"
    use.is_estimate |= item.accent in ("hat", "bar") or (has_size and is_model)
    return use
