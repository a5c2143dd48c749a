from fractions import Fraction

import pytest
import sympy as sp
from sympy import stats
from sympy.stats import Covariance, Expectation, Probability, Variance

from theorems import check, numbers
from theorems.evaluation.exact import value_of
from theorems.evaluation.world import World
from theorems.symbolic import (
    Bernoulli,
    Distributed,
    E,
    ForAll,
    P,
    Random,
    Surely,
    SympyError,
    from_sympy,
    statement_from_sympy,
)
from theorems.terms.statement import Statement
from theorems.terms.text import statement_lines

x, y, p = sp.symbols("x y p", real=True)
u = sp.Symbol("u", positive=True)
n, k = sp.Symbol("n", integer=True, positive=True), sp.Symbol("k", integer=True)
a, X, third = sp.IndexedBase("a"), Random("X"), sp.Rational(1, 3)
f = sp.Function("f")
Z, D = stats.Normal("Z", 0, 1), stats.Die("D")


def shown(claim, given=()):
    return "; ".join(statement_lines(statement_from_sympy(claim, given)))


@pytest.mark.parametrize(
    "variable",
    [
        stats.Normal("V", 1, 3),
        stats.Uniform("V", 1, 3),
        stats.Exponential("V", 3),
        stats.Geometric("V", third),
        stats.Poisson("V", 3),
        stats.Bernoulli("V", third, 5, -1),
        stats.Binomial("V", 3, third, 2, -1),
        stats.Rademacher("V"),
        stats.Die("V", 4),
        stats.DiscreteUniform("V", [3, 1, 2]),
        stats.DiscreteUniform("V", [1, 2, 7]),
        stats.FiniteRV("V", {4: third, -1: 2 * third}),
        stats.Hypergeometric("V", 7, 3, 2),
    ],
    ids=lambda variable: type(variable.pspace.distribution).__name__,
)
def test_a_variable_has_the_second_moment_that_sympy_gives_it(variable):
    moment = sp.simplify(stats.E(variable**2))
    assert check(sp.Eq(Expectation(variable**2), moment)).verdict == "proved"


def test_conditions_and_covariances_have_the_values_that_sympy_gives_them():
    values = [
        sp.Eq(Probability(D > 4, D > 2), stats.P(D > 4, D > 2)),
        sp.Eq(Variance(D, D > 3), stats.variance(D, D > 3)),
        sp.Eq(Covariance(D, D**2), stats.covariance(D, D**2)),
        sp.Eq(stats.CentralMoment(D, 4), stats.cmoment(D, 4)),
    ]
    assert check(sp.And(*values)).verdict == "proved"


def test_only_the_variables_of_sympy_stats_are_independent():
    assert shown(Expectation(X * Z * D) >= 0).startswith("independent D, Z; random X;")


def test_a_law_brings_what_it_needs_of_its_parameters():
    assert "given x > 0, V ~ Normal(0, x^2)" in shown(P(stats.Normal("V", 0, x) > 0) <= 1)


def test_a_result_says_what_a_named_law_assumes():
    result = check(E(X) <= 1, Distributed(X, Bernoulli(p)))
    assert result.notes == ("Bernoulli(p) is a law only if 0 <= p <= 1, which is assumed",)


def test_the_expectation_of_our_own_variable_is_not_that_variable():
    assert shown(Expectation(X) >= 0) == "random X; show E[X] >= 0"


@pytest.mark.parametrize(
    ("claim", "text"),
    [
        (sp.Eq(sp.Limit(1 / x, x, 0), sp.oo), "lim(1/x, x in (0, oo) -> 0) == oo"),
        (sp.Eq(sp.Limit(u * sp.log(u), u, 0), 0), "lim(u*log(u), u in (0, oo) -> 0) == 0"),
        (sp.Eq(sp.Sum(2**k, (k, -sp.oo, 0)), 2), "sum(2^(-k), k, 0, oo) == 2"),
        (sp.Eq(sp.sin(x), x + sp.O(x**3)), "sin(x) - x == O(x^3) as x -> 0"),
        (sp.Eq(sp.O(u), u**2), "u^2 == O(u) as u in (0, oo) -> 0"),
        (sp.Eq(1 / x, sp.O(f(x), (x, sp.oo))), "1/x == O(abs(f(x))) as x -> oo"),
        (n >= 1 + sp.O(1 / n**2, (n, sp.oo)), "exists C: eventually(-(n - 1) <= C*(1/n^2), n)"),
        (Surely(~ForAll(sp.Not(y >= X, evaluate=False), y)), "exists random y: X <= y"),
    ],
)
def test_a_limit_or_an_order_is_read_as_sympy_means_it(claim, text):
    assert shown(claim).endswith(f"show {text}")


@pytest.mark.parametrize(
    "expr",
    [
        sp.harmonic(n, 2),
        sp.rf(u, n),
        sp.ff(u, n),
        sp.beta(u, n),
        sp.loggamma(u),
        sp.asin(-u) + 3 * sp.acos(u),
        sp.asinh(u - 1) + sp.acosh(u + 1),
        sp.lowergamma(u + 2, n) + 3 * sp.uppergamma(u + 2, n),
        sp.Subs(x**2 * y, (x, y), (5, u)),
    ],
    ids=str,
)
def test_a_special_function_has_the_value_that_sympy_gives_it(expr):
    point = Fraction(1) if expr.has(sp.lowergamma) else Fraction(1, 3)
    world = World({"n": Fraction(3), "u": point})
    found = numbers.ball(value_of(from_sympy(expr), Statement((), (), ()), world))
    assert float(found) == pytest.approx(float(expr.doit().subs({n: 3, u: point})))


@pytest.mark.parametrize(
    ("claim", "given", "advice"),
    [
        (Expectation(stats.Gamma("V", 1, 2)) > 0, (), "Gamma, is not supported"),
        (Expectation(stats.Normal("V", Z, 1)) > 0, (), "random parameters"),
        (Expectation(stats.FiniteRV("V", {1: 0.5, 2: 0.2})) > 0, (), "add up to 1"),
        (Expectation(stats.Coin("V")) > 0, (), "Coin"),
        (Expectation(Z * stats.Normal("Z", 1, 1)) > 0, (), "two different symbols"),
        (Expectation(Z * D, sp.Eq(Z, 1)) > 0, (), "probability 0"),
        (sp.Limit(Expectation(stats.Poisson("V", u)), u, 0) >= 0, (), "depends on u"),
        (sp.Sum(Expectation(sp.Piecewise((k, Z > 0), (0, True))), (k, 1, 3)) > 0, (), "moved"),
        (sp.Derivative(p * E(X), p) > 0, Distributed(X, Bernoulli(p)), "law of X is held fixed"),
        (sp.Derivative(x * y, x) > 0, sp.Eq(y, x**2), "y is held fixed"),
        (sp.Eq(sp.Derivative(y, x), 1), (), "nothing depends on x"),
        (~ForAll(sp.Abs(X) > k, k), (), "k could depend on the outcome"),
        (sp.Eq(sp.Integral(sp.Abs(u), (u, -1, 1)), 1), (), "u is assumed positive"),
        (sp.Eq(sp.Limit(sp.Abs(u) / u + u, u, 0, "-"), -1), (), "u is assumed positive"),
        (sp.Sum(a[k], (k, 1, n)) >= 0, a[k] >= 0, "k is bound in one place"),
        (sp.Eq(sp.Sum(sp.Symbol("k"), (k, 1, n)), n), (), "only one of them is bound"),
        (sp.Eq(sp.sin(x * y), sp.O(x * y)), (), "in one variable"),
        (sp.Eq(X * x, sp.O(x)), (), "is random"),
        (sp.Subs(x * y**2, (x, y), (y, 2)) >= 0, (), "one at a time"),
        (sp.harmonic(k) >= 0, (), "k may be negative"),
    ],
)
def test_what_sympy_would_have_misread_is_refused(claim, given, advice):
    with pytest.raises(SympyError, match=advice):
        statement_from_sympy(claim, given)
