from fractions import Fraction
from itertools import product

import pytest

from algorithms import bayes_risk
from algorithms.risks.bayes_risk_estimation import (
    bayes_risk_estimation_bound,
    bayes_risk_estimation_error,
    misleading_law,
)


@pytest.mark.parametrize(("k", "n"), [(1, 1), (2, 3), (4, 3)])
def test_the_bound_counts_the_samples_without_a_repeat(k, n):
    distinct = sum(len(set(sample)) == n for sample in product(range(k), repeat=n))
    assert bayes_risk_estimation_bound(k, n) == Fraction(distinct, k**n) / 4


@pytest.mark.parametrize("estimate", [0, Fraction(1, 2)])
def test_a_constant_estimate_meets_the_other_kind_of_law(estimate):
    law = misleading_law(lambda _: estimate, 3, 2)
    assert bayes_risk(law) == Fraction(1, 2) - estimate
    assert bayes_risk_estimation_error(lambda _: estimate, law, 2) == Fraction(1, 2)


@pytest.mark.parametrize(("k", "n", "reason"), [(0, 1, "inputs"), (8, 8, "pass the limit")])
def test_bad_sizes_are_refused(k, n, reason):
    with pytest.raises(ValueError, match=reason):
        misleading_law(len, k, n)
