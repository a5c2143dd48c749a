"""Worlds that meet the narrow hypotheses of the entries on capacity and on lower bounds."""

from fractions import Fraction
from math import ceil, log

from hypothesis import strategies as st

from theorems.evaluation import families
from theorems.evaluation.world import Joint, Sample, World
from theorems.library.extremal import scales
from theorems.library.worlds import Atom, Number, coin, law, single, table, world


@st.composite
def matching_signs(draw: st.DrawFn) -> World:
    """Values g that are >= 0 just where the coefficients c are."""
    n = draw(st.integers(1, 5))
    c: dict[Atom, Number] = {}
    g: dict[Atom, Number] = {}
    for i in range(1, n + 1):
        values = st.integers(-3, -1) if draw(st.integers(0, 2)) < 2 else st.integers(0, 2)
        c[i], g[i] = draw(values), draw(values)
    return world(n=n, j=draw(st.integers(1, n)), c=table(c), g=table(g))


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
def rare_deviations(draw: st.DrawFn) -> World:
    n = draw(st.integers(1, 5))
    deviations = Sample(("W",), coin(draw(scales.rare_probabilities)))
    return world(deviations, m=draw(st.integers(1, n)), n=n, eps="1/2")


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
