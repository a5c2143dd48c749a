"""What the printer writes is read back as the same statement."""

from contextlib import suppress

import pytest
from hypothesis import given

from tests.generators import statements
from tests.notation.latex.likeness import outline
from theorems import library
from theorems.notation import NotationError, read_block
from theorems.notation.latex.claims import read_latex
from theorems.terms.latex import statement_latex


def survives(statement):
    return outline(read_latex(statement_latex(statement)).statement) == outline(statement)


def test_a_block_of_the_library_survives_or_is_refused():
    """The reader has no sets, `exists` or limits, and must not take them for anything else."""
    read = {}
    for block in (block for entry in library.entries() for block in entry.blocks):
        with suppress(NotationError):
            read[block.name] = survives(block.statement)
    assert [name for name, is_same in read.items() if not is_same] == []
    assert len(read) >= 380


@given(statements(random=True))
def test_generated_statements_survive(statement):
    assert survives(statement)


@pytest.mark.parametrize(
    "text",
    [
        "integer n\niid (X, Y)[1..n]\nghost (U, V) of (X, Y)\nclaim E[X[1]] == E[U[1]]",
        "integer n\niid Z[1..n]\nclass F\nchoose h in F from Z with h(Z[1]) > 0 when Z[1] > 0\n"
        "claim h(Z[1]) > 0",
        "random X, Y\nclaim P(X > 0 given Y) + Var[X - 1]^2 >= E[X given Y, X]^2",
        "claim log(1 + x)^2 + factorial(floor(x)) >= factorial(sign(x))",
        "real a_1, a1\ngiven x > 0\nclaim a[1] + a_1 + a1 + d/(d*x) >= e^x + x'*x",
        "given x > 0\nclaim p^t*(1 - p) + k*(x + 1) >= f*(x + 1) + C[1]^2",
        "given x > 0\nclaim sup(t*x, t in [0, 1))*y >= 0",
        "given x > 0\nclaim prod(a[i]*y, i, 1, 3) >= sum(a[i], i, 1, 3) + 1",
        "given P > 0\nclaim E*(P + 1) + I*chi + O*(x + 1) >= ell*Delta*x",
        "integer n\ngiven c > 1 and (a[i] >= c for i in 1..n)\nclaim c > 0",
        "given not (s^2 >= c for s)\nclaim c > 0",
        "given x_hat > 0\nclaim when x > 0: max(x_star, Ln) >= min(var, log_n)",
    ],
)
def test_forms_that_the_library_lacks_survive(text):
    assert survives(read_block(text).statement)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("a/(b*c) > 0", "a/b*c > 0"),
        ("a - b > a", "a - b > b"),
        ("sum(a[i], i, 1, 3) + 1 > 0", "sum(a[i] + 1, i, 1, 3) > 0"),
        ("a > 0 and b > 0", "a > 0 or b > 0"),
    ],
)
def test_the_comparison_tells_statements_apart(one, other):
    first, second = (outline(read_block(f"claim {text}").statement) for text in (one, other))
    assert first != second
