"""A figure as data, and the registry through which an entry gets one."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

COLORS = 6
Style = Literal["solid", "dashed", "dots", "points", "rings", "circles", "area", "frame"]
Point = tuple[float, float]


@dataclass(frozen=True)
class Curve:
    """`label` is prose with formulas between dollar signs, or empty. A NaN leaves a gap."""

    label: str
    xs: Sequence[float]
    ys: Sequence[float]
    style: Style = "solid"
    color: int | None = None  # by default, its place among the curves


def outlines(shapes: Sequence[Sequence[Point]]) -> tuple[list[float], list[float]]:
    """The xs and ys of one curve that draws these shapes, with a gap between each two."""
    points = [point for shape in shapes for point in ((math.nan, math.nan), *shape)][1:]
    return [x for x, _ in points], [y for _, y in points]


@dataclass(frozen=True)
class Mark:
    """A labelled point, in the color of the curve at that place."""

    x: float
    y: float
    text: str
    curve: int


@dataclass(frozen=True)
class Plot:
    """`x_label` and `title` are prose too. `level` is the height of a horizontal rule.

    A plot that `is_plane` has no axes, and one scale in both directions.
    """

    x_label: str
    curves: Sequence[Curve]
    title: str = ""
    log_y: bool = False
    y_range: tuple[float, float] | None = None
    level: float | None = None
    marks: Sequence[Mark] = ()
    is_plane: bool = False

    def color(self, place: int) -> int:
        chosen = self.curves[place].color
        return (place if chosen is None else chosen) % COLORS


@dataclass(frozen=True)
class Figure:
    caption: str
    plots: Sequence[Plot]


Maker = Callable[[], Figure]
REGISTRY: defaultdict[str, list[Maker]] = defaultdict(list)


def figure(*ids: str) -> Callable[[Maker], Maker]:
    """Show what the function returns on the pages of these entries."""

    def register(make: Maker) -> Maker:
        for id in ids:
            REGISTRY[id].append(make)
        return make

    return register
