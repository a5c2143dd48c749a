"""Growth functions, counted by the reference algorithms, against Sauer's bounds."""

import algorithms
from theorems.library.worlds import world
from theorems.site.figures.plots import Curve, Figure, Plot, Style, figure
from theorems.site.figures.values import sides

_SIZES = range(2, 17)


@figure("sauer", "sauer-polynomial", "sauer-exponential")
def growth_functions() -> Figure:
    binomial_sum, polynomial = sides("sauer-polynomial")
    _, exponential = sides("sauer-exponential")
    plots = []
    for name, make in ("Thresholds", algorithms.thresholds), ("Intervals", algorithms.intervals):
        d = algorithms.vc_dimension(make(range(6)))
        counts = [algorithms.growth(make(range(n)), n) for n in _SIZES]
        curves = [Curve("growth function", _SIZES, counts, "dots")]
        for bound in binomial_sum, polynomial, exponential:
            values = [bound(world(n=n, d=d)) for n in _SIZES]
            style: Style = "dashed" if bound is polynomial else "solid"
            curves.append(Curve(f"${bound.latex}$", _SIZES, values, style))
        curves.append(Curve("$2^n$", _SIZES, [2**n for n in _SIZES], "dashed"))
        title = f"{name} on a line, $d = {d}$"
        plots.append(Plot("points $n$", curves, title, log_y=True, y_range=(1, 2000)))
    return Figure(
        "The number of ways in which a class of VC dimension $d$ labels $n$ points, out of $2^n$."
        " Both classes attain Sauer's binomial sum, so it cannot be lowered.",
        plots,
    )
