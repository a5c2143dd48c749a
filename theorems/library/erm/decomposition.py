"""Where the risk of a learned model comes from."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.sources import KADRI
from theorems.library.variants import Variant
from theorems.library.worlds import (
    binary_models,
    coin,
    constant_learner,
    family,
    law,
    minimizing,
)

risk_decomposition = Theorem(
    """
    theorem risk-decomposition
      integer n
      class G
      function c
      iid (X, Y)[1..n]
      learner h in G from X, Y
      define L(g) = E[c(g(X[1]), Y[1])]
      given n >= 1
      given Lstar <= L(g) for g in G                                 # as the optimal risk is
      define approximation = inf(L(g), g in G) - Lstar
      define estimation = L(h) - inf(L(g), g in G)
      show L(h) == Lstar + approximation + estimation, approximation >= 0, estimation >= 0
    """,
    chapter="erm",
    title="Approximation and estimation",
    french="Erreur d'approximation et erreur d'estimation",
    summary="A learned model's risk is the optimal risk, plus what its class loses by being "
    "small, plus what the learner loses within the class. Neither loss can be negative.",
    source=KADRI.on("empirical risk minimization"),
    extremal=("learned.learned_models",),
    variants=(
        Variant(
            "estimation >= 0",
            "estimation <= 0",
            "a misleading sample makes even ERM miss the best model of its class",
            minimizing(family((0, 1), (1, 0)), coin("1/4"), n=1, Lstar=0),
        ),
    ),
)

erm_consistency = Theorem(
    """
    theorem erm-consistency/finite-class
      integer n
      finite class G
      function c
      iid (X, Y)[1..n]
      learner h in G from X, Y
      define Ln(g) = sum(c(g(X[i]), Y[i]), i, 1, n)/n
      define L(g) = E[c(g(X[1]), Y[1])]
      given n >= 1, a < b, eps > 0
      given a <= c(g(X[i]), Y[i]) <= b for g in G, i in 1..n
      given Ln(h) <= Ln(g) for g in G
      show P(L(h) > inf(L(g), g in G) + eps) <= 2*card(G)*exp(-n*eps^2/(2*(b - a)^2))
    """,
    chapter="erm",
    title="Consistency of ERM in a class",
    french="Consistance du principe ERM",
    summary="ERM is consistent in a class if its risk tends to the best risk of that class; the "
    "models themselves need not converge. With a bounded cost, this holds in every finite class.",
    source=KADRI.on("empirical risk minimization"),
    verdict=Verdict.DEFINITION,
    formula=r"""\begin{aligned}
    &\text{ERM is consistent in } \mathcal{G} \text{ if} \\
    &\forall \varepsilon > 0 \colon
    \ P\Big(L(g_n^*) > \inf_{g \in \mathcal{G}} L(g) + \varepsilon\Big) \to 0
    \end{aligned}""",
    implemented_by=("erm", "learners.learner_risk_law"),
    example="""
    >>> from algorithms.learners import learner_risk_law
    >>> models = [lambda x: -1, lambda x: 1]
    >>> def learner(sample):
    ...     losses = algorithms.loss_table(models, sample, algorithms.zero_one_loss)
    ...     return models[algorithms.erm(losses)]
    >>> law = {(0, 1): Fraction(3, 4), (0, -1): Fraction(1, 4)}
    >>> worse = Fraction(3, 4)  # the risk of the worse model
    >>> print(*(learner_risk_law(learner, law, n)[worse] for n in (1, 3, 5)))
    1/4 5/32 53/512
    """,
    roles=("empirical_risk", "erm"),
    extremal=("learned.two_rivals",),
    variants=(
        Variant.without(
            "Ln(h) <= Ln(g) for g in G",
            "a learner that ignores the sample never improves",
            binary_models(family((0,), (1,)), law({0: 1}), n=5, eps="0.9", h=constant_learner(1)),
            part="finite-class",
        ),
    ),
)

failure_sources = Theorem(
    """
    theorem failure-sources
      integer n
      class G
      function c
      iid (X, Y)[1..n]
      learner h in G from X, Y
      define Ln(g) = sum(c(g(X[i]), Y[i]), i, 1, n)/n
      define L(g) = E[c(g(X[1]), Y[1])]
      define D = sup(abs(Ln(g) - L(g)), g in G)
      given n >= 1, D >= 0                                           # that is, D is finite
      given Lstar <= L(g) for g in G
      given Ln(h) <= Ln(g) + r for g in G
      define approximation = inf(L(g), g in G) - Lstar
      show L(h) <= Lstar + approximation + 2*D + r
      claim abs(Ln(g) - L(g)) <= D for g in G
      claim L(h) <= Ln(h) + D <= Ln(g) + D + r <= L(g) + 2*D + r for g in G
    """,
    chapter="erm",
    title="Four ways to fail",
    french="Niveaux de difficulté en apprentissage",
    summary="A poor risk has four possible sources: the noise, a class that is too small, a "
    "sample that misleads, and a search that stops short of the empirical minimum. The risk is at "
    "most the sum of one term for each.",
    source=KADRI.on("levels of difficulty"),
    roles=("empirical_risk",),
    extremal=("learned.learned_models",),
    variants=(
        Variant(
            "2*D + r",
            "2*D",
            "what the search leaves on the sample is also lost on new data",
            binary_models(
                family((0,), (1,)), law({0: 1}), n=1, r=1, Lstar=0, h=constant_learner(1)
            ),
        ),
        Variant(
            "approximation + 2*D",
            "2*D",
            "no sample makes up for a poor class",
            minimizing(family((1,)), law({0: 1}), n=1, r=0, Lstar=0),
        ),
        Variant(
            "2*D + r",
            "D + r",
            "the deviation is paid for the chosen model and for the best one",
            minimizing(family((0, 1), (1, 0)), coin("3/4"), n=2, r=0, Lstar=0),
        ),
    ),
)
