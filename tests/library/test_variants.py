from dataclasses import replace

import pytest

from theorems import library
from theorems.checking.confirmation import judged
from theorems.evaluation.judgement import Status
from theorems.library import Variant, stored_witnesses, storing, trials
from theorems.library.properties import run_properties
from theorems.library.worlds import world

VARIANTS = [variant for entry in library.entries() for variant in entry.variants]
TEXT = """theorem square
  given x > 0, x > 1, y > 0    # a comment
  given y > 1
  show x^2 > x    by lemma
  claim x^2 > 1*x
"""


def edited(old, new):
    return Variant(old, new, "", world()).of("square", {"square": TEXT}).text


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda v: f"{v.block}: {v.name}")
def test_a_counterexample_refutes_the_variant(variant):
    assert judged(variant.statement, variant.witness).status == Status.FAILS


def test_a_stored_counterexample_spares_the_search(monkeypatch):
    entry, record = library.get("markov"), storing.witnesses("markov")
    monkeypatch.setattr(stored_witnesses, "_record", lambda: record)
    monkeypatch.setattr(trials, "counterexample", lambda *_: pytest.fail("searched"))
    statement = entry.variants[0].statement
    assert judged(statement, entry.counterexample(statement)).status == Status.FAILS


def test_a_stored_world_in_which_the_statement_holds_is_no_counterexample(monkeypatch):
    true, (data, *_) = library.get("markov").main.statement, storing.witnesses("markov").values()
    record = {stored_witnesses.key("markov", true): data}
    monkeypatch.setattr(stored_witnesses, "_record", lambda: record)
    assert stored_witnesses.find("markov", true) is None


@pytest.mark.parametrize(
    ("dropped", "left"),
    [
        ("x > 0", "given x > 1, y > 0\n  given y > 1"),
        ("x > 1", "given x > 0, y > 0\n  given y > 1"),
        ("y > 0", "given x > 0, x > 1\n  given y > 1"),
        ("y > 1", "given x > 0, x > 1, y > 0"),
    ],
)
def test_a_variant_drops_one_hypothesis_and_the_proof(dropped, left):
    assert edited(dropped, "") == f"theorem square\n  {left}\n  show x^2 > x\n"


def test_an_edit_that_misses_the_statement_is_an_error():
    with pytest.raises(ValueError, match="does not contain"):
        edited("1*x", "2*x")


@pytest.mark.parametrize("search", [False, True])
def test_a_true_variant_is_not_caught(search):
    weaker = Variant("n^d + 1", "n^d + 2", "nothing", world(n=2, d=1))
    entry = replace(library.get("sauer-polynomial"), variants=(weaker,))
    report = run_properties(entry, examples=5, search_variants=search)
    assert (report.variants_false, report.variants_caught) == (1, 0)


@pytest.mark.parametrize("id", ["hoeffding-lemma", "sauer", "sauer-exponential", "psi-inequality"])
def test_the_search_finds_counterexamples_without_the_witnesses(id):
    entry = library.get(id)
    blind = tuple(replace(v, refuted_at=lambda: pytest.fail("peeked")) for v in entry.variants)
    report = run_properties(replace(entry, variants=blind), examples=20, search_variants=True)
    assert report.variants_caught == report.variants_false == len(entry.variants)
