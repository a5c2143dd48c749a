import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from algorithms import (
    conditional_minimizer,
    conditional_risk,
    exponential_loss,
    hinge_loss,
    hinge_minimizer,
    logistic_loss,
    square_loss,
)

probabilities = st.fractions(0, 1, max_denominator=1000)
LEAST_RISKS = [
    (hinge_loss, lambda p: 2 * min(p, 1 - p)),
    (square_loss, lambda p: 4 * p * (1 - p)),
    (exponential_loss, lambda p: 2 * math.sqrt(p * (1 - p))),
    (logistic_loss, lambda p: -sum(q * math.log(q) for q in (p, 1 - p) if q)),
]


@pytest.mark.parametrize(("loss", "least"), LEAST_RISKS)
@given(p=probabilities)
def test_closed_form_and_search_both_reach_the_least_risk(loss, least, p):
    for form in (loss, lambda t: loss(t)):
        score = conditional_minimizer(form, p)
        assert conditional_risk(loss, score, p) == pytest.approx(float(least(p)), abs=1e-10)


@given(probabilities)
def test_hinge_minimizer_is_exact(p):
    assert hinge_minimizer(p) == (1 if p >= Fraction(1, 2) else -1)
    assert conditional_risk(hinge_loss, hinge_minimizer(p), p) == 2 * min(p, 1 - p)


@pytest.mark.parametrize("loss", [exponential_loss, logistic_loss, lambda t: -t])
def test_an_infimum_not_attained_gives_an_infinite_score(loss):
    assert [conditional_minimizer(loss, p) for p in (0, 1)] == [-math.inf, math.inf]


def test_log_odds_survive_probabilities_that_floats_cannot_hold():
    tiny = Fraction(1, 10**400)
    assert conditional_minimizer(logistic_loss, tiny) == pytest.approx(-400 * math.log(10))
    assert conditional_minimizer(logistic_loss, Fraction(1, 2) - Fraction(1, 10**30)) < 0


def test_the_search_finds_a_distant_minimizer():
    assert conditional_minimizer(lambda t: (1e6 - t) ** 2, 0.75) == pytest.approx(5e5)


@pytest.mark.parametrize("p", [-1, 1.5, math.nan])
def test_p_must_be_a_probability(p):
    with pytest.raises(ValueError, match="probability"):
        conditional_minimizer(square_loss, p)
