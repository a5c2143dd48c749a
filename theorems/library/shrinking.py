"""A run of an experiment as data, and Hypothesis's search for a simple one that fails."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from theorems.library.experiments import Experiment
from theorems.library.roles import BrokenContract
from theorems.library.usage import Implementations

# An experiment may make a few trials of one draw. Each may fit an estimator, so shrinking is short.
_TRIALS, _PATIENCE = 2, 0.3
_GRAIN = 10_000


class _Drawing(Random):
    """It asks `below` for each of its choices, as a position below a count."""

    def __init__(self, below: Callable[[int], int]):
        super().__init__(0)
        self.below = below

    def getrandbits(self, k: int, /) -> int:
        return self.below(1 << k)

    def random(self) -> float:
        return self.below(_GRAIN) / _GRAIN


@dataclass(frozen=True)
class Run:
    """The first `trials` of an experiment. Its choices are the `draws`, and then the seed's."""

    experiment: Experiment
    trials: int
    seed: int
    draws: tuple[int, ...] = ()

    def fault(self, using: Implementations) -> BrokenContract | dict[str, str] | None:
        """The broken contract, or the case in which the claim does not hold."""
        seeded, left = Random(self.seed), list(reversed(self.draws))

        def below(count: int) -> int:
            return left.pop() % count if left else seeded.randrange(count)

        return self._fault(_Drawing(below) if left else seeded, self.trials, using)

    def _fault(
        self, random: Random, trials: int, using: Implementations
    ) -> BrokenContract | dict[str, str] | None:
        try:
            return self.experiment.tally(trials, random, using).failure
        except BrokenContract as broken:
            return broken

    def shrunk(self, using: Implementations) -> "Run":
        """It stays as it is if no short run is found to fail."""
        from hypothesis import strategies as st

        from theorems.library import engine
        from theorems.refuter.rationals import integers

        @st.composite
        def runs(draw: st.DrawFn) -> tuple[Run, bool]:
            draws: list[int] = []

            def below(count: int) -> int:
                draws.append(draw(integers(0, count - 1)))
                return draws[-1]

            holds = self._fault(_Drawing(below), _TRIALS, using) is None
            return Run(self.experiment, _TRIALS, self.seed, tuple(draws)), holds

        examples = -(-self.trials // _TRIALS)
        found = engine.run(lambda pair: pair[1], runs(), examples, str(self.seed), _PATIENCE)
        return found[0] if found else self
