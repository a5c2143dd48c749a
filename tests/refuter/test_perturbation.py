import pytest

from theorems.evaluation.judgement import Status, judge
from theorems.notation import read_block
from theorems.refuter import describe, refute

# Each holds with the first number. With the second, it fails only off the generated values.
NEARLY_TRUE = {
    "a probability": ("random X; given 0 <= X <= 1; claim E[(X - E[X])^3] <= {}", 0.0963, 0.0961),
    "a function's value": (
        "function f; random X; given 0 <= f(X) <= 1; claim E[f(X)*(1 - f(X))^2] <= {}",
        0.1482,
        0.148,
    ),
    "a member's value": (
        "finite class F; random Z; given 0 <= f(Z) <= 1 for f in F;"
        " claim sup(E[f(Z) - f(Z)^3], f in F) <= {}",
        0.385,
        0.384,
    ),
    "an error term": (
        "random X, Y; given 0 <= X <= 1, 0 <= Y, r > 0; claim E[Y + r*X^2*(1 - X)] <= E[Y] + {}*r",
        0.1482,
        0.147,
    ),
}


def statement(text, constant):
    return read_block(text.format(constant).replace("; ", "\n")).statement


@pytest.mark.parametrize("name", NEARLY_TRUE)
def test_a_constant_that_is_a_little_too_good_is_refuted(name):
    text, true, false = NEARLY_TRUE[name]
    found = refute(statement(text, false)).counterexample
    assert judge(statement(text, false), found.world).status == Status.FAILS
    assert judge(statement(text, true), found.world).status == Status.HOLDS


def test_the_counterexample_is_rounded():
    kurtosis = statement("random X; given 0 <= X <= 1; claim E[(X - E[X])^4] <= {}", 0.083)
    shown = describe(kurtosis, refute(kurtosis).counterexample.world)["X"]
    assert shown.count("with probability") == 2 and len(shown) < 60


def test_the_sharp_constant_is_not_refuted():
    text, true, _ = NEARLY_TRUE["a probability"]
    assert refute(statement(text, true)).counterexample is None
