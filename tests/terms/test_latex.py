import pytest
from hypothesis import given

from tests.generators import statements
from theorems.notation import read_block
from theorems.terms.latex import context_latex, statement_latex, to_latex


@pytest.mark.parametrize(
    ("text", "typeset"),
    [
        ("2*eps/lam", r"\frac{2 \varepsilon}{\lambda}"),
        ("a - (b - c)", "a - (b - c)"),
        ("(-x)^2 - x^2", "(-x)^{2} - x^{2}"),
        ("x*(y + 1)*2", r"x \cdot (y + 1) \cdot 2"),
        ("log(1 + x)^2 + log(x)^2", r"(\log(1 + x))^{2} + \log(x)^{2}"),
        ("factorial(sign(x))", r"(\operatorname{sign}(x))!"),
        ("2*(1/2)", r"2 \cdot \frac{1}{2}"),
        ("x_1 + y[1]", r"x_{\mathrm{1}} + y_{1}"),
        ("risk_a_b[1]", r"{\mathit{risk}_{\mathrm{a\_b}}}_{1}"),
        ("x'^2 + é", r"{x'}^{2} + \acute{e}"),
        ("sum(a[i], i, 1, 3)*b", r"\left(\sum_{i=1}^{3} a_{i}\right) b"),
        ("b*sup(t, t in [0, 1))", r"b \sup_{t \in [0, 1)} t"),
    ],
)
def test_a_term_is_typeset_with_one_reading(text, typeset):
    assert to_latex(read_block(f"claim {text} >= 0").statement.conclusions[0].args[0]) == typeset


def test_a_value_drawn_outside_an_expectation_is_marked():
    statement = read_block("random X\ndefine m(t) = E[t*X]\nclaim E[m(X)] >= 0").statement
    typeset = to_latex(statement.unfolded.conclusions[0])
    assert typeset == r"\mathbb{E}[\mathbb{E}[{X^{\circ}} X]] \ge 0"


def test_the_context_lists_declarations_and_then_hypotheses():
    statement = read_block("integer n\niid X[1..n]\ngiven 0 < t < 1\nclaim t > 0").statement
    expected = [r"n \in \mathbb{Z}", r"X_{1}, \dots, X_{n} \text{ i.i.d.}", "0 < t < 1"]
    assert context_latex(statement) == expected


@given(statements(random=True))
def test_every_formula_is_balanced(statement):
    typeset = statement_latex(statement)
    assert typeset.count("{") == typeset.count("}")
    assert typeset.count(r"\left") == typeset.count(r"\right")
