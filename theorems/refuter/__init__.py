"""Cases inside a statement's hypotheses, and the search among them for a counterexample."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import TYPE_CHECKING

from theorems.evaluation.judgement import judge
from theorems.evaluation.meter import metered
from theorems.refuter import infinite, perturbation, scalar, unrolling
from theorems.refuter.description import describe
from theorems.refuter.opening import in_small_space, opened
from theorems.refuter.report import Case, Report
from theorems.refuter.search import Search
from theorems.refuter.sources import extreme_sources, finite_parts, sources
from theorems.refuter.worlds import GENERATED_WORK
from theorems.theories.probability.means import finite_means

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from theorems.evaluation.world import World
    from theorems.terms.statement import Statement

__all__ = ["Case", "Report", "cases", "describe", "opened", "refute", "under_infinite_laws"]
_FULL_SEARCH = 100  # with fewer examples, only the ordinary sources are tried
_EXTREME_CASES, _EXTREME_WORK = 200, 600_000


def cases(statement: Statement) -> SearchStrategy[World]:
    """Worlds for the statement, which shrink to small ones."""
    # Hypothesis is slow to import, and the searches do without it.
    from hypothesis.strategies import one_of

    from theorems.refuter.strategies import supplies

    found = (supply.worlds for part in finite_parts(statement) for supply in supplies(part))
    return one_of(*found).filter(lambda world: world is not None)


def refute(
    statement: Statement,
    *,
    examples: int = 100,
    seed: int = 0,
    total_work: float = math.inf,
    work: int = GENERATED_WORK,
) -> Report:
    """Search for a counterexample, in the same way for the same seed.

    A counterexample to a claim `for x` gives x a value, and fails the part of `opened(statement)`
    in which x is free. No new world is tried once those before have taken `total_work`. A
    generated world that takes more than `work` to judge is too large.
    """
    report = Report()
    for part in finite_parts(statement):
        if scalar.is_scalar(plain := in_small_space(part)):
            report += scalar.search(plain, examples=examples, seed=seed)
        else:
            found = sources(part, work)
            with metered(total_work) as meter:
                search = Search(part, seed, meter)
                report += search.run(found, examples)
            if report.counterexample is None and examples >= _FULL_SEARCH:
                near = perturbation.counterexample(part, search.promising, seed, total_work / 5)
                report = replace(report, counterexample=near)
        if report.counterexample is None and examples >= _FULL_SEARCH:
            report = replace(report, counterexample=unrolling.counterexample(plain, seed))
        if report.counterexample is None and examples >= _FULL_SEARCH:
            report += in_extreme_worlds(part, seed, total_work)
        if report.counterexample is None:
            report += under_infinite_laws(statement, part, seed)
        if report.counterexample is not None:
            break
    return report


def in_extreme_worlds(part: Statement, seed: int, total_work: float = math.inf) -> Report:
    """Try one of the `finite_parts` on large samples, rich classes and learners that overfit."""
    with metered(min(total_work / 4, _EXTREME_WORK)) as meter:
        report = Search(part, seed, meter).run(extreme_sources(part), _EXTREME_CASES)
    if found := report.counterexample:
        # With the usual work, an enclosed side may get more digits.
        return replace(report, counterexample=Case(found.world, judge(part, found.world)))
    return report


def under_infinite_laws(statement: Statement, part: Statement, seed: int) -> Report:
    """Try one of the statement's `finite_parts` on a list of laws, if finite ones cannot tell."""
    if not infinite.needs_infinite_laws(part):
        return Report()
    whole = part if statement.has_sequences else statement
    return infinite.search(replace(part, finite_means=finite_means(whole)), seed)
