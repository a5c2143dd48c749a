"""Factors side by side, and what only looks like a product."""

from theorems.notation.latex.items import Item, Row, is_numeral, shape
from theorems.notation.latex.tokens import Unread

# Each factor with the operator before it, which is empty for the first.
Factors = list[tuple[str, str]]


def joined(factors: Factors) -> str:
    text = "".join(sign + factor for sign, factor in factors)
    return f"({text})" if factors[1:] else text


def require_product(row: Row, place: int, last_operator: str) -> None:
    """The item at `place` follows a factor with no sign between them."""
    before, item = row[place - 1], row[place]
    if last_operator == "/":
        raise Unread(r"a/bc has two readings: write a/(bc), or use \frac")
    if item.kind == "number" and not _are_powers(before, item):
        raise Unread(rf"{item.text} follows a factor without a sign: write \cdot, or braces")
    if is_numeral((before,)) and item.kind == "frac" and all(map(is_numeral, item.parts)):
        raise Unread(r"a number before a fraction may be added or multiplied: write + or \cdot")
    if is_numeral((before,)) and _is_exponent(row[place : place + 3]):
        raise Unread(r"1e-3 has two readings: write 10^{-3}, or put spaces around the sign")
    if shape(before.sup) == "-" and not item.is_spaced:
        raise Unread("an exponent lacks its braces: write e^{-x}")


def _are_powers(before: Item, number: Item) -> bool:
    """As in `x 2^n` and `2^n 3^n`. In `2^1 0^n`, braces may have been forgotten."""
    is_closed = before.kind != "number" or not is_numeral(before.sup or (before,))
    return is_closed and not number.is_bare


def _is_exponent(row: Row) -> bool:
    if len(row) < 3 or any(item.is_spaced for item in row):
        return False
    return shape(row[:2]).lower() in ("e -", "e +") and is_numeral(row[2:])


def refuse_transposes(product: Row) -> None:
    """In `x' A x` and `x^t x`, the marked letter comes back unmarked."""
    marked: set[str] = set()
    for item in (item for item in product if item.kind == "name"):
        if item.text in marked and not item.primes and item.sup is None:
            raise Unread(r"it may have a transpose: write \langle u, v \rangle")
        if item.sub is None and (item.primes or shape(item.sup) in ("t", "uprightt")):
            marked.add(item.text)
