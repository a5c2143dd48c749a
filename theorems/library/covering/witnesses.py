"""Counterexamples that are not left to the refuter, by erratum or by `entry: variant`."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations, product

from algorithms.capacity.covers import covering_number, mean_distance
from algorithms.capacity.fat_shattering import fat_shattering_dimension
from algorithms.capacity.subgraphs import pseudo_dimension
from theorems.evaluation.world import Family, Joint, World
from theorems.library.worlds import (
    Number,
    binary_class,
    coin,
    coin_class,
    every_subset,
    family,
    law,
    table,
    world,
)

_HALF = Fraction(1, 2)
_CONSTANTS = [[0], [1]]
_BITS, _HALVES = ((0,), (1,)), ((1,), ("1/2",))
_ZERO, _ONE = table({}), table({}, 1)


def tuples(*classes: Sequence[Sequence[Number]]) -> Family:
    """Each h takes one member of every class: h(l, z) is that of class l, at z in 0, 1, ..."""
    places = product(range(1, len(classes) + 1), range(len(classes[0][0])))
    rows = [tuple(Fraction(value) for f in h for value in f) for h in product(*classes)]
    return Family(tuple(tuple(map(Fraction, place)) for place in places), tuple(rows))


def close_packing() -> World:
    eps = Fraction(1, 4)
    families = (rows for size in (1, 2) for rows in combinations(_CONSTANTS, size))
    close = [f for f in families if all(mean_distance(*p) <= eps for p in combinations(f, 2))]
    return world(N=covering_number(_CONSTANTS, eps), M=max(map(len, close)))


def wide_radius() -> World:
    eps = 5
    count, dimension = covering_number(_CONSTANTS, eps), pseudo_dimension(_CONSTANTS)
    return world(B=1, eps=eps, N=count, d=dimension)


def levels_after_signs() -> World:
    f, gamma = [_HALF] * 4, _HALF

    def is_cleared(signs: tuple[int, ...]) -> bool:
        return all(any(u * (f[z] - t) >= gamma for t in (0, 1)) for z, u in enumerate(signs))

    sizes = range(len(f) + 1)
    printed = max(n for n in sizes if all(map(is_cleared, product((-1, 1), repeat=n))))
    return world(printed=printed, corrected=fat_shattering_dimension([f], gamma))


def fine_cube() -> World:
    m, n = 3, 1024
    cube = list(product((Fraction(0), _HALF), repeat=m))
    d = fat_shattering_dimension([*cube, (1, *[0] * (m - 1))], _HALF)
    balls = covering_number(cube, Fraction(1, 8 * m))
    return world(m=m, balls=balls, d=d, n=n, eps=Fraction(1, 8 * n))


def _first_draw_apart() -> World:
    draws = (Joint((("Z", i),), law({int(i > 1): 1})) for i in range(1, 270))
    return world(*draws, F=family((0, 1)), n=269, eps="0.996", B=1)


WORLDS = {
    "packing-covering: <= M(2*eps) for <= M(eps)": world(
        F=family((0, 0, 0), (1, 1, 0), (1, 0, 1), (0, 1, 1)),
        z=table({2: 1, 3: 2}),
        n=3,
        eps="1/3",
        B=1,
    ),
    "rademacher-symmetrization: without n*eps^2 >= 2*B^2": binary_class(
        family((0, 1)), coin("0.1"), "Z", n=1, eps="0.05", c=0
    ),
    "rademacher-symmetrization: P(R for 4*P(R": lambda: every_subset(16, "Z", n=4, eps="0.71", c=0),
    "rademacher-symmetrization: R > eps for R > eps/4": binary_class(
        family((0, 1)), coin("0.1"), "Z", n=4, eps="0.899", c=0
    ),
    "cover-discretization: M + r/2 for M + r": world(
        F=family((0,), (1,)), z=table({}), s=table({}, 1), n=1, r="1/2", B=1
    ),
    "cover-discretization: without abs(s[i]) <= 1 for i in 1..n": world(
        F=family((0,), (1,)), z=table({}), s=table({}, 2), n=1, r="1/2", B=1
    ),
    "conditional-rademacher-tail: (8*B^2) for (128*B^2)": coin_class(1, 1, eps=3, B=1),
    "pollard-needs-iid": _first_draw_apart,
    "cover-of-sums: t for m*t": world(H=tuples(_BITS, _BITS), z=table({}), n=1, k=2, K=1, t="1/2"),
    "cover-of-sums: sum(b(l), l, 1, k) for prod(b(l), l, 1, k)": world(
        H=tuples(((0,), (1,)), ((0,), (2,), (4,))), z=table({}), n=1, k=2, K=4, t="1/8"
    ),
    "cover-of-products: eps/(2*B1) for eps/(2*B2)": world(
        H=tuples(_BITS, ((4,),)), z=table({}), n=1, B1=1, B2=4, eps=1
    ),
    "cover-of-products: 1..n, eps/2) for 1..n, eps)": world(
        H=tuples(_HALVES, _HALVES), z=table({}), n=1, B1=1, B2=1, eps="1/2"
    ),
    "power-lipschitz-abs": world(a=-1, b=0, p=2),
    "lp-cover-transfer: p*beta^(p - 1) for p*(2*beta)^(p - 1)": world(
        G=family((1,), ("1/2",)), x=_ZERO, y=table({}, -1), n=1, p=2, beta=1, eps="1/2"
    ),
    "lp-cover-transfer: without abs(y[i]) <= beta for i in 1..n": world(
        G=family((0,), (1,)), x=_ZERO, y=table({}, 4), n=1, p=2, beta=1, eps=2
    ),
    "lz-dropped-log": world(p=1, k=1, beta=1, eps=1),
    "lz-range-small-beta": world(p=2, beta="1/44", r="1/88"),
    "packing-direction": close_packing,
    "pdim-cover-range": wide_radius,
    "fat-quantifier-order": levels_after_signs,
    "fat-scale-unlinked": fine_cube,
}
