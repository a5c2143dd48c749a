"""Kinds of data, and the rule of the nearest neighbors."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.experiments import Experiment
from theorems.library.sources import ROSSI

learning_settings = Theorem(
    id="learning-settings",
    chapter="learning-algorithms",
    title="Kinds of learning",
    french="Apprentissage supervisé et non supervisé",
    summary="A supervised learner sees inputs with their targets, and predicts the target of a "
    "new input. An unsupervised one sees inputs alone and describes their law, and a "
    "semi-supervised one sees some of each. The set of targets tells regression from "
    "classification.",
    source=ROSSI.part("I", "principles"),
    verdict=Verdict.DEFINITION,
    formula=r"\begin{aligned} &\text{supervised: } (x_1, y_1), \dots, (x_n, y_n) \in \mathcal{X} "
    r"\times \mathcal{Y} \\ &\text{unsupervised: } x_1, \dots, x_n \in \mathcal{X} \\ "
    r"&\text{semi-supervised: } (x_1, y_1), \dots, (x_n, y_n), \ x_{n+1}, \dots, x_{n+m} \\ "
    r"&\text{regression: } \mathcal{Y} = \mathbb{R}^q, \qquad \text{classification: } "
    r"\mathcal{Y} \text{ finite} \end{aligned}",
    implemented_by=(
        "neighbors.KNeighborsClassifier",
        "least_squares.LeastSquares",
        "densities.frequencies",
    ),
    example="""
    >>> from algorithms.densities import frequencies
    >>> from algorithms.least_squares import LeastSquares
    >>> from algorithms.neighbors import KNeighborsClassifier
    >>> X = [[0], [1], [1], [4]]
    >>> print(frequencies([x for (x,) in X])[1])  # unsupervised
    1/2
    >>> KNeighborsClassifier(1).fit(X, ["low", "mid", "mid", "high"]).predict([[3]]).tolist()
    ['high']
    >>> LeastSquares().fit(X, [[1, 0], [3, -1], [3, -1], [9, -4]]).predict([[3]]).round(9).tolist()
    [[7.0, -3.0]]
    """,
)

knn_rule = Theorem(
    id="knn-rule",
    chapter="learning-algorithms",
    title="The k nearest neighbors",
    french="k plus proches voisins",
    summary="The k examples closest to an input vote on its label, or average their targets. The "
    "rule needs two conventions, of which the lecture mentions the first: at equal distances the "
    "earlier example is the closer, and at equal votes the smaller label wins. A small k follows "
    "the noise, and a large one blurs the classes.",
    source=ROSSI.part("I", "nearest neighbors"),
    verdict=Verdict.TESTED,
    formula=r"\begin{aligned} &d(x, x_{j_1}) \le \dots \le d(x, x_{j_n}), \quad j_i < j_{i+1} "
    r"\text{ on ties}, \quad 1 \le k \le n \\ &\text{classification: } g_n(x) = \min "
    r"\operatorname{argmax}_y \sum_{i=1}^k \mathbf{1}\{y_{j_i} = y\} \\ &\text{regression: } "
    r"g_n(x) = \frac1k \sum_{i=1}^k y_{j_i} \end{aligned}",
    implemented_by=("neighbors.KNeighborsClassifier", "neighbors.KNeighborsRegressor"),
    experiments=(
        Experiment(
            "on a small grid, where ties are common, both estimators follow the formula under "
            "each of three metrics",
            "learning_algorithms.neighbor_experiments.follows_the_formula",
        ),
        Experiment(
            "on evenly spaced inputs whose labels are a step with noise, the exact mean risk of "
            "k = 5 is below those of k = 1 and k = n",
            "learning_algorithms.neighbor_experiments.effect_of_k",
        ),
        Experiment(
            "more neighbors never raise that risk",
            "learning_algorithms.neighbor_experiments.effect_of_k",
            options={"falling": True},
            teaches="distant examples outvote the near ones, until the rule is a constant",
        ),
        Experiment(
            "the prediction does not depend on the order of the sample",
            "learning_algorithms.neighbor_experiments.ignores_order",
            teaches="the order decides between examples at equal distances",
        ),
    ),
)
