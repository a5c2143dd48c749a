"""Limits, series, orders of growth and derivatives: true claims, and false ones close to them."""

from pathlib import Path

import pytest

import theorems
from theorems.checking.proving import Attempt, Task
from theorems.notation import NotationError, read_block
from theorems.prover import Effort, memory
from theorems.terms.text import statement_lines

LINES = (Path(__file__).parents[1] / "claims" / "analysis.txt").read_text("utf-8").splitlines()
TRUE = [line for line in LINES if line and line[0] not in "#!"]
FALSE = [line.removeprefix("! ") for line in LINES if line.startswith("!")]


def block(text):
    return read_block(text.replace("; ", "\n"))


def searched(text, work, pruning=True):
    memory.forget()
    return Attempt(Task(block(text).statement), Effort(work, pruning=pruning)).run()


@pytest.mark.parametrize("text", TRUE)
def test_a_true_claim_is_proved_on_no_solvers_word(text):
    proved = searched(text, 1_500_000)
    assert proved and not proved.trusts


@pytest.mark.parametrize("text", FALSE)
def test_a_false_neighbor_has_no_proof(text):
    assert searched(text, 150_000, pruning=False) is None


@pytest.mark.parametrize("text", [text for text in TRUE if " as " in text])
def test_an_order_of_growth_reads_back(text):
    statement = block(text).statement
    again = read_block("\n".join(statement_lines(statement))).statement
    assert (again.hypotheses, again.conclusions) == (statement.hypotheses, statement.conclusions)


@pytest.mark.parametrize(
    "claim", ["sqrt(log(n)/n) == O(1/sqrt(n)) as n -> oo", "n == o(n) as n -> oo"]
)
def test_a_false_order_of_growth_is_refuted(claim):
    assert theorems.check(f"integer n\nclaim {claim}", timeout=2).verdict == "refuted"


def test_a_series_in_a_chain_converges_by_the_links_after_it():
    text = """given sum(w[k], k, 1, oo) <= 1, 0 <= p[k] <= w[k]/2 for k in 1..oo
        claim p[1] <= sum(p[k], k, 1, oo) <= sum(w[k]/2, k, 1, oo) <= 1/2"""
    result = theorems.check(text)
    assert result.verdict == "proved"
    assert result.steps[-1].claim.startswith("p[1] <=")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("integer n; claim a[n] -> 0", "add `as n -> oo`"),
        ("integer n; claim n == O(n^2)", "write an order of growth as"),
        ("integer n; claim log(n) <= n as n -> oo", "write eventually"),
        ("integer n; claim 1 == O(c) as n -> oo", "nothing here depends on n"),
        ("integer n; function O; claim n == O(n) as n -> oo", "O is a function of this block"),
        ("integer n; random X; claim X/n == O(1/n) as n -> oo", "this term is random"),
        ("integer n; random X; claim X/n -> 0 as n -> oo", "in probability"),
        ("given y == x^2; claim diff(x*y, x) == y", "y is held fixed"),
        ("given p + q == 1; claim diff(p*q, p) == q", "q is held fixed"),
        ("claim when y == 2*x: diff(x*y, x) == y", "y is held fixed"),
        ("random X ~ Bernoulli(p); claim diff(p*E[X], p) == E[X]", "law of X is held fixed"),
        (
            "integer n; iid X[1..n] ~ Poisson(m); define a = E[X[1]]; claim diff(a*m, m) == a",
            "law of X",
        ),
        ("random X; claim exists B: abs(X) <= B", "B could depend on the outcome"),
        ("random X; given exists c > 0: X == c; claim Var[X] == 0", "c could depend"),
        ("integer N; random X; claim exists N: abs(X) <= N", "N could depend"),
        ("random X; claim exists S in subsets([0, 1]): X in S", "S could depend"),
        ("vector v; vector function F; random X; claim exists v: F(X) == v", "v could depend"),
        ("random X; claim not forall B: abs(X) > B", "B could depend"),
        ("claim when y == 2*x: diff(x*y, x) == y for x, y", "y is held fixed"),
    ],
)
def test_what_may_be_misread_is_refused(text, advice):
    with pytest.raises(NotationError, match=advice):
        block(text)


@pytest.mark.parametrize(
    "text",
    [
        "given O > o, as > 0; claim O*as > o*as",
        "random X ~ Normal(m, 1); claim diff((X - m)^2, m) == 2*(m - X)",
        "random X; given exists B: P(abs(X) <= B) == 1; claim P(exists c: X <= c) == 1",
        "random X; given exists random B: X == B^2; claim X >= 0",
        "given x == a/2; claim diff(x^2 - a*x, x) == 0",
        "given diff(x^2 - a*x, x) == 0; claim diff(x^2 - a*x, x) == 2*x - a",
        "define y = x^2; claim diff(x*y, x) == 3*x^2",
        "given y == x^2; claim diff(u*y, u -> x) == y",
    ],
)
def test_what_is_clear_is_read(text):
    assert searched(text, 500_000)
