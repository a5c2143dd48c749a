"""A cover turns a supremum over a class into a maximum over its centers."""

from theorems.library.entry import Theorem
from theorems.library.errata import Gap
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import family, table, world

cover_discretization = Theorem(
    """
    theorem cover-discretization/close
      integer n
      given n >= 1
      given abs(s[i]) <= 1 for i in 1..n
      define gap = sum(abs(u[i] - v[i]), i, 1, n)
      show abs(sum(s[i]*u[i], i, 1, n))/n <= abs(sum(s[i]*v[i], i, 1, n))/n + gap/n
      claim s[i]*u[i] - s[i]*v[i] <= abs(u[i] - v[i]) for i in 1..n
      claim s[i]*v[i] - s[i]*u[i] <= abs(u[i] - v[i]) for i in 1..n
      claim sum(s[i]*u[i], i, 1, n) - sum(s[i]*v[i], i, 1, n) <= gap
      claim sum(s[i]*v[i], i, 1, n) - sum(s[i]*u[i], i, 1, n) <= gap

    theorem cover-discretization/nearest
      integer N
      given N >= 1
      given x <= b[j] + d[j] for j in 1..N
      claim x <= sup(b[j], j in 1..N) + inf(d[j], j in 1..N)

    theorem cover-discretization/any-centers
      integer n, N
      given n >= 1, N >= 1
      given abs(s[i]) <= 1 for i in 1..n
      define x = abs(sum(s[i]*u[i], i, 1, n))/n
      define b(j) = abs(sum(s[i]*g[j, i], i, 1, n))/n
      define d(j) = sum(abs(u[i] - g[j, i]), i, 1, n)/n
      show x <= sup(b(j), j in 1..N) + inf(d(j), j in 1..N)
      claim x <= b(j) + d(j) for j in 1..N                   by cover-discretization/close
      claim x <= sup(b(j), j in 1..N) + inf(d(j), j in 1..N) by cover-discretization/nearest

    theorem cover-discretization/clipped
      integer n
      class F
      given n >= 1, r > 0
      given 0 <= f(z[i]) <= B for f in F, i in 1..n
      define N = covering(f(z[i]), f in F, i in 1..n, r)
      define c(j, k) = center(f(z[i]), f in F, i in 1..n, r, j, k)
      define g(j, i) = max(0, min(B, c(j, i)))
      show inf(sum(abs(f(z[i]) - g(j, i)), i, 1, n)/n, j in 1..N) <= r for f in F
      claim sum(abs(f(z[i]) - g(j, i)), i, 1, n) <= sum(abs(f(z[i]) - c(j, i)), i, 1, n)
        for f in F, j in 1..N

    theorem cover-discretization
      integer n
      class F
      given n >= 1, r > 0
      given 0 <= f(z[i]) <= B for f in F, i in 1..n
      given abs(s[i]) <= 1 for i in 1..n
      define N = covering(f(z[i]), f in F, i in 1..n, r)
      define c(j, k) = center(f(z[i]), f in F, i in 1..n, r, j, k)
      define g(j, i) = max(0, min(B, c(j, i)))
      define M = sup(abs(sum(s[i]*g(j, i), i, 1, n))/n, j in 1..N)
      show sup(abs(sum(s[i]*f(z[i]), i, 1, n))/n, f in F) <= M + r
      define d(f) = inf(sum(abs(f(z[i]) - g(j, i)), i, 1, n)/n, j in 1..N)
      claim abs(sum(s[i]*f(z[i]), i, 1, n))/n <= M + d(f) for f in F
        by cover-discretization/any-centers
      claim d(f) <= r for f in F                             by cover-discretization/clipped
    """,
    chapter="covering",
    title="Discretization by a cover",
    french="Discrétisation par une couverture",
    summary="Replacing a function by the nearest center of an r-cover moves its signed mean by at "
    "most r. So a supremum over the class costs only r more than a maximum over the centers.",
    source=ROSSI.part("II", "proof of Pollard's inequality"),
    variants=(
        Variant(
            "M + r",
            "M + r/2",
            "a member can lie a whole radius beyond its center",
            world(F=family((0,), (1,)), z=table({}), s=table({}, 1), n=1, r="1/2", B=1),
        ),
        Variant.without(
            "abs(s[i]) <= 1 for i in 1..n",
            "large weights magnify the distance to the center",
            world(F=family((0,), (1,)), z=table({}), s=table({}, 2), n=1, r="1/2", B=1),
        ),
    ),
    gaps=(
        Gap(
            "cover-centers-bounded",
            "Hoeffding's inequality is next applied to the centers as if they lay in [0, B], but "
            "the definition lets them lie anywhere. Clipping them to [0, B] brings them no farther "
            "from any member, so they still cover.",
        ),
    ),
)
