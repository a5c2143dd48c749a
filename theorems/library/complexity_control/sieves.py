"""ERM in a class that grows with the sample. F holds the 0-1 losses of the class in use."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.errata import Computed, Erratum
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import constant_learner, rival_losses, world

_ON_HISTOGRAMS = Experiment(
    "on 400 examples, the exact tail of the excess risk of what Sieve returns among histograms is "
    "below the bound of sieve-tail",
    "complexity_control.selector_tails.sieve_tails",
)

sieve_consistency = Theorem(
    id="sieve-consistency",
    chapter="complexity-control",
    title="Consistency of ERM in growing classes",
    french="Consistance par complexité croissante",
    summary="Let the class grow with the sample, but slowly. The approximation error vanishes by "
    "assumption, and the estimation error by Borel-Cantelli. If the first limit holds for every "
    "law, the rule is universally consistent.",
    source=ROSSI.part("III", "growing classes"),
    verdict=Verdict.CITED,
    formula=r"""\begin{aligned}
    &\inf_{g \in G^{(j)}} L(g) \to L^*, \quad k_n \to \infty, \quad
    \frac{\operatorname{VCdim}(G^{(k_n)}) \log n}{n} \to 0, \\
    &g_n^* \in \operatorname{argmin}_{g \in G^{(k_n)}} L_n(g) \text{ for the 0-1 loss}
    \implies L(g_n^*) \to L^* \text{ almost surely}
    \end{aligned}""",
    implemented_by=("selection.Sieve", "histograms.HistogramClassifier"),
    experiments=(_ON_HISTOGRAMS,),
    errata=(
        Erratum(
            "sieve-index",
            printed="k_n -> inf and VCdim(G^(j)) log(n)/n -> 0",
            correction="VCdim(G^(k_n)) log(n)/n -> 0: for a fixed j, the condition always holds",
            refutation=Computed(
                "claim least_risk <= bayes_risk + 1/2",
                "complexity_control.errata_values.fine_histogram",
                "X is uniform and Y is 1. With k_n = n = 3, ERM on 2^n cells answers -1 on the "
                "empty ones. `least_risk` is its risk on the luckiest sample",
            ),
            argued="One n is computed. At any n, the sample meets at most n cells, so the risk is "
            "at least 1 - n/2^n, which tends to 1.",
        ),
    ),
)

sieve_tail = Theorem(
    """
    theorem sieve-tail
      integer n, d
      class F
      iid Z[1..n]
      given f(z) == 0 or f(z) == 1 for f in F, z
      define Pn(f) = sum(f(Z[i]), i, 1, n)/n
      define m(f) = E[f(Z[1])]
      learner h in F from Z
      given Pn(h) <= Pn(f) for f in F
      given n >= 1, vcdim(F) <= d, eps > 0
      show P(m(h) - inf(m(f), f in F) > eps) <= 8*(n^d + 1)*exp(-n*eps^2/32)
      define D = sup(abs(Pn(f) - m(f)), f in F)
      claim growth(F, n) <= sum(binomial(n, i), i, 0, d)             by sauer
         <= n^d + 1                                                  by sauer-polynomial
      claim m(h) <= Pn(h) + D <= Pn(f) + D <= m(f) + 2*D for f in F
      claim m(h) <= inf(m(f), f in F) + 2*D
      claim P(m(h) - inf(m(f), f in F) > eps) <= P(D > eps/2)
         <= 8*growth(F, n)*exp(-n*eps^2/32)                          by vc-inequality
         <= 8*(n^d + 1)*exp(-n*eps^2/32)

    theorem sieve-tail/summable
      integer n, d
      given n >= 1, d >= 0, d*log(n)/n <= eps^2/64
      show 8*(n^d + 1)*exp(-n*eps^2/32) <= 16*exp(-n*eps^2/64)
      claim 1 <= n^d <= exp(n*eps^2/64)
    """,
    chapter="complexity-control",
    title="The estimation error of a sieve",
    french="Erreur d'estimation en complexité croissante",
    summary="Let F hold the 0-1 losses of the class that is used at size n. Once its dimension d "
    "has d log(n)/n <= eps^2/64, the tail is below a geometric sequence, whose sum is finite.",
    source=ROSSI.part("III", "growing classes"),
    verdict=Verdict.CONDITIONAL,
    assumes=("loss-class-growth", "sauer-splitting"),
    on_paper=("loss-class-growth",),
    missing="The dimension here is that of the 0-1 losses, where the lecture takes that of the "
    "classifiers. That the two are equal is loss-class-growth, which is only tested. The tails "
    "are bounded by a geometric sequence, but their infinite sum is not stated.",
    experiments=(_ON_HISTOGRAMS,),
    extremal=("selection.careless_learners",),
    variants=(
        Variant.without(
            "Pn(h) <= Pn(f) for f in F",
            "the bound is about a minimizer, not about any learner",
            rival_losses(300, 0, constant_learner(1), d=1, eps="0.99"),
        ),
        Variant.without(
            "d*log(n)/n <= eps^2/64",
            "a class that grows too fast outweighs the exponential",
            world(n=2, d=1, eps=1),
            part="summable",
        ),
    ),
)
