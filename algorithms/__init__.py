"""Reference implementations of the algorithms of statistical learning theory."""

from importlib import import_module
from typing import TYPE_CHECKING

from algorithms.bayes import bayes_risk, bayes_rule, risk
from algorithms.calibration import conditional_minimizer, conditional_risk, hinge_minimizer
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
    from algorithms.svm import SVM

__all__ = [
    "SVM",
    "AdaBoost",
    "bayes_risk",
    "bayes_rule",
    "conditional_minimizer",
    "conditional_risk",
    "empirical_risk",
    "erm",
    "exponential_loss",
    "ghost_deviation",
    "growth",
    "hinge_loss",
    "hinge_minimizer",
    "intervals",
    "logistic_loss",
    "loss_table",
    "rademacher_average",
    "rademacher_deviation",
    "risk",
    "shatters",
    "sign",
    "square_loss",
    "thresholds",
    "traces",
    "uniform_deviation",
    "vc_dimension",
    "zero_one_loss",
]

# These need numpy and scikit-learn, which are slow to import.
_ESTIMATOR_MODULES = {"SVM": "algorithms.svm", "AdaBoost": "algorithms.adaboost"}


def __getattr__(name: str) -> object:
    if name not in _ESTIMATOR_MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_ESTIMATOR_MODULES[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
