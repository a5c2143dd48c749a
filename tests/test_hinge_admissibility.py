"""Minimizing the hinge loss at one input gives the Bayes label."""

from hypothesis import given

import algorithms
from theorems import library

loss = library.get("hinge-loss")
risk = library.get("hinge-conditional-risk")
admissibility = library.get("hinge-admissibility")


@given(loss.cases)
def test_the_hinge_loss_is_convex_lipschitz_and_above_the_mistakes(case):
    loss.assert_holds(case, hinge_loss=algorithms.hinge_loss)


@given(risk.cases)
def test_the_conditional_risk_is_least_at_the_bayes_label(case):
    risk.assert_holds(case, conditional_risk=algorithms.conditional_risk)


@given(admissibility.cases)
def test_a_score_of_the_wrong_sign_is_never_a_minimizer(case):
    admissibility.assert_holds(case, conditional_minimizer=algorithms.conditional_minimizer)
