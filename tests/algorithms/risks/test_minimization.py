import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from algorithms import empirical_risk, erm, loss_table, zero_one_loss
from theorems.strategies import loss_tables, rationals


@given(st.lists(rationals() | st.integers(), min_size=1))
def test_empirical_risk_is_the_exact_mean(row):
    assert isinstance(empirical_risk(row), Fraction)
    assert empirical_risk(row) * len(row) == sum(row)


@given(loss_tables())
def test_erm_is_the_first_minimizer(table):
    best = erm(table)
    assert all(sum(row) > sum(table[best]) for row in table[:best])
    assert all(sum(row) >= sum(table[best]) for row in table[best:])


def test_loss_table_has_a_row_a_predictor_even_from_an_iterator():
    sample = zip([-1, 0, 2], [0, 1, 1], strict=True)
    table = loss_table([lambda x: 0, lambda x: int(x >= 0)], sample, zero_one_loss)
    assert table == [[0, 1, 1], [0, 0, 0]]


@pytest.mark.parametrize(
    ("table", "reason"),
    [([], "empty"), ([[]], "empty"), ([[1], [1, 2]], "ragged"), ([[math.nan], [0]], "NaN")],
)
def test_erm_refuses_a_bad_table(table, reason):
    with pytest.raises(ValueError, match=reason):
        erm(table)
