"""The boundary of the nearest neighbors' rule, as k grows."""

import numpy as np
from matplotlib.figure import Figure as Canvas

from algorithms.arrays import Matrix, Vector
from algorithms.neighbors import KNeighborsClassifier
from theorems.site.figures.plots import Curve, Figure, Plot, figure, outlines

_SIZE, _NOISE = 120, 0.15
_DRAWN = (1, 15, 75)
_WIDTH, _HEIGHT, _CELLS_PER_UNIT = 10, 7, 16
_FRAME = ((0, 0), (_WIDTH, 0), (_WIDTH, _HEIGHT), (0, _HEIGHT), (0, 0))


def _border(xs: Vector) -> Vector:
    heights: Vector = _HEIGHT / 2 + 2 * np.sin(2 * np.pi * xs / _WIDTH * 1.5)
    return heights


def _above(points: Matrix) -> Vector:
    return np.where(points[:, 1] > _border(points[:, 0]), 1.0, -1.0)


@figure("knn-rule")
def boundaries_and_errors() -> Figure:
    random = np.random.default_rng(0)
    points = random.uniform(0, 1, (_SIZE, 2)) * [_WIDTH, _HEIGHT]
    labels = _above(points) * np.where(random.uniform(size=_SIZE) < _NOISE, -1, 1)
    xs, ys = (
        (np.arange(side * _CELLS_PER_UNIT) + 0.5) / _CELLS_PER_UNIT for side in (_WIDTH, _HEIGHT)
    )
    cells = np.column_stack([axis.ravel() for axis in np.meshgrid(xs, ys)])
    ks = range(1, _DRAWN[-1] + 1, 2)
    # One ranking serves every k, and an odd number of votes has no tie.
    ranking = KNeighborsClassifier(ks[-1]).fit(points, labels)
    at_cells, at_sample = (
        np.sign(labels[ranking.neighbors(where)].cumsum(axis=1)) for where in (cells, points)
    )
    training = [float(np.mean(at_sample[:, k - 1] != labels)) for k in ks]
    astray = (at_cells != _above(cells)[:, np.newaxis]).mean(axis=0)
    risks = [float(_NOISE + (1 - 2 * _NOISE) * astray[k - 1]) for k in ks]
    sample = [
        Curve("Bayes", xs.tolist(), _border(xs).tolist(), "dashed", 2),
        Curve("label $1$", *outlines([points[labels > 0].tolist()]), "points", 1),
        Curve("label $-1$", *outlines([points[labels < 0].tolist()]), "rings", 0),
        Curve("", *outlines([_FRAME]), "frame"),
    ]
    planes = []
    for k in _DRAWN:
        boundary = Curve("boundary", *_boundary(xs, ys, at_cells[:, k - 1]), "solid", 3)
        planes.append(Plot("", [boundary, *sample], f"$k = {k}$", is_plane=True))
    errors = [
        Curve("training error", ks, training, color=4),
        Curve("risk", ks, risks, color=5),
        Curve("Bayes risk", ks, [_NOISE] * len(ks), "dashed", 2),
    ]
    return Figure(
        f"One sample of {_SIZE} uniform points, labelled by their side of a wave, with each label"
        f" flipped with probability {_NOISE}. At $k = 1$ every flipped label claims a region; at"
        f" $k = {_DRAWN[-1]}$ the wave is lost. The risk, averaged on a grid, is least at"
        f" $k = {ks[risks.index(min(risks))]}$.",
        [*planes, Plot("$k$", errors, "Probability of error")],
    )


def _boundary(xs: Vector, ys: Vector, signs: Vector) -> tuple[list[float], list[float]]:
    """The lines between the cells of a grid that differ in sign."""
    drawn = Canvas().subplots().contour(xs, ys, signs.reshape(len(ys), len(xs)), [0])
    return outlines([[(x, y) for x, y in line.round(3).tolist()] for line in drawn.allsegs[0]])
