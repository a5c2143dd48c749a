"""AdaBoost descends the exponential loss, which bounds its training error."""

from fractions import Fraction

from theorems.library.entry import Theorem
from theorems.library.experiments import Experiment
from theorems.library.learning_algorithms.boosting_runs import rational_run
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import table, world

adaboost_exp_loss = Theorem(
    """
    theorem adaboost-exp-loss/step
      given 0 < r < 1
      define c = log((1 - r)/r)/2
      define N = 2*sqrt(r*(1 - r))
      show exp(c) == N/(2*r), exp(-c) == N/(2*(1 - r))
      show N <= (1 - r)*exp(-s) + r*exp(s)
      claim exp(c)^2 == (1 - r)/r

    theorem adaboost-exp-loss/round
      integer n
      given m[i] == 1 or m[i] == -1 for i in 1..n
      given W > 0, 0 < r < 1
      given sum(w[i], i, 1, n) == W, sum(w[i]*indicator(m[i] < 0), i, 1, n) == r*W
      define c = log((1 - r)/r)/2
      define Z(u) = sum(w[i]*exp(-u*m[i]), i, 1, n)
      show Z(c) == 2*sqrt(r*(1 - r))*W, Z(c) <= Z(s)
      claim exp(-v*m[i]) == exp(-v) + (exp(v) - exp(-v))*indicator(m[i] < 0) for i in 1..n
      claim Z(v) == sum(w[i]*(exp(-v) + (exp(v) - exp(-v))*indicator(m[i] < 0)), i, 1, n)
         == ((1 - r)*exp(-v) + r*exp(v))*W
      claim Z(c) == ((1 - r)*exp(-c) + r*exp(c))*W == 2*sqrt(r*(1 - r))*W  by adaboost-exp-loss/step
      claim 2*sqrt(r*(1 - r))*W <= ((1 - r)*exp(-s) + r*exp(s))*W  by adaboost-exp-loss/step
         == Z(s)

    theorem adaboost-exp-loss/normalizer
      integer n
      function w, v
      given m[i] == 1 or m[i] == -1 for i in 1..n
      given K > 0, 0 < q < 1
      given sum(w(i), i, 1, n) == 1, sum(w(i)*indicator(m[i] < 0), i, 1, n) == q
      define c = log((1 - q)/q)/2
      given v(i) == w(i)*exp(-c*m[i])/K for i in 1..n
      given sum(v(i), i, 1, n) == 1
      show K == 2*sqrt(q*(1 - q))
      claim 1 == sum(v(i), i, 1, n) == sum(w(i)*exp(-c*m[i])/K, i, 1, n)
         == sum(w(i)*exp(-c*m[i]), i, 1, n)/K
         == 2*sqrt(q*(1 - q))/K                                 by adaboost-exp-loss/round

    theorem adaboost-exp-loss/product
      integer n, T
      function D, N, c, f
      define h(i) = sum(c(t)*f(t, i), t, 1, T)
      given n >= 1, T >= 0
      given D(1, i) == 1/n for i in 1..n
      given N(t) > 0 for t in 1..T
      given D(t + 1, i) == D(t, i)*exp(-c(t)*y[i]*f(t, i))/N(t) for t in 1..T, i in 1..n
      given sum(D(T + 1, i), i, 1, n) == 1
      show sum(exp(-y[i]*h(i)), i, 1, n)/n == prod(N(t), t, 1, T)
      claim D(T + 1, i)*prod(N(t), t, 1, T) == D(1, i)*exp(-y[i]*h(i)) for i in 1..n  by induction T
      claim sum(exp(-y[i]*h(i)), i, 1, n)/n == sum(D(1, i)*exp(-y[i]*h(i)), i, 1, n)
         == sum(D(T + 1, i)*prod(N(t), t, 1, T), i, 1, n) == prod(N(t), t, 1, T)

    theorem adaboost-exp-loss/mistakes
      integer n
      function h
      given n >= 1
      given y[i] == 1 or y[i] == -1 for i in 1..n
      show sum(indicator(sign(h(i)) != y[i]), i, 1, n)/n <= sum(exp(-y[i]*h(i)), i, 1, n)/n
      claim indicator(sign(h(i)) != y[i]) <= exp(-y[i]*h(i)) for i in 1..n

    theorem adaboost-exp-loss
      integer n, T, k
      function D, N, f, r
      define c(t) = log((1 - r(t))/r(t))/2
      define h(i) = sum(c(t)*f(t, i), t, 1, T)
      define A = sum(exp(-y[i]*h(i)), i, 1, n)/n
      given n >= 1, 1 <= k <= T
      given y[i] == 1 or y[i] == -1 for i in 1..n
      given f(t, i) == 1 or f(t, i) == -1 for t in 1..T, i in 1..n
      # r(t) is the weighted error of round t.
      given sum(D(t, i)*indicator(y[i]*f(t, i) < 0), i, 1, n) == r(t) for t in 1..T
      given 0 < r(t) < 1 for t in 1..T
      # The weights start uniform, and N(t) normalizes each update.
      given D(1, i) == 1/n for i in 1..n
      given N(t) > 0 for t in 1..T
      given D(t + 1, i) == D(t, i)*exp(-c(t)*y[i]*f(t, i))/N(t) for t in 1..T, i in 1..n
      given sum(D(t, i), i, 1, n) == 1 for t in 1..T + 1
      show sum(indicator(sign(h(i)) != y[i]), i, 1, n)/n <= A == prod(N(t), t, 1, T)
      show N(k) == 2*sqrt(r(k)*(1 - r(k)))
      claim A <= prod(N(t), t, 1, T)                            by adaboost-exp-loss/product
      claim A >= prod(N(t), t, 1, T)                            by adaboost-exp-loss/product
      define w(i) = D(k, i)
      define v(i) = D(k + 1, i)
      define m(i) = y[i]*f(k, i)
      define K = N(k)
      define q = r(k)
      claim N(k) == 2*sqrt(r(k)*(1 - r(k)))                     by adaboost-exp-loss/normalizer
      claim sum(indicator(sign(h(i)) != y[i]), i, 1, n)/n <= A  by adaboost-exp-loss/mistakes

    theorem adaboost-exp-loss/line-search
      integer n
      function h, f
      define loss(u) = sum(exp(-y[i]*(h(i) + u*f(i))), i, 1, n)
      define w(i) = exp(-y[i]*h(i))
      define m(i) = y[i]*f(i)
      define W = sum(w(i), i, 1, n)
      define r = sum(w(i)*indicator(m(i) < 0), i, 1, n)/W
      define c = log((1 - r)/r)/2
      given m(i) == 1 or m(i) == -1 for i in 1..n
      given n >= 1, 0 < r < 1
      show loss(c) <= loss(s)
      claim W > 0
      claim loss(v) == sum(w(i)*exp(-v*m(i)), i, 1, n)
      claim loss(c) == sum(w(i)*exp(-c*m(i)), i, 1, n) <= sum(w(i)*exp(-s*m(i)), i, 1, n)
         by adaboost-exp-loss/round
         == loss(s)

    theorem adaboost-exp-loss/rational
      integer n, T
      function D, f, r
      define c(t) = log((1 - r(t))/r(t))/2
      define N(t) = 2*sqrt(r(t)*(1 - r(t)))
      define h(i) = sum(c(t)*f(t, i), t, 1, T)
      define A = sum(exp(-y[i]*h(i)), i, 1, n)/n
      given n >= 1, T >= 1
      given y[i] == 1 or y[i] == -1 for i in 1..n
      given f(t, i) == 1 or f(t, i) == -1 for t in 1..T, i in 1..n
      given sum(D(t, i)*indicator(y[i]*f(t, i) < 0), i, 1, n) == r(t) for t in 1..T
      given 0 < r(t) < 1 for t in 1..T
      given D(1, i) == 1/n for i in 1..n
      given D(t + 1, i) == D(t, i)/(2*if(y[i]*f(t, i) < 0, r(t), 1 - r(t))) for t in 1..T, i in 1..n
      given sum(D(t, i), i, 1, n) == 1 for t in 1..T + 1
      show sum(indicator(sign(h(i)) != y[i]), i, 1, n)/n <= prod(N(t), t, 1, T)
      claim when y[i]*f(t, i) < 0: exp(-c(t)*y[i]*f(t, i)) == exp(c(t)) == N(t)/(2*r(t))
         for t in 1..T, i in 1..n
      claim when y[i]*f(t, i) >= 0: exp(-c(t)*y[i]*f(t, i)) == exp(-c(t)) == N(t)/(2*(1 - r(t)))
         for t in 1..T, i in 1..n
      claim D(t + 1, i) == D(t, i)*exp(-c(t)*y[i]*f(t, i))/N(t) for t in 1..T, i in 1..n
      claim sum(indicator(sign(h(i)) != y[i]), i, 1, n)/n <= A  by adaboost-exp-loss/mistakes
         <= prod(N(t), t, 1, T)                                 by adaboost-exp-loss/product

    theorem adaboost-exp-loss/edges
      integer T
      given 0 <= r[t] <= 1 for t in 1..T
      show prod(2*sqrt(r[t]*(1 - r[t])), t, 1, T) <= exp(-2*sum((1/2 - r[t])^2, t, 1, T))
      claim when 0 <= v and v <= 1: 4*v*(1 - v) <= exp(-2*(1/2 - v)^2)^2
      claim when 0 <= v and v <= 1: 2*sqrt(v*(1 - v)) <= exp(-2*(1/2 - v)^2)
      claim prod(2*sqrt(r[t]*(1 - r[t])), t, 1, T) <= prod(exp(-2*(1/2 - r[t])^2), t, 1, T)
         == exp(-2*sum((1/2 - r[t])^2, t, 1, T))
    """,
    chapter="learning-algorithms",
    title="AdaBoost and the exponential loss",
    french="AdaBoost et le coût exponentiel",
    summary="Each step of AdaBoost is the exact line search for the exponential loss. That loss "
    "bounds the training error, and is the product of the normalizers, so it falls geometrically "
    "while the base models beat chance by a fixed edge. The tests use the rational form of the "
    "weights' update, in which the mistakes and the other examples each get half of the weight.",
    source=ROSSI.part("I", "AdaBoost"),
    implemented_by=("AdaBoost", "boosting.boost"),
    roles=("adaboost",),
    extremal=("boosting.any_base_models", "boosting.fitted_stumps"),
    # Their updates equate irrational numbers, which no evaluation confirms.
    untestable=("adaboost-exp-loss/normalizer", "adaboost-exp-loss/product", "adaboost-exp-loss"),
    experiments=(
        Experiment(
            "the training error of AdaBoost's predictions is at most the product of the "
            "normalizers that it reports, also after a perfect stump",
            "learning_algorithms.boosting_experiments.error_below_normalizers",
        ),
    ),
    variants=(
        Variant(
            "log((1 - r)/r)/2",
            "log((1 - r)/r)",
            "twice the step overshoots, back to the loss that it started from",
            world(n=3, s="1/3", y=table({}, 1), h=table({}), f=table({1: -1}, 1)),
            part="line-search",
        ),
        Variant(
            "2*sqrt(",
            "sqrt(",
            "a base model that is no better than chance brings no progress",
            rational_run([1, -1, -1, -1], [[1, 1, 1, -1]]),
            part="rational",
        ),
        Variant.without(
            "D(1, i) == 1/n for i in 1..n",
            "the product bounds the error under the first weights, which must be uniform",
            rational_run([1, -1], [[1, 1]], start=[Fraction(99, 100), Fraction(1, 100)]),
            part="rational",
        ),
        Variant(
            "exp(-2*",
            "exp(-3*",
            "for a small edge, the constant 2 is the best",
            world(T=1, r=table({}, "2/5")),
            part="edges",
        ),
    ),
)
