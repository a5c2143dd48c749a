"""A statement's property test: fresh cases first, then cases that `target` steers to the bound."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from statistics import fmean

from hypothesis import strategies as st
from hypothesis import target

from theorems.evaluation.meter import Meter, metered
from theorems.evaluation.world import World
from theorems.library import engine
from theorems.refuter.report import Case, Report, identity
from theorems.refuter.strategies import Supply
from theorems.terms.statement import Statement

_ATTEMPTS_PER_CASE = 4
# A search ends early if no world has met the hypotheses, or if the last ones were all repeats.
_VAIN_ATTEMPTS, _VAIN_REPEATS = 25, 30
_SHORTEST_CLIMB = 24
_Drawn = tuple[Supply, World | None]


class Exploration:
    """`prepare` is applied to each world before it is judged.

    An exception that it raises is shrunk as a counterexample is, and raised again.
    """

    def __init__(self, statement: Statement, examples: int, prepare: Callable[[World], World]):
        self.statement, self.examples, self.prepare = statement, examples, prepare
        self.seen: dict[str, Case | Exception] = {}
        self.report, self.meter = Report(), Meter(math.inf)
        self.drawn = self.declined = 0
        # The promise of each supply's cases, after a first one that gives every supply a chance.
        self.promises: dict[Supply, list[float]] = defaultdict(lambda: [1.0])
        self.failure: object = None  # the kind of the first, to which shrinking keeps

    @property
    def attempts(self) -> float:
        """A world that was judged before costs less than a new one, and one declined still less."""
        repeated = self.drawn - self.declined - len(self.seen)
        return len(self.seen) + repeated / 2 + self.declined / 5

    @property
    def is_over(self) -> bool:
        """Where informative cases are found but scarce, the climb gets up to twice as many."""
        cases, informative = self.report.cases, self.report.informative
        enough = cases >= self.examples * (2 if 0 < 3 * informative < cases else 1)
        most = _ATTEMPTS_PER_CASE * self.examples
        enough = enough or self.meter.is_spent
        return enough or self.attempts >= (most if cases else min(most, _VAIN_ATTEMPTS + most / 8))

    def run(self, supplies: Sequence[Supply], seed: int, work: float = math.inf) -> Report:
        """No new world is tried once those before have taken `work`."""
        with metered(work) as self.meter:
            found = self._search(supplies, seed)
        if found is None:
            return self.report
        if found[0] is not supplies[0]:
            # A family's smallest world may be large, and shrinking seldom leaves the family.
            other = engine.run(self._holds, _drawn(supplies[:1]), engine.FRESH_RUN, str(seed))
            found = min(found, other or found, key=lambda drawn: len(_key(drawn)))
        if isinstance(result := self.seen[_key(found)], Exception):
            raise result
        return replace(self.report, counterexample=result)

    def _search(self, supplies: Sequence[Supply], seed: int) -> _Drawn | None:
        has_climbed, repeats = False, 0
        for turn in count():
            report, drawn, known = self.report, self.drawn, len(self.seen) + self.declined
            is_late = not has_climbed and 2 * report.cases >= self.examples
            # The neighbors of an informative case are mostly informative too.
            is_scarce = 3 * report.informative < self.attempts and turn % 2 == 1
            chosen, length = supplies, engine.FRESH_RUN
            if report.cases and (is_late or is_scarce):
                has_climbed |= is_late
                left = self.examples - report.cases if is_late else 0
                best = max(supplies, key=lambda supply: fmean(self.promises[supply]))
                chosen, length = [best], max(left, _SHORTEST_CLIMB)
            found = engine.run(self._holds, _drawn(chosen), length, f"{seed}/{turn}")
            repeats = repeats + length if len(self.seen) + self.declined == known else 0
            is_exhausted = chosen is supplies and self.drawn < drawn + length
            if found or self.is_over or is_exhausted or repeats >= _VAIN_REPEATS:
                break
        return found

    def _holds(self, drawn: _Drawn) -> bool:
        supply, world = drawn
        self.drawn += 1
        self.declined += world is None
        before = self.report.cases
        result = None if world is None else self._result(supply, world)
        is_new = self.report.cases > before
        self.promises[supply].append(result.promise if is_new and isinstance(result, Case) else 0)
        if isinstance(result, Exception) or (result and result.is_counterexample):
            kind = type(result) if isinstance(result, Exception) else result.judgement.status
            self.failure = self.failure or kind
            return kind != self.failure
        if result and result.counts:
            target(result.promise)
        if self.failure is None and self.is_over:
            raise engine.Enough
        return True

    def _result(self, supply: Supply, world: World) -> Case | Exception:
        """The engine repeats worlds, and each is judged and counted once."""
        if (key := identity(world)) not in self.seen:
            try:
                prepared = self.prepare(world)
            except Exception as error:
                self.seen[key] = error
            else:
                case = supply.judged(self.statement, prepared)
                self.seen[key] = replace(case, origin=world)
                if self.failure is None:
                    self.report += Report.of(case)
        return self.seen[key]


def _key(drawn: _Drawn) -> str:
    return "" if drawn[1] is None else identity(drawn[1])


@st.composite
def _drawn(draw: st.DrawFn, supplies: Sequence[Supply]) -> _Drawn:
    supply = draw(st.sampled_from(supplies))
    return supply, draw(supply.worlds)
