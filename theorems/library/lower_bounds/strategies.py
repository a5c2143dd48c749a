"""Worlds that meet the narrow hypotheses of the lower bounds."""

from fractions import Fraction
from math import ceil, exp, log

from hypothesis import strategies as st

from theorems.evaluation.world import World
from theorems.library import scales
from theorems.library.worlds import coin, family, single, table, unlabelled, world


@st.composite
def exponential_tails(draw: st.DrawFn) -> World:
    """D exceeds eps about as often as the tail allows, and eps is near the radius."""
    n, c, factor = draw(scales.log_uniform(8)), draw(scales.widths), draw(st.integers(1, 64))
    delta = draw(scales.rare_probabilities)
    radius = (log(factor / delta) / (c * n)) ** 0.5
    eps = Fraction(ceil(radius * 1000), 1000) * draw(scales.among("1 1 1 1/2"))
    p = delta * draw(scales.among("9/10 1/2 9/10 2"))
    return world(single("D", coin(p, 0, 2 * eps)), n=n, c=c, C=factor, delta=delta, eps=eps)


@st.composite
def long_samples(draw: st.DrawFn) -> World:
    """One model whose loss is a fair coin, far out in its tail. eps is just above the radius."""
    n, eps = 100 * draw(st.integers(4, 10)), draw(scales.among("0.23999 0.19999 0.21 0.265"))
    delta = Fraction(f"{2.1 * exp(-2 * n * eps**2):.2e}")
    tosses, loss = unlabelled(coin(scales.HALF)), table({(1, 0): 1})
    return world(tosses, G=family((0, 1)), loss=loss, a=0, b=1, n=n, eps=eps, delta=delta)
