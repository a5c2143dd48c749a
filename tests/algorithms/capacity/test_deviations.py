import math
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from algorithms import ghost_deviation, rademacher_average, rademacher_deviation, uniform_deviation
from theorems.strategies import real_classes

tables = real_classes(points=3, functions=(1, 3), low=-3, high=3)
columns = st.integers(0, 2)
samples = st.lists(columns, min_size=1, max_size=5)


@given(tables, samples, samples)
def test_uniform_deviation_matches_its_definition(values, sample, population):
    weights = [Fraction(population.count(z), len(population)) for z in range(3)]
    excess = [Fraction(sample.count(z), len(sample)) - weights[z] for z in range(3)]
    expected = max(abs(sum(excess[z] * f[z] for z in range(3))) for f in values)
    assert uniform_deviation(values, weights, sample) == expected


@given(tables, st.lists(st.tuples(columns, columns), min_size=1))
def test_ghost_deviation_matches_its_definition(values, pairs):
    sample, ghost = zip(*pairs, strict=True)
    total = max(abs(sum(f[z] - f[w] for z, w in pairs)) for f in values)
    assert ghost_deviation(values, sample, ghost) == Fraction(total, len(pairs))


@given(tables, samples)
def test_rademacher_average_is_the_mean_over_all_signs(values, sample):
    n = len(sample)
    deviations = []
    for signs in product([-1, 1], repeat=n):
        total = max(abs(sum(signs[i] * f[sample[i]] for i in range(n))) for f in values)
        deviations.append(Fraction(total, n))
        assert rademacher_deviation(values, sample, signs) == deviations[-1]
    assert rademacher_average(values, sample) == sum(deviations) / 2**n


def test_a_long_sample_of_one_point_gives_the_mean_distance_of_a_random_walk():
    assert rademacher_average([[1]], [0] * 100) == Fraction(math.comb(100, 50), 2**100)


def test_float_weights_may_miss_one_by_rounding():
    assert uniform_deviation([[1] + [0] * 9], [0.1] * 10, [0]) == pytest.approx(0.9)


@pytest.mark.parametrize(
    ("function", "arguments", "reason"),
    [
        (uniform_deviation, [[[0, 1]], [1, 1], [0]], "sum to 1"),
        (uniform_deviation, [[[0, 1]], [2, -1], [0]], "nonnegative"),
        (uniform_deviation, [[[0, 1]], [1], [0]], "2 columns"),
        (uniform_deviation, [[[0]], [1], []], "empty"),
        (uniform_deviation, [[[math.inf]], [1], [0]], "finite"),
        (ghost_deviation, [[[0]], [0], [0, 0]], "ghost has 2"),
        (ghost_deviation, [[[0]], [0], [1]], "column index"),
        (rademacher_deviation, [[[0]], [0], [0]], "-1 or 1"),
        (rademacher_average, [[[0] * 17], range(17)], "limit"),
    ],
)
def test_bad_input_is_refused(function, arguments, reason):
    with pytest.raises(ValueError, match=reason):
        function(*arguments)
