"""How a term uses its bound variables. These facts hold in every world, so they are cached."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

from theorems.terms.binding import apply, transform
from theorems.terms.term import RELATIONS, ZERO, Symbol, Term, is_evaluation, number

# The values of the bound variables, innermost first.
Scope = tuple[Any, ...]
remembered = lru_cache(maxsize=8192)


@remembered
def loose(term: Term) -> tuple[int, ...]:
    """The enclosing binders that `term` refers to."""
    if not term.loose:
        return ()
    if term.op == "bound":
        return (term.data,)
    found = sorted({index for arg in term.args for index in loose(arg)})
    return tuple([index - 1 for index in found if index] if term.op == "lambda" else found)


def values_read(term: Term, scope: Scope) -> Scope:
    return tuple([scope[index] for index in loose(term)])


def is_bound(term: Term, index: int) -> bool:
    return term.op == "bound" and term.data == index


def is_read(term: Term) -> bool:
    """Whether `term` is the value of a random variable."""
    return term.op == "symbol" and term.data.is_random


def is_member_value(term: Term) -> bool:
    """Whether `term` is f(z), for a member f of a class and one point z."""
    return term.op == "symbol" and is_evaluation(term.data) and len(term.args) == 2


@remembered
def only_looked_up(term: Term, index: int) -> bool:
    """Whether a bound variable occurs only as a whole argument of tables."""
    if index not in loose(term):
        return True
    is_table = term.op == "symbol" and not term.data.is_random
    if is_table and is_evaluation(term.data) and index in loose(term.args[0]):
        return False  # it picks the member, and not the point
    inner = index + (term.op == "lambda")
    return term.op != "bound" and all(
        (is_table and arg.op == "bound") or only_looked_up(arg, inner) for arg in term.args
    )


@remembered
def compared_draws(term: Term, index: int) -> frozenset[str] | None:
    """The random names that a bound variable is compared with, if it occurs in no other way."""
    if index not in loose(term):
        return frozenset()
    for own, other in (term.args, term.args[::-1]) if term.op in RELATIONS else ():
        if is_bound(own, index) and is_read(other) and index not in loose(other):
            return frozenset([other.data.name])
    parts = [compared_draws(arg, index + (term.op == "lambda")) for arg in term.args]
    if term.op == "bound" or None in parts:
        return None
    return frozenset(name for part in parts for name in part or ())


@remembered
def only_indexes(term: Term, index: int) -> bool:
    """Whether a bound variable occurs only as the whole index of random variables."""
    if index not in loose(term):
        return True
    if is_read(term):
        return is_bound(term.args[0], index)
    inner = index + (term.op == "lambda")
    return term.op != "bound" and all(only_indexes(arg, inner) for arg in term.args)


def offset_from(term: Term, index: int) -> Term | None:
    """The closed term that `term` adds to a bound variable, as n in `n + i`."""
    if is_bound(term, index):
        return ZERO
    varying = [arg for arg in term.args if arg.loose]
    if term.op != "add" or len(varying) != 1 or (inner := offset_from(varying[0], index)) is None:
        return None
    return term.with_args(tuple(inner if arg.loose else arg for arg in term.args))


@remembered
def without_constants(term: Term, tables: frozenset[str]) -> Term:
    """With 0 for each entry `a[i]` of these constant sequences, which says nothing of i."""

    def visit(node: Term, _: int) -> Term | None:
        is_entry = node.op == "symbol" and node.data.name in tables and len(node.args) == 1
        return ZERO if is_entry and node.args[0].op == "bound" else None

    return transform(term, visit) if tables else term


@remembered
def reads_only_at(term: Term, outcome: int, index: int) -> bool:
    """Whether the outcome is read only at a bound variable, or at a fixed distance from it."""
    if outcome not in loose(term):
        return True
    if is_read(term):
        return len(term.args) == 2 and offset_from(term.args[0], index) is not None
    under = term.op == "lambda"
    return term.op != "bound" and all(
        reads_only_at(arg, outcome + under, index + under) for arg in term.args
    )


@remembered
def by_member_value(
    term: Term, member: int, levels: tuple[Fraction, Fraction]
) -> tuple[tuple[Term, ...], Term, Term] | None:
    """If the member occurs only as one f(z): its arguments, and `term` with each level for it."""
    found: set[tuple[Term, ...]] = set()

    def fixed(value: Fraction) -> Term:
        def visit(node: Term, depth: int) -> Term | None:
            if depth or member not in loose(node):
                return node
            if node.op == "symbol" and is_evaluation(node.data) and is_bound(node.args[0], member):
                found.add(node.args[1:])
                return number(value)
            return None

        return transform(term, visit)

    low, high = map(fixed, levels)
    if len(found) != 1 or any(member in loose(part) for part in (low, *next(iter(found)))):
        return None
    return found.pop(), low, high


def with_names(term: Term, roots: tuple[Term, ...]) -> Term | None:
    """A subterm of `roots` with its bound variables named as the author named them."""
    seen: set[Term] = set()
    pending: list[tuple[Term, tuple[str, ...]]] = [(root, ()) for root in roots]
    while pending:
        node, hints = pending.pop()
        if node == term:
            for _ in hints:
                node = Term("lambda", (node,))
            return apply(node, *(Symbol(hint or "x")() for hint in hints))
        if node not in seen and node.size > term.size:
            seen.add(node)
            inner = (*hints, node.hint) if node.op == "lambda" else hints
            pending.extend((arg, inner) for arg in node.args)
    return None
