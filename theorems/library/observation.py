"""A world as plain data, and a statement's own terms at one outcome."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from theorems.evaluation.world import Family, Point, Sample, Table, World
from theorems.terms.binding import apply, bind, transform
from theorems.terms.term import Sort, Symbol, Term

MOST_ATOMS = 4096
_OUTCOME = Symbol("the outcome", Sort.OUTCOME)


def plain(value: Fraction) -> int | Fraction:
    return int(value) if value.denominator == 1 else value


def unwrapped(point: Point) -> Any:
    return plain(point[0]) if len(point) == 1 else tuple(map(plain, point))


def joint_law(world: World, names: Sequence[str], index: int = 1) -> dict[Point, Fraction] | None:
    """The law of these variables, or None if it has too many atoms to list."""
    law: dict[Point, Fraction] = {(): Fraction(1)}
    order: list[str] = []
    for factor in world.factors:
        drawn = (
            [(n, None) for n in factor.names] if isinstance(factor, Sample) else factor.variables
        )
        read = {n: k for k, (n, i) in enumerate(drawn) if n in names and i in (None, index)}
        if not read:
            continue
        if len(law) * len(factor.law.weights) > MOST_ATOMS:
            return None
        product: dict[Point, Fraction] = defaultdict(Fraction)
        for atom, weight in factor.law.weights.items():
            for earlier, share in law.items():
                product[(*earlier, *(atom[k] for k in read.values()))] += share * weight
        law, order = product, [*order, *read]
    if missing := set(names) - set(order):
        raise KeyError(min(missing))
    return {tuple(atom[order.index(n)] for n in names): weight for atom, weight in law.items()}


def columns_at(family: Family, inputs: Sequence[Fraction]) -> list[list[Fraction]]:
    """The value of each member at each input."""
    places = {point: column for column, point in enumerate(family.points)}
    return [[row[places.get((x,), 0)] for x in inputs] for row in family.rows]


def looked_up(table: Table, *point: Fraction) -> Fraction:
    return table.entries.get(point, table.default)


def observed(
    function: Term, samples: Mapping[str, Sequence[Fraction]]
) -> tuple[Term, dict[str, Table]]:
    """A function of the outcome at these samples, averaged over any other random variable.

    The term reads each sample from a table, which must be added to the world.
    """

    def visit(node: Term, _: int) -> Term | None:
        if node.op == "symbol" and node.data.name in samples and node.args[-1] == _OUTCOME():
            return Symbol(f"observed {node.data.name}", Sort.REAL, (Sort.INTEGER,))(node.args[0])
        return None

    term = transform(apply(function, _OUTCOME()), visit)
    tables = {
        f"observed {name}": Table({(Fraction(i),): value for i, value in enumerate(values, 1)})
        for name, values in samples.items()
    }
    return Term("E", (bind(_OUTCOME, term),)) if _OUTCOME in term.symbols else term, tables
