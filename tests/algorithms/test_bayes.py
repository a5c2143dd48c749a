from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from algorithms import bayes_risk, bayes_rule, risk

HALF = Fraction(1, 2)
laws = st.lists(st.tuples(st.sampled_from("abc"), st.integers(0, 2)), min_size=1).map(
    lambda pairs: {pair: Fraction(pairs.count(pair), len(pairs)) for pair in pairs}
)


@given(laws)
def test_bayes_risk_is_the_least_error_of_any_rule(law):
    rules = [dict(zip("abc", labels, strict=True)) for labels in product(range(3), repeat=3)]
    errors = [sum(p for (x, y), p in law.items() if rule[x] != y) for rule in rules]
    assert [risk(law, rule) for rule in rules] == errors
    assert bayes_risk(law) == risk(law, bayes_rule(law)) == min(errors)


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
