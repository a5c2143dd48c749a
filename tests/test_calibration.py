"""A small excess of surrogate risk forces a small excess of error."""

from hypothesis import given

import algorithms
from theorems import library

examples = library.get("calibrated-examples")
psi = library.get("psi-inequality")


@given(examples.cases)
def test_four_convex_losses_are_calibrated(case):
    examples.assert_holds(
        case,
        hinge_loss=algorithms.hinge_loss,
        exponential_loss=algorithms.exponential_loss,
        square_loss=algorithms.square_loss,
        logistic_loss=algorithms.logistic_loss,
        conditional_minimizer=algorithms.conditional_minimizer,
    )


@given(psi.cases)
def test_the_surrogate_risk_of_a_score_bounds_its_error(case):
    psi.assert_holds(
        case, bayes_rule=algorithms.bayes_rule, svm=algorithms.SVM, adaboost=algorithms.AdaBoost
    )
