"""The penalty keeps the SVM in a ball, and costs nothing in the limit."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import one_input, table, vectors, world

_RUNS = "svm_consistency.runs"

regularized_risks = Theorem(
    id="regularized-risks",
    chapter="svm-consistency",
    title="Regularized risks",
    french="Risques régularisés",
    summary="The hinge risk and its empirical version, each with a penalty on the squared norm and "
    "no offset. The population SVM minimizes the first, and the SVM the second.",
    source=ROSSI.part("IV", "regularization"),
    verdict=Verdict.DEFINITION,
    formula=r"""
        \begin{aligned} A_\lambda(g) &= E[\max(0, 1 - Y g(X))] + \lambda \lVert g\rVert^2 \\
        A_{\lambda,n}(g) &= \frac{1}{n} \sum_{i=1}^n \max(0, 1 - Y_i g(X_i))
        + \lambda \lVert g\rVert^2 \end{aligned}
        """,
    implemented_by=("svm.SVM", "population_svm.population_svm"),
    example="""
    >>> from algorithms.population_svm import population_svm
    >>> law = {(1, 1): Fraction(3, 4), (1, -1): Fraction(1, 4)}
    >>> round(population_svm(law, lam=0.5).objective, 6)  # at g(1) = 1/2
    0.875
    >>> machine = algorithms.SVM(lam=0.5, offset=False).fit([[1]] * 4, [1, 1, 1, -1])
    >>> round(machine.objective_, 6)  # this sample has the law's frequencies
    0.875
    """,
)

svm_norm_bound = Theorem(
    """
    theorem svm-norm-bound/shrinking
      define t = 1/max(1, 2*lam*s^2)
      given s >= 0, lam > 0, gap >= 0
      given (1 - t)*((1 + t)*lam*s^2 - 1) <= gap
      show s <= sqrt(1/(2*lam)) + sqrt(gap/lam)
      claim when 2*lam*s^2 > 1: (s - 1/(2*lam*s))^2 <= gap/lam
      claim when 2*lam*s^2 > 1: s - 1/(2*lam*s) <= sqrt(gap/lam)
      claim when 2*lam*s^2 > 1: 1/(2*lam*s) <= sqrt(1/(2*lam))
      claim when 2*lam*s^2 <= 1: s <= sqrt(1/(2*lam))

    theorem svm-norm-bound/convex
      vector g
      function R
      given lam > 0, gap >= 0, R(1) >= 0
      given R(t) <= t*R(1) + 1 - t for t in [0, 1]
      given R(1) + lam*norm(g)^2 <= R(t) + lam*norm(t*g)^2 + gap for t in [0, 1]
      show norm(g) <= sqrt(1/(2*lam)) + sqrt(gap/lam)
      define s = norm(g)
      define u = 1/max(1, 2*lam*s^2)
      claim (1 - t)*((1 + t)*lam*s^2 - 1) <= R(1) + lam*s^2 - R(t) - lam*norm(t*g)^2 <= gap
         for t in [0, 1]
      claim 0 <= u <= 1
      claim (1 - u)*((1 + u)*lam*s^2 - 1) <= gap
      claim s <= sqrt(1/(2*lam)) + sqrt(gap/lam)                  by svm-norm-bound/shrinking

    theorem svm-norm-bound/approximate
      integer n
      vector g, v
      vector function Phi
      define phi(z) = max(0, 1 - z)
      define An(v) = sum(phi(y[i]*inner(v, Phi(x[i]))), i, 1, n)/n
      define Jn(v) = An(v) + lam*norm(v)^2
      given n >= 1, lam > 0, gap >= 0
      given Jn(g) <= Jn(v) + gap for v
      show norm(g) <= sqrt(1/(2*lam)) + sqrt(gap/lam)
      define R(t) = sum(phi(t*y[i]*inner(g, Phi(x[i]))), i, 1, n)/n
      claim phi(t*z) <= t*phi(z) + 1 - t for z in (-oo, oo), t in [0, 1]
      claim R(t) <= sum(t*phi(y[i]*inner(g, Phi(x[i]))) + 1 - t, i, 1, n)/n == t*R(1) + 1 - t
         for t in [0, 1]
      claim R(1) + lam*norm(g)^2 == Jn(g) <= Jn(t*g) + gap == R(t) + lam*norm(t*g)^2 + gap
         for t in [0, 1]
      claim norm(g) <= sqrt(1/(2*lam)) + sqrt(gap/lam)            by svm-norm-bound/convex

    theorem svm-norm-bound
      integer n
      vector g, v
      vector function Phi
      define phi(z) = max(0, 1 - z)
      define An(v) = sum(phi(y[i]*inner(v, Phi(x[i]))), i, 1, n)/n
      define Jn(v) = An(v) + lam*norm(v)^2
      given n >= 1, lam > 0
      given Jn(g) <= Jn(v) for v
      show norm(g) <= sqrt(1/(2*lam)), norm(g)^2 <= 1/(2*lam)
      define gap = 0
      claim norm(g) <= sqrt(1/(2*lam)) + sqrt(gap/lam)            by svm-norm-bound/approximate

    theorem svm-norm-bound/population
      vector g, v
      vector function Phi
      random X, Y
      define phi(z) = max(0, 1 - z)
      define J(v) = E[phi(Y*inner(v, Phi(X)))] + lam*norm(v)^2
      given lam > 0, gap >= 0
      given J(g) <= J(v) + gap for v
      show norm(g) <= sqrt(1/(2*lam)) + sqrt(gap/lam)
      define R(t) = E[phi(t*Y*inner(g, Phi(X)))]
      claim phi(t*z) <= t*phi(z) + 1 - t for z in (-oo, oo), t in [0, 1]
      claim R(t) <= E[t*phi(Y*inner(g, Phi(X))) + 1 - t] == t*R(1) + 1 - t for t in [0, 1]
      claim R(1) + lam*norm(g)^2 == J(g) <= J(t*g) + gap == R(t) + lam*norm(t*g)^2 + gap
         for t in [0, 1]
      claim norm(g) <= sqrt(1/(2*lam)) + sqrt(gap/lam)            by svm-norm-bound/convex

    theorem svm-norm-bound/attained
      vector p, u, v
      define J(v) = max(0, 1 - inner(v, p)) + lam*norm(v)^2
      define g = p/(2*lam)
      given lam > 0, norm(p)^2 == 2*lam
      show J(g) <= J(u), norm(g)^2 == 1/(2*lam)
      claim J(g) == 1/2 <= 1/2 + lam*norm(u - g)^2 == 1 - inner(u, p) + lam*norm(u)^2 <= J(u)
    """,
    chapter="svm-consistency",
    title="The norm of the SVM",
    french="Borne sur la norme de la MVS",
    summary="A minimizer of either regularized risk has a squared norm of at most 1/(2 lam), a "
    "quarter of the lecture's 2/lam. One example whose features p have the squared norm 2 lam "
    "attains this. A solver that stops at a gap adds at most sqrt(gap/lam) to the norm.",
    source=ROSSI.part("IV", "regularization"),
    untestable=(
        "svm-norm-bound/convex",
        "svm-norm-bound/approximate",
        "svm-norm-bound",
        "svm-norm-bound/population",
    ),
    variants=(
        Variant.without(
            "Jn(g) <= Jn(v) for v",
            "only minimizing the penalty keeps the norm small",
            world(**vectors(g=(2,), Phi={0: (1,)}), n=1, lam=1, x=table({}), y=table({}, 1)),
        ),
        Variant(
            "== 1/(2*lam)",
            "<= 1/(2.02*lam)",
            "the constant cannot gain one percent",
            world(**vectors(p=(1,), u=(0,)), lam="1/2"),
            part="attained",
        ),
    ),
    experiments=(
        Experiment("the SVM meets the bound, at its exact duality gap", f"{_RUNS}.sample_norms"),
        Experiment("so does the population SVM", f"{_RUNS}.population_norms"),
        Experiment(
            "the SVM meets it with 2.02 for 2",
            f"{_RUNS}.sample_norms",
            options={"edit": ("(2*lam)", "(2.02*lam)")},
            teaches="the solver's output attains the bound",
        ),
    ),
)

regularization_vanishes = Theorem(
    """
    theorem regularization-vanishes/interpolant
      vector g, u, v
      vector function Phi
      random X, Y
      define phi(z) = max(0, 1 - z)
      define J(v) = E[phi(Y*inner(v, Phi(X)))] + lam*norm(v)^2
      define eta = P(Y == 1 given X)
      given Y == 1 or Y == -1
      given inner(u, Phi(X)) == sign(2*eta - 1)
      given J(g) <= J(u) + gap
      show J(g) <= E[2*min(eta, 1 - eta)] + lam*norm(u)^2 + gap
    """,
    chapter="svm-consistency",
    title="The penalty vanishes in the limit",
    french="Disparition de l'effet de la régularisation",
    summary="With a universal kernel, the least regularized risk tends to the least hinge risk as "
    "lam tends to 0. On a finite set some u equals the Bayes rule, and the difference is at most "
    "lam times its squared norm.",
    source=ROSSI.part("IV", "regularization"),
    verdict=Verdict.CITED,
    missing="The tested part covers the case in which some function of the space equals the Bayes "
    "rule. The limit for a universal kernel is only cited.",
    formula=r"""\begin{aligned}
    &K \text{ a universal kernel on a compact metric space, the hinge loss, no offset} \\
    &\implies \lim_{\lambda \to 0} A_\lambda(g_\lambda) = A^*,
    \text{ where } g_\lambda \text{ minimizes } A_\lambda
    \end{aligned}""",
    implemented_by=("population_svm.population_svm",),
    variants=(
        Variant.without(
            "inner(u, Phi(X)) == sign(2*eta - 1)",
            "a space without the Bayes rule can stay far from its risk",
            world(*one_input(1, 0).factors, **vectors(g=(0,), u=(0,), Phi={0: (0,)}), lam=1, gap=0),
            part="interpolant",
        ),
    ),
    experiments=(
        Experiment(
            "the Gaussian population SVM is that close to the least hinge risk",
            f"{_RUNS}.vanishing_penalties",
        ),
    ),
)
