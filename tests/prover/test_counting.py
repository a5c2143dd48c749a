"""Finite sets, shattering and first-order goals."""

from pathlib import Path

import pytest

import theorems
from theorems.notation import read_blocks

TRUE = Path(__file__).parents[1] / "claims" / "counting.thm"
BLOCKS = {block.name: block for block in read_blocks(TRUE.read_text(encoding="utf-8"))}
BINARY = "class F; given f(z) == 0 or f(z) == 1 for f in F, z; "


@pytest.mark.parametrize("name", BLOCKS)
def test_a_true_claim_is_proved(name):
    assert theorems.check(BLOCKS[name].source).verdict == "proved"


@pytest.mark.parametrize(
    "text",
    [
        BINARY + "claim shatters(F, {0})",
        BINARY + "given shatters(F, {0}), shatters(F, {1}); claim shatters(F, {0, 1})",
        BINARY + "claim growth({f in F: f(0) == 1}, 1) == growth(F, 1)",
        "set S, T; function g; given subset({g(x) for x in S}, {g(x) for x in T})"
        "; claim subset(S, T)",
    ],
)
def test_a_false_claim_has_a_counterexample(text):
    assert theorems.check(text.replace("; ", "\n")).verdict in ("refuted", "undefined")
