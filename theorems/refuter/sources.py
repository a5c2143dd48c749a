"""Where a statement's worlds come from, for our own search and for Hypothesis alike."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from theorems.evaluation.exact import DEFAULT_WORK
from theorems.evaluation.judgement import Status, judge
from theorems.evaluation.world import World
from theorems.refuter import extremes, infinite, scalar
from theorems.refuter.choices import Choices, Record
from theorems.refuter.opening import in_small_space, opened
from theorems.refuter.report import Case
from theorems.refuter.worlds import GENERATED_WORK, WorldMaker
from theorems.terms.statement import Statement
from theorems.theories.linear.vectors import has_vectors
from theorems.theories.probability.means import finite_means
from theorems.theories.probability.prefixes import on_prefixes


@dataclass(frozen=True, eq=False)
class Source:
    """`make` builds the world that some choices stand for, or declines to.

    One of its worlds may take `work` to judge, and `too_large` hears of those that need more.
    Our own search tries the `starts` first, with the first option wherever they are silent.
    """

    make: Callable[[Choices], World | None]
    work: int = DEFAULT_WORK
    too_large: Callable[[World], None] = lambda _: None
    starts: tuple[Record, ...] = ()

    def judged(self, statement: Statement, world: World) -> Case:
        judgement = judge(statement, world, self.work)
        if judgement.status == Status.UNDECIDED and "too large" in judgement.detail:
            self.too_large(world)
        return Case(world, judgement)


def finite_parts(statement: Statement) -> list[Statement]:
    """What is judged in the statement's place: its parts, on the first draws of its sequences."""
    parts = opened(statement)
    if statement.has_sequences:
        parts = [replace(part, finite_means=finite_means(statement)) for part in parts]
    return [part for part in map(on_prefixes, parts) if part is not None]


def sources(part: Statement, work: int = GENERATED_WORK) -> list[Source]:
    """Those of one of the `finite_parts`. One about numbers alone has none: see `scalar`.

    Each is drawn from equally often, so list one twice to make it likelier.
    """
    plain = in_small_space(part)
    if scalar.is_scalar(plain) or infinite.has_no_finite_world(part):
        return []
    maker = WorldMaker(plain, work)
    return [Source(maker, work, lambda world: maker.too_large.append(maker.bulk(world)))]


def extreme_sources(part: Statement) -> list[Source]:
    """For a part about samples: worlds that may be too large to list or to run algorithms on."""
    if has_vectors(part) or not any(part.groups()) or infinite.has_no_finite_world(part):
        return []
    maker = extremes.ExtremeMaker(part)
    return (
        [Source(maker, extremes.WORK, maker.too_large, tuple(maker.starts()))] if maker.fits else []
    )
