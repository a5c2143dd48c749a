"""The terms that the empirical risk stands for."""

from theorems.library.outputs import Computation, Place
from theorems.library.patterns import as_mean, as_sum, draws_in
from theorems.numbers import Real
from theorems.terms.term import Term

_LONGEST = 2000


def empirical_risk(term: Term) -> Computation | None:
    """A mean of n terms, or a sum of n random ones, which is n times their mean."""
    mean = as_mean(term)
    found = mean or (as_sum(term) if any(True for _ in draws_in(term)) else None)
    if not found:
        return None

    def compute(at: Place) -> Real:
        losses = [at.number(found.body, i) for i in at.elements(found.indices, _LONGEST)]
        return at.output(at.check.call(losses), "the mean", 1 if mean else len(losses))

    return compute
