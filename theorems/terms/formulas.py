"""Formulas, and the table of rules that have side conditions."""

from collections.abc import Callable, Iterable
from itertools import count

from theorems.terms.binding import apply, bind
from theorems.terms.functions import is_integer, whole
from theorems.terms.term import (
    FALSE,
    INFINITY,
    OUTCOMES,
    TRUE,
    Operand,
    Sort,
    Symbol,
    Term,
    element_sort,
    make,
)


class Refused(Exception):
    """A proof is not accepted. The message says where it goes wrong."""


# What an instance of a schema says: if all the conditions hold, so does the result.
Instance = tuple[list[Term], Term]
Schema = Callable[..., Instance]
SCHEMAS: dict[str, Schema] = {}
# Starts the names that the kernel makes for itself. A proof may not use it.
PRIVATE = "?"
_numbers = count()


def schema(rule: Schema) -> Schema:
    SCHEMAS[rule.__name__] = rule
    return rule


def require(condition: bool, message: str) -> None:
    if not condition:
        raise Refused(message)


def integers(*terms: Term) -> None:
    require(all(map(is_integer, terms)), "this rule speaks of integers only")


def literal(term: Term) -> int:
    require(term.op == "number" and term.data.denominator == 1, "expected a written integer")
    return int(term.data)


def le(left: Operand, right: Operand) -> Term:
    return make("le", left, right)


def lt(left: Operand, right: Operand) -> Term:
    return make("lt", left, right)


def eq(left: Operand, right: Operand) -> Term:
    return make("eq", left, right)


def no(condition: Term) -> Term:
    return make("not", condition)


def nonzero(term: Term) -> Term:
    return no(eq(term, 0))


def _joined(op: str, conditions: Iterable[Term]) -> Term:
    parts = dict.fromkeys(p for c in conditions for p in (c.args if c.op == op else (c,)))
    if (absorbing := FALSE if op == "and" else TRUE) in parts:
        return absorbing
    return next(iter(parts)) if len(parts) == 1 else Term(op, tuple(parts))


def both(*conditions: Term) -> Term:
    return _joined("and", conditions)


def either(*conditions: Term) -> Term:
    return _joined("or", conditions)


def implies(condition: Term, consequence: Term) -> Term:
    return (
        consequence if TRUE in (condition, consequence) else make("implies", condition, consequence)
    )


def iff(left: Term, right: Term) -> Term:
    return both(make("implies", left, right), make("implies", right, left))


def variable(sort: Sort) -> Term:
    return Symbol(f"{PRIVATE}{next(_numbers)}", sort)()


def function(sort: Sort, body: Callable[[Term], Term], hint: str = "x") -> Term:
    x = variable(sort)
    return bind(x.data, body(x), hint)


def over(op: str, domain: Term, body: Callable[[Term], Term], hint: str = "x") -> Term:
    """A sum, product, supremum or for-all of `body` over `domain`."""
    return make(op, domain, function(element_sort(domain), body, hint))


def every(domain: Term, body: Callable[[Term], Term], hint: str = "x") -> Term:
    formula = over("forall", domain, body, hint)
    return TRUE if formula.args[1].args[0] == TRUE else formula


def exists(domain: Term, body: Callable[[Term], Term], hint: str = "x") -> Term:
    return no(over("forall", domain, lambda x: no(body(x)), hint))


def existential(term: Term) -> tuple[Term, Term] | None:
    """The set and the lambda of `exists x in D: A`, which is `not forall x in D: not A`."""
    match term:
        case Term("not", (Term("forall", (domain, Term("lambda", (Term("not", (body,)),)) as f)),)):
            return None if domain == OUTCOMES else (domain, f.with_args((body,)))
    return None


def member(element: Term, domain: Term) -> Term:
    """As `contains`, for a term that may stand for a variable over `domain`."""
    if element_sort(domain) == Sort.INTEGER:
        integers(element)
    require(element.op != "outcomes", "the outcomes are no set of reals")
    return contains(domain, element)


def contains(domain: Term, element: Term) -> Term:
    """That a set has an element. This defines each set that is written out."""
    match domain:
        case Term("range", (low, high)):
            return both(whole(element), le(low, element), le(element, high))
        case Term("onward", (low,)):
            return both(whole(element), le(low, element))
        case Term("integers"):
            return whole(element)
        case Term("listed", members):
            return either(*(eq(element, one) for one in members))
        case Term("filter", (base, condition)):
            return both(contains(base, element), apply(condition, element))
        case Term("image", (base, f)):
            return exists(base, lambda x: eq(element, apply(f, x)), f.hint)
        case Term("union" | "intersection", parts):
            join = either if domain.op == "union" else both
            return join(*(contains(part, element) for part in parts))
        case Term("subsets", (base,)):
            return every(element, lambda x: contains(base, x))
        case Term("sequences", (indices, values)):
            entries = over("sequence", indices, lambda i: make("entry", element, i), "i")
            inside = every(indices, lambda i: contains(values, make("entry", element, i)), "i")
            return both(eq(element, entries), inside)
        case Term("interval", (low, high), brackets):
            above, below = (le if side in "[]" else lt for side in brackets)
            return both(
                TRUE if low == -INFINITY else above(low, element),
                TRUE if high == INFINITY else below(element, high),
            )
        case Term("reals" | "outcomes"):
            return TRUE
    return make("in", element, domain)


def nonempty(domain: Term) -> Term:
    return no(make("forall", domain, Term("lambda", (FALSE,))))


def finite(domain: Term) -> Term:
    return make("finite", domain)
