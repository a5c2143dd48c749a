"""A multiple of a calibrated loss lies above the 0-1 loss."""

from theorems.library.entry import Theorem
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import one_input

# For each loss: phi, and its least value on the margins t <= 0.
_LOSSES = {
    "hinge": ("max(0, 1 - z)", "1"),
    "exponential": ("exp(-z)", "1"),
    "square": ("(1 - z)^2", "1"),
    "logistic": ("log(1 + exp(-z))", "log(2)"),
}

calibrated_dominates = Theorem(
    """
    theorem calibrated-dominates
      random X, Y
      function g, phi
      given Y == 1 or Y == -1
      given phi(t) >= 0 for t
      # Calibration where the label is surely 1: some score b beats all those of the wrong sign.
      given when t <= 0: low <= phi(t) for t
      given phi(b) < low
      show indicator(t <= 0) <= phi(t)/low for t
      show P(sign(g(X)) != Y) <= E[phi(Y*g(X))]/low
      claim 0 <= phi(b) < low
      claim indicator(u <= 0) <= phi(u)/low                          by cases u <= 0
      claim P(sign(g(X)) != Y) <= E[indicator(Y*g(X) <= 0)]
         <= E[phi(Y*g(X))/low] == E[phi(Y*g(X))]/low
    """
    + "".join(
        f"""
    theorem calibrated-dominates/{loss}
      random X, Y
      function g
      given Y == 1 or Y == -1
      define phi(z) = {phi}
      define low = {low}
      show P(sign(g(X)) != Y) <= E[phi(Y*g(X))]/low
      claim indicator(sign(g(X)) != Y) <= phi(Y*g(X))/low
    """
        for loss, (phi, low) in _LOSSES.items()
    ),
    chapter="surrogate-losses",
    title="A calibrated loss dominates the 0-1 loss",
    french="Un coût calibré majore le coût 0-1",
    summary="Calibration keeps a loss above some number low > 0 on the margins t <= 0, and the "
    "best such number is its infimum there. With gamma = 1/low, gamma times the surrogate risk "
    "then bounds the probability of error.",
    source=ROSSI.part("IV", "examples of convex risks"),
    roles=(*(f"{loss}_loss" for loss in _LOSSES), "svm", "adaboost"),
    extremal=("scores.single_inputs", "scores.svm_scores", "scores.adaboost_scores"),
    untestable=("calibrated-dominates",),
    variants=(
        Variant(
            "low = log(2)",
            "low = 1",
            "the logistic loss is only log 2 at the margin 0",
            one_input(eta=0, score=0),
            part="logistic",
        ),
        Variant(
            "max(0, 1 - z)",
            "max(0, -z)",
            "this loss is not calibrated, and charges nothing for the score 0",
            one_input(eta=0, score=0),
            part="hinge",
        ),
        Variant(
            "<= E[phi(Y*g(X))]/low",
            "== P(Y*g(X) <= 0)",
            "as sign(0) is 1, a margin of 0 is not always a mistake",
            one_input(eta=1, score=0),
            part="square",
        ),
    ),
)
