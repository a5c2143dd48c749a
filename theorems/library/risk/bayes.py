"""No rule errs less often than the one that picks a likeliest label."""

from theorems.evaluation.world import Joint
from theorems.library.entry import Theorem
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import law, one_input, table, world

bayes_optimality = Theorem(
    """
    theorem bayes-optimality
      integer k
      random X, Y
      function g
      given k >= 1
      given sum(indicator(g(X) == y), y, 1, k) == 1                  # g predicts one of k labels
      define best = sup(P(Y == y given X), y, 1, k)
      show P(g(X) != Y) >= 1 - E[best]
      claim P(g(X) == Y) <= E[sum(indicator(g(X) == y)*indicator(Y == y), y, 1, k)]
         == E[sum(indicator(g(X) == y)*P(Y == y given X), y, 1, k)]
         <= E[sum(indicator(g(X) == y)*best, y, 1, k)]
         == E[best]

    theorem bayes-optimality/binary
      random X, Y
      function g
      given Y == 1 or Y == -1
      define eta = P(Y == 1 given X)
      define excess = P(sign(g(X)) != Y) - E[min(eta, 1 - eta)]
      show excess == E[abs(2*eta - 1)*indicator(sign(g(X)) != sign(2*eta - 1))]
      show excess >= 0
      show P(sign(2*eta - 1) != Y) == E[min(eta, 1 - eta)]
      claim P(sign(g(X)) != Y) == E[if(g(X) >= 0, 1 - eta, eta)]
    """,
    chapter="risk",
    title="The Bayes rule is optimal",
    french="Optimalité de la règle de Bayes",
    summary="No rule is right more often than the one that picks a likeliest label for each "
    "input. With two labels, a rule pays for each disagreement with it by the gap between the two "
    "labels' probabilities.",
    source=ROSSI.part("I", "costs"),
    variants=(
        Variant(
            "best = sup",
            "best = inf",
            "a good rule does better than the least likely label",
            world(Joint((("X", None), ("Y", None)), law({(0, 1): 1})), k=2, g=table({}, 1)),
        ),
        Variant(
            "abs(2*eta - 1)*indicator",
            "indicator",
            "a disagreement costs little where the labels are nearly equally likely",
            one_input(eta="1/4", score=1),
            part="binary",
        ),
    ),
)
