"""Arb answers False where it cannot decide. None of that may pass for an answer."""

import pytest
from flint import arb, fmpq

from theorems import numbers
from theorems.numbers import Undecided, Undefined
from theorems.terms.functions import functions

NAN, AROUND_ZERO = arb("nan"), arb(0, 1)


@pytest.mark.parametrize("value", [NAN, AROUND_ZERO, arb(0).union(arb(1))])
@pytest.mark.parametrize("name", ["sign", "log", "sqrt", "floor", "factorial"])
def test_an_unclear_ball_is_undecided_and_not_undefined(name, value):
    with pytest.raises(Undecided):
        functions()[name].exact(value)


@pytest.mark.parametrize("pair", [(NAN, fmpq(1)), (fmpq(1), NAN)])
def test_a_maximum_does_not_drop_a_nan(pair):
    with pytest.raises(Undecided):
        numbers.maximum(*pair)


def test_a_ball_around_zero_has_a_square():
    square = numbers.power(AROUND_ZERO, fmpq(2))
    assert square.is_finite() and square.contains(0) and square.contains(1)


def test_a_ball_is_not_equal_to_itself():
    with pytest.raises(Undecided):
        numbers.compare(arb.pi(), arb.pi())


@pytest.mark.parametrize(("base", "exponent"), [(0, -2), (0, fmpq(-1, 2)), (-1, fmpq(1, 2))])
def test_a_power_outside_its_domain_is_undefined(base, exponent):
    with pytest.raises(Undefined):
        numbers.power(fmpq(base), fmpq(exponent))


def test_a_rational_result_stays_rational_until_it_is_too_long():
    assert numbers.power(fmpq(8, 27), fmpq(-2, 3)) == fmpq(9, 4)
    assert isinstance(numbers.power(fmpq(3), fmpq(10**8)), arb)
