"""From the regularized risks to the probability of error."""

from theorems.library.entry import Theorem
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.svm_consistency.witnesses import fixed_learner
from theorems.library.variants import Variant
from theorems.library.worlds import vectors

_RUNS = "svm_consistency.runs"
_MINIMIZES = "An(g) + lam*norm(g)^2 <= An(u) + lam*norm(u)^2 + gap"

svm_oracle_chain = Theorem(
    """
    theorem svm-oracle-chain/deviations
      integer n
      class F
      vector u, v
      vector function w, Phi
      iid (X, Y)[1..n]
      learner h in F from X, Y
      define phi(z) = max(0, 1 - z)
      define A(v) = E[phi(Y[1]*inner(v, Phi(X[1])))]
      define An(v) = sum(phi(Y[i]*inner(v, Phi(X[i]))), i, 1, n)/n
      define g = w(h)
      given n >= 1, lam > 0
      given An(g) + lam*norm(g)^2 <= An(u) + lam*norm(u)^2 + gap
      claim A(g) <= A(u) + lam*norm(u)^2 + gap + abs(A(g) - An(g)) + abs(A(u) - An(u))

    theorem svm-oracle-chain
      integer n
      class F
      vector u, v
      vector function w, Phi
      iid (X, Y)[1..n]
      learner h in F from X, Y
      define phi(z) = max(0, 1 - z)
      define A(v) = E[phi(Y[1]*inner(v, Phi(X[1])))]
      define An(v) = sum(phi(Y[i]*inner(v, Phi(X[i]))), i, 1, n)/n
      define g = w(h)
      given n >= 1, lam > 0
      given An(g) + lam*norm(g)^2 <= An(u) + lam*norm(u)^2 + gap
      given A(u) + lam*norm(u)^2 <= Astar + d/3
      define close = max(abs(A(g) - An(g)), abs(A(u) - An(u)))
      show when close <= d/3: A(g) <= Astar + d + gap
      claim when close <= d/3: A(g) <= A(g) + lam*norm(g)^2
         <= An(g) + lam*norm(g)^2 + d/3
         <= An(u) + lam*norm(u)^2 + d/3 + gap
         <= A(u) + lam*norm(u)^2 + 2*d/3 + gap
         <= Astar + d + gap
    """,
    chapter="svm-consistency",
    title="The SVM against the population SVM",
    french="Chaîne d'inégalités pour la consistance de la MVS",
    summary="On the sample, the SVM g does as well as any fixed u, such as the population SVM, up "
    "to the solver's gap, which is 0 for a minimizer. If u is nearly optimal and neither deviates, "
    "the hinge risk of g is nearly the least.",
    source=ROSSI.part("IV", "recapitulation"),
    extremal=("kernel_balls.rival_machines",),
    variants=(
        Variant.without(
            _MINIMIZES,
            "small deviations do not help a score that ignores the sample",
            fixed_learner(-1, n=1, p=1, lam="1/10", gap=0, Astar=0, d="3/10", **vectors(u=(1,))),
        ),
    ),
    experiments=(
        Experiment(
            "it holds for the SVM on every sample of a finite law, against the population SVM",
            f"{_RUNS}.oracle_chains",
        ),
    ),
)

svm_excess_tail = Theorem(
    """
    theorem svm-excess-tail/calibration
      vector g, v
      vector function Phi
      integer n
      iid (X, Y)[1..n]
      define phi(z) = max(0, 1 - z)
      define A(v) = E[phi(Y[1]*inner(v, Phi(X[1])))]
      define L(v) = P(sign(inner(v, Phi(X[1]))) != Y[1])
      define eta = P(Y[1] == 1 given X[1])
      given n >= 1, Y[1] == 1 or Y[1] == -1
      claim L(g) - E[min(eta, 1 - eta)] <= A(g) - E[2*min(eta, 1 - eta)]  by psi-inequality/hinge

    theorem svm-excess-tail/union
      random R, S, U, V
      given R <= S - Astar, S <= J + gap + U + V, J <= Astar + eps/3
      claim P(R > eps + gap) <= P(U >= eps/3) + P(V >= eps/3)

    theorem svm-excess-tail
      integer n
      class F
      vector u, v
      vector function w, Phi
      iid (X, Y)[1..n]
      learner h in F from X, Y
      define phi(z) = max(0, 1 - z)
      define A(v) = E[phi(Y[1]*inner(v, Phi(X[1])))]
      define An(v) = sum(phi(Y[i]*inner(v, Phi(X[i]))), i, 1, n)/n
      define g = w(h)
      define L(v) = P(sign(inner(v, Phi(X[1]))) != Y[1])
      define eta = P(Y[1] == 1 given X[1])
      define Lstar = E[min(eta, 1 - eta)]
      define Astar = E[2*min(eta, 1 - eta)]
      given n >= 1, lam > 0, Y[1] == 1 or Y[1] == -1
      given An(g) + lam*norm(g)^2 <= An(u) + lam*norm(u)^2 + gap
      given A(u) + lam*norm(u)^2 <= Astar + eps/3
      show P(L(g) - Lstar > eps + gap)
         <= P(abs(A(g) - An(g)) >= eps/3) + P(abs(A(u) - An(u)) >= eps/3)
      define U = abs(A(g) - An(g))
      define V = abs(A(u) - An(u))
      define R = L(g) - Lstar
      define S = A(g)
      define J = A(u) + lam*norm(u)^2
      claim S <= J + gap + U + V                                  by svm-oracle-chain/deviations
      claim R <= S - Astar                                        by svm-excess-tail/calibration
      claim P(R > eps + gap) <= P(U >= eps/3) + P(V >= eps/3)     by svm-excess-tail/union
    """,
    chapter="svm-consistency",
    title="The excess error of the SVM",
    french="Probabilité d'un excès d'erreur de la MVS",
    summary="Once the population SVM u is within eps/3 of the least hinge risk, the SVM g can "
    "exceed the Bayes risk by eps only if one of the two deviates. The solver's gap is 0 for a "
    "minimizer.",
    source=ROSSI.part("IV", "recapitulation"),
    extremal=("kernel_balls.rival_machines",),
    variants=(
        Variant.without(
            "A(u) + lam*norm(u)^2 <= Astar + eps/3",
            "a poor rival vouches for nothing",
            fixed_learner(-1, n=1, p=1, lam="1/10", gap=0, eps="1/2", **vectors(u=(-1,))),
        ),
        Variant.without(
            _MINIMIZES,
            "the bound is about a minimizer, not about any learner",
            fixed_learner(-1, n=1, p=1, lam="1/10", gap=0, eps="1/2", **vectors(u=(1,))),
        ),
    ),
    experiments=(
        Experiment(
            "it holds for the SVM on every sample of a finite law, against the population SVM",
            f"{_RUNS}.excess_tails",
        ),
    ),
)
