import pytest

from tests.notation.latex.readings import described, outcomes, table
from theorems.notation.latex.tokens import Unread


@pytest.mark.parametrize(("formula", "readings"), table("readings.txt"))
def test_a_formula_is_read_as_its_author_means_it(formula, readings):
    assert list(map(described, outcomes(formula))) == readings


@pytest.mark.parametrize(("formula", "reasons"), table("refusals.txt"))
def test_what_could_be_misread_is_refused_with_its_reason(formula, reasons):
    found = outcomes(formula)
    assert all(isinstance(outcome, Unread) for outcome in found)
    assert list(dict.fromkeys(map(str, found))) == reasons


@pytest.mark.parametrize(
    ("formula", "context", "reading"),
    [
        (r"F(n+1) \ge 0", "function F", "F(n + 1) >= 0"),
        (r"F(n+1) \ge 0", "real F", "F*(n + 1) >= 0"),
        (r"x^T \ge 0", "integer T", "x^T >= 0"),
        (r"\|Ax\| \ge 0", "real A", "norm(A*x) >= 0; vector x"),
        (r"x_1 \ge 0", "given x[1] > 0", "x[1] >= 0"),
        (r"\lambda S_n \ge 0", "given lam > 0, Sn > 0", "lam*Sn >= 0"),
        (r"\mathbb{E}[M] \ge 0", "random M", "E[M] >= 0"),
        (r"g_n^* \ge \hat\theta'", "given g_n_star > 0", "g_n_star >= theta_hat'"),
    ],
)
def test_the_context_settles_what_a_name_is(formula, context, reading):
    assert list(map(described, outcomes(formula, context))) == [reading]


def test_a_mean_without_brackets_is_refused_before_a_declared_variable():
    (found,) = outcomes(r"\mathbb{E}\frac12 M \ge 0", "random M")
    assert "how far E reaches" in str(found)


@pytest.mark.parametrize(
    ("formula", "names"),
    [
        (r"x^2 \ge a \quad \forall x > a", {"a"}),
        (r"x^2 \le x \quad \forall x \in [0, 1]", set()),
        (r"x^2 \le x \quad \text{if } x > 0", {"x"}),
    ],
)
def test_only_the_variable_of_a_quantifier_is_closed_by_it(formula, names):
    (found,) = outcomes(formula)
    assert found.open_names == names
