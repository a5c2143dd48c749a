"""What it is for a variable to have a density."""

from theorems.terms.binding import apply
from theorems.terms.formulas import Instance, both, eq, function, require, schema
from theorems.terms.term import Term, element_sort, make
from theorems.theories.probability.means import integrable
from theorems.theories.probability.rules import mean


@schema
def mean_by_density(law: Term, f: Term) -> Instance:
    """If X has the density p, then E f(X) is the sum of f p."""
    require(law.op == "has_density", "expected a density")
    variable, domain, p = law.args
    average = mean(lambda w: apply(f, apply(variable, w)))
    weighted = function(element_sort(domain), lambda x: apply(f, x) * apply(p, x), f.hint)
    require(domain.op == "range", "expected a range")
    return [law], both(integrable(average), eq(average, make("sum", domain, weighted)))
