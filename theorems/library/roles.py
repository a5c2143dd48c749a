"""The places where an algorithm enters a theorem's test, and what can go wrong with one."""

from __future__ import annotations

import difflib
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from importlib import import_module
from importlib.util import find_spec
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from theorems.evaluation.world import World
    from theorems.library.outputs import Finder
    from theorems.terms.statement import Statement


@dataclass(frozen=True)
class Role:
    """It stands for a term, has a contract, or both.

    The finder of its term is in its chapter's `quantities.py`, under its name. Its contract is in
    `contracts.py`, under its name unless `contract` gives one. `needs` lists the names that the
    contract reads in a statement, with `a|b` for either, and is empty if there is no contract.
    A contract that finds its place by shape names instead, as `fits`, the function that finds it.
    In an entry with one block for each loss, a role with a `part` enters only that block.
    """

    chapter: str
    signature: str
    description: str
    needs: str = ""
    part: str = ""
    exported_as: str = ""
    contract: str = ""
    fits: str = ""

    @property
    def name(self) -> str:
        return self.signature.partition("(")[0]

    @property
    def reference(self) -> Callable[..., Any]:
        """The implementation in `algorithms`."""
        found: Callable[..., Any] = resolve_name(f"algorithms.{self.exported_as or self.name}")
        return found

    @property
    def is_estimator(self) -> bool:
        return self.contract == "estimator"

    def code(self, module: str, name: str = "") -> Callable[..., Any]:
        """The function of that name, or of its own, in a module of its chapter."""
        path = f"{__package__}.{self.chapter}.{module}:{name or self.name}"
        found: Callable[..., Any] = resolve_name(path)
        return found

    @cached_property
    def finder(self) -> Finder | None:
        path = f"{__package__}.{self.chapter}.quantities"
        return getattr(import_module(path), self.name, None) if find_spec(path) else None

    def has_term_in(self, statement: Statement) -> bool:
        return self.finder is not None and _has_term(self.finder, statement)

    def has_contract_for(self, statement: Statement) -> bool:
        if self.fits:
            return bool(self.code("contracts", self.fits)(statement))
        return bool(self.needs) and not self._missing_names(statement)

    def lacks(self, statement: Statement) -> list[str]:
        """What the statement would need for the role to enter it."""
        if self.has_term_in(statement) or self.has_contract_for(statement):
            return []
        return self._missing_names(statement) or ["term that it computes"]

    def _missing_names(self, statement: Statement) -> list[str]:
        names = {symbol.name for symbol in (*statement.symbols, *statement.definitions)}
        missing = (need.split("|") for need in self.needs.split())
        return [" or ".join(either) for either in missing if names.isdisjoint(either)]


@lru_cache(maxsize=256)
def _has_term(finder: Finder, statement: Statement) -> bool:
    terms = (*statement.unfolded.hypotheses, *statement.unfolded.conclusions)
    return any(finder(part) for term in terms for part in term.subterms())


def _margin_loss(part: str, formula: str) -> Role:
    signature, description = f"{part}_loss(t) -> number", f"{formula}, at the margin t"
    return _surrogate(signature, description, "phi g|t|s", part, contract="margin_loss")


def _regression_loss(call: str, formula: str, part: str) -> Role:
    exported = f"losses.{call.partition('(')[0]}"
    return _risk(f"{call} -> number", formula, part=part, exported_as=exported)


def _estimator(call: str, exported: str, description: str, needs: str = "g X Y") -> Role:
    signature = f"{call} -> estimator"
    return _learning(signature, description, needs, exported_as=exported, contract="estimator")


_learning, _risk, _erm, _vc, _covering, _control, _surrogate = (
    partial(Role, chapter)
    for chapter in (
        *("learning_algorithms", "risk", "erm", "vc_theory"),
        *("covering", "complexity_control", "surrogate_losses"),
    )
)
_ROLES = (
    _erm("empirical_risk(losses) -> number", "the mean of one predictor's losses"),
    _erm(
        "erm(losses) -> int",
        "the index of a row of least mean; a row holds one predictor's losses",
        fits="minimized",
    ),
    _vc(
        "traces(family, points) -> set of tuples",
        "the rows of a 0/1 table, restricted to those columns",
        "F n",
    ),
    _vc("growth(family, n) -> int", "the most traces that a 0/1 table has on n points"),
    _vc(
        "vc_dimension(family) -> int",
        "the size of the largest set of columns that a 0/1 table shatters",
    ),
    _vc(
        "thresholds(points) -> rows",
        "the functions 1{x >= t} on the points, with the zero function",
        "F n",
    ),
    _vc(
        "intervals(points) -> rows",
        "the functions 1{a <= x <= b} on the points, with the zero function",
        "F n",
    ),
    _vc(
        "uniform_deviation(values, weights, sample) -> number",
        "max_f |P_n f - P f|; values[f][z] is a table, and a sample lists columns",
    ),
    _vc(
        "ghost_deviation(values, sample, ghost) -> number",
        "max_f |P_n f - P'_n f|, for two samples of one size",
    ),
    _vc(
        "rademacher_deviation(values, sample, signs) -> number",
        "max_f |sum_i s_i f(z_i)|/n",
    ),
    _vc(
        "rademacher_average(values, sample) -> number",
        "the mean of max_f |sum_i s_i f(z_i)|/n over all signs",
        "R F Z c n",
    ),
    _margin_loss("hinge", "max(0, 1 - t)"),
    _margin_loss("exponential", "exp(-t)"),
    _margin_loss("square", "(1 - t)^2"),
    _margin_loss("logistic", "log(1 + exp(-t))"),
    _surrogate(
        "conditional_risk(loss, t, p) -> number", "p loss(t) + (1 - p) loss(-t)", "C p g|t|s"
    ),
    _surrogate(
        "conditional_minimizer(loss, p) -> number", "a score of least conditional risk", "C p"
    ),
    _risk(
        "bayes_rule(law) -> {x: y}",
        "a likeliest label for each x, from the law {(x, y): probability}",
        "excess g X Y",
    ),
    _estimator("scorer()", "LeastSquares", "any estimator with decision_function or predict"),
    _estimator(
        "svm(lam=, kernel=)",
        "SVM",
        "has fit and decision_function, then support_, dual_coef_ and intercept_",
        "g|w X|x|k|Phi",
    ),
    _estimator(
        "adaboost(rounds=)",
        "AdaBoost",
        "has fit and decision_function, then stumps_, errors_, steps_ and normalizers_",
        "g|f Y|y",
    ),
    _estimator(
        "convex_boosting(rounds=, lam=, loss=)",
        "ConvexBoosting",
        "has fit and decision_function, then stumps_ and steps_",
    ),
    _estimator("knn(k=)", "KNeighborsClassifier", "predicts the vote of the k nearest examples"),
    _estimator("knn_regressor(k=)", "KNeighborsRegressor", "predicts the mean of the k nearest"),
    _estimator(
        "mlp(k=, lam=)",
        "MLPRegressor",
        "descends the squared error with weight decay, then has network_",
        "g Y|y",
    ),
    _estimator(
        "mlp_classifier(k=, lam=)",
        "MLPClassifier",
        "descends the cross-entropy with weight decay, then has network_",
        "g Y|y",
    ),
    _estimator(
        "fisher()", "FisherDiscriminant", "scores along Fisher's direction", needs="g|v X|z Y|gap"
    ),
    _estimator("ridge(lam=)", "LeastSquares", "least squares, plus lam |w|^2", "g Y|y"),
    _estimator("kernel_ridge(lam=, kernel=)", "KernelRidge", "least squares, plus lam |g|^2"),
    _estimator(
        "polynomial_regression(degree=)",
        "PolynomialRegression",
        "least squares over the polynomials of that total degree",
    ),
    _estimator(
        "lp_regression(p=, beta=)",
        "LpRegression",
        "has fit and predict, then coef_: the least mean of |<w, x> - y|^p for sum |w_j| <= beta",
    ),
    _estimator(
        "histogram_regressor(bins, bounds=, truncation=)",
        "HistogramRegressor",
        "has fit and predict: the mean of the truncated targets in each cell",
    ),
    _estimator(
        "histogram_classifier(bins, bounds=)",
        "HistogramClassifier",
        "has fit and predict: the commonest label in each of `bins` equal cells",
    ),
    _learning(
        "population_svm(law, lam, kernel) -> solution",
        "the SVM of a law {(x, y): probability}, without offset; has g.coefficients",
        exported_as="population_svm.population_svm",
    ),
    _learning(
        "boost_least_squares(points, targets, rounds) -> pairs",
        "the step and the stump of each round of boosting for the squared error",
        exported_as="boosting.boost_least_squares",
    ),
    _learning(
        "backpropagate(network, points, targets, lam) -> (value, gradient)",
        "the mean squared error with weight decay; both have the weights a, b, c and c0",
        exported_as="networks.backpropagate",
    ),
    _learning(
        "polynomial_kernel(left, right, degree) -> matrix",
        "(1 + <x, x'>)^degree for each pair of rows",
        exported_as="kernels.polynomial_kernel",
    ),
    _learning(
        "gaussian_kernel(left, right, sigma) -> matrix",
        "exp(-|x - x'|^2/(2 sigma^2)) for each pair of rows",
        exported_as="kernels.gaussian_kernel",
    ),
    _learning(
        "sigmoid(t) -> (value, derivative)",
        "1/(1 + exp(-t)), with its derivative",
        "sigma slope x",
        "derivative",
        "networks.sigmoid",
    ),
    _learning(
        "cross_entropy(score, y) -> (value, derivative)",
        "-y log q - (1 - y) log(1 - q) for q = sigmoid(score), with its derivative in the score",
        "cost g y",
        exported_as="networks.cross_entropy",
    ),
    _learning(
        "least_squares(points, targets) -> weights",
        "a w that minimizes sum_i (y_i - <w, x_i>)^2, from arrays of floats; or an estimator",
        "w x y n",
        exported_as="least_squares.least_squares",
    ),
    _regression_loss("squared_error(prediction, target)", "(target - prediction)^2", "squared"),
    _regression_loss("absolute_error(prediction, target)", "|target - prediction|", "absolute"),
    _regression_loss(
        "insensitive_loss(prediction, target, eps)",
        "max(|target - prediction| - eps, 0)",
        "insensitive",
    ),
    _risk(
        "risk(law, rule) -> number",
        "the probability that the rule {x: y} errs, under the law {(x, y): probability}",
    ),
    _risk("bayes_risk(law) -> number", "the least risk of any rule, under such a law"),
    _risk(
        "majority_rule(law) -> {x: y}",
        "one likeliest label, the same for each x",
        "g X Y k",
        exported_as="bayes.majority_rule",
    ),
    _risk(
        "likelihood_rule(law) -> {x: y}",
        "for each x, a label under which x is likeliest",
        "g|m X Y k",
        exported_as="bayes.likelihood_rule",
    ),
    _risk(
        "multiclass_bayes_rule(law) -> {x: y}",
        "a likeliest label for each x, among any number of labels",
        "g X Y k",
        "attained",
        "bayes_rule",
    ),
    _risk(
        "regression_function(law) -> {x: number}",
        "the mean of y given each x",
        exported_as="bayes.regression_function",
    ),
    _risk(
        "log_loss_risk(law, masses) -> number",
        "-sum_x law[x] log masses[x], over the x of positive probability",
        exported_as="densities.log_loss_risk",
    ),
    _covering(
        "covering_number(vectors, eps)",
        "the fewest closed balls of radius eps, centered anywhere, that hold the rows of a table",
        exported_as="covers.covering_number",
    ),
    _covering(
        "packing_number(vectors, eps)",
        "the most rows of a table whose mean absolute differences are all above eps",
        exported_as="covers.packing_number",
    ),
    _covering(
        "pseudo_dimension(values) -> int",
        "the VC dimension of the subgraphs of the rows of a table",
        exported_as="subgraphs.pseudo_dimension",
    ),
    _covering(
        "fat_shattering_dimension(values, gamma) -> int",
        "the most columns of a table that its rows shatter with the margin gamma",
        exported_as="fat_shattering.fat_shattering_dimension",
    ),
    _risk(
        "memorize(sample) -> predictor",
        "from pairs (x, y), the function that gives x its commonest label, or 1 if x is new",
        exported_as="learners.memorize",
    ),
    _risk(
        "one_nearest_neighbor(sample) -> predictor",
        "from pairs of numbers (x, y), the function that gives x the label of a nearest one",
        exported_as="learners.one_nearest_neighbor",
    ),
    _erm(
        "fit_polynomial(sample, degree) -> coefficients",
        "a polynomial of least squared error on the pairs (x, y), the constant term first",
        exported_as="polynomial_fit.fit_polynomial",
    ),
    _vc(
        "erm_threshold(sample, weights) -> predictor",
        "a rule that is 1 from some t on and -1 before, of least weighted error",
        exported_as="minimizers.erm_threshold",
    ),
    _vc(
        "erm_interval(sample, weights, pieces=) -> predictor",
        "a rule that is 1 on that many intervals and -1 elsewhere, of least weighted error",
        exported_as="minimizers.erm_interval",
    ),
    _vc(
        "halfspace_traces(points) -> rows",
        "the 0/1 labellings that affine half-spaces give the points, each once",
        exported_as="halfspaces.halfspace_traces",
    ),
    _vc(
        "sine_frequency(labels) -> int",
        "an r for which 1{sin(pi r z) >= 0} gives the points 1/2, 1/4, ... these labels",
        exported_as="sine_class.sine_frequency",
    ),
    _vc(
        "cdf_deviation_tail(weights, n, eps) -> number",
        "P(sup_t |F_n(t) - F(t)| > eps), for n draws of ordered atoms with these weights",
        exported_as="empirical_cdf.cdf_deviation_tail",
    ),
    _control(
        "sieve(estimators, dimensions) -> estimator",
        "has fit and predict, then best_index_: the largest class of dimension at most sqrt(n)",
        exported_as="Sieve",
    ),
    _control(
        "srm(estimators, dimensions) -> estimator",
        "has fit and predict, then empirical_risks_ and penalties_, whose sum it minimizes",
        exported_as="StructuralRiskMinimization",
    ),
    _control(
        "hold_out(estimators, validation=, shuffle=) -> estimator",
        "has fit and predict: the candidate with the fewest errors on the last examples",
        exported_as="HoldOut",
    ),
    _control("srm_penalty(dimension, n) -> number", "sqrt(8 dimension log(e n) / n)"),
    _control(
        "srm_choice(risks, dimensions, n) -> index",
        "a class, counted from 0, whose empirical risk plus penalty is least",
        "r V n",
    ),
    _surrogate("least_conditional_risk(loss, p) -> number", "H(p), the infimum of C(t, p)", "H p"),
    _surrogate(
        "least_wrong_sign_risk(loss, p) -> number", "its infimum over t*(2*p - 1) <= 0", "C p"
    ),
    _surrogate("psi_transform(loss, steps) -> function", "psi, at the multiples of 1/steps", "psi"),
)
ROLES = {role.name: role for role in _ROLES}


class UnknownRole(ValueError):
    """An implementation was given for a role that does not exist here."""


class BrokenContract(AssertionError):
    """An implementation did not do what its role promises."""

    origin: World | None = None  # the case, before any algorithm's output entered it

    def __init__(self, role: str, message: str, case: dict[str, str] | None = None):
        super().__init__(role, message, case)
        self.role, self.message, self.case = role, message, case or {}

    def __str__(self) -> str:
        lines = [f"\n  {name} = {value}" for name, value in self.case.items()]
        where = "\nin the case" if lines else ""
        return f"{self.role} broke its contract: {self.message}{where}{''.join(lines)}"


class WrongOutput(BrokenContract):
    """Its output is wrong, but the statement can still be judged with it."""

    def failing(self, failure: str) -> FailsWithOutput:
        return FailsWithOutput(self.role, f"{self.message}. With its outputs, {failure}")


class FailsWithOutput(BrokenContract):
    """Its output is wrong, and the statement is false with it."""


def require_roles(names: Iterable[str], known: Collection[str], owner: str) -> None:
    for name in names:
        if name not in known:
            close = difflib.get_close_matches(name.lower(), known, 1)
            listed = f"its roles are {', '.join(known)}" if known else "it has none"
            advice = f"did you mean {close[0]}?" if close else listed
            raise UnknownRole(f"{owner} has no role {name!r}: {advice}")
