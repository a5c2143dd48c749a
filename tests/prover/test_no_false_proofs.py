"""Pruning rejects most false goals before a rule sees them, and so would hide an unsound one.

An attempt raises if the search crashes or the kernel refuses its proof, which fails a test too.
"""

from collections import Counter
from types import SimpleNamespace

import pytest

from tests.benchmarks.corpus import CLAIMS, read_claims, read_derivations
from tests.prover import mutation
from theorems.checking.proving import Attempt, Task
from theorems.library.results import Results
from theorems.notation import read_block
from theorems.prover import Effort
from theorems.refuter import refute
from theorems.terms.statement import Cite

WORK = 100_000
FALSE_CLAIMS = [
    claim
    for name in ("real.jsonl", "traps.jsonl", "more-false.jsonl")
    for claim in read_claims(CLAIMS / name)
    if not claim.true
]
FALSE_BLOCKS = [
    block
    for name in ("probability.thm", "false-derivations.thm")
    for block in read_derivations(CLAIMS / name, true=False)
]


def unpruned_proof(statement):
    return Attempt(Task(statement), Effort(WORK, pruning=False)).run()


def unpruned_step(step):
    names = (hint.name for hint in step.hints if isinstance(hint, Cite))
    named = tuple(known for name in names for known in Results().named(name))
    task = Task(step.statement, named=named, hints=step.hints)
    return Attempt(task, Effort(4 * WORK, pruning=False), Results().proved).run()


@pytest.mark.parametrize("claim", FALSE_CLAIMS, ids=lambda claim: claim.id)
def test_a_false_claim_has_no_proof(claim):
    assert unpruned_proof(claim.statement) is None


@pytest.mark.parametrize("block", FALSE_BLOCKS, ids=lambda block: block.name)
def test_a_false_step_has_no_proof_even_from_the_library(block):
    false = block.steps
    if len(false) > 1:
        # The refuter only tells which links of the chain are the false ones.
        false = [step for step in false if refute(step.statement).counterexample]
    assert false
    for step in false:
        assert unpruned_step(step) is None


@pytest.mark.parametrize(
    "text",
    [
        "given x > -1\nclaim log(1 + x) <= x",
        "given x >= 0\nclaim exp(x) >= 1 + x + x^2/2",
        "random X\ngiven X >= 0, t > 0\nclaim P(X >= t) <= E[X]/t",
        "independent X, Y\nclaim Var[X + Y] == Var[X] + Var[Y]",
    ],
)
def test_the_same_budget_is_enough_for_true_claims(text):
    assert unpruned_proof(read_block(text).statement) is not None


def test_no_generated_claim_is_both_proved_and_refuted():
    outcomes = [mutation.examine(*trial) for trial in mutation.trials(150, seed=0)]
    faults = [str(outcome) for outcome in outcomes if outcome.kind in mutation.FAULTS]
    assert not faults, "\n\n".join(faults)
    counts = Counter(outcome.kind for outcome in outcomes)
    assert counts["proved"] >= 25
    assert counts["refuted"] >= 45


@pytest.mark.parametrize("text", ["claim exp(x) <= 1 + x + x^2", "claim x/x == 1"])
def test_a_prover_that_accepts_everything_is_caught(monkeypatch, text):
    monkeypatch.setattr(mutation, "Attempt", lambda *_: SimpleNamespace(run=object))
    assert mutation.examine(text, pruning=False).kind == "contradicted"
