"""Classifying by the sign of an estimate of the regression function."""

from theorems.library.entry import Theorem
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import one_input

plug_in_bound = Theorem(
    """
    theorem plug-in-bound
      random X, Y
      function g
      given Y == 1 or Y == -1
      define eta = P(Y == 1 given X)
      define m = 2*eta - 1                                           # the mean of Y given X
      define excess = P(sign(g(X)) != Y) - E[min(eta, 1 - eta)]
      show excess <= E[abs(g(X) - m)] <= sqrt(E[(g(X) - m)^2])
      claim excess == E[abs(m)*indicator(sign(g(X)) != sign(m))]     by bayes-optimality/binary
         <= E[abs(g(X) - m)]
      claim E[abs(g(X) - m)]^2 <= E[abs(g(X) - m)^2]                 by jensen/square
         == E[(g(X) - m)^2]
    """,
    chapter="surrogate-losses",
    title="The plug-in bound",
    french="Borne du classifieur par substitution",
    summary="A score that is near the regression function in mean square has a sign that is "
    "nearly as good as the Bayes rule.",
    source=ROSSI.part("IV", "squared error"),
    roles=("bayes_rule", "svm", "adaboost"),
    extremal=("scores.single_inputs", "scores.svm_scores", "scores.adaboost_scores"),
    variants=(
        Variant(
            "sqrt(E[(g(X) - m)^2])",
            "E[(g(X) - m)^2]",
            "without the root, a small error in the score would cost almost nothing",
            one_input(eta="3/5", score="-1/100"),
        ),
    ),
)
