"""Pruning rejects most false goals before a rule sees them, and so would hide an unsound one.

An attempt raises if the search crashes or the kernel refuses its proof, which fails a test too.
"""

from collections import Counter
from itertools import chain, islice
from types import SimpleNamespace

import pytest

from tests.benchmarks.corpus import CLAIMS, read_claims, read_derivations
from tests.prover import mutation, soundness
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
    for name in ("probability.thm", "false-derivations.thm", "lecture-steps.thm")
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
    outcomes = list(map(soundness.examine, islice(soundness.trials(0, most_work=15_000), 200)))
    faults = [str(outcome) for outcome in outcomes if outcome.verdict in soundness.FAULTS]
    assert not faults, "\n\n".join(faults)
    assert {outcome.trial.kind for outcome in outcomes} == mutation.seeds().keys()
    counts = Counter(outcome.verdict for outcome in outcomes)
    # About 25 are proved. Which claims are drawn changes with the work of each seed.
    assert counts["proved"] >= 12
    assert counts["refuted"] >= 50


def test_the_seeds_are_readable_and_survive_a_quick_refutation():
    for text in chain.from_iterable(mutation.seeds().values()):
        assert soundness.examine(soundness.Trial("", text, 0)).verdict in ("proved", "neither"), (
            text
        )


@pytest.mark.parametrize(
    "text",
    [
        "claim exp(x) <= 1 + x + x^2",
        "claim x/x == 1",
        "vector u, v\nclaim inner(u, v) >= 0",
        "random X, Y\nclaim E[X*Y] == E[X]*E[Y]",
        "integer n\nclaim sum(c, i, 1, n) >= 0",
        "random X\ngiven E[X] < oo\nclaim E[X^2] < oo",
    ],
)
def test_a_prover_that_accepts_everything_is_caught(monkeypatch, text):
    accepting = SimpleNamespace(run=lambda: SimpleNamespace(axioms=()))
    monkeypatch.setattr(soundness, "Attempt", lambda *_: accepting)
    assert soundness.examine(soundness.Trial("", text, 0)).verdict == "contradicted"
