"""Why a classifier is trained on another loss than the one that it is judged by."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import table, world

_RUN = "surrogate_losses.experiments"

zero_one_erm_hard = Theorem(
    """
    theorem zero-one-erm-hard/flat
      integer n
      define errors(u) = sum(indicator(sign(g[i] + u*d[i]) != y[i]), i, 1, n)
      given n >= 1
      given abs(s*d[i]) < abs(g[i]) for i in 1..n                    # no score reaches 0
      show errors(s) == errors(0)
    """,
    chapter="surrogate-losses",
    title="The training error is hard to minimize",
    french="Difficulté de minimiser le risque empirique en discrimination",
    summary="The training error stays the same until a score crosses 0, so it has no gradient to "
    "follow. For some classes, minimizing it is NP-hard. No run can test that: the checks are that "
    "the error is flat, and that an exact search is right on tiny samples.",
    source=ROSSI.part("IV", "algorithmics"),
    verdict=Verdict.CITED,
    missing="The tested part states only that the training error is flat. That minimizing it is "
    "NP-hard is only cited.",
    formula=r"\begin{aligned} &\text{Minimizing } \sum_{i=1}^n \mathbf{1}\{\operatorname{sign}"
    r"(\langle w, x_i \rangle + b) \ne y_i\} \text{ over } w \in \mathbb{R}^d,\ b \in \mathbb{R} "
    r"\\ &\text{is NP-hard, when } d \text{ is part of the input} \end{aligned}",
    implemented_by=("minimizers.erm_halfplane", "halfspaces.halfspace_traces"),
    experiments=(
        Experiment(
            "the exact half-plane ERM errs as seldom as the best of all the labellings that "
            "half-planes give",
            f"{_RUN}.best_halfplane",
        ),
        Experiment(
            "on a line, the sign of the least-squares line errs as seldom as the best threshold",
            f"{_RUN}.least_squares_minimizes_errors",
            teaches="a surrogate is easy to minimize, but its minimizer is not the ERM",
        ),
    ),
    variants=(
        Variant(
            "< abs(g[i])",
            "<= 2*abs(g[i])",
            "the error jumps where a score changes sign",
            world(n=1, s=1, g=table({}, 1), d=table({}, -2), y=table({}, 1)),
            part="flat",
        ),
    ),
)

surrogate_risk = Theorem(
    id="surrogate-risk",
    chapter="surrogate-losses",
    title="Surrogate risk",
    french="Risque pour un autre coût",
    summary="A real score g is trained on a loss a >= 0 that is easier to minimize than the 0-1 "
    "loss, and classifies by its sign. The question is then what a small A(g) - A* says of the "
    "probability of error.",
    source=ROSSI.part("IV", "other costs"),
    verdict=Verdict.DEFINITION,
    formula=r"A(g) = E\,a(g(X), Y), \quad A_n(g) = \frac1n \sum_{i=1}^n a(g(X_i), Y_i), \quad "
    r"A^* = \inf_g A(g)",
    implemented_by=("risk", "empirical_risk", "conditional_minimizer"),
    example="""
    >>> from algorithms import conditional_minimizer, empirical_risk, hinge_loss, risk, sign
    >>> eighths = {(0, 1): 3, (0, -1): 1, (1, 1): 1, (1, -1): 3}
    >>> law = {pair: Fraction(count, 8) for pair, count in eighths.items()}
    >>> def a(u, y):
    ...     return hinge_loss(u * y)
    >>> g = {0: Fraction(1, 2), 1: -2}
    >>> print(risk(law, g, a), risk(law, {x: sign(g[x]) for x in g}))  # A(g) and L(sign g)
    3/4 1/4
    >>> print(empirical_risk([a(g[x], y) for x, y in [(0, 1), (1, -1)]]))  # A_n(g)
    1/4
    >>> best = {x: conditional_minimizer(hinge_loss, 2 * law[x, 1]) for x in g}
    >>> print(risk(law, best, a))  # A*
    1/2
    """,
)
