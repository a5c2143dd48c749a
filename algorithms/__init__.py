"""Reference implementations of the algorithms of statistical learning theory."""

from importlib import import_module
from typing import TYPE_CHECKING

from algorithms.bayes import bayes_risk, bayes_rule, risk
from algorithms.calibration import conditional_minimizer, conditional_risk, hinge_minimizer
from algorithms.class_choice import sieve_choice, srm_choice, srm_penalty
from algorithms.deviations import (
    ghost_deviation,
    rademacher_average,
    rademacher_deviation,
    uniform_deviation,
)
from algorithms.losses import (
    exponential_loss,
    hinge_loss,
    logistic_loss,
    sign,
    square_loss,
    zero_one_loss,
)
from algorithms.minimization import empirical_risk, erm, loss_table
from algorithms.shattering import growth, intervals, shatters, thresholds, traces, vc_dimension

if TYPE_CHECKING:
    from algorithms.adaboost import AdaBoost
    from algorithms.calibration_gap import (
        convex_envelope,
        is_calibrated,
        least_conditional_risk,
        least_wrong_sign_risk,
        psi_transform,
        uncalibrated_at,
    )
    from algorithms.convex_boosting import ConvexBoosting
    from algorithms.fisher import FisherDiscriminant
    from algorithms.hard_margin import NotSeparable
    from algorithms.histograms import HistogramClassifier, HistogramRegressor
    from algorithms.least_squares import KernelRidge, LeastSquares, PolynomialRegression
    from algorithms.lp_regression import LpRegression
    from algorithms.mlp import MLPClassifier, MLPRegressor
    from algorithms.neighbors import KNeighborsClassifier, KNeighborsRegressor
    from algorithms.rkhs import Expansion
    from algorithms.selection import HoldOut, Sieve, StructuralRiskMinimization
    from algorithms.svm import SVM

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
    "adaboost": ("AdaBoost",),
    "calibration_gap": (
        "convex_envelope",
        "is_calibrated",
        "least_conditional_risk",
        "least_wrong_sign_risk",
        "psi_transform",
        "uncalibrated_at",
    ),
    "convex_boosting": ("ConvexBoosting",),
    "fisher": ("FisherDiscriminant",),
    "hard_margin": ("NotSeparable",),
    "histograms": ("HistogramClassifier", "HistogramRegressor"),
    "least_squares": ("KernelRidge", "LeastSquares", "PolynomialRegression"),
    "lp_regression": ("LpRegression",),
    "mlp": ("MLPClassifier", "MLPRegressor"),
    "neighbors": ("KNeighborsClassifier", "KNeighborsRegressor"),
    "rkhs": ("Expansion",),
    "selection": ("HoldOut", "Sieve", "StructuralRiskMinimization"),
    "svm": ("SVM",),
}


def __getattr__(name: str) -> object:
    for module, names in _LAZY_MODULES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
