"""Minkowski's inequality, from the tangent of a power."""

from theorems.evaluation.world import Joint
from theorems.library.entry import Theorem
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import law, world

minkowski = Theorem(
    """
    theorem minkowski/tangent
      given p >= 1, x >= 0
      show 1 + p*(x - 1) <= x^p
      claim when x > 0: 1 + p*(x - 1) <= x^p
      claim when x == 0: 1 + p*(x - 1) <= x^p

    theorem minkowski/scaled
      given p >= 1, x >= 0, a > 0, c > 0
      show c^p*(a + p*(x/c - a)) <= a*x^p/a^p
      define y = x/(a*c)
      claim 1 + p*(y - 1) <= y^p                                     by minkowski/tangent
      claim y^p*c^p == x^p/a^p                                       by cases x > 0
      claim c^p*(a + p*(x/c - a)) == a*c^p*(1 + p*(y - 1)) <= a*c^p*y^p == a*x^p/a^p

    theorem minkowski/shares
      given p >= 1, 0 < t < 1, x >= 0, y >= 0, x + y > 0
      show (x + y)^p <= t^(1 - p)*x^p + (1 - t)^(1 - p)*y^p
      define c = x + y
      define s = 1 - t
      claim c^p*(t + p*(x/c - t)) <= t*x^p/t^p                       by minkowski/scaled
      claim c^p*(s + p*(y/c - s)) <= s*y^p/s^p                       by minkowski/scaled
      claim c^p == c^p*(t + p*(x/c - t)) + c^p*(s + p*(y/c - s))
         <= t*x^p/t^p + s*y^p/s^p == t^(1 - p)*x^p + (1 - t)^(1 - p)*y^p

    theorem minkowski/convex
      given p >= 1, 0 < t < 1
      define alpha = t^(1 - p)
      define beta = (1 - t)^(1 - p)
      show abs(u + v)^p <= alpha*abs(u)^p + beta*abs(v)^p
      define x = abs(u)
      define y = abs(v)
      claim abs(u + v)^p <= (x + y)^p                                by lp-loss-envelope/monotone
      claim when x + y > 0: (x + y)^p <= alpha*x^p + beta*y^p        by minkowski/shares
      claim 0 <= alpha*x^p
      claim 0 <= beta*y^p
      claim when x + y <= 0: (x + y)^p <= 0 <= alpha*x^p + beta*y^p

    theorem minkowski/linear
      random A, B, C
      given C <= alpha*A + beta*B
      show E[C] <= alpha*E[A] + beta*E[B]

    theorem minkowski/means
      random U, W
      given p >= 1, 0 < t < 1
      define alpha = t^(1 - p)
      define beta = (1 - t)^(1 - p)
      define A = abs(U)^p
      define B = abs(W)^p
      define C = abs(U + W)^p
      show E[C] <= alpha*E[A] + beta*E[B]
      claim C <= alpha*A + beta*B                                    by minkowski/convex
      claim E[C] <= alpha*E[A] + beta*E[B]                           by minkowski/linear

    theorem minkowski/root
      given p >= 1, S >= 0, c > 0, S <= c^p
      show S^(1/p) <= c                                              by cases S > 0

    theorem minkowski/power
      given p >= 1, x >= 0, a > 0, x^(1/p) <= a
      show x <= a^p                                                  by cases x > 0

    theorem minkowski/weights
      given p >= 1, a > 0, b > 0, X >= 0, Y >= 0, S >= 0
      define t = a/(a + b)
      given X^(1/p) <= a, Y^(1/p) <= b, S <= t^(1 - p)*X + (1 - t)^(1 - p)*Y
      show S^(1/p) <= a + b
      define c = a + b
      claim X <= a^p                                                 by minkowski/power
      claim Y <= b^p                                                 by minkowski/power
      claim t^(1 - p)*X <= t^(1 - p)*a^p == t*(a + b)^p
      claim (1 - t)^(1 - p)*Y <= (1 - t)^(1 - p)*b^p == (1 - t)*(a + b)^p
      claim S <= c^p
      claim S^(1/p) <= c                                             by minkowski/root

    theorem minkowski/bounds
      random U, W
      given p >= 1, a > 0, b > 0
      define X = E[abs(U)^p]
      define Y = E[abs(W)^p]
      define S = E[abs(U + W)^p]
      given X^(1/p) <= a, Y^(1/p) <= b
      show S^(1/p) <= a + b
      define t = a/(a + b)
      claim 0 < t < 1
      claim S <= t^(1 - p)*X + (1 - t)^(1 - p)*Y                     by minkowski/means
      claim S^(1/p) <= a + b                                         by minkowski/weights

    theorem minkowski/padded
      random U, W
      given p >= 1, room > 0
      define a = E[abs(U)^p]^(1/p) + room
      define b = E[abs(W)^p]^(1/p) + room
      show E[abs(U + W)^p]^(1/p) <= a + b
      claim a > 0
      claim b > 0
      claim E[abs(U + W)^p]^(1/p) <= a + b                           by minkowski/bounds

    theorem minkowski
      random U, W
      given p >= 1
      define first = E[abs(U)^p]^(1/p)
      define second = E[abs(W)^p]^(1/p)
      define whole = E[abs(U + W)^p]^(1/p)
      show whole <= first + second
      define room = (whole - first - second)/4
      claim when room > 0: whole <= first + second + 2*room          by minkowski/padded
    """,
    chapter="complexity-control",
    title="Minkowski's inequality",
    french="Inégalité de Minkowski",
    summary="The Lp norm of a sum is at most the sum of the norms. The proof weighs each term by "
    "its share of that sum, after adding some room so that neither share is 0. The lecture does "
    "not state it.",
    source=ROSSI.part("III", "regression"),
    variants=(
        Variant(
            "p >= 1",
            "p > 0",
            "below p = 1, spreading a mass over two events costs more than both parts",
            world(Joint((("U", None), ("W", None)), law({(1, 0): "1/2", (0, 1): "1/2"})), p="1/2"),
        ),
    ),
)
