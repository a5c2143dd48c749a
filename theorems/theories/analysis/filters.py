"""Where a limit is taken: over a set D of reals, as a function g on it grows without bound.

g is x toward oo, -x toward -oo, and 1/abs(x - a) toward a point a, where it is 0 at a itself. So
one statement of each law covers all these limits.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from theorems.terms.binding import apply, mentions_first, shift
from theorems.terms.formulas import both, eq, function, no
from theorems.terms.term import INFINITY, TRUE, Sort, Term, make

if TYPE_CHECKING:
    from theorems.kernel.meaning import Meaning

_X = Term("bound", (), 0)
UPWARD, DOWNWARD = (Term("lambda", (g,), None, "x") for g in (_X, -_X))


def toward(target: Term) -> Term:
    if target in (INFINITY, -INFINITY):
        return UPWARD if target == INFINITY else DOWNWARD
    point = shift(target, 1)
    return Term("lambda", (make("if", eq(_X, point), 0, 1 / make("abs", _X - point)),), None, "x")


def target_of(growing: Term) -> Term | None:
    """The inverse of `toward`."""
    if growing in (UPWARD, DOWNWARD):
        return INFINITY if growing == UPWARD else -INFINITY
    match growing.args[0]:
        case Term("if", (Term("eq", (_, point)), _, _)) if not mentions_first(point):
            if toward(shift(point, -1)) == growing:
                return shift(point, -1)
    return None


def slopes(f: Term, x: Term) -> Term:
    """Those of the chords from a point, whose limit there is the derivative."""
    return function(Sort.REAL, lambda y: (apply(f, y) - apply(f, x)) / (y - x), "y")


def is_defined(meaning: Meaning, term: Term) -> Term:
    """That the set and the growing function of a limit have values."""
    domain, _, growing = term.args
    if growing in (UPWARD, DOWNWARD):
        return meaning.defined(domain)
    if (point := target_of(growing)) is not None:
        return both(meaning.defined(domain), meaning.defined(point))
    return both(meaning.defined(domain), meaning.for_all(domain, growing, meaning.defined))


def read(meaning: Meaning, term: Term, body: Callable[[Term], Term]) -> tuple[Term, Term, Term]:
    """The three arguments in the kernel's terms, with the second read by `body`."""
    domain, function, growing = term.args
    each = meaning.under(domain, function, body)
    return meaning.value(domain), each, meaning.under(domain, growing, meaning.value)


def eventually(meaning: Meaning, term: Term, body: Callable[[Term], Term]) -> Term:
    arguments = read(meaning, term, body)
    is_always = arguments[1].args[0] == TRUE
    return both(is_defined(meaning, term), TRUE if is_always else make("eventually", *arguments))


def often(meaning: Meaning, term: Term, body: Callable[[Term], Term]) -> Term:
    never = make("eventually", *read(meaning, term, lambda t: no(body(t))))
    return both(is_defined(meaning, term), no(never))
