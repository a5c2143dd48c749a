"""The laws of exp, log and roots that take written integers, which a statement cannot ask for."""

from fractions import Fraction

from theorems.terms.formulas import (
    Instance,
    both,
    eq,
    le,
    literal,
    lt,
    require,
    schema,
)
from theorems.terms.term import Operand, Term, make, number


def exp(x: Operand) -> Term:
    return make("exp", x)


def log(x: Operand) -> Term:
    return make("log", x)


def _weighted(pairs: tuple[Term, ...]) -> list[tuple[Term, Term]]:
    """Arguments k1, x1, k2, x2... with written integers k."""
    return [(number(literal(k)), x) for k, x in zip(pairs[::2], pairs[1::2], strict=True)]


@schema
def exp_of_sum(x: Term, *pairs: Term) -> Instance:
    """exp(k1 u1 + k2 u2 + ...) is exp(u1)^k1 exp(u2)^k2 ..., for written integers k."""
    terms = _weighted(pairs)
    total = make("add", *(k * u for k, u in terms))
    return [eq(x, total)], eq(exp(x), make("mul", *(exp(u) ** k for k, u in terms)))


@schema
def log_of_product(x: Term, *pairs: Term) -> Instance:
    """log(u1^k1 u2^k2 ...) is k1 log u1 + k2 log u2 + ..., for u > 0 and written integers k."""
    factors = _weighted(pairs)
    conditions = [eq(x, make("mul", *(u**k for k, u in factors))), *(lt(0, u) for _, u in factors)]
    return conditions, eq(log(x), make("add", *(k * log(u) for k, u in factors)))


@schema
def root(x: Term, p: Term, q: Term) -> Instance:
    """For x >= 0, x^(1/q) is the nonnegative q-th root of x, and x^(p/q) is its p-th power."""
    require(literal(p) >= 1 and literal(q) >= 1, "expected a positive fraction")
    r = x ** Fraction(1, literal(q))
    return [le(0, x)], both(le(0, r), eq(r**q, x), eq(x ** Fraction(literal(p), literal(q)), r**p))
