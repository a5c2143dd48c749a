"""Covering numbers, under the distance mean |u_i - v_i|, with closed balls centered anywhere.

`covering(F, f -> vector, r)` has a value when there is a vector and an index, r > 0 and the vectors
are bounded. Otherwise it is -1. `center(F, f -> vector, r, j, i)` is coordinate i of center j
of a least cover, which is fixed by the set of vectors and r.
"""

from collections.abc import Callable

from theorems.terms.binding import apply
from theorems.terms.formulas import (
    Instance,
    every,
    integers,
    le,
    lt,
    member,
    no,
    nonempty,
    over,
    require,
    schema,
    variable,
)
from theorems.terms.term import Term, element_sort, make


def parts_of(covering: Term) -> tuple[Term, Term, Callable[[Term, Term], Term], Term]:
    """The members, the indices, a member's value at an index, and the radius."""
    require(covering.op == "covering", "expected a covering number")
    members, vectors, radius = covering.args
    f = variable(element_sort(members))
    vector = apply(vectors, f)
    require(vector.op == "vector" and f.data not in vector.args[0].symbols, "one range of indices")
    return members, vector.args[0], lambda f, i: apply(apply(vectors, f).args[1], i), radius


def _is_near(covering: Term, f: Term, count: Term, center: Callable[[Term, Term], Term]) -> Term:
    """That f's vector is within the radius of center j, for some j in 1..count."""
    _, indices, value, radius = parts_of(covering)

    def distance(j: Term) -> Term:
        total = over("sum", indices, lambda i: make("abs", value(f, i) - center(j, i)), "i")
        return total / make("card", indices)

    return no(every(make("range", 1, count), lambda j: lt(radius, distance(j)), "j"))


@schema
def cover_exists(covering: Term, bounds: Term) -> Instance:
    """Vectors with each coordinate i within bounds(i) have a covering number at any radius > 0."""
    members, indices, value, radius = parts_of(covering)

    def is_bounded(i: Term) -> Term:
        return every(members, lambda f: le(make("abs", value(f, i)), apply(bounds, i)), "f")

    conditions = [nonempty(members), nonempty(indices), lt(0, radius)]
    return [*conditions, every(indices, is_bounded, "i")], make("defined", covering)


@schema
def cover_size(covering: Term) -> Instance:
    """A covering number that has a value is at least 1."""
    parts_of(covering)
    return [make("defined", covering)], le(1, covering)


@schema
def covered(covering: Term, f: Term) -> Instance:
    """Every member is within the radius of one of the centers."""
    near = _is_near(covering, f, covering, lambda j, i: make("center", *covering.args, j, i))
    return [make("defined", covering), member(f, covering.args[0])], near


@schema
def least_cover(covering: Term, count: Term, centers: Term) -> Instance:
    """The covering number is at most `count`, if the centers(j, i) for j in 1..count cover."""
    members = parts_of(covering)[0]
    integers(count)

    def is_covered(f: Term) -> Term:
        return _is_near(covering, f, count, lambda j, i: apply(centers, j, i))

    return [make("defined", covering), every(members, is_covered, "f")], le(covering, count)
