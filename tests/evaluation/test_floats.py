import math
from fractions import Fraction

import pytest
from flint import arb

from theorems.evaluation.exact import value_of
from theorems.evaluation.floats import Meter, compile_condition, compile_float, compile_precise
from theorems.evaluation.world import World
from theorems.kernel import Refused
from theorems.notation import read_block
from theorems.terms.term import Symbol
from theorems.theories.reals.enclosure import enclose

X = [Symbol("x")]


def statement(text):
    return read_block(f"claim {text} <= 0").statement


def term(text):
    return statement(text).conclusions[0].args[0]


def condition(text):
    return term(f"indicator({text})").args[0]


@pytest.mark.parametrize("x", [-2, 0, 0.5, 3])
@pytest.mark.parametrize(
    "text",
    [
        "exp(x) - log(1 + x^2)*sqrt(abs(x)) + pi/e",
        "sin(x) + cos(x)*sinh(x) - cosh(x)/(2 + tanh(x))",
        "sign(x) + floor(x) + 2*ceil(x) + max(x, 1)*min(x, 2) + x^0 + x^3",
        "sum(sum(i*x + j^2, j, 1, i), i, 1, 4) + prod(x + i, i, 1, 3) + sum(i, i, 5, 1)",
        "sup(x*i, i in 1..3) + 2*inf(x*i, i in 1..3)",
        "factorial(2*x + 4) + binomial(7, 2*x)",
        "if(x > 0, log(x), 7) + indicator(x <= 0 or log(x) > 0)",
    ],
)
def test_approximate_values_agree_with_exact_ones(text, x):
    exact = pytest.approx(float(value_of(term(text), statement(text), World({"x": Fraction(x)}))))
    assert compile_float(term(text), X)([x]) == exact
    assert float(compile_precise(term(text), X)([x])) == exact


@pytest.mark.parametrize(
    "text",
    [
        "exp(x) - x*x*x*x*x/3 + 1 + x + pi",
        "sum(prod(x + j, j, 1, i), i, 0, 3) + sum(x, i, 2, 1)",
        "sup(x*i - i^2, i in -1..3) + max(x, 1)",
    ],
)
def test_the_kernel_encloses_the_value_that_a_world_gives(text):
    exact = value_of(term(text), statement(text), World({"x": Fraction(1, 2)}))
    enclosure = arb(enclose(term(text), {X[0](): arb(0.5, 1e-9)}))
    assert enclosure.contains(arb(exact)) and enclosure.rad() < 1e-6


@pytest.mark.parametrize(
    "text", ["if(x > 0, 1, 2)", "indicator(x > 0)", "sup(x*t, t in [0, 1])", "sup(x, i in 1..0)"]
)
def test_the_kernel_encloses_no_condition_and_no_infinite_or_empty_set(text):
    with pytest.raises(Refused):
        enclose(term(text), {X[0](): arb(1)})


@pytest.mark.parametrize(
    "text",
    [
        "1/(x + 1)",
        "log(x + 1)",
        "sqrt(x)^0",
        "x^(1/2)",
        "(x + 1)^(-2)",
        "max(1, log(x))",
        "factorial(x)",
        "binomial(3, x/2)",
        "indicator(log(x) > 0)",
        "sum(sum(x, j, 1, 1000), i, 1, 1000)",
    ],
)
def test_what_is_undefined_or_too_long_is_nan(text):
    assert math.isnan(compile_float(term(text), X)([-1.0]))
    assert compile_precise(term(text), X)([-1.0]).is_nan()


def test_precise_values_survive_overflow_and_cancellation():
    assert math.isnan(compile_float(term("log(exp(x))"), X)([1000.0]))
    assert float(compile_precise(term("log(exp(x))"), X)([1000.0])) == pytest.approx(1000)
    assert float(compile_precise(term("(exp(x) - 1 - x)/x^2"), X)([1e-15])) == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("text", "truth"),
    [
        ("log(x) > 0", None),
        ("not log(x) > 0", None),
        ("log(x) > 0 or x < 0", True),
        ("log(x) > 0 and x > 0", False),
        ("log(x) > 0 and x < 0", None),
        ("x != -1", False),
    ],
)
def test_conditions_are_strong_kleene(text, truth):
    assert compile_condition(condition(text), X)([-1.0]) is truth


def test_a_tolerance_makes_close_sides_equal():
    assert compile_condition(condition("x + 0.2 == 0.3"), X)([0.1]) is False
    assert compile_condition(condition("x + 0.2 == 0.3"), X, tolerance=1e-15)([0.1]) is True


def test_a_meter_counts_the_work_in_sums():
    meter = Meter()
    compile_float(term("sum(i*x, i, 1, 100)"), X, meter)([1.0])
    assert meter.steps >= 100
