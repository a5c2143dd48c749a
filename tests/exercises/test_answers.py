"""What each kind of exercise accepts, and what it says to the rest."""

from dataclasses import replace
from fractions import Fraction

import pytest

from theorems.exercises import Derivation, Formula, Property, bundled, theorem
from theorems.exercises.exercise import Status
from theorems.exercises.kinds import derivation
from theorems.exercises.kinds.code import same
from theorems.exercises.running import host
from theorems.exercises.running.host import Launcher


def answer(exercise, text):
    exercise = bundled(exercise) if isinstance(exercise, str) else exercise
    return exercise.check(exercise.written(text).encode(), Launcher())


@pytest.mark.parametrize(
    ("name", "text", "status", "words"),
    [
        ("least-hinge-risk", "1 − |2p − 1|", Status.PASSED, "kernel proves"),
        ("growth-of-intervals", "sum(k, k, 1, n)\n + 1", Status.PASSED, ""),
        ("finite-class-excess", "√(2(ln(2K) − ln(δ))/n)", Status.PASSED, ""),
        ("best-psi", "theta^2/2", Status.WEAKER, "attainable"),
        ("best-psi", "theta^2", Status.FALSE, "left 1/4, right 0.133975"),
        ("best-psi", "1 - sqrt(1 - theta^2) + 1e-30", Status.FALSE, "left"),
        ("best-psi", "theta*(1 - sqrt(1 - theta^2))/theta", Status.WRONG, "no value"),
        ("best-psi", "psi", Status.UNREADABLE, "no psi"),
        ("best-psi", "0\ngiven theta == 0", Status.UNREADABLE, ""),
        ("best-psi", "0) == (0) or (0", Status.UNREADABLE, ""),
        ("best-psi", "9**9**9", Status.UNREADABLE, ""),
        ("best-psi", "__import__('os')", Status.UNREADABLE, ""),
        ("least-hinge-risk", "inf(C(v), v in [-1, 1])", Status.UNREADABLE, "closed form"),
        ("sample-size", "1/2eps", Status.REVIEW, "two readings"),
        ("best-psi", "?\nanswer = 1 - sqrt(1 - theta^2)", Status.PASSED, ""),
        ("markov-equality", "t = 0.5\nX ∼ {0: 0.25,\n 1/2: 3/4,}", Status.PASSED, "exactly"),
        ("markov-equality", "t = 1\nX ~ {1: 1}", Status.WRONG, "Var[X] > 0: left 0"),
        ("markov-equality", "t = 0,5\nX ~ {1: 1}", Status.UNREADABLE, "decimal point"),
        ("markov-equality", "t = 1\nX ~ {0: 0,5, 1: 0,5}", Status.UNREADABLE, "decimal point"),
        ("markov-equality", "t = 1\nX ~ {0: 1/2, 1: 1/3}", Status.UNREADABLE, "5/6"),
        ("markov-equality", "t = 1\nX ~ {0: 2, 1: -1}", Status.UNREADABLE, "positive"),
        ("markov-equality", "t = 1\nX ~ {0: 1/2, 1: 1/2", Status.UNREADABLE, "never closed"),
        ("markov-equality", "t = 1/0", Status.UNREADABLE, "division by zero"),
        ("markov-equality", "t = 1", Status.UNREADABLE, "no value is given for X"),
        ("markov-equality", "t = 1\nt = 2", Status.UNREADABLE, "twice"),
        ("markov-equality", "u = 1", Status.UNREADABLE, "has no u"),
        ("lemma-needs-centering", "a=0\nb=1\ns=sqrt(2)\nX~{1:1}", Status.PASSED, ""),
        ("hoeffding-needs-independence", "n=2\nε=1\nX[1]~{0:1}", Status.UNREADABLE, "no law"),
        ("hoeffding-needs-independence", "n=√(2)\nε=1\nX[1]~{0:1}", Status.UNREADABLE, "integer"),
        ("sauer-equality", "F = [[0, 1], [1]]", Status.UNREADABLE, "each point"),
        ("hinge-of-a-margin", "import numpy\nreturn numpy.maximum(0, 1 - t)", Status.PASSED, ""),
        ("hinge-of-a-margin", "print('here')", Status.WRONG, "yours None"),
        ("hinge-of-a-margin", "return math.nan", Status.WRONG, "yours nan"),
        ("hinge-of-a-margin", "return 1/0", Status.STOPPED, "line 9: return 1/0"),
        ("hinge-of-a-margin", "return (", Status.STOPPED, "SyntaxError"),
        ("hinge-of-a-margin", "return input()", Status.STOPPED, "EOFError"),
        ("hinge-of-a-margin", "import algorithms as a; a.x", Status.STOPPED, "algorithms cannot"),
        ("hinge-of-a-margin", "raise NotImplementedError\nreturn max(0, 1 - t)", Status.PASSED, ""),
        ("hinge-of-a-margin", "t = 1\nraise NotImplementedError", Status.STOPPED, "NotImpl"),
    ],
)
def test_an_answer_gets_its_status(name, text, status, words):
    outcome = answer(name, text)
    assert outcome.status == status and words in outcome.feedback, outcome


def test_a_formula_that_is_only_tested_says_so():
    squares = Formula(
        "squares", "", statement="integer n\ngiven n >= 0", solution="binomial(2*n, n)"
    )
    outcome = answer(squares, "sum(binomial(n, k)^2, k, 0, n)")
    assert outcome.passed and "no proof" in outcome.feedback


def test_a_mistake_is_named_only_if_it_explains_every_case():
    assert answer("growth-of-intervals", "n").misconception == ""
    assert answer("growth-of-intervals", "binomial(n + 1, 2)").misconception
    assert answer("hinge-of-a-margin", "return abs(t)").misconception == ""


def test_the_theorem_runs_on_the_students_code():
    one_case = replace(bundled("vc-dimension"), cases=[([[0], [1]],)])
    outcome = answer(one_case, "return 1")
    assert outcome.status == Status.WRONG and "In sauer" in outcome.feedback


def test_small_tails_are_compared_relatively():
    assert not same(2e-20, Fraction(2, 10**40))
    assert same(0.1 + 0.2, Fraction(3, 10))
    assert not same(float("inf"), 1.0) and not same(10**400, 1.0)
    assert same([(1,), (0,)], {(0,), (1,)}) and not same([(0,), (0,)], {(0,), (1,)})


@pytest.mark.parametrize("name", ["best-psi", "markov-equality", "hinge-of-a-margin"])
def test_a_file_saved_on_windows_reads_the_same_or_names_the_cause(name):
    exercise = bundled(name)
    text = exercise.written(exercise.solution).replace("\n", "\r\n")
    assert exercise.check(text.encode("utf-8-sig"), Launcher()).passed
    assert "UTF-8" in exercise.check(text.encode("utf-16"), Launcher()).feedback
    assert "kB" in exercise.check(b"#" * 200_000, Launcher()).feedback


def test_a_derivation_must_keep_its_statement(lab):
    exercise = lab["sum-of-variances"]
    text = exercise.written(exercise.solution)
    for edit in (text.replace("t > 0", "t > 0, n == 0"), text + "theorem last\nclaim 1 <= 2"):
        assert exercise.check(edit.encode(), None).misconception == "changes the statement"


def test_a_derivation_cannot_assume_its_statement_as_a_lemma(lab):
    exercise = lab["sum-of-variances"]
    cites = exercise.written("claim P(abs(T - E[T]) >= t) <= sum(Var[X[i]], i, 1, n)/t^2 by markov")
    text = f"theorem markov\n{exercise.statement}\n{cites}"
    assert exercise.check(text.encode(), None).status == Status.REVIEW


def test_a_property_earns_nothing_by_failing_without_a_refuting_case(lab):
    guesses = """
@given(st.just(0))
def test_bound(bound, x):
    bound(X={x: 1})
    assert False
"""
    assert answer(lab["second-moment"], guesses).misconception == "rejects the true bound"
    assert not answer(lab["second-moment"], guesses.replace("False", "True")).passed


@pytest.mark.parametrize("name", ["markov-equality", "chebyshev-for-a-sum", "hinge-of-a-margin"])
def test_an_answer_may_be_written_below_the_whole_stub(name):
    exercise = bundled(name)
    text = f"{exercise.stub}\n{exercise.written(exercise.solution)}"
    assert exercise.check(text.encode(), Launcher()).passed


def test_a_property_may_ask_for_all_the_cases_that_the_manual_allows(lab):
    many = """
from hypothesis import settings
@settings(max_examples=2000)
@example(x=1)
@given(st.integers())
def test_bound(bound, x):
    assert x**2 >= bound(X={x: 1})
"""
    assert answer(lab["second-moment"].handout(), many).passed


def test_a_property_that_needs_more_draws_gets_them():
    test = """
calls = []
@given(st.integers(1))
def test_bound(bound, x):
    calls.append(x)
    x = x if len(calls) <= 700 else 0
    assert x**2 >= bound(x=x)
"""
    exercise = Property("a", "", statement="show x^2 >= min(x, 0)", hidden=["1/2"], solution=test)
    assert answer(exercise, test).passed


def test_a_derivation_that_the_search_cannot_finish_is_not_a_zero():
    exercise = replace(bundled("gibbs-by-a-tangent"), effort=0.02)
    outcome = answer(exercise, "claim p[x]*log(q[x]/p[x]) <= q[x] - p[x] for x in 1..k")
    assert outcome.status == Status.REVIEW and "Add a step" in outcome.feedback
    assert answer(exercise, "# no idea").status == Status.UNPROVED
    assert answer(exercise, "claim p[1] <= q[1]").status == Status.FALSE


def test_steps_that_the_proof_does_not_use_get_no_mark():
    statement = "given x >= 1, y >= 2\nshow x*exp(y) >= 2"
    easy = Derivation("a", "", statement=statement, solution="claim exp(y) >= 2")
    assert answer(easy, "# no idea").status == Status.UNPROVED
    assert answer(easy, "claim x*exp(y) >= 2").status == Status.UNPROVED
    assert answer(easy, "claim 0 <= 1").status == Status.REVIEW
    assert answer(easy, "claim x*exp(y) >= exp(y) >= 2").passed


def test_a_derivation_is_tried_again_with_more_effort(monkeypatch):
    exercise = replace(bundled("variance-of-a-mean"), effort=0.001)
    monkeypatch.setattr(derivation, "_MORE_EFFORT", 1)
    assert answer(exercise, exercise.solution).status == Status.REVIEW
    monkeypatch.setattr(derivation, "_MORE_EFFORT", 2000)
    assert answer(exercise, exercise.solution).passed
    # With that much, the search needs no steps for this one, so an idle step scores nothing.
    easy = Derivation("a", "", statement=theorem("markov"), may_cite=(), effort=0.001)
    assert answer(easy, "claim 0 <= 1").status == Status.REVIEW


@pytest.mark.parametrize(
    ("start", "status"),
    [
        ("import time; time.sleep(2)", Status.PASSED),
        ("import time; time.sleep(60)", Status.REVIEW),
    ],
)
def test_code_that_is_late_by_the_clock_is_tried_again_and_then_left_open(
    start, status, monkeypatch
):
    monkeypatch.setattr(host, "PATIENCE", (1, 4))
    exercise = replace(bundled("hinge-of-a-margin"), seconds=1, theorem="")
    text = f"{start}\n{exercise.written(exercise.solution)}"
    assert exercise.check(text.encode(), Launcher(patience=1)).status == status
