"""The steps that a lecturer takes without comment. Their false neighbours are in the same file."""

import pytest

from tests.benchmarks.corpus import CLAIMS, read_derivations
from theorems.api.claims import check_all
from theorems.checking.steps import Settings
from theorems.checking.workers import InProcess
from theorems.terms.statement import Cite

COURSE = {block.name: block for block in read_derivations(CLAIMS / "course.thm", True)}
STEPS = read_derivations(CLAIMS / "lecture-steps.thm", True)


def with_those_cited(block):
    names = {hint.name for step in block.steps for hint in step.hints if isinstance(hint, Cite)}
    return [b for name in sorted(names & COURSE.keys()) for b in with_those_cited(COURSE[name])] + [
        block
    ]


@pytest.mark.parametrize("block", [*STEPS, *COURSE.values()], ids=lambda block: block.name)
def test_a_step_of_a_lecture_is_proved(block):
    *_, result = check_all(with_those_cited(block), Settings(trusting=True), InProcess())
    assert result.verdict == "proved", repr(result)
