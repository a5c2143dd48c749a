from fractions import Fraction

import pytest
from hypothesis import find, given
from hypothesis import strategies as st

from theorems.refuter.rationals import rationals
from theorems.refuter.scalar.simplest import meant, simplest_between


@given(st.fractions(), st.fractions(min_value=0), st.data())
def test_rationals_respect_their_bounds(low, width, data):
    assert low <= data.draw(rationals(low, low + width)) <= low + width
    assert data.draw(rationals(low=low)) >= low
    assert data.draw(rationals(high=low)) <= low


def test_rationals_shrink_to_zero_one_and_a_half():
    assert find(rationals(), lambda x: True) == 0
    assert find(rationals(), lambda x: x != 0) == 1
    assert find(rationals(0, 1), lambda x: 0 < x < 1) == Fraction(1, 2)


def test_an_empty_interval_is_refused():
    with pytest.raises(ValueError, match="no number"):
        rationals(1, 0)


@given(st.fractions(-3, 3, max_denominator=40), st.fractions(0, 1, max_denominator=40))
def test_no_smaller_denominator_fits_than_the_simplest(low, width):
    found = simplest_between(low, low + width)
    assert low <= found <= low + width
    assert all((low + width) * q // 1 < low * q for q in range(1, found.denominator))


@given(st.fractions(-100, 100, max_denominator=10**6))
def test_a_float_stands_for_the_small_rational_that_it_came_from(value):
    assert meant(float(value)) == value
