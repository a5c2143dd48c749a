"""Witnesses, sets and limits: what is true is proved, and what is false is not."""

from pathlib import Path

import pytest
import sympy as sp

import theorems
from theorems.notation import read_block, read_blocks
from theorems.symbolic import SympyView, from_sympy, statement_from_sympy, to_sympy
from theorems.terms.text import statement_lines

TRUE = Path(__file__).parents[1] / "claims" / "quantifiers.thm"
BLOCKS = {block.name: block for block in read_blocks(TRUE.read_text(encoding="utf-8"))}
FALSE = [
    "function f; iid X[1..2]; claim E[f(sequence(X[k], k, 1, 2))*X[2]]"
    " == E[f(sequence(X[k], k, 1, 2))]*E[X[2]]",
    "claim exists x: x^2 < 0",
    "claim exists i in 1..0: 1 == 1",
    "function f; given forall x: exists y: f(y) > x; claim exists y: forall x: f(y) > x",
    "integer n; given often(a[n] > 0, n), often(b[n] > 0, n); claim often(a[n]*b[n] > 0, n)",
    "integer n; given lim(a[n], n -> oo) == 0; claim eventually(a[n] >= 0, n)",
    "integer n; given lim(1/a[n], n -> oo) == 1; claim eventually(a[n] != 0, n)",
    "integer n; claim lim(sqrt(-n), n -> oo) == oo",
    "set S; given x in union(S, [0, 1]); claim x in S",
]


@pytest.mark.parametrize("name", BLOCKS)
def test_a_true_claim_is_proved(name):
    assert theorems.check(BLOCKS[name].source).verdict == "proved"


@pytest.mark.parametrize("name", BLOCKS)
def test_a_statement_reads_back(name):
    statement = BLOCKS[name].statement
    again = read_block("\n".join(statement_lines(statement))).statement
    assert again.unfolded.conclusions == statement.unfolded.conclusions
    assert again.unfolded.hypotheses == statement.unfolded.hypotheses


@pytest.mark.parametrize("text", FALSE)
def test_a_false_claim_is_not_proved(text):
    assert not theorems.check(text.replace("; ", "\n"), timeout=0.5).verdict.is_proof


@pytest.mark.parametrize(
    "name, words",
    [
        ("a-point-between", "for y = min(x, 1)/2"),
        ("laws-of-limits", "one can apply limit-of-a-sum, limit-of-a-product"),
        ("past-every-bound", "6 <= k[n]"),
        ("often-and-eventually", "if not"),
    ],
)
def test_an_explanation_names_the_idea(name, words):
    (step,) = theorems.check(BLOCKS[name].source, explain=True).steps
    assert words in "\n".join(step.explanation)


@pytest.mark.parametrize(
    "text, words",
    [
        ("set S, T; claim card(union(S, T)) == card(S) + card(T)", "S = {"),
        (
            "integer n; given n >= 1; claim forall c[1..n] in {0, 1}: sum(c[i], i, 1, n) < n",
            "c = [1]",
        ),
        (
            "integer n; given lim(a[n], n -> oo) == 1; claim a[k] > 0 for k in 1..oo",
            "every other index",
        ),
        ("given sum(w[k], k, 1, oo) <= 1; claim w[2] <= 1", "w[2] = "),
        ("class F; claim forall G in subsets(F): exists f in G: f(0) == f(0)", "G = {}"),
        ("condition A; given eventually(A(n), n); claim A(0)", "false just on {0}"),
        ("integer n; given n >= 0; claim card({i^2 for i in -n..n}) == 2*n + 1", "left 2, right 3"),
        ("function f; claim lim(f(x), x -> 0) == f(0)", "elsewhere"),
        ("integer n, k; given k[n] >= 1 for n in 1..oo; claim lim(k[n], n -> oo) == oo", "k[0] "),
    ],
)
def test_a_false_claim_is_refuted_in_a_world(text, words):
    (step,) = theorems.check(text.replace("; ", "\n")).steps
    assert step.verdict == "refuted" and words in step.detail


@pytest.mark.parametrize("name", BLOCKS)
def test_a_statement_comes_back_from_sympy(name):
    once = SympyView(BLOCKS[name].statement).statement
    twice = SympyView(statement_from_sympy(once))
    assert SympyView(statement_from_sympy(twice.statement)).conclusions == twice.conclusions


def test_sympys_own_limits_series_and_derivatives_are_read():
    x, k = sp.Symbol("x"), sp.Symbol("k", integer=True)
    assert str(from_sympy(sp.Limit(1 / x, x, 0))) == "lim(1/x, x in (0, oo) -> 0)"
    assert str(from_sympy(sp.Limit(1 / k, k, sp.oo))) == "lim(1/k, k -> oo)"
    assert str(from_sympy(sp.Sum(x**k, (k, 0, sp.oo)))) == "sum(x^k, k, 0, oo)"
    assert str(from_sympy(sp.Derivative(x**3, x))) == "diff(x^3, x)"
    assert to_sympy(from_sympy(sp.Limit(sp.sin(x) / x, x, 0, "+-"))).doit() == 1


@pytest.mark.parametrize(
    "text, detail",
    [
        ("integer n; claim lim(1/n + c, n -> oo) == 1", "at c = -1: left -1, right 1"),
        ("claim exists x: x^2 < 0", "the contrary is proved"),
        (
            "integer n; given lim(a[n], n -> oo) == 0; claim eventually(a[n] >= 0, n)",
            "a[n] = -1/",
        ),
    ],
)
def test_a_false_claim_is_refuted_by_its_contrary(text, detail):
    (step,) = theorems.check(text.replace("; ", "\n")).steps
    assert step.verdict == "refuted" and detail in step.detail


@pytest.mark.parametrize(
    "text",
    [
        "function f; given lim(f(1/x + 1/t), t -> oo) == 1; claim x != 0",
        "integer j, k; given sum(1, k in {j in 1..oo: a[j] > 0}) >= 1;"
        " claim exists i in 1..oo: a[i] <= 0",
        "integer n; iid X[1..oo]; claim P(eventually(X[1] > 0, n)) == P(X[1] > 0)",
        "iid X[1..oo]; show E[X[1]^2] >= E[X[1]]^2; claim E[abs(X[1])] < oo",
    ],
)
def test_a_true_claim_is_not_refuted(text):
    result = theorems.check(text.replace("; ", "\n"), timeout=1, examples=40)
    assert result.verdict in ("proved", "tested", "unknown")


def test_a_law_needs_a_value_for_each_parameter():
    claim = "claim density(Normal(1/(x^3 + x - 17*pi), 1), 0) > 0"
    assert theorems.check(claim, timeout=1).verdict != "proved"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("claim x in {x, 1/x}", "undefined"),
        ("given x > 0; claim x in {1/x, x, 1/2}", "proved"),
        ("class F = {z -> a*z + b for a in [0, 1/c], b}; claim f(0) <= 1 for f in F", "unreadable"),
        ("claim x^2 == O(1) as x in (0, 1) -> oo", "unreadable"),
        ("integer n; claim eventually(n < 0, n in 1..oo -> -oo)", "unreadable"),
    ],
)
def test_a_set_without_a_value_or_an_end_proves_nothing(text, verdict):
    assert theorems.check(text.replace("; ", "\n")).verdict == verdict
