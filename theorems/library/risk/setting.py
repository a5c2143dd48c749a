"""Samples, learners and the risk."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.sources import ROSSI

statistical_model = Theorem(
    id="statistical-model",
    chapter="risk",
    title="The statistical model",
    french="Modèle statistique",
    summary="The examples are independent draws from one unknown law. A learner sees only those "
    "examples, and returns a function from inputs to labels.",
    source=ROSSI.part("I", "data"),
    verdict=Verdict.DEFINITION,
    formula=r"\begin{aligned} &D_n = \big((X_1, Y_1), \dots, (X_n, Y_n)\big) \sim P^{\otimes n} \\ "
    r"&\text{a learner maps } D_n \text{ to a function } g_n \colon \mathcal{X} \to \mathcal{Y}"
    r" \end{aligned}",
    implemented_by=("joint_laws.iid_samples", "learners.memorize"),
    example="""
    >>> from algorithms.joint_laws import iid_samples
    >>> from algorithms.learners import memorize
    >>> law = {("a", -1): Fraction(1, 4), ("b", 1): Fraction(3, 4)}
    >>> for sample, probability in iid_samples(law, 2):
    ...     print(sample, probability, memorize(sample)("a"))
    (('a', -1), ('a', -1)) 1/16 -1
    (('a', -1), ('b', 1)) 3/16 -1
    (('b', 1), ('a', -1)) 3/16 -1
    (('b', 1), ('b', 1)) 9/16 1
    """,
)

risk = Theorem(
    id="risk",
    chapter="risk",
    title="The risk",
    french="Risque",
    summary="The risk of a function is its mean cost on a fresh example, and the optimal risk is "
    "the least that any function can approach. A learned function depends on the sample, so its "
    "risk is random.",
    source=ROSSI.part("I", "quality of a model"),
    verdict=Verdict.DEFINITION,
    formula=r"\begin{aligned} L(g) &= E\,c(g(X), Y) \quad \text{for a cost } c \ge 0 \\ "
    r"L^* &= \inf_g L(g) \\ L(g_n) &= E\big[c(g_n(X), Y) \mid D_n\big] \end{aligned}",
    implemented_by=("risk", "bayes_risk", "learners.learner_risk_law"),
    example="""
    >>> from algorithms.learners import learner_risk_law, memorize
    >>> law = {("a", -1): Fraction(1, 4), ("a", 1): Fraction(3, 4)}
    >>> print(algorithms.risk(law, {"a": -1}), algorithms.bayes_risk(law))
    3/4 1/4
    >>> learner_risk_law(memorize, law, 3)  # each value of L(g_n), with its probability
    {Fraction(1, 4): Fraction(27, 32), Fraction(3, 4): Fraction(5, 32)}
    """,
)
