"""Which terms are integrable: those whose absolute value has a finite mean, in [0, oo].

A rule that takes a mean speaks of that mean's law, so it serves conditional means too.
"""

from functools import partial

from theorems.terms.binding import apply
from theorems.terms.formulas import (
    SCHEMAS,
    Instance,
    Schema,
    every,
    iff,
    le,
    lt,
    no,
    require,
    schema,
)
from theorems.terms.term import OUTCOMES, Term, make
from theorems.theories.probability import rules as probability
from theorems.theories.probability.means import integrable
from theorems.theories.probability.rules import disjoint, mean
from theorems.theories.sums import rules as sums


@schema
def dominated(total: Term, constant: Term, *pairs: Term) -> Instance:
    """f is integrable if |f| <= c + c1 |f1| + c2 |f2| + ... for integrable f1, f2, ..."""
    terms = list(zip(pairs[::2], pairs[1::2], strict=True))

    def is_below(w: Term) -> Term:
        sizes = (c * make("abs", apply(g, w)) for c, g in terms)
        return le(make("abs", apply(total.args[0], w)), make("add", constant, *sizes))

    parts = [integrable(sums.with_body(total, g)) for _, g in terms]
    return [every(OUTCOMES, is_below, "ω"), *parts], integrable(total)


@schema
def integrable_combination(total: Term, constant: Term, *pairs: Term) -> Instance:
    """c + c1 f1 + c2 f2 + ... is integrable if f1, f2, ... are."""
    splits = sums.linear(total, constant, *pairs)[0][0]
    return [splits, *(integrable(sums.with_body(total, g)) for g in pairs[1::2])], integrable(total)


@schema
def integrable_sum(total: Term) -> Instance:
    """A sum of integrable terms, over a set that no outcome changes, is integrable."""
    return sums.swap(total)[0], integrable(total)


@schema
def integrable_pair(independent: Term, f: Term, g: Term) -> Instance:
    """The product of two integrable functions of different draws is integrable."""
    apart = disjoint(independent, partial(apply, f), partial(apply, g))
    conditions = [independent, apart, integrable(make("E", f)), integrable(make("E", g))]
    require(independent.op == "independent", "expected independence")
    return conditions, integrable(mean(lambda w: apply(f, w) * apply(g, w)))


@schema
def integrable_factor(independent: Term, f: Term, g: Term) -> Instance:
    """Conversely, g is integrable if that product is, and f is positive."""
    (*apart, _, finite), product = integrable_pair(independent, f, g)
    return [*apart, every(OUTCOMES, lambda w: lt(0, apply(f, w)), "ω"), product], finite


@schema
def integrable_product(independent: Term, f: Term) -> Instance:
    """So is the product of `independent_product`, if each factor is."""
    conditions, equation = probability.independent_product(independent, f)
    return [*conditions, sums.each_integrable(equation.args[1])], integrable(equation.args[0])


@schema
def integrable_conditional(f: Term, sources: Term) -> Instance:
    """A conditional mean of an integrable term is integrable."""
    conditions, equation = probability.tower(f, sources)
    return conditions, integrable(equation.args[0])


@schema
def integrable_almost_surely(f: Term, sources: Term) -> Instance:
    """An integrable term is so under almost every conditional law, but need not be under all."""
    fails = mean(lambda w: make("indicator", no(integrable(make("E", f, sources, w)))))
    return [integrable(make("E", f))], le(fails, 0)


def _by_law(rule: Schema, *args: Term) -> Instance:
    """These rules equate the means of two terms with one law, which are integrable together."""
    conditions, equation = rule(*args)
    return conditions, iff(*map(integrable, equation.args))


for _name in ("same_law", "exchange", "flip_signs", "known", "irrelevant"):
    SCHEMAS[f"integrable_{_name}"] = partial(_by_law, SCHEMAS[_name])
