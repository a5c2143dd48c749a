"""The penalized risk against the best of one class, and the consistency of SRM."""

from theorems.checking.verdicts import Verdict
from theorems.library.complexity_control.srm import UPPER_TAILS
from theorems.library.complexity_control.witnesses import one_example
from theorems.library.entry import Theorem
from theorems.library.errata import Computed, Erratum, Gap
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import world

_RUN = "complexity_control.selector_tails"
_COMPARISON_TAILS = Experiment(
    "on 1,400 examples, the exact tail of the penalized risk that erm and srm_choice return is "
    "below the bound of srm-comparison-tail",
    f"{_RUN}.srm_comparison_tails",
)

srm_comparison_tail = Theorem(
    """
    theorem srm-comparison-tail
      integer n, d
      class F
      iid Z[1..n]
      given f(z) == 0 or f(z) == 1 for f in F, z
      define Pn(f) = sum(f(Z[i]), i, 1, n)/n
      define m(f) = E[f(Z[1])]
      learner h in F from Z
      given Pn(h) <= Pn(f) for f in F
      random Others
      define r = sqrt(8*d*log(e*n)/n)
      given n >= 1, vcdim(F) <= d, d >= 1, r <= eps/2
      define Least = min(Pn(h) + r, Others)
      show P(Least - inf(m(f), f in F) > eps) <= 8*n^d*exp(-n*eps^2/128)
      define D = sup(abs(Pn(f) - m(f)), f in F)
      claim r > 0
      claim growth(F, n) <= sum(binomial(n, i), i, 0, d)             by sauer
         <= n^d + 1                                                  by sauer-polynomial
         <= 4*n^d
      claim Pn(h) <= Pn(f) <= m(f) + D for f in F
      claim Pn(h) <= inf(m(f), f in F) + D
      claim Least - inf(m(f), f in F) <= D + eps/2
      claim P(Least - inf(m(f), f in F) > eps) <= P(D >= eps/2)
         <= 2*growth(F, n)*exp(-n*eps^2/8)                           by vc-inequality-sharp
         <= 8*n^d*exp(-n*eps^2/8) <= 8*n^d*exp(-n*eps^2/128)

    theorem srm-comparison-tail/long-samples
      integer n
      given V >= 1, eps > 0, n >= (64*V/eps^2)^2
      show sqrt(8*V*log(e*n)/n) <= eps/2
      claim n >= 1
      claim log(e*n) <= 2*sqrt(n)
      claim 64*V <= eps^2*sqrt(n)
      claim 8*V*log(e*n)/n <= 16*V*sqrt(n)/n <= eps^2/4
    """,
    chapter="complexity-control",
    title="The penalized risk against one class",
    french="Comparaison du risque pénalisé au meilleur risque d'une classe",
    summary="Let F hold the 0-1 losses of class k, and let Others be the least penalized risk of "
    "the other classes, which may be anything. Once class k's penalty is small, the least of all "
    "is hardly above the best risk in F.",
    source=ROSSI.part("III", "proof for structural risk minimization"),
    verdict=Verdict.CONDITIONAL,
    assumes=("loss-class-growth", "sauer-splitting"),
    on_paper=("loss-class-growth",),
    missing="The almost sure limit is not stated. The dimension here is that of the 0-1 losses, "
    "where the lecture takes that of the classifiers. That the two are equal is "
    "loss-class-growth, which is only tested.",
    formula=r"""\begin{aligned}
    &\text{for the 0-1 loss,} \quad V_k = \operatorname{VCdim}(G^{(k)}) \ge 1, \quad
    \tilde L_j = L_n(g_{n,j}) + r(j, n) \colon \\
    &r(k, n) \le \varepsilon / 2 \implies
    P\Big(\inf_j \tilde L_j - \inf_{g \in G^{(k)}} L(g) > \varepsilon\Big)
    \le 8 n^{V_k} e^{-n \varepsilon^2 / 128} \\
    &\limsup_{n \to \infty} \inf_j \tilde L_j - \inf_{g \in G^{(k)}} L(g) \le 0
    \text{ almost surely}
    \end{aligned}""",
    experiments=(_COMPARISON_TAILS,),
    extremal=("selection.heavy_penalties",),
    variants=(
        Variant(
            "r <= eps/2",
            "eps > 0",
            "a large penalty exceeds the best risk by itself",
            one_example(0, 30, d=100, eps=20),
        ),
    ),
    errata=(
        Erratum(
            "srm-n-times-r",
            printed="n r(k,n) <= eps/2 for every large n",
            correction="r(k,n) <= eps/2, which holds from n = (64 V/eps^2)^2 on",
            refutation=Variant(
                "show sqrt(",
                "show n*sqrt(",
                "the penalty falls more slowly than 1/n",
                world(n=10**6, V=1, eps=1),
                part="long-samples",
            ),
            argued="One n is computed. No other does better than n r >= 1, which "
            "srm-upper-tail/penalty proves for every n.",
        ),
        Erratum(
            "srm-limsup-equality",
            printed="almost surely, limsup_n inf_j L~_n(g_nj) - inf over G^(k) of L = 0",
            correction="the limit superior is at most 0: a later class can do better than class k",
            refutation=Computed(
                "claim second_class + sqrt(8*2*log(e*n)/n) - first_class >= -1/4",
                "complexity_control.errata_values.better_class",
                "X is uniform on {1, 2}, with the labels -1 and 1. Class j is free on 1..j and -1 "
                "elsewhere, and k = 1. `first_class` is the best risk in class 1, and "
                "`second_class` the largest training error of ERM in class 2, on any sample",
            ),
            argued="One n is computed. The penalty only falls from there, so the difference stays "
            "below -1/4 on every sample.",
        ),
    ),
)

srm_consistency = Theorem(
    id="srm-consistency",
    chapter="complexity-control",
    title="Consistency of structural risk minimization",
    french="Consistance de la minimisation du risque structurel",
    summary="The risk is hardly above the least penalized risk, which is hardly above the best "
    "risk of any fixed class. Both tails have a finite sum, so Borel-Cantelli applies.",
    source=ROSSI.part("III", "structural risk minimization"),
    verdict=Verdict.CITED,
    formula=r"""\begin{aligned}
    &g_n^* \text{ chosen by structural risk minimization, for the 0-1 loss,} \quad
    V_j = \operatorname{VCdim}(G^{(j)}) < \infty, \\
    &\inf_{g \in G^{(j)}} L(g) \to L^*, \quad
    \sum_{j \ge 1} e^{-V_j} < \infty \implies L(g_n^*) \to L^* \text{ almost surely}
    \end{aligned}""",
    implemented_by=("selection.StructuralRiskMinimization",),
    experiments=(
        UPPER_TAILS,
        _COMPARISON_TAILS,
        Experiment(
            "if a finer histogram gains t more than it adds to the penalty, "
            "StructuralRiskMinimization misses it with probability at most 2 exp(-2 n t^2)",
            f"{_RUN}.srm_misses",
        ),
    ),
    gaps=(
        Gap(
            "srm-one-sided",
            "The upper tail is one-sided, so it bounds only the limit superior of the risk less "
            "the penalized risk. That is enough, since no risk is below L*.",
        ),
    ),
)
