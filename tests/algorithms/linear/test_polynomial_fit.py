import math
import statistics

import pytest
from hypothesis import given
from hypothesis import strategies as st

from algorithms.linear.polynomial_fit import fit_polynomial, noisy_sine, polynomial_error

samples = st.lists(st.tuples(st.integers(-4, 4), st.integers(-9, 9)), min_size=1, max_size=8)


@given(samples, st.integers(0, 6))
def test_the_fit_solves_the_normal_equations_with_the_lowest_degree(sample, degree):
    fit = fit_polynomial(sample, degree)
    residuals = [(x, y - sum(c * x**j for j, c in enumerate(fit))) for x, y in sample]
    assert [sum(r * x**j for x, r in residuals) for j in range(len(fit))] == [0] * (degree + 1)
    assert not any(fit[len(dict(sample)) :])
    assert polynomial_error(fit, sample) * len(sample) == sum(r * r for _, r in residuals)


def test_the_noisy_sine_is_seeded_and_has_its_spread():
    sample = noisy_sine(range(2000), seed=1)
    assert sample == noisy_sine(range(2000), seed=1) != noisy_sine(range(2000), seed=2)
    spread = math.sqrt(statistics.fmean((y - math.sin(x)) ** 2 for x, y in sample))
    assert spread == pytest.approx(0.2, abs=0.02)


@pytest.mark.parametrize(
    ("sample", "degree", "reason"),
    [([], 1, "empty"), ([(0, 0)], -1, "degree"), ([(0, math.nan)], 1, "finite"), ([1], 1, "pairs")],
)
def test_bad_input_is_refused(sample, degree, reason):
    with pytest.raises(ValueError, match=reason):
        fit_polynomial(sample, degree)
