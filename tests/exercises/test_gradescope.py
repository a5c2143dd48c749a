"""The exported autograder, run on Gradescope's folder layout."""

import json
import os
import shlex
import subprocess
import sys
import zipfile
from contextlib import nullcontext

import pytest

from theorems.checking.workers import InProcess
from theorems.exercises import Formula, gradescope, sheets
from theorems.exercises.exercise import Refusal
from theorems.exercises.gradescope import write_autograder


def test_the_autograder_marks_a_submission(tmp_path, lab, sandboxed):
    write_autograder(tmp_path / "autograder.zip", list(lab.values()))
    root = tmp_path / "autograder"
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        for script in ("setup.sh", "run_autograder"):
            assert archive.getinfo(script).external_attr >> 16 & 0o111
        assert "python-flint" in archive.read("requirements.txt").decode()
        archive.extractall(root / "source")
        archive.extract("run_autograder", root)
    # This stands for setup.sh, which installs the requirements.
    python = root / "venv/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n')
    python.chmod(0o755)
    (root / "submission").mkdir()
    (root / "submission_metadata.json").write_text("{}")
    given = {name: lab[name].solution for name in ("largest-variance", "second-moment")}
    given |= {"mean-loss": "raise SystemExit(0)", "negative-values": "t = 1\nX ~ {1: 1}"}
    for name, answer in given.items():
        (root / "submission" / lab[name].file).write_text(lab[name].written(answer))

    environment = {**os.environ, "AUTOGRADER": str(root)}
    subprocess.run(["bash", root / "run_autograder"], env=environment, check=True)

    results = json.loads((root / "results/results.json").read_text())
    tests = results["tests"]
    later = [t["name"] for t in tests if t["visibility"] == "after_published"]
    assert later == ["largest-variance", "second-moment", "mean-loss"]
    assert "SystemExit" not in results["output"] and results["stdout_visibility"] == "hidden"
    assert [(t["name"], t["score"], t["max_score"], t["status"]) for t in tests] == [
        ("largest-variance", 2, 2, "passed"),
        ("negative-values", 0, 1, "failed"),
        ("second-moment", 1, 1, "passed"),
        ("mean-loss", 0, 1, "failed"),
        ("sum-of-variances", 0, 1, "failed"),
        ("markov-equality", 0, 0.5, "failed"),
    ]
    assert "left 1, right 1" in tests[1]["output"] and "missing" in tests[4]["output"]
    private = "source", "results", "submission_metadata.json"
    assert all((root / name).stat().st_mode & 0o077 == 0 for name in private)


@pytest.mark.parametrize("extra", [".ignored", "lab.ipynb"])
def test_students_see_the_same_whether_a_number_is_right_or_wrong(tmp_path, monkeypatch, extra):
    monkeypatch.setattr(gradescope, "Workers", lambda *_, **__: nullcontext(InProcess()))
    exercise = Formula("size", "", statement="", solution="1060")
    for name in ("source", "submission", "results"):
        (tmp_path / name).mkdir()
    (tmp_path / "source/sheet.json").write_text(json.dumps([sheets.to_json(exercise)]))
    (tmp_path / "submission" / extra).write_text("{}")
    seen = []
    for answer, score in (("1060", 1), ("1000", 0)):
        (tmp_path / "submission/size.txt").write_text(answer)
        gradescope.run_autograder(tmp_path)
        text = (tmp_path / "results/results.json").read_text()
        results = json.loads(text)
        tests = results.pop("tests")
        assert tests[0]["score"] == score and "1060" not in text
        seen.append((results, [test for test in tests if test["visibility"] == "visible"]))
    assert seen[0] == seen[1]
    assert ("review: size" in tests[-1]["name"]) == (extra == "lab.ipynb")


def test_another_file_is_not_overwritten(tmp_path):
    (tmp_path / "notes.zip").write_text("mine")
    with pytest.raises(Refusal, match="not an autograder"):
        write_autograder(tmp_path / "notes.zip", [])
