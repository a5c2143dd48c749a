from fractions import Fraction

import pytest

from theorems.checking import attained
from theorems.checking.confirmation import PROOF_WORK, Confirmer
from theorems.evaluation.judgement import Status
from theorems.library.worlds import world
from theorems.notation import read_block

GAME = "sup(inf(v + m*(c - v), v in [0, 1]), m in (-oo, oo))"
PLANE = "inf((a[1] - c)^2 + (a[2] + 1)^2 + c, a in sequences(1..2, (-oo, oo)))"
COVER = (
    "inf(m, m in {k in 1..oo: exists a[1..k] in ball(1): forall t in ball(1):"
    " exists j in 1..k: norm(t - a[j]) <= c})"
)
GRID = (
    "inf(m, m in {k in 1..oo: forall t: when t^2 <= 1:"
    " exists j in 1..k: abs(t + 1 - (2*j - 1)/k) <= c})"
)


def is_confirmed(condition, c):
    statement = read_block(f"given {condition}\nclaim c < 0").statement
    case = Confirmer({}, PROOF_WORK).case(statement, world(c=c))
    return case.judgement.status == Status.FAILS


@pytest.mark.parametrize(
    ("term", "c", "value"),
    [(GAME, "1/2", "1/2"), (PLANE, 2, "2"), (COVER, 1, "1"), (GRID, "1/2", "2")],
)
def test_a_nested_extreme_has_its_value_and_no_other(term, c, value):
    assert is_confirmed(f"{term} == {value}", c)
    assert not is_confirmed(f"{term} != {value}", c)


def test_a_wrong_guess_of_the_best_point_confirms_nothing(monkeypatch):
    monkeypatch.setattr(attained, "best_point", lambda _: Fraction(0))
    assert not is_confirmed(f"{GAME} == 0", "1/2")


@pytest.mark.parametrize(("guesses", "c", "count"), [([True], "1/2", 1), ([False, True], 1, 2)])
def test_a_wrong_guess_of_a_count_confirms_nothing(monkeypatch, guesses, c, count):
    answers = iter(guesses)
    monkeypatch.setattr(attained, "seems_true", lambda _: next(answers))
    assert not is_confirmed(f"{GRID} == {count}", c)


def test_an_infimum_that_is_missing_for_some_parameter_has_no_value():
    assert not is_confirmed("inf(abs(t) + p*t/100, t in (-oo, oo)) == 0 for p in [c, oo)", 0)
