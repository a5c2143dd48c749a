"""Hoeffding's inequality, from its lemma to the risk of one model."""

from dataclasses import replace

from theorems.evaluation.world import Joint, Sample
from theorems.library.entry import Theorem
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import coin, coin_interval, coin_model, law, single, table, world

hoeffding_lemma = Theorem(
    """
    theorem hoeffding-lemma/exponent
      given 0 <= p <= 1
      show log(1 - p + p*exp(u)) - p*u <= u^2/8

    theorem hoeffding-lemma
      random X
      given a <= X <= b, E[X] == 0
      show E[exp(s*X)] <= exp(s^2*(b - a)^2/8)
      define p = -a/(b - a)
      define u = s*(b - a)
      claim a <= 0 <= b
      claim when a < b: 0 <= p <= 1
      claim when a < b: E[exp(s*X)]
         <= E[(b - X)/(b - a)*exp(s*a) + (X - a)/(b - a)*exp(s*b)]
         == exp(log(1 - p + p*exp(u)) - p*u)
         <= exp(s^2*(b - a)^2/8)                                     by hoeffding-lemma/exponent
      claim when a == b: E[exp(s*X)] <= exp(s^2*(b - a)^2/8)
    """,
    chapter="concentration",
    title="Hoeffding's lemma",
    french="Lemme de Hoeffding",
    summary="A centered variable in an interval has exponential moments no larger than those of "
    "a Gaussian whose standard deviation is half the interval's length.",
    source=ROSSI.part("II", "proof of Hoeffding's inequality"),
    extremal=("sums.centered_coins",),
    variants=(
        Variant(
            "(b - a)^2/8",
            "(b - a)^2/9",
            "a fair coin leaves no room in the constant 8",
            world(single("X", coin("1/2", -1, 1)), a=-1, b=1, s="1/2"),
        ),
        Variant.without(
            "E[X] == 0",
            "a mean moves the exponent at first order in s",
            world(single("X", law({1: 1})), a=1, b=1, s=1),
        ),
    ),
)

hoeffding = Theorem(
    """
    theorem hoeffding
      integer n
      independent X[1..n]
      define T = sum(X[i] - E[X[i]], i, 1, n)
      define R = sum((b[i] - a[i])^2, i, 1, n)
      given a[i] <= X[i] <= b[i] for i in 1..n
      given R > 0, eps > 0
      show P(T >= eps) <= exp(-2*eps^2/R), P(T <= -eps) <= exp(-2*eps^2/R)
      show P(abs(T) >= eps) <= 2*exp(-2*eps^2/R)
      claim E[exp(t*T)] == prod(E[exp(t*(X[i] - E[X[i]]))], i, 1, n)
         <= prod(exp(t^2*(b[i] - a[i])^2/8), i, 1, n)                by hoeffding-lemma
         == exp(t^2*R/8) for t
      define s = 4*eps/R
      claim P(T >= eps) <= exp(-s*eps)*E[exp(s*T)]                   by chernoff-method
         <= exp(-s*eps)*exp(s^2*R/8) == exp(-2*eps^2/R)
      claim P(T <= -eps) <= exp(-s*eps)*E[exp(-s*T)]                 by chernoff-method
         <= exp(-s*eps)*exp(s^2*R/8) == exp(-2*eps^2/R)
      claim P(abs(T) >= eps) <= P(T >= eps) + P(T <= -eps)
    """,
    chapter="concentration",
    title="Hoeffding's inequality",
    french="Inégalité de Hoeffding",
    summary="A sum of independent bounded variables has Gaussian tails on each side of its mean.",
    source=ROSSI.part("II", "Hoeffding's inequality"),
    extremal=("sums.coin_sums",),
    variants=(
        Variant(
            "-2*eps^2",
            "-4*eps^2",
            "one fair coin already forbids twice the exponent",
            world(Sample(("X",), coin("1/2")), n=1, eps="1/2", a=table({}), b=table({}, 1)),
        ),
        Variant(
            "independent X",
            "random X",
            "copies of one variable do not average out",
            world(
                Joint((("X", 1), ("X", 2)), law({(0, 0): "1/2", (1, 1): "1/2"})),
                n=2,
                eps=1,
                a=table({}),
                b=table({}, 1),
            ),
        ),
    ),
)

fixed_model_deviation = Theorem(
    """
    theorem fixed-model-deviation
      integer n
      function g, c
      iid (X, Y)[1..n]
      define Ln = sum(c(g(X[i]), Y[i]), i, 1, n)/n
      define L = E[c(g(X[1]), Y[1])]
      given n >= 1, a < b, eps > 0
      given a <= c(g(X[i]), Y[i]) <= b for i in 1..n
      show P(abs(Ln - L) >= eps) <= 2*exp(-2*n*eps^2/(b - a)^2)
      define T = sum(c(g(X[i]), Y[i]) - E[c(g(X[i]), Y[i])], i, 1, n)
      claim P(abs(Ln - L) >= eps) == P(abs(T) >= n*eps)
         <= 2*exp(-2*n*eps^2/(b - a)^2)                              by hoeffding
    """,
    chapter="concentration",
    title="Deviation of a fixed model",
    french="Déviation du risque empirique d'un modèle fixé",
    summary="With a bounded loss, the empirical risk of a model chosen before the sample is "
    "exponentially unlikely to be far from its risk.",
    source=ROSSI.part("II", "application of Hoeffding's inequality"),
    roles=("empirical_risk",),
    extremal=("sums.coin_models", "sums.fair_coin_models"),
    variants=(
        Variant(
            "-2*n",
            "-2.02*n",
            "the exponent cannot gain one percent, though only a long sample shows it",
            coin_model(61_000, "1/2", "0.08"),
        ),
        Variant(
            "-2*n",
            "-2.2*n",
            "a fair coin's far tail has the exponent 2",
            coin_model(402, "1/2", "97/402"),
        ),
        Variant(
            "-2*n",
            "-4*n",
            "one draw of a rare event forbids twice the exponent",
            coin_model(1, "0.1", "0.9"),
        ),
        Variant("<= 2*exp", "<= exp", "each tail needs its share", coin_model(1, "1/2", "1/2")),
        Variant(
            "(b - a)^2",
            "(b - a)",
            "the exponent must not depend on the unit of the loss",
            coin_model(1, "1/2", 2, b=4),
        ),
        Variant(
            "iid (X, Y)",
            "random (X, Y)",
            "two copies of an example are worth one",
            replace(
                coin_model(2, "0.1", "0.9"),
                factors=(
                    Joint(
                        (("X", 1), ("Y", 1), ("X", 2), ("Y", 2)),
                        law({(0, 0, 0, 0): "0.9", (1, 0, 1, 0): "0.1"}),
                    ),
                ),
            ),
        ),
    ),
)

fixed_model_interval = Theorem(
    """
    theorem fixed-model-interval
      integer n
      function g, c
      iid (X, Y)[1..n]
      define Ln = sum(c(g(X[i]), Y[i]), i, 1, n)/n
      define L = E[c(g(X[1]), Y[1])]
      given n >= 1, a < b, 0 < delta < 1
      given a <= c(g(X[i]), Y[i]) <= b for i in 1..n
      define r = (b - a)*sqrt(log(2/delta)/(2*n))
      show P(abs(Ln - L) > r) <= delta
      claim P(abs(Ln - L) > r) <= P(abs(Ln - L) >= r)
         <= 2*exp(-2*n*r^2/(b - a)^2)                                by fixed-model-deviation
         == delta
    """,
    chapter="concentration",
    title="Confidence interval for a fixed model",
    french="Intervalle de confiance pour le risque d'un modèle fixé",
    summary="With probability 1 - delta, the risk of a model chosen before the sample is within r "
    "of its empirical risk. A model that was fitted on the sample has no such guarantee.",
    source=ROSSI.part("II", "limitation of Hoeffding's inequality"),
    roles=("empirical_risk",),
    extremal=("sums.coin_intervals",),
    variants=(
        Variant(
            "log(2/delta)",
            "log(1/delta)",
            "each tail needs its share of delta",
            coin_interval(1, "1/2", "3/4"),
        ),
        Variant(
            "(2*n)",
            "(2*n^2)",
            "the radius falls with the square root of the sample's size",
            coin_interval(16, "1/2", "1/10"),
        ),
    ),
)
