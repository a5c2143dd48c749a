"""Sequences and functions, tabulated on the points at which a statement can read them."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import islice, product

from theorems.evaluation.families import Structured
from theorems.evaluation.world import Family, Point, Table, World
from theorems.refuter.choices import Choices
from theorems.refuter.models import Model, Stage
from theorems.refuter.plan import Plan
from theorems.refuter.probing import probe, updated
from theorems.refuter.spans import fractions, numbers_in, palette
from theorems.terms.statement import Ghost, Signs
from theorems.terms.term import Sort, Symbol, Term, is_evaluation, number

_MOST_VALUES, MOST_POINTS = 32, 64
_BITS = fractions("0 1")
_COMBINED = frozenset({"add", "mul", "div", "neg", "pow", "abs", "max", "min", "floor", "ceil"})


def _few(values: Iterable[Fraction]) -> list[Fraction]:
    return sorted(set(islice(values, 8 * _MOST_VALUES)))[:_MOST_VALUES]


def reach(term: Term, domains: tuple[Term, ...], plan: Plan, world: World) -> list[Fraction]:
    """Rational values that `term` may take under binders over `domains`, perhaps with others."""
    if not term.loose:
        value = probe(term, plan.statement, world)
        return [] if value is None else [value]
    if term.op == "bound":
        position = len(domains) - 1 - term.data
        domain = domains[position]
        if domain.op not in ("range", "interval"):
            return list(_BITS)
        ends = [v for end in domain.args for v in reach(end, domains[:position], plan, world)]
        if domain.op == "interval" or not ends:
            return ends
        return _few(map(Fraction, range(min(ends) // 1, max(ends) // 1 + 1)))
    if term.op == "symbol":
        return _few(_values_of(term.data, plan, world))
    if term.op in ("sign", "indicator"):
        return [Fraction(-1 if term.op == "sign" else 0), Fraction(1)]
    if term.op == "if":
        return _few(v for arg in term.args[1:] for v in reach(arg, domains, plan, world))
    if term.op not in _COMBINED:
        return []
    rows = islice(product(*(reach(arg, domains, plan, world) for arg in term.args)), _MOST_VALUES)
    terms = (Term(term.op, tuple(map(number, row))) for row in rows)
    return _few(v for t in terms if (v := probe(t, plan.statement, World())) is not None)


def _values_of(symbol: Symbol, plan: Plan, world: World) -> Iterable[Fraction]:
    if is_evaluation(symbol):
        for family in world.values.values():
            if isinstance(family, Structured):
                yield from family.levels
            elif isinstance(family, Family):
                yield from (value for row in family.rows for value in row)
    if isinstance(table := world.values.get(symbol.name), Table):
        yield from (*table.entries.values(), table.default)
    for line in plan.statement.declarations:
        if isinstance(line, Signs) and symbol in line.group.symbols:
            yield from fractions("-1 1")
        if isinstance(line, Ghost) and symbol in line.copy.symbols:
            original = line.original.symbols[line.copy.symbols.index(symbol)]
            yield from _values_of(original, plan, world)
    for factor in world.factors:
        for place, name in enumerate(factor.names):
            if name == symbol.name:
                yield from (atom[place] for atom in factor.law.weights)


def points_read(term: Term, domains: tuple[Term, ...], plan: Plan, world: World) -> Iterable[Point]:
    args = term.args[is_evaluation(term.data) :]
    return islice(product(*(reach(arg, domains, plan, world) for arg in args)), MOST_POINTS)


def _with_tables(plan: Plan, world: World, choices: Choices) -> World:
    """Fill the tables innermost first, since one may be read at the values of another."""
    for term, domains in plan.lookups:
        name = term.data.name
        values = palette(plan.spans[name], choices, name)
        if term.data.sort == Sort.INTEGER:
            values = numbers_in(plan.spans[name], whole=True)[:6]
        table = world.values.get(name)
        entries = dict(table.entries) if isinstance(table, Table) else {}
        shapes = ("mismatch", "mismatch", "first", "any") if term.args[1:] else ("any",)
        shape = choices.among((name, "shape"), shapes)
        for point in points_read(term, domains, plan, world):
            if point in entries:
                continue
            if shape == "any":
                entries[point] = choices.among((name, point), values)
            else:
                high = point[0] != point[1] if shape == "mismatch" else point[0] > 0
                entries[point] = values[high % len(values)]
        world = updated(world, {name: Table(dict(sorted(entries.items())), values[0])})
    return world


MODELS = (Model(Stage.TABLES, _with_tables),)
