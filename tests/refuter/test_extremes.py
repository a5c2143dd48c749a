"""Large samples, rich classes and learners that overfit."""

import json
from functools import cache
from pathlib import Path

import pytest

from theorems import library
from theorems.checking import worlds
from theorems.evaluation.judgement import Status, judge
from theorems.notation import read_blocks
from theorems.refuter import in_extreme_worlds, refute
from theorems.refuter.sentences import in_words
from theorems.refuter.sources import finite_parts

TEXT = Path(__file__).with_name("false-learning.thm").read_text(encoding="utf-8")
FALSE = {block.name: block.statement for block in read_blocks(TEXT)}


@cache
def counterexample(name):
    (part,) = finite_parts(FALSE[name])
    return in_extreme_worlds(part, 0).counterexample


@pytest.mark.parametrize("name", FALSE)
def test_a_false_learning_theorem_is_refuted_by_a_world_that_can_be_stored(name):
    case = counterexample(name)
    world, picks = worlds.noting_picks(case.world)
    stored = worlds.unpack(json.loads(json.dumps(worlds.pack(world, picks))))
    assert case.judgement.status == Status.FAILS
    assert judge(FALSE[name], stored) == case.judgement


def test_the_case_is_shrunk_and_said_in_words():
    name = "consistent-learner-without-the-size"
    case = counterexample(name)
    words = in_words(FALSE[name], case.world, case.judgement)
    assert case.world.values["n"] <= 4
    assert "G is the class of all functions from the" in words
    assert "The learner h is the memorizer, which is 0 at each point of X and 1 at" in words


def test_only_the_full_search_tries_them():
    statement = FALSE["hoeffding-with-ranges-and-a-larger-exponent"]
    assert refute(statement, examples=8).counterexample is None
    assert refute(statement, total_work=400_000).counterexample is not None


@pytest.mark.parametrize("name", ["hoeffding", "finite-class-deviation", "vc-inequality"])
def test_a_true_theorem_gets_informative_cases_and_no_alarm(name):
    report = in_extreme_worlds(finite_parts(library.get(name).blocks[-1].statement)[0], 0, 400_000)
    assert report.counterexample is None
    assert report.informative >= 3
