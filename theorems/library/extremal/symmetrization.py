"""Rare events, which keep both sides below 1, and classes that always deviate."""

from dataclasses import replace
from fractions import Fraction
from math import isqrt

from hypothesis import strategies as st

from theorems.evaluation.world import Sample, World
from theorems.library.extremal import scales
from theorems.library.worlds import binary_class, coin, every_subset, family, law, world

_SHAPES: tuple[tuple[int | Fraction, ...], ...] = (
    (0, 1),
    (0, scales.HALF),
    (1, 0),
    (0, 0),
    (scales.HALF, 1),
)


def _least_deviation(n: int) -> Fraction:
    """Just above sqrt(2/n), where the lemmas begin to apply."""
    return Fraction(isqrt(2 * 100**2 // n) + 2, 100)


@st.composite
def _rare_events(draw: st.DrawFn, *samples: str) -> World:
    """The indicator of a rare event, and up to two more functions of it, in any unit."""
    n, p = draw(st.integers(3, 8)), draw(scales.rare_probabilities)
    a, width = draw(scales.offsets), draw(scales.widths)
    shapes = dict.fromkeys([_SHAPES[0], *draw(st.lists(st.sampled_from(_SHAPES), max_size=2))])
    functions = family(*([a + width * value for value in shape] for shape in shapes))
    # A sample that misses the event deviates by p, which is too little for the lemmas.
    misses = draw(st.integers(0, 5)) == 5
    eps = scales.just_below(p) if misses else draw(scales.deviations(n, p, _least_deviation(n)))
    draws = (Sample((name,), coin(p)) for name in samples)
    return world(*draws, F=functions, n=n, eps=width * eps, a=a, B=width)


@st.composite
def _rare_atoms(draw: st.DrawFn, *samples: str) -> World:
    """The indicators of each of two rare atoms, and of both."""
    n, p = draw(st.integers(3, 6)), draw(scales.among("1/25 1/50 1/100"))
    atoms = law({0: 1 - p, 1: p / 2, 2: p / 2})
    eps = draw(scales.deviations(n, p, _least_deviation(n)))
    return binary_class(family((0, 1, 0), (0, 0, 1), (0, 1, 1)), atoms, *samples, n=n, eps=eps)


@st.composite
def _subsets(draw: st.DrawFn, *samples: str) -> World:
    """With all subsets of k atoms, a sample of j distinct points deviates by 1 - j/k."""
    n = draw(st.integers(3, 5))
    k = n * draw(st.integers(4, 10))
    eps = scales.just_below(1 - Fraction(n - draw(st.sampled_from([0, 0, 1])), k))
    return every_subset(k, *samples, n=n, eps=eps)


@st.composite
def _shifted(draw: st.DrawFn, worlds: st.SearchStrategy[World]) -> World:
    """The constant c is at an end of the functions' range, or in its middle."""
    case = draw(worlds)
    a, width = case.values["a"], case.values["B"]
    assert isinstance(a, Fraction) and isinstance(width, Fraction)
    return replace(
        case, values={**case.values, "c": a + width * draw(scales.among("0 0 0 0 1/2 1"))}
    )


def ghost_coins() -> st.SearchStrategy[World]:
    return _rare_events("Z", "W")


def ghost_subsets() -> st.SearchStrategy[World]:
    return _subsets("Z", "W")


@st.composite
def swapped_coins(draw: st.DrawFn) -> World:
    """Short samples, since every choice of signs is enumerated."""
    n, p = draw(st.integers(1, 3)), draw(scales.probabilities)
    shapes = dict.fromkeys(draw(st.lists(st.sampled_from(_SHAPES), min_size=1, max_size=3)))
    eps = Fraction(draw(st.integers(0, 2 * n - 1)), 2 * n)
    return binary_class(family(*shapes), coin(p), "Z", "W", n=n, eps=eps)


def signed_coins() -> st.SearchStrategy[World]:
    return _shifted(_rare_events("Z"))


def signed_atoms() -> st.SearchStrategy[World]:
    return _shifted(_rare_atoms("Z"))


def signed_subsets() -> st.SearchStrategy[World]:
    return _shifted(_subsets("Z"))
