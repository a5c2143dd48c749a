"""Each family of laws: its parameters, its values and its density. The kernel trusts this table."""

from collections.abc import Callable
from dataclasses import dataclass

from theorems.terms.formulas import contains, eq, le, lt
from theorems.terms.term import INFINITY, ONE, REALS, ZERO, Term, conjunction, make


@dataclass(frozen=True)
class Family:
    """The three functions take the parameters, and `density` first takes a point of the support.

    On a set of integers, the density is the probability of that point.
    """

    name: str
    usage: str
    valid: Callable[..., Term]
    support: Callable[..., Term]
    density: Callable[..., Term]
    arity: int = 1
    integers: int = 0  # how many of the first parameters are integers


def _positive(x: Term) -> Term:
    return make("gt", x, 0)


def _is_chance(p: Term) -> Term:
    return conjunction(le(0, p), le(p, 1))


def _normal(x: Term, mean: Term, variance: Term) -> Term:
    gap = x if mean == ZERO else x - mean
    return make("exp", -(gap**2 / (2 * variance))) / make("sqrt", 2 * make("pi") * variance)


FAMILIES = {
    family.name: family
    for family in (
        Family(
            "Normal",
            "Normal(mean, variance)",
            lambda _, variance: _positive(variance),
            lambda *_: REALS,
            _normal,
            arity=2,
        ),
        Family(
            "Uniform",
            "Uniform(a, b)",
            lt,
            lambda a, b: Term("interval", (a, b), "()"),
            lambda _, a, b: 1 / (b if a == ZERO else b - a),
            arity=2,
        ),
        Family(
            "Exponential",
            "Exponential(rate)",
            _positive,
            lambda _: Term("interval", (ZERO, INFINITY), "()"),
            lambda x, rate: rate * make("exp", -(rate * x)),
        ),
        Family(
            "DiscreteUniform",
            "Uniform{1..M}",
            lambda low, high: make("ge", high, low),
            lambda low, high: make("range", low, high),
            lambda _, low, high: 1 / (high if low == ONE else high - low + 1),
            arity=2,
            integers=2,
        ),
        Family(
            "Bernoulli",
            "Bernoulli(p)",
            _is_chance,
            lambda _: make("range", 0, 1),
            lambda k, p: make("if", eq(k, 1), p, 1 - p),
        ),
        Family(
            "Binomial",
            "Binomial(n, p)",
            lambda n, p: conjunction(make("ge", n, 0), *_is_chance(p).args),
            lambda n, _: make("range", 0, n),
            lambda k, n, p: make("mul", make("binomial", n, k), p**k, (1 - p) ** (n - k)),
            arity=2,
            integers=1,
        ),
        Family(
            "Geometric",
            "Geometric(p)",
            lambda p: conjunction(lt(0, p), le(p, 1)),
            lambda _: make("onward", 1),
            lambda k, p: p * (1 - p) ** (k - 1),
        ),
        Family(
            "Poisson",
            "Poisson(mean)",
            _positive,
            lambda _: make("onward", 0),
            lambda k, mean: make("exp", -mean) * mean**k / make("factorial", k),
        ),
    )
}


def validity(law: Term) -> Term:
    return FAMILIES[law.op].valid(*law.args)


def support(law: Term) -> Term:
    return FAMILIES[law.op].support(*law.args)


def density(law: Term, x: Term) -> Term:
    return FAMILIES[law.op].density(x, *law.args)


def is_discrete(law: Term) -> bool:
    return support(law).op in ("range", "onward")


def density_everywhere(term: Term) -> Term:
    """What `density(LAW, x)` is: 0 off the support, whose ends it includes."""
    law, x = term.args
    domain = support(law)
    if domain == REALS:
        return density(law, x)
    if domain.op == "interval":
        domain = Term("interval", domain.args, "[]")
    return make("if", contains(domain, x), density(law, x), 0)
