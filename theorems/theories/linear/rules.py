"""Inner products. Each real codes exactly one vector of a real inner product space."""

from theorems.terms.binding import apply
from theorems.terms.formulas import Instance, Refused, both, eq, iff, le, over, schema
from theorems.terms.term import Term, make


def inner(u: Term, v: Term) -> Term:
    return make("inner", u, v)


@schema
def inner_symmetric(u: Term, v: Term) -> Instance:
    return [], eq(inner(u, v), inner(v, u))


@schema
def inner_linear(combination: Term, w: Term) -> Instance:
    """The inner product with w goes inside a sum, a multiple or a quotient. u/0 is the vector 0."""
    match combination:
        case Term("vadd", parts):
            expanded = make("add", *(inner(u, w) for u in parts))
        case Term("vneg", (u,)):
            expanded = -inner(u, w)
        case Term("vmul", (a, u)):
            expanded = a * inner(u, w)
        case Term("vdiv", (u, a)):
            expanded = inner(u, w) / a
        case Term("vsum", (Term("vector", (indices, f)),)):
            expanded = over("sum", indices, lambda i: inner(apply(f, i), w), f.hint)
        case _:
            raise Refused("expected a combination of vectors")
    return [], eq(inner(combination, w), expanded)


@schema
def norm_squared(u: Term) -> Instance:
    """The norm is the nonnegative root of inner(u, u), which therefore is nonnegative."""
    norm = make("norm", u)
    return [], both(le(0, norm), eq(norm**2, inner(u, u)))


@schema
def same_vector(u: Term, v: Term) -> Instance:
    """Two vectors are equal exactly when their difference has norm 0."""
    return [], iff(eq(u, v), eq(make("norm", make("vadd", u, make("vneg", v))), 0))
