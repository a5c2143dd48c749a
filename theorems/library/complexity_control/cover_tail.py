"""The tail of one class from its covering numbers, with the constants that SRM's penalty needs."""

from theorems.library.entry import Theorem
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import coin_class

cover_tail_sharp = Theorem(
    """
    theorem cover-tail-sharp/centered
      integer n
      independent X[1..n]
      given n >= 1
      given -1/2 <= X[i] <= 1/2, E[X[i]] == 0 for i in 1..n
      show E[exp(u*sum(X[i], i, 1, n))] <= exp(n*u^2/8)
      claim E[exp(u*sum(X[i], i, 1, n))] == prod(E[exp(u*X[i])], i, 1, n)
         <= prod(exp(u^2/8), i, 1, n)                                by hoeffding-lemma
         == exp(n*u^2/8)

    theorem cover-tail-sharp/largest
      integer N
      random C[1..N]
      given N >= 1
      given E[exp(C[k])] <= b for k in 1..N
      define M = sup(C[k], k in 1..N)
      show E[exp(M)] <= N*b
      claim exp(C[j]) <= sum(exp(C[k]), k in 1..N) for j in 1..N
      claim M <= log(sum(exp(C[k]), k in 1..N))
      claim exp(M) <= sum(exp(C[k]), k in 1..N)
      claim E[exp(M)] <= E[sum(exp(C[k]), k in 1..N)] == sum(E[exp(C[k])], k in 1..N) <= N*b

    theorem cover-tail-sharp/centers
      integer n, N
      signs s[1..n]
      given n >= 1, N >= 1
      given 0 <= g[k, i] <= 1 for k in 1..N, i in 1..n
      define C(k) = u*sum(s[i]*(g[k, i] - 1/2), i, 1, n)
      define M = sup(C(k), k in 1..N)
      show E[exp(M)] <= N*exp(n*u^2/8)
      define b = exp(n*u^2/8)
      claim -1/2 <= s[i]*(g[k, i] - 1/2) <= 1/2 for k in 1..N, i in 1..n
      claim E[exp(C(k))] <= b for k in 1..N                          by cover-tail-sharp/centered
      claim E[exp(M)] <= N*b                                         by cover-tail-sharp/largest

    theorem cover-tail-sharp/close
      integer n
      given n >= 1
      given abs(s[i]) <= 1 for i in 1..n
      define gap = sum(abs(x[i] - y[i]), i, 1, n)
      show u*sum(s[i]*(x[i] - 1/2), i, 1, n) <= u*sum(s[i]*(y[i] - 1/2), i, 1, n) + abs(u)*gap
      claim u*s[i]*(x[i] - 1/2) <= u*s[i]*(y[i] - 1/2) + abs(u)*abs(x[i] - y[i]) for i in 1..n

    theorem cover-tail-sharp/scaled
      integer N
      given N >= 1, a > 0
      given x <= b[k] + a*d[k] for k in 1..N
      define M = sup(b[k], k in 1..N)
      show x <= M + a*inf(d[k], k in 1..N)
      claim (x - M)/a <= d[k] for k in 1..N
      claim (x - M)/a <= inf(d[k], k in 1..N)

    theorem cover-tail-sharp/nearest
      integer n, N
      given n >= 1, N >= 1, u != 0
      given abs(s[i]) <= 1 for i in 1..n
      define x = u*sum(s[i]*(y[i] - 1/2), i, 1, n)
      define b(k) = u*sum(s[i]*(g[k, i] - 1/2), i, 1, n)
      define d(k) = sum(abs(y[i] - g[k, i]), i, 1, n)/n
      define a = abs(u)*n
      show x <= sup(b(k), k in 1..N) + a*inf(d(k), k in 1..N)
      claim x <= b(k) + a*d(k) for k in 1..N                         by cover-tail-sharp/close
      claim x <= sup(b(k), k in 1..N) + a*inf(d(k), k in 1..N)       by cover-tail-sharp/scaled

    theorem cover-tail-sharp/discretized
      integer n
      class F
      given n >= 1, r > 0, u != 0, abs(u)*n*r <= a
      given 0 <= f(z[i]) <= 1 for f in F, i in 1..n
      given abs(s[i]) <= 1 for i in 1..n
      define R(f) = u*sum(s[i]*(f(z[i]) - 1/2), i, 1, n)
      define N = covering(f(z[i]), f in F, i in 1..n, r)
      define c(k, l) = center(f(z[i]), f in F, i in 1..n, r, k, l)
      define g(k, i) = max(0, min(1, c(k, i)))
      define M = sup(u*sum(s[i]*(g(k, i) - 1/2), i, 1, n), k in 1..N)
      show sup(R(f), f in F) <= M + a
      define d(f) = inf(sum(abs(f(z[i]) - g(k, i)), i, 1, n)/n, k in 1..N)
      claim R(f) <= M + abs(u)*n*d(f) for f in F                     by cover-tail-sharp/nearest
      claim d(f) <= r for f in F                                     by cover-discretization/clipped
      claim R(f) <= M + a for f in F

    theorem cover-tail-sharp/shifted
      random A, M
      given A <= M + a, E[exp(M)] <= N*exp(b)
      show E[exp(A)] <= N*exp(b + a)
      claim E[exp(A)] <= E[exp(M + a)] == E[exp(M)]*exp(a) <= N*exp(b + a)

    theorem cover-tail-sharp/fixed-points
      integer n
      class F
      signs s[1..n]
      given n >= 1, r > 0, u != 0
      given 0 <= f(z[i]) <= 1 for f in F, i in 1..n
      define A = sup(u*sum(s[i]*(f(z[i]) - 1/2), i, 1, n), f in F)
      define N = covering(f(z[i]), f in F, i in 1..n, r)
      show E[exp(A)] <= N*exp(n*u^2/8 + abs(u)*n*r)
      define c(k, l) = center(f(z[i]), f in F, i in 1..n, r, k, l)
      define g(k, i) = max(0, min(1, c(k, i)))
      define M = sup(u*sum(s[i]*(g(k, i) - 1/2), i, 1, n), k in 1..N)
      define a = abs(u)*n*r
      define b = n*u^2/8
      claim A <= M + a                                               by cover-tail-sharp/discretized
      claim E[exp(M)] <= N*exp(b)                                    by cover-tail-sharp/centers
      claim E[exp(A)] <= N*exp(b + a)                                by cover-tail-sharp/shifted

    theorem cover-tail-sharp/averaged
      integer n
      iid Z[1..n]
      random A, N
      given E[exp(A) given Z] <= N*b
      show E[exp(A)] <= E[N]*b
      claim E[exp(A)] == E[E[exp(A) given Z]] <= E[N]*b

    theorem cover-tail-sharp/signs
      integer n
      class F
      iid Z[1..n]
      signs s[1..n]
      given n >= 1, r > 0, u != 0
      given 0 <= f(z) <= 1 for f in F, z
      define R(f) = u*sum(s[i]*(f(Z[i]) - 1/2), i, 1, n)
      define A = sup(R(f), f in F)
      define N = covering(f(Z[i]), f in F, i in 1..n, r)
      define b = exp(n*u^2/8 + abs(u)*n*r)
      show E[exp(A)] <= E[N]*b
      claim E[exp(A) given Z] <= N*b                                by cover-tail-sharp/fixed-points
      claim E[exp(A)] <= E[N]*b                                      by cover-tail-sharp/averaged

    theorem cover-tail-sharp/moments
      integer n
      class F
      iid Z[1..n]
      given n >= 1, r > 0, t > 0
      given 0 <= f(z) <= 1 for f in F, z
      define Pn(f) = sum(f(Z[i]), i, 1, n)/n
      define m(f) = E[f(Z[1])]
      define A = sup(t*(m(f) - Pn(f)), f in F)
      define N = covering(f(Z[i]), f in F, i in 1..n, r)
      show E[exp(A)] <= E[N]*exp(t^2/(2*n) + 2*t*r)
      ghost W of Z
      signs s[1..n]
      define Qn(f) = sum(f(W[i]), i, 1, n)/n
      define Gap = sup(t*(Qn(f) - Pn(f)), f in F)
      define Signed = sup(t*sum(s[i]*(f(W[i]) - f(Z[i])), i, 1, n)/n, f in F)
      define Rz = sup(-2*t/n*sum(s[i]*(f(Z[i]) - 1/2), i, 1, n), f in F)
      define Rw = sup(2*t/n*sum(s[i]*(f(W[i]) - 1/2), i, 1, n), f in F)
      define Mirror = sup(2*t/n*sum(s[i]*(f(Z[i]) - 1/2), i, 1, n), f in F)
      claim t*(m(f) - Pn(f)) == E[t*(Qn(f) - Pn(f)) given Z] <= E[Gap given Z] for f in F
      claim A <= E[Gap given Z]
      claim exp(A) <= exp(E[Gap given Z]) <= E[exp(Gap) given Z]
      claim exp(Signed) <= exp((Rz + Rw)/2) <= (exp(Rz) + exp(Rw))/2
      claim E[exp(Rz)] <= E[N]*exp(t^2/(2*n) + 2*t*r)                by cover-tail-sharp/signs
      claim E[exp(Rw)] == E[exp(Mirror)]
         <= E[N]*exp(t^2/(2*n) + 2*t*r)                              by cover-tail-sharp/signs
      claim E[exp(A)] <= E[E[exp(Gap) given Z]] == E[exp(Gap)] == E[exp(Signed)]
         <= (E[exp(Rz)] + E[exp(Rw)])/2 <= E[N]*exp(t^2/(2*n) + 2*t*r)

    theorem cover-tail-sharp
      integer n
      class F
      iid Z[1..n]
      given n >= 1, n*x >= 1
      given 0 <= f(z) <= 1 for f in F, z
      define Pn(f) = sum(f(Z[i]), i, 1, n)/n
      define m(f) = E[f(Z[1])]
      define D = sup(m(f) - Pn(f), f in F)
      define N = covering(f(Z[i]), f in F, i in 1..n, 1/(4*n))
      show P(D >= x) <= E[N]*exp(-n*x^2/8)
      define t = n*x/2
      define r = 1/(4*n)
      define A = sup(t*(m(f) - Pn(f)), f in F)
      claim x > 0
      claim t*D <= A
      claim E[N] >= 0
      claim E[exp(t*D)] <= E[exp(A)]
         <= E[N]*exp(t^2/(2*n) + 2*t*r)                              by cover-tail-sharp/moments
      claim exp(t^2/(2*n) + 2*t*r - t*x) <= exp(-n*x^2/8)
      claim P(D >= x) <= exp(-t*x)*E[exp(t*D)]                       by chernoff-method
         <= E[N]*exp(t^2/(2*n) + 2*t*r - t*x) <= E[N]*exp(-n*x^2/8)
    """,
    chapter="complexity-control",
    title="A one-sided VC inequality with covering numbers",
    french="Inégalité de Vapnik-Chervonenkis unilatérale par les nombres de couverture",
    summary="For a binary class, a ball of radius 1/(4n) holds one trace, so N counts the traces. "
    "Symmetrizing an exponential moment then gives the exponent of the VC inequality, for any "
    "class with values in [0, 1]. This form is not in the lecture.",
    source=ROSSI.part("III", "proof for structural risk minimization"),
    extremal=("selection.lucky_samples",),
    variants=(
        Variant(
            "-n*x^2/8",
            "-4*n*x^2",
            "the exponent cannot beat that of one fair coin",
            coin_class(12, "1/2", x="0.49"),
        ),
    ),
)
