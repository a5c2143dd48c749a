"""Reference implementations of the algorithms of statistical learning theory."""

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

__all__ = [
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
