"""Sauer's lemma, and two simpler bounds on its binomial sum."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import family, world

sauer_splitting = Theorem(
    """
    theorem sauer-splitting
      integer n, d
      class F
      given f(z) == 0 or f(z) == 1 for f in F, z
      given n >= 0, d >= 0
      show when n >= 1 and d >= 1: maxtraces(n, d) <= maxtraces(n - 1, d) + maxtraces(n - 1, d - 1)
      show when n == 0 or d == 0: maxtraces(n, d) <= 1
      show when vcdim(F) <= d: growth(F, n) <= maxtraces(n, d)
    """,
    chapter="vc-theory",
    title="Splitting a family at one point",
    french="Décomposition d'une famille selon un point",
    summary="Let maxtraces(n, d) be the most traces that a class of dimension at most d has on n "
    "points. Forget one of the n points. The traces that remain have dimension at most d, and "
    "those that arose twice have dimension at most d - 1. The kernel has no finite sets, so this "
    "step is checked on every family over four points, and assumed beyond.",
    source=ROSSI.part("II", "Sauer's lemma"),
    verdict=Verdict.TESTED,
    extremal=("classes.small_set_families",),
    variants=(
        Variant(
            "maxtraces(n - 1, d) +",
            "maxtraces(n - 1, d - 1) +",
            "only the traces that arise twice lose a dimension",
            world(F=family((0,), (1,)), n=2, d=1),
        ),
    ),
)

sauer = Theorem(
    """
    theorem sauer
      integer n, d
      class F
      given f(z) == 0 or f(z) == 1 for f in F, z
      given n >= 0, vcdim(F) <= d
      show growth(F, n) <= sum(binomial(n, i), i, 0, d)
      claim growth(F, n) <= maxtraces(n, d)       by sauer-splitting
         <= sum(binomial(n, i), i, 0, d)          by induction n generalizing d, sauer-splitting
    """,
    chapter="vc-theory",
    title="Sauer's lemma",
    french="Lemme de Sauer",
    summary="A class that shatters no more than d points has at most as many traces on n points "
    "as there are subsets of size at most d.",
    source=ROSSI.part("II", "Sauer's lemma"),
    verdict=Verdict.CONDITIONAL,
    assumes=("sauer-splitting",),
    missing="Only the induction on n is proved. All that concerns sets is assumed, as "
    "sauer-splitting: the kernel has no definition of maxtraces, the most traces that a class of "
    "dimension d can have.",
    roles=("traces", "growth", "vc_dimension", "thresholds", "intervals"),
    extremal=("classes.set_families",),
    variants=(
        Variant(
            "i, 0, d)",
            "i, 1, d)",
            "the empty set counts",
            world(F=family((0,), (1,)), n=1, d=1),
        ),
        Variant(
            "i, 0, d)",
            "i, 0, d - 1)",
            "thresholds reach the bound, so its last term is needed",
            world(F=family((0, 0), (0, 1), (1, 1)), n=2, d=1),
        ),
    ),
)

sauer_polynomial = Theorem(
    """
    theorem sauer-polynomial
      integer n, d
      given n >= 1, d >= 0
      show sum(binomial(n, i), i, 0, d) <= n^d + 1
      integer j, k
      claim when j >= 0: binomial(n, j + 1) <= n*binomial(n, j)
      claim when k >= 2: binomial(n, k) <= n^k - n^(k - 1)           by induction k
      claim when d >= 1: sum(binomial(n, i), i, 0, d) <= n^d + 1     by induction d
      claim when d == 0: sum(binomial(n, i), i, 0, d) <= n^d + 1

    theorem sauer-polynomial/from-two
      integer n, d
      given n >= 2, d >= 2
      show sum(binomial(n, i), i, 0, d) <= n^d
      integer j, k
      claim when j >= 0: binomial(n, j + 1) <= n*binomial(n, j)
      claim when k >= 2: binomial(n, k) <= n^k - n^(k - 1)           by induction k
      claim sum(binomial(n, i), i, 0, d) <= n^d                      by induction d
    """,
    chapter="vc-theory",
    title="Polynomial form of Sauer's bound",
    french="Majoration polynomiale de la fonction de croissance",
    summary="A class of VC dimension d has a growth function that is at most a polynomial of "
    "degree d.",
    source=ROSSI.part("II", "Sauer's lemma"),
    missing="Only the binomial sum is bounded. That the growth function is at most this sum is "
    "Sauer's lemma, which rests on an unproved step.",
    roles=("growth",),
    extremal=("classes.sizes_and_dimensions",),
    variants=(Variant("n^d + 1", "n^d", "thresholds have n + 1 traces, not n", world(n=2, d=1)),),
)

sauer_exponential = Theorem(
    """
    theorem sauer-exponential
      integer n, d
      given d >= 1, n >= d
      show sum(binomial(n, i), i, 0, d) <= (e*n/d)^d
      claim (d/n)^d*sum(binomial(n, i), i, 0, d)
         <= sum(binomial(n, i)*(d/n)^i, i, 0, d)
         <= sum(binomial(n, i)*(d/n)^i, i, 0, n)
         == (1 + d/n)^n <= exp(d)
    """,
    chapter="vc-theory",
    title="Sauer's bound as (en/d)^d",
    french="Majoration de la fonction de croissance par (en/d)^d",
    summary="Once the sample is as large as the VC dimension, the growth function depends on the "
    "number of points for each dimension.",
    source=ROSSI.part("II", "Sauer's lemma"),
    missing="Only the binomial sum is bounded. That the growth function is at most this sum is "
    "Sauer's lemma, which rests on an unproved step.",
    roles=("growth",),
    extremal=("classes.sizes_and_dimensions",),
    variants=(
        Variant("e*n/d", "n/d", "at n = d the sum is 2^d, not 1", world(n=1, d=1)),
        Variant("e*n/d", "2*n/d", "2 suffices at n = d, but not beyond", world(n=35, d=10)),
        Variant.without("n >= d", "for a large d the right side tends to 0", world(n=1, d=2)),
    ),
)
