"""Least squares and Fisher's discriminant."""

from theorems.library.entry import Theorem
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import table, vectors, world

linear_least_squares = Theorem(
    """
    theorem linear-least-squares/line
      integer n
      vector w, v, u, x
      define S(u) = sum((y[i] - inner(u, x[i]))^2, i, 1, n)
      define slope = sum((y[i] - inner(w, x[i]))*inner(v, x[i]), i, 1, n)
      show S(w + t*v) == S(w) - 2*t*slope + t^2*sum(inner(v, x[i])^2, i, 1, n)

    theorem linear-least-squares
      integer n
      vector w, v, u, x
      define S(u) = sum((y[i] - inner(u, x[i]))^2, i, 1, n)
      define r = sum((y[i] - inner(w, x[i]))*x[i], i, 1, n)
      given n >= 1
      show S(w) <= S(v) + 2*inner(r, v - w)
      show when r == 0: S(w) <= S(v)
      claim S(v) == S(w) - 2*inner(r, v - w) + sum(inner(v - w, x[i])^2, i, 1, n)

    theorem linear-least-squares/converse
      integer n
      vector w, v, u, x
      define S(u) = sum((y[i] - inner(u, x[i]))^2, i, 1, n)
      define r = sum((y[i] - inner(w, x[i]))*x[i], i, 1, n)
      given n >= 1
      given S(w) <= S(u) for u
      show r == 0
      define slope = sum((y[i] - inner(w, x[i]))*inner(v, x[i]), i, 1, n)
      define Q = sum(inner(v, x[i])^2, i, 1, n)
      define t = slope/(1 + Q)
      claim Q >= 0
      claim S(w) <= S(w + t*v)
      claim S(w + t*v) == S(w) - 2*t*slope + t^2*Q                 by linear-least-squares/line
      claim slope == 0
      claim inner(r, v) == 0
      claim inner(r, r) == 0
    """,
    chapter="learning-algorithms",
    title="Linear least squares",
    french="Régression linéaire et moindres carrés",
    summary="In any Hilbert space, w minimizes the sum of squared residuals exactly when it solves "
    "the normal equations r = 0, where r is the sum of the inputs weighted by their residuals. "
    "For a solver's rounded w, r bounds what any rival v can gain.",
    source=ROSSI.part("I", "building a model"),
    implemented_by=("least_squares.LeastSquares", "least_squares.least_squares"),
    roles=("least_squares",),
    extremal=("linear_models.regressions",),
    untestable=("linear-least-squares/converse",),
    variants=(
        Variant(
            "when r == 0",
            "when inner(r, w) == 0",
            "the residuals must be orthogonal to every feature, and not only to the fit",
            world(n=1, y=table({}, 1), **vectors(x={1: (1,)}, w=(0,), v=(1,))),
        ),
        Variant(
            "when r == 0: S(w) <= S(v)",
            "when r == 0 and v != w: S(w) < S(v)",
            "unless the inputs span the space, there are many minimizers",
            world(n=1, y=table({}, 1), **vectors(x={1: (1, 0)}, w=(1, 0), v=(1, 1))),
        ),
    ),
)

fisher_discriminant = Theorem(
    """
    theorem fisher-discriminant/equal
      vector a, b, v
      given a == b
      show inner(v, a) == inner(v, b)

    theorem fisher-discriminant/scatter
      integer n
      vector w, v, z, gap
      given sum(inner(w, z[i])*z[i], i, 1, n) == gap
      claim inner(v, gap)
         == inner(v, sum(inner(w, z[i])*z[i], i, 1, n))            by fisher-discriminant/equal
         == sum(inner(w, z[i])*inner(v, z[i]), i, 1, n)

    theorem fisher-discriminant/square
      integer n
      vector w, v, u, z, gap
      define within(u) = sum(inner(u, z[i])^2, i, 1, n)
      given inner(v, gap) == sum(inner(w, z[i])*inner(v, z[i]), i, 1, n)
      show within(v - t*w) == within(v) - 2*t*inner(v, gap) + t^2*within(w)

    theorem fisher-discriminant/ratios
      given V > 0, W > 0, A == W, R == V - 2*(B/W)*B + (B/W)^2*W
      show A^2/W - B^2/V == (W/V)*R

    theorem fisher-discriminant
      integer n
      vector gap, z                    # m1 - m0, and each x[i] less the mean of its class
      vector w, v, u
      define within(u) = sum(inner(u, z[i])^2, i, 1, n)
      define ratio(u) = inner(u, gap)^2/within(u)
      define t = inner(v, gap)/within(w)
      given sum(inner(w, z[i])*z[i], i, 1, n) == gap               # S_W w = m1 - m0
      given within(v) > 0, within(w) > 0                           # S_W is positive definite,
      given v == t*w or within(v - t*w) > 0                        # on the three vectors at hand
      show ratio(v) <= ratio(w)
      show when ratio(v) == ratio(w): v == t*w
      define A = inner(w, gap)
      define B = inner(v, gap)
      define V = within(v)
      define W = within(w)
      define R = within(v - t*w)
      claim B == sum(inner(w, z[i])*inner(v, z[i]), i, 1, n)       by fisher-discriminant/scatter
      claim R == V - 2*t*B + t^2*W                                 by fisher-discriminant/square
      claim A == sum(inner(w, z[i])*inner(w, z[i]), i, 1, n)       by fisher-discriminant/scatter
         == W
      claim R >= 0
      claim A^2/W - B^2/V == (W/V)*R                               by fisher-discriminant/ratios
    """,
    chapter="learning-algorithms",
    title="Fisher's discriminant",
    french="Analyse discriminante de Fisher",
    summary="Fisher's rule takes the largest of linear scores, along the directions with the "
    "greatest ratio of the variance between classes to the variance within them. With two "
    "classes, in any dimension, the best directions are exactly the multiples of the w that S_W "
    "maps to the gap between the class means.",
    source=ROSSI.part("I", "building a model"),
    missing="Only two classes are covered, and a w with S_W w = m1 - m0 is taken as given. More "
    "classes are only tested, on the estimator.",
    implemented_by=("fisher.FisherDiscriminant",),
    extremal=("linear_models.two_classes",),
    variants=(
        Variant(
            "sum(inner(w, z[i])*z[i], i, 1, n)",
            "w",
            "the line through the means is not the best, unless the classes are round",
            world(n=2, **vectors(z={1: (1, 0), 2: (0, 2)}, gap=(1, 1), w=(1, 1), v=(4, 1))),
        ),
    ),
    experiments=(
        Experiment(
            "with two to four classes, no rival direction, near or far, beats the exact ratio of "
            "the estimator's first one by a billionth",
            "learning_algorithms.fisher_experiments.greatest_ratio",
        ),
    ),
)
