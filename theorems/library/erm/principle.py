"""The empirical risk, its minimizer, and what that is under the usual losses."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.errata import Gap
from theorems.library.experiments import Experiment
from theorems.library.sources import KADRI, ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import coin_model, table, world

empirical_risk = Theorem(
    """
    theorem empirical-risk
      integer n
      function g, c
      iid (X, Y)[1..n]
      given n >= 1
      define Ln = sum(c(g(X[i]), Y[i]), i, 1, n)/n
      define L = E[c(g(X[1]), Y[1])]
      claim E[Ln] == sum(E[c(g(X[i]), Y[i])], i, 1, n)/n == L
    """,
    chapter="erm",
    title="The empirical risk",
    french="Risque empirique",
    summary="The empirical risk is the mean cost on the sample. For a function chosen without "
    "looking at that sample, it is an unbiased estimate of the risk.",
    source=ROSSI.part("I", "criterion to optimize"),
    roles=("empirical_risk",),
    variants=(
        Variant(
            "Y[i]), i, 1, n)/n",
            "Y[i]), i, 1, n)/(n + 1)",
            "any other divisor biases the estimate",
            coin_model(1, "1/2", 1),
        ),
    ),
)

pointwise_lln = Theorem(
    """
    theorem pointwise-lln/chebyshev
      integer n
      function g, c
      iid (X, Y)[1..n]
      given n >= 1, eps > 0
      define Ln = sum(c(g(X[i]), Y[i]), i, 1, n)/n
      define L = E[c(g(X[1]), Y[1])]
      show P(abs(Ln - L) >= eps) <= Var[c(g(X[1]), Y[1])]/(n*eps^2)
    """,
    chapter="erm",
    title="The law of large numbers for one model",
    french="Loi des grands nombres pour un modèle fixé",
    summary="The empirical risk of a fixed function tends to its risk. This says nothing of a "
    "learned function, which changes with the sample.",
    source=ROSSI.part("I", "criterion to optimize"),
    verdict=Verdict.CITED,
    missing="The tested part states Chebyshev's bound at one sample size, for a loss with a "
    "variance. The almost sure limit is only cited.",
    formula=r"""\begin{aligned}
    &(X_i, Y_i) \text{ i.i.d.,} \quad g \text{ fixed}, \quad E\,|c(g(X), Y)| < \infty \\
    &\implies L_n(g) \to L(g) \text{ almost surely}
    \end{aligned}""",
    roles=("empirical_risk",),
    extremal=("learned.fixed_models",),
    variants=(
        Variant(
            "(n*eps^2)",
            "(n^2*eps^2)",
            "the deviation falls with the square root of n",
            coin_model(2, "1/2", "1/2"),
            part="chebyshev",
        ),
    ),
)

erm = Theorem(
    id="erm",
    chapter="erm",
    title="Empirical risk minimization",
    french="Minimisation du risque empirique",
    summary="The learner returns a model of the class that does best on the sample. It stands in "
    "for the class's best model, which in turn stands in for the best of all functions.",
    source=KADRI.on("empirical risk minimization"),
    verdict=Verdict.DEFINITION,
    formula=r"\begin{aligned} g_n^* &\in \operatorname*{argmin}_{g \in \mathcal{G}} L_n(g) \\ "
    r"f_{\text{opt}} &\in \operatorname*{argmin}_{g \in \mathcal{G}} L(g) \\ "
    r"f_{\text{min}} &\in \operatorname*{argmin}_{g} L(g), \text{ where these minima exist} "
    r"\end{aligned}",
    implemented_by=("erm", "loss_table"),
    example="""
    >>> models = [lambda x: -1, lambda x: 1, algorithms.sign]
    >>> sample = [(-2, -1), (-1, 1), (1, 1), (3, 1), (-3, -1)]
    >>> losses = algorithms.loss_table(models, sample, algorithms.zero_one_loss)
    >>> print(*map(algorithms.empirical_risk, losses))
    3/5 2/5 1/5
    >>> models[algorithms.erm(losses)].__name__
    'sign'
    """,
    gaps=(
        Gap(
            "minimizers-exist",
            "Both lectures write argmin as if the minimum were always attained. Over all "
            "functions it is, for the 0-1 loss on finitely many labels, the squared loss with a "
            "finite second moment, and the discrete log loss. Over a class it need not be: assume "
            "that it is, or use an infimum and an approximate minimizer, as failure-sources does.",
        ),
    ),
)

erm_instances = Theorem(
    """
    theorem erm-instances/errors
      integer n
      function g, h
      given n >= 1
      define c(u, v) = if(u == v, 0, 1)
      define Lg = sum(c(g(x[i]), y[i]), i, 1, n)/n
      define Lh = sum(c(h(x[i]), y[i]), i, 1, n)/n
      define errors_g = sum(indicator(g(x[i]) != y[i]), i, 1, n)
      define errors_h = sum(indicator(h(x[i]) != y[i]), i, 1, n)
      show when Lh <= Lg: errors_h <= errors_g
      show when Lh > Lg: errors_h > errors_g
      claim n*Lg == errors_g
      claim n*Lh == errors_h

    theorem erm-instances/squares
      integer n
      function g, h
      given n >= 1
      define c(u, v) = (u - v)^2
      define Lg = sum(c(g(x[i]), y[i]), i, 1, n)/n
      define Lh = sum(c(h(x[i]), y[i]), i, 1, n)/n
      define squares_g = sum((y[i] - g(x[i]))^2, i, 1, n)
      define squares_h = sum((y[i] - h(x[i]))^2, i, 1, n)
      show when Lh <= Lg: squares_h <= squares_g
      show when Lh > Lg: squares_h > squares_g
      claim n*Lg == squares_g
      claim n*Lh == squares_h

    theorem erm-instances/likelihood
      integer n
      function g, h
      given n >= 1
      given g(x[i]) > 0, h(x[i]) > 0 for i in 1..n                   # or else the risk is infinite
      define Lg = sum(-log(g(x[i])), i, 1, n)/n
      define Lh = sum(-log(h(x[i])), i, 1, n)/n
      define likelihood_g = prod(g(x[i]), i, 1, n)
      define likelihood_h = prod(h(x[i]), i, 1, n)
      show when Lh <= Lg: likelihood_h >= likelihood_g
      show when Lh > Lg: likelihood_h < likelihood_g
      claim likelihood_g == prod(exp(log(g(x[i]))), i, 1, n) == exp(-n*Lg)
      claim likelihood_h == prod(exp(log(h(x[i]))), i, 1, n) == exp(-n*Lh)
    """,
    chapter="erm",
    title="Three familiar methods are ERM",
    french="Trois cas de minimisation du risque empirique",
    summary="The empirical risk ranks any two models as their numbers of errors do under the 0-1 "
    "loss, as their sums of squares do under the squared loss, and as their likelihoods do under "
    "the log loss. So in any class, it has the same best models.",
    source=KADRI.on("empirical risk minimization"),
    experiments=(
        Experiment("erm picks a stump with the fewest errors", "erm.minimizers.fewest_errors"),
        Experiment(
            "no nearby polynomial has a smaller empirical risk than the least-squares one",
            "erm.minimizers.least_squares",
        ),
        Experiment(
            "no other mass function is as likely as the frequencies",
            "erm.minimizers.greatest_likelihood",
        ),
    ),
    variants=(
        Variant(
            "(u - v)^2",
            "abs(u - v)",
            "the absolute error ranks models differently",
            world(n=2, x=table({2: 1}), y=table({}), g=table({}, 2), h=table({1: 3})),
            part="squares",
        ),
        Variant(
            "prod(",
            "sum(",
            "the likelihood multiplies the masses, and does not add them",
            world(n=2, x=table({2: 1}), g=table({1: "0.9"}, "0.1"), h=table({}, "0.4")),
            part="likelihood",
        ),
    ),
)
