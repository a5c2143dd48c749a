"""What it means for a learner's risk to approach the optimal one."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.errata import Gap
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI
from theorems.library.variants import Variant
from theorems.library.worlds import binary_models, constant_learner, family, law

consistency = Theorem(
    id="consistency",
    chapter="risk",
    title="Consistency",
    french="Consistance",
    summary="A learner is consistent if its mean risk tends to the optimal risk, and strongly so "
    "if its risk does almost surely. On finitely many inputs, the histogram rule is consistent "
    "under every law, at a speed that depends on the law.",
    source=ROSSI.part("I", "consistency"),
    verdict=Verdict.DEFINITION,
    formula=r"""\begin{aligned}
    &\text{a learner is consistent if } E\,L(g_n) \to L^*, \\
    &\text{strongly consistent if } L(g_n) \to L^* \text{ almost surely,} \\
    &\text{and universally so if that holds for every } P
    \text{ with the moments that the cost needs}
    \end{aligned}""",
    implemented_by=("learners.expected_risk", "learners.memorize"),
    example="""
    >>> from algorithms.learners import expected_risk, memorize
    >>> law = {("a", 1): Fraction(1, 2), ("b", -1): Fraction(1, 2)}  # L* is 0
    >>> print(*(expected_risk(memorize, law, n) for n in (1, 2, 3, 4)))
    1/4 1/8 1/16 1/32
    """,
    experiments=(
        Experiment(
            "the histogram rule has 0 <= E L(g_n) - L* <= sum_x d (1 - d^2/(2 P(x)))^n, "
            "where d = |P(x, 1) - P(x, -1)|",
            "risk.convergence.excess_decays",
        ),
        Experiment(
            "the nearest-neighbor rule meets the same bound",
            "risk.convergence.excess_decays",
            options={"nearest": True},
            teaches="one neighbor copies the noise of its label, however long the sample is",
        ),
    ),
)

probably_approximately_optimal = Theorem(
    id="probably-approximately-optimal",
    chapter="risk",
    title="Probably approximately optimal",
    french="Probablement approximativement optimal",
    summary="From some sample size on, the learner's risk is probably within eps of the optimal "
    "one. That size may depend on the law, as well as on eps and delta.",
    source=ROSSI.part("I", "consistency"),
    verdict=Verdict.DEFINITION,
    formula=r"""\begin{aligned}
    &\text{a learner is probably approximately optimal if} \\
    &\forall P,\ \forall \varepsilon, \delta > 0,\ \exists n_0,\ \forall n \ge n_0 \colon
    \ P\big(L(g_n) > L^* + \varepsilon\big) < \delta
    \end{aligned}""",
    implemented_by=("learners.learner_risk_law",),
    example="""
    >>> from algorithms.learners import learner_risk_law, memorize
    >>> law = {("a", 1): Fraction(1, 2), ("b", -1): Fraction(1, 2)}  # L* is 0
    >>> risks = learner_risk_law(memorize, law, 5)
    >>> print(sum(chance for risk, chance in risks.items() if risk > Fraction(1, 10)))
    1/32
    """,
    experiments=(
        Experiment(
            "for the histogram rule, P(L(g_n) > L* + eps) < delta at and just after the first "
            "n_0 at which its bound on E L(g_n) - L* is below eps delta",
            "risk.convergence.tail_is_small",
        ),
        Experiment(
            "the n_0 of one law also serves a law with more inputs",
            "risk.convergence.one_size_fits_all",
            teaches="no sample size is enough for every law",
        ),
    ),
    gaps=(
        Gap(
            "universal-quantifier",
            "The lecture writes n(eps, delta), and does not say where 'for every P' stands. Here "
            "the size must depend on P, since no-free-lunch forbids one size for all laws. In "
            "vc-criterion the opposite reading is needed: the convergence is uniform in P.",
        ),
    ),
)

mean_iff_probability = Theorem(
    """
    theorem mean-iff-probability
      integer n
      class G
      function c
      iid (X, Y)[1..n]
      learner h in G from X, Y
      define L(g) = E[c(g(X[1]), Y[1])]
      define W = L(h) - Lstar
      given n >= 1, eps > 0, Lstar >= 0
      given 0 <= c(g(X[1]), Y[1]) <= B for g in G
      given Lstar <= L(g) for g in G
      show eps*P(W > eps) <= E[W] <= eps + B*P(W > eps)
      claim Lstar <= L(h) <= B
      claim eps*indicator(W > eps) <= W <= eps + B*indicator(W > eps)
    """,
    chapter="risk",
    title="Convergence in mean and in probability",
    french="Convergence en moyenne et en probabilité",
    summary="For a bounded cost, the mean of the excess risk and the chance that it exceeds eps "
    "bound each other. So a learner is consistent exactly when its risk tends to the optimal one "
    "in probability.",
    source=ROSSI.part("I", "consistency"),
    missing="The two inequalities are proved at each sample size. The limit, which turns them "
    "into the equivalence of the two kinds of convergence, is not stated.",
    extremal=("learned.learned_models",),
    variants=(
        Variant(
            "eps + B*P",
            "B*P",
            "an excess below eps still adds to the mean",
            binary_models(
                family((1,)), law({0: 1}), n=1, eps=1, B=1, Lstar=0, h=constant_learner(0)
            ),
        ),
        Variant(
            "eps + B*P",
            "eps + eps*P",
            "only the bound on the cost limits what a bad sample adds to the mean",
            binary_models(
                family((1,)), law({0: 1}), n=1, eps="1/4", B=1, Lstar=0, h=constant_learner(0)
            ),
        ),
    ),
)
