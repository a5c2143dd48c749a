"""One generated case of an entry, as a test sees it."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from theorems import refuter
from theorems.evaluation.exact import DEFAULT_WORK
from theorems.evaluation.families import Structured
from theorems.evaluation.world import Family, Table, World
from theorems.library.learning_algorithms.training import Training
from theorems.library.observation import joint_law, plain, unwrapped
from theorems.refuter.description import with_vectors
from theorems.terms.statement import Statement


def describe(statement: Statement, world: World) -> dict[str, str]:
    """The value of each name, as short text."""
    recipes = {k: str(value) for k, value in world.values.items() if isinstance(value, Training)}
    if "fit" in recipes:  # The other values only hold its place.
        return recipes
    return {**refuter.describe(statement, world), **recipes}


@dataclass(frozen=True, repr=False)
class Case:
    """A finite world for the statement named `block`.

    `case["n"]`, or `case.n`, is plain data: an int or Fraction for a number, a dict for a function
    or a law, a list of rows for a class, a tuple for a vector. A structured class stays a lazy
    sequence of rows.
    """

    block: str
    statement: Statement = field(compare=False)
    world: World
    work: int = DEFAULT_WORK

    def __repr__(self) -> str:
        values = describe(self.statement, self.world).items()
        return f"Case({self.block}: " + "; ".join(f"{k} = {value}" for k, value in values) + ")"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))

    def __getitem__(self, name: str) -> Any:
        if any(symbol.name == name and symbol.is_random for symbol in self.statement.symbols):
            return self.law(name)
        match value := with_vectors(self.world)[name]:
            case Fraction() | tuple():
                return _plain(value)
            case Training():
                return value
            case Table(entries, default):
                return Entries({unwrapped(at): _plain(v) for at, v in entries.items()}, default)
            case Structured():
                return value.rows
            case Family(_, rows):
                return [[plain(entry) for entry in row] for row in rows]
        return value

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name in self.__dataclass_fields__:
            raise AttributeError(name)
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"{self.block} has no name {name!r}") from None

    def law(self, *names: str, index: int = 1) -> dict[Any, Fraction]:
        """The law of one variable, or of a tuple of them. A sample is read at `index`."""
        law = joint_law(self.world, names, index)
        if law is None:
            raise ValueError(f"the law of {', '.join(names)} has too many atoms to list")
        return {unwrapped(atom): weight for atom, weight in law.items()}


def _plain(value: Fraction | tuple[Fraction, ...]) -> Any:
    return tuple(map(plain, value)) if isinstance(value, tuple) else plain(value)


class Entries(dict[Any, Any]):
    """A total function: it is `default` wherever it has no entry."""

    def __init__(self, entries: dict[Any, Any], default: Fraction):
        super().__init__(entries)
        self.default = _plain(default)

    def __missing__(self, _: object) -> Any:
        return self.default
