"""The student's commands, and a teacher's sheet."""

import json
import subprocess
import sys

import pytest

from theorems.exercises import bundled, folder, sheets
from theorems.exercises.exercise import Refusal


def test_a_student_starts_answers_and_checks(command, tmp_path):
    assert command("init", "lab", "surrogate-losses").returncode == 0
    lab, exercise = tmp_path / "lab", bundled("best-psi")
    solved = exercise.written(exercise.solution)
    (lab / exercise.file).write_text(solved)
    assert "New answer files: 1." in command("init", "lab", "best-psi", "bayes-risk").stdout
    assert (lab / exercise.file).read_text() == solved
    sheet = (lab / "sheet.md").read_text()
    assert "### bayes-risk" in sheet and exercise.task in sheet and exercise.solution not in sheet

    done = command("check", "lab", "--json")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == 1 and len(lines) == len(folder.read(lab))
    assert [line["name"] for line in lines if line["passed"]] == ["best-psi"]
    assert command("check", "lab", "best-psi").returncode == 0

    run = subprocess.run([sys.executable, "-m", "pytest"], cwd=lab, capture_output=True, text=True)
    assert f"{len(lines) - 1} failed, 1 passed" in run.stdout and "Traceback" not in run.stdout


def test_hints_come_one_at_a_time(tmp_path):
    exercise = bundled("bayes-risk")
    first, second = exercise.hints
    assert first in folder.hint(tmp_path, exercise.name) and not list(tmp_path.iterdir())
    folder.write(tmp_path, [exercise])
    given = [folder.hint(tmp_path, exercise.name) for _ in range(3)]
    assert [(first in text, second in text) for text in given] == [(1, 0), (0, 1), (0, 1)]


def test_a_wrong_name_is_refused_with_the_mend(command):
    done = command("hint", "bayes-risks")
    assert done.returncode == 2 and "did you mean bayes-risk?" in done.stderr


def test_someone_elses_sheet_is_not_overwritten(tmp_path):
    (tmp_path / "sheet.md").write_text("mine")
    with pytest.raises(Refusal, match="overwritten"):
        folder.write(tmp_path, [bundled("bayes-risk")])


@pytest.mark.parametrize(
    ("manifest", "words"),
    [("{", "damaged"), ("[]", "damaged"), ('{"format": 3, "exercises": []}', "format 3")],
)
def test_a_manifest_that_cannot_be_read_is_refused(tmp_path, manifest, words):
    (tmp_path / "exercises.json").write_text(manifest)
    with pytest.raises(Refusal, match=words):
        folder.read(tmp_path)


@pytest.mark.parametrize(
    ("exercises", "words"),
    [
        ("[]", "must define EXERCISES"),
        ("[bundled('best-psi')] * 2", "2 exercises named"),
        ("[bundled('best-psi', weight=-1)]", "line 2: the weight"),
        ("[Derivation('aux', '', statement=theorem('markov'))]", "cannot name an exercise"),
        ("[Formula('a', '', statement=theorem('markof'))]", "did you mean markov"),
        ("[Formula('a', '', statement='show x^2 >= ?', solution='x')]", "statement fails"),
        (
            "[Formula('a', '', statement='given a < x < b, b < a\\nshow x <= ?', solution='b')]",
            "contradict",
        ),
        ("[Formula('a', '', statement='integer n\\ngiven 0 < n < 1', solution='n')]", "contradict"),
        (
            "[Formula('a', '', statement='given 1 < x < ?\\nshow x < 2', solution='0')]",
            "contradict",
        ),
        (
            "[Formula('a', '', statement='random X\\ngiven X >= 0, E[X] < 0', solution='1')]",
            "contradict",
        ),
        (
            "[Derivation('a', '', statement='given x < x\\nshow x > 1', solution='claim x > 2')]",
            "contradict",
        ),
        ("[Code('a', '', signature='f(x)', cases=[(1,), (2,)], solution='return 7')]", "another"),
        ("[Derivation('a', '', statement=theorem('markov'))]", "proves it with no steps"),
        ("[Counterexample('a', '', statement='show x >= 0', solution='x = 1')]", "must pass"),
        ("[Counterexample('a', '', statement='show x >=', solution='x = 1')]", "unreadable"),
    ],
)
def test_a_flawed_sheet_is_refused(tmp_path, exercises, words):
    sheet = tmp_path / "sheet.py"
    sheet.write_text(f"from theorems.exercises import *\nEXERCISES = {exercises}")
    with pytest.raises(Refusal, match=words):
        sheets.load(sheet)
