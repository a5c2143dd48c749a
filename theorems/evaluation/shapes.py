"""How a term uses its bound variables. These facts hold in every world, so they are cached."""

from functools import lru_cache
from typing import Any

from theorems.terms.binding import apply, transform
from theorems.terms.term import Symbol, Term, is_evaluation, number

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
def only_indexes(term: Term, index: int) -> bool:
    """Whether a bound variable occurs only as the whole index of random variables."""
    if index not in loose(term):
        return True
    if is_read(term):
        return is_bound(term.args[0], index)
    inner = index + (term.op == "lambda")
    return term.op != "bound" and all(only_indexes(arg, inner) for arg in term.args)


@remembered
def reads_only_at(term: Term, outcome: int, index: int) -> bool:
    """Whether the outcome is read only at the index that a bound variable holds."""
    if outcome not in loose(term):
        return True
    if is_read(term):
        return len(term.args) == 2 and is_bound(term.args[0], index)
    under = term.op == "lambda"
    return term.op != "bound" and all(
        reads_only_at(arg, outcome + under, index + under) for arg in term.args
    )


@remembered
def by_member_value(term: Term, member: int) -> tuple[Term, Term, Term] | None:
    """If the member occurs only as f(z) for one z: that z, and `term` with 0 and 1 for f(z)."""
    found: set[Term] = set()

    def fixed(value: int) -> Term:
        def visit(node: Term, depth: int) -> Term | None:
            if depth or member not in loose(node):
                return node
            if is_member_value(node) and is_bound(node.args[0], member):
                found.add(node.args[1])
                return number(value)
            return None

        return transform(term, visit)

    zero, one = fixed(0), fixed(1)
    if len(found) != 1 or any(member in loose(part) for part in (zero, *found)):
        return None
    return found.pop(), zero, one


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
