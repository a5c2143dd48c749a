"""Each labelling of a few points, with a half-plane that gives it if there is one."""

import math
from collections.abc import Sequence
from itertools import pairwise, product

from algorithms.capacity.halfspaces import separating_halfspace
from theorems.site.figures.plots import Curve, Figure, Plot, Point, figure, outlines

_TRIANGLE = ((2, 3), (8, 3), (5, 8))
_SQUARE = ((3, 3), (7, 3), (7, 7), (3, 7))
_FRAME = ((0, 0), (10, 0), (10, 10), (0, 10), (0, 0))
_PITCH = 11
_DIRECTIONS = [(math.cos(k * math.pi / 12), math.sin(k * math.pi / 12)) for k in range(24)]


@figure("halfplanes", "vc-dimension")
def shattered_points() -> Figure:
    return Figure(
        "Half-planes shatter the corners of a triangle: each labelling has its half-plane. On a"
        " square, none takes one diagonal without the other. No other four points are shattered"
        " either, so the VC dimension is 3.",
        [_labellings(_TRIANGLE), _labellings(_SQUARE)],
    )


def _labellings(points: Sequence[tuple[int, int]]) -> Plot:
    reached: list[list[Point]] = []
    missed: list[list[Point]] = []
    sides: list[list[Point]] = []
    labelled: tuple[list[Point], list[Point]] = [], []
    for place, labels in enumerate(product((0, 1), repeat=len(points))):
        row, column = divmod(place, len(points))
        shift = _PITCH * column, -_PITCH * row
        weights = separating_halfspace(points, labels)
        (missed if weights is None else reached).append(_moved(_FRAME, shift))
        if weights is not None and any(labels):
            sides.append(_moved(_positive_side(weights, points, labels), shift))
        for point, label in zip(_moved(points, shift), labels, strict=True):
            labelled[label].append(point)
    curves = [
        Curve("label 1", *outlines([labelled[1]]), "points", 1),
        Curve("label 0", *outlines([labelled[0]]), "rings", 0),
        Curve("a half-plane", *outlines(sides), "area", 1),
        Curve("no half-plane", *outlines(missed), "dashed", 2),
        Curve("", *outlines(reached), "frame"),
    ]
    title = f"{len(points)} points: {len(reached)} of {2 ** len(points)} labellings"
    return Plot("", curves, title, is_plane=True)


def _moved(points: Sequence[Point], shift: Point) -> list[Point]:
    return [(x + shift[0], y + shift[1]) for x, y in points]


def _positive_side(
    weights: Sequence[int], points: Sequence[Point], labels: Sequence[int]
) -> Sequence[Point]:
    """Its part of the frame. The solver's edge may graze a point, so a wider margin is sought."""
    if all(labels):
        return _FRAME

    def score(w: Point, point: Point) -> float:
        return (w[0] * point[0] + w[1] * point[1]) / math.hypot(*w)

    def gap(w: Point) -> tuple[float, float]:
        scored = [(score(w, point), label) for point, label in zip(points, labels, strict=True)]
        return max(s for s, one in scored if not one), min(s for s, one in scored if one)

    w = max([(weights[0], weights[1]), *_DIRECTIONS], key=lambda w: gap(w)[1] - gap(w)[0])
    level = sum(gap(w)) / 2
    corners: list[Point] = []
    for a, b in pairwise(_FRAME):
        at_a, at_b = score(w, a) - level, score(w, b) - level
        if at_a >= 0:
            corners.append(a)
        if (at_a >= 0) != (at_b >= 0):
            t = at_a / (at_a - at_b)
            corners.append((a[0] + t * (b[0] - a[0]), a[1] + t * (b[1] - a[1])))
    return corners
