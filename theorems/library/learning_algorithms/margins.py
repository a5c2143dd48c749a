"""Margins of linear classifiers."""

from theorems.library.entry import Theorem
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import one_input, table, vectors, world

_SOURCE = ROSSI.part("I", "maximal margin")

functional_margin = Theorem(
    """
    theorem functional-margin
      random X, Y
      function g
      given Y == 1 or Y == -1
      show P(sign(g(X)) != Y) <= P(Y*g(X) <= 0), P(Y*g(X) < 0) <= P(sign(g(X)) != Y)
      show when Y*g(X) > 0: sign(g(X)) == Y
      show when Y*g(X) < 0: sign(g(X)) != Y
    """,
    chapter="learning-algorithms",
    title="The margin of a score",
    french="Marge",
    summary="The margin of an example is its label times its score. A positive margin is a right "
    "answer, and a negative one a mistake.",
    source=ROSSI.part("I", "margin"),
    roles=("svm", "adaboost"),
    extremal=("scores.single_inputs", "scores.svm_scores", "scores.adaboost_scores"),
    variants=(
        Variant(
            "P(Y*g(X) <= 0)",
            "P(Y*g(X) < 0)",
            "the score 0 predicts 1, which is a mistake if the label is -1",
            one_input(0, 0),
        ),
    ),
)

hyperplane_distance = Theorem(
    """
    theorem hyperplane-distance
      vector w, x, z, v
      define f(v) = inner(w, v) + b
      define d = abs(f(x))/norm(w)
      define foot = x - (f(x)/norm(w)^2)*w
      given w != 0, f(z) == 0
      show d <= norm(x - z)
      show f(foot) == 0, norm(x - foot) == d
      claim norm(w) > 0
      claim abs(f(x)) == abs(inner(w, x - z)) <= norm(w)*norm(x - z)   by cauchy-schwarz
      claim norm(x - foot)^2 == d^2

    theorem hyperplane-distance/signed
      vector w, x
      define f = inner(w, x) + b
      define d = abs(f)/norm(w)
      given w != 0, y == 1 or y == -1
      show y*f/norm(w) == if(sign(f) == y, d, -d)
    """,
    chapter="learning-algorithms",
    title="The distance to a hyperplane",
    french="Distance à un hyperplan",
    summary="No point z of the hyperplane is nearer to x than d, and the foot of the perpendicular "
    "is that near. The margin over the norm of w is this distance, negated on a mistake.",
    source=ROSSI.part("I", "margin"),
    variants=(
        Variant(
            "abs(f(x))/norm(w)",
            "abs(f(x))",
            "the score grows with w, while the hyperplane stays in place",
            world(**vectors(w=(2,), x=(1,), z=(0,)), b=0),
        ),
        Variant(
            "y*f/norm(w)",
            "(y*inner(w, x) + b)/norm(w)",
            "the label multiplies the offset too",
            world(**vectors(w=(1,), x=(0,)), b=1, y=-1),
            part="signed",
        ),
    ),
)

max_margin = Theorem(
    """
    theorem max-margin/rescaling
      integer n
      vector v, u, x
      define least(u, t) = inf(y[i]*(inner(u, x[i]) + t), i in 1..n)
      given n >= 1, r > 0, least(v, c) >= r
      show least(v/r, c/r) >= 1, norm(v/r) == norm(v)/r
      claim r <= least(v, c) <= y[i]*(inner(v, x[i]) + c) for i in 1..n
      claim 1 <= y[i]*(inner(v/r, x[i]) + c/r) for i in 1..n

    theorem max-margin/shortest
      integer n
      vector w, v, u, x
      define least(u, t) = inf(y[i]*(inner(u, x[i]) + t), i in 1..n)
      given when norm(u) < norm(w): least(u, t) < 1 for u, t
      given n >= 1, r > 0, least(v, c) >= r
      show r*norm(w) <= norm(v)
      claim least(v/r, c/r) >= 1                        by max-margin/rescaling
      claim when norm(v/r) < norm(w): least(v/r, c/r) < 1
      claim norm(w) <= norm(v/r) == norm(v)/r

    theorem max-margin/widest
      integer n
      vector w, v, u, x
      define least(u, t) = inf(y[i]*(inner(u, x[i]) + t), i in 1..n)
      given when norm(u) < norm(w): least(u, t) < 1 for u, t
      given n >= 1
      show least(v, c)*norm(w) <= norm(v)
      define r = least(v, c)
      claim when r > 0: r*norm(w) <= norm(v)    by max-margin/shortest

    theorem max-margin/both-labels
      integer n, p, q
      vector w, u, x
      define least(u, t) = inf(y[i]*(inner(u, x[i]) + t), i in 1..n)
      given 1 <= p <= n, 1 <= q <= n, y[p] == 1, y[q] == -1, least(w, b) >= 1
      show norm(w) > 0
      claim 1 <= least(w, b) <= y[p]*(inner(w, x[p]) + b)
      claim 1 <= least(w, b) <= y[q]*(inner(w, x[q]) + b)
      claim 2 <= inner(w, x[p] - x[q]) <= norm(w)*norm(x[p] - x[q])

    theorem max-margin
      integer n, p, q
      vector w, v, u, x
      define least(u, t) = inf(y[i]*(inner(u, x[i]) + t), i in 1..n)
      define margin(u, t) = least(u, t)/norm(u)
      given 1 <= p <= n, 1 <= q <= n, y[p] == 1, y[q] == -1
      given least(w, b) >= 1
      given when norm(u) < norm(w): least(u, t) < 1 for u, t
      given v != 0
      show margin(v, c) <= margin(w, b), margin(w, b) == 1/norm(w)
      claim norm(w) > 0                                 by max-margin/both-labels
      claim norm(v) > 0
      claim least(v, c)*norm(w) <= norm(v)              by max-margin/widest
      claim least(w, b)*norm(w) <= norm(w)              by max-margin/widest
      claim least(w, b) == 1

    theorem max-margin/converse
      integer n
      vector w, v, u, x
      define least(u, t) = inf(y[i]*(inner(u, x[i]) + t), i in 1..n)
      define margin(u, t) = least(u, t)/norm(u)
      given n >= 1, w != 0, v != 0, least(w, b) == 1, least(v, c) >= 1
      given margin(v, c) <= margin(w, b)
      show norm(w) <= norm(v)
      claim norm(w) > 0
      claim norm(v) > 0
      claim 1/norm(v) <= margin(v, c) <= margin(w, b) == 1/norm(w)
    """,
    chapter="learning-algorithms",
    title="The widest margin",
    french="Marge maximale",
    summary="Let both labels occur, and w be the shortest vector that, with some offset, gives "
    "every example a margin of at least 1. No hyperplane is farther from its nearest example, at "
    "the distance 1/norm(w). Conversely the widest separator, rescaled, is the shortest.",
    source=_SOURCE,
    untestable=("max-margin/shortest", "max-margin/widest", "max-margin"),
    extremal=("machines.separators", "machines.offsets_alone"),
    variants=(
        Variant(
            "least(w, b) == 1",
            "least(w, b) >= 1",
            "every multiple of w has the same margin, so its scale must be fixed",
            world(**vectors(w=(2,), v=(1,), x={1: (1,)}), n=1, y=table({}, 1), b=0, c=0),
            part="converse",
        ),
        Variant.without(
            "y[q] == -1",
            "with one label, the offset alone meets the constraints",
            world(**vectors(w=(0,), x={1: (1,)}), n=1, p=1, q=1, y=table({}, 1), b=1),
            part="both-labels",
        ),
    ),
    experiments=(
        Experiment(
            "the hard-margin SVM has the least margin 1, and its multipliers certify that no "
            "hyperplane does better than 1/norm(w), both within 1e-6",
            "learning_algorithms.kernel_trials.widest_margins",
        ),
    ),
)

soft_margin = Theorem(
    """
    theorem soft-margin
      integer n
      vector w, x
      define f(i) = inner(w, x[i]) + b
      given y[i] == 1 or y[i] == -1 for i in 1..n
      given y[i]*f(i) >= 1 - xi[i], xi[i] >= 0 for i in 1..n
      show sum(indicator(sign(f(i)) != y[i]), i, 1, n) <= sum(xi[i], i, 1, n)
      claim indicator(sign(f(i)) != y[i]) <= indicator(y[i]*f(i) <= 0) <= xi[i] for i in 1..n
    """,
    chapter="learning-algorithms",
    title="The soft margin",
    french="Marge souple",
    summary="Without a separator, let each example fall short of the margin by a slack, and "
    "minimize norm(w)^2 plus C times their sum. This is the slack form with the linear kernel. A "
    "mistake needs a slack of at least 1, so the sum bounds the training errors.",
    source=_SOURCE,
    extremal=("machines.fitted_machines",),
    variants=(
        Variant(
            "xi[i] >= 0",
            "xi[i] >= -1",
            "a negative slack would pay for another example's mistake",
            world(**vectors(w=(1,), x={1: (2,)}), n=1, y=table({}, 1), b=0, xi=table({}, -1)),
        ),
        Variant(
            "sign(f(i)) != y[i]",
            "y[i]*f(i) < 1",
            "an example inside the margin can have a small slack",
            world(
                **vectors(w=(0,), x={1: (0,)}), n=1, y=table({}, 1), b="1/2", xi=table({}, "1/2")
            ),
        ),
    ),
)
