import math
from fractions import Fraction

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from algorithms import exponential_loss, hinge_loss, logistic_loss, sign, square_loss
from algorithms.losses import (
    absolute_error,
    insensitive_loss,
    log_loss,
    squared_error,
    squared_norm_error,
)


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


@given(st.fractions(), st.fractions(), st.fractions(min_value=0))
def test_regression_losses_are_exact(u, y, eps):
    assert (absolute_error(u, y), squared_error(u, y)) == (abs(u - y), (u - y) ** 2)
    assert insensitive_loss(u, y, eps) == max(0, u - y - eps, y - u - eps)
    assert squared_norm_error([u, 3], [y, 1]) == (u - y) ** 2 + 4


def test_the_log_loss_takes_any_mass():
    assert (log_loss(0), log_loss(1), log_loss(2.0)) == (math.inf, 0, -math.log(2))
    assert log_loss(Fraction(1, 10**400)) == pytest.approx(400 * math.log(10))


@pytest.mark.parametrize(
    ("loss", "arguments", "reason"),
    [
        (squared_error, (math.nan, 0), "NaN"),
        (squared_norm_error, ([1], [1, 2]), "coordinates"),
        (insensitive_loss, (0, 0, -1), "eps"),
        (log_loss, (-1,), "at least 0"),
    ],
)
def test_bad_arguments_are_refused(loss, arguments, reason):
    with pytest.raises(ValueError, match=reason):
        loss(*arguments)
