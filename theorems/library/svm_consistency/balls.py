"""The hinge loss on a ball of a kernel's space."""

from theorems.library.entry import Theorem
from theorems.library.errata import Erratum, Gap
from theorems.library.sources import ROSSI
from theorems.library.svm_consistency.witnesses import constant_scores
from theorems.library.variants import Variant
from theorems.library.worlds import table, vectors, world

_SOURCE = ROSSI.part("IV", "concentration in a ball of the kernel's space")

reproducing_bound = Theorem(
    """
    theorem reproducing-bound
      vector g
      vector function Phi
      define K(s, t) = inner(Phi(s), Phi(t))
      given sqrt(K(x, x)) <= kappa for x
      show sup(abs(inner(g, Phi(x))), x) <= kappa*norm(g)
      claim abs(inner(g, Phi(x))) <= norm(g)*norm(Phi(x))         by cauchy-schwarz
         == norm(g)*sqrt(K(x, x)) <= kappa*norm(g) for x

    theorem reproducing-bound/ball
      vector g
      vector function Phi
      given norm(g) <= r, norm(Phi(x)) <= kappa
      show abs(inner(g, Phi(x))) <= r*kappa
      claim abs(inner(g, Phi(x))) <= norm(g)*norm(Phi(x))         by cauchy-schwarz
         <= r*kappa
    """,
    chapter="svm-consistency",
    title="The reproducing bound",
    french="Majoration par la propriété reproduisante",
    summary="The value of g at x is its inner product with Phi(x), which is K(x, .). So the norm "
    "of the space bounds the sup norm, up to the largest sqrt(K(x, x)).",
    source=_SOURCE,
    extremal=("kernel_balls.aligned_features",),
    variants=(
        Variant(
            "sqrt(K(x, x))",
            "K(x, x)",
            "the constant is the square root of the diagonal",
            world(**vectors(g=(1,), Phi={0: ("1/2",)}), kappa="1/4"),
        ),
    ),
)

hinge_class_range = Theorem(
    """
    theorem hinge-class-range/score
      given abs(s) <= B, abs(y) == 1
      show 1 - B <= max(0, 1 - y*s), max(0, 1 - y*s) <= 1 + B

    theorem hinge-class-range
      vector g
      vector function Phi
      define loss = max(0, 1 - y*inner(g, Phi(x)))
      given norm(g) <= r, norm(Phi(x)) <= kappa, abs(y) == 1
      show max(0, 1 - r*kappa) <= loss, loss <= 1 + r*kappa
      show 1 + r*kappa - max(0, 1 - r*kappa) <= 2*r*kappa
      claim abs(inner(g, Phi(x))) <= r*kappa                      by reproducing-bound/ball
    """,
    chapter="svm-consistency",
    title="Range of the hinge loss on a ball",
    french="Amplitude du coût charnière sur une boule",
    summary="On the ball of radius r the margin is within r kappa of 0, so the hinge loss is "
    "within r kappa of 1.",
    source=_SOURCE,
    extremal=("kernel_balls.aligned_scores",),
    errata=(
        Erratum(
            "hinge-loss-range",
            printed="On the ball of radius r, the hinge loss lies in [0, r kappa].",
            correction="It lies in [max(0, 1 - r kappa), 1 + r kappa], whose width is at most 2 r "
            "kappa.",
            refutation=Variant(
                "loss <= 1 + r*kappa",
                "loss <= r*kappa",
                "the score 0 already costs 1",
                world(**vectors(g=(-1,), Phi={0: (1,)}), x=0, y=1, r=1, kappa=1),
            ),
        ),
    ),
)

hinge_cover_transfer = Theorem(
    """
    theorem hinge-cover-transfer/lipschitz
      define phi(z) = max(0, 1 - z)
      given abs(y) == 1
      claim abs(phi(y*s) - phi(y*t)) <= abs(s - t)

    theorem hinge-cover-transfer
      vector g
      vector function Phi
      function c
      define phi(z) = max(0, 1 - z)
      define gap(x, y) = abs(phi(y*inner(g, Phi(x))) - phi(y*c(x)))
      given abs(inner(g, Phi(x)) - c(x)) <= eps for x
      show gap(x, 1) <= eps, gap(x, -1) <= eps for x
    """,
    chapter="svm-consistency",
    title="From a cover of scores to a cover of losses",
    french="Transfert d'une couverture au coût charnière",
    summary="If a center c is within eps of a score everywhere, its hinge loss is within eps of "
    "that score's, for both labels. So the losses of a cover's centers cover the losses, which "
    "need no more balls than the scores.",
    source=_SOURCE,
    missing="The proof covers one score and one center. The inequality between the two covering "
    "numbers is not stated.",
    variants=(
        Variant(
            "gap(x, 1) <= eps",
            "gap(x, 1) <= eps/2",
            "inside the margin, the loss moves as much as the score",
            world(**vectors(g=(1,), Phi={0: (1,)}), c=table({}), eps=1),
        ),
    ),
)

rkhs_ball_deviation = Theorem(
    """
    theorem rkhs-ball-deviation/any-loss
      integer n, N
      class F
      function phi, c
      iid (X, Y)[1..n]
      define A(f) = E[phi(Y[1]*f(X[1]))]
      define An(f) = sum(phi(Y[i]*f(X[i])), i, 1, n)/n
      define d(f, j) = sup(abs(f(x) - c(j, x)), x)
      define D = sup(abs(An(f) - A(f)), f in F)
      given n >= 1, N >= 1, a < b, eps > 0
      given a <= phi(Y[i]*f(X[i])) <= b for f in F, i in 1..n
      given abs(phi(Y[i]*f(X[i])) - phi(Y[i]*c(j, X[i]))) <= d(f, j)
         for f in F, j in 1..N, i in 1..n
      given inf(d(f, j), j in 1..N) <= eps/3 for f in F
      show P(D >= eps) <= 2*N*exp(-2*n*eps^2/(9*(b - a)^2))
      define v(j, x, y) = max(a, min(b, phi(y*c(j, x))))
      define U(j) = abs(sum(v(j, X[i], Y[i]), i, 1, n)/n - E[v(j, X[1], Y[1])])
      define M = sup(U(j), j in 1..N)
      claim abs(An(f) - A(f)) <= M + 2*inf(d(f, j), j in 1..N) for f in F
         by sup-norm-cover-bound/clipped
      claim D <= M + 2*eps/3
      claim P(D >= eps) <= P(M >= eps/3)
         <= 2*N*exp(-2*n*eps^2/(9*(b - a)^2))                     by sup-norm-cover-bound/centers

    theorem rkhs-ball-deviation/bounded
      integer n, N
      class F
      function c
      iid (X, Y)[1..n]
      define phi(z) = max(0, 1 - z)
      define A(f) = E[phi(Y[1]*f(X[1]))]
      define An(f) = sum(phi(Y[i]*f(X[i])), i, 1, n)/n
      define d(f, j) = sup(abs(f(x) - c(j, x)), x)
      define D = sup(abs(An(f) - A(f)), f in F)
      define B = r*kappa
      given n >= 1, N >= 1, r > 0, kappa > 0, eps > 0
      given -B <= f(X[i]) <= B, abs(Y[i]) == 1 for f in F, i in 1..n
      given inf(d(f, j), j in 1..N) <= eps/3 for f in F
      show P(D >= eps) <= 2*N*exp(-n*eps^2/(18*B^2))
      define a = 1 - B
      define b = 1 + B
      claim a <= phi(Y[i]*f(X[i])) and phi(Y[i]*f(X[i])) <= b for f in F, i in 1..n
         by hinge-class-range/score
      claim abs(phi(Y[i]*f(X[i])) - phi(Y[i]*c(j, X[i]))) <= abs(f(X[i]) - c(j, X[i]))
         by hinge-cover-transfer/lipschitz
         <= d(f, j) for f in F, j in 1..N, i in 1..n
      claim P(D >= eps) <= 2*N*exp(-2*n*eps^2/(9*(b - a)^2))      by rkhs-ball-deviation/any-loss
         == 2*N*exp(-n*eps^2/(18*B^2))

    theorem rkhs-ball-deviation
      integer n, N
      class F
      vector function w, Phi
      function c
      iid (X, Y)[1..n]
      define phi(z) = max(0, 1 - z)
      define A(f) = E[phi(Y[1]*f(X[1]))]
      define An(f) = sum(phi(Y[i]*f(X[i])), i, 1, n)/n
      define d(f, j) = sup(abs(f(x) - c(j, x)), x)
      define D = sup(abs(An(f) - A(f)), f in F)
      given n >= 1, N >= 1, r > 0, kappa > 0, eps > 0
      given abs(f(X[i])) <= abs(inner(w(f), Phi(X[i]))) for f in F, i in 1..n
      given norm(Phi(X[i])) <= kappa, abs(Y[i]) == 1 for i in 1..n
      given norm(w(f)) <= r, inf(d(f, j), j in 1..N) <= eps/3 for f in F
      show P(D >= eps) <= 2*N*exp(-n*eps^2/(18*r^2*kappa^2))
      define B = r*kappa
      claim abs(inner(w(f), Phi(X[i]))) <= B for f in F, i in 1..n  by reproducing-bound/ball
      claim -B <= f(X[i]) and f(X[i]) <= B for f in F, i in 1..n
      claim P(D >= eps) <= 2*N*exp(-n*eps^2/(18*B^2))             by rkhs-ball-deviation/bounded
    """,
    chapter="svm-consistency",
    title="Uniform deviation of the hinge risk on a ball",
    french="Déviation uniforme du risque charnière sur une boule",
    summary="F is the ball of radius r or any part of it. A member f is the vector w(f), and its "
    "values are inner products, of which only the size matters. If N functions cover F within "
    "eps/3 in the sup norm, its hinge risks are uniformly close to their empirical versions.",
    source=_SOURCE,
    extremal=("kernel_balls.covered_balls",),
    variants=(
        Variant(
            "18*r^2",
            "r^2",
            "the loss ranges over 2 r kappa, and one rare label spans it",
            constant_scores([1], [1], n=1, p="1/10", eps="9/5", r=1),
        ),
    ),
    gaps=(
        Gap(
            "hinge-concentration-constant",
            "The printed exponent is four times this one, since it takes r kappa for the width of "
            "the loss. The argument gives only this one, and the library neither proves nor "
            "refutes the other. The next bound, on the SVM itself, holds as printed: its norm is "
            "at most half the printed radius, which gives the factor back.",
        ),
    ),
)
