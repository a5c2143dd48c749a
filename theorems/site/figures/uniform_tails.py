"""The VC bounds against the exact tail of the uniform deviation of thresholds."""

from fractions import Fraction

from algorithms.capacity.empirical_cdf import cdf_deviation_tail
from theorems.evaluation.families import thresholds, uniform
from theorems.evaluation.world import Sample, World
from theorems.library.worlds import world
from theorems.site.figures.plots import Curve, Figure, figure
from theorems.site.figures.tails import Bound, tail_figure

_ATOMS = 8
_EPS = Fraction(3, 10)
# Beyond these sizes the exact tail is below the plot.
_EXACT_SIZES = range(5, 86, 5)


def threshold_world(n: int) -> World:
    return world(Sample(("Z",), uniform(_ATOMS)), F=thresholds(_ATOMS), n=n, eps=_EPS)


@figure("vc-inequality", "vc-inequality-sharp", "vc-double-sample")
def vc_bounds() -> Figure:
    weights = [Fraction(1, _ATOMS)] * _ATOMS
    tails = [float(cdf_deviation_tail(weights, n, _EPS)) for n in _EXACT_SIZES]
    return tail_figure(
        f"The probability that some frequency is more than ${_EPS}$ away from its probability,"
        f" among the thresholds on {_ATOMS} equally likely points.",
        [
            Bound("the VC inequality", "vc-inequality", threshold_world),
            Bound("the double-sample form", "vc-double-sample", threshold_world),
            Bound("the sharper form", "vc-inequality-sharp", threshold_world),
        ],
        range(10, 571, 40),
        Curve("exact probability", _EXACT_SIZES, tails, "dots"),
    )
