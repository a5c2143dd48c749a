"""All the roles, and what can go wrong with one."""

import difflib
from collections.abc import Collection, Iterable

from theorems.library.complexity_control import roles as complexity_control
from theorems.library.covering import roles as covering
from theorems.library.learning_algorithms import roles as learning_algorithms
from theorems.library.risk import roles as risk
from theorems.library.role import Role, role
from theorems.library.surrogate_losses import roles as surrogate_losses


def _loss(part: str, formula: str) -> tuple[str, Role]:
    description = f"{formula}, at the margin t"
    return role(f"{part}_loss(t) -> number", description, "losses.margin_loss", part=part)


ROLES = dict(
    [
        role(
            "empirical_risk(losses) -> number",
            "the mean of one predictor's losses",
            "minimization.empirical_risk",
        ),
        role(
            "erm(losses) -> int",
            "the index of a row of least mean; a row holds one predictor's losses",
            "minimization.erm",
        ),
        role(
            "traces(family, points) -> set of tuples",
            "the rows of a 0/1 table, restricted to those columns",
            "shattering.traces",
        ),
        role(
            "growth(family, n) -> int",
            "the most traces that a 0/1 table has on n points",
            "shattering.growth",
        ),
        role(
            "vc_dimension(family) -> int",
            "the size of the largest set of columns that a 0/1 table shatters",
            "shattering.vc_dimension",
        ),
        role(
            "thresholds(points) -> rows",
            "the functions 1{x >= t} on the points, with the zero function",
            "shattering.thresholds",
        ),
        role(
            "intervals(points) -> rows",
            "the functions 1{a <= x <= b} on the points, with the zero function",
            "shattering.intervals",
        ),
        role(
            "uniform_deviation(values, weights, sample) -> number",
            "max_f |P_n f - P f|; values[f][z] is a table, and a sample lists columns",
            "deviations.uniform_deviation",
        ),
        role(
            "ghost_deviation(values, sample, ghost) -> number",
            "max_f |P_n f - P'_n f|, for two samples of one size",
            "deviations.ghost_deviation",
        ),
        role(
            "rademacher_deviation(values, sample, signs) -> number",
            "max_f |sum_i s_i f(z_i)|/n",
            "deviations.rademacher_deviation",
        ),
        role(
            "rademacher_average(values, sample) -> number",
            "the mean of max_f |sum_i s_i f(z_i)|/n over all signs",
            "deviations.rademacher_average",
        ),
        _loss("hinge", "max(0, 1 - t)"),
        _loss("exponential", "exp(-t)"),
        _loss("square", "(1 - t)^2"),
        _loss("logistic", "log(1 + exp(-t))"),
        role(
            "conditional_risk(loss, t, p) -> number",
            "p loss(t) + (1 - p) loss(-t)",
            "losses.conditional_risk",
        ),
        role(
            "conditional_minimizer(loss, p) -> number",
            "a score of least conditional risk",
            "losses.conditional_minimizer",
        ),
        role(
            "bayes_rule(law) -> {x: y}",
            "a likeliest label for each x, from the law {(x, y): probability}",
            "classifiers.bayes_rule",
        ),
        role(
            "svm(lam=, kernel=) -> estimator",
            "has fit and decision_function, then support_, dual_coef_ and intercept_",
            "classifiers.svm",
            exported_as="SVM",
        ),
        role(
            "adaboost(rounds=) -> estimator",
            "has fit and decision_function, then stumps_, errors_, steps_ and normalizers_",
            "classifiers.adaboost",
            exported_as="AdaBoost",
        ),
        *learning_algorithms.ROLES,
        *risk.ROLES,
        *covering.ROLES,
        *complexity_control.ROLES,
        *surrogate_losses.ROLES,
    ]
)


class UnknownRole(ValueError):
    """An implementation was given for a role that does not exist here."""


class BrokenContract(AssertionError):
    """An implementation did not do what its role promises."""

    def __init__(self, role: str, message: str, case: dict[str, str] | None = None):
        super().__init__(role, message, case)
        self.role, self.message, self.case = role, message, case or {}

    def __str__(self) -> str:
        lines = [f"\n  {name} = {value}" for name, value in self.case.items()]
        where = "\nin the case" if lines else ""
        return f"{self.role} broke its contract: {self.message}{where}{''.join(lines)}"


def require_roles(names: Iterable[str], known: Collection[str], owner: str) -> None:
    for name in names:
        if name not in known:
            close = difflib.get_close_matches(name.lower(), known, 1)
            listed = f"its roles are {', '.join(known)}" if known else "it has none"
            advice = f"did you mean {close[0]}?" if close else listed
            raise UnknownRole(f"{owner} has no role {name!r}: {advice}")
