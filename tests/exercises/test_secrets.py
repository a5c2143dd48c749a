"""Nothing that a student holds or sees gives away the answer to a teacher's exercise."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

from theorems.exercises import Code, Formula, folder, sheets
from theorems.exercises.exercise import Status
from theorems.exercises.running.host import Launcher

# A statement, its solution, another solution, wrong answers, and what must not be shown.
FORMULAS = [
    ("", "1060", "7", ["1000", "1059.9999999"], "1060"),
    ("", "sqrt(log(40)/2000)", "1/3", ["0.05"], "0.0429"),
    ("show sum(i, i, 1, 100) == ?", "5050", "1", ["5000"], "5050"),
    ("given 0 <= x <= 738\nshow 2*x <= ?", "1476", "1500", ["1475.9", "2000"], "1476"),
    (
        "random X\ngiven P(X == 1) == 0.3, P(X == 0) == 0.7\nshow Var[X] == ?",
        "0.21",
        "1",
        ["0.2"],
        "21",
    ),
    ("given n == 1", "1060*n", "n^2", ["n"], "1060"),
    ("given B == 1, 0 <= x <= B\nshow x*(B - x) <= ?", "B^2/4", "B", ["0.249", "B^2"], "1/4"),
]


def answer(exercise, text):
    return exercise.check(exercise.written(text).encode(), Launcher())


def handed_out(path, exercise):
    folder.write(path, [exercise])
    return {file.name: file.read_bytes() for file in path.iterdir()}


@pytest.mark.parametrize(("statement", "solution", "other", "wrong", "secret"), FORMULAS)
def test_a_formula_is_in_no_handout_and_no_feedback(
    tmp_path, statement, solution, other, wrong, secret
):
    exercise = Formula("a", "", statement=statement, solution=solution)
    twin = replace(exercise, solution=other)
    assert handed_out(tmp_path / "one", exercise) == handed_out(tmp_path / "two", twin)
    (handout,) = folder.read(tmp_path / "one")
    assert answer(exercise, solution).passed
    assert answer(handout, solution).status == Status.UNCHECKED
    for text in wrong:
        for outcome in (answer(exercise, text), answer(handout, text)):
            assert not outcome.passed and not outcome.status.is_pending
            assert secret not in outcome.feedback
        if handout.is_number:
            assert answer(handout, text) == answer(handout, solution)


def test_a_handout_refuses_the_forms_that_grading_refuses():
    exercise = Formula("a", "", statement="random X\ngiven E[X] == m", solution="m")
    assert answer(exercise.handout(), "E[X]") == answer(exercise, "E[X]")
    assert answer(exercise, "E[X]").status == Status.UNREADABLE


def test_a_function_shows_only_the_results_that_its_handout_has(tmp_path):
    only = Code("a", "", signature="size()", cases=[()], solution="return 1060")
    assert b"1060" not in b"".join(handed_out(tmp_path, only).values())
    assert answer(folder.read(tmp_path)[0], "return 1").status == Status.UNCHECKED
    assert "1060" not in answer(only, "return 1").feedback
    two = Code("a", "", signature="f(x)", cases=[(0,), (1,)], solution="return 1060*x")
    assert answer(two, "return 0").feedback == "f(1): yours 0, not right"
    assert answer(two, "return 5").feedback == "f(0): yours 5, expected 0"
    assert answer(two.handout(), "return 0").report("a").split()[1:4] == ["passed", "so", "far"]


def test_a_failure_of_the_checker_does_not_quote_the_solution():
    exercise = Code("a", "", signature="f()", cases=[()], solution="return {}[1060]")
    outcome = answer(exercise, "return 1")
    assert outcome.status == Status.REVIEW and "1060" not in outcome.feedback


def test_a_handout_keeps_no_secret_and_rejects_what_it_can(lab):
    for exercise in (exercise for exercise in lab.values() if not exercise.practice):
        stored = json.dumps(sheets.to_json(exercise.handout()))
        secrets = [exercise.solution, *getattr(exercise, "hidden", ())]
        secrets += [wrong.answer for wrong in exercise.wrong]
        assert not any(json.dumps(secret)[1:-1] in stored for secret in secrets)
        handout = sheets.from_json(json.loads(stored))
        assert handout.stub == exercise.stub
        outcome = answer(handout, exercise.solution)
        assert outcome.status == (Status.UNCHECKED if exercise.kind == "formula" else Status.PASSED)
        assert outcome.partial == exercise.is_code
        assert not any(answer(handout, wrong.answer).passed for wrong in exercise.wrong)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("largest-variance", "B^2"),
        ("mean-loss", "return 1"),
        ("second-moment", "@given(st.just(0))\ndef test_bound(bound, x): bound(X={x: 1})"),
    ],
)
def test_an_exercise_for_practice_is_checked_in_full(tmp_path, lab, name, text):
    exercise = replace(lab[name], practice=True, wrong=())
    folder.write(tmp_path, [exercise])
    outcome = answer(folder.read(tmp_path)[0], text)
    assert outcome == answer(exercise, text) and not outcome.passed


def test_an_answer_that_is_left_for_grading_fails_no_check(command, tmp_path):
    (tmp_path / "sheet.py").write_text(
        "from theorems.exercises import Formula\n"
        "EXERCISES = [Formula('size', '', statement='', solution='1060')]"
    )
    assert "would be handed out" in command("init", ".", "--sheet", "sheet.py").stderr
    lab = tmp_path / "lab"
    lab.mkdir()
    (lab / "size.txt").write_text("answer = 1060")
    assert "size.txt" in command("init", "lab", "--sheet", "sheet.py").stderr
    done = command("check", "lab")
    assert done.returncode == 0 and "0 of 1 passed. Left for grading: 1." in done.stdout
    run = subprocess.run([sys.executable, "-m", "pytest"], cwd=lab, capture_output=True, text=True)
    assert "1 skipped" in run.stdout
