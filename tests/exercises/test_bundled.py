"""Every stub fails, every model solution passes, and every wrong answer is named."""

from collections import Counter

import pytest

from theorems.exercises import sheets
from theorems.exercises.exercise import Status
from theorems.exercises.running.host import Launcher

EXERCISES = sheets.all_bundled()


def check(exercise, text):
    return exercise.check(text.encode(), Launcher())


def each(test):
    return pytest.mark.parametrize("exercise", EXERCISES, ids=lambda e: e.name)(test)


def test_there_are_several_of_each_kind_under_distinct_names():
    kinds = Counter(exercise.kind for exercise in EXERCISES)
    assert len({exercise.name for exercise in EXERCISES}) == len(EXERCISES) >= 40
    assert all(kinds[kind] >= 3 for kind in sheets.KINDS)
    assert all(exercise.hints and exercise.wrong for exercise in EXERCISES)


@each
def test_the_solution_passes(exercise):
    outcome = check(exercise, exercise.written(exercise.solution))
    assert outcome.passed, outcome
    assert not list(exercise.flaws())


@each
def test_the_stub_fails_on_its_merits(exercise):
    assert check(exercise, exercise.stub).status == Status.NOT_STARTED
    for what, text in exercise.must_fail():
        if "wrong answer" not in what:
            outcome = check(exercise, text)
            assert not outcome.passed and not outcome.status.is_pending, (what, outcome)


@each
def test_each_wrong_answer_is_rejected_and_named(exercise):
    for wrong in exercise.wrong:
        outcome = check(exercise, exercise.written(wrong.answer))
        assert not outcome.passed and not outcome.status.is_pending
        assert outcome.misconception == wrong.name, outcome
        assert any(character.isdigit() for character in outcome.feedback), "no case is shown"
        assert wrong.advice in outcome.feedback and "Traceback" not in outcome.feedback
        assert exercise.solution not in outcome.feedback
