import math
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from algorithms import intervals, thresholds
from algorithms.capacity.halfspaces import halfspace_traces
from algorithms.capacity.minimizers import erm_halfplane, erm_interval, erm_stump, erm_threshold


def samples(dimension, count=150):
    """Small grids, so that points repeat, tie and line up."""
    random = Random(dimension)
    for _ in range(count):
        n = random.randint(1, 7)
        points = [
            [Fraction(random.randint(-3, 3), 2) for _ in range(dimension or 1)] for _ in range(n)
        ]
        sample = [(x if dimension else x[0], random.choice((-1, 1))) for x in points]
        yield sample, random.choice([None, [Fraction(random.randint(0, 5), 3) for _ in points]])


def cost(answers, sample, weights):
    weighted = zip(answers, sample, weights or [1] * len(sample), strict=True)
    return sum(weight for answer, (_, y), weight in weighted if (answer == 1) != (y == 1))


def stumps(points):
    rows = [row for column in zip(*points, strict=True) for row in thresholds(column)]
    return rows + [[1 - value for value in row] for row in rows]


def two_intervals(points):
    return [list(map(max, a, b)) for a, b in product(intervals(points), repeat=2)]


@pytest.mark.parametrize(
    ("minimizer", "dimension", "table"),
    [
        (erm_threshold, 0, thresholds),
        (erm_interval, 0, intervals),
        (lambda *data: erm_interval(*data, pieces=2), 0, two_intervals),
        (erm_stump, 3, stumps),
        (erm_halfplane, 2, halfspace_traces),
    ],
)
def test_the_rule_is_in_the_class_and_no_member_is_better(minimizer, dimension, table):
    for sample, weights in samples(dimension):
        rule, rows = minimizer(sample, weights), table([x for x, _ in sample])
        answers = tuple(int(rule(x) == 1) for x, _ in sample)
        assert answers in set(map(tuple, rows))
        assert cost(answers, sample, weights) == min(cost(row, sample, weights) for row in rows)


def test_a_half_plane_separates_floats_that_are_nearly_collinear():
    sample = [((0.0, 0.0), -1), ((0.1, 0.1 + 2**-55), 1), ((0.3, 0.3), -1)]
    rule = erm_halfplane(sample)
    assert [rule(x) for x, _ in sample] == [-1, 1, -1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: erm_threshold([]), "empty"),
        (lambda: erm_threshold([(1, 0)]), "-1 or 1"),
        (lambda: erm_threshold([(math.nan, 1)]), "NaN"),
        (lambda: erm_interval([(math.inf, 1)]), "finite"),
        (lambda: erm_interval([(1, 1)], [-1]), "weights"),
        (lambda: erm_interval([(1, 1)], pieces=0), "pieces"),
        (lambda: erm_stump([((1, 2), 1), ((1,), 1)]), "ragged"),
        (lambda: erm_halfplane([((1, 2, 3), 1)]), "two coordinates"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
