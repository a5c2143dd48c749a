from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from algorithms.risks.learners import (
    expected_risk,
    learner_risk_law,
    memorize,
    one_nearest_neighbor,
)

samples = st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=1)
NOISY = {(0, -1): Fraction(1, 4), (0, 1): Fraction(3, 4)}


@given(samples)
def test_memorizing_makes_the_fewest_training_errors(sample):
    fewest = min(sum(g[x] != y for x, y in sample) for g in product(range(3), repeat=3))
    assert sum(memorize(sample)(x) != y for x, y in sample) == fewest


def test_memorizing_breaks_ties_upward_and_has_a_default():
    g = memorize([("a", 0), ("a", 2), ("a", 1)], default=7)
    assert (g("a"), g("b")) == (2, 7)


def test_the_first_of_the_nearest_neighbors_answers():
    assert list(map(one_nearest_neighbor([(4, "b"), (0, "a")]), range(5))) == list("aabbb")
    with pytest.raises(ValueError, match="empty"):
        one_nearest_neighbor([])


@pytest.mark.parametrize("n", [1, 2, 5])
def test_one_neighbor_has_the_risk_two_p_q_at_one_input(n):
    assert expected_risk(one_nearest_neighbor, NOISY, n) == Fraction(3, 8)


@pytest.mark.parametrize("ordered", [True, False])
def test_a_vote_of_three_follows_the_binomial_law(ordered):
    wrong = Fraction(1 + 3 * 3, 4**3)
    risks = learner_risk_law(memorize, NOISY, 3, ordered=ordered)
    assert risks == {Fraction(1, 4): 1 - wrong, Fraction(3, 4): wrong}
