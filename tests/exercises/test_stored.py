"""Folders and marks as version 0.1.0 wrote them."""

import shutil
from pathlib import Path

import pytest

from theorems.exercises import folder
from theorems.exercises.grading import PROGRESS

STORED = Path(__file__).parents[1] / "stored"


def contents(top):
    return {path.relative_to(top): path.read_bytes() for path in top.rglob("*") if path.is_file()}


def statuses(lab):
    return {exercise.name: folder.check(lab, exercise).status for exercise in folder.read(lab)}


def test_a_stored_folder_gets_the_same_results():
    lab = STORED / "lab"
    reports = [folder.check(lab, exercise).report(exercise.name) for exercise in folder.read(lab)]
    feedback = (STORED / "marks/feedback/s001.txt").read_text(encoding="utf-8")
    assert reports == feedback.rstrip().split("\n\n")[1:]


@pytest.mark.parametrize("was_interrupted", [False, True])
def test_grading_goes_on_from_stored_marks(command, tmp_path, sandboxed, was_interrupted):
    shutil.copytree(STORED / "lab", tmp_path / "in/s001")
    kept = PROGRESS if was_interrupted else ""
    shutil.copytree(STORED / "marks" / kept, tmp_path / "marks" / kept)
    names = [exercise.name for exercise in folder.read(STORED / "lab")]
    assert command("grade", "in", *names, "--out", "marks", "--jobs", "1").returncode == 0
    before, after = contents(STORED / "marks"), contents(tmp_path / "marks")
    assert before.items() <= after.items()
    assert all(path.parent.name == PROGRESS for path in after.keys() - before.keys())
