from fractions import Fraction
from itertools import combinations, product
from math import ceil, nan
from random import Random

import pytest
from flint import fmpq

from algorithms.capacity import covers
from algorithms.capacity.covers import covering_number, mean_distance, packing_number
from theorems.theories.covers.distances import Cloud


def tables(count, least, most):
    random = Random(0)
    for _ in range(count):
        n, size = random.randint(1, 4), random.randint(least, most)
        yield [random.choices(range(5), k=n) for _ in range(size)], random.randint(1, 8)


def cloud(rows):
    return Cloud([tuple(map(fmpq, row)) for row in rows], lambda _: None)


def test_a_least_cover_covers_with_as_few_balls_as_the_evaluator_finds():
    for rows, k in tables(120, 1, 9):
        centers = covers.least_cover(rows, Fraction(k, 4))
        assert all(min(mean_distance(row, c) for c in centers) <= k / 4 for row in rows)
        assert len(centers) == len(cloud(rows).centers(fmpq(k, 4)))


@pytest.mark.parametrize("eps", [0.25, 0.5, 1, 1.25, 6])
def test_on_a_line_a_ball_holds_a_run_of_points(eps):
    line = [[x] for x in range(12)]
    assert covering_number(line, eps) == ceil(12 / (int(2 * eps) + 1))
    assert packing_number(line, eps) == ceil(12 / (int(eps) + 1))


def test_rows_that_are_close_in_pairs_may_have_no_common_center():
    even = [row for row in product((0, 1), repeat=3) if sum(row) % 2 == 0]
    assert covers.common_center(even, Fraction(49, 100)) is None
    assert covers.common_center(even, 0.5) == (0.5, 0.5, 0.5)


def test_a_packing_is_a_largest_subset_that_is_strictly_apart():
    for rows, k in tables(60, 1, 6):
        subsets = (s for size in range(7) for s in combinations(rows, size))
        apart = [s for s in subsets if all(mean_distance(*p) > k / 4 for p in combinations(s, 2))]
        assert packing_number(rows, k / 4) == max(map(len, apart))


def test_a_bracket_holds_the_number_and_is_exact_when_small(monkeypatch):
    cases = [(rows, k / 4) for rows, k in tables(40, 3, 7)]
    for number, bracket, limit in (
        (covering_number, covers.covering_bracket, "MAX_COVERED"),
        (packing_number, covers.packing_bracket, "MAX_PACKED"),
    ):
        exact = [number(*case) for case in cases]
        assert [bracket(*case) for case in cases] == [(n, n) for n in exact]
        monkeypatch.setattr(covers, limit, 0)
        ends = [bracket(*case) for case in cases]
        assert all(low <= n <= high for n, (low, high) in zip(exact, ends, strict=True))
        assert any(low < high for low, high in ends)


@pytest.mark.parametrize(
    ("function", "rows", "eps", "why"),
    [
        (covering_number, [[x] for x in range(13)], 1, "use covering_bracket"),
        (covering_number, [[0] * 7], 1, "use covering_bracket"),
        (packing_number, [[x] for x in range(33)], 1, "use packing_bracket"),
        *((covering_number, [[0]], eps, "positive") for eps in (0, -1, nan)),
        (packing_number, [[]], 1, "one coordinate"),
        (covers.greedy_cover, [[nan]], 1, "NaN"),
    ],
)
def test_bad_or_large_input_is_refused(function, rows, eps, why):
    with pytest.raises(ValueError, match=why):
        function(rows, eps)
