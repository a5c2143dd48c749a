"""Inner products. Each real codes exactly one vector of a real inner product space."""

from theorems.terms.binding import apply
from theorems.terms.formulas import Instance, Refused, eq, over, schema
from theorems.terms.term import Term, make


def inner(u: Term, v: Term) -> Term:
    return make("inner", u, v)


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
