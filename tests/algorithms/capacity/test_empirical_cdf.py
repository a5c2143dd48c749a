import math
from fractions import Fraction
from itertools import product

import pytest

from algorithms import thresholds, uniform_deviation
from algorithms.capacity.empirical_cdf import cdf_deviation_tail


@pytest.mark.parametrize("n", [1, 2, 4])
@pytest.mark.parametrize("law", ["1", "1/2 1/2", "1/6 0 1/2 1/3"])
def test_the_tail_is_that_of_all_samples(law, n):
    weights = [Fraction(weight) for weight in law.split()]
    rows = thresholds(range(len(weights)))
    outcomes = [
        (uniform_deviation(rows, weights, sample), math.prod(weights[z] for z in sample))
        for sample in product(range(len(weights)), repeat=n)
    ]
    for eps in (Fraction(k, 12) for k in range(-1, 13)):
        assert cdf_deviation_tail(weights, n, eps) == sum(p for gap, p in outcomes if gap > eps)


@pytest.mark.parametrize(
    ("weights", "n", "message"), [([1, 1], 2, "sum to 1"), ([1], 0, ">= 1"), ([1], 10**4, "limit")]
)
def test_bad_input_is_refused(weights, n, message):
    with pytest.raises(ValueError, match=message):
        cdf_deviation_tail(weights, n, Fraction(1, 2))
