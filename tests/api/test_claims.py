from fractions import Fraction

import pytest
import sympy as sp

from theorems import check, check_file, check_text, library
from theorems.terms.text import statement_lines


def test_a_counterexample_holds_exact_numbers():
    assert check("exp(x) <= 1 + x + x^2", given="x <= 2").counterexample == {"x": 2}
    assert check("x <= x^2", given=["x >= 0"]).counterexample == {"x": Fraction(1, 2)}


def test_a_symbols_assumptions_become_hypotheses():
    real, integer = sp.Symbol("x", real=True), sp.Symbol("x", integer=True)
    assert check(real**2 >= real).verdict == "refuted"
    assert not check(integer**2 >= integer).verdict.is_fault


def test_a_relation_that_sympy_has_evaluated_is_refused():
    with pytest.raises(ValueError, match="evaluated"):
        check(sp.Symbol("x", real=True) ** 2 >= 0)


def test_a_term_without_a_value_is_undefined():
    result = check("x/x == 1")
    assert (result.verdict, result.counterexample) == ("undefined", {"x": 0})


def test_a_result_is_typeset_in_a_notebook():
    assert r"\sqrt{x}" in check("sqrt(x) <= x", given="x >= 0")._repr_latex_()


def test_a_file_and_its_text_get_the_same_verdicts(tmp_path):
    text = "theorem a\nclaim x > 0\ntheorem b\nclaim x >"
    (tmp_path / "a.thm").write_text(text)
    for results in (check_text(text), check_file(tmp_path / "a.thm")):
        assert [result.verdict for result in results] == ["refuted", "unreadable"]


def test_a_claim_in_latex_shows_what_was_taken_for_granted():
    (step,) = check(r"\sum_{i=1}^n 2 = 2n").steps
    assert (step.verdict, step.context) == ("proved", ("integer n", "given n >= 1"))


def test_numbers_of_many_digits_are_compared():
    assert check("2^(10^5) < 3^(10^5)").verdict == "proved"


def test_a_result_prints_with_all_that_it_rests_on():
    assert "given 0 <= x <= 1" in repr(check("x^2 <= x", given="0 <= x <= 1"))
    cited = library.get("pdim-covering").blocks[0].statement
    result = check("\n".join(statement_lines(cited)) + " by pdim-covering")
    assert "assuming pdim-covering" in result._repr_latex_()
    mean = check("theorem a\n  random X\n  claim E[X]^2 <= E[X^2]")
    assert "assuming E[X^2] is finite" in mean._repr_latex_()


def test_a_proved_implication_is_shown_with_its_condition():
    x = sp.Symbol("x")
    result = check(sp.Implies(x >= 1, x**2 >= x))
    assert result.verdict == "proved"
    assert "given x >= 1" in repr(result)
    assert result.to_json()["steps"][0]["context"] == ("given x >= 1",)
