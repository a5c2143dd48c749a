"""Finite checks in Python, for what the notation cannot say. They test, and never prove."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from itertools import islice
from pkgutil import resolve_name
from random import Random


@dataclass(frozen=True)
class Trial:
    """One case. It is informative if the claim could have failed in it."""

    holds: bool
    case: Mapping[str, object]
    informative: bool = True


@dataclass(frozen=True)
class Tally:
    """`failure` is the first case in which the claim does not hold."""

    checks: str
    cases: int
    informative: int
    failure: dict[str, str] | None
    monte_carlo: str


@dataclass(frozen=True)
class Experiment:
    """`run` names a generator of trials, which takes a `Random` and the `options`.

    Trials compare exact numbers, unless `monte_carlo` states the confidence bound beyond which a
    sampled one fails. With `teaches`, the claim is a false variant, and some trial must fail.
    """

    checks: str
    run: str
    _: KW_ONLY
    options: Mapping[str, object] = field(default_factory=dict)
    monte_carlo: str = ""
    teaches: str = ""

    def tally(self, examples: int, seed: int) -> Tally:
        trials = resolve_name(self.run)(Random(seed), **self.options)
        cases = informative = 0
        failure = None
        for trial in islice(trials, examples):
            cases, informative = cases + 1, informative + trial.informative
            if not trial.holds:
                failure = {name: str(value) for name, value in trial.case.items()}
                break
        return Tally(self.checks, cases, informative, failure, self.monte_carlo)
