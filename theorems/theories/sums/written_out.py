"""A sum, a product, an extreme or a for-all over a few indices, term by term."""

from collections.abc import Iterable

from theorems.terms.binding import apply
from theorems.terms.term import ONE, TRUE, ZERO, Term, make, number

JOINS = {"forall": "and", "sum": "add", "prod": "mul", "sup": "max", "inf": "min"}
_EMPTY = {"forall": TRUE, "sum": ZERO, "prod": ONE}


def is_over_a_range(term: Term) -> bool:
    return term.op in JOINS and term.args[0].op == "range"


def written_out(term: Term, indices: Iterable[int]) -> Term | None:
    """None for the extreme of nothing."""
    parts = [apply(term.args[1], number(i)) for i in indices]
    if parts[1:]:
        return make(JOINS[term.op], *parts)
    return parts[0] if parts else _EMPTY.get(term.op)
