"""What a search for a counterexample found."""

from __future__ import annotations

from dataclasses import dataclass

from theorems.evaluation.judgement import Judgement, Status
from theorems.evaluation.world import Rule, World


def identity(world: World) -> str:
    """Equal for worlds that need not both be judged."""
    values = {k: v.description if isinstance(v, Rule) else v for k, v in world.values.items()}
    return repr((values, world.factors, world.laws))


@dataclass(frozen=True)
class Case:
    """A world, with what exact evaluation said of the statement in it."""

    world: World
    judgement: Judgement
    origin: World | None = None  # the world before any algorithm's output entered it

    @property
    def is_counterexample(self) -> bool:
        return self.judgement.status in (Status.FAILS, Status.UNDEFINED)

    @property
    def counts(self) -> bool:
        """Whether it met the hypotheses, and was evaluated exactly."""
        return self.judgement.status not in (Status.EXCLUDED, Status.UNDECIDED)

    @property
    def promise(self) -> float:
        """How near it came to failing. Equality is common and leads nowhere, so it ranks lower."""
        closeness = self.judgement.closeness or 0.0
        return (0.5 if closeness >= 1 else closeness) + self.judgement.informative


@dataclass(frozen=True)
class Report:
    """`cases` counts distinct worlds that were evaluated exactly and met the hypotheses."""

    cases: int = 0
    informative: int = 0
    counterexample: Case | None = None  # its status is FAILS or UNDEFINED
    closest: Case | None = None  # the informative case with the greatest closeness

    @classmethod
    def of(cls, case: Case) -> Report:
        """One more case, which is not yet shrunk if it fails."""
        informative = case.counts and case.judgement.informative
        return cls(int(case.counts), int(informative), None, case if informative else None)

    def __add__(self, other: Report) -> Report:
        closest = filter(None, (self.closest, other.closest))
        return Report(
            self.cases + other.cases,
            self.informative + other.informative,
            self.counterexample or other.counterexample,
            max(closest, key=lambda case: case.judgement.closeness or 0, default=None),
        )
