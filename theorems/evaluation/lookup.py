"""Reading the tables, classes and learners of a world, within a budget of work."""

from __future__ import annotations

from collections.abc import Callable, Collection
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeVar

from flint import fmpq, fmpz

from theorems import numbers
from theorems.evaluation.families import Structured
from theorems.evaluation.meter import enroll
from theorems.evaluation.space import InvalidWorld
from theorems.evaluation.truth import OutOfWork
from theorems.evaluation.world import Family, Point, Rule, Table, World
from theorems.numbers import ZERO, Real, Undecided, compare, fraction, rational
from theorems.terms.statement import Class, Learner, Statement
from theorems.terms.term import Sort, Symbol, Term, is_evaluation

T = TypeVar("T")
_INTEGER = Sort.INTEGER  # Looking up a member of an enumeration is slow.
_FIRST_CODE = fmpq(10**30 + 1, 3)


class Lookup:
    def __init__(self, statement: Statement, world: World, work: int):
        self.world, self.work = world, work
        enroll(self)
        self.classes = [d.symbol.name for d in statement.declarations if isinstance(d, Class)]
        self.learners = {d.symbol: d for d in statement.declarations if isinstance(d, Learner)}
        self._learned: dict[tuple[object, ...], fmpq] = {}
        self._columns: dict[int, dict[Point, int]] = {}
        self._rows: dict[fmpz, tuple[Family, int]] = {}
        self._points: dict[bool, list[fmpq]] = {}
        self._read: dict[tuple[object, ...], fmpq] = {}
        self._seen: dict[tuple[object, ...], tuple[fmpq, list[Real]]] = {}
        self._codes: dict[tuple[object, ...], fmpq] = {}
        self.sequences: dict[fmpq, tuple[range, tuple[fmpq, ...]]] = {}
        for symbol in statement.symbols:
            _check(symbol, world.values.get(symbol.name))

    def spend(self, amount: int) -> None:
        self.work -= amount
        if self.work < 0:
            raise OutOfWork

    def given(self, name: str, kind: type[T]) -> T:
        value = self.world.values.get(name)
        if not isinstance(value, kind):
            raise InvalidWorld(f"{name} needs a {kind.__name__}")
        return value

    @cached_property
    def constant_tables(self) -> frozenset[str]:
        values = self.world.values.items()
        return frozenset(k for k, v in values if isinstance(v, Table) and not v.entries)

    def family(self, name: str) -> Family:
        return self.given(name, Family)

    def member(self, name: str, row: int) -> fmpq:
        """The real that codes a row of a class."""
        return numbers.whole(row * len(self.classes) + self.classes.index(name))

    def code_of(self, indices: range, entries: tuple[fmpq, ...]) -> fmpq:
        """The real that codes a sequence: one that no table or class has."""
        code = self._codes.setdefault(
            (indices, numbers.key(entries)), _FIRST_CODE + len(self._codes)
        )
        self.sequences[code] = indices, entries
        return code

    def entries_of(self, code: Real) -> tuple[range, tuple[fmpq, ...]]:
        if not isinstance(code, fmpq) or code not in self.sequences:
            raise Undecided("only a sequence has entries in a world")
        return self.sequences[code]

    def row_of(self, member: Real) -> tuple[Family, int]:
        if self.classes and isinstance(member, fmpq) and member.q == 1:
            if found := self._rows.get(member.p):
                return found
            row, which = divmod(int(member), len(self.classes))
            if 0 <= row < (family := self.family(self.classes[which])).size:
                return self._rows.setdefault(member.p, (family, row))
        raise Undecided("only a member of a class has values in a world")

    def entry(self, family: Family, row: int, point: list[Real]) -> fmpq:
        if isinstance(family, Structured):
            x = point[0]
            if not isinstance(x, fmpq) and x.contains_integer():
                raise Undecided("cannot tell whether a number is a point of a class")
            bit = family.entry(row, family.column(x) if isinstance(x, fmpq) else 0)
            return rational(family.levels[bit])
        return self._once((id(family), row), point, lambda *_: self._in_row(family, row, point))

    def _in_row(self, family: Family, row: int, point: list[Real]) -> fmpq:
        if id(family) not in self._columns:
            self._columns[id(family)] = {p: column for column, p in enumerate(family.points)}
        columns = self._columns[id(family)]
        found = self._among(point, columns)
        return rational(family.rows[row][0 if found is None else columns[found]])

    def look_up(self, name: str, point: list[Real]) -> fmpq:
        return self._once(name, point, self._in_table)

    def _in_table(self, name: str, point: list[Real]) -> fmpq:
        table = self.given(name, Table)
        found = self._among(point, table.entries)
        return rational(table.default if found is None else table.entries[found])

    def _once(self, table: Any, point: list[Real], read: Callable[[Any, list[Real]], fmpq]) -> fmpq:
        """Tables are keyed by fractions, which are slow to make, to hash and to compare."""
        identities = table, *map(id, point)
        if seen := self._seen.get(identities):
            return seen[0]
        parts = [table]
        for value in point:
            if not isinstance(value, fmpq):
                return read(table, point)
            parts += value.p, value.q
        found = self._read.get(key := tuple(parts))
        if found is None:
            found = self._read[key] = read(table, point)
        self._seen[identities] = found, point  # While the point is kept, the ids stay its own.
        return found

    def _among(self, values: list[Real], points: Collection[Point]) -> Point | None:
        """The point that equals `values`, if any."""
        if all(isinstance(value, fmpq) for value in values):
            # Integers hash as the equal fractions do, and far faster.
            key: tuple[int | Fraction, ...] = tuple(
                [int(v.p) if v.q == 1 else fraction(v) for v in map(exactly, values)]
            )
            return key if key in points else None  # type: ignore[return-value]
        self.spend(len(points))
        for point in points:
            if all(compare(v, rational(p)) == 0 for v, p in zip(values, point, strict=True)):
                return point
        return None

    def learned(self, symbol: Symbol, sources: list[tuple[fmpq, ...]], name: str | None) -> fmpq:
        """A member of the class of that name, or else the parameter of a concrete class."""
        rule = self.given(symbol.name, Rule)
        if rule.symmetric and len({len(source) for source in sources}) == 1:
            draws = sorted(zip(*sources, strict=True))
            sources = [tuple(draw[k] for draw in draws) for k in range(len(sources))]
        key = symbol, *map(numbers.key, sources)
        found = self._learned.get(key)
        if found is None:
            row = rule.pick(tuple(tuple(map(fraction, source)) for source in sources))
            if name is None:
                return self._learned.setdefault(key, fmpq(row))
            if not 0 <= row < self.family(name).size or row != int(row):
                raise InvalidWorld(f"{symbol.name} must pick a member of {name}")
            found = self._learned[key] = self.member(name, int(row))
        return found

    def points(self, body: Term | None = None) -> list[fmpq]:
        """Each number at which a table has an entry that `body` could read, and one with none."""
        reads_members = body is None or any(map(is_evaluation, body.symbols))
        if reads_members not in self._points:
            known = {ZERO}
            for value in self.world.values.values():
                if isinstance(value, Table) or (reads_members and isinstance(value, Family)):
                    points = value.entries if isinstance(value, Table) else value.points
                    self.spend(value.width if isinstance(value, Structured) else len(points))
                    known.update(rational(number) for point in points for number in point)
            self._points[reads_members] = [*sorted(known), numbers.floor(max(known)) + 1]
        return self._points[reads_members]


def exactly(value: Real) -> fmpq:
    if not isinstance(value, fmpq):
        raise Undecided("irrational values cannot be told equal")
    return value


def _check(symbol: Symbol, value: object) -> None:
    """Refuses a value that is wrong even if no term comes to read it."""
    if isinstance(value, Term) and (value.symbols or value.loose):
        raise InvalidWorld(f"the value of {symbol.name} must mention no name")
    if isinstance(value, Family) and not isinstance(value, Structured):
        if not value.rows:
            raise InvalidWorld(f"{symbol.name} must have a member")
        if any(len(row) != max(1, len(value.points)) for row in value.rows):
            raise InvalidWorld(f"each member of {symbol.name} needs one value for each point")
    if symbol.sort == _INTEGER:
        held = [*value.entries.values(), value.default] if isinstance(value, Table) else [value]
        if any(isinstance(number, Fraction) and number.denominator != 1 for number in held):
            raise InvalidWorld(f"{symbol.name} must be an integer")
