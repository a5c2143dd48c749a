"""Growing classes in regression, and targets without a bound."""

from theorems.checking.verdicts import Verdict
from theorems.evaluation.world import Joint
from theorems.library.entry import Theorem
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import law, table, world

_SOURCE = ROSSI.part("III", "regression")
_XY = (("X", None), ("Y", None))

regression_sieve = Theorem(
    """
    theorem regression-sieve/schedule
      integer n, d
      given n >= 1, d >= 1, 0 < eps <= B
      define x = 16*e*B/eps
      given d*B^2*log(x)/n <= eps^2/512
      show 16*(x*log(x))^d*exp(-n*eps^2/(128*B^2)) <= 16*exp(-n*eps^2/(256*B^2))
      claim x >= e
      claim log(x*log(x)) <= 2*log(x)
      claim d*log(x*log(x)) <= 2*d*log(x) <= n*eps^2/(256*B^2)
    """,
    chapter="complexity-control",
    title="Consistency of growing classes in regression",
    french="Complexité croissante en régression",
    summary="Both the range B and the pseudo-dimension d of the losses may grow. The finite step "
    "is Pollard's bound with Haussler's covering number: once d B^2 log(B)/n is small, half of "
    "its exponent remains. The lecture gives no rate, and needs bounded models and targets.",
    source=_SOURCE,
    verdict=Verdict.CITED,
    missing="The tested part states only that the tail is small once n is large enough. The limit "
    "of the risk is only cited.",
    formula=r"""\begin{aligned}
    &g_n^* \in \operatorname{argmin}_{g \in G_n} L_n(g), \\
    &\text{the losses of } G_n \text{ lie in } [0, B_n] \text{ and have pseudo-dimension } d_n,
    \quad B_n, d_n \ge 1, \\
    &\inf_{g \in G_n} L(g) \to L^*, \quad \frac{d_n B_n^2 \log(e B_n)}{n} \to 0
    \implies L(g_n^*) \to L^* \text{ in probability}
    \end{aligned}""",
    implemented_by=("selection.Sieve", "histograms.HistogramRegressor"),
    extremal=("selection.growing_ranges",),
    experiments=(
        Experiment(
            "with targets truncated to [0, 1], the exact mean estimation error of "
            "HistogramRegressor on k cells is at most k/n",
            "complexity_control.regression_experiments.histogram_errors",
        ),
    ),
    variants=(
        Variant(
            "d*B^2*log(x)/n",
            "d*log(x)/n",
            "a wider range slows every deviation, so the schedule must pay for it",
            world(n=10, d=1, B=100, eps=100),
            part="schedule",
        ),
    ),
)

target_truncation = Theorem(
    """
    theorem target-truncation/triangle
      random Q, A, B
      given p >= 1
      show E[abs(Q - B)^p]^(1/p) <= E[abs(Q - A)^p]^(1/p) + E[abs(A - B)^p]^(1/p)
      define U = Q - A
      define W = A - B
      claim E[abs(Q - B)^p]^(1/p) == E[abs(U + W)^p]^(1/p)
         <= E[abs(U)^p]^(1/p) + E[abs(W)^p]^(1/p)                    by minkowski

    theorem target-truncation/reverse
      random Q, A, B
      given p >= 1
      define First = E[abs(Q - A)^p]^(1/p)
      define Second = E[abs(Q - B)^p]^(1/p)
      define Apart = E[abs(A - B)^p]^(1/p)
      show abs(First - Second) <= Apart
      claim Second <= First + Apart                                  by target-truncation/triangle
      claim E[abs(B - A)^p]^(1/p) == Apart
      claim First <= Second + E[abs(B - A)^p]^(1/p)                  by target-truncation/triangle

    theorem target-truncation
      random X, Y
      function g
      given p >= 1, M >= 0
      define Clipped = sign(Y)*min(abs(Y), M)
      define Full = E[abs(g(X) - Y)^p]^(1/p)
      define Truncated = E[abs(g(X) - Clipped)^p]^(1/p)
      define Lost = E[abs(Y - Clipped)^p]^(1/p)
      show abs(Full - Truncated) <= Lost
      define Q = g(X)
      define A = Y
      define B = Clipped
      claim abs(Full - Truncated) <= Lost                            by target-truncation/reverse

    theorem target-truncation/remainder
      random Y
      given p >= 1, M >= 0
      define Clipped = sign(Y)*min(abs(Y), M)
      define Beyond = abs(Y)*indicator(abs(Y) > M)
      show E[abs(Y - Clipped)^p] <= E[Beyond^p]
      claim abs(Y - Clipped) <= Beyond
      claim abs(Y - Clipped)^p <= Beyond^p                           by lp-loss-envelope/monotone
    """,
    chapter="complexity-control",
    title="Truncating the target",
    french="Troncature de la cible",
    summary="Clipping the target at M changes the p-th root of any model's risk by at most the "
    "norm of what is cut off, and so by at most the norm of Y where it exceeds M.",
    source=_SOURCE,
    missing="The two inequalities are proved. That the part which is cut off tends to 0 as M "
    "grows, by dominated convergence, is not.",
    formula=r"""\begin{aligned}
    &Y_M = \operatorname{sign}(Y) \min(|Y|, M), \quad p \ge 1, \quad E |Y|^p < \infty \\
    &\implies \big| \|g(X) - Y\|_p - \|g(X) - Y_M\|_p \big| \le \|Y - Y_M\|_p \to 0
    \text{ as } M \to \infty
    \end{aligned}""",
    implemented_by=("histograms.HistogramRegressor",),
    extremal=("selection.truncated_fits",),
    variants=(
        Variant(
            "^(1/p)",
            "^1",
            "the roots of the risks are close, and not the risks",
            world(Joint(_XY, law({(0, 2): 1})), g=table({}), p=2, M=1),
        ),
    ),
)
