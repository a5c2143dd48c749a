"""Instances of a for-all, and induction."""

from theorems.terms.binding import apply
from theorems.terms.formulas import (
    Instance,
    both,
    every,
    implies,
    integers,
    le,
    member,
    require,
    schema,
)
from theorems.terms.term import Term


@schema
def specialize(universal: Term, element: Term) -> Instance:
    """What holds of all elements holds of one."""
    require(universal.op == "forall", "only a for-all can be specialized")
    domain, body = universal.args
    return [universal, member(element, domain)], apply(body, element)


@schema
def induction(claim: Term, start: Term, n: Term) -> Instance:
    """What holds at `start`, and passes from each k >= start to k + 1, holds at n >= start."""
    integers(start, n)

    def step(k: Term) -> Term:
        return implies(both(le(start, k), apply(claim, k)), apply(claim, k + 1))

    return [apply(claim, start), every(Term("integers"), step, "k"), le(start, n)], apply(claim, n)
