"""A world as text from which a reader can recompute both sides."""

import re
from collections.abc import Iterable
from fractions import Fraction
from itertools import pairwise
from typing import Any

from theorems.evaluation.families import Structured, Uniform
from theorems.evaluation.world import (
    Factor,
    Family,
    Formula,
    Law,
    Point,
    Rule,
    Sample,
    Table,
    Value,
    World,
)
from theorems.terms.statement import Statement
from theorems.terms.term import Sort, Symbol, is_evaluation
from theorems.theories.linear.coordinates import coordinate_name, dimension_of
from theorems.theories.probability.prefixes import continuation


def describe(statement: Statement, world: World) -> dict[str, str]:
    """Names to exact values as text. Laws under different keys are independent."""
    sequences = {s.name for s in statement.symbols if s.arguments == (Sort.INTEGER,)}
    text = {
        name: _value(name, value, name in sequences)
        for name, value in sorted(with_vectors(world).items())
    }
    for shape in [text.pop(name) for name in world.values if is_evaluation(Symbol(name))][:1]:
        at, _, body = shape.partition(" -> ")
        for name, family in world.values.items():
            if isinstance(family, Family):
                factors = ", ".join(str(row[0]) for row in family.rows)
                text[name] = f"{{{at} -> a*({body}) for a in {{{factors}}}}}"
    for symbol in statement.symbols:
        if isinstance(table := world.values.get(symbol.name), Table):
            if symbol.sort in (Sort.SET, Sort.CONDITION):
                text[symbol.name] = _set(table, symbol)
            elif symbol.name in sequences and table.entries and _reads_every_index(statement):
                text[symbol.name] += f", and {table.default} at every other index"
    for factor in world.factors:
        names = in_brackets(drawn_names(statement, factor))
        is_varied = "[i]" in names and len(factor.law.weights) > 1
        text[names] = _law(factor.law) + ", independently for each i" * is_varied
    for name, law in world.laws.items():
        is_sample = name in _indexed(statement)
        text[name + "[i]" * is_sample] = str(law) + ", independently for each i" * is_sample
    return text | continuation(statement)


def drawn_names(statement: Statement, factor: Factor) -> list[str]:
    if isinstance(factor, Sample):
        return [name + "[i]" * (name in _indexed(statement)) for name in factor.names]
    return [name if i is None else f"{name}[{i}]" for name, i in factor.variables]


def _indexed(statement: Statement) -> set[str]:
    return {s.name for g in statement.groups() if g.indices is not None for s in g.symbols}


def _reads_every_index(statement: Statement) -> bool:
    plain = statement.unfolded
    parts = (part for term in plain.hypotheses + plain.conclusions for part in term.subterms())
    return any(part.op in ("onward", "integers") for part in parts)


def _set(table: Table, symbol: Symbol) -> str:
    unusual = sorted(point for point, value in table.entries.items() if value != table.default)
    listed = "{" + ", ".join(map(in_brackets, unusual)) + "}"
    if symbol.sort == Sort.CONDITION:
        return f"{'false' if table.default else 'true'} just on {listed}"
    return f"{listed}, as (index, element)" if symbol.arguments else listed


class Coordinates(tuple[Any, ...]):
    def __str__(self) -> str:
        return f"({', '.join(map(str, self))})"


def with_vectors(world: World) -> dict[str, Any]:
    """The world's values, with the coordinates of each vector or table of vectors put together."""
    values: dict[str, Any] = {k: v for k, v in world.values.items() if "." not in k}
    axes = range(1, dimension_of(world) + 1)
    for name in sorted({key.partition(".")[0] for key in world.values} - set(values)):
        parts: list[Any] = [world.values[coordinate_name(name, k)] for k in axes]
        if isinstance(parts[0], Table):
            points = {point for table in parts for point in table.entries}
            entries: Any = {
                p: Coordinates(t.entries.get(p, t.default) for t in parts) for p in points
            }
            default: Any = Coordinates(table.default for table in parts)
            values[name] = Table(entries, default)
        elif isinstance(parts[0], Formula):
            at, bodies = zip(*map(_formula, parts), strict=True)
            values[name] = f"{at[0]} -> {Coordinates(bodies)}"
        else:
            values[name] = Coordinates(parts)
    return values


def in_brackets(items: Iterable[object]) -> str:
    parts = list(map(str, items))
    return parts[0] if len(parts) == 1 else f"({', '.join(parts)})"


def _list(items: Iterable[object]) -> str:
    return f"[{', '.join(map(str, items))}]"


def _law(law: Law) -> str:
    weights = law.weights
    if not isinstance(weights, Uniform) and len(weights) > 4:
        even = Uniform(len(weights))
        weights = even if dict(even) == weights else weights
    if isinstance(weights, Uniform):
        return str(weights)
    return ", ".join(
        f"{in_brackets(atom)} with probability {w}" for atom, w in sorted(weights.items())
    )


def _value(name: str, value: Value, is_sequence: bool) -> str:
    match value:
        case Structured():
            return repr(value)
        case Family(points, rows):
            members = ", ".join(map(_list, rows))
            return f"{{{members}}}, each by its values at {', '.join(map(in_brackets, points))}"
        case Formula():
            return " -> ".join(_formula(value))
        case Rule():
            return value.description
        case Table():
            return _sequence(name, value) if is_sequence else _function(name, value)
    is_tiny = isinstance(value, Fraction) and value.numerator == 1 and value.denominator > 10**9
    zeros = re.fullmatch("1/1(0+)", str(value)) if is_tiny else None
    return f"1e-{len(zeros[1])}" if zeros else str(value)


def _formula(formula: Formula) -> tuple[str, str]:
    *variables, body = str(formula.function).split(" -> ")
    return in_brackets(variables), body


def _sequence(name: str, table: Table) -> str:
    points: list[Point] = sorted(table.entries)
    if not points:
        return f"{table.default} at every index"
    if points == [(Fraction(i + 1),) for i in range(len(points))]:
        values = [table.entries[point] for point in points]
        is_count = len(values) > 8 and all(b == a + 1 for a, b in pairwise(values))
        return _list([*values[:2], "...", values[-1]] if is_count else values)
    return ", ".join(f"{name}[{point[0]}] = {table.entries[point]}" for point in points)


def _function(name: str, table: Table) -> str:
    entries = [
        f"{name}({', '.join(map(str, point))}) = {value}"
        for point, value in sorted(table.entries.items())
        if value != table.default
    ]
    return ", ".join([*entries, f"{table.default} {'elsewhere' if entries else 'everywhere'}"])
