"""No derivation gets a false statement about infinite laws proved, or a possible one vacuous."""

from pathlib import Path

import pytest

from tests.checking.test_blocks import checked
from theorems.notation import read_blocks

TEXT = Path(__file__).with_name("infinite-laws.thm").read_text()
ALLOWED = {"never": {"unknown", "tested", "refuted"}, "possible": {"unknown", "tested", "proved"}}


@pytest.mark.parametrize("block", list(read_blocks(TEXT)), ids=lambda block: block.name)
def test_a_verdict_is_right_for_all_laws(block):
    mark = TEXT.split("\n")[block.line - 1].partition("# expect: ")[2]
    (result,) = checked(block.source, timeout=1)
    assert result.verdict in ALLOWED[mark]


def test_hypotheses_that_only_a_finite_mean_makes_contradictory_are_said_to_assume_it():
    # Pareto's law with index 1/2 meets them, and has an infinite mean.
    (result,) = checked(
        """
        random X
        given X >= 1, E[X] >= 1
        given when t >= 1: P(X >= t^2) == 1/t for t
        define s = E[X] + 1
        claim s >= 2
        claim s^2*P(X >= s^2) == E[s^2*indicator(X >= s^2)] <= E[X]
        claim P(X >= s^2) == 1/s
        """,
        timeout=1,
    )
    assert result.verdict == result.steps[-1].verdict == "vacuous"
    assert result.assuming == result.steps[-1].assuming == ("E[X]",)
