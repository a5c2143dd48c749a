"""Classes of finite VC dimension approximate some laws badly."""

from theorems.checking.verdicts import Verdict
from theorems.evaluation.world import Joint
from theorems.library.entry import Theorem
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import family, law, world

_RUN = "lower_bounds.approximation_experiments"
_SOURCE = ROSSI.part("II", "negative results")
_ONE_POINT = Joint((("Z", 1),), law({0: 1}))

finite_vc_approximation = Theorem(
    """
    theorem finite-vc-approximation/one-classifier
      integer n
      signs s[1..n]
      given n >= 1, eps > 0
      given v[i] == 0 or v[i] == 1 for i in 1..n
      show P(sum(s[i]*(v[i] - 1/2), i, 1, n) >= n*eps) <= exp(-2*n*eps^2)
      claim P(sum(s[i]*(v[i] - 1/2), i, 1, n) >= n*eps) <= exp(-2*(n*eps)^2/n) by hoeffding
        == exp(-2*n*eps^2)

    theorem finite-vc-approximation/random-labels
      integer n
      class F
      random Z[1..n]
      signs s[1..n]
      given f(z) == 0 or f(z) == 1 for f in F, z
      given n >= 1, eps > 0
      define L(f) = sum(indicator(2*f(Z[i]) - 1 != s[i]), i, 1, n)/n
      show P(inf(L(f), f in F) <= 1/2 - eps) <= growth(F, n)*exp(-2*n*eps^2)
      define A(f) = sum(s[i]*(f(Z[i]) - 1/2), i, 1, n)
      claim indicator(2*f(Z[i]) - 1 != s[i]) == 1/2 - s[i]*(f(Z[i]) - 1/2) for f in F, i in 1..n
      claim L(f) == 1/2 - A(f)/n for f in F
      define Best = sup(A(g), g in trace(F, Z))
      claim sup(A(f), f in F) <= Best
      claim inf(L(f), f in F) >= 1/2 - sup(A(f), f in F)/n >= 1/2 - Best/n
      claim P(A(f) >= n*eps given Z) <= exp(-2*n*eps^2) for f in F
        by finite-vc-approximation/one-classifier
      claim P(Best >= n*eps given Z) <= sum(P(A(g) >= n*eps given Z), g in trace(F, Z))
        <= card(trace(F, Z))*exp(-2*n*eps^2) <= growth(F, n)*exp(-2*n*eps^2)
      claim P(inf(L(f), f in F) <= 1/2 - eps) <= P(Best >= n*eps)
        == E[P(Best >= n*eps given Z)] <= growth(F, n)*exp(-2*n*eps^2)

    theorem finite-vc-approximation/enough-points
      integer n, d
      given 1 <= d <= n, eps > 0
      given n*eps^2 > 2*d*log(1/eps)
      show (e*n/d)^d*exp(-2*n*eps^2) < 1
      claim log(e*n/d) == 1 + log(n*eps^2/d) + 2*log(1/eps) <= n*eps^2/d + 2*log(1/eps)
      claim d*log(e*n/d) < 2*n*eps^2
      claim (e*n/d)^d*exp(-2*n*eps^2) == exp(d*log(e*n/d) - 2*n*eps^2) < 1

    theorem finite-vc-approximation
      integer n, d
      class F
      random Z[1..n]
      signs s[1..n]
      given f(z) == 0 or f(z) == 1 for f in F, z
      given vcdim(F) <= d, 1 <= d <= n, eps > 0
      given n*eps^2 > 2*d*log(1/eps)
      define L(f) = sum(indicator(2*f(Z[i]) - 1 != s[i]), i, 1, n)/n
      show P(inf(L(f), f in F) > 1/2 - eps) > 0
      claim growth(F, n) <= sum(binomial(n, i), i, 0, d) by sauer
        <= (e*n/d)^d by sauer-exponential
      claim P(inf(L(f), f in F) <= 1/2 - eps) <= growth(F, n)*exp(-2*n*eps^2)
        by finite-vc-approximation/random-labels
        <= (e*n/d)^d*exp(-2*n*eps^2)
        < 1 by finite-vc-approximation/enough-points
    """,
    chapter="lower-bounds",
    title="A finite VC dimension limits approximation",
    french="Erreur d'approximation d'une classe de dimension finie",
    summary="On enough points, some labelling s is fitted by no member of the class much better "
    "than by a coin. If the points are distinct, the uniform law on them with these labels has "
    "the Bayes risk 0, while the best risk in the class exceeds 1/2 - eps.",
    source=_SOURCE,
    verdict=Verdict.CONDITIONAL,
    assumes=("sauer-splitting",),
    missing="The proof gives a labelling of n points that no member fits well. The law that is "
    "built from it, and that its Bayes risk is 0, are not stated.",
    formula=r"""\begin{aligned}
    &G \text{ on an infinite set}, \quad \operatorname{VCdim}(G) < \infty, \quad \varepsilon > 0 \\
    &\implies \text{some law has } \inf_{g \in G} L(g) - L^* > \frac{1}{2} - \varepsilon
    \end{aligned}""",
    roles=("growth", "vc_dimension"),
    extremal=("capacity.thresholds_on_distinct_points",),
    variants=(
        Variant.without(
            "n*eps^2 > 2*d*log(1/eps)",
            "a class fits every labelling of a few points",
            world(_ONE_POINT, F=family((0,), (1,)), n=1, d=1, eps="1/4"),
        ),
    ),
    experiments=(
        Experiment(
            "on 2m alternating labels, the best k intervals have the risk 1/2 - k/(2m), and the "
            "best threshold at least 1/2 - 1/(2m)",
            f"{_RUN}.alternating_labels",
        ),
    ),
)

slow_approximation = Theorem(
    id="slow-approximation",
    chapter="lower-bounds",
    title="Arbitrarily slow approximation",
    french="Convergence arbitrairement lente de l'erreur d'approximation",
    summary="Growing the class does not secure a rate: for any sequence of classes of finite VC "
    "dimension, some law keeps their approximation errors above any given sequence. It gives each "
    "class a block of points that the class cannot fit.",
    source=_SOURCE,
    verdict=Verdict.CITED,
    formula=r"""\begin{aligned}
    &G^{(1)}, G^{(2)}, \dots \text{ on } \mathbb{R}^d, \quad
    \operatorname{VCdim}(G^{(k)}) < \infty, \quad 0 < a_k \to 0 \\
    &\implies \text{some law has } \inf_{g \in G^{(k)}} L(g) - L^* > a_k \text{ for all large } k
    \end{aligned}""",
    implemented_by=("minimizers.erm_interval",),
    experiments=(
        Experiment(
            "one law keeps the best union of k intervals more than a_k above the Bayes risk, "
            "for up to four decreasing a_k below 1/4",
            f"{_RUN}.blocks_of_labels",
        ),
    ),
)

no_countable_vc_cover = Theorem(
    id="no-countable-vc-cover",
    chapter="lower-bounds",
    title="Countably many VC classes miss a classifier",
    french="Les classifieurs ne sont pas une union dénombrable de classes de dimension finie",
    summary="Give each class a few points of its own, one more than its dimension, and label them "
    "as none of its members does. The resulting classifier is in no class of the list.",
    source=_SOURCE,
    verdict=Verdict.CITED,
    formula=r"""\begin{aligned}
    &\operatorname{VCdim}(G^{(k)}) < \infty \text{ for } k = 1, 2, \dots \\
    &\implies \text{some measurable } g : \mathbb{R}^d \to \{-1, 1\}
    \text{ is not in } \textstyle\bigcup_k G^{(k)}
    \end{aligned}""",
    implemented_by=("shattering.escaping_classifier",),
    experiments=(
        Experiment(
            "the diagonal classifier escapes a list of classes, even as each escape joins the list",
            f"{_RUN}.diagonal",
        ),
    ),
)
