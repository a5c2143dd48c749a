from fractions import Fraction
from itertools import product
from random import Random

import pytest

from algorithms import bayes_risk
from algorithms.risks.learners import expected_risk, memorize
from algorithms.risks.no_free_lunch import (
    mean_risk_over_labelings,
    no_free_lunch_bound,
    no_free_lunch_law,
)


def uniform(k):
    return dict.fromkeys(range(k), Fraction(1, k))


@pytest.mark.parametrize(("seed", "n"), list(product(range(6), range(3))))
def test_the_law_is_as_bad_as_the_mean_of_all_labelings(seed, n):
    def learner(sample):
        return lambda x: Random(f"{seed} {list(sample)} {x}").choice([-1, 1])

    inputs = {"a": Fraction(1, 2), "b": Fraction(1, 3), "c": Fraction(1, 6)}
    risks = [
        expected_risk(learner, {(x, y): inputs[x] for x, y in zip("abc", b, strict=True)}, n)
        for b in product((-1, 1), repeat=3)
    ]
    mean, law = mean_risk_over_labelings(learner, inputs, n), no_free_lunch_law(learner, inputs, n)
    assert expected_risk(learner, law, n) >= mean == sum(risks) / 8
    assert mean >= no_free_lunch_bound(inputs, n) and bayes_risk(law) == 0


def test_memorizing_attains_the_bound():
    bound = Fraction(4, 5) ** 3 / 2
    assert mean_risk_over_labelings(memorize, uniform(5), 3) == bound
    assert no_free_lunch_bound(uniform(5), 3) == bound


def test_the_labelings_are_not_listed():
    law = no_free_lunch_law(memorize, uniform(40), 1, labels=(0, 1))
    assert expected_risk(memorize, law, 1) == Fraction(39, 40)


@pytest.mark.parametrize(
    ("n", "labels", "reason"),
    [
        (9, (-1, 1), "pass the limit"),
        (-1, (-1, 1), "sample size"),
        (1, (1, 1), "two different"),
        (1, ("a", "b"), "predicts 1"),
    ],
)
def test_bad_input_is_refused(n, labels, reason):
    with pytest.raises(ValueError, match=reason):
        no_free_lunch_law(memorize, uniform(3), n, labels)
