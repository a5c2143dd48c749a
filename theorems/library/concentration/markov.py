"""Markov's inequality, and what it gives for a square and for an exponential."""

from theorems.evaluation.world import Joint
from theorems.library.entry import Theorem
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import coin, law, single, world

markov = Theorem(
    """
    theorem markov
      random X
      given X >= 0, t > 0
      claim P(X >= t) <= E[X/t] == E[X]/t
    """,
    chapter="concentration",
    title="Markov's inequality",
    french="Inégalité de Markov",
    summary="A nonnegative variable rarely exceeds its mean by much.",
    source=ROSSI.part("II", "concentration"),
    extremal=("sums.tight_coins",),
    variants=(
        Variant.without(
            "X >= 0", "negative values can cancel the mean", world(single("X", law({-1: 1})), t=1)
        ),
        Variant(
            "E[X]/t",
            "E[X]/t^2",
            "a variable that is 0 or t attains the bound",
            world(single("X", coin("1/2", 0, 2)), t=2),
        ),
    ),
)

chebyshev = Theorem(
    """
    theorem chebyshev
      random X
      given t > 0
      claim P(abs(X - E[X]) >= t) == P((X - E[X])^2 >= t^2)
         <= Var[X]/t^2                                               by markov
    """,
    chapter="concentration",
    title="Chebyshev's inequality",
    french="Inégalité de Bienaymé-Tchebychev",
    summary="A variable is rarely many standard deviations away from its mean.",
    source=ROSSI.part("II", "concentration"),
    extremal=("sums.three_point_laws",),
    variants=(
        Variant(
            "Var[X]/t^2",
            "Var[X]/(2*t^2)",
            "a fair coin attains the bound",
            world(single("X", coin("1/2", -1, 1)), t=1),
        ),
    ),
)

chebyshev_sum = Theorem(
    """
    theorem chebyshev-sum
      integer n
      independent X[1..n]
      given t > 0
      define T = sum(X[i], i, 1, n)
      claim P(abs(T - E[T]) >= t) <= Var[T]/t^2                      by chebyshev
         == sum(Var[X[i]], i, 1, n)/t^2
    """,
    chapter="concentration",
    title="Chebyshev's inequality for a sum",
    french="Inégalité de Tchebychev pour une somme",
    summary="The variances of independent variables add up, so their sum deviates by about the "
    "square root of their number.",
    source=ROSSI.part("II", "concentration"),
    extremal=("sums.coin_totals",),
    variants=(
        Variant(
            "independent X",
            "random X",
            "two copies of a variable have four times its variance",
            world(Joint((("X", 1), ("X", 2)), law({(0, 0): "1/2", (1, 1): "1/2"})), n=2, t=1),
        ),
    ),
)

chernoff_method = Theorem(
    """
    theorem chernoff-method
      random X
      given s > 0
      claim P(X >= t) == P(exp(s*X) >= exp(s*t))
         <= exp(-s*t)*E[exp(s*X)]                                    by markov
    """,
    chapter="concentration",
    title="Chernoff's method",
    french="Méthode de Chernoff",
    summary="Markov's inequality for exp(sX) gives one bound for each s. The best of them often "
    "falls exponentially.",
    source=ROSSI.part("II", "proof of Hoeffding's inequality"),
    variants=(
        Variant.without(
            "s > 0",
            "a negative s bounds the other tail",
            world(single("X", law({1: 1})), s=-1, t=0),
        ),
    ),
)
