"""The loss of the support vector machine."""

from theorems.library.entry import Theorem
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import world

hinge_loss = Theorem(
    """
    theorem hinge-loss
      define phi(u) = max(0, 1 - u)
      given 0 <= w <= 1
      show phi(w*s + (1 - w)*t) <= w*phi(s) + (1 - w)*phi(t)
      show abs(phi(s) - phi(t)) <= abs(s - t)
      show indicator(t <= 0) <= phi(t)
    """,
    chapter="learning-algorithms",
    title="The hinge loss",
    french="Coût charnière",
    summary="As a function of the margin, the hinge loss is convex, 1-Lipschitz, and at least 1 "
    "on every mistake.",
    source=ROSSI.part("I", "support vector machines"),
    roles=("hinge_loss",),
    variants=(
        Variant(
            "max(0, 1 - u)",
            "max(0, -u)",
            "without its 1, the loss does not dominate the mistakes",
            world(w=0, s=0, t=0),
        ),
        Variant("<= abs(s - t)", "<= abs(s - t)/2", "its slope is -1", world(w=0, s=0, t=1)),
    ),
)
