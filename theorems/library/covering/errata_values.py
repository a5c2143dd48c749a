"""The numbers in this chapter's errata, computed by `algorithms`."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import combinations, product

from algorithms.capacity.covers import covering_number, mean_distance
from algorithms.capacity.fat_shattering import fat_shattering_dimension
from algorithms.capacity.subgraphs import pseudo_dimension

Values = Mapping[str, int | Fraction]
_HALF = Fraction(1, 2)
_CONSTANTS = [[0], [1]]


def close_packing() -> Values:
    eps = Fraction(1, 4)
    families = (rows for size in (1, 2) for rows in combinations(_CONSTANTS, size))
    close = [f for f in families if all(mean_distance(*p) <= eps for p in combinations(f, 2))]
    return {"N": covering_number(_CONSTANTS, eps), "M": max(map(len, close))}


def wide_radius() -> Values:
    eps = 5
    count, dimension = covering_number(_CONSTANTS, eps), pseudo_dimension(_CONSTANTS)
    return {"B": 1, "eps": eps, "N": count, "d": dimension}


def levels_after_signs() -> Values:
    f, gamma = [_HALF] * 4, _HALF

    def is_cleared(signs: tuple[int, ...]) -> bool:
        return all(any(u * (f[z] - t) >= gamma for t in (0, 1)) for z, u in enumerate(signs))

    sizes = range(len(f) + 1)
    printed = max(n for n in sizes if all(map(is_cleared, product((-1, 1), repeat=n))))
    return {"printed": printed, "corrected": fat_shattering_dimension([f], gamma)}


def fine_cube() -> Values:
    m, n = 3, 1024
    cube = list(product((Fraction(0), _HALF), repeat=m))
    d = fat_shattering_dimension([*cube, (1, *[0] * (m - 1))], _HALF)
    balls = covering_number(cube, Fraction(1, 8 * m))
    return {"m": m, "balls": balls, "d": d, "n": n, "eps": Fraction(1, 8 * n)}
