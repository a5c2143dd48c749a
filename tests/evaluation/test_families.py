import pickle

import pytest
from flint import fmpq
from hypothesis import given
from hypothesis import strategies as st

from theorems.evaluation.families import all_subsets, coins, intervals, thresholds
from theorems.theories.classes import counting

KINDS = [all_subsets, thresholds, intervals, coins]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("k", [1, 2, 3, 4])
def test_the_counts_are_those_of_the_rows(kind, k):
    family = kind(k)
    rows = list(family.rows)
    assert len(set(rows)) == family.size
    assert family.vcdim == counting.vcdim(rows, lambda _: None)
    for n in range(6):
        assert family.growth(n) == counting.growth(rows, n, lambda _: None)


@given(st.sampled_from(KINDS), st.dictionaries(st.integers(0, 4), st.integers(-3, 3).map(fmpq)))
def test_no_row_beats_the_maximizer(kind, weights):
    family = kind(5)
    totals = [family.total(row, weights) for row in range(family.size)]
    assert totals[family.maximizer(weights)] == max(totals)


@pytest.mark.parametrize("kind", KINDS)
def test_a_huge_class_is_lazy_and_picklable(kind):
    family = kind(200)
    assert pickle.loads(pickle.dumps(family)) == family
    assert family.rows[1][0] == family.entry(1, 0)
    assert "200" in str(family)
