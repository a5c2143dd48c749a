from dataclasses import replace

import pytest

from theorems import library, verify
from theorems.checking.assumptions import assumed_means, proofs_of_means, written_means
from theorems.checking.proving import Attempt
from theorems.checking.steps import Settings
from theorems.checking.verdicts import Verdict
from theorems.library import proofs, stored, storing
from theorems.library.assumptions import Assumptions, on_record
from theorems.library.results import Results
from theorems.notation import read_block

DERIVED = [entry for entry in library.entries() if entry.verdict.is_proof]


def rewritten(monkeypatch, id, **fields):
    monkeypatch.setitem(library.BUILT_IN._all, id, replace(library.get(id), variants=(), **fields))


@pytest.mark.parametrize("entry", DERIVED, ids=lambda entry: entry.id)
def test_an_entry_gets_its_recorded_verdict(entry):
    derivation, used = storing.current(entry.id)
    assert derivation.gap == ""
    assert (derivation.verdict, derivation.assumes) == (entry.verdict, entry.proofs_assume)
    is_current = used == stored.load(entry.id)
    is_current &= all(Assumptions.of(b) == on_record(b.name) for b in derivation.blocks)
    assert is_current, "run: python -m theorems.library.storing"


@pytest.mark.parametrize("id", ["hoeffding", "ghost-symmetrization", "sauer", "svm-oracle-chain"])
def test_the_search_finds_an_entrys_proofs_again(id):
    entry = library.get(id)
    cited = {name: Results().named(name) for name in entry.citations}
    assert proofs.derive(entry, cited, Settings(), search=True).verdict == entry.verdict


def test_a_stored_proof_of_something_else_proves_nothing(monkeypatch):
    class Everywhere(dict):
        def get(self, key):
            return next(iter(self.values()))

    wrong = Everywhere(stored.load("markov"))
    monkeypatch.setattr(proofs, "load", lambda id: wrong)
    false = replace(library.get("markov"), variants=())
    false = replace(false, text=false.text.replace("X >= 0, ", ""))
    assert proofs.derive(false, {}, Settings()).verdict == "refuted"


def test_a_mean_is_derived_only_by_a_proof_that_the_kernel_accepts(monkeypatch):
    bounded, free = (
        read_block(f"theorem t\n  random X\n{given}  show E[X^2] >= 0\n").statement
        for given in ("  given 0 <= X <= 1\n", "")
    )
    ((key, proof),) = proofs_of_means(bounded, {}).items()
    ((other, none),) = proofs_of_means(free, {}).items()
    assert proof and not none
    assert assumed_means(free, {other: proof}) == written_means(free) != ()
    monkeypatch.setattr(Attempt, "run", lambda *_, **__: pytest.fail("searched"))
    assert assumed_means(bounded, {key: proof}) == ()
    assert assumed_means(bounded, {key: {}}) == written_means(bounded) != ()


def test_the_library_has_no_cycle():
    order = [entry.id for entry in proofs.in_proof_order(library.entries())]
    assert order.index("markov") < order.index("hoeffding") < order.index("finite-class-erm")


def test_a_cycle_is_an_error(monkeypatch):
    rewritten(monkeypatch, "markov", text=library.get("markov").text.rstrip() + " by chebyshev")
    with pytest.raises(
        proofs.CircularProof, match=r"markov cites chebyshev|chebyshev cites markov"
    ):
        verify("chebyshev-sum")


def test_an_entry_cannot_cite_itself(monkeypatch):
    rewritten(monkeypatch, "markov", text=library.get("markov").text.rstrip() + " by markov")
    with pytest.raises(proofs.CircularProof, match="markov cites markov"):
        verify("markov")


def test_dependencies_come_from_the_proof():
    (result,) = verify("chebyshev-sum", examples=5)
    assert result.passed and result.derivation.uses == ("chebyshev",)


def test_what_rests_on_a_tested_entry_is_not_proved_whatever_its_record(monkeypatch):
    rewritten(monkeypatch, "markov", verdict=Verdict.TESTED)
    (result,) = verify("chebyshev-sum", examples=5)
    assert (result.verdict, result.assumes) == ("conditional", ("markov",))
    assert result.problem == "it is recorded as proved"


def test_a_false_entry_loses_its_record_and_says_where(monkeypatch):
    rewritten(monkeypatch, "markov", text=library.get("markov").text.replace("X >= 0, ", ""))
    (result,) = verify("markov", examples=20)
    assert result.verdict == "refuted" and "P(X >= t) <= E[X/t]" in result.derivation.gap


@pytest.mark.parametrize("entry", library.entries(), ids=lambda entry: entry.id)
def test_a_result_says_the_same_without_its_proof(entry):
    assert entry.statements == {block.name: block.statement for block in entry.results}
