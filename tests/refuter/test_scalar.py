import json
import random
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import find, given, settings

from theorems.evaluation.judgement import Status, judge
from theorems.notation import read_block
from theorems.refuter import cases
from theorems.refuter.scalar import is_scalar, quick_search, search

CLAIMS = Path(__file__).parents[1] / "claims"
# Its counterexamples are irrational points of an equality, which exact evaluation cannot confirm.
OUT_OF_REACH = {"exponential-curve"}


def read(claim, given=(), integers=()):
    lines = [f"integer {name}" for name in integers] + [f"given {text}" for text in given]
    return read_block("\n".join([*lines, f"claim {claim}"])).statement


def claims(true):
    files = ("real.jsonl", "traps.jsonl", "more-false.jsonl")
    rows = [json.loads(line) for name in files for line in (CLAIMS / name).read_text().splitlines()]
    return [
        pytest.param(read(row["claim"], row["given"], row["integers"]), id=row["id"])
        for row in rows
        if row["true"] == true and row["id"] not in OUT_OF_REACH
    ]


@pytest.mark.parametrize("statement", claims(true=False))
def test_a_false_claim_gets_a_counterexample_that_judges_the_same_again(statement):
    case = search(statement, examples=100, seed=0).counterexample
    assert case.judgement.status in (Status.FAILS, Status.UNDEFINED)
    assert judge(statement, case.world) == case.judgement


@pytest.mark.parametrize("statement", claims(true=True))
def test_a_true_claim_raises_no_alarm_and_has_informative_cases(statement):
    report = search(statement, examples=30, seed=0)
    assert report.counterexample is None
    assert report.cases >= report.informative >= 15


@pytest.mark.parametrize(
    ("claim", "given", "expected"),
    [
        ("exp(x) <= 1 + x + x^2", [], "2"),
        ("sqrt(x) <= x", ["x >= 0"], "1/2"),
        ("(13*x - 7)^2*exp(x) > 0", [], "7/13"),
        ("log(log(x)) <= 3", ["x >= 3"], "600000000"),
        ("cosh(x) <= exp(0.4999999*x^2)", [], "1/913"),
    ],
)
def test_counterexamples_are_simple(claim, given, expected):
    assert search(read(claim, given)).counterexample.world.values == {"x": Fraction(expected)}


def test_a_failure_is_preferred_to_a_point_with_no_value():
    assert search(read("log(x) <= 5")).counterexample.judgement.status is Status.FAILS


def test_a_pole_at_an_awkward_rational_is_found():
    case = search(read("1/(97*x - 31)^2 > 0")).counterexample
    assert case.judgement.status is Status.UNDEFINED
    assert case.world.values == {"x": Fraction(31, 97)}


def test_contradictory_hypotheses_give_no_case():
    report = search(read("x <= 0", ["x > 1", "x < 1"]))
    assert (report.cases, report.counterexample) == (0, None)


def test_a_true_claim_on_a_circle_is_tested_at_rational_points():
    assert search(read("x + y <= 3/2", ["x^2 + y^2 == 1"])).informative >= 20


def test_a_seed_decides_the_report_and_global_random_state_is_untouched():
    statement, state = read("2*a*b <= a^2 + b^2"), random.getstate()
    assert search(statement, examples=20, seed=5) == search(statement, examples=20, seed=5)
    assert random.getstate() == state


def test_the_quick_search_finds_a_plain_error_and_nothing_in_a_true_claim():
    assert quick_search(read("exp(x) <= 1 + x + x^2"), 0).counterexample.world.values == {"x": 2}
    assert quick_search(read("1 + x <= exp(x)"), 0).counterexample is None


def test_searching_does_not_import_hypothesis():
    program = (
        "import sys; from theorems.notation import read_block;"
        "from theorems.refuter.scalar import search;"
        "search(read_block('claim x <= x^2').statement); assert 'hypothesis' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_only_statements_about_numbers_are_scalar():
    assert is_scalar(read("sum(i*x, i, 1, n) >= 0", integers=["n"]))
    assert not is_scalar(read("a[1] >= 0"))
    assert not is_scalar(read_block("random X\nclaim E[X^2] >= 0").statement)


@pytest.mark.parametrize(
    ("hypotheses", "integers"),
    [
        (["0 < a < b < c < 1/1000"], []),
        (["a >= 0", "b >= 0", "c >= 0", "a + b + c == 1"], []),
        (["1 <= a <= b - 2", "c >= log(b)/a"], ["a", "b"]),
        (["-c <= a <= c", "a*b^2 >= 2"], []),
    ],
)
def test_cases_meet_the_hypotheses(hypotheses, integers):
    statement, seen = read("a + b + c <= a + b + c + 1", hypotheses, integers), set()

    @settings(max_examples=60)
    @given(cases(statement))
    def check(world):
        assert judge(statement, world).status is Status.HOLDS
        seen.add(tuple(world.values.values()))

    check()
    assert len(seen) >= 20


def test_cases_shrink_to_small_rationals():
    statement = read("sqrt(x) <= x", ["x >= 0"])
    world = find(cases(statement), lambda world: judge(statement, world).status is Status.FAILS)
    assert world.values == {"x": Fraction(1, 2)}
