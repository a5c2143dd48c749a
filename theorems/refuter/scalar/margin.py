"""How far a conclusion is from failing: positive where it holds, NaN where it has no value."""

import math
from collections.abc import Callable, Sequence
from functools import cache

from flint import arb

from theorems.evaluation.floats import Meter, compile_condition, compile_float, compile_precise
from theorems.terms.term import RELATIONS, Symbol, Term, is_finiteness

# From a point and a floor: the gap between the sides, over the floor plus their sizes.
Margin = Callable[[Sequence[float], float], float]
_TRUSTED = 1e-9  # floats may have cancelled in a smaller margin
_PRECISE_COST = 3


def compile_margin(condition: Term, variables: Sequence[Symbol], meter: Meter) -> Margin:
    if condition.op in RELATIONS and not is_finiteness(condition):
        return _relation(condition, variables, meter)
    if condition.op not in ("and", "or", "not", "implies") or not condition.args:
        truth = compile_condition(condition, variables, meter)
        return lambda point, _: {True: 1.0, False: -1.0, None: math.nan}[truth(point)]
    parts = [compile_margin(arg, variables, meter) for arg in condition.args]

    def margin(point: Sequence[float], floor: float) -> float:
        values = [part(point, floor) for part in parts]
        if condition.op in ("not", "implies"):
            values[0] = -values[0]
        known = [value for value in values if not math.isnan(value)]
        pick = min if condition.op == "and" else max
        result = pick(known, default=math.nan)
        decisive = result < 0 if pick is min else result > 0
        return result if decisive or len(known) == len(values) else math.nan

    return margin


def _relation(relation: Term, variables: Sequence[Symbol], meter: Meter) -> Margin:
    sides = relation.args[::-1] if relation.op in ("ge", "gt") else relation.args
    small, large = (compile_float(side, variables, meter) for side in sides)

    @cache
    def precise() -> list[Callable[[Sequence[float]], arb]]:
        return [compile_precise(side, variables, meter) for side in (sides[1] - sides[0], sides[0])]

    def signed(point: Sequence[float], floor: float) -> float:
        meter.steps += relation.size
        a, b = small(point), large(point)
        size = abs(a) + abs(b)
        if relation.op != "eq" and b - a > _TRUSTED * size > 1e-300:
            return (b - a) / (size + floor)
        start = meter.steps
        gap, low = (value(point) for value in precise())
        meter.steps += _PRECISE_COST * (relation.size + meter.steps - start)
        if not gap.is_finite():
            return math.nan
        if 0 in gap:
            return 0.0
        return float(gap.mid() / (abs(low.mid()) + abs(low.mid() + gap.mid()) + floor))

    if relation.op == "eq":
        return lambda point, floor: -abs(signed(point, floor))
    if relation.op == "ne":
        return lambda point, floor: abs(signed(point, floor))
    return signed
