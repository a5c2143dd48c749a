"""The margin losses, their conditional risks and their psi transforms."""

from collections.abc import Sequence

import algorithms
from theorems.site.figures.plots import Curve, Figure, Plot, figure
from theorems.site.figures.values import defined, grid

_EXAMPLES = "calibrated-examples"


def _each_loss(function: str, xs: Sequence[float], *rest: float) -> list[Curve]:
    curves = []
    for color, name in enumerate(("hinge", "exponential", "square", "logistic"), 1):
        value = defined(f"{_EXAMPLES}/{name}", function)
        curves.append(Curve(name, xs, [value(x, *rest) for x in xs], color=color))
    return curves


@figure("hinge-loss", _EXAMPLES)
def margin_losses() -> Figure:
    xs = grid(-2, 3, 500)
    errors = [algorithms.zero_one_loss(algorithms.sign(x), 1) for x in xs]
    curves = [Curve("error of the sign", xs, errors, "dashed"), *_each_loss("phi", xs)]
    return Figure(
        r"Four convex losses $\phi$ that stand in for the error, as functions of the margin: the"
        " label times the score.",
        [Plot("margin", curves, y_range=(-0.1, 4))],
    )


@figure(_EXAMPLES)
def conditional_risks() -> Figure:
    p = 0.75
    return Figure(
        "At an input whose label is 1 with probability $p$, each loss is least at a score of the"
        " likelier label's sign. That least value is $H(p)$.",
        [
            Plot(
                "score $t$",
                _each_loss("C", grid(-1.5, 2.5), p),
                f"$C(t, p)$ at $p = {p}$",
                y_range=(0, 2.5),
            ),
            Plot("probability $p$", _each_loss("H", grid(0, 1)), "$H(p)$"),
        ],
    )


@figure("hinge-conditional-risk", "hinge-admissibility")
def hinge_risks() -> Figure:
    risk, xs = defined(f"{_EXAMPLES}/hinge", "C"), grid(-2.5, 2.5)
    curves = [
        Curve(f"$p = {p}$", xs, [risk(x, p) for x in xs], color=color)
        for color, p in enumerate((0.2, 0.5, 0.8), 1)
    ]
    return Figure(
        "The conditional hinge risk $C(t)$ is least at the likelier label, $-1$ or $1$. At"
        " $p = 1/2$ it is flat between the two, so no sign is wrong.",
        [Plot("score $t$", curves, y_range=(0, 3))],
    )


@figure(_EXAMPLES, "psi-inequality")
def psi_transforms() -> Figure:
    return Figure(
        r"The transform $\psi$ of each loss: the least excess of surrogate risk that an excess of"
        r" error costs. It is linear for the hinge loss, and quadratic near 0 for the smooth ones.",
        [Plot("excess probability of error", _each_loss("psi", grid(0, 1)))],
    )
