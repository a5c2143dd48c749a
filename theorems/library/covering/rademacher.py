"""Symmetrization by random signs."""

from theorems.library.entry import Theorem
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import binary_class, coin, every_subset, family

random_sign_identity = Theorem(
    """
    theorem random-sign-identity
      integer n
      class F
      iid Z[1..n], W[1..n]
      signs s[1..n]
      given n >= 1
      given a <= f(z) <= a + B for f in F, z
      define Pn(f) = sum(f(Z[i]), i, 1, n)/n
      define Qn(f) = sum(f(W[i]), i, 1, n)/n
      define Gap = sup(abs(Pn(f) - Qn(f)), f in F)
      define Signed = sup(abs(sum(s[i]*(f(Z[i]) - f(W[i])), i, 1, n))/n, f in F)
      show P(Gap > eps) == P(Signed > eps)
    """,
    chapter="covering",
    title="Random signs leave the gap's law alone",
    french="Invariance en loi par signes aléatoires",
    summary="Changing the sign of one difference swaps a point with its ghost, which the law of "
    "the two samples does not notice.",
    source=ROSSI.part("II", "symmetrization lemma"),
    roles=("ghost_deviation",),
    extremal=("symmetrization.swapped_coins",),
    variants=(
        Variant(
            "s[i]*(f(Z[i]) - f(W[i]))",
            "s[i]*f(Z[i])",
            "only the difference of two copies is symmetric",
            binary_class(family((0, 1)), coin("0.1"), "Z", "W", n=1, eps="1/2"),
        ),
    ),
)

rademacher_symmetrization = Theorem(
    """
    theorem rademacher-symmetrization
      integer n
      class F
      iid Z[1..n]
      signs s[1..n]
      given n >= 1, eps > 0, n*eps^2 >= 2*B^2
      given a <= f(z) <= a + B for f in F, z
      define Pn(f) = sum(f(Z[i]), i, 1, n)/n
      define m(f) = E[f(Z[1])]
      define D = sup(abs(Pn(f) - m(f)), f in F)
      define R = sup(abs(sum(s[i]*(f(Z[i]) - c), i, 1, n))/n, f in F)
      show P(D > eps) <= 4*P(R > eps/4)
      ghost W of Z
      define Qn(f) = sum(f(W[i]), i, 1, n)/n
      define Gap = sup(abs(Pn(f) - Qn(f)), f in F)
      define Signed = sup(abs(sum(s[i]*(f(Z[i]) - f(W[i])), i, 1, n))/n, f in F)
      define Rw = sup(abs(sum(s[i]*(f(W[i]) - c), i, 1, n))/n, f in F)
      claim Signed <= R + Rw
      claim P(D > eps) <= 2*P(Gap > eps/2)                           by ghost-symmetrization
         == 2*P(Signed > eps/2)                                      by random-sign-identity
         <= 2*P(R > eps/4) + 2*P(Rw > eps/4)
         == 4*P(R > eps/4)
    """,
    chapter="covering",
    title="Symmetrization by random signs",
    french="Lemme de symétrisation par variables de Rademacher",
    summary="A class deviates from its means only if it can also correlate with random signs on "
    "the sample. Any constant may first be subtracted from its functions.",
    source=ROSSI.part("II", "symmetrization lemma"),
    roles=("uniform_deviation", "rademacher_deviation", "rademacher_average"),
    extremal=(
        "symmetrization.signed_coins",
        "symmetrization.signed_atoms",
        "symmetrization.signed_subsets",
    ),
    variants=(
        Variant.without(
            "n*eps^2 >= 2*B^2",
            "a short sample can miss a rare event, and then the signs see nothing",
            binary_class(family((0, 1)), coin("0.1"), "Z", n=1, eps="0.05", c=0),
        ),
        Variant(
            "4*P(R",
            "P(R",
            "signs can cancel on a sample that surely deviates",
            lambda: every_subset(16, "Z", n=4, eps="0.71", c=0),
        ),
        Variant(
            "R > eps/4",
            "R > eps",
            "the signs must all agree to reach the whole deviation",
            binary_class(family((0, 1)), coin("0.1"), "Z", n=4, eps="0.899", c=0),
        ),
    ),
)
