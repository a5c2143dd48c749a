import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import find, given

from theorems.evaluation.judgement import Status, judge
from theorems.notation import read_block, read_blocks
from theorems.refuter import cases, describe, opened, refute

CLAIMS = Path(__file__).parents[1] / "claims"
MARKOV = read_block("random X\ngiven X >= 0, t > 0\nclaim P(X >= t) <= E[X]/t").statement
PRODUCT = read_block("random X, Y\nclaim E[X*Y] == E[X]*E[Y]").statement


def blocks(file):
    return list(read_blocks((CLAIMS / file).read_text(encoding="utf-8")))


def named(found):
    return pytest.mark.parametrize("block", found, ids=[block.name for block in found])


FALSE = [block for block in blocks("probability.thm") if "expect: refuted" in block.source]
TRUE = [block for block in blocks("probability.thm") if "expect: proved" in block.source]


@named(FALSE + blocks("false-derivations.thm") + blocks("false-edges.thm"))
def test_a_false_step_is_refuted_exactly(block):
    statement = block.steps[0].statement
    world = refute(statement).counterexample.world
    assert judge(opened(statement)[0], world).status == Status.FAILS


@named(TRUE)
def test_a_true_step_gets_informative_cases_and_no_alarm(block):
    for step in block.steps:
        report = refute(step.statement, examples=30)
        assert report.counterexample is None
        assert report.informative > 0


def test_a_counterexample_is_shrunk_and_readable():
    assert describe(PRODUCT, refute(PRODUCT).counterexample.world) == {
        "(X, Y)": "(0, 0) with probability 1/2, (1, 1) with probability 1/2"
    }


def test_cases_shrink_under_hypothesis():
    world = find(cases(PRODUCT), lambda w: judge(PRODUCT, w).status == Status.FAILS)
    assert len(world.factors[0].law.weights) == 2


@given(cases(MARKOV))
def test_cases_meet_the_hypotheses(world):
    assert judge(MARKOV, world).status == Status.HOLDS


def test_importing_the_refuter_leaves_hypothesis_unloaded():
    code = "import sys, theorems.refuter; sys.exit('hypothesis' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
