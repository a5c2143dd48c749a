"""Cases inside a statement's hypotheses, and the search among them for a counterexample."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from theorems.evaluation.exact import DEFAULT_WORK
from theorems.evaluation.meter import metered
from theorems.refuter import infinite, scalar, unrolling
from theorems.refuter.description import describe
from theorems.refuter.infinite import needs_infinite_laws
from theorems.refuter.opening import in_small_space, opened
from theorems.refuter.report import Case, Report
from theorems.refuter.search import Search, Source
from theorems.refuter.worlds import GENERATED_WORK, WorldMaker
from theorems.theories.probability.means import finite_means
from theorems.theories.probability.prefixes import on_prefixes

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from theorems.evaluation.world import World
    from theorems.terms.statement import Statement

__all__ = ["Case", "Report", "cases", "describe", "opened", "refute"]
_EXAMPLES_TO_UNROLL = 100  # a quick search does without


def cases(
    statement: Statement, extremal: Sequence[SearchStrategy[World]] = ()
) -> SearchStrategy[World]:
    """Worlds for the statement, which shrink to small ones, mixed with the `extremal` ones."""
    # Hypothesis is slow to import, and most searches do without it.
    from hypothesis.strategies import one_of

    from theorems.refuter.strategies import as_strategy

    own = [
        scalar.cases(part) if scalar.is_scalar(part) else as_strategy(WorldMaker(part))
        for part in map(in_small_space, _finite_parts(statement))
    ]
    return one_of(*own, *extremal)


def _finite_parts(statement: Statement) -> list[Statement]:
    parts = opened(statement)
    if statement.has_sequences:
        parts = [replace(part, finite_means=finite_means(statement)) for part in parts]
    return [part for part in map(on_prefixes, parts) if part is not None]


def refute(
    statement: Statement,
    *,
    examples: int = 100,
    seed: int = 0,
    extremal: Sequence[SearchStrategy[World]] = (),
    prepare: Callable[[World], World] | None = None,
    total_work: float = math.inf,
    work: int = GENERATED_WORK,
) -> Report:
    """Search for a counterexample, in the same way for the same seed.

    `prepare` is applied to each case before it is judged. An exception that it raises is shrunk
    and raised again. A counterexample to a claim `for x` gives x a value, and fails the part of
    `opened(statement)` in which x is free. No new world is tried once those before have taken
    `total_work`. A generated world that takes more than `work` to judge is too large.
    """
    if statement.has_sequences:
        extremal, prepare = (), None  # those are for finite samples
    reports = [Report(0, 0)]
    for part in _finite_parts(statement):
        if scalar.is_scalar(plain := in_small_space(part)) and prepare is None and not extremal:
            reports.append(scalar.search(plain, examples=examples, seed=seed))
        elif infinite.has_no_finite_world(part):
            reports.append(Report(0, 0))
        else:
            # Extremal worlds give no value to a variable that the claim binds.
            mixed = extremal if part.symbols == statement.symbols else ()
            reports.append(_search(part, examples, seed, mixed, prepare, total_work, work))
        if reports[-1].counterexample is None and examples >= _EXAMPLES_TO_UNROLL:
            reports[-1] = replace(reports[-1], counterexample=unrolling.counterexample(plain, seed))
        if reports[-1].counterexample is None and not prepare and needs_infinite_laws(part):
            whole = part if statement.has_sequences else statement
            granted = replace(part, finite_means=finite_means(whole))
            reports.append(infinite.search(granted, seed))
        if reports[-1].counterexample is not None:
            break
    closest = [report.closest for report in reports if report.closest is not None]
    return Report(
        sum(report.cases for report in reports),
        sum(report.informative for report in reports),
        reports[-1].counterexample,
        max(closest, key=lambda case: case.judgement.closeness or 0, default=None),
    )


def _search(
    statement: Statement,
    examples: int,
    seed: int,
    extremal: Sequence[SearchStrategy[World]],
    prepare: Callable[[World], World] | None,
    total_work: float,
    work: int,
) -> Report:
    plain = in_small_space(statement)
    maker = None if scalar.is_scalar(plain) else WorldMaker(plain, work)
    sources: list[Source] = [] if maker is None else [maker]
    if maker is None or extremal:
        from theorems.refuter.strategies import as_source

        sources = sources or [as_source(scalar.cases(plain))]
        sources = sources * max(1, len(extremal)) + [as_source(family) for family in extremal]

    def allowance(source: Source) -> int:
        return work if source is maker else DEFAULT_WORK

    def too_large(source: Source, world: World) -> None:
        if maker is not None and source is maker:
            maker.too_large.append(maker.bulk(world))

    with metered(total_work) as meter:
        return Search(statement, seed, prepare, allowance, too_large, meter).run(sources, examples)
