"""The probability space of a world, checked against a statement's declarations."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import takewhile
from typing import Any, TypeVar

from flint import fmpq

from theorems.evaluation.families import Coins, Uniform
from theorems.evaluation.world import Joint, Law, Point, Sample, Variable, World
from theorems.numbers import ONE, ZERO, Real, Undefined, rational
from theorems.terms.statement import Ghost, Random, Signs, Statement, Variables
from theorems.terms.term import Sort, Term

T = TypeVar("T")
Atom = tuple[fmpq, ...]
Atoms = list[tuple[Atom, fmpq]]
Weights = Mapping[Point, Fraction]
# One independent draw: the number of its factor, its index if the factor is a sample, and its
# place if it is a single bit of a uniform point.
Draw = tuple[int, int | None, int | None]
Start = tuple[dict[Draw, Atom], fmpq]
Known = dict[tuple[Term, tuple[Any, ...]], Real]
FAIR_SIGN = Law({(Fraction(-1),): Fraction(1, 2), (Fraction(1),): Fraction(1, 2)})
_FAIR_BIT: Atoms = [((ZERO,), fmpq(1, 2)), ((ONE,), fmpq(1, 2))]


class InvalidWorld(ValueError):
    """The world is not one that the statement's declarations allow."""


class Outcome:
    """The atoms of those draws that a term has read so far, and the values found from them.

    A `summarized` outcome has no atoms: a fast law has put every value it needs into `known`.
    """

    def __init__(self) -> None:
        self.atoms: dict[Draw, Atom] = {}
        self.known: Known = {}
        self.summarized = False


class NotDrawn(Exception):
    def __init__(self, outcome: Outcome, draw: Draw):
        self.outcome, self.draw = outcome, draw


class Space:
    def __init__(
        self,
        statement: Statement,
        world: World,
        indices_of: Callable[[Term], range],
        spend: Callable[[int], None],
    ):
        self.spend = spend
        self.indices: dict[str, range | None] = {
            symbol.name: None if group.indices is None else indices_of(group.indices)
            for group in statement.groups()
            for symbol in group.symbols
        }
        self._integers = {
            s.name for group in statement.groups() for s in group.symbols if s.sort == Sort.INTEGER
        }
        self._coin_widths = {v.width for v in world.values.values() if isinstance(v, Coins)}
        self.factors: list[Joint | Sample] = []
        self.weights: list[Weights] = []
        self._atoms: dict[int, Atoms] = {}
        self._places: dict[Variable | str, tuple[int, int]] = {}
        self._drawn: set[str] = set()
        for factor in world.factors:
            self._add(factor)
        for line in statement.declarations:
            match line:
                case Random():
                    self._check(line)
                case Ghost(copy, original):
                    for _, weights in self._laws(original)[:1]:
                        self._add_fresh(copy, weights, statement)
                case Signs(group):
                    self._add_fresh(group, FAIR_SIGN.weights, statement)

    def _add_fresh(self, group: Variables, weights: Weights, statement: Statement) -> None:
        """A world lists a ghost or signs only to let a later variable depend on them."""
        if self._drawn.isdisjoint(_names(group)):
            self._add(Sample(_names(group), Law(weights)))
            return
        earlier = takewhile(lambda other: other != group, statement.groups())
        above = {name for other in earlier for name in _names(other)}
        laws = self._laws(group)
        factors = {factor for factor, _ in laws}
        if len(factors) < len(laws) or any(above & set(self.factors[k].names) for k in factors):
            raise InvalidWorld("a ghost or a sign must be independent of all before it")
        if any(law != _canonical(weights) for _, law in laws):
            raise InvalidWorld("a ghost or a sign must have the law that it is declared with")

    def _add(self, factor: Joint | Sample) -> None:
        drawn = _keys(factor)
        weights = factor.law.weights
        if isinstance(weights, Uniform):
            atoms = [next(iter(weights))]
        else:
            atoms = list(weights)
            if not all(isinstance(x, Fraction | int) for a in atoms for x in (*a, weights[a])):
                raise InvalidWorld("a law's atoms and weights must be exact")
            if sum(weights.values()) != 1 or min(weights.values()) <= 0:
                raise InvalidWorld("a law's weights must be positive and sum to 1")
        if any(len(atom) != len(drawn) for atom in atoms):
            raise InvalidWorld("an atom must have one value for each variable")
        for position, key in enumerate(drawn):
            name = key if isinstance(key, str) else key[0]
            if key in self._places or name in self._places or key in self._drawn:
                raise InvalidWorld(f"{name} is drawn twice")
            if name in self._integers and any(a[position].denominator != 1 for a in atoms):
                raise InvalidWorld(f"{name} must be an integer")
            self._places[key] = len(self.factors), position
            self._drawn.add(name)
        self.factors.append(factor)
        self.weights.append(_canonical(weights))

    def size(self, factor: int) -> int:
        weights = self.weights[factor]
        return weights.size if isinstance(weights, Uniform) else len(weights)

    def atoms(self, factor: int) -> Atoms:
        if factor not in self._atoms:
            self.spend(2 * self.size(factor))
            weights = self.weights[factor].items()
            self._atoms[factor] = [(tuple(map(rational, a)), rational(w)) for a, w in weights]
        return self._atoms[factor]

    def sample_of(self, name: str) -> tuple[int, int] | None:
        """The factor and position of a name that is drawn afresh at each index."""
        return self._places.get(name)

    def bits(self, factor: int) -> int:
        """How many fair bits make up the factor's points, if it is drawn bit by bit; else 0."""
        weights = self.weights[factor]
        by_bits = isinstance(weights, Uniform) and weights.size in self._coin_widths
        return self.size(factor).bit_length() - 1 if by_bits else 0

    def locate(self, name: str, index: int | None) -> tuple[Draw, int]:
        """The draw that gives a variable its value, and its position in that draw's atoms."""
        indices = self.indices[name]
        if indices is not None and (index is None or index not in indices):
            raise Undefined(f"{name}[{index}] has no value: {name} has no index {index}")
        if name in self._places:
            factor, position = self._places[name]
            return (factor, index, None), position
        if (name, index) not in self._places:
            raise InvalidWorld(f"{name} has no law")
        factor, position = self._places[name, index]
        return (factor, None, None), position

    def _laws(self, group: Variables) -> list[tuple[int, Weights]]:
        """For each index of a group, its factor and its law. One index stands for a sample."""
        names = _names(group)
        indices = self.indices[names[0]]
        if indices is not None and all(name in self._places for name in names):
            indices = indices[:1]
        found = []
        for index in [None] if indices is None else indices:
            places = [self.locate(name, index) for name in names]
            if len({draw for draw, _ in places}) > 1:
                raise InvalidWorld(f"{', '.join(names)} must come from one factor")
            factor = places[0][0][0]
            found.append((factor, self._marginal(factor, [position for _, position in places])))
        return found

    def _marginal(self, factor: int, positions: list[int]) -> Weights:
        weights = self.weights[factor]
        if positions == list(range(len(_keys(self.factors[factor])))):
            return weights
        if isinstance(weights, Uniform) and positions[0] == 0:
            return Uniform(weights.size, tuple(weights.rest[p - 1] for p in positions[1:]))
        self.spend(self.size(factor))
        marginal: dict[Point, Fraction] = defaultdict(Fraction)
        for atom, weight in weights.items():
            marginal[tuple(atom[position] for position in positions)] += weight
        return _canonical(dict(marginal))

    def _check(self, line: Random) -> None:
        if line.law == "random":
            return
        laws = [law for group in line.groups for law in self._laws(group)]
        if len({factor for factor, _ in laws}) < len(laws):
            raise InvalidWorld("independent variables must come from different factors")
        if line.law == "iid" and any(weights != laws[0][1] for _, weights in laws):
            raise InvalidWorld("iid variables must have one law")

    def read(self, outcome: Outcome, name: str, index: int | None) -> fmpq:
        draw, position = self.locate(name, index)
        if draw in outcome.atoms:
            return outcome.atoms[draw][position]
        weights = self.weights[draw[0]]
        if position and isinstance(weights, Uniform):
            return rational(weights.rest[position - 1])
        if bits := self.bits(draw[0]):
            self.spend(bits)
            return sum((self.read_bit(outcome, draw, b) * 2**b for b in range(bits)), ZERO)
        raise NotDrawn(outcome, draw)

    def read_bit(self, outcome: Outcome, draw: Draw, bit: int) -> fmpq:
        if draw in outcome.atoms:
            return fmpq(int(outcome.atoms[draw][0]) >> bit & 1)
        part = draw[0], draw[1], bit
        if part not in outcome.atoms:
            raise NotDrawn(outcome, part)
        return outcome.atoms[part][0]

    def enumerate(
        self,
        function: Callable[[Outcome], T],
        outcome: Outcome | None = None,
        starts: Iterable[Start] | None = None,
    ) -> Iterator[tuple[fmpq, T]]:
        """The values of `function` with their weights, branching only on the draws it reads."""
        outcome = outcome or Outcome()
        for first, mass in [({}, ONE)] if starts is None else starts:
            pending: list[tuple[dict[Draw, Atom], fmpq, Known]] = [(first, mass, {})]
            while pending:
                outcome.atoms, weight, known = pending.pop()
                # What was found from fewer draws still holds.
                outcome.known, outcome.summarized = dict(known), False
                try:
                    value = function(outcome)
                except NotDrawn as missing:
                    if missing.outcome is not outcome:
                        raise
                    factor, _, bit = missing.draw
                    atoms = self.atoms(factor) if bit is None else _FAIR_BIT
                    self.spend(len(atoms) * (8 + len(outcome.atoms) + len(outcome.known)) // 16)
                    for atom, share in reversed(atoms):
                        drawn = {**outcome.atoms, missing.draw: atom}
                        pending.append((drawn, weight * share, outcome.known))
                else:
                    yield weight, value

    def describe(self, atoms: Mapping[Draw, Atom]) -> list[str]:
        """The drawn values, as `X[1] = 0`."""
        parts = []
        for (factor, index, bit), atom in atoms.items():
            for key, value in zip(_keys(self.factors[factor]), atom, strict=False):
                name, at = (key, index) if isinstance(key, str) else key
                variable = name if at is None else f"{name}[{at}]"
                parts.append(f"{'' if bit is None else f'bit {bit} of '}{variable} = {value}")
        return parts


def _canonical(weights: Weights) -> Weights:
    """The same weights, as a `Uniform` if they can be."""
    if isinstance(weights, Uniform):
        return weights
    size, first = len(weights), next(iter(weights))
    share = Fraction(1, size)
    if first and all(weights.get((Fraction(x), *first[1:])) == share for x in range(size)):
        return Uniform(size, first[1:])
    return weights


def _keys(factor: Joint | Sample) -> tuple[Variable | str, ...]:
    if isinstance(factor, Sample):
        return factor.names
    return factor.variables


def _names(group: Variables) -> tuple[str, ...]:
    return tuple(symbol.name for symbol in group.symbols)
