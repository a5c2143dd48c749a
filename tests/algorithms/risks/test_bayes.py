from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given

from algorithms import bayes_risk, bayes_rule, risk
from algorithms.risks.bayes import likelihood_rule, majority_rule, regression_function
from theorems.strategies import joint_laws

HALF = Fraction(1, 2)
laws = joint_laws("abc", range(3))


@given(laws)
def test_bayes_risk_is_the_least_error_of_any_rule(law):
    rules = [dict(zip("abc", labels, strict=True)) for labels in product(range(3), repeat=3)]
    errors = [sum(p for (x, y), p in law.items() if rule[x] != y) for rule in rules]
    assert [risk(law, rule) for rule in rules] == errors
    assert bayes_risk(law) == risk(law, bayes_rule(law)) == min(errors)


@given(laws)
def test_the_majority_rule_is_the_best_constant(law):
    assert len(set(majority_rule(law).values())) == 1
    assert risk(law, majority_rule(law)) == min(
        risk(law, dict.fromkeys("abc", y)) for y in range(3)
    )


@given(laws)
def test_the_likelihood_rule_is_the_bayes_rule_of_the_balanced_law(law):
    prior = {y: sum(p for (_, label), p in law.items() if label == y) for _, y in law}
    balanced = {(x, y): p / prior[y] / len(prior) for (x, y), p in law.items()}
    assert likelihood_rule(law) == bayes_rule(balanced)


@given(laws)
def test_the_regression_function_leaves_no_mean_residual_at_any_input(law):
    eta = regression_function(law)
    assert {sum(p * (y - eta[x]) for (x, y), p in law.items() if x == at) for at in eta} == {0}


def test_words_have_no_regression_function():
    with pytest.raises(ValueError, match="must be numbers"):
        regression_function({(0, "yes"): 1})


def test_ties_go_to_the_largest_label():
    assert bayes_rule({("a", -1): HALF, ("a", 1): HALF, ("b", -1): 0}) == {"a": 1, "b": 1}


def test_the_loss_takes_the_prediction_then_the_label():
    assert risk({(0, 1): HALF, (0, 2): HALF}, {0: 5}, lambda u, y: u - y) == Fraction(7, 2)


@pytest.mark.parametrize(
    ("law", "reason"), [({}, "sum to 1"), ({0: 1}, "pairs"), ({(1, 0): 1}, "no prediction at 1")]
)
def test_bad_input_is_refused(law, reason):
    with pytest.raises(ValueError, match=reason):
        risk(law, {0: 0})
