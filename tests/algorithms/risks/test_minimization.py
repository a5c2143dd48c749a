import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from algorithms import empirical_risk, erm, loss_table, zero_one_loss

losses = st.fractions(0, 1, max_denominator=3)
tables = st.integers(1, 4).flatmap(
    lambda n: st.lists(st.lists(losses, min_size=n, max_size=n), min_size=1, max_size=6)
)


@given(st.lists(losses | st.integers(), min_size=1))
def test_empirical_risk_is_the_exact_mean(row):
    assert isinstance(empirical_risk(row), Fraction)
    assert empirical_risk(row) * len(row) == sum(row)


@given(tables)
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
