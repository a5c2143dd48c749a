"""Finite checks in Python, for what the notation cannot say. They test, and never prove."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from itertools import islice
from pkgutil import resolve_name
from random import Random
from typing import Any

from theorems.library.roles import ROLES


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
    With `role`, the generator also takes a `Check`, and its claim is about that role's output.
    """

    checks: str
    run: str
    _: KW_ONLY
    options: Mapping[str, object] = field(default_factory=dict)
    monte_carlo: str = ""
    teaches: str = ""
    role: str = ""

    @property
    def denial(self) -> str:
        output = f" with the output of {self.role}" if self.role else ""
        return f"this does not hold{output}: {self.checks}"

    def tally(
        self,
        examples: int,
        seed: int | Random,
        using: Mapping[str, Callable[..., Any]] | None = None,
        unchecked: dict[tuple[str, str], str] | None = None,
    ) -> Tally:
        """Raises BrokenContract. `unchecked` gathers what the role was not held to."""
        random = seed if isinstance(seed, Random) else Random(seed)
        cases = informative = 0
        failure = None
        trials = self._trials(random, using or {}, {} if unchecked is None else unchecked)
        for trial in islice(trials, examples):
            cases, informative = cases + 1, informative + trial.informative
            if not trial.holds:
                failure = {name: str(value) for name, value in trial.case.items()}
                break
        return Tally(self.checks, cases, informative, failure, self.monte_carlo)

    def _trials(
        self,
        random: Random,
        using: Mapping[str, Callable[..., Any]],
        unchecked: dict[tuple[str, str], str],
    ) -> Iterator[Trial]:
        from theorems.library.contract import Check

        run = partial(resolve_name(self.run), random, **self.options)
        if not self.role:
            yield from run()
            return
        check = Check(ROLES[self.role], using, unchecked=unchecked)
        check.name_call(...)
        with check.running():
            yield from run(check)
