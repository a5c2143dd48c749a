"""The example course of two files, through everything that the built-in library can do."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import sympy as sp
from hypothesis import given, settings

import algorithms
import theorems
from tests.site.reading import page, verdicts
from theorems import library
from theorems.exercises import Code, Derivation, Wrong, sheets, theorem
from theorems.exercises.exercise import Refusal

COURSE = Path(__file__).parents[1] / "docs" / "examples" / "course"
MISTAKES = """
theorem markov
  title A false result with a built-in name
  show exp(x) <= 1 + x

theorem cites-it
  show exp(y) <= 2 + y   by markov

theorem square
  given x > 0
  show x^2 >= 0
  false without x > 0: this variant is true
"""


@pytest.fixture
def run(tmp_path):
    shutil.copytree(COURSE, tmp_path / "course")
    (tmp_path / "mistakes.thm").write_text(MISTAKES)

    def run(*args):
        command = [sys.executable, "-m", "theorems", *args]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert "Traceback" not in done.stderr
        return done

    return run


def test_the_course_is_verified_with_its_variants_and_its_role():
    found = {result.id: result for result in theorems.verify(COURSE, examples=20)}
    assert [(r.verdict, r.passed) for r in found.values()] == [("proved", True)] * 5
    assert sum(result.tests.variants_caught for result in found.values()) == 4
    assert "hinge-tail" in found["large-mistakes"].derivation.uses
    assert found["erm-beats-the-average"].tests.roles == ("erm",)
    (wrong,) = theorems.verify(COURSE, "erm-beats-the-average", using={"erm": lambda losses: 0})
    assert wrong.verdict == "failed"


def test_an_entry_is_sympy_with_its_imported_definition():
    entry = library.load(COURSE).get("large-mistakes")
    r, t = entry.symbols["r"], entry.symbols["t"]
    assert sp.simplify(entry.rhs - r / (1 + t)) == 0
    assert any(hypothesis.has(sp.Max) for hypothesis in entry.hypotheses)
    assert theorems.bound(entry.id, {"r": 1, "t": 3}, library=COURSE).value == "1/4"


def test_an_entry_has_cases_for_an_algorithm():
    entry = library.load(COURSE).get("erm-beats-the-average")
    test = given(entry.cases)(lambda case: entry.assert_holds(case, erm=algorithms.erm))
    settings(deadline=None, derandomize=True, max_examples=10, database=None)(test)()


def test_the_course_becomes_a_site_with_linked_pages(run, tmp_path):
    assert "the site's folder comes first" in run("docs", "course/").stderr
    done = run("docs", "site", "course/", "--jobs", "1", "--examples", "20")
    assert (done.returncode, done.stderr) == (0, "")
    entry = page(tmp_path / "site/entries/large-mistakes.html")
    assert verdicts(entry.select_one(".byline")) == ["proved"]
    assert entry.select_one(".graph a[href='hinge-tail.html']")
    assert verdicts(entry.select_one(".lesson")) == ["refuted"]
    assert 'library.load("course/").get("large-mistakes")' in entry.text
    assert not (tmp_path / "site/manual").exists()


def test_no_command_takes_a_users_entry_at_its_word(run):
    listed = map(json.loads, run("list", "mistakes.thm", "--json").stdout.splitlines())
    assert [row["verdict"] for row in listed] == ["refuted", "refuted", "proved"]
    assert "refuted" in run("show", "mistakes.thm", "markov").stdout
    assert "markov is refuted" in run("bound", "mistakes.thm", "markov", "x=0").stderr
    done = run("verify", "mistakes.thm", "square", "--jobs", "1", "--variants", "--examples", "5")
    assert done.returncode == 1 and "mistakes.thm:9: no counterexample" in done.stdout


@pytest.mark.parametrize("line", ['import "risk.thm"', 'import "absent.thm"'])
def test_a_circular_or_missing_import_is_refused_at_its_line(run, tmp_path, line):
    losses = tmp_path / "course/losses.thm"
    losses.write_text(f"{line}\n{losses.read_text()}")
    done = run("verify", "course")
    assert (done.returncode, done.stdout) == (2, "") and "losses.thm:1" in done.stderr


def test_an_exercise_may_cite_a_result_of_the_course_and_needs_no_file():
    exercise = Derivation("errors", "Prove it.", statement=theorem("error-bound", file=COURSE))
    handout = sheets.from_json(json.loads(json.dumps(sheets.to_json(exercise.handout()))))
    assert "show mistake(z) <= hinge(z)" in handout.stub
    assert handout.check(exercise.written(exercise.solution).encode(), None).passed


def test_an_exercise_may_not_cite_a_false_result(tmp_path):
    (file := tmp_path / "mistakes.thm").write_text(MISTAKES)
    with pytest.raises(Refusal, match="markov is refuted"):
        Derivation("up", "Prove it.", statement=theorem("square", file), may_cite=["markov"])


def test_a_students_code_runs_in_a_theorem_of_the_course():
    exercise = Code(
        "minimize",
        "Return the first best row.",
        signature="erm(losses)",
        cases=[([[1], [0]],), ([[0], [1]],)],
        theorem=theorem("erm-beats-the-average", file=COURSE),
        solution="return min(range(len(losses)), key=lambda g: sum(losses[g]))",
        wrong=[Wrong("two rows", "return int(len(losses) > 1 and losses[1] < losses[0])")],
    )
    assert not list(sheets.flaws(exercise))
