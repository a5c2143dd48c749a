"""The goals are put in directly, so that these tests outlast a search that learns to prove them."""

import pytest

from theorems import check
from theorems.checking.open_goals import left_to_show
from theorems.checking.proving import Attempt, Task
from theorems.notation import read_block
from theorems.prover import Effort
from theorems.prover.proofs import assume
from theorems.terms.binding import apply
from theorems.terms.formulas import member
from theorems.terms.term import Sort, Symbol, element_sort, make

# Stirling's lower bound, which no method proves.
LOW = "sqrt(2*pi*n)*(n/e)^n*exp(1/(12*n + 1))"


def shown(setting, *goals):
    """What is shown once the search has failed at each goal, inside the binders of its `for`."""
    effort = Effort(0)
    statement = read_block(f"{setting}\nshow 0 <= 1\nshow {goals[0]}").statement
    search = Attempt(Task(statement), effort).search
    for text in goals:
        claim = read_block(f"{setting}\nclaim {text}").statement.unfolded.conclusions[0]
        goal, known = search.meaning.true(claim), {}
        while goal.op == "forall":
            domain, body = goal.args
            x = effort.fresh(body.hint, element_sort(domain))
            known[member(x, domain)] = assume(member(x, domain))
            goal = apply(body, x)
        effort.note_failure(goal, known)
    return left_to_show(search, 20, 0, 100_000)


@pytest.mark.parametrize(
    ("setting", "goal"),
    [
        ("integer n\ngiven 0 < p[i] < 1 for i in 1..n", "log(p[i]) <= p[i] for i in 1..n"),
        ("given c > 1", "log(x) <= c*x for x in (0, 1]"),
        ("given c > 1", "sqrt(x) <= c + x for x in [0, oo)"),
        ("class F\ngiven 0 <= f(z) <= 1 for f in F, z", "f(x)^2 <= f(x) for f in F"),
        ("random X\ngiven 0 < X < 1\ndefine H(p) = -p*log(p)", "H(X) <= H(X/2) + 1"),
        ("random X\ndefine Y = X^2 + 1", "Var[Y] <= E[Y^2] + P(Y != 1)"),
        ("integer n\nrandom X[1..n]\ngiven X[i] >= 1 for i in 1..n", "X[i] >= 0 for i in 1..n"),
        ("vector u, v", "inner(u, v) <= norm(u)*norm(v)"),
    ],
)
def test_a_true_goal_is_shown_as_its_author_would_write_it(setting, goal):
    assert shown(setting, goal) == goal


def test_a_false_or_undefined_goal_gives_way_to_the_next():
    assert shown("given x >= 0", "x^2 <= x", "log(x) <= x", "sin(x) <= x") == "sin(x) <= x"
    assert shown("given x >= 0", "x^2 <= x") == ""


@pytest.mark.parametrize(
    ("setting", "guess"),
    [
        ("random X\ngiven s > 0\ngiven E[exp(l*X)] <= exp(l^2*s^2/2) for l", "X <= 100*s"),
        ("function f\ngiven abs(f(u) - f(v)) <= abs(u - v) for u, v", "f(1) <= f(0)"),
    ],
)
def test_a_guess_that_needs_a_hypothesis_about_all_reals_is_not_shown(setting, guess):
    assert shown(setting, guess) == ""


def test_a_goal_that_the_notation_cannot_write_is_not_shown():
    statement = read_block("random X\ngiven 0 <= X <= 1\nclaim E[X] <= 1").statement
    search = Attempt(Task(statement), Effort(0)).search
    u, v = (search.effort.fresh("ω", Sort.OUTCOME) for _ in range(2))
    X = Symbol("X", Sort.REAL, (Sort.OUTCOME,))
    for goal in (
        make("le", X(u), X(v) + 1),
        make("le", 0, Symbol("witness7")() ** 2),
    ):
        search.effort.note_failure(goal, {})
    assert left_to_show(search, 20, 0, 100_000) == ""


@pytest.mark.parametrize(
    ("setting", "claim", "ending"),
    [
        ("", f"{LOW} < factorial(n) by induction n", "< factorial(k + 1) for k in 1..n - 1"),
        (
            f"random X\ngiven X > 0\ndefine c = {LOW}",
            "P(c*X > t) <= P(factorial(n)*X > t)",
            "when t < c*X: t < factorial(n)*X",
        ),
    ],
)
def test_what_a_search_leaves_can_be_pasted_as_a_claim(setting, claim, ending):
    block = f"integer n\ngiven n >= 1\n{setting}\nclaim "
    (step,) = check(block + claim, timeout=2).steps
    assert step.left_to_show.endswith(ending)
    assert check(block + step.left_to_show, timeout=0.1).verdict == "tested"
