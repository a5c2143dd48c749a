"""What a set that is written out contains."""

from theorems.terms.formulas import Instance, contains, iff, schema
from theorems.terms.term import Term, make


@schema
def membership(element: Term, domain: Term) -> Instance:
    """An instance of a result about any set S has `x in S` as it stands."""
    return [], iff(make("in", element, domain), contains(domain, element))
