"""Coins, for which Hoeffding's bounds have the right exponent."""

from fractions import Fraction

from hypothesis import strategies as st

from theorems.evaluation.world import Sample, World
from theorems.library.extremal import scales
from theorems.library.worlds import coin, coin_model, single, table, world


@st.composite
def centered_coins(draw: st.DrawFn) -> World:
    """The lemma is tight for a fair coin as s tends to 0, and for a biased one at some s."""
    p, width = draw(scales.probabilities), draw(scales.widths)
    a, b = -p * width, (1 - p) * width
    s = draw(st.sampled_from([1, -1])) * Fraction(draw(scales.log_uniform(8)), 16) / width
    return world(single("X", coin(p, a, b)), a=a, b=b, s=s)


@st.composite
def coin_sums(draw: st.DrawFn) -> World:
    n, p = draw(scales.log_uniform(6)), draw(scales.probabilities)
    a, width = draw(scales.offsets), draw(scales.widths)
    eps = n * width * draw(scales.deviations(n, p))
    draws = Sample(("X",), coin(p, a, a + width))
    return world(draws, n=n, eps=eps, a=table({}, a), b=table({}, a + width))


@st.composite
def coin_models(draw: st.DrawFn) -> World:
    """A biased coin, in any unit of loss."""
    n, p = draw(scales.log_uniform(6)), draw(scales.probabilities)
    a, width = draw(scales.offsets), draw(scales.widths)
    return coin_model(n, p, width * draw(scales.deviations(n, p)), a, a + width)


@st.composite
def fair_coin_models(draw: st.DrawFn) -> World:
    """Only a long sample separates the exponent from the factor in front."""
    n = draw(scales.log_uniform(18))
    return coin_model(n, scales.HALF, draw(scales.deviations(n, scales.HALF)))
