"""Each role's contract rejects a plausible bug, and accepts honest floats."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import algorithms as alg
from algorithms.capacity import covers, minimizers
from algorithms.capacity.empirical_cdf import cdf_deviation_tail
from algorithms.capacity.fat_shattering import fat_shattering_dimension
from algorithms.capacity.halfspaces import halfspace_traces
from algorithms.capacity.sine_class import sine_frequency
from algorithms.linear.polynomial_fit import fit_polynomial
from algorithms.risks import bayes, densities, learners
from theorems import library
from theorems.library import engine, properties
from theorems.library.properties import run_properties


@pytest.fixture(autouse=True)
def unshrunk(request, monkeypatch):
    """Shrinking is most of the cost of a failure."""
    if "shrunk" not in request.node.name:
        monkeypatch.setattr(engine, "_SHRINKS", 0)


def failure(id, role, implementation, examples=100):
    entry = replace(library.get(id), variants=())
    return run_properties(entry, examples=examples, using={role: implementation}).failure


def one_sided_deviation(values, weights, sample):
    means = np.array(values, float)[:, sample].mean(axis=1)
    return (means - np.array(values, float) @ np.array(weights, float)).max()


def rarest_label(law):
    return {x: -y for x, y in alg.bayes_rule(law).items()}


def with_ties_downward(rule):
    def mirrored(law):
        return {x: -y for x, y in rule({(x, -y): p for (x, y), p in law.items()}).items()}

    return mirrored


def undivided_means(law):
    return {at: sum(y * p for (x, y), p in law.items() if x == at) for at, _ in law}


def just_under(number):
    return lambda rows, eps: number(rows, eps * Fraction(999, 1000))


def greedy(rows, eps):
    return len(covers.greedy_cover(rows, eps))


def dimension_of_the_signs(values):
    return alg.vc_dimension([[int(value >= 0) for value in row] for row in values])


def worst_row(losses):
    return max(range(len(losses)), key=lambda row: sum(losses[row]))


def untruncated_histogram(bins, bounds, truncation):
    return alg.HistogramRegressor(bins, bounds=bounds)


class Contrary(alg.Sieve):
    def predict(self, X):
        return 1 - super().predict(X)


class DoubledSteps(alg.AdaBoost):
    def fit(self, X, y):
        super().fit(X, y)
        self.steps_ = 2 * self.steps_
        return self


class UnweightedVote(alg.AdaBoost):
    def decision_function(self, X):
        return sum((stump(X) for stump in self.stumps_), np.zeros(len(X)))


class ForgottenOffset(alg.SVM):
    def decision_function(self, X):
        return super().decision_function(X) - self.intercept_


BUGS = [
    ("fixed-model-deviation", "empirical_risk", lambda x: sum(x) / max(1, len(x) - 1)),
    ("finite-class-deviation", "empirical_risk", sum),
    ("finite-class-erm", "erm", lambda losses: 0),
    ("finite-class-erm", "erm", lambda losses: alg.erm([row[:1] for row in losses])),
    ("erm-uniform-deviation", "erm", lambda losses: alg.erm(losses[:-1] or losses)),
    ("sauer", "traces", lambda family, points: alg.traces(family, sorted(points))),
    ("sauer", "traces", lambda family, points: [[f[z] for z in points] for f in family]),
    ("sauer", "growth", lambda family, n: 0),
    ("sauer", "growth", lambda f, n: len(alg.traces(f, range(min(n, len(f[0])))))),
    ("sauer-polynomial", "growth", lambda family, n: 2**n),
    ("sauer-exponential", "growth", lambda family, n: 0),
    ("sauer", "vc_dimension", lambda family: len(set(map(tuple, family))).bit_length() - 1),
    ("sauer", "thresholds", lambda points: alg.thresholds(points)[:-1]),
    ("sauer", "intervals", lambda points: alg.intervals(range(len(points)))),
    ("ghost-symmetrization", "uniform_deviation", one_sided_deviation),
    ("ghost-symmetrization", "ghost_deviation", lambda v, z, w: alg.ghost_deviation(v[:1], z, w)),
    (
        "rademacher-symmetrization",
        "rademacher_deviation",
        lambda v, z, s: alg.rademacher_deviation(v, z, [1] * len(s)),
    ),
    (
        "rademacher-symmetrization",
        "rademacher_average",
        lambda v, z: alg.rademacher_average(v, sorted(set(z))),
    ),
    ("regression-losses", "squared_error", lambda u, y: (u - y) ** 2 / 2),
    ("regression-losses", "absolute_error", lambda u, y: y - u),
    ("regression-losses", "insensitive_loss", lambda u, y, eps: abs(u - y) * (abs(u - y) > eps)),
    ("zero-one-risk", "risk", lambda law, g: sum(g[x] != y for x, y in law) / len(law)),
    ("interpolation-overfits", "bayes_risk", lambda law: alg.risk(law, bayes.majority_rule(law))),
    ("majority-rule", "majority_rule", lambda law: {x: max(law, key=law.get)[1] for x, _ in law}),
    ("likelihood-rule", "likelihood_rule", bayes.bayes_rule),
    ("bayes-optimality", "multiclass_bayes_rule", bayes.likelihood_rule),
    ("regression-function", "regression_function", undivided_means),
    ("gibbs-inequality", "log_loss_risk", lambda p, q: densities.log_loss_risk(p, p)),
    ("packing-covering", "covering_number", greedy),
    ("packing-covering", "covering_number", just_under(covers.covering_number)),
    ("packing-covering", "packing_number", just_under(covers.packing_number)),
    ("pdim-translation", "pseudo_dimension", dimension_of_the_signs),
    ("hinge-loss", "hinge_loss", lambda t: max(0, -t)),
    ("hinge-admissibility", "hinge_loss", lambda t: abs(1 - t)),
    ("hinge-conditional-risk", "conditional_risk", lambda loss, t, p: p * loss(t)),
    ("hinge-admissibility", "conditional_minimizer", lambda loss, p: 2 * p - 1),
    ("calibrated-examples", "conditional_minimizer", lambda loss, p: alg.hinge_minimizer(p)),
    ("calibrated-examples/exponential", "exponential_loss", math.exp),
    ("calibrated-examples/square", "square_loss", lambda t: max(0, 1 - t) ** 2),
    ("psi-inequality/logistic", "logistic_loss", lambda t: math.log2(1 + math.exp(-t))),
    ("psi-inequality/hinge", "bayes_rule", rarest_label),
    ("psi-inequality/hinge", "svm", lambda lam, kernel: alg.SVM(2 * lam, kernel=kernel)),
    ("psi-inequality/hinge", "svm", lambda **options: alg.SVM(**options, offset=False)),
    ("psi-inequality/hinge", "svm", lambda **options: alg.SVM(**options, sigma=2)),
    ("psi-inequality/hinge", "svm", ForgottenOffset),
    ("psi-inequality/exponential", "adaboost", DoubledSteps),
    ("psi-inequality/exponential", "adaboost", UnweightedVote),
    ("psi-inequality/exponential", "adaboost", lambda rounds: alg.AdaBoost(1)),
]
HONEST = [
    # An equality, and ties at `>= eps`.
    ("empirical-risk", "empirical_risk", lambda losses: sum(map(float, losses)) / len(losses)),
    ("hoeffding", "empirical_risk", lambda losses: sum(map(float, losses)) / len(losses)),
    ("majority-rule", "majority_rule", with_ties_downward(bayes.majority_rule)),
    ("likelihood-rule", "likelihood_rule", with_ties_downward(bayes.likelihood_rule)),
    ("bayes-risk-zero", "multiclass_bayes_rule", with_ties_downward(bayes.bayes_rule)),
    ("finite-class-erm", "erm", lambda losses: np.argmin(np.mean(losses, axis=1))),
    ("erm-consistency", "erm", lambda rows: len(rows) - 1 - alg.erm(rows[::-1])),
    ("fixed-model-deviation", "empirical_risk", lambda losses: np.mean(np.array(losses, float))),
    ("calibrated-examples/logistic", "logistic_loss", lambda t: np.log(1 + np.exp(-t))),
    (
        "calibrated-examples",
        "conditional_minimizer",
        lambda loss, p: alg.conditional_minimizer(lambda t: loss(t), p),
    ),
]
# With these, the theorem itself is false.
FAR_OFF = [
    ("hoeffding", "empirical_risk", max),
    ("fixed-model-interval", "empirical_risk", sum),
    ("vc-expected-excess", "erm", worst_row),
    ("sieve-tail", "erm", worst_row),
    ("srm-comparison-tail", "erm", worst_row),
    ("sauer", "growth", lambda family, n: 2**n),
    ("sauer", "vc_dimension", lambda family: 0),
    (
        "vc-inequality-sharp",
        "uniform_deviation",
        lambda v, w, z: 9 * alg.uniform_deviation(v, w, z),
    ),
    ("packing-covering", "covering_number", lambda rows, eps: 1),
    ("bayes-optimality/attained", "multiclass_bayes_rule", bayes.majority_rule),
    ("gibbs-inequality", "log_loss_risk", lambda p, q: -densities.log_loss_risk(p, q)),
]
IN_EXPERIMENTS = [
    ("consistency", "memorize", lambda sample: learners.memorize(sample[:1])),
    ("interpolation-overfits", "one_nearest_neighbor", lambda sample: lambda x: sample[0][1]),
    ("polynomial-overfitting", "fit_polynomial", lambda z, d: fit_polynomial(z, min(d, 9))),
    ("vc-erm-bound", "erm", worst_row),
    ("vc-chaining-rate", "erm_threshold", lambda sample, _: minimizers.erm_threshold(sample)),
    ("finite-vc-approximation", "erm_interval", lambda z, w, pieces: minimizers.erm_interval(z, w)),
    ("halfplanes", "halfspace_traces", partial(halfspace_traces, affine=False)),
    ("sine-infinite-vc", "sine_frequency", lambda labels: sine_frequency(labels[::-1])),
    ("talagrand-tail", "cdf_deviation_tail", lambda w, n, eps: cdf_deviation_tail(w, n, eps / 2)),
    ("fat-criterion", "fat_shattering_dimension", lambda v, g: fat_shattering_dimension(v, 2 * g)),
    ("lp-loss-envelope", "lp_regression", lambda p, beta: alg.LpRegression(p, beta=2 * beta)),
    ("sieve-consistency", "sieve", Contrary),
    ("srm-consistency", "srm", lambda each, V: alg.StructuralRiskMinimization(each[:1], V[:1])),
    ("regression-sieve", "histogram_regressor", untruncated_histogram),
    ("holdout-selection", "hold_out", lambda each, **options: alg.HoldOut(each[:1], **options)),
]
FIRST_ENTRY = {role: id for id, role, _ in reversed(BUGS)}


def test_every_role_has_a_planted_bug():
    """A chapter that has roles of its own tests them in a file of its own."""
    files = "".join(path.read_text() for path in Path(__file__).parent.glob("test_*_roles.py"))
    planted = {role for _, role, _ in (*BUGS, *IN_EXPERIMENTS)}
    assert [r for r in library.ROLES if r not in planted and f'"{r}"' not in files] == []


@pytest.mark.parametrize(("id", "role", "bug"), FAR_OFF, ids=[id for id, _, _ in FAR_OFF])
def test_an_output_that_is_far_off_makes_the_theorem_fail(id, role, bug):
    found = failure(id, role, bug)
    assert (found.verdict, found.role) == ("failed", role)
    assert f"With its outputs, {found.block} fails" in found.message


@pytest.mark.parametrize(
    ("id", "role", "bug"), IN_EXPERIMENTS, ids=[role for _, role, _ in IN_EXPERIMENTS]
)
def test_a_planted_bug_fails_an_experiment(id, role, bug):
    entry = library.get(id)
    own = tuple(each for each in entry.experiments if each.role == role and not each.teaches)
    bare = replace(entry, untestable=tuple(entry.names), variants=(), errata=(), experiments=own)
    found = run_properties(bare, using={role: bug}).failure
    assert (found.kind, found.verdict, found.role) == ("experiment", "failed", role)


def test_a_meaningless_result_in_an_experiment_breaks_the_contract():
    found = failure("consistency", "memorize", lambda sample: None)
    assert (found.kind, found.role) == ("contract", "memorize")


@pytest.mark.parametrize(("id", "role", "bug"), BUGS, ids=[role for _, role, _ in BUGS])
def test_a_planted_bug_breaks_its_contract(monkeypatch, id, role, bug):
    monkeypatch.setattr(properties, "with_consequence", lambda broken, *_: broken)
    found = failure(id, role, bug)
    assert (found.kind, found.role) == ("contract", role)
    assert found.message.startswith(f"{role}(") and " raised " not in found.message
    assert found.case


@pytest.mark.parametrize(("id", "role", "honest"), HONEST, ids=[role for _, role, _ in HONEST])
def test_an_honest_implementation_passes(id, role, honest):
    assert failure(id, role, honest, examples=30) is None


@pytest.mark.parametrize("role", FIRST_ENTRY)
@pytest.mark.parametrize("result", [None, math.nan])
def test_a_meaningless_result_breaks_the_contract(role, result):
    found = failure(FIRST_ENTRY[role], role, lambda *args, **options: result)
    assert (found.kind, found.role) == ("contract", role)


def test_an_exception_is_a_broken_contract_with_a_shrunk_case():
    found = failure("erm-uniform-deviation", "erm", lambda losses: 1 // 0)
    assert "raised ZeroDivisionError" in found.message and found.case["n"] == "1"


def test_an_implementation_may_change_its_arguments():
    def consuming(losses):
        row = alg.erm(losses)
        losses.clear()
        return row

    assert failure("erm-consistency", "erm", consuming, examples=10) is None
