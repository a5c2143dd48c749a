"""The loss of the support vector machine."""

from theorems.library.entry import Theorem
from theorems.library.errata import Erratum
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
    errata=(
        Erratum(
            "hinge-missing-one",
            printed="c(u, v) = max(0, -u v) >= 1{sign(u) != v}",
            correction="c(u, v) = max(0, 1 - u v); without the 1, the zero function minimizes the "
            "objective on any data",
            refutation=Variant.stating(
                """
                given v == 1 or v == -1
                show max(0, -u*v) >= indicator(sign(u) != v)
                """,
                "without its 1, the loss charges a narrow mistake almost nothing",
                world(u="-1/2", v=1),
            ),
        ),
        Erratum(
            "hinge-vs-unsigned-indicator",
            printed="max(0, 1 - y g(x)) >= 1{g(x) != y}, for a real score g",
            correction="max(0, 1 - y g(x)) >= 1{y g(x) <= 0} >= 1{sign(g(x)) != y}",
            refutation=Variant.stating(
                """
                given y == 1 or y == -1
                show max(0, 1 - y*g) >= indicator(g != y)
                """,
                "a score beyond the margin differs from the label, and costs nothing",
                world(g=2, y=1),
            ),
        ),
    ),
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
