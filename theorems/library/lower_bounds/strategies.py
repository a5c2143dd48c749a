"""Worlds that meet the narrow hypotheses of the lower bounds."""

from fractions import Fraction
from math import ceil, log

from hypothesis import strategies as st

from theorems.evaluation.world import World
from theorems.library import scales
from theorems.library.worlds import coin, single, world


@st.composite
def exponential_tails(draw: st.DrawFn) -> World:
    """D exceeds eps about as often as the tail allows, and eps is near the radius."""
    n, c, factor = draw(scales.log_uniform(8)), draw(scales.widths), draw(st.integers(1, 64))
    delta = draw(scales.rare_probabilities)
    radius = (log(factor / delta) / (c * n)) ** 0.5
    eps = Fraction(ceil(radius * 1000), 1000) * draw(scales.among("1 1 1 1/2"))
    p = delta * draw(scales.among("9/10 1/2 9/10 2"))
    return world(single("D", coin(p, 0, 2 * eps)), n=n, c=c, C=factor, delta=delta, eps=eps)
