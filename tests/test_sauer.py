"""A finite VC dimension makes the growth function polynomial."""

from hypothesis import given

import algorithms
from theorems import library

sauer = library.get("sauer")
polynomial = library.get("sauer-polynomial")
exponential = library.get("sauer-exponential")


@given(sauer.cases)
def test_growth_is_at_most_the_binomial_sum(case):
    sauer.assert_holds(
        case,
        traces=algorithms.traces,
        growth=algorithms.growth,
        vc_dimension=algorithms.vc_dimension,
        thresholds=algorithms.thresholds,
        intervals=algorithms.intervals,
    )


@given(polynomial.cases)
def test_growth_is_at_most_a_polynomial_of_degree_d(case):
    polynomial.assert_holds(case, growth=algorithms.growth)


@given(exponential.cases)
def test_growth_is_at_most_en_over_d_to_the_d(case):
    exponential.assert_holds(case, growth=algorithms.growth)
