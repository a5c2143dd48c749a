"""Under the squared loss, the best prediction is the conditional mean."""

from theorems.library.entry import Theorem
from theorems.library.risk.witnesses import pair
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import table, world

regression_function = Theorem(
    """
    theorem regression-function
      random X, Y
      function g
      define eta = E[Y given X]
      define distance = E[(g(X) - eta)^2]
      show E[(g(X) - Y)^2] == E[(eta - Y)^2] + distance
      show E[(g(X) - Y)^2] >= E[(eta - Y)^2]
      claim E[(g(X) - eta)*(eta - Y)] == E[(g(X) - eta)*E[eta - Y given X]] == 0

    theorem regression-function/vector
      integer q
      random X, Y[1..q]
      function g
      define eta(j) = E[Y[j] given X]
      show E[sum((g(X, j) - Y[j])^2, j, 1, q)]
         == E[sum((eta(j) - Y[j])^2, j, 1, q)] + E[sum((g(X, j) - eta(j))^2, j, 1, q)]
      claim E[(g(X, j) - Y[j])^2] == E[(eta(j) - Y[j])^2] + E[(g(X, j) - eta(j))^2]
         for j in 1..q                                               by regression-function
    """,
    chapter="risk",
    title="The regression function",
    french="Fonction de régression",
    summary="The squared risk of a function is that of the conditional mean, plus their mean "
    "squared distance. So the conditional mean is optimal, for targets of any dimension with a "
    "finite second moment.",
    source=ROSSI.part("I", "costs"),
    roles=("regression_function",),
    variants=(
        Variant(
            "eta = E[Y given X]",
            "eta = E[Y]",
            "the overall mean is only the best constant",
            world(pair({(0, 0): "1/2", (1, 1): "1/2"}), g=table({1: 1})),
        ),
        Variant(
            "E[(g(X) - Y)^2] >= E[(eta - Y)^2]",
            "E[abs(g(X) - Y)] >= E[abs(eta - Y)]",
            "under the absolute error, a median beats the mean",
            world(pair({(0, 0): "3/4", (0, 1): "1/4"}), g=table({})),
        ),
    ),
)
