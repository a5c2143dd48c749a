"""The property tests run on Hypothesis's engine, and depend on nothing but their seed."""

import ast
import os
import random
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import hypothesis
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.configuration import storage_directory

import theorems
from theorems import library
from theorems.evaluation.world import World
from theorems.library import exploration
from theorems.library.exploration import Exploration
from theorems.library.properties import run_properties
from theorems.library.worlds import world
from theorems.notation import read_block
from theorems.refuter import describe
from theorems.refuter.sources import Source
from theorems.refuter.strategies import Supply, as_strategy, supplies

ROOT = Path(theorems.__file__).parents[1]
MARKOV = read_block("random X\ngiven X >= 0, t > 0\nclaim P(X >= t) <= E[X]/t").statement
PUBLIC = {"", "configuration", "errors", "strategies"}
# It prints a digest of every world that is judged.
PROGRAM = """
import hashlib, sys
{before}
from theorems import library
from theorems.library import exploration, properties

worlds, identity = hashlib.sha256(), exploration.identity
exploration.identity = lambda world: worlds.update(identity(world).encode()) or identity(world)
for id in sys.argv[1:]:
    worlds = hashlib.sha256()
    properties.run_properties(library.get(id), examples=30, seed=5)
    print(id, worlds.hexdigest())
"""
PROFILE = """
import constants, hypothesis
phases, verbosity = [hypothesis.Phase.explicit], hypothesis.Verbosity.debug
hypothesis.settings.register_profile("mine", phases=phases, verbosity=verbosity, derandomize=True)
hypothesis.settings.load_profile("mine")
"""


def explored(statement, found, examples=100, prepare=lambda world: world):
    return Exploration(statement, examples, prepare).run(found, seed=0)


def numbers(*names):
    values = st.fixed_dictionaries(dict.fromkeys(names, st.integers(0, 99)))
    return [Supply(values.map(lambda found: world(**found)))]


def test_only_the_public_interface_of_hypothesis_is_imported():
    files = [f for top in ("theorems", "algorithms", "tests") for f in (ROOT / top).rglob("*.py")]
    texts = (text for file in files if "hypothesis" in (text := file.read_text(encoding="utf-8")))
    names = set()
    for node in (node for text in texts for node in ast.walk(ast.parse(text))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names |= {
                ".".join(filter(None, [vars(node).get("module"), a.name])) for a in node.names
            }
        elif isinstance(node, ast.Attribute) and node.attr.startswith("_hypothesis_"):
            pytest.fail(node.attr)
    paths = [name.split(".")[1:] for name in names if name.partition(".")[0] == "hypothesis"]
    assert ["given"] in paths
    for path in filter(None, paths):
        assert path[0] in {*hypothesis.__all__, *PUBLIC} and len(path) <= 2, path
        assert not path[-1].startswith("_")


def test_a_seed_gives_the_same_cases_whatever_surrounds_it_and_leaves_no_folder(tmp_path):
    (tmp_path / "constants.py").write_text(f"SIZES = {list(range(100, 1000))}")
    ids = ["hoeffding-lemma", "sauer-exponential"]

    def digests(before, ids, dropped, **variables):
        command = [sys.executable, "-B", "-c", PROGRAM.format(before=before), *ids]
        env = {name: value for name, value in os.environ.items() if name not in dropped} | variables
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, check=True)
        return sorted(done.stdout.splitlines())

    plain = digests("", ids, ["CI"], PYTHONHASHSEED="1")
    other = digests(PROFILE, ids[::-1], ["HYPOTHESIS_STORAGE_DIRECTORY"], CI="true")
    assert len(plain) == 2 and plain == other
    assert [path.name for path in tmp_path.iterdir()] == ["constants.py"]


def test_the_users_settings_folder_and_generator_stay_as_they_were():
    def state():
        folder = storage_directory(intent_to_write=False)
        return settings.default, getattr(folder, "path", folder), random.getstate()

    before = state()
    run_properties(library.get("markov"), examples=12)
    assert state() == before


@settings(max_examples=2)
@given(st.integers(0, 9))
def test_verify_runs_inside_a_property_test(seed):
    inside = theorems.verify("markov", examples=12, seed=seed)[0]
    assert inside.passed and inside.tests.cases == 12


def test_target_climbs_to_a_failure_that_drawing_misses(monkeypatch):
    statement = read_block("claim a + b + c + d <= 380.5").statement
    assert explored(statement, numbers(*"abcd"), 300).counterexample
    monkeypatch.setattr(exploration, "target", lambda _: None)
    assert not explored(statement, numbers(*"abcd"), 300).counterexample


def test_assert_holds_steers_toward_the_bound_and_may_be_called_twice(monkeypatch):
    entry, scores, target = library.get("markov"), [], hypothesis.target
    monkeypatch.setattr(
        hypothesis, "target", lambda x, label: scores.append(target(x, label=label))
    )

    @settings(max_examples=20)
    @given(entry.cases)
    def test(case):
        entry.assert_holds(case)
        entry.assert_holds(case)

    test()
    assert len(set(scores)) > 1


def test_a_counterexample_is_shrunk():
    found = explored(read_block("claim a < 40 or b < 7").statement, numbers(*"ab")).counterexample
    assert found.world.values == {"a": 40, "b": 7}


def test_an_exception_from_prepare_is_shrunk_and_raised():
    def prepare(world):
        if len(world.factors[0].law.weights) > 1:
            raise ValueError(describe(MARKOV, world)["X"])
        return world

    with pytest.raises(ValueError, match="0 with probability 1/2, 1 with probability 1/2"):
        explored(MARKOV, supplies(MARKOV), prepare=prepare)


def test_a_world_is_judged_and_counted_once():
    few, judged = [Supply(st.integers(0, 99).map(lambda k: world(x=k % 3)))], []
    statement = read_block("claim x >= 0").statement
    report = explored(statement, few, 20, lambda world: judged.append(world) or world)
    assert report.cases == len(judged) == 3


def test_a_source_may_learn_to_decline_without_making_the_test_flaky():
    asked = []

    def make(choices):
        asked.append(first := choices.below("first", 3))
        if len(asked) > 12 and first:
            return None
        return World({"x": Fraction(choices.below("x", 1000))})

    statement = read_block("claim x >= 0").statement
    assert explored(statement, [Supply(as_strategy(Source(make)))], 60).cases == 60
