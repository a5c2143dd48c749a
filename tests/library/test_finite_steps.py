"""An entry that is only cited or tested may still show a derivation of one finite step."""

from dataclasses import replace

import pytest

from theorems import library
from theorems.checking.steps import Settings
from theorems.checking.verdicts import Verdict
from theorems.library.proofs import derive

STEPS = [
    "vector-space-vc/sign-pattern",
    "loss-class-growth/bijection",
]


@pytest.mark.parametrize("id", STEPS)
def test_the_step_is_proved(id):
    derivation = derive(replace(library.get(id), verdict=Verdict.PROVED), {}, Settings())
    assert (derivation.verdict, derivation.gap) == ("proved", "")
