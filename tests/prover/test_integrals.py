"""Integrals and named laws, through each door."""

from pathlib import Path

import pytest
import sympy as sp

import theorems
from theorems import symbolic
from theorems.evaluation.exact import value_of
from theorems.evaluation.judgement import Status, judge
from theorems.evaluation.world import World
from theorems.notation import NotationError, read_block, read_blocks
from theorems.numbers import ball
from theorems.refuter import refute
from theorems.terms.latex import to_latex
from theorems.terms.text import statement_lines
from theorems.theories.laws.named import Named


def blocks(name):
    text = (Path(__file__).parents[1] / "claims" / name).read_text(encoding="utf-8")
    return {block.name: block for block in read_blocks(text)}


def read(text):
    return read_block(text.replace("; ", "\n"))


TRUE, FALSE = blocks("integrals.thm"), blocks("false-integrals.thm")


@pytest.mark.parametrize("name", TRUE)
def test_a_true_claim_is_proved(name):
    assert theorems.check(TRUE[name].source).verdict == "proved"


@pytest.mark.parametrize("name", FALSE)
def test_a_false_claim_is_refuted(name):
    found = refute(FALSE[name].statement, examples=30).counterexample
    assert found.judgement.status == Status.FAILS


@pytest.mark.parametrize("name", TRUE)
def test_a_statement_reads_back_from_text(name):
    statement = TRUE[name].statement.unfolded
    again = read_block("\n".join(statement_lines(statement))).statement
    assert (again.hypotheses, again.conclusions) == (statement.hypotheses, statement.conclusions)


@pytest.mark.parametrize("name", FALSE)
def test_a_false_claim_is_still_false_after_sympy(name):
    view = symbolic.SympyView(FALSE[name].statement)
    again = symbolic.statement_from_sympy(
        view.conclusions[0], [*view.declarations, *view.hypotheses]
    )
    assert refute(again, examples=30).counterexample.judgement.status == Status.FAILS


def test_an_integral_and_a_law_are_typeset():
    statement = read("random X ~ Normal(0, 1); claim integral(x, x, 0, oo) < oo").statement
    assert to_latex(statement.hypotheses[0]) == r"X \sim \mathcal{N}(0, 1)"
    assert r"\int_{0}^{\infty} x \, \mathrm{d}x" in to_latex(statement.conclusions[0])


@pytest.mark.parametrize(
    "body, low, high",
    [
        ("(x - 1)^3*exp(-x)", "-2", "oo"),
        ("x^3*exp(x - x^2/3)", "-oo", "2"),
        ("sqrt(x)*2^(-x)", "1/2", "oo"),
        ("log(1 + x^2)*cos(x)", "3", "-1"),
        ("exp(-x)/(1 + x^2)", "0", "oo"),
    ],
)
def test_a_value_agrees_with_mpmath(body, low, high):
    statement = read(f"claim integral({body}, x, {low}, {high}) <= 0").statement
    term = statement.conclusions[0].args[0]
    assert float(ball(value_of(term, statement, World()))) == pytest.approx(
        float(symbolic.to_sympy(term).evalf(8)), rel=1e-6
    )


@pytest.mark.parametrize(
    "law, parameters, mean",
    [
        ("Normal", (1, 4), "integral(f(x)*density(Normal(1, 4), x), x, -oo, oo)"),
        ("Uniform", (-1, 3), "integral(f(x)*density(Uniform(-1, 3), x), x, -oo, oo)"),
        ("Exponential", (2,), "integral(f(x)*density(Exponential(2), x), x, -oo, oo)"),
        ("Poisson", (2,), "sum(f(k)*density(Poisson(2), k), k, -1, 60)"),
        ("Geometric", ("2/3",), "sum(f(k)*density(Geometric(2/3), k), k, -1, 60)"),
        ("Binomial", (5, "1/3"), "sum(f(k)*density(Binomial(5, 1/3), k), k, -1, 9)"),
        ("Bernoulli", ("1/3",), "sum(f(k)*density(Bernoulli(1/3), k), k, -1, 9)"),
        ("DiscreteUniform", (2, 5), "sum(f(k)*density(Uniform{2..5}, k), k, -1, 9)"),
    ],
)
def test_a_worlds_law_has_the_density_that_the_kernel_reads(law, parameters, mean):
    f = "define f(u) = 1 + u^2*exp(u/3)*indicator(u > 1/2)"
    statement = read(f"random X; {f}; claim abs(E[f(X)] - {mean}) < 1e-9").statement
    assert judge(statement, World(laws={"X": Named.of(law, *parameters)})).status == Status.HOLDS


@pytest.mark.parametrize(
    "text, verdict",
    [
        ("random X ~ Bernoulli(2); claim E[X] == 2", "vacuous"),
        ("claim integral(1/x, x, 1, oo) >= 0", "undefined"),
        ("claim density(Exponential(r), 0) >= r", "undefined"),
    ],
)
def test_what_does_not_exist_proves_nothing(text, verdict):
    assert theorems.check(text.replace("; ", "\n"), timeout=1).verdict == verdict


def test_what_a_law_needs_is_said_unless_it_is_given():
    assert read("random X ~ Normal(0, v); claim v > 0").remarks == (
        "Normal(0, v) is a law only if v > 0, which is assumed",
    )
    assert not read("random X ~ Normal(0, v); given v > 1; claim v > 0").remarks


@pytest.mark.parametrize(
    "text, message",
    [
        ("random X ~ Cauchy(0, 1)", "expected one of the laws"),
        ("random X ~ Normal(0)", r"write Normal\(mean, variance\)"),
        ("random X ~ Uniform{0, 1}", "write Uniform{1..M}"),
        ("random X ~ Binomial(n, 1/2)", "declare `integer n`"),
        ("random Y; random X ~ Normal(Y, 1)", "cannot be random"),
        ("random X; given 2*X ~ Normal(0, 1)", "only a random name"),
        ("iid (X, Y)[1..2] ~ Normal(0, 1)", "one variable"),
        ("given Normal(0, 1) > 0", "not a number"),
        ("given integral(x, x) > 0", r"write integral\(t, x, a, b\)"),
        ("integer n; given integral(n, n, 0, 1) > 0", "real numbers"),
    ],
)
def test_a_slip_is_refused_with_advice(text, message):
    with pytest.raises(NotationError, match=message):
        read(f"{text}; claim 0 <= 1")


def test_a_law_from_sympy_is_no_number():
    with pytest.raises(symbolic.SympyError, match="not a number"):
        symbolic.from_sympy(sp.Symbol("x") + symbolic.Poisson(1))


def test_an_explanation_names_the_antiderivative():
    result = theorems.check("given t > 0\nclaim integral(1/x, x, 1, t) == log(t)", explain=True)
    assert "log(x) is an antiderivative of 1/x" in " ".join(result.steps[0].explanation)
