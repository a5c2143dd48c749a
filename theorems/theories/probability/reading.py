"""Which random variables a term reads at an outcome, as a condition on their indices."""

from collections.abc import Callable

from theorems.terms.binding import apply
from theorems.terms.formulas import both, either, eq, every, member, no, require
from theorems.terms.functions import is_integer
from theorems.terms.term import (
    FALSE,
    INTEGERS,
    ONE,
    OUTCOMES,
    REALS,
    TRUE,
    Sort,
    Term,
    element_sort,
    make,
)
from theorems.theories.covers import COVERS

SINGLE = make("range", ONE, ONE)
OVER_OUTCOMES = ("E", "integrable", "independent", "identical")


def each_read(term: Term, outcome: Term, wanted: Callable[[Term], Term]) -> Term:
    """That `wanted` holds of every variable, such as X[i], that `term` can read at `outcome`.

    The set of reads must not depend on the outcome, so no index may, and a domain that does is
    replaced by all numbers. A conditional mean reads what it is conditioned on.
    """

    def walk(node: Term, domain: Term = REALS) -> Term:
        if outcome.data not in node.symbols:
            return TRUE
        if node.op == "lambda":
            if outcome.data in domain.symbols:
                domain = INTEGERS if element_sort(domain) == Sort.INTEGER else REALS
            return _every_used(domain, lambda x: walk(apply(node, x)), node.hint)
        if node.op == "symbol" and outcome in node.args:
            indices = node.args[:-1]
            fixed = all(is_integer(i) and outcome.data not in i.symbols for i in indices)
            return wanted(node) if fixed and len(indices) <= 1 else FALSE
        args = node.args
        if node.op == "E" and args[2:] == (outcome,):
            args = (*args[:2], apply(args[1], outcome))
        if node.op in ("forall", "sum", "prod", "sup", "some", "vector", "sequence", *COVERS):
            return both(walk(args[0]), walk(args[1], args[0]), *map(walk, args[2:]))
        require(node != outcome, "an outcome stands outside any variable")
        inner = OUTCOMES if node.op in OVER_OUTCOMES else REALS
        return both(*(walk(arg, inner) for arg in args))

    return walk(term)


def _every_used(domain: Term, body: Callable[[Term], Term], hint: str) -> Term:
    """A for-all, or just its body if that does not use the variable, which says no less."""
    formula = every(domain, body, hint)
    return formula if formula == TRUE or formula.args[1].args[0].loose else formula.args[1].args[0]


def _holds(entry: Term, read: Term) -> Term:
    """That `entry`, a variable or a vector of variables, has `read` among its values."""
    indices, read_at = read.args[:-1], read.args[-1]
    match entry:
        case Term("symbol", (*at, outcome), symbol) if (symbol, outcome) == (read.data, read_at):
            if any(read_at.data in i.symbols for i in at):
                return FALSE
            return both(*(eq(i, j) for i, j in zip(at, indices, strict=True) if i != j))
        case Term("tuple", entries):
            return either(*(_holds(part, read) for part in entries))
        case Term("vector", (domain, each)) if read_at.data not in domain.symbols:
            if domain == SINGLE:
                return _holds(apply(each, ONE), read)
            if indices:
                return both(member(indices[0], domain), _holds(apply(each, indices[0]), read))
    return FALSE


def among(sources: Term, read: Term) -> Term:
    """That `read` is one of the values that `sources` gives at the same outcome."""
    return _holds(apply(sources, read.args[-1]), read)


def groups_of(law: Term, outcome: Term) -> tuple[Term, ...]:
    """The vectors of draws that an `independent` or `identical` formula speaks of."""
    draws = apply(law.args[0], outcome)
    vectors = draws.op == "tuple" and all(group.op == "vector" for group in draws.args)
    require(vectors and all(outcome.data not in g.args[0].symbols for g in draws.args), "not a law")
    return draws.args


def apart(independent: Term, first: Term, second: Term) -> Term:
    """That two reads belong to different draws of an `independent` formula."""
    require(independent.op == "independent", "expected independence")

    def places(read: Term) -> list[tuple[int, Term, Term]]:
        groups = enumerate(groups_of(independent, read.args[-1]))
        found = [(k, group, _holds(group, read)) for k, group in groups]
        return [
            (k, ONE if g.args[0] == SINGLE else read.args[0], c) for k, g, c in found if c != FALSE
        ]

    def different(k: int, i: Term, m: int, j: Term) -> Term:
        return TRUE if k != m else FALSE if i == j else no(eq(i, j))

    pairs = ((a, b) for a in places(first) for b in places(second))
    return either(
        *(both(here, there, different(k, i, m, j)) for (k, i, here), (m, j, there) in pairs)
    )
