"""The room that Hoeffding's lemma leaves."""

from fractions import Fraction

from theorems.library.worlds import world
from theorems.site.figures.plots import Curve, Figure, Plot, figure
from theorems.site.figures.values import sides


@figure("hoeffding-lemma")
def exponents() -> Figure:
    left, right = sides("hoeffding-lemma/exponent")
    us = [Fraction(step, 10) for step in range(-60, 61)]
    xs = [float(u) for u in us]
    curves = [Curve(f"${right.latex}$", xs, [right(world(p=0, u=u)) for u in us], "dashed")]
    for p in "1/2", "1/10":
        curves.append(Curve(f"$p = {p}$", xs, [left(world(p=p, u=u)) for u in us]))
    return Figure(
        f"The exponent ${left.latex}$ of a centered coin, below its bound. A fair coin has the"
        " bound's curvature at 0, so the constant is the best one.",
        [Plot("$u$", curves)],
    )
