import pytest

from theorems import check


@pytest.mark.parametrize(
    ("claim", "given", "repair"),
    [
        ("x^3 >= 0", [], "x^3 >= 0 given x >= 0"),
        ("x/x == 1", [], "x/x == 1 given x != 0"),
        ("log(1 + x) <= x", [], "log(1 + x) <= x given x > -1"),
        ("exp(x) > 1 + x", [], "exp(x) >= 1 + x"),
        ("x^2 <= x", [], "x^2 <= x given 0 <= x <= 1"),
        ("x^2 >= x", ["x >= 0"], "x^2 >= x given x >= 0, x >= 1"),
        ("x*y >= 0", ["y >= 0"], "x*y >= 0 given y >= 0, x >= 0"),
        ("x^2 < x", ["0 <= x <= 1"], "x^2 <= x given 0 <= x <= 1"),
        ("sqrt(a)*sqrt(b) <= (a + b)/2", [], "sqrt(a)*sqrt(b) <= (a + b)/2 given a >= 0, b >= 0"),
    ],
)
def test_the_weakest_repair_is_offered(claim, given, repair):
    result = check(claim, given)
    assert result.verdict.is_fault
    assert result.repair == result.to_json()["repair"] == repair


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("x^2 <= 0", ["x >= 0"]),
        ("x^2 + 1 <= 0", ["x > 0"]),
        ("(a + b)^2 <= a^2 + b^2", ["a >= 0", "b >= 0"]),
        ("x > 0", []),
    ],
)
def test_a_repair_that_leaves_one_point_or_none_or_restates_the_claim_is_not_offered(claim, given):
    result = check(claim, given)
    assert (result.verdict, result.repair) == ("refuted", None)


def test_a_repair_names_the_integers_that_it_needs():
    assert check("n^2 > n", integer="n").repair == "n^2 >= n (integer n)"


def test_a_repair_that_is_true_and_unproved_is_not_offered():
    result = check("sin(n)^2/n^2 > 0", integer="n")
    assert (result.verdict, result.repair) == ("undefined", None)
