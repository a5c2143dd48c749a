"""The Hypothesis strategy of a scalar statement's worlds."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import TypeVar

from hypothesis import strategies as st

from theorems.evaluation.judgement import Status, judge
from theorems.evaluation.world import World
from theorems.refuter.rationals import draw_rational, integers
from theorems.refuter.scalar.region import Axis, Region, middle
from theorems.refuter.scalar.simplest import meant
from theorems.terms.statement import Statement
from theorems.terms.term import TRUE

T = TypeVar("T")
_KINDS = st.sampled_from(["small", "small", "small", "boundary", "scaled"])
_ATTEMPTS = 2


def worlds(statement: Statement) -> st.SearchStrategy[World | None]:
    """None is a miss, which the caller counts. Hypothesis would retry a thousand rejections."""
    region, hypotheses = Region(statement), statement.concluding(TRUE)

    @st.composite
    def inside(draw: st.DrawFn) -> World | None:
        # A hypothesis that could not be solved may leave a later variable no room.
        for _ in range(_ATTEMPTS):
            point: list[float] = []
            for axis in region.axes:
                if (x := axis.nearest(point, _wish(draw, axis, point))) is None:
                    break
                point.append(x)
            else:
                world = region.world(tuple(point))
                if judge(hypotheses, world).status is not Status.EXCLUDED:
                    return world
        return None

    return inside()


def _among(draw: st.DrawFn, options: Sequence[T]) -> T:
    """Making a strategy takes longer than drawing from it, and `integers` keeps its own."""
    return options[draw(integers(0, len(options) - 1))]


def _wish(draw: st.DrawFn, axis: Axis, before: list[float]) -> float:
    kind, pieces = draw(_KINDS), axis.pieces(before)
    marks = sorted((x for x in axis.marks(before) if axis.allows(before, x)), key=abs)
    if marks and (kind == "boundary" or not pieces):
        return _among(draw, marks)
    pieces.sort(key=lambda piece: (min(map(abs, piece)), piece[0] < 0))
    low, high = _among(draw, pieces or [(-math.inf, math.inf)])
    if kind == "scaled":
        power = draw(integers(0, 3) if axis.is_integer else integers(-6, 6))
        step = draw(integers(1, 9)) * Fraction(10) ** power
        if math.isfinite(high - low):
            step = (meant(high) - meant(low)) * min(step, 1 / step)
        starts = [(end, sign) for end, sign in ((low, 1), (high, -1)) if math.isfinite(end)]
        start, sign = _among(draw, starts or [(0.0, 1), (0.0, -1)])
        wish = float(meant(start) + sign * step)
    else:
        ends = (meant(end) if math.isfinite(end) else None for end in (low, high))
        wish = float(draw_rational(draw, *ends))
    return wish if axis.allows(before, wish) else middle(low, high)
