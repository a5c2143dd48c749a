"""Worlds that meet the narrow hypotheses of the lower bounds."""

from fractions import Fraction
from math import ceil, log

from hypothesis import strategies as st

from theorems.evaluation import families
from theorems.evaluation.world import Joint, World
from theorems.library import scales
from theorems.library.worlds import coin, law, single, world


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
def thresholds_on_distinct_points(draw: st.DrawFn) -> World:
    """Z is 0, ..., n - 1. Thresholds fit a few labellings well, and most of them badly."""
    n = draw(st.integers(1, 7))
    points = Joint(tuple(("Z", i) for i in range(1, n + 1)), law({tuple(range(n)): 1}))
    eps = draw(scales.among("1/2 1/2 49/100 9/20 3/5"))
    return world(points, F=families.thresholds(n), n=n, d=1, eps=eps)
