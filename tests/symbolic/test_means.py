from itertools import product

import mpmath
import pytest
import sympy as sp
from sympy import stats

from theorems import library
from theorems import symbolic as s
from theorems.symbolic import Distributed, E, Indicator, P, Random, Sample, Var

X, Y = Random("X"), Random("Y")
a, b, t = sp.symbols("a b t", real=True)
n, i = sp.symbols("n i", integer=True)
h = s.Learned("h", Sample(X, n))
HALF, THIRD = sp.S.Half, sp.Rational(1, 3)


@pytest.mark.parametrize(
    ("mean", "expected"),
    [
        (E(2 * X + 1), 2 * E(X) + 1),
        (E((X - E(X)) ** 2), E(X**2) - E(X) ** 2),
        (E(sp.Sum(a * X[i], (i, 1, n))), sp.Sum(a * E(X[i]), (i, 1, n))),
        (Var(a * X + b), a**2 * Var(X)),
        (Var(2 * X + 2 * Y + 1), 4 * Var(X + Y)),
        (E(3 * Indicator(t < X)), 3 * P(t < X)),
        (E(X * Y + 1, given=Y), Y * E(X, given=Y) + 1),
        (E(Indicator(t < X), given=Y), P(t < X, given=Y)),
        (E(E(X, given=Y)), E(X)),
        (E(t * X).subs(t, Y), Y * E(X)),
    ],
)
def test_linearity(mean, expected):
    assert mean.doit() == mean.expand() == expected


@pytest.mark.parametrize(
    "mean",
    [
        E(X * Y),
        Var(X + Y),
        E(s.Member(h, 1) * Y),
        E(sp.Sum(X[i], (i, 1, sp.oo))),
        E(sp.Sum(X[i], (i, 1, sp.floor(Y)))),
        E(sp.Sum(X[i], (i, 1, n)), given=X[i]),
        E(s.Sup(a * X, (a, sp.Interval(-1, 1)))),
        E(X * E(X, given=Y)),
        E(X * stats.Normal("V", 0, 1)),
    ],
)
def test_what_is_random_stays_inside(mean):
    assert mean.doit() == mean.expand() == mean


def test_a_mean_of_sympy_stats_binds_its_variable():
    die = stats.Die("D")
    assert E((die - stats.Expectation(die)) ** 2).doit() == sp.Rational(35, 12)
    assert E(die * stats.Probability(die > 3)).doit() == sp.Rational(7, 4)
    assert Var(X + stats.Expectation(X)).doit(given=Distributed(X, s.Normal(1, 2))) == 2
    for inner in (stats.Expectation(die, die > 3), stats.Covariance(die, die**2)):
        assert E(die * inner).doit() == E(die * inner)


def test_integrating_a_mean_leaves_nothing_random():
    assert sp.integrate(E(t * X), (t, 0, 1)) == E(X) / 2
    assert sp.integrate(E(sp.exp(t * X)), (t, 0, 1)) == sp.Integral(E(sp.exp(t * X)), (t, 0, 1))


def test_a_mean_that_is_not_real_has_no_value():
    mean = E(sp.sqrt(X - 1))
    assert mean.doit(given=Distributed(X, s.Bernoulli(HALF))) == mean


def test_a_law_in_text_is_refused():
    with pytest.raises(s.SympyError, match="takes no text"):
        E(X).doit(given="X ~ Normal(0, 1)")


# Each law with its values and their weights, written apart from the code under test.
DISCRETE = {
    s.Bernoulli(THIRD): {0: 2, 1: 1},
    s.Binomial(60, THIRD): {k: mpmath.binomial(60, k) / 2**k for k in range(61)},
    s.DiscreteUniform(-2, 70): dict.fromkeys(range(-2, 71), 1),
    s.Geometric(THIRD): {k: (2 / 3) ** k for k in range(1, 200)},
    s.Poisson(2): {k: 2**k / mpmath.factorial(k) for k in range(60)},
}
CONTINUOUS = {
    s.Normal(1, 4): (lambda x: mpmath.exp(-((x - 1) ** 2) / 8), -40, 40),
    s.Uniform(-1, 2): (lambda _: 1, -1, 2),
    s.Exponential(2): (lambda x: mpmath.exp(-2 * x), 0, 40),
}
BODIES = [
    (X**2 + X, lambda x: x**2 + x),
    (X * sp.exp(-X), lambda x: x * mpmath.exp(-x)),
    (Indicator(sp.Abs(X - 1) > HALF), lambda x: abs(x - 1) > 0.5),
    (Indicator(sp.Eq(X, 2) | (X**2 >= 9)), lambda x: x == 2 or x**2 >= 9),
]


def average(law, function):
    if law in DISCRETE:
        weights = DISCRETE[law]
        return sum(w * function(k) for k, w in weights.items()) / sum(weights.values())
    weight, low, high = CONTINUOUS[law]
    cuts = [low, *(c for c in (-3, 0.5, 1.5, 3, 9) if low < c < high), high]
    return mpmath.quad(lambda x: weight(x) * function(x), cuts) / mpmath.quad(weight, cuts)


@pytest.mark.parametrize("law", [*DISCRETE, *CONTINUOUS], ids=str)
def test_a_mean_under_a_named_law_agrees_with_plain_summation(law):
    given = Distributed(X, law)
    for body, function in BODIES:
        assert float(E(body).doit(given=given)) == pytest.approx(float(average(law, function)))
    tail = P(t <= X).doit(given=given)
    for at in (-3, HALF, 3):
        expected = average(law, lambda x, at=at: x >= float(at))
        assert float(tail.subs(t, at).doit()) == pytest.approx(float(expected))


def test_a_defined_function_does_not_average_its_argument():
    risk = s.Define("L", sp.Lambda(t, E(t * X + 1)))
    assert E(X * risk(Y)).doit() == E(X) * E(X * Y) + E(X)


def test_parameters_may_be_symbols():
    assert Var(X).doit(given=Distributed(X, s.Binomial(n, a))).expand() == n * a - n * a**2
    assert E(X**2).doit(given=Distributed(X, s.Normal(a, b))) == a**2 + b


def test_variables_are_independent_only_where_that_is_declared():
    laws = [Distributed(name, s.Bernoulli(THIRD)) for name in (X, Y)]
    for line in (s.Jointly(X, Y), s.Iid((X, Y))):
        assert E(X * Y).doit(given=[*laws, line]) == E(X * Y)
    assert E(X * Y).doit(given=[*laws, s.Independent(X, Y)]) == THIRD**2


def test_the_draws_of_a_sample_share_a_law():
    given = [s.Iid(Sample(X, n)), Distributed(X[1], s.Bernoulli(THIRD))]
    assert E(sp.Sum(X[i], (i, 1, n))).doit(given=given).doit() == n / 3
    assert E(X[1] * X[2]).doit(given=given) == THIRD**2
    assert E(X[1] * X[i]).doit(given=given) == E(X[1] * X[i])


def test_the_variables_of_sympy_stats():
    die, other, uniform = stats.Die("D"), stats.Die("F"), stats.Uniform("U", 0, 1)
    wins = sum(x > y for x, y in product(range(6), repeat=2))
    assert P(die > other).doit() == sp.Rational(wins, 36)
    assert Var(3 * stats.Normal("V", 1, 2) + 1).doit() == 36
    assert [P(uniform > t).doit().subs(t, at) for at in (-1, THIRD, 2)] == [1, 2 * THIRD, 0]


def test_a_mean_that_does_not_exist_gets_no_value():
    for mean in (E(stats.Cauchy("C", 0, 1)), E(1 / stats.Normal("V", 0, 1))):
        assert mean.doit() == mean
    assert E(sp.exp(3 * X)).doit(given=Distributed(X, s.Exponential(2))) is sp.oo
    with pytest.raises(s.SympyError, match="no law"):
        E(X).doit(given=Distributed(X, s.Normal(0, -1)))


def test_both_sides_of_an_entry_under_a_law():
    markov = library.get("markov")
    given = Distributed(markov.symbols["X"], s.Exponential(1))
    sides = [side.subs("t", 2).doit(given=given) for side in (markov.lhs, markov.rhs)]
    assert sides == [sp.exp(-2), HALF]
