"""The losses of regression and of classification."""

from theorems.library.entry import Theorem
from theorems.library.risk.witnesses import pair
from theorems.library.sources import KADRI
from theorems.library.variants import Variant
from theorems.library.worlds import table, world

regression_losses = Theorem(
    """
    theorem regression-losses/squared
      given 0 <= w <= 1
      define loss(u) = (y - u)^2
      show loss(w*s + (1 - w)*t) <= w*loss(s) + (1 - w)*loss(t), loss(t) >= 0

    theorem regression-losses/absolute
      given 0 <= w <= 1
      define loss(u) = abs(y - u)
      show loss(w*s + (1 - w)*t) <= w*loss(s) + (1 - w)*loss(t), loss(t) >= 0

    theorem regression-losses/insensitive
      given 0 <= w <= 1, eps >= 0
      define loss(u) = max(abs(y - u) - eps, 0)
      show loss(w*s + (1 - w)*t) <= w*loss(s) + (1 - w)*loss(t), loss(t) >= 0

    theorem regression-losses/squared-norm
      integer q
      given 0 <= w <= 1
      define loss(v) = sum((y[j] - v*s[j] - (1 - v)*t[j])^2, j, 1, q)  # along the segment
      show loss(w) <= w*loss(1) + (1 - w)*loss(0), loss(w) >= 0
    """,
    chapter="risk",
    title="Losses for regression",
    french="Fonctions de coût pour la régression",
    summary="The squared error, in any dimension, the absolute error and the loss that ignores "
    "errors below eps are all nonnegative, and convex in the prediction.",
    source=KADRI.on("losses for regression"),
    roles=("squared_error", "absolute_error", "insensitive_loss"),
    variants=(
        Variant(
            "abs(y - u)",
            "sqrt(abs(y - u))",
            "a power below 1 is not convex",
            world(w="1/2", y=0, s=0, t=2),
            part="absolute",
        ),
        Variant(
            "max(abs(y - u) - eps, 0)",
            "abs(y - u) - eps",
            "without the maximum, a small error would earn a reward",
            world(w=0, y=0, s=0, t=0, eps=1),
            part="insensitive",
        ),
    ),
)

classification_losses = Theorem(
    """
    theorem classification-losses/logistic
      given y == 1 or y == -1
      define phi(u) = log(1 + exp(-u))
      show indicator(sign(t) != y) <= phi(y*t)/log(2)

    theorem classification-losses/hinge
      given y == 1 or y == -1
      define phi(u) = max(0, 1 - u)
      show indicator(sign(t) != y) <= phi(y*t)

    theorem classification-losses/square
      given y == 1 or y == -1
      define phi(u) = (1 - u)^2
      show indicator(sign(t) != y) <= phi(y*t) == (y - t)^2

    theorem classification-losses/zero-one
      given y == 1 or y == -1
      show indicator(sign(t) != y) == indicator(y*sign(t) < 0)
    """,
    chapter="risk",
    title="Losses for classification",
    french="Fonctions de coût pour la classification",
    summary="With the labels -1 and 1, each loss is a function of the margin. The square and "
    "hinge losses of a score are at least the 0-1 loss of its sign, and so is the logistic loss "
    "once it is divided by log 2.",
    source=KADRI.on("losses for classification"),
    roles=("logistic_loss", "hinge_loss", "square_loss"),
    variants=(
        Variant(
            "phi(y*t)/log(2)",
            "phi(y*t)",
            "a mistake at the score 0 costs only log 2",
            world(y=-1, t=0),
            part="logistic",
        ),
        Variant(
            "y*sign(t) < 0",
            "y*t < 0",
            "on scores, this formula never charges the score 0",
            world(y=-1, t=0),
            part="zero-one",
        ),
        Variant(
            "y == -1",
            "y == 0",
            "the squared error is a function of the margin only for the labels -1 and 1",
            world(y=0, t=0),
            part="square",
        ),
    ),
)

zero_one_risk = Theorem(
    """
    theorem zero-one-risk
      random X, Y
      function g
      define c(u, v) = if(u == v, 0, 1)
      define error = P(g(X) != Y)
      claim E[c(g(X), Y)] == E[indicator(g(X) != Y)] == error
    """,
    chapter="risk",
    title="The 0-1 risk",
    french="Risque pour le coût 0-1",
    summary="When each mistake costs 1, the risk of a classifier is its probability of error.",
    source=KADRI.on("classification"),
    roles=("risk",),
    variants=(
        Variant(
            "if(u == v, 0, 1)",
            "abs(u - v)",
            "a distance between labels charges some mistakes more than others",
            world(pair({(0, -1): 1}), g=table({}, 1)),
        ),
    ),
)
