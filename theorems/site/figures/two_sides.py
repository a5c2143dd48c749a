"""The two sides of any inequality in one variable, with no help from its author."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence

from theorems.checking.verdicts import Verdict
from theorems.evaluation.floats import compile_condition, compile_float
from theorems.site.articles import Part
from theorems.site.figures.plots import Curve, Figure, Mark, Plot, Style
from theorems.site.figures.values import grid
from theorems.terms.binding import apply, fresh
from theorems.terms.latex import printer_of
from theorems.terms.statement import Statement
from theorems.terms.term import Sort, Symbol, Term, conjunction, element_sort, make

_INEQUALITIES = ("le", "lt", "ge", "gt")
_REACH = {Sort.REAL: 3, Sort.INTEGER: 12}
_MOST_DOTS = 60
# A larger formula would not fit in a legend.
_LARGEST = 300
# Past this, a float no longer tells neighbouring points of a plot apart.
_FARTHEST = 1e12
_HIGHEST = 1e100
Function = Callable[[float], float]


def two_sides(part: Part) -> Iterator[Figure]:
    statement = part.block.statement
    for conclusion in statement.conclusions:
        relation, conditions = _opened(conclusion, statement.hypotheses)
        plain = statement.unfold(relation)
        if relation.op not in _INEQUALITIES or len(plain.symbols) != 1 or plain.size > _LARGEST:
            continue
        [variable] = plain.symbols
        unfolded = [statement.unfold(term) for term in conditions]
        conditions = [term for term in unfolded if variable in term.symbols]
        if variable.arguments or any(
            t.symbols != {variable} or t.size > _LARGEST for t in conditions
        ):
            continue
        witness = _witness(part, conclusion, variable)
        if plot := _plot(statement, relation, variable, conditions, witness):
            caption = "The two sides where the hypotheses hold, drawn in floating point."
            yield Figure(f"{caption} The verdict does not rest on the picture.", [plot])


def _opened(term: Term, hypotheses: Sequence[Term]) -> tuple[Term, list[Term]]:
    """`for` and `when` become a free variable and its conditions."""
    conditions = list(hypotheses)
    while term.op in ("forall", "implies"):
        first, second = term.args
        if term.op == "implies":
            conditions, term = [*conditions, first], second
        elif first.op in ("reals", "interval", "range"):
            variable = fresh(second.hint, element_sort(first), term, *conditions)()
            ends = first.data or "[]"
            if first.args:
                conditions.append(make("le" if ends[0] == "[" else "lt", first.args[0], variable))
                conditions.append(make("le" if ends[1] == "]" else "lt", variable, first.args[1]))
            term = apply(second, variable)
        else:
            break
    return term, conditions


def _witness(part: Part, conclusion: Term, variable: Symbol) -> float | None:
    """The confirmed counterexample to this very conclusion, if there is one."""
    results = part.result.steps if part.result else ()
    for step, result in zip(part.block.steps, results, strict=False):
        if result.verdict == Verdict.REFUTED and step.statement.conclusions == (conclusion,):
            value = (result.counterexample or {}).get(variable.name, "")
            if not isinstance(value, str) and -_FARTHEST < value < _FARTHEST:
                return float(value)
    return None


def _plot(
    statement: Statement,
    relation: Term,
    variable: Symbol,
    conditions: list[Term],
    witness: float | None,
) -> Plot | None:
    test = compile_condition(conjunction(*conditions), [variable])
    xs = _points(variable.sort, _landmarks(conditions, witness), lambda x: bool(test([x])))
    left, right = (_where(statement.unfold(side), variable, test) for side in relation.args)
    if sum(not math.isnan(left(x) + right(x)) for x in xs) < 2:
        return None
    printer = printer_of(statement.concluding(relation))
    is_integer = variable.sort == Sort.INTEGER
    curves = []
    for color, side, value in zip((1, 2), relation.args, (left, right), strict=True):
        points = [(x, value(x)) for x in xs] if is_integer else _with_gaps(value, xs)
        label = f"${printer.show(side)}$"
        at, values = zip(*points, strict=True)
        style: Style = "dots" if is_integer else "solid" if color == 1 else "dashed"
        curves.append(Curve(label, at, values, style, color))
    heights = sorted(y for curve in curves for y in curve.ys if not math.isnan(y))
    log_y = is_integer and 0 < 1000 * heights[0] < heights[-1]
    marks = [] if witness is None else [Mark(witness, left(witness), "fails here", 0)]
    marks = [mark for mark in marks if not math.isnan(mark.y)]
    y_range = None if is_integer else _without_poles(heights, [mark.y for mark in marks])
    name = f"${printer.name(variable.name)}$"
    return Plot(name, curves, log_y=log_y, y_range=y_range, marks=marks)


def _where(term: Term, variable: Symbol, test: Callable[[list[float]], bool | None]) -> Function:
    compiled = compile_float(term, [variable])

    def value(x: float) -> float:
        y = compiled([x]) if test([x]) else math.nan
        return y if abs(y) < _HIGHEST else math.nan

    return value


def _landmarks(conditions: list[Term], witness: float | None) -> list[float]:
    """The constants that the hypotheses compare with, and the counterexample."""
    relations = [t for term in conditions for t in term.subterms() if t.op in _INEQUALITIES]
    sides = [side for t in relations for side in t.args if not side.symbols and not side.loose]
    values = [compile_float(side, [])([]) for side in sides]
    values += [] if witness is None else [witness]
    return [x for x in values if abs(x) < _FARTHEST] or [0.0]


def _points(sort: Sort, landmarks: list[float], holds: Callable[[float], bool]) -> list[float]:
    """A grid over the stretch around the landmarks where the hypotheses hold."""
    reach = max(_REACH.get(sort, 0), (max(landmarks) - min(landmarks)) / 4)
    low, high = min(landmarks) - reach, max(landmarks) + reach
    # A narrow range is found between its landmarks, where the wide grid may miss it.
    tried = [*grid(low, high), *grid(min(landmarks), max(landmarks)), *landmarks]
    inside = [x for x in (map(round, tried) if sort == Sort.INTEGER else tried) if holds(x)]
    if not inside:
        return []
    low, high = min(inside), max(inside)
    if sort == Sort.INTEGER:
        return sorted({round(x) for x in grid(low, high, _MOST_DOTS)})
    return grid(low, high, 300) if low < high else []


def _with_gaps(value: Function, xs: list[float]) -> list[tuple[float, float]]:
    """No line is drawn across a jump: a step that does not shrink as its interval is halved."""
    points = [(x, value(x)) for x in xs]
    heights = [y for _, y in points if not math.isnan(y)]
    large = (max(heights) - min(heights)) / 30
    drawn = points[:1]
    for x, y in points[1:]:
        (a, at_a), (b, at_b) = drawn[-1], (x, y)
        for _ in range(12):
            if not abs(at_b - at_a) > large:
                break
            middle = (a + b) / 2
            at_middle = value(middle)
            if abs(at_middle - at_a) > abs(at_b - at_middle):
                b, at_b = middle, at_middle
            else:
                a, at_a = middle, at_middle
        else:
            drawn.append((a, math.nan))
        drawn.append((x, y))
    return drawn


def _without_poles(heights: list[float], kept: list[float]) -> tuple[float, float] | None:
    """A range that leaves out the few extreme values near a pole, if there are any."""
    cut = len(heights) // 10
    low, high = min([heights[cut], *kept]), max([heights[-1 - cut], *kept])
    span = high - low
    if not span or heights[-1] - heights[0] < 3 * span:
        return None
    return max(heights[0] - span / 20, low - span / 2), min(
        heights[-1] + span / 20, high + span / 2
    )
