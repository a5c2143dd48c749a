"""atan and atanh from end to end: reading, printing, sympy, counterexamples and proofs."""

import pytest
import sympy as sp

from theorems import check
from theorems.notation import NotationError, read_block
from theorems.terms.latex import to_latex
from theorems.terms.text import statement_lines

x = sp.Symbol("x", real=True)


def left_side(text):
    return read_block(text).statement.conclusions[0].args[0]


@pytest.mark.parametrize(
    ("verdict", "text"),
    [
        ("proved", "given x >= 0; claim atan(x) <= x"),
        ("proved", "given x >= 0; claim x - x^3/3 <= arctan(x)"),
        ("proved", "given x <= y; claim atan(x) <= atan(y)"),
        ("proved", "claim atan(-x) == -atan(x)"),
        ("proved", "claim abs(atan(x)) < pi/2"),
        ("proved", "claim atan(1) < 0.79"),
        ("proved", "claim atan(x) < 1.58"),
        ("proved", "random X; claim E[atan(X)^2] < oo"),
        ("proved", "claim atanh(1/2) == log(3)/2"),
        ("proved", "claim 4*atan(1) == pi"),
        ("proved", "given 0 <= x < 1; claim atanh(x) >= x"),
        ("proved", "given -1 < x < 1; claim atanh(x) == log((1 + x)/(1 - x))/2"),
        ("proved", "claim artanh(tanh(x)) == x"),
        ("refuted", "claim atan(x) <= x"),
        ("refuted", "claim atan(x) < 1.57"),
        ("refuted", "given 0 <= x < 1; claim atanh(x) <= 3*x"),
        ("undefined", "given 0 <= x <= 1; claim atanh(x) >= x"),
        ("undefined", "claim 0*atanh(2) == 0"),
        # A block's own name hides the function.
        ("proved", "define atan(t) = 2*t; claim atan(1) == 2"),
        ("refuted", "function atan; claim atan(0) == 0"),
        ("proved", "given atanh > 1; claim atanh^2 > atanh"),
    ],
)
def test_a_claim_gets_its_verdict(verdict, text):
    assert check(text.replace("; ", "\n") + "\n").verdict == verdict


@pytest.mark.parametrize("text", ["atan x", "atan^2 x", "-atan²(x)", "atan^(-1)(x)", "atanh|x|"])
def test_a_call_without_brackets_is_not_read_as_a_product(text):
    with pytest.raises(NotationError, match="write a call"):
        read_block(f"claim {text} <= 1")


def test_a_name_means_one_thing_in_a_block():
    lines = ["function atan", "show arctan(x) < atan(x)"]
    assert statement_lines(read_block("\n".join(lines)).statement) == lines
    with pytest.raises(NotationError, match="declare it before its first use"):
        read_block("given atan(x) > 0\nfunction atan\nclaim atan(x) > 0")


def test_latex_is_printed_and_read():
    printed = to_latex(left_side("claim atan(1 + x)^2 + atanh(x) >= 0"))
    assert printed == r"(\arctan(1 + x))^{2} + \operatorname{artanh}(x)"
    assert check(r"\arctan 1 < \operatorname{artanh}(\frac{3}{4})").verdict == "proved"
    assert check(r"\arctan(2) < 1").verdict == "refuted"


def test_sympy_is_read():
    assert check(sp.atan(x) <= x, given=[x >= 0]).verdict == "proved"
    assert check(sp.atanh(x) <= x, given=[x >= 0, x < 1]).verdict == "refuted"
