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
