import pytest
import sympy as sp

from theorems import check
from theorems.prover.explanation_rules import IDEAS
from theorems.terms.formulas import SCHEMAS


def test_hoeffdings_lemma_is_told_by_its_true_derivatives():
    claim = "log(1 - p + p*exp(t)) - p*t <= t^2/8"
    text = check(claim, "0 <= p <= 1", explain=True).explanation
    assert len(text.splitlines()) <= 6
    assert "f'(t) has the sign of t" in text
    p, t = sp.symbols("p t")
    difference = t**2 / 8 + p * t - sp.log(1 - p + p * sp.exp(t))
    for order in range(3):
        after = text.split("f" + "'" * order + "(t) = ")[1]
        shown = after.split("\n")[0].split(",")[0].split(" >=")[0]
        assert sp.simplify(sp.sympify(shown) - difference.diff(t, order)) == 0


@pytest.mark.parametrize(
    ("claim", "said", "unsaid"),
    [
        ("2*a*b <= a^2 + b^2", "(b - a)^2", "since"),
        ("1 + x <= exp(x)", "a tangent of exp", "increasing"),
        ("given 0 < x <= y\nclaim log(x) <= log(y)", "log is increasing", "tangent"),
        ("exp(pi) > 23", "interval arithmetic", "increasing"),
        ("claim x*(exp(x) - 1) >= 0 by cases x <= 0", "take the cases x", "induction"),
        ("integer n\ngiven n >= 0\nclaim n < 2^n by induction n", "by induction on n", "cases"),
        ("random X\ngiven X >= 0, t > 0\nclaim P(X >= t) <= E[X]/t", "at every outcome", "1*"),
        ("independent X, Y\nclaim E[X*Y] == E[X]*E[Y]", "independent", "monotone"),
    ],
)
def test_an_explanation_names_what_the_proof_needs_and_no_more(claim, said, unsaid):
    text = check(claim, explain=True).explanation
    assert said in text
    assert unsaid not in text
    assert "~" not in text


def test_nothing_is_explained_unasked():
    result = check("1 + x <= exp(x)")
    assert (repr(result), result.explanation) == ("proved      1 + x <= exp(x)", None)


def test_each_rule_that_has_words_exists():
    assert IDEAS.keys() <= SCHEMAS.keys()


def test_an_earlier_step_is_cited_for_what_it_claims_not_for_its_definedness():
    text = "random X, Y\ngiven c > 0\nclaim E[X*Y] <= E[c*X^2/2 + Y^2/(2*c)]\n"
    result = check(text + "== c*E[X^2]/2 + E[Y^2]/(2*c)", explain=True)
    assert result.steps[1].explanation == ("this holds since E is linear",)


def test_the_variable_of_a_derivative_is_never_confused_with_its_anchor():
    claim = "exp(a) - a - a^2/2 <= exp(b) - b - b^2/2"
    text = check(claim, "a <= b", explain=True).explanation
    assert "at b = a" in text or "at a = b" in text
    assert "a'" not in text
