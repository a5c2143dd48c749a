"""Edits that make a claim no harder keep its proof. A benchmark tries many more."""

from random import Random

import pytest

from tests.benchmarks import steadiness
from tests.prover.edits import EDITS
from theorems import check
from theorems.checking.proving import Attempt, Task
from theorems.notation import read_block
from theorems.prover import Effort, memory
from theorems.prover.limits import WORK_PER_SECOND

CLAIMS = [
    "given 0 <= x <= 3/2; claim exp(-x) <= 1 - x/2",
    "given a > b; given b > 0; claim (a - b)/(log(a) - log(b)) <= (a + b)/2",
    "integer n; given n >= 1; given t <= n; claim (1 - t/n)^n <= exp(-t)",
    "integer n; given n >= 1; given 0 <= p[i] <= c for i in 1..n; "
    "claim sum(p[i]^2, i, 1, n) <= n*c^2",
    "random X; given t > 0; given X >= 0; claim P(X >= t) <= E[X]/t",
    "vector w, x; given norm(w) <= B; given norm(x) <= R; claim inner(w, x) <= B*R",
]


def lines(text):
    return text.replace("; ", "\n")


def searched(text, pruning=True):
    memory.forget()
    effort = Effort(10 * WORK_PER_SECOND if pruning else 400_000, pruning)
    return Attempt(Task(read_block(lines(text)).statement), effort).run(), effort.spent


@pytest.mark.parametrize("edit", ["unused", "slack", "term", "literal"])
@pytest.mark.parametrize("claim", CLAIMS)
def test_an_edit_keeps_the_proof(claim, edit):
    ((_, edited, is_kept),) = steadiness.trials(lines(claim), [edit], seed=0, timeout=10)
    assert is_kept, edited


@pytest.mark.parametrize("claim", CLAIMS[3:5])
def test_a_term_for_a_sequence_or_a_random_variable_keeps_the_proof(claim):
    ((_, edited, is_kept),) = steadiness.trials(lines(claim), ["family"], seed=0, timeout=10)
    assert is_kept, edited


@pytest.mark.parametrize("claim", CLAIMS)
def test_names_and_the_order_of_lines_leave_the_search_as_it_was(claim):
    random, (proved, work) = Random(claim), searched(claim)
    edited = EDITS["renamed"](lines(claim), random)
    assert proved and searched(EDITS["reordered"](edited, random) or edited)[1] == work


@pytest.mark.parametrize(
    "text",
    [
        "integer M; vector w, x, u; given M >= 1, w[0] == 0; "
        "given w[t] == w[t - 1] + y[t]*x[t], y[t]*inner(w[t - 1], x[t]) <= 0 for t in 1..M; "
        "given y[t]^2 == 1, norm(x[t]) <= R, y[t]*inner(u, x[t]) >= gamma for t in 1..M; "
        "claim inner(u, w[M]) <= norm(u)*norm(w[M])",
        "given x > 0; claim exp(-x) <= (2/(e*x))^2 + 10^(-9)",
        "given x > 0; claim exp(-x) < 2*(3/(e*x))^3 + z^2 + 1/1000",
        "integer n; iid X[1..n]; given n >= 1; "
        "claim E[prod(1 + (2*X[i] - 1), i, 1, n)] == prod(1 + E[2*X[i] - 1], i, 1, n)",
        "integer n; given n >= 1; given 2*x[i] - 1 > 0 for i in 1..n; "
        "claim sum((2*x[i] - 1)/(sum(2*x[j] - 1, j, 1, n)/n) - 1, i, 1, n) == 0",
        "given 0 < x < pi; claim 12 <= (9*(x*sin(x))^2 + 4)/(x*sin(x))",
        "integer m; given m >= 1; claim (1 - 1/(2*m))^(2*m) >= 1/4",
        "given 0 <= p[i] <= 1 for i in 1..60; "
        "claim 1 - sum(p[i], i, 1, 60) <= prod(1 - p[i], i, 1, 60)",
        "integer n; given a[i] > 0, b[i] > 0 for i in 1..n; "
        "claim (1 + 1/(a[i]*b[i]))^(a[i]*b[i] + 1) >= e for i in 1..n",
    ],
)
def test_a_claim_is_proved_through_a_simpler_one(text):
    assert searched(text)[0]


@pytest.mark.parametrize(
    "text",
    [
        "given exp(u*m) <= N*exp(c), u > 0, N >= 1; claim m <= log(N)/u + c/u",
        "given 0 < q < 1, q^n <= d; claim n >= log(d)/log(q)",
        "given 1 - delta <= 1 - 2*exp(-2*n*t^2), n > 0; claim t^2 >= log(2/delta)/(2*n)",
        "given t*x <= 1 for t in [0, oo); claim x <= 0",
        "given abs(x - y) < 3*eps for eps in (0, 1); claim x == y",
        "integer n; given when n >= 1: x <= 1/n for n; claim x <= 0",
        "given a >= 0; given a*t^2 + b*t + c >= 0 for t; claim b^2 <= 4*a*c",
        "given a > 0, b > 0; given r <= a/eta + b*eta for eta in (0, oo); claim r <= 2*sqrt(a*b)",
        "function f; given f(t) >= 0 for t in [0, oo); claim f(1) >= 0",
    ],
)
def test_a_hypothesis_is_used_in_the_form_that_the_claim_needs(text):
    assert searched(text)[0]


@pytest.mark.parametrize(
    "text",
    [
        "given t*x <= 1 for t in [0, 5]; claim x <= 0",
        "given exp(u*m) <= N*exp(c), N >= 1, u != 0; claim m <= log(N)/u + c/u",
        "given 0 < x < 6; claim 0 <= x*sin(x) + (x*sin(x))^3",
        "given x > 0; claim log(1 + x) <= x - z^2",
    ],
)
def test_a_false_neighbor_is_not_proved_even_without_sample_points(text):
    assert searched(text, pruning=False)[0] is None


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("claim sum(1/i^2, i, 1, 10^9) <= 2 - 1/10^9", "write n for 10^9"),
        ("integer k; given k >= 0; claim factorial(2*k) >= 2^k*factorial(k) - z^2", "it suffices"),
    ],
)
def test_an_explanation_says_which_simpler_claim_was_proved(text, start):
    (step,) = check(lines(text), explain=True).steps
    assert step.explanation[0].startswith(start), step.explanation


def test_a_step_serves_one_that_lacks_a_name_of_the_blocks_means():
    text = """
        random X
        given a <= X <= b, E[X] == 0
        show E[exp(s*X)] >= 0
        claim a <= 0
        claim when a < b: 0 <= -a/(b - a)
    """
    assert check(text).verdict == "proved"
