"""Each role's contract rejects a plausible bug, and accepts honest floats."""

import math
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import algorithms as alg
from algorithms.capacity import covers
from algorithms.risks import bayes, densities
from theorems import library
from theorems.library.properties import run_properties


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
    ("majority-rule", "majority_rule", with_ties_downward(bayes.majority_rule)),
    ("likelihood-rule", "likelihood_rule", with_ties_downward(bayes.likelihood_rule)),
    ("bayes-risk-zero", "multiclass_bayes_rule", with_ties_downward(bayes.bayes_rule)),
    ("finite-class-erm", "erm", lambda losses: np.argmin(np.mean(losses, axis=1))),
    ("erm-uniform-deviation", "erm", lambda rows: len(rows) - 1 - alg.erm(rows[::-1])),
    ("fixed-model-deviation", "empirical_risk", lambda losses: np.mean(np.array(losses, float))),
    ("calibrated-examples/logistic", "logistic_loss", lambda t: np.log(1 + np.exp(-t))),
    (
        "calibrated-examples",
        "conditional_minimizer",
        lambda loss, p: alg.conditional_minimizer(lambda t: loss(t), p),
    ),
]
FIRST_ENTRY = {role: id for id, role, _ in reversed(BUGS)}


def test_every_role_has_a_planted_bug():
    """A chapter that has roles of its own tests them in a file of its own."""
    files = "".join(path.read_text() for path in Path(__file__).parent.glob("test_*_roles.py"))
    assert [
        role for role in library.ROLES if role not in FIRST_ENTRY and f'"{role}"' not in files
    ] == []


@pytest.mark.parametrize(("id", "role", "bug"), BUGS, ids=[role for _, role, _ in BUGS])
def test_a_planted_bug_breaks_its_contract(id, role, bug):
    found = failure(id, role, bug)
    assert (found.kind, found.role) == ("contract", role)
    assert found.message.startswith(f"{role}(") and " raised " not in found.message
    assert found.case


@pytest.mark.parametrize(("id", "role", "honest"), HONEST, ids=[role for _, role, _ in HONEST])
def test_an_honest_implementation_passes(id, role, honest):
    assert failure(id, role, honest, examples=30) is None


@pytest.mark.parametrize("role", FIRST_ENTRY)
@pytest.mark.parametrize("result", [None, math.nan, "1"])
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

    assert failure("erm-uniform-deviation", "erm", consuming, examples=10) is None
