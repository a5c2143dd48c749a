from dataclasses import replace

import pytest

from theorems import library
from theorems.api.errata import _finding, errata
from theorems.library.worlds import world

ERRATA = [(entry, erratum) for entry in library.entries() for erratum in entry.errata]


@pytest.mark.parametrize(("entry", "erratum"), ERRATA, ids=[erratum.id for _, erratum in ERRATA])
def test_a_counterexample_is_confirmed_afresh(entry, erratum):
    found = _finding(entry, erratum)
    assert found.verdict == ("argued" if erratum.argued else "refuted")
    assert found.counterexample is not None


def test_a_witness_that_does_not_refute_gives_no_verdict():
    entry = library.get("ghost-symmetrization")
    (erratum,) = entry.errata
    harmless = replace(erratum.refutation, refuted_at=world(n=2, eps=1))
    found = _finding(entry, replace(erratum, refutation=harmless))
    assert (found.verdict, found.counterexample) == ("unknown", None)


def test_each_erratum_is_listed_once():
    ids = [found.id for found in errata(library.entries())]
    assert len(set(ids)) == len(ids) == len(ERRATA)
