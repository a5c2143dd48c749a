"""A least cover and largest packings of one set of points."""

from collections.abc import Sequence
from fractions import Fraction

from algorithms.capacity.covers import largest_packing, least_cover
from algorithms.tables import Real
from theorems.site.figures.plots import Curve, Figure, Plot, figure, outlines

_POINTS = tuple(zip(range(1, 13), (3, 5, 2, 7, 8, 1, 2, 6, 8, 1, 7, 3), strict=True))
_EPS = Fraction(7, 4)
_SHAPE = "Under the mean absolute difference, a ball in the plane is a square on its corner."


def _balls(title: str, centers: Sequence[Sequence[Real]], radius: Fraction) -> Plot:
    # The distance is a mean over two coordinates, so a ball reaches twice its radius along one.
    reach = 2 * float(radius)
    at = [(float(x), float(y)) for x, y in centers]
    balls = [[(x - reach, y), (x, y + reach), (x + reach, y), (x, y - reach)] for x, y in at]
    # The same frame gives every panel the same scale.
    frame = [(-3, -3), (16, -3), (16, 12), (-3, 12), (-3, -3)]
    curves = [
        Curve("the set", *outlines([_POINTS]), "points", 0),
        Curve("centers", *outlines([at]), "circles", 2),
        Curve("balls", *outlines(balls), "area", 1),
        Curve("", *outlines([frame]), "frame"),
    ]
    return Plot("", curves, f"{title} = {len(centers)}$", is_plane=True)


def _cover() -> Plot:
    return _balls(r"A least cover: $N(\varepsilon)", least_cover(_POINTS, _EPS), _EPS)


@figure("covering-number", "packing-number")
def cover_and_packing() -> Figure:
    packing = largest_packing(_POINTS, _EPS)
    return Figure(
        r"The cover's balls have radius $\varepsilon$, and their centers need not be in the set."
        r" The packing's points are in the set and more than $\varepsilon$ apart, so their balls of"
        rf" radius $\varepsilon/2$ do not meet. {_SHAPE}",
        [_cover(), _balls(r"A largest packing: $M(\varepsilon)", packing, _EPS / 2)],
    )


@figure("packing-covering")
def cover_between_packings() -> Figure:
    wide, close = (largest_packing(_POINTS, gap) for gap in (2 * _EPS, _EPS))
    return Figure(
        r"Every ball has radius $\varepsilon$. Those of the packing at $2\varepsilon$ do not meet,"
        r" so a cover needs a center in each. Those of the packing at $\varepsilon$ cover the set."
        f" {_SHAPE}",
        [
            _balls(r"A largest packing: $M(2\varepsilon)", wide, _EPS),
            _cover(),
            _balls(r"A largest packing: $M(\varepsilon)", close, _EPS),
        ],
    )
