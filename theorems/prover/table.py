"""The table of methods, and of what the search knows about each operator.

A module among a theory's methods adds to it by defining `TABLE`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from enum import Flag, auto
from typing import TYPE_CHECKING, Any, NamedTuple

from theorems.kernel import Proof
from theorems.terms.term import Symbol, Term

if TYPE_CHECKING:
    from theorems.prover.context import Context

Function = Callable[["Context", Term, int], Proof | None]
Test = Callable[["Context", Term], object]
# Proves something of a term, or raises Stuck.
Rule = Callable[["Context", Term], Proof]
Attempts = Iterator[Callable[[], Proof]]
# Facts for z3, and groups of costlier ones.
Premises = tuple[list[Proof], list[Sequence[Proof]]]


class Stage(Flag):
    """How far a goal has been taken apart. After RELATION, it is `0 <= t` or `0 < t`."""

    LOGIC = auto()  # any goal
    RELATION = auto()  # a relation, in a context with the instances that bear on it
    CONSTANT = auto()  # t is in normal form, and has no variable
    REAL = auto()  # t is in normal form with one factor, and z3 has failed
    BINDER = auto()  # t has a sum, a product, a mean or a supremum
    BODY = auto()  # and no condition to split on
    WRITTEN_BODY = auto()  # as BODY, but only while the binders are as they were written
    NORMAL_BODY = auto()  # as BODY, but only once they are in normal form


@dataclass(frozen=True)
class Method:
    """`function(context, goal, depth)` returns a proof or None, or raises Stuck.

    It fits the goals of its `stage` that have one of its `operators`, if it names any, and that
    pass `fits`. Methods are tried by rising `cost`.
    """

    name: str
    stage: Stage
    cost: int
    function: Function
    operators: tuple[str, ...] = ()
    fits: Test | None = None
    least_depth: int = 0
    is_final: bool = False  # where it fits, no costlier one is tried
    is_favored: Test | None = None  # where methods take turns, it is a round ahead


class Preparation(NamedTuple):
    """Adds to the context the facts that bear on a term, before the methods of a stage."""

    stage: Stage
    cost: int
    function: Callable[[Context, Term], Context]


@dataclass(frozen=True)
class Table:
    """Each mapping is by operator."""

    methods: Sequence[Method] = ()
    preparations: Sequence[Preparation] = ()
    # That an atom equals its normal form.
    normal_forms: Mapping[str, Rule] = field(default_factory=dict)
    # The same for some binders, in a context that leaves the others as they are written.
    shallow_forms: Sequence[tuple[Callable[[Term], bool], Rule]] = ()
    # Equations between atoms that are each in normal form.
    relations: Sequence[Callable[[Context, Sequence[Term]], list[Proof]]] = ()
    # The least power of an atom that is something simpler, and that equation.
    powers: Mapping[str, Callable[[Context, Term], tuple[int, Proof]]] = field(default_factory=dict)
    # What goes to z3 along with some formulas.
    premises: Sequence[Callable[[Context, Sequence[Term]], Premises]] = ()
    # Among that: what holds of an atom in any context, and of two atoms with one operator.
    facts: Mapping[str, Callable[[Term], Iterable[Proof]]] = field(default_factory=dict)
    pair_facts: Mapping[str, Callable[[Term, Term], Iterable[Proof]]] = field(default_factory=dict)
    # Bounds on an atom that z3 cannot look into.
    bounds: Mapping[str, Callable[[Context, Term], Attempts]] = field(default_factory=dict)
    # 0 < term, or else 0 <= term, by its shape.
    signs: Mapping[str, Rule] = field(default_factory=dict)
    # -B <= term <= B, for a B that is free of some variables.
    magnitudes: Mapping[str, Callable[[Context, Term, frozenset[Symbol]], Proof]] = field(
        default_factory=dict
    )
    # That one binder is at most another, by a search of some depth.
    comparisons: Mapping[str, Callable[[Context, Term, Term, int], Proof | None]] = field(
        default_factory=dict
    )
    # A condition whose truth would simplify an atom.
    splits: Mapping[str, Callable[[Context, Term], Term | None]] = field(default_factory=dict)
    # A term that is likely to be in a set.
    elements: Mapping[str, Callable[[Context, Term], Term]] = field(default_factory=dict)
    # What an atom is likely to equal, in the form in which other results would speak of it.
    aliases: Mapping[str, Callable[[Term], Term]] = field(default_factory=dict)
    _index: dict[tuple[Stage, str], list[Method]] = field(default_factory=dict, init=False)

    def candidates(self, stage: Stage, operator: str) -> list[Method]:
        if (found := self._index.get((stage, operator))) is None:
            own = (m for m in self.methods if operator in m.operators or not m.operators)
            found = sorted((m for m in own if m.stage in stage), key=lambda m: m.cost)
            self._index[stage, operator] = found
        return found

    def alias(self, atom: Term) -> Term:
        return self.aliases[atom.op](atom) if atom.op in self.aliases else atom


def merged(tables: Sequence[Table]) -> Table:
    """Raises ValueError if two tables give the same kind of rule for one operator."""
    columns: dict[str, Any] = {}
    for name in (column.name for column in fields(Table) if column.init):
        parts = [getattr(table, name) for table in tables]
        rows = [row for part in parts for row in part]
        if isinstance(parts[0], Mapping):
            if twice := sorted({row for row in rows if rows.count(row) > 1}):
                raise ValueError(f"two tables have {name} for {', '.join(twice)}")
            columns[name] = {op: rule for part in parts for op, rule in part.items()}
        else:
            columns[name] = rows
    columns["preparations"].sort(key=lambda preparation: preparation.cost)
    return Table(**columns)
