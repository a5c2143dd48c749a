"""The probability space of a world, checked against a statement's declarations."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import TypeVar

from flint import fmpq

from theorems.evaluation.world import Joint, Law, Point, Sample, World
from theorems.numbers import ONE, Undefined, rational
from theorems.terms.statement import Ghost, Random, Signs, Statement, Variables
from theorems.terms.term import Term

T = TypeVar("T")
Variable = tuple[str, int | None]
Atoms = list[tuple[tuple[fmpq, ...], fmpq]]
# One independent draw: the number of its factor, and its index if the factor is a sample.
Draw = tuple[int, int | None]
FAIR_SIGN = Law({(Fraction(-1),): Fraction(1, 2), (Fraction(1),): Fraction(1, 2)})


class InvalidWorld(ValueError):
    """The world is not one that the statement's declarations allow."""


class Outcome:
    """The atoms of those draws that a term has read so far."""

    def __init__(self) -> None:
        self.atoms: dict[Draw, tuple[fmpq, ...]] = {}


class NotDrawn(Exception):
    def __init__(self, outcome: Outcome, draw: Draw):
        self.outcome, self.draw = outcome, draw


class Space:
    def __init__(self, statement: Statement, world: World, indices_of: Callable[[Term], range]):
        self.indices: dict[str, range | None] = {
            symbol.name: None if group.indices is None else indices_of(group.indices)
            for group in statement.groups()
            for symbol in group.symbols
        }
        self.factors: list[Joint | Sample] = []
        self.atoms: list[Atoms] = []
        self._places: dict[Variable | str, tuple[int, int]] = {}
        for factor in world.factors:
            self._add(factor)
        for line in statement.declarations:
            match line:
                case Random():
                    self._check(line)
                case Ghost(copy, original):
                    for _, law in self._draws(original)[:1]:
                        self._add(Sample(_names(copy), law))
                case Signs(group):
                    self._add(Sample(_names(group), FAIR_SIGN))

    def _add(self, factor: Joint | Sample) -> None:
        drawn = factor.names if isinstance(factor, Sample) else factor.variables
        weights = factor.law.weights
        if sum(weights.values()) != 1 or min(weights.values()) <= 0:
            raise InvalidWorld("a law's weights must be positive and sum to 1")
        if any(len(atom) != len(drawn) for atom in weights):
            raise InvalidWorld("an atom must have one value for each variable")
        for position, key in enumerate(drawn):
            name = key if isinstance(key, str) else key[0]
            sampled = isinstance(key, str) and any(k[0] == name for k in self._joint_variables())
            if key in self._places or name in self._places or sampled:
                raise InvalidWorld(f"{name} is drawn twice")
            self._places[key] = len(self.factors), position
        self.factors.append(factor)
        self.atoms.append([(tuple(map(rational, a)), rational(w)) for a, w in weights.items()])

    def _joint_variables(self) -> Iterator[Variable]:
        return (key for key in self._places if not isinstance(key, str))

    def locate(self, name: str, index: int | None) -> tuple[Draw, int]:
        """The draw that gives a variable its value, and its position in that draw's atoms."""
        indices = self.indices[name]
        if indices is not None and (index is None or index not in indices):
            raise Undefined(f"{name} has no index {index}")
        if name in self._places:
            factor, position = self._places[name]
            return (factor, index), position
        if (name, index) not in self._places:
            raise InvalidWorld(f"{name} has no law")
        factor, position = self._places[name, index]
        return (factor, None), position

    def _draws(self, group: Variables) -> list[tuple[set[Draw], Law]]:
        """For each index of a group, the draws that it reads and its law; one stands for a sample."""
        names = _names(group)
        indices = self.indices[names[0]]
        if indices is not None and all(name in self._places for name in names):
            indices = indices[:1]
        found = []
        for index in [None] if indices is None else indices:
            places = [self.locate(name, index) for name in names]
            if len({draw for draw, _ in places}) > 1:
                raise InvalidWorld(f"{', '.join(names)} must come from one factor")
            weights: dict[Point, Fraction] = defaultdict(Fraction)
            for atom, weight in self.factors[places[0][0][0]].law.weights.items():
                weights[tuple(atom[position] for _, position in places)] += weight
            found.append(({draw for draw, _ in places}, Law(weights)))
        return found

    def _check(self, line: Random) -> None:
        if line.law == "random":
            return
        draws = [draw for group in line.groups for draw in self._draws(group)]
        factors = [factor for read, _ in draws for factor, _ in read]
        if len(set(factors)) < len(factors):
            raise InvalidWorld("independent variables must come from different factors")
        if line.law == "iid" and any(law != draws[0][1] for _, law in draws):
            raise InvalidWorld("iid variables must have one law")

    def read(self, outcome: Outcome, name: str, index: int | None) -> fmpq:
        draw, position = self.locate(name, index)
        if draw not in outcome.atoms:
            raise NotDrawn(outcome, draw)
        return outcome.atoms[draw][position]

    def enumerate(self, function: Callable[[Outcome], T]) -> Iterator[tuple[fmpq, T]]:
        """The values of `function` with their weights, branching only on the draws that it reads."""
        outcome = Outcome()
        pending: list[tuple[dict[Draw, tuple[fmpq, ...]], fmpq]] = [({}, ONE)]
        while pending:
            outcome.atoms, weight = pending.pop()
            try:
                value = function(outcome)
            except NotDrawn as missing:
                if missing.outcome is not outcome:
                    raise
                for atom, share in reversed(self.atoms[missing.draw[0]]):
                    pending.append(({**outcome.atoms, missing.draw: atom}, weight * share))
            else:
                yield weight, value


def _names(group: Variables) -> tuple[str, ...]:
    return tuple(symbol.name for symbol in group.symbols)
