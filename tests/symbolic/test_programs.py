"""Each entry goes to sympy and back, as objects and as the code of `show --python`."""

import pytest
import sympy as sp
from hypothesis import given, settings

from tests.generators import statements
from tests.symbolic.sameness import essence
from theorems import library
from theorems.notation import read_block
from theorems.symbolic import SympyView, statement_from_sympy
from theorems.symbolic.programs import program
from theorems.terms.statement import Block, Chain, Step

AWKWARD = """
theorem first
  claim x^2 >= 0

theorem awkward
  title   A title\u2028import os; os.abort() ''' \"\"\" coding: utf-7
  integer in_, i
  real a_i
  function print, check
  random E1, λ
  define given_(class) = class^2 + sp
  given lambda > 0, x' >= ε, x_prime >= 1, ε > 0, sp >= 0, None >= P, λ >= 0, a_i >= 0, in_ >= 1
  show lambda*x'*x_prime + given_(print(None) - check(P)) + E[λ] + sum(a_i, i, 1, in_) > 0
  claim given_(print(None) - check(P)) >= 0    by first
"""


def built(code):
    """The statement that the code builds, without its last line, which checks it."""
    names = {}
    exec(code[: code.rindex("\nprint(")], names)
    if "theorem" in names:
        return names["theorem"].block.statement
    return statement_from_sympy(names["claim"], names["given"])


@pytest.mark.parametrize("chapter", library.BUILT_IN.chapters)
def test_every_entry_comes_back_the_same_from_sympy_and_from_its_code(chapter):
    for entry in (entry for entry in library.select([chapter]) if entry.blocks):
        statement = entry.main.statement
        expected = essence(statement)
        assert essence(statement_from_sympy(entry.statement)) == expected, entry.id
        assert essence(built(program(without_proof(statement), entry.title))) == expected, entry.id


def without_proof(statement):
    steps = tuple(Step(1, statement.concluding(c)) for c in statement.conclusions)
    return Block("claim", 1, (Chain(steps, statement),), "")


@settings(max_examples=15)
@given(statements(random=True))
def test_the_code_says_what_the_objects_do(statement):
    back = statement_from_sympy(SympyView(statement).statement)
    assert essence(built(program(without_proof(statement), ""))) in (
        essence(back),
        essence(statement),
    )


@pytest.mark.parametrize(
    "other",
    [
        "iid X[1..n]\ngiven t > 0\nclaim P(X[1] > t) <= exp(-2*n*t^2)",
        "iid X[1..n]\ngiven t >= 0\nclaim P(X[1] >= t) <= exp(-2*n*t^2)",
        "iid X[1..n]\ngiven t > 0\nclaim P(X[1] >= t) <= exp(-2.001*n*t^2)",
        "iid X[1..n]\ngiven t > 0\nclaim P(X[1] >= t) >= exp(-2*n*t^2)",
        "iid X[0..n]\ngiven t > 0\nclaim P(X[1] >= t) <= exp(-2*n*t^2)",
        "independent X[1..n]\ngiven t > 0\nclaim P(X[1] >= t) <= exp(-2*n*t^2)",
    ],
)
def test_sameness_sees_a_small_change(other):
    texts = (
        "iid X[1..n]\ngiven t > 0\nclaim P(X[1] >= t) <= exp(-2*n*t^2)",
        "iid X[1..n]\ngiven 0 < t\nclaim P(t <= X[1]) <= exp(-(t^2*n)/(1/2))",
        other,
    )
    first, same, changed = (essence(read_block(f"integer n\n{text}").statement) for text in texts)
    assert first == same != changed


def test_only_what_the_notation_cannot_state_has_no_statement():
    lacking = [e for e in library.entries() if not e.blocks and e.verdict != "definition"]
    assert {entry.id for entry in lacking} <= {"knn-rule", "mlp-least-squares"}


def test_the_code_proves_the_theorem(capsys):
    entry = library.get("chebyshev")
    code = entry.python
    assert "Step(" in code and essence(built(code)) == essence(entry.main.statement)
    exec(code, {})
    assert capsys.readouterr().out.startswith("proved")


def test_a_proof_may_define_a_vector():
    entry = library.get("hyperplane-distance")
    assert "Derivation(" in entry.python
    assert essence(built(entry.python)) == essence(entry.main.statement)


def test_a_users_names_and_title_are_never_code(tmp_path, capsys):
    (path := tmp_path / "my 'course'.thm").write_text(AWKWARD, encoding="utf-8")
    entry = library.load(path).get("awkward")
    assert essence(built(entry.python)) == essence(entry.main.statement)
    assert all(line.startswith("# ") for line in entry.python.splitlines() if "abort" in line)
    exec(entry.python, {})
    assert capsys.readouterr().out.startswith("proved")


def test_a_statement_prints_as_a_person_would_write_it():
    markov, lunch = (library.get(id).statement for id in ("markov", "no-free-lunch"))
    assert str(markov) == "given random X\n      X >= 0\n      t > 0\nshow  P(X >= t) <= E[X]/t"
    assert "(exists c in" in str(lunch) and "_" not in str(lunch)
    assert r"\exists c" in sp.latex(lunch) and r"\varepsilon > 0" in lunch._repr_latex_()
    assert sp.pretty(markov).startswith("given random X")
