"""Almost sure convergence, and the best known rates."""

from theorems.checking.verdicts import Verdict
from theorems.evaluation.world import Sample
from theorems.library.entry import Theorem
from theorems.library.errata import Erratum
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import coin, family, world

_RUN = "vc_theory.rate_experiments"

polynomial_growth_ulln = Theorem(
    """
    theorem polynomial-growth-ulln/summable
      integer n, d
      given n >= 0, d >= 1, c > 0
      show sum(k^d*exp(-2*c*k), k, 1, n) <= (d/c)^d/c
      integer j
      claim c*exp(-c*(j + 1)) <= exp(-c*j) - exp(-c*(j + 1))
      claim c*sum(exp(-c*k), k, 1, n) <= 1 - exp(-c*n)               by induction n
      claim log(c*k/d) <= c*k/d for k in 1..n
      claim k^d <= (d/c)^d*exp(c*k) for k in 1..n
      claim k^d*exp(-2*c*k) <= (d/c)^d*exp(-c*k) for k in 1..n
      claim sum(k^d*exp(-2*c*k), k, 1, n) <= (d/c)^d*sum(exp(-c*k), k, 1, n) <= (d/c)^d/c
    """,
    chapter="vc-theory",
    title="Polynomial growth gives a uniform law of large numbers",
    french="Convergence uniforme pour une croissance polynomiale",
    summary="If the growth function is at most a polynomial, the VC bounds for n = 1, 2, ... have "
    "a finite sum: take c = eps^2/16. By Borel-Cantelli, the uniform deviation then tends to 0 "
    "almost surely.",
    source=ROSSI.part("II", "uniform convergence"),
    verdict=Verdict.CITED,
    missing="The tested part states only that the partial sums of the tails are bounded. The "
    "almost sure limit is only cited.",
    formula=r"""\begin{aligned}
    &Z_1, Z_2, \dots \text{ i.i.d.}, \quad F \text{ binary}, \quad
    S_F(n) \le C n^d \text{ for all } n \ge 1 \\
    &\implies \sup_{f \in F} |P_n f - P f| \to 0 \text{ almost surely}
    \end{aligned}""",
    variants=(
        Variant(
            "k^d*exp",
            "2^k*exp",
            "a class that shatters every size can outgrow the exponential",
            world(n=8, d=1, c="1/8"),
            part="summable",
        ),
    ),
    experiments=(
        Experiment(
            "for thresholds, the exact tails P(D > eps) for n = 1..12 sum to at most 1/eps^2",
            f"{_RUN}.summed_tails",
        ),
    ),
)

vc_chaining_rate = Theorem(
    id="vc-chaining-rate",
    chapter="vc-theory",
    title="The rate without a logarithm",
    french="Vitesse optimale de la minimisation du risque empirique",
    summary="Finer arguments remove the logarithm from the expected excess risk of ERM. The "
    "constant is not given, so the experiment only observes the scaling, on thresholds.",
    source=ROSSI.part("II", "complements"),
    verdict=Verdict.CITED,
    formula=r"""\begin{aligned}
    &\text{there is a } c' \text{ such that, for every law, every class } G
    \text{ and its ERM } g_n^* \text{ under the 0-1 loss,} \\
    &E\, L(g_n^*) - \inf_{g \in G} L(g) \le c' \sqrt{\frac{\operatorname{VCdim}(G)}{n}}
    \end{aligned}""",
    implemented_by=("minimizers.erm_threshold",),
    experiments=(
        Experiment(
            "if the labels lean to a threshold's by 1/sqrt(n), the exact mean excess risk of ERM "
            "is between 0.05/sqrt(n) and 1/sqrt(n)",
            f"{_RUN}.threshold_excess",
        ),
        Experiment(
            "the mean excess risk of threshold ERM is at most 1/n",
            f"{_RUN}.threshold_excess",
            options={"fast": True},
            teaches="with noisy labels, the square root cannot be removed",
        ),
    ),
)

talagrand_tail = Theorem(
    id="talagrand-tail",
    chapter="vc-theory",
    title="Talagrand's tail bound",
    french="Borne de Talagrand",
    summary="Far enough in the tail, a whole VC class has the exponent of Hoeffding's bound for "
    "one function. The constants are not given, so the experiment runs the related bound of "
    "Dvoretzky, Kiefer and Wolfowitz for thresholds.",
    source=ROSSI.part("II", "complements"),
    verdict=Verdict.CITED,
    formula=r"""\begin{aligned}
    &\text{there are } \gamma, c_0 \text{ such that, for i.i.d. data, }
    V = \operatorname{VCdim}(F) \ge 1, \ \varepsilon > 0 \text{ and } n \varepsilon^2 \ge c_0 V, \\
    &P\Big(\sup_{f \in F} |P_n f - P f| > \varepsilon\Big) \le
    \frac{\gamma}{\varepsilon \sqrt{n}} \Big(\frac{\gamma n \varepsilon^2}{V}\Big)^V
    e^{-2 n \varepsilon^2}
    \end{aligned}""",
    implemented_by=("empirical_cdf.cdf_deviation_tail",),
    experiments=(
        Experiment(
            "for thresholds, the exact P(D > eps) is at most 2 exp(-2 n eps^2)",
            f"{_RUN}.threshold_tails",
        ),
        Experiment(
            "for thresholds, the exact P(D > eps) is at most 2 exp(-3 n eps^2)",
            f"{_RUN}.threshold_tails",
            options={"exponent": 3},
            teaches="the exponent 2 is the best possible",
        ),
    ),
    errata=(
        Erratum(
            "talagrand-small-eps",
            printed="the bound, for every eps > 0",
            correction="it needs n eps^2 >= c0 V, for a universal c0",
            refutation=Variant.stating(
                """
                integer n
                class F
                iid Z[1..n]
                given n >= 1, gamma > 0, vcdim(F) >= 1
                given f(z) == 0 or f(z) == 1 for f in F, z
                define V = vcdim(F)
                define D = sup(abs(sum(f(Z[i]), i, 1, n)/n - E[f(Z[1])]), f in F)
                define eps = 1/(4*(1 + gamma^2))
                show P(D > eps) <= gamma/(eps*sqrt(n))*(gamma*n*eps^2/V)^V*exp(-2*n*eps^2)
                """,
                "the right side vanishes with eps, while the probability tends to 1",
                world(Sample(("Z",), coin("1/2")), F=family((0, 0), (0, 1)), n=1, gamma=100),
            ),
            argued="One gamma is computed, and the same coin defeats any other: D is always 1/2, "
            "and at this eps the bound is below gamma^2 eps < 1/4.",
        ),
    ),
)
