"""From Hoeffding's lemma to the guarantee of empirical risk minimization."""

from hypothesis import given

import algorithms
from theorems import library

lemma = library.get("hoeffding-lemma")
inequality = library.get("hoeffding")
one_model = library.get("fixed-model-deviation")
all_models = library.get("finite-class-deviation")
excess_risk = library.get("erm-uniform-deviation")
bound = library.get("finite-class-erm")


@given(lemma.cases)
def test_a_bounded_variable_has_gaussian_exponential_moments(case):
    lemma.assert_holds(case)


@given(inequality.cases)
def test_a_sum_of_bounded_variables_has_gaussian_tails(case):
    inequality.assert_holds(case)


@given(one_model.cases)
def test_the_empirical_risk_of_a_fixed_model_is_near_its_risk(case):
    one_model.assert_holds(case, empirical_risk=algorithms.empirical_risk)


@given(all_models.cases)
def test_the_empirical_risks_of_a_finite_class_are_all_near_their_risks(case):
    all_models.assert_holds(case, empirical_risk=algorithms.empirical_risk)


@given(excess_risk.cases)
def test_erm_loses_at_most_twice_the_uniform_deviation(case):
    excess_risk.assert_holds(case, erm=algorithms.erm)


@given(bound.cases)
def test_erm_generalizes(case):
    bound.assert_holds(case, erm=algorithms.erm)
