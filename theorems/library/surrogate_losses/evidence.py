"""The code that tests this chapter's entries."""

from theorems.library.evidence import Evidence
from theorems.library.experiments import Experiment
from theorems.library.worlds import one_input, world

EVIDENCE = Evidence(
    strategies={
        "plug-in-bound": ("scores.single_inputs", "scores.svm_scores", "scores.adaboost_scores"),
        "plug-in-consistency": ("surrogates.single_inputs", "surrogates.svm_scores"),
        "admissible-transfer": ("surrogates.single_inputs", "surrogates.svm_scores"),
        "calibrated-examples": ("scores.conditional_risks",),
        "psi-inequality": ("scores.single_inputs", "scores.svm_scores", "scores.adaboost_scores"),
        "calibrated-dominates": (
            "scores.single_inputs",
            "scores.svm_scores",
            "scores.adaboost_scores",
        ),
    },
    worlds={
        "plug-in-missing-sqrt": one_input(eta="3/4", score="-1/8"),
        "psi-inequality: logistic: show 1.01*psi(excess) for show psi(excess)": one_input(
            eta=0, score=0
        ),
        "calibration-at-half": world(p="1/2", s=0),
    },
    experiments={
        "zero-one-erm-hard": (
            Experiment(
                "the exact half-plane ERM errs as seldom as the best of all the labellings that"
                " half-planes give",
                "surrogate_losses.experiments.best_halfplane",
            ),
            Experiment(
                "on a line, the sign of the least-squares line errs as seldom as the best "
                "threshold",
                "surrogate_losses.experiments.least_squares_minimizes_errors",
                teaches="a surrogate is easy to minimize, but its minimizer is not the ERM",
            ),
        ),
        "plug-in-consistency": (
            Experiment(
                "the histogram regression g of a sample has (L(sign g) - L*)^2 <= A(g) - A*",
                "surrogate_losses.experiments.squared_risk_transfers",
                options={"fit": "histogram"},
            ),
        ),
        "admissible-transfer": (
            Experiment(
                "a least-squares polynomial g has (L(sign g) - L*)^2 <= A(g) - A*",
                "surrogate_losses.experiments.squared_risk_transfers",
                options={"fit": "polynomial"},
            ),
        ),
        "convex-calibration": (
            Experiment(
                "the test for calibration agrees with the slopes at 0 of a maximum of lines",
                "surrogate_losses.criteria_experiments.maxima_of_lines",
            ),
            Experiment(
                "a maximum of lines is calibrated if it falls on both sides of 0",
                "surrogate_losses.criteria_experiments.maxima_of_lines",
                options={"allow_kink": True},
                teaches="the two slopes at 0 must be equal",
            ),
        ),
    },
)
