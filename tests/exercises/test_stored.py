"""Folders and marks as version 0.1.0 wrote them."""

import shutil
from pathlib import Path

import pytest

from theorems.exercises import Formula, folder, sheets
from theorems.exercises.exercise import Refusal
from theorems.exercises.grading import PROGRESS

STORED = Path(__file__).parents[1] / "stored"
# What that version said of the answers in the handout. Some statements now have two readings.
STATUSES = {
    "largest-variance": "true but weaker",
    "how-many": "wrong",
    "double": "passed",
    "half-bounds": "passed",
    "half-bounds-gap": "passed",
    "scaled-markov": "passed",
}


def contents(top):
    return {path.relative_to(top): path.read_bytes() for path in top.rglob("*") if path.is_file()}


def statuses(lab):
    return {exercise.name: folder.check(lab, exercise).status for exercise in folder.read(lab)}


def test_a_stored_folder_gets_the_same_results():
    lab = STORED / "lab"
    reports = [folder.check(lab, exercise).report(exercise.name) for exercise in folder.read(lab)]
    feedback = (STORED / "marks/feedback/s001.txt").read_text(encoding="utf-8")
    assert reports == feedback.rstrip().split("\n\n")[1:]


def test_a_stored_handout_keeps_its_meaning_and_prints_no_solution(tmp_path):
    lab = shutil.copytree(STORED / "handout", tmp_path / "lab")
    assert statuses(lab) == STATUSES
    assert "1060" not in folder.check(lab, sheets.named(folder.read(lab), "how-many")).feedback

    folder.write(lab, [Formula("how-many", "", statement="", solution="1060")])
    assert statuses(lab) == STATUSES | {"how-many": "left for grading"}
    assert "1060" not in (lab / folder.MANIFEST).read_text()
    assert "pytest.skip" in (lab / folder.TESTS).read_text()


def test_a_sheet_with_two_readings_is_refused_with_both(tmp_path):
    (tmp_path / "sheet.py").write_text(
        "from theorems.exercises import Formula\n"
        "EXERCISES = [Formula('a', '', statement='given 0 <= p, q <= 1', solution='p')]"
    )
    with pytest.raises(Refusal, match=r"0 <= q <= 1.*0 <= p, \(q <= 1\)[^;]*$"):
        sheets.load(tmp_path / "sheet.py")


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
