"""Counterexamples that are not left to the refuter, by erratum or by `entry: variant`."""

from fractions import Fraction
from itertools import product
from math import perm

import algorithms
from algorithms.capacity.halfspaces import (
    halfspace_traces,
)
from algorithms.capacity.shattering import vc_dimension
from theorems.evaluation.world import Sample, World
from theorems.library.worlds import (
    binary_class,
    coin,
    coin_class,
    constant_learner,
    every_subset,
    family,
    rival_losses,
    world,
)

_POINTS, _N = 18, 2


def singletons() -> World:
    """Only the pattern of equalities among the 2n points matters, so each is counted once."""
    family = [[int(x == z) for z in range(_POINTS)] for x in range(_POINTS)]
    some = each = Fraction(0)
    for points in product(range(2 * _N), repeat=2 * _N):
        distinct = list(dict.fromkeys(points))
        if distinct == list(range(len(distinct))):
            weight = Fraction(perm(_POINTS, len(distinct)), _POINTS ** (2 * _N))
            gaps = [algorithms.ghost_deviation([f], points[:_N], points[_N:]) for f in family]
            deviating = sum(2 * gap >= 1 for gap in gaps)
            some += weight * (deviating > 0)
            each += weight * Fraction(deviating, _POINTS)
    return world(some=some, each=each, traces=algorithms.growth(family, 2 * _N))


def repeated_feature() -> World:
    """Constant features are the same at every point, so three points stand for all."""
    return world(V=vc_dimension(halfspace_traces([[1, 1]] * 3, affine=False)), p=2)


WORLDS = {
    "nn-vc-lower-bound-range": world(h=6507),
    "loss-class-sign": world(v=1, y=1),
    "ghost-symmetrization: without n*eps^2 >= 2*B^2": binary_class(
        family((0, 1)), coin("0.1"), "Z", "W", n=1, eps="0.05"
    ),
    "ghost-symmetrization: Gap > eps for Gap > eps/2": lambda: every_subset(
        20, "Z", "W", n=4, eps="0.79"
    ),
    "symmetrization-half-direction": world(n=3, eps=1),
    "vc-expected-trace: -4*n*eps^2 for -n*eps^2/8": coin_class(12, "1/2", eps="0.49"),
    "vc-risk-interval: log(8/delta)))/n for log(8/delta))/n)": coin_class(400, "1/2", delta="1/2"),
    "vc-erm-bound: without Pn(h) <= Pn(f) for f in F": rival_losses(
        1000, 0, constant_learner(1), d=3, delta="1/2"
    ),
    "expected-excess-n1": lambda: rival_losses(1, "1/4", d=1),
    "talagrand-small-eps": world(
        Sample(("Z",), coin("1/2")), F=family((0, 0), (0, 1)), n=1, gamma=100
    ),
    "glm-vc-equals-p": repeated_feature,
    "vc-union-bound-random-set": singletons,
}
