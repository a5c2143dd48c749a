"""A plot as inline SVG whose colors are the page's, so that one drawing serves light and dark.

Its legend and axis names are HTML, where they are typeset like any formula and can wrap.
"""

import hashlib
import io
import math
import re
from itertools import groupby
from typing import Any

import matplotlib
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator

from theorems.site.figures.plots import Plot

# Stand-ins, which become the variables of site.css.
_INK, _GRID = "#010100", "#010200"
_SERIES = [f"#01030{i}" for i in range(6)]
_VARIABLES = {_INK: "ink", _GRID: "grid"} | {c: f"series-{i}" for i, c in enumerate(_SERIES)}
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LINES: dict[str, dict[str, Any]] = {
    "solid": {"linewidth": 1.8},
    "dashed": {"linewidth": 1.6, "linestyle": (0, (4, 2.5))},
    "dots": {"linestyle": "none", "marker": "o", "markersize": 3.5},
    "points": {"linestyle": "none", "marker": "o", "markersize": 5, "zorder": 3},
    "rings": {"linestyle": "none", "marker": "o", "markersize": 5, "fillstyle": "none"},
    "circles": {"linestyle": "none", "marker": "o", "markersize": 9, "fillstyle": "none"},
    "frame": {"linewidth": 0.8, "color": _GRID, "zorder": 0},
}


def svg(plot: Plot, width: float) -> Markup:
    """`width` is in inches, so a narrower plot has larger lettering."""
    # Several drawings share a page, so each has its own ids.
    salt = hashlib.sha256(repr(plot).encode()).hexdigest()
    with matplotlib.rc_context():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": salt})
        height = 0.7 * width
        figure = Figure(figsize=(width, height))
        left, bottom = 0.5 / width, 0.28 / height
        if plot.is_plane:
            _draw_plane(plot, figure)
        else:
            _draw(plot, figure.add_axes((left, bottom, 0.96 - left, 0.97 - bottom)))
        drawn = io.StringIO()
        figure.savefig(drawn, format="svg", transparent=True)
    text = drawn.getvalue()
    size = re.findall(r'viewBox="[^"]*"', text)[0]
    body = text[text.index("</metadata>") :].removeprefix("</metadata>")
    body = re.sub(r"<style.*?</style>|(?<=<g) id=\"\w+(\.\w+)?\"|font-family: [^;\"]*;?", "", body)
    for color, name in _VARIABLES.items():
        body = body.replace(color, f"var(--{name})")
    return Markup(f'<svg {size} aria-hidden="true">{" ".join(body.split())}')


def _draw_curves(plot: Plot, axes: Axes) -> None:
    for place, curve in enumerate(plot.curves):
        color = _SERIES[plot.color(place)]
        ys = [y if y > 0 or not plot.log_y else math.nan for y in curve.ys]
        if curve.style != "area":
            axes.plot(curve.xs, ys, **{"color": color, **_LINES[curve.style]})
            continue
        for is_gap, shape in groupby(zip(curve.xs, ys, strict=True), lambda p: math.isnan(p[0])):
            if not is_gap:
                corners = zip(*shape, strict=True)
                axes.fill(*corners, facecolor=(color, 0.16), edgecolor=color, linewidth=0.7)


def _draw_plane(plot: Plot, figure: Figure) -> None:
    axes = figure.add_axes((0, 0, 1, 1))
    _draw_curves(plot, axes)
    axes.margins(0.02)
    axes.set_axis_off()
    figure.set_figheight(figure.get_figwidth() * axes.get_data_ratio())


def _draw(plot: Plot, axes: Axes) -> None:
    _draw_curves(plot, axes)
    axes.margins(x=0.02, y=0.12 if plot.marks else 0.05)
    whole = all(float(x).is_integer() for curve in plot.curves for x in curve.xs)
    axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=whole))
    axes.xaxis.set_major_formatter(FuncFormatter(_number))
    if plot.log_y:
        axes.set_yscale("log")
        axes.yaxis.set_major_locator(LogLocator(numticks=8))
        axes.yaxis.set_minor_locator(NullLocator())
    else:
        axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(FuncFormatter(_power if plot.log_y else _number))
    if plot.y_range:
        axes.set_ylim(*plot.y_range)
    if plot.level is not None:
        axes.axhline(plot.level, color=_INK, linewidth=0.7)
    # Each label has a height of its own, and the later point the lower one, so that none cross.
    for row, mark in enumerate(sorted(plot.marks, key=lambda mark: -mark.x)):
        color = _SERIES[plot.color(mark.curve)]
        axes.plot(mark.x, mark.y, "o", color=color, markersize=6)
        low, high = axes.get_xlim()
        is_late = mark.x > low + 0.7 * (high - low)
        offset, side = ((-16, 8 + 13 * row), "right") if is_late else ((16, 8 + 13 * row), "left")
        axes.annotate(
            mark.text,
            (mark.x, mark.y),
            offset,
            textcoords="offset points",
            color=color,
            ha=side,
            arrowprops={
                "arrowstyle": "-",
                "color": color,
                "linewidth": 0.6,
                "relpos": (is_late, 0.4),
            },
        )
    axes.grid(color=_GRID, linewidth=0.6)
    axes.set_axisbelow(True)
    axes.tick_params(length=0, pad=5, labelcolor=_INK, labelsize=10)
    axes.spines[:].set_visible(False)


def _number(value: float, _: object) -> str:
    return f"{value:g}".replace("e+0", "e").replace("e+", "e").replace("-", "−")


def _power(value: float, _: object) -> str:
    exponent = round(math.log10(value))
    return f"{value:g}" if -2 <= exponent <= 3 else "10" + str(exponent).translate(_RAISED)
