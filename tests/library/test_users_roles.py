"""In a user's library, a role tests its algorithm or is refused."""

import pytest

import algorithms
from theorems import library, verify
from theorems.library import ROLES, UnreadableLibrary


def entry(tmp_path, roles, *lines):
    path = tmp_path / "mine.thm"
    path.write_text("\n  ".join(["theorem mine", f"roles {roles}", "status tested", *lines]))
    return path


@pytest.mark.parametrize("role", ROLES)
def test_a_role_is_refused_on_a_statement_without_its_names(tmp_path, role):
    with pytest.raises(UnreadableLibrary, match=rf"mine.thm:1: .*{role} tests nothing.*has no"):
        library.load(entry(tmp_path, role, "claim u^2 >= 0"))


@pytest.mark.parametrize(
    ("role", "lines"),
    [
        ("growth", ["integer n, d", "given n >= 1, d >= 0", "claim n + d >= 1"]),
        ("growth", ["integer n", "claim F^2 + n^2 >= 0"]),
        ("svm", ["random X, Y", "function g", "claim E[(g(X) - Y + t)^2] >= 0"]),
        ("hinge_loss", ["claim phi^2 + t^2 >= 0"]),
        ("srm_penalty", ["define r = V + n", "claim r^2 >= 0"]),
    ],
)
def test_a_role_is_refused_where_its_names_mean_something_else(tmp_path, role, lines):
    with pytest.raises(UnreadableLibrary, match=f"the role {role} tests nothing"):
        verify(entry(tmp_path, role, *lines), examples=10)


def test_a_learner_is_trained_for_a_statement_about_its_score(tmp_path):
    lines = "random X, Y", "function g", "claim P(Y*g(X) <= 0) <= E[max(0, 1 - Y*g(X))]"
    path = entry(tmp_path, "svm", *lines)
    [honest] = verify(path, examples=20)
    assert honest.passed and honest.tests.roles == ("svm",)
    shy = {"svm": lambda lam, kernel: algorithms.SVM(8 * lam, kernel=kernel)}
    assert verify(path, examples=20, using=shy)[0].verdict == "failed"


def test_an_implementation_that_no_case_calls_does_not_pass():
    with pytest.raises(ValueError, match="cases of gibbs-inequality/null called"):
        verify("gibbs-inequality/null", using={"log_loss_risk": len}, examples=3)


SAMPLE = "integer m", "finite class H", "iid U[1..m]", "given m >= 1"


@pytest.mark.parametrize(
    "mean", ["sum(q(U[j]), j, 1, m)/m", "(1/m)*sum(q(U[j]), j, 1, m)", "sum(q(U[j])/m, j, 1, m)"]
)
def test_a_term_is_found_under_any_names_and_spelling(tmp_path, mean):
    claim = f"claim sup(abs(E[q(U[1])] - {mean}), q in H) <= 1"
    path = entry(
        tmp_path, "uniform_deviation", *SAMPLE, "given 0 <= q(u) <= 1 for q in H, u", claim
    )
    assert verify(path, examples=10)[0].tests.roles == ("uniform_deviation",)
    [wrong] = verify(path, examples=10, using={"uniform_deviation": lambda *_: 2})
    assert wrong.verdict == "failed" and "mine fails: left 2, right 1" in wrong.problem


def test_a_minimizer_is_found_under_any_names(tmp_path):
    lines = (
        "learner best in H from U",
        "define S(q) = sum(q(U[j])^2, j, 1, m)",
        "given S(q) >= S(best) for q in H",
        "claim card(H)*S(best) <= sum(S(q), q in H)",
    )
    path = entry(tmp_path, "erm", *SAMPLE, *lines)
    assert verify(path, examples=20)[0].tests.roles == ("erm",)
    [wrong] = verify(path, examples=40, using={"erm": lambda losses: 0})
    assert wrong.verdict == "failed" and "mine fails" in wrong.problem


def test_a_false_theorem_with_right_outputs_is_refuted(tmp_path):
    path = entry(tmp_path, "empirical_risk", *SAMPLE, "claim sum(U[j], j, 1, m)/m <= E[U[1]]")
    assert verify(path)[0].verdict == "refuted"
