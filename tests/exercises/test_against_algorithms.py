"""A model solution stands alone, so each is compared with `algorithms` on its exercise's cases."""

import math
from collections import defaultdict
from fractions import Fraction

import numpy as np
import pytest

from algorithms import growth, rademacher_average, thresholds, vc_dimension
from algorithms.capacity import covers
from algorithms.capacity.fat_shattering import fat_shattering_dimension
from algorithms.capacity.halfspaces import halfspace_traces
from algorithms.linear.polynomial_fit import fit_polynomial, polynomial_error
from algorithms.risks import bayes
from algorithms.risks.joint_laws import iid_samples, joint_law
from algorithms.risks.no_free_lunch import (
    mean_risk_over_labelings,
    no_free_lunch_bound,
    no_free_lunch_law,
)
from theorems.exercises import bundled
from theorems.exercises.kinds.code import same


def solved(name):
    exercise = bundled(name)
    return zip(exercise.cases, exercise.expected, strict=True)


def three_risks(p, no, yes):
    law = joint_law({0: 1 - p, 1: p}, {0: dict(enumerate(no)), 1: dict(enumerate(yes))})
    rules = (bayes.majority_rule, bayes.likelihood_rule, bayes.bayes_rule)
    return tuple(bayes.risk(law, rule(law)) for rule in rules)


def fit_errors(train, test, degree):
    fit = fit_polynomial(train, degree)
    return polynomial_error(fit, train), polynomial_error(fit, test)


REFERENCES = {
    "three-rules": three_risks,
    "bayes-risk": bayes.bayes_risk,
    "best-squared-prediction": bayes.regression_function,
    "overfit-a-polynomial": fit_errors,
    "growth-function": growth,
    "vc-dimension": vc_dimension,
    "half-plane-traces": lambda points: len(halfspace_traces(points)),
    "repair-the-packing-number": covers.packing_number,
    "repair-fat-shattering": fat_shattering_dimension,
    "rademacher-average": rademacher_average,
}


@pytest.mark.parametrize("name", REFERENCES)
def test_the_solution_computes_what_the_algorithm_does(name):
    for case, result in solved(name):
        assert result == REFERENCES[name](*case), case


def test_a_fit_in_floats_is_accurate_enough_as_the_hint_says():
    for (train, test, degree), result in solved("overfit-a-polynomial"):
        samples = [np.array(sample, dtype=float).T for sample in (train, test)]
        fit = np.polyfit(*samples[0], degree)
        assert same([float(np.mean((np.polyval(fit, x) - y) ** 2)) for x, y in samples], result)


def test_a_cover_from_within_lies_between_the_covering_and_packing_numbers():
    for case, size in solved("cover-from-within"):
        assert covers.covering_number(*case) <= size <= covers.packing_number(*case), case


def test_the_vc_sample_size_is_where_the_bound_crosses_delta():
    assert all(len(thresholds(range(n))) == n + 1 for n in range(1, 6))
    for (eps, delta), n in solved("vc-sample-size"):
        before, at = (8 * (k + 1) * math.exp(-k * eps**2 / 8) for k in (n - 1, n))
        # The margin lets any sound computation in floats find the same n.
        assert at * (1 + 1e-11) < delta < before * (1 - 1e-11)


def test_no_guess_lowers_the_mean_risk_and_the_worst_labeling_is_as_bad_as_the_built_one():
    for (m, guess), (mean, worst) in solved("no-free-lunch-by-count"):

        def learner(sample, guess=guess):
            return defaultdict(lambda: guess[sum(y for _, y in sample)], sample).__getitem__

        inputs, n = dict.fromkeys(range(m), Fraction(1, m)), len(guess) - 1
        assert mean == mean_risk_over_labelings(learner, inputs, n, (0, 1))
        assert mean == no_free_lunch_bound(inputs, n)
        law = no_free_lunch_law(learner, inputs, n, (0, 1))
        rules = (({x: learner(s)(x) for x in inputs}, p) for s, p in iid_samples(law, n))
        assert mean <= sum(p * bayes.risk(law, rule) for rule, p in rules) <= worst
