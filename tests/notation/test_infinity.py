"""`oo` in `t < oo` and at the end of an interval, and nowhere else."""

import pytest
import sympy as sp

from theorems.notation import NotationError, read_block
from theorems.refuter import refute
from theorems.symbolic import E, ForAll, Integrable, Random, SympyView, statement_from_sympy
from theorems.terms.latex import statement_latex
from theorems.terms.term import INFINITY
from theorems.terms.text import statement_lines


def stated(text):
    return read_block(text.replace("; ", "\n")).statement


@pytest.mark.parametrize(
    "claim",
    [
        "E[abs(X)] < ∞",
        "oo > E[|X|]",
        "integrable X",
        "integrable(X)",
        "E[abs(X)] <= 1 < +oo",
        "oo > 1 >= E[abs(X)]",
    ],
)
def test_every_spelling_of_finiteness_is_one_statement(claim):
    statement = stated(f"random X; claim {claim}")
    assert statement == stated("random X; claim E[abs(X)] < oo")
    assert statement.conclusions[0].args[1] == INFINITY


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("claim x <= oo", "not a number"),
        ("claim x < oo + 1", "not a number"),
        ("claim x < oo < y", "not a number"),
        ("claim 1/∞ == 0", "not a number"),
        ("claim x > 0 for x in (oo, 1)", "not a number"),
        ("claim x >= 0 for x in [0, oo]", "an infinite end is open"),
    ],
)
def test_infinity_is_refused_elsewhere(text, message):
    with pytest.raises(NotationError, match=message):
        stated(text)


def test_a_declared_name_hides_infinity():
    assert refute(stated("real oo; claim x < oo")).counterexample


@pytest.mark.parametrize(
    "text",
    [
        "random X; given integrable X^2; claim E[X] < oo",
        "claim exp(x) >= 1 for x in [0, oo)",
        "claim sup(exp(x), x in (-oo, 0]) <= 1",
    ],
)
def test_infinity_is_printed_and_converted_without_loss(text):
    statement = stated(text)
    assert read_block("\n".join(statement_lines(statement))).statement == statement
    assert statement_from_sympy(SympyView(statement).statement) == statement
    assert r"\infty" in statement_latex(statement)


def test_sympy_keeps_a_finite_mean_and_an_unbounded_interval():
    X, x = Random("X"), sp.Symbol("x")
    assert statement_from_sympy(E(X) < sp.oo, [Integrable(X)]) == stated(
        "random X; given integrable X; claim E[X] < oo"
    )
    assert statement_from_sympy(ForAll(x >= 0, (x, sp.Interval(0, sp.oo)))) == stated(
        "claim x >= 0 for x in [0, oo)"
    )


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("claim x^2 < oo", None),
        ("random X; given abs(X) <= 2; claim E[X^2] < oo", None),
        ("random X; claim P(X < oo) == 1", None),
        ("claim x >= 0 for x in [0, oo)", None),
        ("given x < 0 for x in (-oo, 0); claim y^2 >= 0", None),
        ("claim 1/x < oo", "fails"),
        ("claim x < 1000 for x in [0, oo)", "fails"),
        ("claim x < 0 for x in (-oo, 0]", "fails"),
        ("given 0 < x, x + y < oo; claim x < y", "fails"),
        ("random X; given integrable X^2; claim E[X^2] <= E[X]^2", "fails"),
    ],
)
def test_counterexamples_know_that_every_value_is_finite(text, status):
    found = refute(stated(text), examples=20).counterexample
    assert (found and found.judgement.status) == status
