"""The empirical risk of the SVM is close to its risk."""

from theorems.library.entry import Theorem
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.svm_consistency.witnesses import fixed_learner
from theorems.library.variants import Variant
from theorems.library.worlds import table

svm_deviation = Theorem(
    """
    theorem svm-deviation/member
      integer n, N
      function g, c, d
      iid (X, Y)[1..n]
      define phi(z) = max(0, 1 - z)
      define l(j, x, y) = max(1 - B, min(1 + B, phi(y*c(j, x))))
      define U(j) = abs(sum(l(j, X[i], Y[i]), i, 1, n)/n - E[l(j, X[1], Y[1])])
      define M = sup(U(j), j in 1..N)
      define u(x, y) = phi(y*g(x))
      given n >= 1, N >= 1
      given abs(g(X[i])) <= B, abs(Y[i]) == 1 for i in 1..n
      given abs(g(X[i]) - c(j, X[i])) <= d(j) for j in 1..N, i in 1..n
      show abs(sum(u(X[i], Y[i]), i, 1, n)/n - E[u(X[1], Y[1])]) <= M + 2*inf(d(j), j in 1..N)
      claim 1 - B <= u(X[i], Y[i]) and u(X[i], Y[i]) <= 1 + B for i in 1..n
         by hinge-class-range/score
      claim abs(u(X[i], Y[i]) - phi(Y[i]*c(j, X[i]))) <= abs(g(X[i]) - c(j, X[i]))
         by hinge-cover-transfer/lipschitz
         <= d(j) for j in 1..N, i in 1..n
      claim abs(sum(u(X[i], Y[i]), i, 1, n)/n - E[u(X[1], Y[1])]) <= M + 2*inf(d(j), j in 1..N)
         by sup-norm-cover-bound/clipped

    theorem svm-deviation/centers
      integer n, N
      function c
      iid (X, Y)[1..n]
      define phi(z) = max(0, 1 - z)
      define l(j, x, y) = max(1 - B, min(1 + B, phi(y*c(j, x))))
      define U(j) = abs(sum(l(j, X[i], Y[i]), i, 1, n)/n - E[l(j, X[1], Y[1])])
      define M = sup(U(j), j in 1..N)
      given n >= 1, N >= 1, B > 0, eps > 0
      show P(M >= eps/3) <= 2*N*exp(-n*eps^2/(18*B^2))
      define a = 1 - B
      define b = 1 + B
      define v(j, x, y) = l(j, x, y)
      claim P(M >= eps/3) <= 2*N*exp(-2*n*eps^2/(9*(b - a)^2))    by sup-norm-cover-bound/centers
         == 2*N*exp(-n*eps^2/(18*B^2))

    theorem svm-deviation/radius
      integer n, N
      class F
      vector v
      vector function w, Phi
      function c
      iid (X, Y)[1..n]
      learner h in F from X, Y
      define phi(z) = max(0, 1 - z)
      define A(v) = E[phi(Y[1]*inner(v, Phi(X[1])))]
      define An(v) = sum(phi(Y[i]*inner(v, Phi(X[i]))), i, 1, n)/n
      define d(v, j) = sup(abs(inner(v, Phi(x)) - c(j, x)), x)
      given n >= 1, N >= 1, r > 0, kappa > 0, eps > 0
      given norm(Phi(X[i])) <= kappa, abs(Y[i]) == 1 for i in 1..n
      given norm(w(h)) <= r
      given inf(d(w(f), j), j in 1..N) <= eps/3 for f in F
      show P(abs(An(w(h)) - A(w(h))) >= eps) <= 2*N*exp(-n*eps^2/(18*r^2*kappa^2))
      define B = r*kappa
      define l(j, x, y) = max(1 - B, min(1 + B, phi(y*c(j, x))))
      define U(j) = abs(sum(l(j, X[i], Y[i]), i, 1, n)/n - E[l(j, X[1], Y[1])])
      define M = sup(U(j), j in 1..N)
      claim abs(An(w(h)) - A(w(h))) <= M + 2*inf(d(w(h), j), j in 1..N)
         by svm-deviation/member, reproducing-bound/ball
         <= M + 2*eps/3
      claim P(abs(An(w(h)) - A(w(h))) >= eps) <= P(M >= eps/3)
         <= 2*N*exp(-n*eps^2/(18*B^2))                            by svm-deviation/centers

    theorem svm-deviation/ball
      integer n, N
      class F
      vector v
      vector function w, Phi
      function c
      iid (X, Y)[1..n]
      learner h in F from X, Y
      define phi(z) = max(0, 1 - z)
      define A(v) = E[phi(Y[1]*inner(v, Phi(X[1])))]
      define An(v) = sum(phi(Y[i]*inner(v, Phi(X[i]))), i, 1, n)/n
      define d(v, j) = sup(abs(inner(v, Phi(x)) - c(j, x)), x)
      define r = sqrt(1/(2*lam))
      given n >= 1, N >= 1, lam > 0, kappa > 0, eps > 0
      given norm(Phi(X[i])) <= kappa, abs(Y[i]) == 1 for i in 1..n
      given norm(w(h)) <= r
      given inf(d(w(f), j), j in 1..N) <= eps/3 for f in F
      show P(abs(An(w(h)) - A(w(h))) >= eps) <= 2*N*exp(-n*eps^2*lam/(9*kappa^2))
      claim P(abs(An(w(h)) - A(w(h))) >= eps)
         <= 2*N*exp(-n*eps^2/(18*r^2*kappa^2))                    by svm-deviation/radius
         == 2*N*exp(-n*eps^2*lam/(9*kappa^2))

    theorem svm-deviation
      integer n, N
      class F
      vector v
      vector function w, Phi
      function c
      iid (X, Y)[1..n]
      learner h in F from X, Y
      define phi(z) = max(0, 1 - z)
      define A(v) = E[phi(Y[1]*inner(v, Phi(X[1])))]
      define An(v) = sum(phi(Y[i]*inner(v, Phi(X[i]))), i, 1, n)/n
      define d(v, j) = sup(abs(inner(v, Phi(x)) - c(j, x)), x)
      define Jn(v) = An(v) + lam*norm(v)^2
      given n >= 1, N >= 1, lam > 0, kappa > 0, eps > 0
      given norm(Phi(X[i])) <= kappa, abs(Y[i]) == 1 for i in 1..n
      given Jn(w(h)) <= Jn(v) for v
      given inf(d(w(f), j), j in 1..N) <= eps/3 for f in F
      show P(abs(An(w(h)) - A(w(h))) >= eps) <= 2*N*exp(-n*eps^2*lam/(9*kappa^2))
      claim norm(w(h)) <= sqrt(1/(2*lam))                         by svm-norm-bound
      claim P(abs(An(w(h)) - A(w(h))) >= eps) <= 2*N*exp(-n*eps^2*lam/(9*kappa^2))
         by svm-deviation/ball
    """,
    chapter="svm-consistency",
    title="Deviation of the SVM",
    french="Déviation du risque charnière de la MVS",
    summary="The SVM w(h) depends on the sample, but stays in a ball. F is any set that holds its "
    "outputs, such as the ball of radius sqrt(1/(2 lam)) or the lecture's larger one, and N "
    "functions cover F within eps/3 in the sup norm.",
    source=ROSSI.part("IV", "concentration in a ball of the kernel's space"),
    extremal=("kernel_balls.covered_machines",),
    untestable=("svm-deviation",),
    variants=(
        Variant.without(
            "Jn(w(h)) <= Jn(v) for v",
            "a score that ignores the penalty has a loss of any size",
            fixed_learner(10, n=1, p="1/2", lam=1, eps=5, kappa=1, N=1, c=table({(1, 0): 10})),
        ),
    ),
    experiments=(
        Experiment(
            "the bound holds for the SVM, fitted on every sample of a finite law",
            "svm_consistency.runs.deviations",
        ),
    ),
)
