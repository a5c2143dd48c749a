"""Symmetrization by a ghost sample."""

from theorems.evaluation.world import Sample
from theorems.library.entry import Theorem
from theorems.library.errata import Erratum
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import binary_class, coin, every_subset, family, world

bounded_variance = Theorem(
    """
    theorem bounded-variance
      integer n
      iid X[1..n]
      given n >= 1, eps > 0
      given a <= X[i] <= a + B for i in 1..n
      define M = sum(X[i], i, 1, n)/n
      show P(abs(M - E[X[1]]) >= eps/2) <= B^2/(n*eps^2), Var[X[1]] <= B^2/4
      claim Var[X[1]] <= E[(X[1] - a - B/2)^2] <= B^2/4
      claim P(abs(M - E[X[1]]) >= eps/2) <= 4*Var[M]/eps^2           by chebyshev
         == 4*Var[X[1]]/(n*eps^2) <= B^2/(n*eps^2)
    """,
    chapter="vc-theory",
    title="Variance of a bounded variable",
    french="Variance d'une variable bornée",
    summary="A variable in an interval of length B has variance at most B^2/4, so the mean of a "
    "long sample is probably near its expectation.",
    source=ROSSI.part("II", "symmetrization lemma"),
    extremal=("sums.bounded_coins",),
    variants=(
        Variant(
            "B^2/4",
            "B^2/5",
            "a fair coin on the two ends attains the bound",
            world(Sample(("X",), coin("1/2")), n=1, eps=1, a=0, B=1),
        ),
        Variant(
            "(n*eps^2)",
            "(n^2*eps^2)",
            "the variance of a mean falls with n, not with its square",
            world(Sample(("X",), coin("1/2")), n=2, eps=1, a=0, B=1),
        ),
    ),
)

ghost_symmetrization = Theorem(
    """
    theorem ghost-symmetrization
      integer n
      class F
      iid Z[1..n], W[1..n]
      given n >= 1, eps > 0, n*eps^2 >= 2*B^2
      given a <= f(z) <= a + B for f in F, z
      define Pn(f) = sum(f(Z[i]), i, 1, n)/n
      define Qn(f) = sum(f(W[i]), i, 1, n)/n
      define m(f) = E[f(Z[1])]
      define D = sup(abs(Pn(f) - m(f)), f in F)
      define Gap = sup(abs(Pn(f) - Qn(f)), f in F)
      show P(D > eps) <= 2*P(Gap > eps/2)
      choose h in F from Z with abs(Pn(h) - m(h)) > eps when D > eps
      define miss = abs(Qn(h) - m(h))
      claim P(miss >= eps/2 given Z) <= B^2/(n*eps^2)                by bounded-variance
         <= 1/2
      claim P(D > eps)/2 <= E[indicator(D > eps)*P(miss < eps/2 given Z)]
         == P(D > eps and miss < eps/2) <= P(Gap > eps/2)
    """,
    chapter="vc-theory",
    title="Symmetrization by a ghost sample",
    french="Lemme de symétrisation par échantillon fantôme",
    summary="A sample that is far from the true means is, at least half the time, far from a "
    "second sample too. The class then matters only through its values on 2n points.",
    source=ROSSI.part("II", "symmetrization lemma"),
    roles=("uniform_deviation", "ghost_deviation"),
    errata=(
        Erratum(
            "symmetrization-half-direction",
            printed="1 - 1/(n eps^2) <= 1/2, in the proof",
            correction="1 - 1/(n eps^2) >= 1/2, which is what the proof needs",
            refutation=Variant.stating(
                """
                integer n
                given n >= 1, eps > 0, n*eps^2 >= 2
                show 1 - 1/(n*eps^2) <= 1/2
                """,
                "the ghost sample is near the mean at least half the time, not at most",
                world(n=3, eps=1),
            ),
        ),
    ),
    extremal=("symmetrization.ghost_coins", "symmetrization.ghost_subsets"),
    variants=(
        Variant.without(
            "n*eps^2 >= 2*B^2",
            "a short ghost sample is not near the mean",
            binary_class(family((0, 1)), coin("0.1"), "Z", "W", n=1, eps="0.05"),
        ),
        Variant(
            "2*P(Gap",
            "P(Gap",
            "the ghost sample can be unlucky too",
            lambda: every_subset(17, "Z", "W", n=3, eps="0.82"),
        ),
        Variant(
            "Gap > eps/2",
            "Gap > eps",
            "the ghost sample's own deviation takes part of eps",
            lambda: every_subset(20, "Z", "W", n=4, eps="0.79"),
        ),
    ),
)
