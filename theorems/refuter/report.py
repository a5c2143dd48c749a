"""What a search for a counterexample found."""

from dataclasses import dataclass

from theorems.evaluation.judgement import Judgement
from theorems.evaluation.world import World


@dataclass(frozen=True)
class Case:
    """A world, with what exact evaluation said of the statement in it."""

    world: World
    judgement: Judgement


@dataclass(frozen=True)
class Report:
    """`cases` counts distinct worlds that were evaluated exactly and met the hypotheses."""

    cases: int
    informative: int
    counterexample: Case | None = None  # its status is FAILS or UNDEFINED
    closest: Case | None = None  # the informative case with the greatest closeness
