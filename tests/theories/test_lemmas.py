"""The theories' lemmas are proved from the axioms, each without those below it."""

from dataclasses import replace

import pytest

from theorems import library
from theorems.kernel.axioms import statements
from theorems.library import lemmas


@pytest.mark.parametrize("file", lemmas.files())
def test_each_lemma_is_proved(file):
    assert not any(lemmas.gaps(file))


def test_a_false_lemma_cannot_prove_itself(monkeypatch):
    true = statements()["eventually-large"]
    false = replace(
        true, text=true.text.replace("> M0", "< M0").replace("definition-of-eventually", true.name)
    )
    monkeypatch.setitem(statements(), true.name, false)
    result, gap = next(lemmas.checked("analysis.eventually"))
    assert result.name == true.name and not result.verdict.is_proof and gap


def test_no_lemma_has_the_name_of_an_entry():
    assert not statements().keys() & {entry.id for entry in library.entries()}


def test_no_two_lemmas_share_a_name():
    """The second would hide the first, whose proof nothing would check."""
    texts = (path.read_text(encoding="utf-8") for path in {s.path for s in statements().values()})
    assert sum(("\n" + text).count("\ntheorem ") for text in texts) == len(statements())
