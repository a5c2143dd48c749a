import pytest
from hypothesis import given

from tests.generators import statements
from theorems.notation import read_block
from theorems.site import mathml
from theorems.site.prose import Line, statement_prose
from theorems.terms.latex import to_latex


def prose_of(text):
    return statement_prose(read_block(text).statement)


def test_a_short_statement_is_a_sentence_and_a_formula():
    [paragraph] = prose_of("random X\ngiven X >= 0, t > 0\nclaim P(X >= t) <= E[X]/t")
    assert paragraph.words == (
        "Let $X$ be a random variable, and $t$ a real number."
        r" Suppose that $X \ge 0$ and $t > 0$. Then"
    )
    assert paragraph.rows == ((Line(r"\mathbb{P}(X \ge t) \le \frac{\mathbb{E}[X]}{t}."),),)


def test_a_quantified_hypothesis_has_a_row_of_its_own():
    text = "function f\ngiven when t < p: f(t) > p for t in (-oo, oo), p in [0, 1]"
    text += "\ngiven a > 0\nclaim f(a) > 0"
    scope = r"for all $t$ and all $p \in [0, 1]$ such that $t < p$."
    assert prose_of(text)[0].rows == ((Line("a > 0,"),), (Line("f(t) > p", scope),))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("iid X[1..n]", "i.i.d. random variables"),
        ("independent X[1..n]", "independent random variables"),
        ("random X[1..n]", "random variables with any joint law"),
    ],
)
def test_a_law_is_named(line, words):
    assert words in prose_of(f"integer n\n{line}\nclaim E[X[1]^2] >= 0")[0].words


@pytest.mark.parametrize(
    ("text", "typeset"),
    [
        ("b*(sum(a[i], i, 1, 3)/m)", r"b \cdot \frac{1}{m} \sum_{i=1}^{3} a_{i}"),
        ("(sum(a[i], i, 1, 3)/m)*b", r"\left(\frac{1}{m} \sum_{i=1}^{3} a_{i}\right) b"),
        ("Ln/n", r"\frac{L_{n}}{n}"),
        ("Ln + L[1] + n", r"\mathit{Ln} + L_{1} + n"),
        ("gap*t", r"\mathit{gap} \, t"),
    ],
)
def test_a_textbook_spelling_keeps_one_reading(text, typeset):
    assert to_latex(read_block(f"claim {text} >= 0").statement.conclusions[0].args[0]) == typeset


def test_a_formula_breaks_only_outside_its_brackets():
    html = mathml.display(r"\mathbb{P}(a \le b) + \lvert a - b\rvert \le \frac{1 + c}{2}")
    assert (html.count('class="side"'), html.count("<math")) == (2, 3)


@given(statements(random=True))
def test_any_statement_is_typeset(statement):
    for paragraph in statement_prose(statement):
        assert "$" not in mathml.prose(paragraph.words)
        for line in (line for row in paragraph.rows for line in row):
            html = mathml.display(line.formula) + mathml.prose(line.scope)
            assert "<math" in html and "\\" not in html and "$" not in html
