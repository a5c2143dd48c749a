"""What it is for a variable to have a density."""

from theorems.terms.binding import apply
from theorems.terms.formulas import Instance, both, eq, function, iff, implies, require, schema
from theorems.terms.term import INTEGERS, Sort, Term, element_sort, make
from theorems.theories.analysis.filters import UPWARD
from theorems.theories.probability.means import integrable
from theorems.theories.probability.rules import mean


def _series(domain: Term, summand: Term) -> tuple[Term, Term, Term]:
    def up_to(n: Term) -> Term:
        return make("sum", make("range", *domain.args, n), summand)

    return INTEGERS, function(Sort.INTEGER, up_to, "N"), UPWARD


@schema
def mean_by_density(law: Term, f: Term) -> Instance:
    """If X has the density p, then E f(X) is the sum, the series or the integral of f p.

    The mean is finite just if the series converges absolutely, or the integral exists.
    """
    require(law.op == "has_density", "expected a density")
    variable, domain, p = law.args
    average = mean(lambda w: apply(f, apply(variable, w)))
    finite, sort = integrable(average), element_sort(domain)
    weighted = function(sort, lambda x: apply(f, x) * apply(p, x), f.hint)
    if domain.op == "range":
        return [law], both(finite, eq(average, make("sum", domain, weighted)))
    if domain.op == "onward":
        sizes = function(sort, lambda x: make("abs", apply(f, x)) * apply(p, x), f.hint)
        series = _series(domain, weighted)
        value = both(make("converges", *series), eq(average, make("lim", *series)))
        is_absolute = make("converges", *_series(domain, sizes))
        return [law], both(iff(finite, is_absolute), implies(finite, value))
    exists = make("has_integral", domain, weighted)
    return [law], both(iff(finite, exists), eq(average, make("integral", domain, weighted)))
