"""The band of a linear support vector machine, with a hard margin and with a soft one."""

import numpy as np

from algorithms.arrays import Matrix
from algorithms.kernels.svm import SVM
from theorems.site.figures.plots import Curve, Figure, Plot, Point, figure, outlines

_POSITIVE = ((4, 6.5), (6, 7), (7.5, 4.5), (8.5, 6.5), (6.5, 5.8), (9, 4.8), (5, 7.5))
_NEGATIVE = ((1, 4), (2, 1.5), (4.5, 3), (3, 3), (6, 1), (1, 2.2), (4, 1))
_STRAYS = {(4.3, 4.2): 1, (6.2, 5): -1}
_WIDTH, _HEIGHT = 10, 8.5


def _level_line(w: Point, level: float) -> list[Point]:
    """The part of <w, x> = level that is inside the frame."""
    u, v = w
    ends = [(x, (level - u * x) / v) for x in (0.0, _WIDTH)]
    ends += [((level - v * y) / u, y) for y in (0.0, _HEIGHT)]
    return sorted(ends)[1:3]


def _pairs(points: Matrix) -> list[Point]:
    return [(x, y) for x, y in points.tolist()]


def _band(title: str, svm: SVM, strays: dict[Point, int]) -> Plot:
    sample: dict[Point, int] = dict.fromkeys(_POSITIVE, 1) | dict.fromkeys(_NEGATIVE, -1) | strays
    points, y = np.array(list(sample)), np.array(list(sample.values()))
    w, b = svm.fit(points, y).dual_coef_ @ svm.support_vectors_, svm.intercept_
    middle, *edges = (_level_line((w[0], w[1]), score - b) for score in (0, -1, 1))
    # Each point that falls short, joined to the edge of the band on its own side.
    slacks = np.maximum(0, 1 - y * svm.decision_function(points))
    feet = points + np.outer(y * slacks, w) / (w @ w)
    short = [
        _pairs(np.array([x, z])) for x, z, s in zip(points, feet, slacks, strict=True) if s > 1e-6
    ]
    frame = [(0, 0), (_WIDTH, 0), (_WIDTH, _HEIGHT), (0, _HEIGHT), (0, 0)]
    curves = [
        Curve("$y = 1$", *outlines([_pairs(points[y > 0])]), "points", 0),
        Curve("$y = -1$", *outlines([_pairs(points[y < 0])]), "rings", 1),
        Curve("support vectors", *outlines([_pairs(svm.support_vectors_)]), "circles", 2),
        Curve("score $0$", *outlines([middle]), "solid", 2),
        Curve(r"score $\pm 1$", *outlines(edges), "dashed", 2),
        *([Curve("slacks", *outlines(short), "solid", 3)] if short else []),
        Curve("", *outlines([frame]), "frame"),
    ]
    return Plot(
        "", curves, rf"{title}: $1/\lVert w\rVert = {1 / svm.g_.norm():.2f}$", is_plane=True
    )


@figure("max-margin", "soft-margin", "svm-objective")
def hard_and_soft_margins() -> Figure:
    lam = 0.1
    return Figure(
        r"The band between the scores $-1$ and $1$ reaches $1/\lVert w\rVert$ to each side of the"
        " boundary. A hard margin leaves it empty. With two more points no line separates the"
        rf" labels, and the machine, at $\lambda = {lam}$, pays for each point's shortfall"
        r" $\xi_i$, drawn with the length $\xi_i/\lVert w\rVert$.",
        [
            _band("Hard margin", SVM(kernel="linear", hard_margin=True), {}),
            _band("Soft margin", SVM(lam, kernel="linear"), _STRAYS),
        ],
    )
