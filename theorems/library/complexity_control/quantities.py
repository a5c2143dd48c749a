"""The penalty of structural risk minimization, as a term of a statement."""

from theorems.library.outputs import Computation, Place, Unsuited
from theorems.library.patterns import match
from theorems.numbers import Real
from theorems.terms.term import Term


def srm_penalty(term: Term) -> Computation | None:
    if not (found := match(term, "sqrt(8*V*log(e*n)/n)", "sqrt(8*V*(1 + log(n))/n)")):
        return None

    def compute(at: Place) -> Real:
        dimension, n = at.number(found["V"]), at.number(found["n"])
        if not (isinstance(n, int) and min(dimension, n) >= 1):
            raise Unsuited
        return at.output(at.check.call(dimension, n), "the penalty")

    return compute
