from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest

from algorithms import vc_dimension
from algorithms.capacity import fat_shattering
from algorithms.capacity.fat_shattering import fat_shattering_dimension, fat_shattering_levels
from algorithms.capacity.subgraphs import pseudo_dimension, subgraph_class


def classes(count):
    random = Random(0)
    for _ in range(count):
        n = random.randint(1, 3)
        yield [random.choices(range(4), k=n) for _ in range(random.randint(1, 24))]


def shatters(values, points, levels, gamma):
    def fits(f, signs):
        return all(u * (f[z] - t) >= gamma for u, z, t in zip(signs, points, levels, strict=True))

    return all(any(fits(f, u) for f in values) for u in product((-1, 1), repeat=len(points)))


@pytest.mark.parametrize("gamma", [Fraction(1, 2), 1, 1.5])
def test_the_dimension_is_the_most_points_that_some_levels_shatter(gamma):
    grid = [k / 2 for k in range(1, 6)]
    for values in classes(40):
        sizes = [0]
        for points in (s for k in (1, 2, 3) for s in combinations(range(len(values[0])), k)):
            found = fat_shattering_levels(values, points, gamma)
            tried = product(grid, repeat=len(points)) if found is None else [found]
            assert any(shatters(values, points, t, gamma) for t in tried) == (found is not None)
            sizes.append(len(points) * (found is not None))
        assert fat_shattering_dimension(values, gamma) == max(sizes)


def test_a_repeated_point_is_never_shattered():
    assert fat_shattering_levels([[0], [1], [2], [3]], [0, 0], 0.5) is None


def test_the_pseudo_dimension_is_the_vc_dimension_of_the_subgraphs():
    dimensions = [(pseudo_dimension(f), vc_dimension(subgraph_class(f))) for f in classes(60)]
    assert set(dimensions) == {(d, d) for d in range(4)}


def test_a_long_search_is_refused(monkeypatch):
    monkeypatch.setattr(fat_shattering, "MAX_SPLITS", 10)
    with pytest.raises(ValueError, match="limit of 10 splits"):
        pseudo_dimension(list(product((0, 1), repeat=4)))


@pytest.mark.parametrize(
    ("values", "gamma", "why"),
    [([[0]], 0, "positive"), ([], 1, "empty"), ([[0], []], 1, "ragged"), ([[1e999]], 1, "finite")],
)
def test_bad_input_is_refused(values, gamma, why):
    with pytest.raises(ValueError, match=why):
        fat_shattering_dimension(values, gamma)
