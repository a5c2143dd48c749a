"""However the library grows, a derivation cannot be solved by citing what it asks for."""

import pytest

from theorems import library
from theorems.exercises import bundled, sheets
from theorems.library.proofs import entry_of, in_proof_order
from theorems.notation import read_block
from theorems.terms.text import to_text

# The entry that each exercise proves, and the blocks of other entries that come close to it.
PROVES = {
    "gibbs-by-a-tangent": ("gibbs-inequality", ["gibbs-inequality/any-law", "jensen"]),
    "chebyshev-for-a-sum": ("chebyshev-sum", ["pointwise-lln/chebyshev", "bounded-variance"]),
    "fixed-model-bound": ("fixed-model-deviation", ["loss-class", "ghost-hoeffding"]),
    "union-over-a-class": ("finite-class-deviation", ["erm-consistency/finite-class"]),
    "sauer-closed-form": ("sauer-exponential", ["sauer-polynomial"]),
    "variance-of-a-mean": ("bounded-variance", ["pointwise-lln/chebyshev"]),
}


def test_every_derivation_is_listed():
    assert {e.name for e in sheets.all_bundled() if e.kind == "derivation"} == PROVES.keys()


@pytest.mark.parametrize("name", PROVES)
def test_nothing_citable_is_the_theorem_or_rests_on_it(name):
    citable = [library.get(cited) for cited in bundled(name).may_cite]
    assert PROVES[name][0] not in [entry_of(e.id) for e in in_proof_order(citable)]
    # Citing an entry opens all its blocks, so a corollary added to one could give the answer away.
    assert all(len(entry.blocks) == 1 for entry in citable)


@pytest.mark.parametrize("name", PROVES)
def test_citing_the_theorem_or_a_restatement_is_refused(name):
    exercise, (entry, near) = bundled(name), PROVES[name]
    goal = to_text(read_block(exercise.statement).statement.conclusions[0])
    for cited in (entry, *near):
        text = exercise.written(f"claim {goal} by {library.get(cited).id}")
        outcome = exercise.check(text.encode(), None)
        assert not outcome.passed and outcome.misconception == "cites a withheld result", outcome
