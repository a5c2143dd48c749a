"""Vectors from end to end: reading, proofs, counterexamples, printing and sympy."""

import pytest
import sympy as sp

from theorems import check
from theorems.notation import NotationError, read_block
from theorems.symbolic import (
    Covering,
    ForAll,
    Inner,
    Norm,
    Space,
    SympyError,
    SympyView,
    Vectors,
    statement_from_sympy,
)
from theorems.terms.latex import to_latex
from theorems.terms.text import statement_lines

HEAD = "integer n\nvector u, v, w, x\nvector function Phi\nrandom Z\n"
TRUE = [
    "claim norm(u - w) <= norm(u - v) + norm(v - w)",
    "claim ‖u + v‖^2 + ||u - v||^2 == 2‖u‖^2 + 2*|v|^2",
    "claim norm(a*u) == abs(a)*norm(u)",
    "claim ⟨u + 2*v, w - u⟩ <= norm(u + 2*v)*norm(w - u)",
    "claim 2*(u + v) - v == v + u + u",
    "given norm(u - v) <= 0\nclaim u == v",
    "given w != 0\nclaim norm(w/norm(w)) == 1",
    "given u + v == 0\nclaim inner(u, w) == -inner(v, w)",
    "claim inner(u, v) <= (norm(u)^2 + norm(v)^2)/2 for v",
    "define J(v) = norm(v - w)\ngiven J(u) <= J(v) for v\nclaim J(u) <= J(0)",
    "define N(u) = norm(2*u)\nclaim N(v) + norm(u) >= 0",
    "given norm(Phi(Z)) <= 1\nclaim E[abs(inner(w, Phi(Z)))] <= norm(w)",
    "claim sum(sum(a[i]*a[j]*inner(x[i], x[j]), j, 1, n), i, 1, n)"
    " == norm(sum(a[i]*x[i], i, 1, n))^2",
]
FALSE = [
    "claim inner(u, v)^2 == norm(u)^2*norm(v)^2",
    "claim norm(sum(x[i], i, 1, n))^2 <= sum(norm(x[i])^2, i, 1, n)",
    "claim u == v for v",
    "claim norm(Phi(s)) <= norm(Phi(t))",
    "given inner(u, w) == inner(v, w), w != 0\nclaim u == v",
    # This one holds in the plane.
    "given inner(u, v) == 0, inner(u, w) == 0, u != 0\nclaim inner(v, w)^2 == (norm(v)*norm(w))^2",
]


@pytest.mark.parametrize("text", TRUE)
def test_a_true_claim_is_proved_in_every_dimension(text):
    assert check(HEAD + text).verdict == "proved"


@pytest.mark.parametrize("text", FALSE)
def test_a_false_claim_is_refuted(text):
    assert check(HEAD + text).verdict == "refuted"


def test_a_counterexample_gives_whole_vectors():
    found = check("vector u, v\nclaim abs(inner(u, v)) >= norm(u)*norm(v)").counterexample
    assert sorted(found.values()) == ["(0, 1)", "(1, 0)"]


def test_dividing_a_vector_needs_a_divisor():
    assert check("vector w\nclaim norm(w/norm(w)) <= 1").verdict == "undefined"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("claim u*v >= 0", "write inner"),
        ("claim norm(y) >= 0", "declare `vector y`"),
        ("claim u + 1 == u", "only 0 is also a vector"),
        ("claim u <= v", "take its norm"),
        ("claim E[Z*u] == 0", "only a number can be averaged"),
        ("function f\nclaim f(u) == 0", "only a `define` takes a vector"),
        ("define f(t) = t^2\nclaim f(u) == 0", "only a `define` takes a vector"),
        ("claim t >= 0 for t in [0, u]", "take its norm"),
        ("claim norm(u) >= 0 for u in [0, 1]", "write it bare"),
        ("random u\nclaim 0 <= 1", "random point"),
    ],
)
def test_a_vector_is_never_taken_for_a_number(text, message):
    with pytest.raises(NotationError, match=message):
        read_block(HEAD + text)


@pytest.mark.parametrize("text", TRUE + FALSE)
def test_a_statement_reads_back_from_its_text_and_from_sympy(text):
    statement = read_block(HEAD + text).statement
    assert read_block("\n".join(statement_lines(statement))).statement == statement
    written = SympyView(statement).statement
    again = statement_from_sympy(written)
    assert again.vectors == statement.vectors and SympyView(again).statement == written


def test_a_claim_about_vectors_can_be_built_in_sympy():
    u, v = sp.symbols("u v")
    claim = Inner(u, 2 * v) <= Norm(u) ** 2 + Norm(v) ** 2
    assert check(claim, given=[Vectors(u, v)]).verdict == "proved"
    with pytest.raises(SympyError, match="Vectors"):
        statement_from_sympy(claim)


def test_vectors_need_no_declared_name():
    assert check("norm(0) == 0").verdict == "proved"
    assert check("inner(0, 0) == x").verdict == "refuted"
    u = sp.Symbol("u")
    assert check(ForAll(sp.Eq(u, 0) | (Norm(2 * u) > 0), (u, Space()))).verdict == "proved"
    with pytest.raises(SympyError, match="take its norm"):
        check(ForAll((u <= 0) | (u >= 0), (u, Space())))


def test_in_sympy_a_bound_name_declared_a_vector_ranges_over_vectors():
    u, i = sp.symbols("u i")
    assert check(ForAll(Norm(u) <= 1, u), [Vectors(u)]).verdict == "refuted"
    for claim, why in [
        (ForAll(sp.Eq(abs(u), u) | sp.Eq(abs(u), -u), u), "only 0 is also a vector"),
        (ForAll(abs(u) <= 1, (u, sp.Interval(0, 1))), "bind it bare"),
        (Covering(Norm(u), u, (i, 1, 2), 1) >= 1, "over a class"),
    ]:
        with pytest.raises(SympyError, match=why):
            statement_from_sympy(claim, [Vectors(u)])


def test_vectors_are_typeset():
    (claim,) = read_block(HEAD + "claim inner(u - 2*v, w) <= norm(u/3)").statement.conclusions
    assert to_latex(claim) == r"\langle u - 2 v, w\rangle \le \left\lVert \frac{u}{3}\right\rVert"
