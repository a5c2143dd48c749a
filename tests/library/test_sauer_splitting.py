"""The splitting step of Sauer's lemma, on every family over four points."""

from collections import Counter
from functools import cache
from itertools import compress, product

import pytest

import algorithms
from theorems import library
from theorems.evaluation.judgement import Status, judge
from theorems.library.worlds import family, world
from theorems.theories.classes.counting import maxtraces

POINTS = 4


@cache
def dimension(rows):
    return algorithms.vc_dimension(rows) if rows else -1


def test_every_family_splits_into_one_of_its_dimension_and_one_of_less():
    subsets = list(product((0, 1), repeat=POINTS))
    largest = Counter()
    for chosen in product((0, 1), repeat=len(subsets)):
        if rows := tuple(compress(subsets, chosen)):
            d = algorithms.vc_dimension(rows)
            traces = Counter(row[:-1] for row in rows)
            twice = tuple(trace for trace, count in traces.items() if count == 2)
            assert dimension(tuple(traces)) <= d and dimension(twice) <= d - 1
            largest[d] = max(largest[d], len(rows))
    assert [largest[d] for d in range(POINTS + 1)] == [
        maxtraces(POINTS, d) for d in range(POINTS + 1)
    ]


@pytest.mark.parametrize(("n", "d"), list(product(range(POINTS + 1), repeat=2)))
def test_the_statement_holds_for_the_largest_families(n, d):
    ball = family(*(row for row in product((0, 1), repeat=POINTS) if sum(row) <= d))
    statement = library.get("sauer-splitting").main.statement
    assert judge(statement, world(F=ball, n=n, d=d)).status == Status.HOLDS
