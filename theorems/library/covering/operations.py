"""Covers of sums and products. A member h of H is a tuple of functions, whose l-th is h(l, .)."""

from theorems.library.covering.tuples import tuples
from theorems.library.entry import Theorem
from theorems.library.errata import Gap
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import table, world

_SOURCE = ROSSI.part("II", "covering numbers in practice")
_BITS, _HALVES = ((0,), (1,)), ((1,), ("1/2",))

cover_of_sums = Theorem(
    """
    theorem cover-of-sums/least
      integer K, k
      given 1 <= k <= K
      claim inf(D[j], j in 1..K) <= D[k]

    theorem cover-of-sums/both-least
      integer M, N
      given M >= 1, N >= 1, A > 0, B > 0
      given m <= A*a[x] + B*b[y] for x in 1..M, y in 1..N
      claim m <= A*inf(a[x], x in 1..M) + B*inf(b[y], y in 1..N)

    theorem cover-of-sums/numbering
      # The j in 1..M*N number the pairs (x, y), by quotient and remainder.
      integer M, N
      given M >= 1, N >= 1, A > 0, B > 0
      define q(j) = floor((j - 1)/N)
      given D[j] <= A*a[q(j) + 1] + B*b[j - N*q(j)] for j in 1..M*N
      define m = inf(D[j], j in 1..M*N)
      show m <= A*inf(a[x], x in 1..M) + B*inf(b[y], y in 1..N)
      claim q((x - 1)*N + y) == x - 1 for x in 1..M, y in 1..N
      claim 1 <= (x - 1)*N + y <= M*N for x in 1..M, y in 1..N
      claim m <= D[(x - 1)*N + y]                              by cover-of-sums/least
         <= A*a[x] + B*b[y] for x in 1..M, y in 1..N
      claim m <= A*inf(a[x], x in 1..M) + B*inf(b[y], y in 1..N) by cover-of-sums/both-least

    theorem cover-of-sums/paired-centers
      integer n, M, N
      function phi
      given n >= 1, M >= 1, N >= 1, A > 0, B > 0
      given abs(w[i] - phi(x, y)) <= A*abs(u[i] - x) + B*abs(v[i] - y) for i in 1..n, x, y
      define q(j) = floor((j - 1)/N)
      define gap(j, k) = sum(abs(w[i] - phi(c[j, i], d[k, i])), i, 1, n)/n
      define D(j) = gap(q(j) + 1, j - N*q(j))
      define a(j) = sum(abs(u[i] - c[j, i]), i, 1, n)/n
      define b(j) = sum(abs(v[i] - d[j, i]), i, 1, n)/n
      define m = inf(D(j), j in 1..M*N)
      show m <= A*inf(a(j), j in 1..M) + B*inf(b(j), j in 1..N)
      claim gap(j, k) <= A*a(j) + B*b(k) for j in 1..M, k in 1..N
      claim m <= A*inf(a(j), j in 1..M) + B*inf(b(j), j in 1..N) by cover-of-sums/numbering

    theorem cover-of-sums/two-classes
      # If w is a Lipschitz function phi of u and v, then phi of a center of each covers it.
      integer n
      class H
      function u, v, w, phi
      given n >= 1, r > 0, t > 0, A > 0, B > 0, A*r + B*t <= eps
      given abs(u(h, z[i])) <= C, abs(v(h, z[i])) <= C, abs(w(h, z[i])) <= C for h in H, i in 1..n
      given abs(w(h, z[i]) - phi(x, y)) <= A*abs(u(h, z[i]) - x) + B*abs(v(h, z[i]) - y)
        for h in H, i in 1..n, x, y
      define M = covering(u(h, z[i]), h in H, i in 1..n, r)
      define N = covering(v(h, z[i]), h in H, i in 1..n, t)
      show covering(w(h, z[i]), h in H, i in 1..n, eps) <= M*N
      define c(j, k) = center(u(h, z[i]), h in H, i in 1..n, r, j, k)
      define d(j, k) = center(v(h, z[i]), h in H, i in 1..n, t, j, k)
      define q(j) = floor((j - 1)/N)
      define paired(j, i) = phi(c(q(j) + 1, i), d(j - N*q(j), i))
      claim inf(sum(abs(w(h, z[i]) - paired(j, i)), i, 1, n)/n, j in 1..M*N)
         <= A*inf(sum(abs(u(h, z[i]) - c(j, i)), i, 1, n)/n, j in 1..M)
          + B*inf(sum(abs(v(h, z[i]) - d(j, i)), i, 1, n)/n, j in 1..N)
                                                               by cover-of-sums/paired-centers
         <= eps for h in H

    theorem cover-of-sums/one-more
      integer n, m
      class H
      given n >= 1, m >= 1, t > 0
      given abs(h(l, z[i])) <= K for h in H, l in 1..m + 1, i in 1..n
      define u(h, x) = sum(h(l, x), l, 1, m)
      define v(h, x) = h(m + 1, x)
      define w(h, x) = sum(h(l, x), l, 1, m + 1)
      define r = m*t
      define eps = (m + 1)*t
      define M = covering(u(h, z[i]), h in H, i in 1..n, r)
      define N = covering(v(h, z[i]), h in H, i in 1..n, t)
      show covering(w(h, z[i]), h in H, i in 1..n, eps) <= M*N
      define A = 1
      define B = 1
      define C = (m + 1)*abs(K)
      define phi(x, y) = x + y
      claim w(h, z[i]) == u(h, z[i]) + v(h, z[i]) for h in H, i in 1..n
      claim abs(u(h, z[i])) <= m*K for h in H, i in 1..n
      claim covering(w(h, z[i]), h in H, i in 1..n, eps) <= M*N by cover-of-sums/two-classes

    theorem cover-of-sums/induction
      integer k
      function b
      given k >= 1, a[1] <= b(1)
      given b(m) >= 0 for m in 1..k
      given a[m + 1] <= a[m]*b(m + 1) for m in 1..k - 1
      claim a[k] <= prod(b(l), l, 1, k)                        by induction k

    theorem cover-of-sums
      integer n, k
      class H
      given n >= 1, k >= 1, t > 0
      given abs(h(l, z[i])) <= K for h in H, l in 1..k, i in 1..n
      define a(m) = covering(sum(h(l, z[i]), l, 1, m), h in H, i in 1..n, m*t)
      define b(m) = covering(h(m, z[i]), h in H, i in 1..n, t)
      show a(k) <= prod(b(l), l, 1, k)
      define c(j, p) = center(h(1, z[i]), h in H, i in 1..n, t, j, p)
      claim inf(sum(abs(sum(h(l, z[i]), l, 1, 1) - c(j, i)), i, 1, n)/n, j in 1..b(1)) <= t
        for h in H
      claim a(1) <= b(1)
      claim a(m + 1) <= a(m)*b(m + 1) for m in 1..k - 1        by cover-of-sums/one-more
      claim a(k) <= prod(b(l), l, 1, k)                        by cover-of-sums/induction
    """,
    chapter="covering",
    title="Covering a sum of classes",
    french="Nombre de couverture d'une somme de classes",
    summary="Take a cover of radius t = eps/k of each of k classes: the sums of one center from "
    "each cover the sums at the radius eps. Here a member h of H picks the function h(l, .) from "
    "class l.",
    source=_SOURCE,
    extremal=("covers.summands",),
    untestable=("cover-of-sums/paired-centers", "cover-of-sums/two-classes"),
    variants=(
        Variant(
            "m*t",
            "t",
            "the errors of the summands add up",
            world(H=tuples(_BITS, _BITS), z=table({}), n=1, k=2, K=1, t="1/2"),
        ),
        Variant(
            "prod(b(l), l, 1, k)",
            "sum(b(l), l, 1, k)",
            "every choice of one center from each cover may be needed",
            world(H=tuples(((0,), (1,)), ((0,), (2,), (4,))), z=table({}), n=1, k=2, K=4, t="1/8"),
        ),
    ),
)

cover_of_products = Theorem(
    """
    theorem cover-of-products/clipped
      given abs(u) <= B1, abs(v) <= B2
      define c = max(-B1, min(B1, x))
      show abs(u*v - c*y) <= B2*abs(u - x) + B1*abs(v - y)
      claim abs(v*(u - c)) <= B2*abs(u - x)
      claim abs(c*(v - y)) <= B1*abs(v - y)

    theorem cover-of-products
      integer n
      class H
      given n >= 1, eps > 0, B1 > 0, B2 > 0
      given abs(h(1, z[i])) <= B1, abs(h(2, z[i])) <= B2 for h in H, i in 1..n
      define u(h, x) = h(1, x)
      define v(h, x) = h(2, x)
      define w(h, x) = h(1, x)*h(2, x)
      define r = eps/(2*B2)
      define t = eps/(2*B1)
      define M = covering(u(h, z[i]), h in H, i in 1..n, r)
      define N = covering(v(h, z[i]), h in H, i in 1..n, t)
      show covering(w(h, z[i]), h in H, i in 1..n, eps) <= M*N
      define A = B2
      define B = B1
      define C = B1 + B2 + B1*B2
      define phi(x, y) = max(-B1, min(B1, x))*y
      claim covering(w(h, z[i]), h in H, i in 1..n, eps) <= M*N
        by cover-of-sums/two-classes, cover-of-products/clipped
    """,
    chapter="covering",
    title="Covering a product of two classes",
    french="Nombre de couverture d'un produit de classes",
    summary="An error in one factor is multiplied by at most the bound on the other, so products "
    "of centers cover the products. A member h of H is a pair of functions, h(1, .) and h(2, .).",
    source=_SOURCE,
    extremal=("covers.factors",),
    variants=(
        Variant(
            "eps/(2*B2)",
            "eps/(2*B1)",
            "a factor's radius depends on the bound of the other factor",
            world(H=tuples(_BITS, ((4,),)), z=table({}), n=1, B1=1, B2=4, eps=1),
        ),
        Variant(
            "1..n, eps)",
            "1..n, eps/2)",
            "the errors of the two factors add up",
            world(H=tuples(_HALVES, _HALVES), z=table({}), n=1, B1=1, B2=1, eps="1/2"),
        ),
    ),
    gaps=(
        Gap(
            "cover-centers-bounded",
            "Multiplying centers needs those of one cover to be bounded as their class is, but "
            "the definition lets them lie anywhere. Clipping them brings them no farther from any "
            "member.",
        ),
    ),
)
