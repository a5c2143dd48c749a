import math
from fractions import Fraction

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from algorithms import exponential_loss, hinge_loss, logistic_loss, sign, square_loss


@given(st.fractions())
def test_hinge_and_square_are_exact(t):
    assert hinge_loss(t) == (abs(1 - t) + 1 - t) / 2
    assert square_loss(t) == 1 - 2 * t + t**2


@given(st.floats(-700, 700))
def test_exponential_and_logistic_match_mpmath(t):
    assert math.isclose(exponential_loss(t), mpmath.exp(-t), rel_tol=1e-14)
    assert math.isclose(logistic_loss(t), mpmath.log1p(mpmath.exp(-t)), rel_tol=1e-14)


def test_extreme_margins_do_not_overflow():
    assert (logistic_loss(-1e300), logistic_loss(1e300)) == (1e300, 0)
    assert (exponential_loss(-1000), exponential_loss(10**400)) == (math.inf, 0)


def test_the_sign_of_zero_is_one():
    assert [sign(t) for t in (Fraction(-1, 9), -0.0, 0, 3)] == [-1, 1, 1, 1]


@pytest.mark.parametrize("function", [sign, hinge_loss, square_loss, logistic_loss])
def test_nan_is_refused(function):
    with pytest.raises(ValueError, match="NaN"):
        function(math.nan)
