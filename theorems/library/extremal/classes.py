"""Classes that use all the room which a union bound, or Sauer's lemma, gives them."""

from fractions import Fraction
from itertools import product

from hypothesis import strategies as st

from theorems.evaluation import families
from theorems.evaluation.world import Family, World
from theorems.library.extremal import scales
from theorems.library.worlds import (
    binary_models,
    coin,
    family,
    independent_coins,
    law,
    minimizing,
    world,
)


@st.composite
def independent_models(draw: st.DrawFn) -> World:
    """Models that err independently, for which a union bound loses little."""
    n = draw(st.integers(1, 10))
    eps = draw(scales.deviations(n, scales.HALF))
    return independent_coins(draw(scales.log_uniform(5)) + draw(st.integers(0, 1)), n, eps)


@st.composite
def fair_coin_class(draw: st.DrawFn) -> World:
    n = draw(scales.log_uniform(12))
    eps = draw(scales.deviations(n, scales.HALF))
    return binary_models(family((0, 1)), coin(scales.HALF), n=n, eps=eps)


def _rivals(k: int, p: Fraction, n: int, **values: Fraction) -> World:
    """Model j errs everywhere but at the input j. Only the last input is likely."""
    models = family(*([int(x != j) for x in range(k)] for j in range(k)))
    inputs = law({**dict.fromkeys(range(k - 1), p / (k - 1)), k - 1: 1 - p})
    return minimizing(models, inputs, n=n, **values)


@st.composite
def rival_models(draw: st.DrawFn) -> World:
    """On a tie, the worse model wins and both deviate."""
    return _rivals(draw(st.integers(2, 3)), draw(scales.probabilities), draw(st.integers(1, 4)))


@st.composite
def misleading_samples(draw: st.DrawFn) -> World:
    """Long enough for the bound to exclude a bad model, which a rare sample still prefers."""
    n = draw(st.integers(5, 9))
    delta = draw(scales.among("1/2 3/4 9/10 1/4 1/10"))
    return _rivals(2, draw(scales.rare_probabilities), n, delta=delta)


def _hamming_ball(k: int, radius: int) -> Family:
    return family(*(row for row in product((0, 1), repeat=k) if sum(row) <= radius))


@st.composite
def set_families(draw: st.DrawFn, most_points: int = 6) -> World:
    """Thresholds, intervals, Hamming balls and all subsets: each reaches Sauer's bound."""
    k = draw(st.integers(1, most_points))
    radius = draw(st.integers(0, min(k, 3)))
    choices = [
        (families.thresholds(k), 1),
        (families.intervals(k), min(k, 2)),
        (_hamming_ball(k, radius), radius),
        (families.all_subsets(k), k),
    ]
    functions, d = draw(st.sampled_from(choices))
    return world(F=functions, n=draw(st.integers(0, k + 1)), d=d)


def small_set_families() -> st.SearchStrategy[World]:
    """`maxtraces` is enumerated on at most four points."""
    return set_families(3)


@st.composite
def sizes_and_dimensions(draw: st.DrawFn) -> World:
    d = draw(scales.log_uniform(6))
    return world(d=d, n=d * draw(scales.log_uniform(5)) + draw(st.integers(0, 3)))
