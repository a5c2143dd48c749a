"""An entry whose blocks say less than its title is never shown or counted as whole."""

import re
from collections import Counter
from pathlib import Path

import pytest

from theorems import bound, library, verify
from theorems.library.results import Results

README = Path(__file__).parents[2] / "README.md"


def test_the_readme_has_the_librarys_counts():
    text = " ".join(README.read_text(encoding="utf-8").split())
    total, listed = re.search(r"Of these (\d+) entries, (.*?)s\. ", text).groups()
    counts = (re.fullmatch(r"(\d+) (?:are )?(.*)", item) for item in re.split(", | and ", listed))
    assert int(total) == len(library.entries())
    assert {c[2]: int(c[1]) for c in counts} == Counter(e.status for e in library.entries())


def test_an_entry_whose_formula_goes_beyond_its_blocks_is_partial():
    claims = [e for e in library.entries() if e.formula and e.texts and e.verdict != "definition"]
    assert claims and [entry.id for entry in claims if entry.scope == "full"] == []


def test_one_block_does_not_stand_for_its_entry():
    assert library.get("hoeffding-lemma").status == "proved"
    assert library.get("hoeffding-lemma/exponent").status == "proved in part"


@pytest.mark.parametrize("id", ["svm-consistency", "regularization-vanishes"])
def test_the_svm_rests_only_on_the_density_of_continuous_functions(id):
    entry = library.get(id)
    assert (entry.status, entry.assumes) == ("conditional", ("continuous-dense-in-l1",))
    assert "is_universal(Phi, d, S)" in entry.texts[id]


@pytest.mark.parametrize("id", ["sauer", "sieve-consistency", "srm-consistency"])
def test_the_vc_theorems_assume_nothing(id):
    entry = library.get(id)
    assert (entry.status, entry.assumes) == ("proved", ())


def test_a_proof_that_cites_a_partial_entry_rests_only_on_its_blocks():
    entry = next(e for e in library.entries() if e.status == "proved in part" and e.id in e.texts)
    assert Results().named(entry.id) and not any(k.rests_on for k in Results().named(entry.id))


def test_a_bound_comes_with_all_that_it_rests_on():
    answer = bound("vc-erm-bound", {"n": 1000, "d": 3, "delta": "0.05"})
    assert (answer.status, answer.assumes) == ("proved", ())
    assert "iid Z[1..n]" in answer.assuming


def test_only_a_role_whose_output_enters_the_statement_is_reported():
    (result,) = verify("growth-function", examples=10)
    assert "traces" in library.get(result.id).roles
    assert result.to_json()["roles"] == ("growth",)
