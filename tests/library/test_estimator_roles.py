"""scikit-learn's estimators pass in the learners' roles, and plausible bugs do not."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import AdaBoostClassifier
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC

import algorithms as alg
from algorithms.boosting import boost_least_squares
from algorithms.kernels import gaussian_kernel, polynomial_kernel
from algorithms.kernels.population_svm import population_svm
from algorithms.networks import backpropagate
from theorems import library
from theorems.library import BrokenContract
from theorems.library.contract import Check
from theorems.library.learning_algorithms.fitting import Refused, fit_points
from theorems.library.properties import run_properties

PAGE = Path(__file__).parents[2] / "docs" / "algorithms-estimators.md"
MAPPED = {}
exec(re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.S)[-1], MAPPED)


def report(id, role, implementation, examples=10):
    entry = library.get(id)
    own = tuple(each for each in entry.experiments if each.role == role and not each.teaches)
    entry = replace(entry, experiments=own)
    if own:  # It enters no block.
        entry = replace(entry, untestable=tuple(entry.names))
    return run_properties(entry, examples=examples, using={role: implementation})


def altered(estimator, change):
    class Altered(estimator):
        def fit(self, X, y):
            super().fit(X, y)
            change(self)
            return self

    return Altered


def flipped(estimator):
    class Flipped(estimator):
        def fit(self, X, y):
            return super().fit(X, -y)

    return Flipped


def doubled(name):
    return lambda model: setattr(model, name, 2 * getattr(model, name))


class ShiftedScores(SVC):
    def decision_function(self, X):
        return super().decision_function(X) + 0.2


class HalvedC(SVC):
    def fit(self, X, y):
        return super().fit(X, y, sample_weight=np.full(len(y), 1 / 2))


class RoundClasses(alg.FisherDiscriminant):
    def fit(self, X, y):
        super().fit(X, y).coef_ = np.array([X[y == label].mean(axis=0) for label in (-1, 1)])
        return self


def decay_of_the_offset(g, points, y, lam):
    value, gradient = backpropagate(g, points, y, lam)
    return value, replace(gradient, c0=gradient.c0 + 2 * lam * g.c0)


CORRECT = [
    ("svm-objective", "svm", SVC(C=100, kernel="poly", class_weight="balanced"), "its penalty"),
    ("svm-dual", "svm", make_pipeline(StandardScaler(), SVC()), "its kernel"),
    ("svm-oracle-chain", "svm", SVC, "its kernel"),
    ("svm-norm-bound", "svm", SVC, "its kernel"),
    ("psi-inequality/hinge", "svm", LinearSVC, "it has no support_"),
    ("functional-margin", "knn", KNeighborsClassifier(15), "it refused them"),
    ("knn-rule", "knn", KNeighborsClassifier, "ties"),
    ("knn-rule", "knn", KNeighborsClassifier(3, weights="distance"), "weights='distance'"),
    ("mlp-least-squares", "mlp", MLPRegressor(hidden_layer_sizes=[3, 3]), "stationary"),
    ("mlp-class", "mlp_classifier", MLPClassifier(max_iter=20), "stationary"),
    ("adaboost", "adaboost", AdaBoostClassifier(n_estimators=4, learning_rate=0.5), "the best"),
    ("linear-least-squares", "least_squares", LinearRegression, ""),
    ("linear-least-squares", "least_squares", Ridge, "alpha=1.0"),
    ("fisher-discriminant", "fisher", LinearDiscriminantAnalysis, ""),
    ("svm-objective", "svm", MAPPED["svm"], ""),
    ("svm-excess-tail", "svm", MAPPED["svm"], ""),
    ("representer", "kernel_ridge", MAPPED["kernel_ridge"], ""),
    ("gaussian-likelihood", "ridge", MAPPED["ridge"], ""),
    ("knn-rule", "knn", MAPPED["knn"], "ties|^$"),
    ("adaboost-exp-loss/rational", "adaboost", MAPPED["adaboost"], "the best"),
    ("mlp-least-squares", "mlp", MAPPED["mlp"], "stationary"),
]
BUGS = [
    ("plug-in-bound", "scorer", flipped(LinearSVC)),
    ("svm-dual", "svm", lambda lam, kernel, n: MAPPED["svm"](lam / 2, kernel, n)),
    ("svm-objective", "svm", ShiftedScores),
    ("svm-objective", "svm", HalvedC),
    ("svm-norm-bound", "svm", altered(alg.SVM, doubled("dual_coef_"))),
    ("svm-deviation", "svm", lambda lam, kernel: alg.SVM(2 * lam, kernel=kernel)),
    ("max-margin/converse", "svm", lambda lam, kernel, hard_margin: alg.SVM(1, kernel=kernel)),
    ("adaboost", "adaboost", altered(AdaBoostClassifier, doubled("estimator_weights_"))),
    ("convex-hull-boosting", "convex_boosting", altered(alg.ConvexBoosting, doubled("weights_"))),
    ("knn-rule", "knn", lambda k: KNeighborsClassifier(k + 1)),
    ("knn-rule", "knn_regressor", lambda k, metric: alg.KNeighborsRegressor(k)),
    ("mlp-least-squares", "mlp", lambda k, lam: alg.MLPRegressor(k, lam=lam / 2)),
    ("mlp-class", "mlp_classifier", lambda k, lam: alg.MLPClassifier(k, lam=lam, max_iter=2)),
    ("fisher-discriminant", "fisher", RoundClasses),
    ("linear-least-squares", "least_squares", altered(LinearRegression, doubled("coef_"))),
    ("gaussian-likelihood", "ridge", lambda lam: Ridge(alpha=lam)),
    ("representer", "kernel_ridge", lambda lam, kernel: alg.KernelRidge(lam)),
    (
        "admissible-transfer",
        "polynomial_regression",
        lambda degree: alg.PolynomialRegression(degree + 1),
    ),
    ("admissible-transfer", "lp_regression", lambda p, beta: alg.LpRegression(p, beta=beta / 4)),
    ("plug-in-consistency", "histogram_regressor", lambda **_: alg.HistogramRegressor(1)),
    (
        "functional-margin",
        "histogram_classifier",
        lambda bins, bounds: alg.HistogramClassifier(bins - 1, bounds=bounds),
    ),
    (
        "regularization-vanishes",
        "population_svm",
        lambda law, lam, kernel: population_svm(law, 2 * lam, kernel),
    ),
    (
        "additive-boosting",
        "boost_least_squares",
        lambda *given: [(step / 2, stump) for step, stump in boost_least_squares(*given)],
    ),
    ("weight-decay", "backpropagate", decay_of_the_offset),
    ("psd-kernel", "polynomial_kernel", lambda u, v, d: polynomial_kernel(u, v, d) - 1),
    ("gaussian-kernel", "gaussian_kernel", lambda u, v, sigma: gaussian_kernel(u, v, sigma**2)),
]


@pytest.mark.parametrize(("id", "role", "estimator", "note"), CORRECT, ids=[c[1] for c in CORRECT])
def test_a_correct_estimator_enters_and_is_told_what_was_not_checked(id, role, estimator, note):
    found = report(id, role, estimator)
    assert found.failure is None and role in found.roles
    assert re.search(note or "^$", " ".join(found.unchecked))


@pytest.mark.parametrize(("id", "role", "bug"), BUGS, ids=[role for _, role, _ in BUGS])
def test_a_planted_bug_fails(id, role, bug):
    failure = report(id, role, bug, examples=30).failure
    assert (failure.verdict, failure.role) == ("failed", role) and " raised " not in failure.message


def test_an_instance_is_left_unfitted_and_numpys_generator_as_it_was():
    estimator, state = MLPRegressor(max_iter=2), np.random.get_state()[1].copy()
    assert report("mlp-least-squares", "mlp", estimator, examples=2).failure is None
    assert not hasattr(estimator, "coefs_") and (np.random.get_state()[1] == state).all()


def test_an_assertion_runs_an_estimator_that_only_an_experiment_takes():
    entry = library.get("svm-norm-bound")

    @settings(max_examples=20, phases=["generate"])
    @given(entry.cases)
    def holds(svm, case):
        entry.assert_holds(case, svm=svm)

    with pytest.warns(UserWarning, match="not checked of svm: its kernel"):
        holds(SVC())
    with pytest.raises(BrokenContract, match="duality gap"):
        holds(lambda lam, kernel: alg.SVM(4 * lam, kernel=kernel))


def test_a_sample_without_spread_is_refused_and_not_failed():
    check = Check(library.ROLES["fisher"], {"fisher": LinearDiscriminantAnalysis})
    with pytest.raises(Refused):
        fit_points(check, [[0, 0], [1, 0], [1, 0]], [1, -1, -1], {}, {})
    assert list(check.unchecked) == [("fisher", "some samples")]


def test_a_role_selects_the_entries_that_it_enters():
    assert {"svm-dual", "svm-oracle-chain"} < {entry.id for entry in library.select(["svm"])}
    assert [entry.id for entry in library.select(["adaboost"])] == ["adaboost"]
