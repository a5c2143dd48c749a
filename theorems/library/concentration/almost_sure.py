"""From summable tails to almost sure convergence."""

from theorems.checking.verdicts import Verdict
from theorems.evaluation.world import Sample
from theorems.library.entry import Theorem
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import coin, world

borel_cantelli = Theorem(
    """
    theorem borel-cantelli/late-deviations
      integer m, n
      random W[1..n]
      given 1 <= m <= n
      show P(sup(abs(W[k]), k, m, n) > eps) <= sum(P(abs(W[k]) > eps), k, m, n)
      claim P(sup(abs(W[k]), k, m, n) > eps) <= E[sum(indicator(abs(W[k]) > eps), k, m, n)]
         == sum(P(abs(W[k]) > eps), k, m, n)

    theorem borel-cantelli/summable
      integer n
      given n >= 0, c > 0
      show sum(exp(-c*k), k, 1, n) <= 1/c
      integer j
      claim c*exp(-c*(j + 1)) <= exp(-c*j) - exp(-c*(j + 1))
      claim c*sum(exp(-c*k), k, 1, n) <= 1 - exp(-c*n)               by induction n
    """,
    chapter="concentration",
    title="The Borel-Cantelli lemma",
    french="Lemme de Borel-Cantelli",
    summary="If the probabilities of deviating have a finite sum, a late deviation is as unlikely "
    "as the remainder of that sum is small, so the sequence converges almost surely. Exponential "
    "tails, such as Hoeffding's, always have a finite sum.",
    source=ROSSI.part("II", "application of Hoeffding's inequality"),
    verdict=Verdict.CITED,
    missing="The tested parts state a union bound and a bound on a sum, each for finitely many "
    "terms. The almost sure limit is only cited.",
    formula=r"\sum_{n \ge 1} P(|W_n| > \varepsilon) < \infty \text{ for every } \varepsilon > 0"
    r" \implies W_n \to 0 \text{ almost surely}",
    extremal=("capacity.rare_deviations",),
    variants=(
        Variant(
            "sum(P(",
            "sup(P(",
            "small probabilities are not enough: their sum must be small",
            world(Sample(("W",), coin("1/2")), m=1, n=2, eps="1/2"),
            part="late-deviations",
        ),
        Variant(
            "exp(-c*k)",
            "1/(c*k)",
            "Chebyshev's tails fall like 1/n, and their sum diverges",
            world(n=2, c=1),
            part="summable",
        ),
    ),
)
