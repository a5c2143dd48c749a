import pytest
from hypothesis import find, given
from hypothesis import strategies as st

from theorems.refuter.rationals import integers
from theorems.refuter.scalar.simplest import meant, simplest_between


@given(st.integers(-(10**9), 10**9), st.integers(0, 10**12), st.data())
def test_integers_respect_their_bounds(low, width, data):
    assert low <= data.draw(integers(low, low + width)) <= low + width


@pytest.mark.parametrize("wanted", [-150, -1, 0, 101, 120])
def test_integers_reach_each_part_of_a_wide_range(wanted):
    assert find(integers(-150, 120), lambda k: k == wanted) == wanted


@given(st.fractions(-3, 3, max_denominator=40), st.fractions(0, 1, max_denominator=40))
def test_no_smaller_denominator_fits_than_the_simplest(low, width):
    found = simplest_between(low, low + width)
    assert low <= found <= low + width
    assert all((low + width) * q // 1 < low * q for q in range(1, found.denominator))


@given(st.fractions(-100, 100, max_denominator=10**6))
def test_a_float_stands_for_the_small_rational_that_it_came_from(value):
    assert meant(float(value)) == value
