"""Boosting in the convex hull."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import table, world

_SOURCE = ROSSI.part("I", "regularized boosting")
_RUN = "learning_algorithms.boosting_experiments"

convex_hull_boosting = Theorem(
    id="convex-hull-boosting",
    chapter="learning-algorithms",
    title="Boosting in the convex hull",
    french="Boosting régularisé",
    summary="Each round mixes one base model into the score, which so stays an average of base "
    "models. A small lam regularizes. Here phi is convex and nondecreasing, and takes minus the "
    "margin, whereas the losses of the chapter on surrogates take the margin itself.",
    source=_SOURCE,
    verdict=Verdict.DEFINITION,
    formula=r"""\begin{aligned}
    &\phi \text{ convex and nondecreasing,} \quad \lambda > 0, \\
    &g_1 \in \mathcal{C}, \quad g_t = (1 - c_t)\,g_{t-1} + c_t f_t, \\
    &(c_t, f_t) \in \operatorname*{argmin}_{c \in [0, 1],\ f \in \mathcal{C}} \sum_{i=1}^n
    \phi\big(-\lambda y_i ((1 - c)\,g_{t-1} + c f)(x_i)\big)
    \end{aligned}""",
    implemented_by=("ConvexBoosting", "hull_boosting.boost_in_hull"),
    example="""
    >>> from algorithms import ConvexBoosting
    >>> model = ConvexBoosting(rounds=100, lam=3).fit([[0], [1], [2]], [-1, 1, -1])
    >>> model.decision_function([[0], [1], [2]]).round(2).tolist()
    [-0.33, 0.33, -0.33]
    """,
    experiments=(
        Experiment(
            "each step after the first lies in (0, 1], and lowers the objective",
            f"{_RUN}.hull_objective_falls",
        ),
        Experiment(
            "the objective also falls with the fixed steps 1/2",
            f"{_RUN}.hull_objective_falls",
            options={"fixed_step": 0.5},
            teaches="near the minimum, only a short step descends",
        ),
    ),
)

convex_boosting_converges = Theorem(
    """
    theorem convex-boosting-converges/rate
      integer T
      function gap
      given T >= 1, B >= 0
      given gap(t + 1) <= (1 - 2/(t + 2))*gap(t) + B*(2/(t + 2))^2 for t in 0..T - 1
      claim gap(T) <= 4*B/(T + 2)                               by induction T

    theorem convex-boosting-converges/hull
      integer k
      function b
      given sum(w[j], j, 1, k) == 1
      given w[j] >= 0, abs(b(j)) <= lam for j in 1..k
      show abs(sum(w[j]*b(j), j, 1, k)) <= lam
      claim abs(sum(w[j]*b(j), j, 1, k)) <= sum(abs(w[j]*b(j)), j, 1, k)
         <= sum(w[j]*lam, j, 1, k) == lam

    theorem convex-boosting-converges/swap
      integer n, k
      function b, d
      given k >= 1
      claim sum(w[j]*sum(d(i)*b(j, i), i, 1, n), j, 1, k)
         == sum(d(i)*sum(w[j]*b(j, i), j, 1, k), i, 1, n)       by induction k

    theorem convex-boosting-converges/descent
      integer n, k, T
      function g, b, p, d, q, R
      define c(t) = 2/(t + 2)
      define z(i) = sum(w[j]*b(j, i), j, 1, k)
      given n >= 1, k >= 1, T >= 1, K >= 0, sum(w[j], j, 1, k) == 1
      given w[j] >= 0 for j in 1..k
      given sum(p(t + 1, i), i, 1, n) <= sum(q(t, j, i), i, 1, n) for t in 0..T - 1, j in 1..k
      given q(t, j, i) <= p(t, i) + c(t)*d(t, i)*(b(j, i) - g(t, i)) + K*c(t)^2
         for t in 0..T - 1, j in 1..k, i in 1..n
      given p(t, i) + d(t, i)*(z(i) - g(t, i)) <= R(i) for t in 0..T - 1, i in 1..n
      define gap(t) = sum(p(t, i), i, 1, n) - sum(R(i), i, 1, n)
      define B = n*K
      show gap(T) <= 4*B/(T + 2)
      define rest(t) = sum(p(t, i) - c(t)*d(t, i)*g(t, i) + K*c(t)^2, i, 1, n)
      define x(t) = (sum(p(t + 1, i), i, 1, n) - rest(t))/c(t)
      claim x(t) <= (sum(q(t, j, i), i, 1, n) - rest(t))/c(t) <= sum(d(t, i)*b(j, i), i, 1, n)
         for t in 0..T - 1, j in 1..k
      claim x(t) == sum(w[j]*x(t), j, 1, k) <= sum(w[j]*sum(d(t, i)*b(j, i), i, 1, n), j, 1, k)
         <= sum(d(t, i)*z(i), i, 1, n)                          by convex-boosting-converges/swap
         <= sum(R(i) - p(t, i) + d(t, i)*g(t, i), i, 1, n) for t in 0..T - 1
      claim gap(t + 1) <= (1 - c(t))*gap(t) + B*c(t)^2 for t in 0..T - 1
      claim gap(T) <= 4*B/(T + 2)                               by convex-boosting-converges/rate

    theorem convex-boosting-converges
      integer n, k, T
      # g(t, i) is -lam y_i g_t(x_i), b(j, i) is -lam y_i f_j(x_i), and w mixes the f_j.
      function phi, slope, g, b
      define c(t) = 2/(t + 2)
      define A(t) = sum(phi(g(t, i)), i, 1, n)
      define z(i) = sum(w[j]*b(j, i), j, 1, k)
      define rival = sum(phi(z(i)), i, 1, n)
      given n >= 1, k >= 1, T >= 1, lam > 0, M >= 0, sum(w[j], j, 1, k) == 1
      given w[j] >= 0 for j in 1..k
      given abs(g(t, i)) <= lam for t in 0..T - 1, i in 1..n
      given abs(b(j, i)) <= lam for j in 1..k, i in 1..n
      # phi is convex, and its second derivative is at most M.
      given phi(v) + slope(v)*(u - v) <= phi(u) for u in [-lam, lam], v in [-lam, lam]
      given phi(u) <= phi(v) + slope(v)*(u - v) + M*(u - v)^2/2
         for u in [-lam, lam], v in [-lam, lam]
      # A greedy step does at least as well as the step c(t) towards any f_j.
      given A(t + 1) <= sum(phi((1 - c(t))*g(t, i) + c(t)*b(j, i)), i, 1, n)
         for t in 0..T - 1, j in 1..k
      show (A(T) - rival)/n <= 8*M*lam^2/(T + 2)
      define p(t, i) = phi(g(t, i))
      define d(t, i) = slope(g(t, i))
      define m(t, j, i) = (1 - c(t))*g(t, i) + c(t)*b(j, i)
      define q(t, j, i) = phi(m(t, j, i))
      define R(i) = phi(z(i))
      define K = 2*M*lam^2
      claim abs(z(i)) <= lam for i in 1..n                      by convex-boosting-converges/hull
      claim p(t, i) + d(t, i)*(z(i) - g(t, i)) <= R(i) for t in 0..T - 1, i in 1..n
      claim abs(m(t, j, i)) <= lam for t in 0..T - 1, j in 1..k, i in 1..n
      claim M*(m(t, j, i) - g(t, i))^2/2 == M*c(t)^2*(b(j, i) - g(t, i))^2/2 <= K*c(t)^2
         for t in 0..T - 1, j in 1..k, i in 1..n
      claim q(t, j, i) <= p(t, i) + d(t, i)*(m(t, j, i) - g(t, i)) + M*(m(t, j, i) - g(t, i))^2/2
         <= p(t, i) + c(t)*d(t, i)*(b(j, i) - g(t, i)) + K*c(t)^2
         for t in 0..T - 1, j in 1..k, i in 1..n
      claim A(T) - rival <= 4*(n*K)/(T + 2)                     by convex-boosting-converges/descent
    """,
    chapter="learning-algorithms",
    title="Boosting in the convex hull converges",
    french="Convergence du boosting régularisé",
    summary="For base models in [-1, 1] and a smooth convex phi, T greedy steps bring the mean "
    "objective within 8 M lam^2/(T + 2) of that of any mixture of base models, and so of the "
    "infimum over their hull. The bound on the second derivative is given as a parabola above "
    "each tangent. The lecture credits the convergence to Zhang (2003), and gives no rate.",
    source=_SOURCE,
    implemented_by=("hull_boosting.boost_in_hull",),
    untestable=("convex-boosting-converges",),
    experiments=(
        Experiment(
            "for the exponential and logistic phi, boosted stumps are within 8 M lam^2/(T + 2) "
            "of the mixture that a general solver finds",
            f"{_RUN}.hull_rate",
        ),
        Experiment(
            "the first stump alone meets that bound at every T",
            f"{_RUN}.hull_rate",
            options={"stalled": True},
            teaches="the best mixture can be far better than the best base model",
        ),
    ),
    variants=(
        Variant(
            "4*B/(T + 2)",
            "2*B/(T + 2)",
            "the first step can already leave a gap of B",
            world(T=1, B=1, gap=table({}, 1)),
            part="rate",
        ),
    ),
)
