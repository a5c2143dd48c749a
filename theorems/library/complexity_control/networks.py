"""Lugosi and Zeger's consistency of networks with one sigmoid layer."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.errata import Gap
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import table, world

_SOURCE = ROSSI.part("III", "neural networks")
_RUN = "complexity_control.network_experiments"

mlp_density = Theorem(
    """
    theorem mlp-density/step
      given a > 0
      show abs(1/(1 + exp(-a*x)) - indicator(x >= 0)) <= exp(-a*abs(x))   by cases x >= 0
    """,
    chapter="complexity-control",
    title="Sigmoid networks are dense",
    french="Densité des perceptrons multi-couches",
    summary="With enough units and large enough output weights, one sigmoid layer approaches any "
    "function in Lp. On a line, a steep unit is nearly a step, and steps make a staircase. The "
    "limit is in n, where the lecture prints j.",
    source=_SOURCE,
    verdict=Verdict.CITED,
    missing="The tested part states only that one steep unit is near a step. That networks "
    "approach every function is only cited.",
    formula=r"""\begin{aligned}
    &\sigma \text{ a sigmoid,} \\
    &G(k, \beta) = \Big\{ c_0 + \sum_{i=1}^k c_i \sigma(\langle a_i, x \rangle + b_i) :
    \sum_{i=0}^k |c_i| \le \beta \Big\}, \quad k_n, \beta_n \to \infty, \quad 1 \le p < \infty \\
    &\implies \inf_{g \in G(k_n, \beta_n)} \|g - f\|_{L^p(\mu)} \to 0
    \text{ for every law } \mu \text{ on } \mathbb{R}^d \text{ and } f \in L^p(\mu)
    \end{aligned}""",
    experiments=(
        Experiment(
            "a staircase of k logistic units is within 1/k of a 1-Lipschitz function on [0, 1], at "
            "each of 25 points",
            f"{_RUN}.staircases",
        ),
        Experiment(
            "so is a staircase whose units all have slope 1",
            f"{_RUN}.staircases",
            options={"steep": False},
            teaches="only the output weights are bounded: the inner ones must grow",
        ),
    ),
    variants=(
        Variant(
            "exp(-a*abs(x))",
            "exp(-a)",
            "no slope brings a continuous unit near a step at its jump",
            world(a=1, x=0),
            part="step",
        ),
    ),
)

mlp_consistency = Theorem(
    """
    theorem mlp-consistency/bounded
      integer k
      given k >= 1, abs(c[0]) + sum(abs(c[i]), i, 1, k) <= beta
      given 0 <= unit[i] <= 1 for i in 1..k
      show abs(c[0] + sum(c[i]*unit[i], i, 1, k)) <= beta
      claim -abs(c[i]) <= c[i]*unit[i] <= abs(c[i]) for i in 1..k
      claim abs(sum(c[i]*unit[i], i, 1, k)) <= sum(abs(c[i]), i, 1, k)

    theorem mlp-consistency/schedule
      given n >= 1, p >= 1, a > 0, b > 0, c > 0, a + 2*p*b + 2*c <= 1
      define k = n^a
      define beta = n^b
      show k*beta^(2*p)*log(k*beta)/n <= (a + b)/c*n^(-c)
      claim c*log(n) <= n^c
      claim k*beta^(2*p)*log(k*beta)/n == (a + b)*log(n)*n^(a + 2*p*b - 1)
         <= (a + b)*log(n)*n^(-2*c) <= (a + b)/c*n^c*n^(-2*c) == (a + b)/c*n^(-c)
    """,
    chapter="complexity-control",
    title="Consistency of sigmoid networks",
    french="Consistance des perceptrons multi-couches",
    summary="Exact ERM over networks that grow slowly is consistent for the Lp loss. The powers "
    "k = n^a and beta = n^b are slow enough when a + 2pb < 1. Gradient descent is not exact ERM, "
    "so this says nothing of it.",
    source=_SOURCE,
    verdict=Verdict.CITED,
    missing="The tested parts only bound a network's output, and the ratio for one schedule. The "
    "limit of the risk is only cited.",
    formula=r"""\begin{aligned}
    &G(k, \beta) \text{ the networks of } k
    \text{ sigmoid units with } \textstyle\sum_i |c_i| \le \beta, \quad 1 \le p < \infty, \\
    &g_n^* \in \operatorname{argmin}_{g \in G(k_n, \beta_n)} \sum_{i=1}^n |g(X_i) - Y_i|^p, \quad
    E |Y|^p < \infty, \quad k_n, \beta_n \to \infty, \quad
    \frac{k_n \beta_n^{2p} \log(k_n \beta_n)}{n} \to 0 \\
    &\implies L(g_n^*) \to L^* \text{ in probability, and almost surely if also }
    \beta_n^{2p} / n^{1 - \delta} \to 0 \text{ for some } \delta > 0
    \end{aligned}""",
    experiments=(
        Experiment(
            "exact ERM over a grid G of networks with outputs in [0, 1] has a mean estimation "
            "error of at most sqrt(log(|G|)/(2n))",
            f"{_RUN}.weight_grids",
        ),
    ),
    variants=(
        Variant(
            "abs(c[0]) + ",
            "0 + ",
            "with a free constant term, the class is unbounded",
            world(k=1, beta=1, c=table({0: 2}), unit=table({})),
            part="bounded",
        ),
        Variant(
            "a + 2*p*b + 2*c",
            "a + 2*c",
            "the weights must grow slowly too",
            world(n=16, p=1, a="1/2", b=1, c="1/4"),
            part="schedule",
        ),
    ),
    gaps=(
        Gap(
            "mlp-unbounded-bias",
            "The printed class bounds the weights from c_1 on, so its functions are unbounded and "
            "the covering argument does not apply. The sum must include c_0. Whether the result "
            "holds without that is not settled here.",
        ),
    ),
)
