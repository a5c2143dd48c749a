"""Additive models and AdaBoost."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI

_RUN = "learning_algorithms.boosting_experiments"

additive_boosting = Theorem(
    id="additive-boosting",
    chapter="learning-algorithms",
    title="Greedy additive models",
    french="Boosting et modèles additifs",
    summary="Boosting builds a linear combination of simple models, one term a round, and never "
    "revises the earlier terms. Since the coefficient 0 is allowed, the criterion never rises.",
    source=ROSSI.part("I", "boosting"),
    verdict=Verdict.DEFINITION,
    formula=r"g_t = g_{t-1} + c_t f_t, \quad (c_t, f_t) \in "
    r"\operatorname*{argmin}_{c \in \mathbb{R},\ f \in \mathcal{C}} A_n(g_{t-1} + c f)",
    implemented_by=("boosting.boost_least_squares", "boosting.boost"),
    example="""
    >>> from algorithms.boosting import boost_least_squares
    >>> for step, stump in boost_least_squares([[0], [1], [2], [3]], [1, 1, 5, 5], rounds=10):
    ...     print(step, stump)
    3.0 Stump(feature=0, threshold=-inf, polarity=1)
    2.0 Stump(feature=0, threshold=1.5, polarity=1)
    """,
    experiments=(
        Experiment(
            "the squared error of boosted stumps never rises from one round to the next",
            f"{_RUN}.squared_error_falls",
        ),
        Experiment(
            "it never rises with steps three times as long",
            f"{_RUN}.squared_error_falls",
            options={"stretch": 3},
            teaches="a good base model does not help without a good step",
        ),
    ),
)

adaboost = Theorem(
    id="adaboost",
    chapter="learning-algorithms",
    title="AdaBoost",
    french="AdaBoost",
    summary="Each round takes the base classifier of least weighted error, gives it a vote that "
    "grows as that error falls, and moves weight to its mistakes. Labels and base classifiers "
    "take the values -1 and 1, and the step needs an error strictly between 0 and 1.",
    source=ROSSI.part("I", "AdaBoost"),
    verdict=Verdict.DEFINITION,
    formula=r"""\begin{aligned}
    &y_i \text{ and } f_t(x_i) \text{ in } \{-1, 1\}, \quad 0 < e_t < 1, \\
    &f_t \in \mathcal{C} \text{ minimizes }
    e_t = \sum_{i=1}^n D_t(i)\,\mathbf{1}\{f_t(x_i) \ne y_i\},
    \quad c_t = \tfrac12 \log\frac{1 - e_t}{e_t}, \\
    &D_1(i) = \frac1n, \quad D_{t+1}(i) = \frac{D_t(i)\,e^{-c_t y_i f_t(x_i)}}{N_t},
    \text{ where } N_t \text{ normalizes,} \\
    &g_T = \operatorname{sign} \sum_{t=1}^T c_t f_t
    \end{aligned}""",
    implemented_by=("AdaBoost", "boosting.boost"),
    example="""
    >>> model = algorithms.AdaBoost(rounds=3).fit([[0], [1], [2]], [-1, 1, -1])
    >>> [str(Fraction(error).limit_denominator(100)) for error in model.errors_]
    ['1/3', '1/4', '1/6']
    >>> model.predict([[0], [1], [2]]).tolist()
    [-1, 1, -1]
    """,
    experiments=(
        Experiment(
            "under the exact rational weights D_t, the stump f_t has the least error of any stump",
            f"{_RUN}.stumps_are_best",
        ),
        Experiment(
            "it still has the least error under D_(t+1)",
            f"{_RUN}.stumps_are_best",
            options={"delay": 1},
            teaches="the new weights make the last stump no better than chance",
        ),
    ),
)
