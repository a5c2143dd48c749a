"""Sums, products and means. Over an infinite set, a sum and `card` are 0 and a product is 1.

The mean of a term that is not integrable is 0.
"""

from collections.abc import Callable

from theorems.terms.binding import apply, bind
from theorems.terms.formulas import (
    Instance,
    both,
    eq,
    every,
    finite,
    function,
    integers,
    le,
    member,
    over,
    require,
    schema,
    variable,
)
from theorems.terms.term import OUTCOMES, ZERO, Term, element_sort, make
from theorems.theories.probability.means import integrable


def domain_of(term: Term) -> Term:
    return OUTCOMES if term.op == "E" else term.args[0]


def body_of(term: Term) -> Term:
    return term.args[0 if term.op == "E" else 1]


def with_body(term: Term, body: Term) -> Term:
    """The same sum, product or mean, of another function."""
    return make("E", body, *term.args[1:]) if term.op == "E" else make(term.op, term.args[0], body)


def _of(term: Term, body: Callable[[Term], Term]) -> Term:
    return with_body(term, function(element_sort(domain_of(term)), body, body_of(term).hint))


def _is(term: Term, *ops: str) -> None:
    require(term.op in ops, f"expected {' or '.join(ops)}")


@schema
def linear(total: Term, constant: Term, *pairs: Term) -> Instance:
    """A sum or mean of c + c1 f1 + c2 f2 + ..., where no c depends on the index.

    In a mean each f is integrable, unless there is only c1 f1.
    """
    _is(total, "sum", "E")
    terms, f = list(zip(pairs[::2], pairs[1::2], strict=True)), body_of(total)

    def splits(x: Term) -> Term:
        return eq(apply(f, x), make("add", constant, *(c * apply(g, x) for c, g in terms)))

    mass = constant if total.op == "E" else constant * make("card", total.args[0])
    parts = (c * with_body(total, g) for c, g in terms)
    conditions = [every(domain_of(total), splits, f.hint)]
    if total.op == "E" and (len(terms) > 1 or constant != ZERO):
        conditions += [integrable(with_body(total, g)) for _, g in terms]
    return conditions, eq(total, make("add", mass, *parts))


@schema
def nonnegative(total: Term) -> Instance:
    """A sum or mean of nonnegative terms is nonnegative. With `linear`, both are monotone."""
    _is(total, "sum", "E")
    f = body_of(total)
    return [every(domain_of(total), lambda x: le(0, apply(f, x)), f.hint)], le(0, total)


@schema
def term_below_sum(total: Term, element: Term) -> Instance:
    """A finite sum of nonnegative terms is at least each of them."""
    _is(total, "sum")
    domain, f = total.args
    conditions = [*nonnegative(total)[0], finite(domain), member(element, domain)]
    return conditions, le(apply(f, element), total)


@schema
def swap(outer: Term) -> Instance:
    """A sum commutes with a sum, or with the means of integrable terms.

    The inner one's range is free of the outer variable.
    """
    _is(outer, "sum", "E")
    x = variable(element_sort(domain_of(outer)))
    inner = apply(body_of(outer), x)
    _is(inner, "sum", "E" if outer.op == "sum" else "sum")
    hint = body_of(outer).hint
    swapped = _of(inner, lambda y: with_body(outer, bind(x.data, apply(body_of(inner), y), hint)))
    require(x.data not in swapped.symbols, "the inner range depends on the outer variable")
    of_means = [t for t in (outer, swapped) if t.op == "sum" and "E" in (outer.op, inner.op)]
    return [each_integrable(total) for total in of_means], eq(outer, swapped)


def each_integrable(total: Term) -> Term:
    """Of a sum or product of means."""
    domain, f = total.args
    return every(domain, lambda x: integrable(apply(f, x)), f.hint)


@schema
def range_size(low: Term, high: Term) -> Instance:
    """low..high is finite, with max(0, high - low + 1) elements."""
    integers(low, high)
    domain = make("range", low, high)
    return [], both(finite(domain), eq(make("card", domain), make("max", 0, high - low + 1)))


@schema
def size(domain: Term, element: Term) -> Instance:
    return [finite(domain), member(element, domain)], le(1, make("card", domain))


@schema
def product_monotone(product: Term, g: Term) -> Instance:
    """0 <= f <= g gives 0 <= prod f <= prod g."""
    _is(product, "prod")
    domain, f = product.args
    between = every(
        domain, lambda x: both(le(0, apply(f, x)), le(apply(f, x), apply(g, x))), f.hint
    )
    return [between], both(le(0, product), le(product, with_body(product, g)))


@schema
def product_of_products(product: Term, g: Term) -> Instance:
    """prod f g is prod f times prod g."""
    _is(product, "prod")
    joined = _of(product, lambda x: apply(product.args[1], x) * apply(g, x))
    return [], eq(joined, product * with_body(product, g))


@schema
def product_of_exps(total: Term) -> Instance:
    """prod exp(f) is exp(sum f)."""
    _is(total, "sum")
    domain, f = total.args
    product = over("prod", domain, lambda x: make("exp", apply(f, x)), f.hint)
    return [], eq(product, make("exp", total))


@schema
def constant_product(domain: Term, c: Term) -> Instance:
    return [], eq(over("prod", domain, lambda _: c), c ** make("card", domain))
