"""Reference implementations of the algorithms of statistical learning theory."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from algorithms.capacity.class_choice import sieve_choice, srm_choice, srm_penalty
from algorithms.capacity.deviations import (
    ghost_deviation,
    rademacher_average,
    rademacher_deviation,
    uniform_deviation,
)
from algorithms.capacity.shattering import (
    growth,
    intervals,
    shatters,
    thresholds,
    traces,
    vc_dimension,
)
from algorithms.losses import (
    exponential_loss,
    hinge_loss,
    logistic_loss,
    sign,
    square_loss,
    zero_one_loss,
)
from algorithms.losses.conditional_risks import (
    conditional_minimizer,
    conditional_risk,
    hinge_minimizer,
)
from algorithms.risks.bayes import bayes_risk, bayes_rule, risk
from algorithms.risks.minimization import empirical_risk, erm, loss_table
from algorithms.short_names import ShortNames

if TYPE_CHECKING:
    from algorithms.boosting.classifiers import AdaBoost, ConvexBoosting
    from algorithms.kernels.hard_margin import NotSeparable
    from algorithms.kernels.rkhs import Expansion
    from algorithms.kernels.svm import SVM
    from algorithms.linear.fisher import FisherDiscriminant
    from algorithms.linear.least_squares import KernelRidge, LeastSquares, PolynomialRegression
    from algorithms.linear.lp_regression import LpRegression
    from algorithms.losses.calibration_gap import (
        convex_envelope,
        is_calibrated,
        least_conditional_risk,
        least_wrong_sign_risk,
        psi_transform,
        uncalibrated_at,
    )
    from algorithms.neighbors import KNeighborsClassifier, KNeighborsRegressor
    from algorithms.networks.mlp import MLPClassifier, MLPRegressor
    from algorithms.selection import HoldOut, Sieve, StructuralRiskMinimization
    from algorithms.selection.histograms import HistogramClassifier, HistogramRegressor

__all__ = [
    "SVM",
    "AdaBoost",
    "ConvexBoosting",
    "Expansion",
    "FisherDiscriminant",
    "HistogramClassifier",
    "HistogramRegressor",
    "HoldOut",
    "KNeighborsClassifier",
    "KNeighborsRegressor",
    "KernelRidge",
    "LeastSquares",
    "LpRegression",
    "MLPClassifier",
    "MLPRegressor",
    "NotSeparable",
    "PolynomialRegression",
    "Sieve",
    "StructuralRiskMinimization",
    "bayes_risk",
    "bayes_rule",
    "conditional_minimizer",
    "conditional_risk",
    "convex_envelope",
    "empirical_risk",
    "erm",
    "exponential_loss",
    "ghost_deviation",
    "growth",
    "hinge_loss",
    "hinge_minimizer",
    "intervals",
    "is_calibrated",
    "least_conditional_risk",
    "least_wrong_sign_risk",
    "logistic_loss",
    "loss_table",
    "psi_transform",
    "rademacher_average",
    "rademacher_deviation",
    "risk",
    "shatters",
    "sieve_choice",
    "sign",
    "square_loss",
    "srm_choice",
    "srm_penalty",
    "thresholds",
    "traces",
    "uncalibrated_at",
    "uniform_deviation",
    "vc_dimension",
    "zero_one_loss",
]

# These need numpy and scikit-learn, which are slow to import.
_LAZY_MODULES = {
    "boosting.classifiers": ("AdaBoost", "ConvexBoosting"),
    "losses.calibration_gap": (
        "convex_envelope",
        "is_calibrated",
        "least_conditional_risk",
        "least_wrong_sign_risk",
        "psi_transform",
        "uncalibrated_at",
    ),
    "linear.fisher": ("FisherDiscriminant",),
    "kernels.hard_margin": ("NotSeparable",),
    "selection.histograms": ("HistogramClassifier", "HistogramRegressor"),
    "linear.least_squares": ("KernelRidge", "LeastSquares", "PolynomialRegression"),
    "linear.lp_regression": ("LpRegression",),
    "networks.mlp": ("MLPClassifier", "MLPRegressor"),
    "neighbors": ("KNeighborsClassifier", "KNeighborsRegressor"),
    "kernels.rkhs": ("Expansion",),
    "selection": ("HoldOut", "Sieve", "StructuralRiskMinimization"),
    "kernels.svm": ("SVM",),
}

sys.meta_path.append(ShortNames())


def __getattr__(name: str) -> object:
    for module, names in _LAZY_MODULES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
