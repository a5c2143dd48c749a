"""The search tries infinite laws where finite ones cannot tell."""

import pytest

from theorems.checking.known import within
from theorems.notation import read_block
from theorems.refuter import describe, refute


def read(text):
    return read_block(text.replace("; ", "\n"))


@pytest.mark.parametrize(
    ("text", "law"),
    [
        ("random X; claim E[X^2] < oo", "Pareto with index 1 (above x with probability 1/x, "),
        ("random X; given E[abs(X)] < oo; claim E[X^2] < oo", "Pareto with index 2 ("),
        ("random X; given E[X] == 0; claim Var[X] < oo", "Pareto with index 2, less 2 ("),
        ("random X; given p >= 1, E[X^p] < oo; claim E[X^(p + 1)] < oo", "Pareto"),
        ("random X; given E[X^4] < oo; claim E[exp(t*X)] < oo for t", "Geometric"),
        ("random X; given 0 < X <= 1; claim E[1/X] < oo", "Uniform"),
        ("random X; given if(c > 0, E[X^2], 0) < oo; claim E[X^2] < oo", "Pareto"),
        ("iid X, Y; claim P(X == Y) > 0", "Uniform"),
    ],
)
def test_a_false_claim_is_refuted_by_a_named_law(text, law):
    statement = read(text).statement
    case = refute(statement, examples=5).counterexample
    assert describe(statement, case.world)["X"].startswith(law)


@pytest.mark.parametrize(
    "text",
    [
        "random X; given E[X^2] < oo; claim E[X] < oo",
        "random X; given Var[X] <= 100; claim E[X^2] < oo",
        "random X; claim E[X] < oo and E[X^2] >= 0",
        # The claim takes the mean to be finite for every t, and not only for the t that is tried.
        "random X; claim E[X^2] < oo and E[abs(X)^t] >= 0 for t in [0, 3]",
        "random X; show E[X^4] >= 0; claim E[X^2] < oo",
        "random X; show E[X^4]*c^2 >= 0; claim E[X^2] < oo",
    ],
)
def test_a_law_with_an_infinite_mean_that_is_taken_as_finite_is_no_counterexample(text):
    block = read(text)
    report = refute(within(block, block.steps[0].statement), examples=5)
    assert report.cases
    assert report.counterexample is None


def test_no_case_is_informative_about_a_mean_without_a_closed_form():
    report = refute(read("random X; claim E[log(1 + X^2)] < oo").statement, examples=5)
    assert (report.counterexample, report.informative) == (None, 0)
