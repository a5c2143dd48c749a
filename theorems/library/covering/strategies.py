"""Small classes with radii at which their balls just meet or just miss, and random signs."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

from hypothesis import strategies as st

from theorems.evaluation.world import Table, World
from theorems.library import data, scales
from theorems.library.covering.witnesses import tuples
from theorems.library.vc_theory.strategies import SHAPES, least_deviation, rare_events, subsets
from theorems.library.worlds import (
    binary_class,
    coin,
    coin_class,
    coin_loss_class,
    family,
    law,
    table,
    world,
)

_LEVELS = "1 -1 0 1/2 -1/2 3/4"
_UNIT = scales.among(_LEVELS)
# Mostly 1. A larger factor takes a case out of the hypotheses.
_EXCESS = scales.among("1 1 1 1 1 1 1 4")


def _rows(values: str, n: int, most: int) -> st.SearchStrategy[list[list[Fraction]]]:
    return data.classes(n, (2, most), map(Fraction, values.split()))


def _points(n: int) -> Table:
    return table({i + 1: i for i in range(n)})


def _radii(n: int) -> st.SearchStrategy[Fraction]:
    return st.integers(1, 4 * n).map(lambda k: Fraction(k, 8 * n))


@st.composite
def small_classes(draw: st.DrawFn) -> World:
    """Some corners of a cube, or all of those with an even sum, which are close only in pairs."""
    n = draw(st.integers(1, 4))
    even = [row for row in product((0, 1), repeat=n) if sum(row) % 2 == 0]
    rows = even if draw(st.integers(0, 4)) == 4 else draw(_rows("0 1 1/2", n, 7))
    return world(F=family(*rows), z=_points(n), n=n, B=1, eps=draw(_radii(n)))


@st.composite
def linear_predictions(draw: st.DrawFn) -> World:
    """The weights use up all of beta."""
    k, p = draw(st.integers(1, 3)), draw(scales.among("1 2 3 3/2"))
    weights, excess = [draw(_UNIT) for _ in range(k)], draw(_EXCESS)
    beta = sum(map(abs, weights), Fraction(0))
    w = table({j + 1: weights[j] for j in range(k)})
    phi = table({j + 1: excess * draw(_UNIT) for j in range(k)})
    return world(k=k, p=p, beta=beta, y=beta * draw(_UNIT), w=w, phi=phi)


@st.composite
def bounded_models(draw: st.DrawFn) -> World:
    """Predictions near beta and targets near -beta, where the loss is steepest."""
    n, p, beta = draw(st.integers(1, 2)), draw(st.integers(1, 3)), draw(scales.among("1 2 1/2"))
    rows = draw(_rows("1 3/4 1/2 7/8 0 -1", n, 5))
    models = family(*([beta * value for value in row] for row in rows))
    y = table({}, -beta * draw(scales.among("1 1 1 0")) * draw(_EXCESS))
    eps = p * (2 * beta) ** p * draw(_radii(n)) / 4
    return world(G=models, x=_points(n), y=y, n=n, p=p, beta=beta, eps=eps)


@st.composite
def weight_grids(draw: st.DrawFn) -> World:
    """All the integer weights of an l1 ball, with features that take every pattern of signs."""
    k = draw(st.integers(1, 2))
    beta = draw(st.integers(1, 8 if k == 1 else 2))
    weights = [w for w in product(range(-beta, beta + 1), repeat=k) if sum(map(abs, w)) <= beta]
    r = draw(scales.among("0.49 1/2 0.99 1 2")) * draw(st.sampled_from([1, 1, 1, 1, 1, 12 * beta]))
    phi = table({(2, 2): -1}, 1)
    return world(W=family(*((0, *w) for w in weights)), phi=phi, n=k, k=k, beta=beta, r=r)


@st.composite
def summands(draw: st.DrawFn) -> World:
    n, k = draw(st.integers(1, 2)), draw(st.integers(2, 3))
    classes = [draw(_rows(_LEVELS, n, 5 - k)) for _ in range(k)]
    return world(H=tuples(*classes), z=_points(n), n=n, k=k, K=1, t=draw(_radii(n)))


@st.composite
def factors(draw: st.DrawFn) -> World:
    """Values near their bounds, where a product moves most."""
    n, bounds = draw(st.integers(1, 2)), [draw(scales.among("1 1 4 1/4")) for _ in range(2)]
    values = "1 1/2 3/4 -1"
    classes = [[[b * x for x in row] for row in draw(_rows(values, n, 3))] for b in bounds]
    eps = bounds[0] * bounds[1] * draw(_radii(n))
    return world(H=tuples(*classes), z=_points(n), n=n, B1=bounds[0], B2=bounds[1], eps=eps)


@st.composite
def _rare_atoms(draw: st.DrawFn, *samples: str) -> World:
    """The indicators of each of two rare atoms, and of both."""
    n, p = draw(st.integers(3, 6)), draw(scales.among("1/25 1/50 1/100"))
    atoms = law({0: 1 - p, 1: p / 2, 2: p / 2})
    eps = draw(scales.deviations(n, p, least_deviation(n)))
    return binary_class(family((0, 1, 0), (0, 0, 1), (0, 1, 1)), atoms, *samples, n=n, eps=eps)


@st.composite
def _shifted(draw: st.DrawFn, worlds: st.SearchStrategy[World]) -> World:
    """The constant c is at an end of the functions' range, or in its middle."""
    case = draw(worlds)
    a, width = case.values["a"], case.values["B"]
    assert isinstance(a, Fraction) and isinstance(width, Fraction)
    return replace(
        case, values={**case.values, "c": a + width * draw(scales.among("0 0 0 0 1/2 1"))}
    )


@st.composite
def swapped_coins(draw: st.DrawFn) -> World:
    """Short samples, since every choice of signs is enumerated."""
    n, p = draw(st.integers(1, 3)), draw(scales.probabilities)
    shapes = dict.fromkeys(draw(st.lists(st.sampled_from(SHAPES), min_size=1, max_size=3)))
    eps = Fraction(draw(st.integers(0, 2 * n - 1)), 2 * n)
    return binary_class(family(*shapes), coin(p), "Z", "W", n=n, eps=eps)


def signed_coins() -> st.SearchStrategy[World]:
    return _shifted(rare_events("Z"))


def signed_atoms() -> st.SearchStrategy[World]:
    return _shifted(_rare_atoms("Z"))


def signed_subsets() -> st.SearchStrategy[World]:
    return _shifted(subsets("Z"))


@st.composite
def signed_constants(draw: st.DrawFn) -> World:
    """Nearly all the signs must agree, so that a short sample is enough."""
    n = draw(st.integers(6, 9))
    return coin_class(n, 1, eps=Fraction(385 + draw(st.integers(0, 14)), 100), B=1)


@st.composite
def signed_centers(draw: st.DrawFn) -> World:
    """One constant center, against which the signs are a fair coin."""
    n = draw(st.integers(4, 9))
    return world(n=n, N=1, B=1, g=table({}, 1), t=Fraction(draw(st.integers(n - 1, n)), n))


@st.composite
def _fair_sizes(draw: st.DrawFn) -> tuple[int, Fraction, Fraction]:
    """Too short for Pollard's bound to say anything, and long enough to catch a sharper one."""
    n = draw(st.integers(8, 16))
    return n, scales.HALF, scales.just_below(draw(scales.deviations(n, scales.HALF)))


def bounded_classes() -> st.SearchStrategy[World]:
    return _fair_sizes().map(lambda size: coin_class(*size[:2], eps=size[2], B=1))


def bounded_losses() -> st.SearchStrategy[World]:
    return _fair_sizes().map(lambda size: coin_loss_class(*size))


@st.composite
def aligned_signs(draw: st.DrawFn) -> World:
    """Two constants that one ball just covers. The larger exceeds its center at every point."""
    n, low, r = draw(st.integers(1, 3)), draw(scales.among("0 1/4 1")), draw(scales.widths)
    constants = family((low,), (low + 2 * r,))
    return world(F=constants, z=table({}), s=table({}, 1), n=n, r=r, B=low + 2 * r)
