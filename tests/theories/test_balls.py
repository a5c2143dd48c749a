"""Names that range over a ball of vectors, or over the sequences of its members."""

import pytest

from theorems import check
from theorems.notation import read_block
from theorems.symbolic import SympyView, statement_from_sympy
from theorems.terms.latex import statement_latex
from theorems.terms.text import statement_lines

COVERED = "claim exists c[1..2] in ball(r): forall t in ball(r): inner(t, c[1]) <= r"


def verdict(text):
    return check(text, timeout=2).verdict


def test_a_member_of_a_ball_is_a_vector_no_longer_than_the_radius():
    assert verdict("claim norm(2*t) <= 2*r for t in ball(r)") == "proved"
    assert verdict("given r > 0\nclaim norm(2*t) <= r for t in ball(r)") != "proved"


def test_an_entry_of_a_sequence_in_a_ball_is_a_vector():
    assert verdict("claim forall c[1..2] in ball(1): inner(c[1], c[1]) <= 1") == "proved"


def test_a_ball_needs_its_radius():
    assert verdict("claim norm(t) < 0 for t in ball(1/0)") != "proved"


@pytest.mark.parametrize(
    "claim",
    [
        "t <= 1 for t in ball(1)",
        "forall c[1..2] in ball(1): c[1] <= 1",
        "forall c[1..2] in ball(1): norm(c) <= 1",
        "entry(t, 1) <= 1 for t in ball(1)",
        "x in ball(1)",
        "card(ball(1)) >= 0",
        "x in {norm(t) for t in ball(1)}",
        "subset(ball(1), [0, 1])",
        "x <= 1 for x in union(ball(1), {0})",
        "forall S in subsets(ball(1)): finite(S)",
        "norm(s) <= 1 for t in ball(1), s in ball(t)",
        "lim(x, x in ball(1) -> 0) == 0",
    ],
)
def test_the_code_of_a_vector_is_never_a_number(claim):
    assert verdict(f"claim {claim}") == "unreadable"


def test_a_ball_prints_as_it_is_read():
    statement = read_block(COVERED).statement
    assert read_block("\n".join(statement_lines(statement))).statement == statement
    assert r"\mathcal{H}_{r}" in statement_latex(statement)
    assert statement_from_sympy(SympyView(statement).statement).conclusions == statement.conclusions
