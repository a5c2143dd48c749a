"""A failure comes with a test, which fails alike and passes once the fault is gone."""

import json
import sys
from dataclasses import replace
from fractions import Fraction

import pytest
from click.testing import CliRunner

import algorithms
import theorems
from theorems import library
from theorems.cli.verifying import verify
from theorems.evaluation import families
from theorems.evaluation.learners import Vote
from theorems.evaluation.world import Family, Law, Rule, Sample, Table, World
from theorems.library.learning_algorithms.training import Training
from theorems.library.properties import run_properties
from theorems.library.python_source import Writer
from theorems.library.worlds import coin_model, world
from theorems.terms.term import make, number
from theorems.theories.laws.named import Named


def run(test, **defined):
    exec(test, defined)
    (function,) = (value for name, value in defined.items() if name.startswith("test_"))
    function()


def failure(id, **using):
    return run_properties(replace(library.get(id), variants=()), examples=20, using=using).failure


@pytest.fixture
def folder(pytester, monkeypatch):
    monkeypatch.delitem(sys.modules, "mine", raising=False)
    return pytester.path


def test_the_printed_test_fails_under_pytest_until_the_bug_is_fixed(pytester, folder):
    (folder / "mine.py").write_text("def hinge(t):\n    return 1 - t\n")
    words = ["hinge-loss", "--using", "hinge_loss=mine:hinge", "--jobs", "1"]
    printed = CliRunner().invoke(verify, words).stdout
    found = json.loads(CliRunner().invoke(verify, [*words, "--json"]).stdout)["failure"]
    assert f"\n\n{found['test']}\n" in printed and "hypothesis" not in found["test"]
    assert len(found["test"].splitlines()) < 20

    (folder / "test_pasted.py").write_text(found["test"])
    failed = pytester.runpytest("-p", "no:theorems")
    failed.assert_outcomes(failed=1)
    assert found["message"] in failed.stdout.str()
    (folder / "mine.py").write_text("from algorithms import hinge_loss as hinge\n")
    pytester.runpytest("-p", "no:theorems").assert_outcomes(passed=1)


@pytest.mark.parametrize(
    ("id", "role", "bug"),
    [
        ("erm-uniform-deviation", "erm", lambda losses: 0),
        ("psi-inequality/hinge", "svm", lambda lam, kernel: algorithms.SVM(9 * lam, kernel=kernel)),
    ],
)
def test_a_function_without_a_name_is_left_for_the_user_to_define(id, role, bug):
    found = failure(id, **{role: bug})
    assert f"# Define or import my_{role} here." in found.test
    with pytest.raises(library.BrokenContract) as raised:
        run(found.test, **{f"my_{role}": bug})
    assert raised.value.message == found.message
    run(found.test, **{f"my_{role}": library.ROLES[role].reference})


def test_a_function_of_a_module_is_named():
    found = failure("hinge-loss", hinge_loss=algorithms.square_loss)
    assert 'using={"hinge_loss": "algorithms.losses:square_loss"}' in found.test


def test_a_failed_experiment_is_shrunk_and_gets_a_test():
    entry, role = library.get("pdim-translation"), library.ROLES["pseudo_dimension"]

    def bug(values):
        return role.reference(values) + any(values[0])

    alone = replace(entry, variants=(), untestable=tuple(entry.names))
    found = run_properties(alone, using={role.name: bug}).failure
    assert "draws=[" in found.test and found.case["F"] == "[[0], [0]]"
    with pytest.raises(AssertionError) as raised:
        run(found.test, my_pseudo_dimension=bug)
    assert found.message in str(raised.value) and found.case["F"] in str(raised.value)
    run(found.test, my_pseudo_dimension=role.reference)


@pytest.mark.parametrize("claim", ["x' + λ <= 5", "x' + λ*y <= 5 for y"])
def test_a_users_false_theorem_gets_a_test_in_which_their_text_stays_text(folder, claim):
    path = folder / 'it\'s """ \\ {x}\n#.thm'
    path.write_text(f"theorem odd-names\n  given x' > 0\n  claim {claim}\n", encoding="utf-8")
    found = theorems.verify(path)[0].tests.failure
    assert found.test.isascii()
    with pytest.raises(AssertionError, match="odd-names fails"):
        run(found.test)
    path.write_text("theorem odd-names\n  given x' > 0\n  claim x' + λ > λ\n", encoding="utf-8")
    run(found.test)


def test_a_case_whose_hypothesis_is_over_all_reals_is_confirmed_again(folder):
    lines = "theorem steep\n  function f\n  given f(x) - f(y) >= x - y or x < y for x, y\n  claim "
    (path := folder / "notes.thm").write_text(lines + "f(1) >= f(0) + 2\n")
    test = theorems.verify(path)[0].tests.failure.test
    with pytest.raises(AssertionError, match="steep fails"):
        run(test)
    path.write_text(lines + "f(1) >= f(0) + 1\n")
    run(test)


@pytest.mark.parametrize(
    "case",
    [
        world(h=Rule(Vote(2, 0, 1), "a vote")),
        coin_model(3, "1/4", "1/2", b=2),
        world(Sample(("Z",), families.uniform(4, 1)), F=families.thresholds(4)),
        world(g=Training({}, role="svm", options={"lam": 0.5}, sample=((0, 1),))),
        World({"F": Family([(Fraction(2),)], [[1]]), "t": Table({(1,): 2})}),
        World({"lambda": make("sqrt", number(2))}, (Sample(("X",), Law({(0,): 1})),)),
        World({"x": Fraction(1, 3)}, laws={"X": Named.of("Normal", 0, 1)}),
    ],
)
def test_a_world_is_written_as_the_python_that_builds_it(case):
    writer, names = Writer(), {}
    text = writer.world(case, {})
    for module, imported in writer.imports.items():
        exec(f"from {module} import {', '.join(imported)}", names)
    assert repr(eval(text, names)) == repr(case)
