"""A statement's worlds as Hypothesis strategies."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from hypothesis import strategies as st

from theorems.evaluation.judgement import judge
from theorems.evaluation.world import World
from theorems.refuter import scalar
from theorems.refuter.choices import Choices
from theorems.refuter.opening import in_small_space
from theorems.refuter.rationals import integers
from theorems.refuter.report import Case
from theorems.refuter.scalar.strategy import worlds as scalar_worlds
from theorems.refuter.sources import Source, sources
from theorems.refuter.worlds import GENERATED_WORK
from theorems.terms.statement import Statement


def _judged(statement: Statement, world: World) -> Case:
    return Case(world, judge(statement, world))


class Supply(NamedTuple):
    """Worlds, with None for one that was declined, and how to judge a statement in one."""

    worlds: st.SearchStrategy[World | None]
    judged: Callable[[Statement, World], Case] = _judged


def supplies(part: Statement, work: int = GENERATED_WORK) -> list[Supply]:
    """Those of one of a statement's `finite_parts`."""
    if scalar.is_scalar(plain := in_small_space(part)):
        return [Supply(scalar_worlds(plain))]
    return [Supply(as_strategy(source), source.judged) for source in sources(part, work)]


@dataclass(slots=True)
class _Node:
    """What followed some choices: one more among `count`, or else `world`."""

    count: int = 0
    after: dict[int, "_Node"] = field(default_factory=dict)
    world: World | None = None
    is_end: bool = False


def as_strategy(source: Source) -> st.SearchStrategy[World | None]:
    """A source learns to decline, but Hypothesis needs the same draws after the same choices."""
    root = _Node()

    @st.composite
    def worlds(draw: st.DrawFn) -> World | None:
        node, known = root, list[int]()

        def step() -> int:
            nonlocal node
            position = draw(integers(0, node.count - 1))
            node = node.after.setdefault(position, _Node())
            return position

        def fresh(count: int) -> int:
            if known:
                return known.pop(0)
            node.count = count
            return step()

        while node.count:
            known.append(step())
        if not node.is_end:
            world = source.make(Choices(fresh))
            node.world, node.is_end = world, True
        return node.world

    return worlds()
