"""Terms at chosen outcomes: a random variable is read from a table that stands in for it."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod
from typing import Any

from theorems.evaluation.space import FAIR_SIGN
from theorems.evaluation.world import Factor, Joint, Sample, Table, World
from theorems.refuter.choices import Choices
from theorems.refuter.plan import LISTED
from theorems.refuter.probing import indices
from theorems.terms.binding import transform
from theorems.terms.statement import Declaration, Ghost, Signs, Statement
from theorems.terms.term import ZERO, Sort, Symbol, Term

# Marks the outcome at which a term is to be read; its argument numbers one of several.
_OUTCOME = Symbol("outcome:", Sort.OUTCOME, (Sort.INTEGER,))
_MOST_OUTCOMES = 36
_PARTS = 40
# The points are pairs of integers, which stand for the equal fractions and hash far faster.
_Entries = dict[Any, Fraction]


def outcome(number: Term = ZERO) -> Term:
    return _OUTCOME(number)


def stand_in(name: str) -> str:
    return f"{name}:"


@lru_cache(maxsize=4096)
def realized(term: Term) -> Term:
    """Turn `X(i, outcome(k))` into the table entry `X:(i, k)`, with i = 0 for a lone variable."""

    def visit(node: Term, _: int) -> Term | None:
        if _OUTCOME not in node.symbols:
            return node
        if node.op == "symbol" and node.data.is_random and node.args[-1].data == _OUTCOME:
            index = realized(node.args[0]) if len(node.args) > 1 else ZERO
            table = Symbol(stand_in(node.data.name), Sort.REAL, (Sort.INTEGER,) * 2)
            return table(index, node.args[-1].args[0])
        return None

    return transform(term, visit)


def is_realized(term: Term) -> bool:
    """A conditional average keeps its outcome, and so cannot be read from the tables."""
    return _OUTCOME not in term.symbols


def implied(line: Declaration, factors: Sequence[Factor]) -> list[Factor]:
    """The factor of a ghost or of signs, unless it is among those given."""
    if isinstance(line, Signs):
        group, laws = line.group, [FAIR_SIGN]
    elif isinstance(line, Ghost):
        group, names = line.copy, tuple(symbol.name for symbol in line.original.symbols)
        laws = [f.law for f in factors if isinstance(f, Sample) and f.names == names]
    else:
        return []
    names = tuple(symbol.name for symbol in group.symbols)
    if any(names[0] in factor.names for factor in factors):
        return []
    if group.indices is None:
        return [Joint(tuple((name, None) for name in names), law) for law in laws]
    return [Sample(names, law) for law in laws]


def _factors(statement: Statement, world: World) -> list[Factor]:
    factors = list(world.factors)
    for line in statement.declarations:
        factors += implied(line, factors)
    return factors


def indices_by_name(statement: Statement, world: World) -> dict[str, range]:
    return {
        symbol.name: range(1) if group.indices is None else indices(group.indices, world)
        for group in statement.groups()
        for symbol in group.symbols
    }


def covering(statement: Statement, world: World) -> tuple[int, dict[str, Table]]:
    """A few outcomes, in which each atom is drawn: how many, and the tables that hold them."""
    factors, places = _factors(statement, world), indices_by_name(statement, world)
    atoms = [list(factor.law.weights) for factor in factors]
    if prod(map(len, atoms)) <= _MOST_OUTCOMES and len(atoms) <= 3:
        rows = list(product(*atoms))
    else:
        rows = [tuple(a[k % len(a)] for a in atoms) for k in range(max(map(len, atoms)))]
    entries: dict[str, _Entries] = defaultdict(dict)
    for k, row in enumerate(rows):
        for factor, atom in zip(factors, row, strict=True):
            if isinstance(factor, Joint):
                for (name, index), value in zip(factor.variables, atom, strict=True):
                    entries[name][index or 0, k] = value
                continue
            for name, value in zip(factor.names, atom, strict=True):
                for index in places[name][:LISTED]:
                    entries[name][index, k] = value
    return len(rows), {stand_in(name): Table(table) for name, table in entries.items()}


def extreme(
    statement: Statement, world: World, choices: Choices, key: Hashable
) -> dict[str, Table]:
    """One outcome, often far in a tail: a sample repeats one atom, or two, or repeats none."""
    places = indices_by_name(statement, world)
    entries: dict[str, _Entries] = defaultdict(dict)
    defaults: dict[str, Fraction] = defaultdict(Fraction)
    for number, factor in enumerate(_factors(statement, world)):
        weights = factor.law.weights
        atoms = sorted(weights, key=weights.__getitem__, reverse=True)[::-1]
        first = choices.among((key, number, "atom"), (0, 0, *range(len(atoms))))
        if isinstance(factor, Joint):
            for (name, index), value in zip(factor.variables, atoms[first], strict=True):
                entries[name][index or 0, 0] = value
            continue
        size = len(places[factor.names[0]])
        spread = choices.among((key, number, "spread"), ("one", "two", "two", "all"))
        if spread == "all" and len(atoms) > 2:
            others = [atoms[j % len(atoms)] for j in range(size)]
        else:
            share = 0 if spread == "one" else choices.below((key, number, "share"), _PARTS // 2)
            others = [atoms[first - 1]] * ((size * share + _PARTS // 2) // _PARTS)
        for position, name in enumerate(factor.names):
            defaults[name] = atoms[first][position]
            pairs = zip(places[name], others, strict=False)
            entries[name] = {(i, 0): atom[position] for i, atom in pairs}
    return {stand_in(name): Table(table, defaults[name]) for name, table in entries.items()}
