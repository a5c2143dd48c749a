"""The hinge loss at one input, where the label is 1 with probability p."""

from theorems.library.entry import Theorem
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import world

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
