import math
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from algorithms.risks.densities import frequencies, log_loss_risk, sample_likelihood


@given(st.lists(st.sampled_from("abc"), min_size=1, max_size=4))
def test_frequencies_are_the_likeliest_masses_on_a_grid_that_holds_them(sample):
    counts = [c for c in product(range(13), repeat=2) if sum(c) <= 12]
    grid = [frequencies("a" * a + "b" * b + "c" * (12 - a - b)) for a, b in counts]
    assert frequencies(sample) == max(grid, key=lambda q: sample_likelihood(q, sample))


def test_the_risk_of_a_uniform_guess_is_the_log_of_its_size():
    assert log_loss_risk(frequencies("aab"), frequencies("abcde")) == pytest.approx(math.log(5))


def test_only_a_missed_outcome_that_can_occur_costs_infinity():
    assert log_loss_risk(frequencies("ab"), {"a": 1}) == math.inf
    assert log_loss_risk({"a": 1, "b": 0}, {"a": 1}) == 0


def test_bad_input_is_refused():
    with pytest.raises(ValueError, match="mass function must sum to 1"):
        log_loss_risk({"a": 1}, {"a": 1, "b": Fraction(1, 2)})
    with pytest.raises(ValueError, match="empty"):
        frequencies([])
