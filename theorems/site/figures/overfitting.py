"""Polynomials fitted to a noisy sine."""

import math
from fractions import Fraction

from algorithms.linear.polynomial_fit import (
    fit_polynomial,
    noisy_sine,
    polynomial_error,
    polynomial_value,
)
from theorems.site.figures.plots import Curve, Figure, Plot, figure
from theorems.site.figures.values import grid

_INPUTS = [Fraction(3, 5) * i for i in range(11)]
_NOISE = 0.2
_DRAWN_DEGREES = (1, 5, 10)


@figure("polynomial-overfitting")
def fits_and_errors() -> Figure:
    sample = noisy_sine(_INPUTS, _NOISE)
    degrees = range(len(sample))
    fits = [fit_polynomial(sample, degree) for degree in degrees]
    xs = grid(0, float(_INPUTS[-1]))
    curves = [
        Curve("sample", [float(x) for x, _ in sample], [float(y) for _, y in sample], "points", 0),
        Curve(r"$\sin x$", xs, [math.sin(x) for x in xs], "dashed", 0),
    ]
    for color, degree in enumerate(_DRAWN_DEGREES, 1):
        ys = [float(polynomial_value(fits[degree], x)) for x in xs]
        curves.append(Curve(f"degree {degree}", xs, ys, color=color))
    midway = noisy_sine([x + _INPUTS[1] / 2 for x in _INPUTS[:-1]], noise=0)
    training = [float(polynomial_error(fit, sample)) for fit in fits]
    test = [float(polynomial_error(fit, midway)) + _NOISE**2 for fit in fits]
    errors = [
        Curve("training error", degrees, training, color=4),
        Curve("test error", degrees, test, color=5),
    ]
    return Figure(
        f"Least squares on one sample of {len(sample)} points of a sine, with noise of standard"
        f" deviation {_NOISE}. The training error falls to 0. The test error, the expected squared"
        " error on a new noisy point midway between two inputs, is least at degree"
        f" {test.index(min(test))}.",
        [Plot("$x$", curves, "The fits"), Plot("degree", errors, "Mean squared error")],
    )
