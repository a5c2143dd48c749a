"""Uniform deviations, from a cover in the sup norm."""

from theorems.evaluation.world import Sample
from theorems.library.entry import Theorem
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import coin, family, table, world

sup_norm_cover_bound = Theorem(
    """
    theorem sup-norm-cover-bound/split
      integer n, N
      function u, l, d
      iid (X, Y)[1..n]
      define Un = sum(u(X[i], Y[i]), i, 1, n)/n
      define U = E[u(X[1], Y[1])]
      define Ln(j) = sum(l(j, X[i], Y[i]), i, 1, n)/n
      define L(j) = E[l(j, X[1], Y[1])]
      define b(j) = abs(Ln(j) - L(j))
      given n >= 1, N >= 1
      given abs(u(X[i], Y[i]) - l(j, X[i], Y[i])) <= d(j) for j in 1..N, i in 1..n
      show abs(Un - U) <= sup(b(j), j in 1..N) + 2*inf(d(j), j in 1..N)
      define x = abs(Un - U)
      claim Un - Ln(j) <= d(j) for j in 1..N
      claim Ln(j) - Un <= d(j) for j in 1..N
      claim U - L(j) <= d(j) for j in 1..N
      claim L(j) - U <= d(j) for j in 1..N
      claim x <= b(j) + 2*d(j) for j in 1..N
      claim x <= sup(b(j), j in 1..N) + 2*inf(d(j), j in 1..N)

    theorem sup-norm-cover-bound/clipped
      integer n, N
      function u, c, d
      iid (X, Y)[1..n]
      define l(j, x, y) = max(a, min(b, c(j, x, y)))
      define U(j) = abs(sum(l(j, X[i], Y[i]), i, 1, n)/n - E[l(j, X[1], Y[1])])
      define D = abs(sum(u(X[i], Y[i]), i, 1, n)/n - E[u(X[1], Y[1])])
      given n >= 1, N >= 1
      given a <= u(X[i], Y[i]) <= b for i in 1..n
      given abs(u(X[i], Y[i]) - c(j, X[i], Y[i])) <= d(j) for j in 1..N, i in 1..n
      claim D <= sup(U(j), j in 1..N) + 2*inf(d(j), j in 1..N)    by sup-norm-cover-bound/split

    theorem sup-norm-cover-bound/centers
      integer n, N
      function v
      iid (X, Y)[1..n]
      define U(j) = abs(sum(v(j, X[i], Y[i]), i, 1, n)/n - E[v(j, X[1], Y[1])])
      given n >= 1, N >= 1, a < b, eps > 0
      given a <= v(j, X[i], Y[i]) <= b for j in 1..N, i in 1..n
      show P(sup(U(j), j in 1..N) >= eps/3) <= 2*N*exp(-2*n*eps^2/(9*(b - a)^2))
      claim P(U(j) >= eps/3) <= 2*exp(-2*n*(eps/3)^2/(b - a)^2) for j in 1..N
         by fixed-model-deviation
      claim P(sup(U(j), j in 1..N) >= eps/3)
         <= sum(P(U(j) >= eps/3), j, 1, N)                        by union-bound
         <= sum(2*exp(-2*n*(eps/3)^2/(b - a)^2), j, 1, N)
         == 2*N*exp(-2*n*eps^2/(9*(b - a)^2))

    theorem sup-norm-cover-bound
      integer n, N
      class F
      function c
      iid Z[1..n]
      define dev(f) = abs(sum(f(Z[i]), i, 1, n)/n - E[f(Z[1])])
      define d(f, j) = sup(abs(f(z) - c(j, z)), z)
      given n >= 1, N >= 1, a < b, eps > 0
      given a <= f(Z[i]) <= b for f in F, i in 1..n
      given inf(d(f, j), j in 1..N) <= eps/3 for f in F
      show P(sup(dev(f), f in F) >= eps) <= 2*N*exp(-2*n*eps^2/(9*(b - a)^2))
      define v(j, z) = max(a, min(b, c(j, z)))
      define U(j) = abs(sum(v(j, Z[i]), i, 1, n)/n - E[v(j, Z[1])])
      define M = sup(U(j), j in 1..N)
      claim dev(f) <= M + 2*inf(d(f, j), j in 1..N) for f in F    by sup-norm-cover-bound/clipped
      claim sup(dev(f), f in F) <= M + 2*eps/3
      claim P(sup(dev(f), f in F) >= eps) <= P(M >= eps/3)
         <= 2*N*exp(-2*n*eps^2/(9*(b - a)^2))                     by sup-norm-cover-bound/centers
    """,
    chapter="svm-consistency",
    title="Uniform deviation from a sup-norm cover",
    french="Déviation uniforme par couverture en norme infinie",
    summary="If any N functions c come within eps/3 of each member at every point, the class "
    "deviates no more than they do, up to 2 eps/3. The centers may lie anywhere, so N can be the "
    "covering number in the sup norm. No symmetrization is needed.",
    source=ROSSI.part("IV", "concentration"),
    extremal=("kernel_balls.covered_coins",),
    variants=(
        Variant(
            "(9*(b - a)^2)",
            "((b - a)^2/2)",
            "the exponent cannot pass that of Hoeffding's inequality",
            world(
                Sample(("Z",), coin("1/10")),
                F=family((0, 1)),
                c=table({(1, 1): 1}),
                n=1,
                N=1,
                a=0,
                b=1,
                eps="9/10",
            ),
        ),
    ),
)
