import math
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from algorithms import growth, intervals, shatters, thresholds, traces, vc_dimension
from algorithms.capacity import shattering
from algorithms.capacity.shattering import escaping_classifier, missing_trace, zero_one_loss_class
from theorems.strategies import classes

families = classes(points=(1, 4))
reals = st.lists(st.integers(-3, 3), max_size=7)


@given(families, st.integers(0, 5))
def test_growth_is_the_most_traces_over_all_tuples(family, n):
    tuples = product(range(len(family[0])), repeat=n)
    assert growth(family, n) == max(len({tuple(f[z] for z in zs) for f in family}) for zs in tuples)


@given(families)
def test_vc_dimension_is_the_longest_shattered_tuple(family):
    m = len(family[0])
    tuples = [zs for n in range(m + 1) for zs in product(range(m), repeat=n)]
    assert vc_dimension(family) == max(len(zs) for zs in tuples if shatters(family, zs))


def test_traces_keep_order_and_repeats():
    assert traces([[0, 1], [1, 1]], [1, 0, 0]) == {(1, 0, 0), (1, 1, 1)}


@given(reals)
def test_thresholds_and_intervals_list_each_function_once(points):
    grid = range(-4, 5)
    assert sorted(thresholds(points)) == sorted({tuple(x >= t for x in points) for t in grid})
    assert sorted(intervals(points)) == sorted(
        {tuple(a <= x <= b for x in points) for a in grid for b in grid}
    )


@pytest.mark.parametrize("n", range(8))
def test_thresholds_and_intervals_have_their_known_growth(n):
    assert growth(thresholds(range(7)), n) == n + 1
    assert growth(intervals(range(7)), n) == 1 + n * (n + 1) // 2


def test_a_search_beyond_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(shattering, "MAX_TRACES", 1000)
    with pytest.raises(ValueError, match="limit"):
        vc_dimension(intervals(range(10)))


@pytest.mark.parametrize(
    ("function", "arguments", "reason"),
    [
        (vc_dimension, [[]], "empty"),
        (vc_dimension, [[[0, 2]]], "0 and 1"),
        (growth, [[[0], [0, 1]], 1], "ragged"),
        (growth, [[[0]], -1], ">= 0"),
        (traces, [[[0]], [-1]], "column index"),
        (shatters, [[[0]], [1]], "column index"),
        (thresholds, [[math.nan]], "NaN"),
    ],
)
def test_bad_input_is_refused(function, arguments, reason):
    with pytest.raises(ValueError, match=reason):
        function(*arguments)


def test_a_missing_trace_is_the_first_that_no_member_gives():
    assert missing_trace(intervals(range(4)), [0, 1, 3]) == (1, 0, 1)
    assert missing_trace(intervals(range(4)), [0, 3]) is None


def test_a_loss_class_has_a_column_for_each_point_and_label():
    assert zero_one_loss_class([[0, 1], [1, 1]]) == [(0, 1, 1, 0), (1, 0, 1, 0)]


def test_an_escaping_classifier_defeats_each_family_on_its_own_points():
    families = [thresholds(range(6)), intervals(range(6))]
    assert escaping_classifier(families) == (1, 0, 1, 0, 1, 0)
    with pytest.raises(ValueError, match="need 8 points, and have 6"):
        escaping_classifier([*families, families[1]])
    with pytest.raises(ValueError, match="same points"):
        escaping_classifier([[[0]], [[0, 1]]])
