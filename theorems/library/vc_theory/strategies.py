"""Classes that reach Sauer's bound, rare events, and samples that bring a VC bound below 1."""

from fractions import Fraction
from itertools import product
from math import isqrt

from hypothesis import strategies as st

from theorems.evaluation import families
from theorems.evaluation.world import Family, Sample, World
from theorems.library import scales
from theorems.library.worlds import (
    coin,
    coin_class,
    every_subset,
    family,
    law,
    rival_losses,
    table,
    world,
)

SHAPES: tuple[tuple[int | Fraction, ...], ...] = (
    (0, 1),
    (0, scales.HALF),
    (1, 0),
    (0, 0),
    (scales.HALF, 1),
)
_levels = scales.among("1/2 9/10 1/10")


def _hamming_ball(k: int, radius: int) -> Family:
    return family(*(row for row in product((0, 1), repeat=k) if sum(row) <= radius))


@st.composite
def set_families(draw: st.DrawFn, most_points: int = 6) -> World:
    """Thresholds, intervals, Hamming balls and all subsets: each reaches Sauer's bound.

    The last kind does so only away from its first point.
    """
    k = draw(st.integers(1, most_points))
    radius = draw(st.integers(0, min(k, 3)))
    choices = [
        (families.thresholds(k), 1),
        (families.intervals(k), min(k, 2)),
        (_hamming_ball(k, radius), radius),
        (families.all_subsets(k), k),
        (family(*([Fraction(0), *row] for row in _hamming_ball(k, radius).rows)), radius),
    ]
    functions, d = draw(st.sampled_from(choices))
    is_too_low = d > 0 and draw(st.integers(0, 3)) == 3
    return world(F=functions, n=draw(st.integers(0, k + 1)), d=d - is_too_low)


def two_valued_families() -> st.SearchStrategy[World]:
    """`set_families`, where a statement names the two values."""
    return set_families().map(lambda case: world(a=0, b=1, **case.values))


def small_set_families() -> st.SearchStrategy[World]:
    """`maxtraces` is enumerated on at most four points."""
    return set_families(3)


@st.composite
def sizes_and_dimensions(draw: st.DrawFn) -> World:
    d = draw(scales.log_uniform(6))
    return world(d=d, n=d * draw(scales.log_uniform(5)) + draw(st.integers(0, 3)))


@st.composite
def losses_of_a_model(draw: st.DrawFn) -> World:
    """f is the loss of g, on noisy pairs of bits."""
    pairs = [(x, y) for x in (0, 1) for y in (0, 1)]
    g = [draw(st.integers(0, 1)) for _ in (0, 1)]
    c = {pair: draw(scales.widths) * (pair[0] != pair[1]) for pair in pairs}
    p, q = draw(scales.probabilities), draw(scales.probabilities)
    joint = law({(x, y): abs(x - p) * abs(y - q) for x, y in pairs})
    return world(
        Sample(("X", "Y"), joint),
        n=draw(st.integers(1, 3)),
        g=table({0: g[0], 1: g[1]}),
        c=table({(u, y): c[u, y] for u, y in pairs}),
        f=table({(x, y): c[g[x], y] for x, y in pairs}),
    )


@st.composite
def sampled_classes(draw: st.DrawFn) -> World:
    """A short uniform sample, whose traces vary with the points that it repeats."""
    k = draw(st.integers(2, 3))
    kind = draw(st.sampled_from([families.thresholds, families.intervals, families.all_subsets]))
    return world(Sample(("Z",), families.uniform(k)), F=kind(k), n=draw(st.integers(1, 2)))


@st.composite
def bounded_coins(draw: st.DrawFn) -> World:
    n, p = draw(scales.log_uniform(5)), draw(scales.probabilities)
    a, width = draw(scales.offsets), draw(scales.widths)
    eps = 2 * width * draw(scales.deviations(n, p))
    return world(Sample(("X",), coin(p, a, a + width)), n=n, eps=eps, a=a, B=width)


def least_deviation(n: int) -> Fraction:
    """Just above sqrt(2/n), where the lemmas begin to apply."""
    return Fraction(isqrt(2 * 100**2 // n) + 2, 100)


@st.composite
def rare_events(draw: st.DrawFn, *samples: str) -> World:
    """The indicator of a rare event, and up to two more functions of it, in any unit."""
    n, p = draw(st.integers(3, 8)), draw(scales.rare_probabilities)
    a, width = draw(scales.offsets), draw(scales.widths)
    shapes = dict.fromkeys([SHAPES[0], *draw(st.lists(st.sampled_from(SHAPES), max_size=2))])
    functions = family(*([a + width * value for value in shape] for shape in shapes))
    # A sample that misses the event deviates by p, which is too little for the lemmas.
    misses = draw(st.integers(0, 5)) == 5
    eps = scales.just_below(p) if misses else draw(scales.deviations(n, p, least_deviation(n)))
    draws = (Sample((name,), coin(p)) for name in samples)
    return world(*draws, F=functions, n=n, eps=width * eps, a=a, B=width)


@st.composite
def subsets(draw: st.DrawFn, *samples: str) -> World:
    """With all subsets of k atoms, a sample of j distinct points deviates by 1 - j/k."""
    n = draw(st.integers(3, 5))
    k = n * draw(st.integers(4, 10))
    eps = scales.just_below(1 - Fraction(n - draw(st.sampled_from([0, 0, 1])), k))
    return every_subset(k, *samples, n=n, eps=eps)


def ghost_coins() -> st.SearchStrategy[World]:
    return rare_events("Z", "W")


def ghost_subsets() -> st.SearchStrategy[World]:
    return subsets("Z", "W")


def _telling_deviation(n: int, traces: int) -> Fraction:
    """About where 8 S exp(-n eps^2/8) falls below 1."""
    return Fraction(isqrt(8 * (3 + traces.bit_length()) * 7_000 // n), 100)


@st.composite
def coin_classes(draw: st.DrawFn) -> World:
    n, p = 8 + draw(scales.log_uniform(7)), draw(scales.probabilities)
    least = _telling_deviation(n, 1) * draw(st.sampled_from([1, 1, 1, 0]))
    return coin_class(n, p, eps=scales.just_below(draw(scales.deviations(n, p, least))))


@st.composite
def threshold_classes(draw: st.DrawFn) -> World:
    """On two atoms, of which one is rare."""
    n, p = draw(st.integers(32, 64)), draw(scales.rare_probabilities)
    eps = scales.just_below(draw(scales.deviations(n, p, _telling_deviation(n, 3))))
    return world(Sample(("Z",), coin(p)), F=families.thresholds(2), n=n, eps=eps)


@st.composite
def two_coin_samples(draw: st.DrawFn) -> World:
    n, atoms = draw(scales.log_uniform(4)), coin(draw(scales.probabilities))
    eps = Fraction(draw(st.integers((n + 1) // 2, n)), n)
    return world(Sample(("Z",), atoms), Sample(("W",), atoms), f=table({1: 1}), n=n, eps=eps)


@st.composite
def confidence_levels(draw: st.DrawFn) -> World:
    n = 32 * draw(scales.log_uniform(4))
    return coin_class(n, draw(scales.probabilities), delta=draw(_levels), d=3)


@st.composite
def short_rivalries(draw: st.DrawFn) -> World:
    """Where the better model never errs, a sample of 100 is enough to exclude the worse."""
    if draw(st.integers(0, 3)) == 3:
        return rival_losses(100, 0, d=1)
    return rival_losses(draw(scales.log_uniform(5)), draw(scales.probabilities), d=1)


@st.composite
def feature_multiples(draw: st.DrawFn) -> World:
    """Two functions of the space that one constant feature spans."""
    weights = draw(st.permutations([-1, 1, 0]))[:2]
    return world(G=family(*([w] for w in weights)), phi=table({}, 1), p=1, k=1)
