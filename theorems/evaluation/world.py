"""Worlds: a value for every name of a statement, as plain exact data."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from theorems.terms.term import Term

if TYPE_CHECKING:
    from theorems.theories.probability.infinite import InfiniteLaw

Point = tuple[Fraction, ...]
Variable = tuple[str, int | None]
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth".split()


@dataclass(frozen=True)
class Table:
    """A total sequence or function: `default` wherever there is no entry."""

    entries: Mapping[Point, Fraction]
    default: Fraction = Fraction(0)


@dataclass(frozen=True)
class Law:
    """Atoms with positive weights that sum to 1. An atom has one value for each name drawn."""

    weights: Mapping[Point, Fraction]


def law_of(atoms: Iterable[tuple[Point, Fraction]]) -> Law:
    weights: dict[Point, Fraction] = defaultdict(Fraction)
    for atom, weight in atoms:
        weights[atom] += weight
    return Law(dict(sorted(weights.items())))


@dataclass(frozen=True)
class Joint:
    """Variables drawn together: `("X", None)` is X, and `("X", 2)` is X[2]."""

    variables: tuple[Variable, ...]
    law: Law

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(name for name, _ in self.variables)


@dataclass(frozen=True)
class Sample:
    """An independent draw of `names` from `law` at each index that they are declared for."""

    names: tuple[str, ...]
    law: Law


Factor = Joint | Sample


@dataclass(frozen=True)
class Family:
    """A class as a table, a row a member. Off `points`, a member takes its first value."""

    points: Sequence[Point]
    rows: Sequence[Sequence[Fraction]]

    @property
    def size(self) -> int:
        return len(self.rows)


def member_name(row: int) -> str:
    return f"the {_ORDINALS[row]} member" if 0 <= row < len(_ORDINALS) else f"member {row + 1}"


@dataclass(frozen=True)
class Rule:
    """A learner: from the values of each source, in index order, to a row of its class.

    Its `description` reads after "the learner h is".
    A `symmetric` rule is called on sorted draws, so it cannot depend on their order.
    """

    pick: Callable[[tuple[Point, ...]], int]
    description: str
    symmetric: bool = True


@dataclass(frozen=True)
class Formula:
    """A total sequence or function, as a closed term under a lambda for each argument."""

    function: Term


# A closed term stands for an irrational number, such as the x of `given x^2 == 2`.
Value = Fraction | Term | Table | Formula | Family | Rule


@dataclass(frozen=True)
class World:
    """Values by name, and independent factors that between them draw every random variable.

    In place of factors, `laws` may give each random name an infinite law, drawn independently at
    each index. Ghosts and signs are listed only if a later variable depends on them.
    """

    values: Mapping[str, Value] = field(default_factory=dict)
    factors: tuple[Factor, ...] = ()
    laws: Mapping[str, InfiniteLaw] = field(default_factory=dict)
    # Proofs for the kernel, as plain data, of hypotheses that evaluation cannot confirm here.
    proofs: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)
