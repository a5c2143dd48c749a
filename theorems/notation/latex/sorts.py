"""Letters that may not be numbers, and what can be said of them all the same."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from theorems.notation.latex.items import Item, items_in
from theorems.notation.latex.tokens import Unread
from theorems.terms.statement import Statement
from theorems.terms.term import Term


class Kind(StrEnum):
    """From the least like a number to the most."""

    MATRIX = "a matrix"
    OTHER = "no real number"
    NONEMPTY = "a nonempty set"
    SET = "a set"
    VECTOR = "a vector"
    UNKNOWN = "said to be something that may be no number"
    UNSURE = "not said to be a number"
    RANDOM = "a random variable"
    REAL = "a real number"
    NUMBER = "a number"
    BOUNDED = "compared as a number is"

    @property
    def is_number(self) -> bool:
        return self in (Kind.RANDOM, Kind.REAL, Kind.NUMBER, Kind.BOUNDED)


def letter_of(item: Item) -> str:
    """Its last character tells `x_i`, which may be a coordinate, from `x`."""
    font = item.font if item.font in ("bold", "script") else ""
    return f"{item.text}{font}{'_' if item.sub else ' '}"


@dataclass(frozen=True)
class Sorts:
    """What a document says of its letters. `indexed` are those whose superscript is an index."""

    kinds: Mapping[str, Kind]
    indexed: frozenset[str] = frozenset()
    capitals: Kind | None = None  # of those on which it says nothing
    has_sizes: bool = False  # whether it uses bars for something else than an absolute value

    def of(self, item: Item) -> Kind | None:
        letter = letter_of(item)
        if letter in self.kinds:
            return self.kinds[letter]
        indices = [x.text for x in items_in(item.sub or ()) if x.kind != "sign"]
        whole = self.kinds.get(letter[:-1] + " ")
        pair = "".join(indices)
        # Without the matrix, A_{12} may be a block.
        is_entry = len(pair) == 2 and (whole == Kind.MATRIX or not (whole or pair.isdigit()))
        if is_entry or (whole == Kind.VECTOR and set(indices) <= set("ijk")):
            return None
        is_capital = item.text[0].isupper() and item.font in ("", "greek", "bold")
        return whole or (self.capitals if is_capital else None)


NO_SORTS = Sorts({})
_LINEAR = ("eq", "add", "neg", "sum", "lambda", "forall", "E", "and")
# Only a number is divided by, or stands under one of these.
_SCALAR = ("div", "log", "sqrt", "floor", "ceil", "max", "min")


def require_numbers(statement: Statement, kinds: Mapping[str, Kind]) -> None:
    """Refuse a statement that treats as a real number what may be none."""
    (claim,) = statement.unfolded.conclusions
    terms = [*statement.conclusions, claim, *statement.unfolded.hypotheses]
    for kind in (Kind.MATRIX, Kind.OTHER, Kind.NONEMPTY, Kind.SET, Kind.VECTOR):
        names = {name for name in kinds if kinds[name] == kind}
        for term in terms if names else ():
            if found := _computed(term, names, kind in (Kind.MATRIX, Kind.VECTOR)):
                raise Unread(f"{min(found)} is {kind}: if not, say `real {min(found)}`")
    unknown = {name for name in kinds if kinds[name] == Kind.UNKNOWN}
    if unsure := {name for name in kinds if kinds[name] in (Kind.UNSURE, Kind.MATRIX)} | unknown:
        _require_any_reading(claim, unsure, unknown)


def _require_any_reading(claim: Term, unsure: set[str], unknown: set[str]) -> None:
    """Refuse a claim that would say something else if these names were matrices or sets."""
    for term in claim.subterms():
        if term.op in _SCALAR:
            unsure = unsure - _held(
                term.args[-1:], unsure - unknown if term.op == "sqrt" else unsure
            )
    for term in claim.subterms():
        found = sorted(_held([term], unsure))
        sets = [x for x in found if x in unknown or (x[0].isupper() and x[0] not in "XYZ")]
        if (
            term.op == "abs"
            and sets
            and (unknown & {*sets} or _held([term], _names(term)) <= unsure)
        ):
            listing = ", ".join(found)
            raise Unread(f"its bars may give the size of a set: if not, say `real {listing}`")
        is_product = term.op in ("pow", "exp", "prod") or (term.op == "mul" and _meet(term, unsure))
        if is_product and found[1:] and (claim.op == "eq" or found[1][0].isupper()):
            listing = ", ".join(found)
            raise Unread(f"it may multiply matrices or vectors: if not, say `real {listing}`")


def _names(term: Term) -> set[str]:
    return {symbol.name for symbol in term.symbols}


def _held(terms: Iterable[Term], names: set[str]) -> set[str]:
    """Those of `names` that give their value to a term, and not only to an unknown function."""
    found: set[str] = set()
    for term in terms:
        if term.op == "symbol":
            found |= {term.data.name} & names
        elif not names.isdisjoint(_names(term)):
            found |= _held(term.args, names)
    return found


def _meet(product: Term, names: set[str]) -> bool:
    return sum(bool(_held([factor], names)) for factor in product.args) > 1


def _computed(term: Term, names: set[str], is_linear: bool) -> set[str]:
    """The names that it computes with. With `is_linear`, sums and multiples do not count."""
    found = _held([term], names)
    if not found or not is_linear:
        return found
    is_multiple = (term.op == "mul" and not _meet(term, names)) or (
        term.op == "div" and not _held(term.args[1:], names)
    )
    if term.op == "symbol":
        return set()
    if term.op not in _LINEAR and not is_multiple:
        return found
    return set().union(*(_computed(arg, names, True) for arg in term.args))
