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
