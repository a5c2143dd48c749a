"""Witnesses, sets and limits: what is true is proved, and what is false is not."""

from pathlib import Path

import pytest

import theorems
from theorems.notation import read_block, read_blocks
from theorems.terms.text import statement_lines

TRUE = Path(__file__).parents[1] / "claims" / "quantifiers.thm"
BLOCKS = {block.name: block for block in read_blocks(TRUE.read_text(encoding="utf-8"))}
FALSE = [
    "claim exists x: x^2 < 0",
    "claim exists i in 1..0: 1 == 1",
    "function f; given forall x: exists y: f(y) > x; claim exists y: forall x: f(y) > x",
    "integer n; given often(a[n] > 0, n), often(b[n] > 0, n); claim often(a[n]*b[n] > 0, n)",
    "integer n; given lim(a[n], n -> oo) == 0; claim eventually(a[n] >= 0, n)",
    "integer n; given lim(1/a[n], n -> oo) == 1; claim eventually(a[n] != 0, n)",
    "integer n; claim lim(sqrt(-n), n -> oo) == oo",
    "set S; given x in union(S, [0, 1]); claim x in S",
]


@pytest.mark.parametrize("name", BLOCKS)
def test_a_true_claim_is_proved(name):
    assert theorems.check(BLOCKS[name].source).verdict == "proved"


@pytest.mark.parametrize("name", BLOCKS)
def test_a_statement_reads_back(name):
    statement = BLOCKS[name].statement
    again = read_block("\n".join(statement_lines(statement))).statement
    assert again.unfolded.conclusions == statement.unfolded.conclusions
    assert again.unfolded.hypotheses == statement.unfolded.hypotheses


@pytest.mark.parametrize("text", FALSE)
def test_a_false_claim_is_not_proved(text):
    assert not theorems.check(text.replace("; ", "\n"), timeout=0.5).verdict.is_proof
