"""Models that fit their sample perfectly, and are no better for it."""

from theorems.checking.verdicts import Verdict
from theorems.library.entry import Theorem
from theorems.library.errata import Computed, Erratum
from theorems.library.experiments import Experiment
from theorems.library.sources import KADRI, ROSSI

interpolation_overfits = Theorem(
    id="interpolation-overfits",
    chapter="erm",
    title="Interpolation overfits",
    french="Un cas pathologique : le risque empirique nul",
    summary="The nearest-neighbor rule makes no training error, unless an input comes with two "
    "labels. Its risk is still at least the Bayes risk, so its empirical risk says nothing.",
    source=ROSSI.part("I", "difficulty"),
    verdict=Verdict.TESTED,
    formula=r"\begin{aligned} &g_n \text{ the 1-nearest-neighbor rule}, \ "
    r"Y_i = Y_j \text{ whenever } X_i = X_j \\ &\implies L_n(g_n) = 0, \text{ while } "
    r"L(g_n) \ge L^* \end{aligned}",
    implemented_by=("learners.one_nearest_neighbor",),
    experiments=(
        Experiment(
            "without conflicting labels, the nearest-neighbor rule has L_n = 0 and L >= L*",
            "erm.interpolation.nearest_neighbor",
        ),
        Experiment(
            "the same holds on every sample",
            "erm.interpolation.nearest_neighbor",
            options={"conflicts": True},
            teaches="no function gives one input two labels",
        ),
    ),
    errata=(
        Erratum(
            "erm-zero-training-error",
            printed="L_n(g_n*) = 0 for piecewise-constant classifiers, such as the nearest "
            "neighbor's",
            correction="this needs that no input occurs with two labels, which is almost sure "
            "when X has no atom",
            refutation=Computed(
                "show Ln == 0",
                "erm.interpolation.conflicting_labels",
                "the sample holds one input twice, with the labels -1 and 1; Ln is the least "
                "training error of any classifier",
            ),
        ),
    ),
)

polynomial_overfitting = Theorem(
    id="polynomial-overfitting",
    chapter="erm",
    title="Overfitting with polynomials",
    french="Régression polynomiale et surapprentissage",
    summary="A higher degree never fits the sample worse, and degree 10 passes through 11 points. "
    "On a noisy sine it then follows the noise, and predicts worse between the points than degree "
    "5 does.",
    source=KADRI.on("polynomial regression"),
    verdict=Verdict.TESTED,
    formula=r"\begin{aligned} &e_d = \min_{\deg p \le d} \frac1n \sum_{i=1}^n "
    r"\big(y_i - p(x_i)\big)^2, \quad x_1, \dots, x_n \text{ distinct} \\ "
    r"&e_{d+1} \le e_d, \qquad e_d = 0 \text{ for } d \ge n - 1 \end{aligned}",
    implemented_by=("polynomial_fit.fit_polynomial", "polynomial_fit.noisy_sine"),
    experiments=(
        Experiment(
            "on 11 points of a sine with noise 0.2, the training error never rises with the "
            "degree, and is 0 at degrees 10 and 11",
            "erm.interpolation.training_errors",
        ),
        Experiment(
            "midway between 11 evenly spaced inputs, the exact mean test error of degree 5 is "
            "below those of degrees 1 and 10",
            "erm.interpolation.midway_errors",
        ),
        Experiment(
            "the test error never rises with the degree either",
            "erm.interpolation.midway_errors",
            options={"falling": True},
            teaches="each new coefficient also fits the noise",
        ),
    ),
    errata=(
        Erratum(
            "degree-11-not-unique",
            printed="the polynomial of degree 11 that minimizes the empirical risk on 11 points",
            correction="there are infinitely many, since degree 10 already interpolates; a rule "
            "must choose one, such as the lowest degree or the least norm",
            refutation=Computed(
                "given error_p == 0, error_q == 0\nshow leading_p == leading_q",
                "erm.interpolation.two_minimizers",
                "on a noisy sine at 0, 1, ..., 10, p and q are the interpolating polynomial plus "
                "once and twice x (x - 1) ... (x - 10); each has its training error and its "
                "coefficient of x^11",
            ),
        ),
    ),
)
