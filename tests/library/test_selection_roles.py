"""The chapter on complexity control catches plausible bugs, and proves its finite steps."""

import math
from dataclasses import replace

import pytest

from algorithms.capacity.class_choice import srm_choice
from theorems import library
from theorems.checking.steps import Settings
from theorems.checking.verdicts import Verdict
from theorems.evaluation.judgement import Status, judge
from theorems.library.complexity_control.witnesses import two_classes
from theorems.library.proofs import derive
from theorems.library.properties import run_properties

BUGS = [
    ("srm_penalty", lambda V, n: math.sqrt(8 * V * math.log(n) / n)),
    ("srm_penalty", lambda V, n: None),
    ("srm_choice", lambda risks, dimensions, n: risks.index(min(risks))),
    ("srm_choice", lambda risks, dimensions, n: dimensions.index(min(dimensions))),
    ("srm_choice", lambda *args: srm_choice(*args) + 1),
]


@pytest.mark.parametrize(("role", "bug"), BUGS)
def test_a_planted_bug_breaks_its_contract(role, bug):
    entry = replace(library.get("srm-upper-tail"), variants=(), experiments=())
    found = run_properties(entry, examples=20, using={role: bug}).failure
    assert (found.kind, found.role) == ("contract", role)


def test_the_srm_statement_is_decided_although_its_penalties_are_irrational():
    statement = library.get("srm-upper-tail").main.statement
    assert judge(statement, two_classes(4, "1/2", (3, 4), eps="1/4")).status == Status.HOLDS


@pytest.mark.parametrize(
    "id",
    [
        "mlp-density/step",
        "mlp-consistency/bounded",
        "mlp-consistency/schedule",
    ],
)
def test_the_finite_step_of_a_cited_result_is_proved(id):
    derivation = derive(replace(library.get(id), verdict=Verdict.PROVED), {}, Settings())
    assert (derivation.verdict, derivation.gap) == ("proved", "")
