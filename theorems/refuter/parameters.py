"""Ways to move a world along one line, and solving for the place where a gap closes."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from math import isqrt

from theorems.evaluation.world import Joint, Point, Table, World, law_of
from theorems.refuter.plan import Plan
from theorems.refuter.probing import probe, updated
from theorems.refuter.spans import Span, fractions
from theorems.terms.term import Sort, Symbol, Term

Gap = Callable[[Fraction], Fraction | None]
_STEPS = fractions("1/2 -1/2 2 -2 8 -8 128 -128")


@dataclass(frozen=True)
class Parameter:
    """`set_to(start)` is the world as it stands."""

    key: Hashable
    name: str
    start: Fraction
    set_to: Callable[[Fraction], World]
    span: Span = Span()  # noqa: RUF009 (immutable)
    whole: bool = False


def number_parameter(plan: Plan, world: World, symbol: Symbol) -> Parameter:
    name, start = symbol.name, world.values[symbol.name]
    assert isinstance(start, Fraction)
    whole = symbol.sort == Sort.INTEGER or symbol in plan.sizes
    return Parameter(
        name, name, start, lambda t: updated(world, {name: t}), plan.spans[name], whole
    )


def entry_parameters(plan: Plan, world: World, term: Term) -> Iterator[Parameter]:
    """One parameter for each table entry that `term` reads at a fixed place."""
    for part in term.subterms():
        if part.op == "symbol" and part.data in plan.tables and not part.loose:
            values = [probe(arg, plan.statement, world) for arg in part.args]
            point = tuple(value for value in values if value is not None)
            if len(point) == len(values):
                yield _entry_parameter(plan, world, part.data.name, point)


def _entry_parameter(plan: Plan, world: World, name: str, point: Point) -> Parameter:
    table = world.values[name]
    assert isinstance(table, Table)

    def set_to(t: Fraction) -> World:
        return updated(world, {name: Table({**table.entries, point: t}, table.default)})

    return Parameter(
        (name, point), name, table.entries.get(point, table.default), set_to, plan.spans[name]
    )


def bulk_parameters(plan: Plan, world: World, term: Term) -> Iterator[Parameter]:
    """Shifting or scaling a whole random variable or table: centering and normalizing."""
    drawn = {name for factor in world.factors for name in factor.names}
    for part in term.subterms():
        if part.op == "symbol" and (part.data.name in drawn or part.data in plan.tables):
            name, index = part.data.name, None
            iid = any(
                line.law == "iid" and part.data in group.symbols
                for line in plan.lines
                for group in line.groups
            )
            if part.data.is_random and part.args[1:] and not part.args[0].loose and not iid:
                index = probe(part.args[0], plan.statement, world)
            shift = _bulk_parameter(plan, world, name, index, scaling=False)
            scale = _bulk_parameter(plan, world, name, index, scaling=True)
            yield from (shift, scale) if plan.spans[name] == Span() else (scale, shift)


def _bulk_parameter(
    plan: Plan, world: World, name: str, index: Fraction | None, scaling: bool
) -> Parameter:
    twins = plan.twins(name)

    def set_to(t: Fraction) -> World:
        def move(value: Fraction) -> Fraction:
            return value * t if scaling else value + t

        table = world.values.get(name)
        if isinstance(table, Table):
            entries = {point: move(value) for point, value in table.entries.items()}
            return updated(world, {name: Table(entries, move(table.default))})
        factors = []
        for factor in world.factors:
            moved = [other in twins for other in factor.names]
            if isinstance(factor, Joint) and index is not None:
                moved = [other == name and i == index for other, i in factor.variables]
            law = law_of(
                (tuple(move(v) if m else v for v, m in zip(atom, moved, strict=True)), weight)
                for atom, weight in factor.law.weights.items()
            )
            factors.append(replace(factor, law=law))
        return World(world.values, tuple(factors))

    return Parameter((name, index, scaling), name, Fraction(scaling), set_to)


def root(gap: Gap, parameter: Parameter) -> Fraction | None:
    """Where `gap` is 0: exactly if it is linear in the parameter or in its square, else roughly."""
    start = parameter.start
    here = gap(start)
    if here is None or here == 0:
        return None if here is None else start
    low, high = parameter.span.low, parameter.span.high
    other = start + 1
    if high is not None and other >= high and not parameter.whole:
        other = (
            (start + high) / 2 if start < high else start - 1 if low is None else (low + high) / 2
        )
    there = gap(other)
    if there is not None and there != here:
        share = here / (here - there)
        linear = start + share * (other - start)
        square = start**2 + share * (other**2 - start**2)
        exact = Fraction(isqrt(abs(square.numerator)), isqrt(square.denominator))
        for guess in [linear] + [exact] * (exact**2 == square):
            value = None if parameter.whole and guess.denominator > 1 else gap(guess)
            if value is not None and abs(value) <= abs(here) / 10**12:
                return guess if guess.denominator < 10**9 else guess.limit_denominator(1000)
    return _bisection(gap, parameter, here)


def _bisection(gap: Gap, parameter: Parameter, here: Fraction) -> Fraction | None:
    """A point near a change of sign, on the side where `gap` is not negative."""
    near, span = parameter.start, parameter.span
    trials = [near + (2 * step if parameter.whole else step) for step in _STEPS]
    trials += [end + (near - end) / 64 for end in (span.low, span.high) if end is not None]
    for far in trials:
        inside = far in span and (far.denominator == 1 or not parameter.whole)
        value = gap(far) if inside else None
        if value is not None and (value < 0) != (here < 0):
            break
    else:
        return None
    good, bad = (far, near) if here < 0 else (near, far)
    for _ in range(6):
        middle = Fraction((good + bad) // 2) if parameter.whole else (good + bad) / 2
        value = None if middle in (good, bad) else gap(middle)
        if value is None:
            break
        good, bad = (middle, bad) if value >= 0 else (good, middle)
    return good
