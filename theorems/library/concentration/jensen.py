"""Jensen's inequality, with convexity given by supporting lines."""

from theorems.library.entry import Theorem
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import coin, single, world

jensen = Theorem(
    """
    theorem jensen
      random X
      function f, slope
      given a <= X <= b
      given f(v) + slope(v)*(u - v) <= f(u) for u in [a, b], v in (a, b)
      show f(E[X]) <= E[f(X)]
      define m = E[X]
      claim a <= m <= b
      claim when a < m and m < b: f(m) == E[f(m) + slope(m)*(X - m)] <= E[f(X)]
      claim when m == a: f(m) <= E[f(X)]                             # X is almost surely a
      claim when m == b: f(m) <= E[f(X)]

    theorem jensen/unbounded
      random X
      function f, slope
      given f(v) + slope(v)*(u - v) <= f(u) for u, v
      show f(E[X]) <= E[f(X)]
      define m = E[X]
      claim f(m) == E[f(m) + slope(m)*(X - m)] <= E[f(X)]

    theorem jensen/square
      random X
      show E[X]^2 <= E[X^2]
    """,
    chapter="concentration",
    title="Jensen's inequality",
    french="Inégalité de Jensen",
    summary="A convex function lies above a line that touches it at the mean, so its mean is at "
    "least its value there. The lecture uses this without stating it.",
    source=ROSSI.part("IV", "convex risk"),
    untestable=("jensen", "jensen/unbounded"),
    variants=(
        Variant(
            "<=",
            ">=",
            "the two sides differ by the variance",
            world(single("X", coin("1/2"))),
            part="square",
        ),
    ),
)
