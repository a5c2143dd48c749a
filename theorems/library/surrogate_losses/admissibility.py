"""Admissible losses, seen at one input, where the label is 1 with probability p."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.experiments import Experiment
from theorems.library.risk.witnesses import pair
from theorems.library.sources import ROSSI
from theorems.library.surrogate_losses.witnesses import with_eps
from theorems.library.variants import Variant
from theorems.library.worlds import one_input, table, world

_SOURCE = ROSSI.part("IV", "admissible losses")
# For each loss: phi, and the steps that its proof needs.
_LOSSES = {
    "hinge": ("max(0, 1 - z)", ""),
    "square": ("(1 - z)^2", ""),
    "exponential": (
        "exp(-z)",
        """
      claim when abs(z) <= 1: phi(z) <= 1 - z + z^2
      claim C(p - 1/2, p) <= 1 - (p - 1/2)^2 < C(0, p) <= C(t, p)""",
    ),
    "logistic": (
        "log(1 + exp(-z))",
        """
      claim when abs(z) <= 1: phi(z) <= log(2) - z/2 + z^2/2
      claim C(p - 1/2, p) <= log(2) - (p - 1/2)^2/2 < C(0, p) <= C(t, p)""",
    ),
}

conditional_surrogate_risk = Theorem(
    """
    theorem conditional-surrogate-risk
      random X, Y
      function a, g
      given Y == 1 or Y == -1
      define C(t, p) = p*a(t, 1) + (1 - p)*a(t, -1)
      show E[a(g(X), Y)] == E[C(g(X), P(Y == 1 given X))]
      claim E[a(g(X), Y)] == E[C(g(X), indicator(Y == 1))] == E[C(g(X), P(Y == 1 given X))]
    """,
    chapter="surrogate-losses",
    title="Conditional surrogate risk",
    french="Risque conditionnel",
    summary="The surrogate risk of a score is the mean of its conditional risk C, which sees only "
    "the score at an input and the chance of the label 1 there. So the risk can be minimized one "
    "input at a time.",
    source=_SOURCE,
    implemented_by=("conditional_risk",),
    variants=(
        Variant(
            "P(Y == 1 given X)",
            "P(Y == 1)",
            "the overall chance of a label forgets how the label goes with the score",
            world(pair({(0, -1): "1/2", (1, 1): "1/2"}), g=table({1: 1}), a=table({(1, -1): 1})),
        ),
    ),
)

admissible_loss = Theorem(
    "".join(
        f"""
    theorem admissible-loss/{loss}
      define phi(z) = {phi}
      define C(z, r) = r*phi(z) + (1 - r)*phi(-z)
      given 0 <= p <= 1, p != 1/2, t*(2*p - 1) <= 0                  # t has the wrong sign, or is 0
      show C(p - 1/2, p) < C(0, p) <= C(t, p), phi(s) >= 0{steps}
    """
        for loss, (phi, steps) in _LOSSES.items()
    ),
    chapter="surrogate-losses",
    title="Admissible losses",
    french="Coûts admissibles",
    summary="A continuous loss a >= 0 is admissible if, wherever one label is likelier, every "
    "minimizer of the conditional risk in [-inf, inf] has that label's sign. For four continuous "
    "losses, the score p - 1/2 beats all scores of the wrong sign by a fixed amount, and so beats "
    "their limit too.",
    source=_SOURCE,
    missing="Only four losses are covered, and only real scores. Their continuity and the scores "
    "-inf and inf, which the definition includes, are not stated.",
    roles=(*(f"{loss}_loss" for loss in _LOSSES), "conditional_risk"),
    variants=(
        Variant(
            "max(0, 1 - z)",
            "max(0, -z)",
            "without a margin, the score 0 costs nothing, so it is always a minimizer",
            world(p=1, t=0, s=0),
            part="hinge",
        ),
        Variant.without(
            "p != 1/2",
            "between equally likely labels, the best score is 0",
            world(p="1/2", t=0, s=0),
            part="square",
        ),
    ),
)

admissible_transfer = Theorem(
    "".join(
        f"""
    theorem admissible-transfer/{loss}
      random X, Y
      function g
      given Y == 1 or Y == -1, eps > 0
      define phi(z) = {_LOSSES[loss][0]}
      define eta = P(Y == 1 given X)
      define excess = P(sign(g(X)) != Y) - E[min(eta, 1 - eta)]
      given E[phi(Y*g(X))] - E[{least}] <= {d}
      show excess <= eps
    """
        for loss, least, d in [
            ("hinge", "2*min(eta, 1 - eta)", "eps"),
            ("square", "4*eta*(1 - eta)", "eps^2"),
        ]
    ),
    chapter="surrogate-losses",
    title="An admissible loss transfers consistency",
    french="Transfert de la consistance par un coût admissible",
    summary="For an admissible loss, a score that nearly minimizes the surrogate risk has a sign "
    "that nearly attains the Bayes risk. The lecture credits this to Steinwart (2005). The hinge "
    "loss allows d = eps and the square loss d = eps^2, under every law, as psi-inequality proves.",
    source=_SOURCE,
    verdict=Verdict.CITED,
    missing="The tested parts cover the hinge and square losses. The result for every admissible "
    "loss is only cited.",
    formula=r"\begin{aligned} &a \text{ admissible. } \forall P,\ \forall \varepsilon > 0,\ "
    r"\exists d > 0,\ \forall g \colon \\ &A(g) - A^* \le d \implies "
    r"L(\operatorname{sign} g) - L^* \le \varepsilon \end{aligned}",
    roles=("bayes_rule", "svm"),
    extremal=("surrogates.single_inputs", "surrogates.svm_scores"),
    experiments=(
        Experiment(
            "a least-squares polynomial g has (L(sign g) - L*)^2 <= A(g) - A*",
            "surrogate_losses.experiments.squared_risk_transfers",
            options={"fit": "polynomial"},
        ),
    ),
    variants=(
        Variant(
            "max(0, 1 - z)",
            "max(0, -z)",
            "under a loss that is not admissible, a useless score can have no risk",
            with_eps(one_input(eta=0, score=0), "1/2"),
            part="hinge",
        ),
        Variant(
            "<= eps^2",
            "<= eps",
            "d depends on the loss, and a smooth loss needs a smaller one",
            with_eps(one_input(eta="1/4", score=0), "1/4"),
            part="square",
        ),
    ),
)

hinge_conditional_risk = Theorem(
    """
    theorem hinge-conditional-risk
      given 0 <= p <= 1
      define C(u) = p*max(0, 1 - u) + (1 - p)*max(0, 1 + u)
      show C(t) >= 2*min(p, 1 - p)
      show C(sign(2*p - 1)) == 2*min(p, 1 - p)
      show C(t) == if(t <= -1, p*(1 - t), if(t <= 1, 1 + (1 - 2*p)*t, (1 - p)*(1 + t)))
    """,
    chapter="surrogate-losses",
    title="Conditional risk of the hinge loss",
    french="Risque conditionnel du coût charnière",
    summary="The conditional hinge risk has three linear pieces. Its minimum is twice the Bayes "
    "error, and the Bayes label reaches it.",
    source=ROSSI.part("IV", "hinge loss"),
    roles=("hinge_loss", "conditional_risk", "conditional_minimizer"),
    variants=(
        Variant(
            "C(sign(2*p - 1))",
            "C(2*p - 1)",
            "the minimizer is a label, and does not estimate the probability",
            world(p="3/4", t=0),
        ),
    ),
)

hinge_admissibility = Theorem(
    """
    theorem hinge-admissibility
      given 0 <= p <= 1, p != 1/2, t*(2*p - 1) <= 0
      define C(u) = p*max(0, 1 - u) + (1 - p)*max(0, 1 + u)
      show C(t) > C(sign(2*p - 1))
    """,
    chapter="surrogate-losses",
    title="The hinge loss is admissible",
    french="Admissibilité du coût charnière",
    summary="Where one label is likelier than the other, a score of the wrong sign never "
    "minimizes the conditional hinge risk.",
    source=ROSSI.part("IV", "hinge loss"),
    roles=("hinge_loss", "conditional_risk", "conditional_minimizer"),
    variants=(
        Variant.without(
            "p != 1/2", "between equally likely labels, no sign is wrong", world(p="1/2", t=0)
        ),
        Variant.without(
            "t*(2*p - 1) <= 0", "a score of the right sign can be optimal", world(p=1, t=1)
        ),
    ),
)
