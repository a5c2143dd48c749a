"""Generate, climb towards failure, and shrink: all by editing the choices behind a world."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from theorems.evaluation.judgement import Judgement, Status, judge
from theorems.evaluation.meter import Meter
from theorems.evaluation.world import Rule, World
from theorems.refuter.choices import Choices, Record
from theorems.refuter.report import Case, Report
from theorems.terms.statement import Statement

# Builds the world that some choices stand for, or declines to.
Source = Callable[[Choices], World | None]
_FAILURES = (Status.FAILS, Status.UNDEFINED)
_COUNTED = (Status.HOLDS, Status.AGREES, *_FAILURES)
_SHRINKS = 200
_ATTEMPTS_PER_CASE = 4


@dataclass(frozen=True)
class _Trial:
    source: Source
    record: Record
    result: Case | Exception  # the exception is one that `prepare` raised

    @property
    def failure(self) -> Status | type[Exception] | None:
        if isinstance(self.result, Exception):
            return type(self.result)
        status = self.result.judgement.status
        return status if status in _FAILURES else None


def _identity(world: World) -> str:
    values = {k: v.description if isinstance(v, Rule) else v for k, v in world.values.items()}
    return repr((values, world.factors))


def _promise(judgement: Judgement) -> float:
    """How near a case came to failing. Equality is common and leads nowhere, so it ranks lower."""
    closeness = judgement.closeness or 0.0
    return (0.5 if closeness >= 1 else closeness) + judgement.informative


class Search:
    """`allowance` gives a world's work limit, and `too_large` hears of those that pass it."""

    def __init__(
        self,
        statement: Statement,
        seed: int,
        prepare: Callable[[World], World] | None,
        allowance: Callable[[Source], int],
        too_large: Callable[[Source, World], None],
        meter: Meter,
    ):
        self.statement, self.prepare = statement, prepare
        self.allowance, self.too_large, self.meter = allowance, too_large, meter
        self.random = Random(seed)
        self.seen: dict[str, Case | Exception] = {}
        self.promising: list[tuple[float, _Trial]] = []
        self.cases = self.informative = 0
        self.closest: Case | None = None

    def run(self, sources: list[Source], examples: int) -> Report:
        attempt, declined, most = -1, 0, _ATTEMPTS_PER_CASE * examples
        while self.cases < examples and not self.meter.is_spent:
            # Declining a world as too large costs little, so it counts as a part of an attempt.
            if (attempt := attempt + 1) >= most + declined * 4 // 5:
                break
            # Climbing takes a third of the early attempts, and two thirds of the late ones.
            late = self.cases > examples // 2
            climbing = attempt > examples // 5 and (attempt % 3 > 0) == late
            scarce = 0 < 3 * self.informative < self.cases and attempt % 8 > 0
            if self.promising and (climbing or scarce):
                source, record = self._neighbor()
            else:
                source, record = self.random.choice(sources), {}
            known = len(self.seen)
            trial = self._try(source, Choices(self.random.randrange, record))
            declined += trial is None
            if trial is None or len(self.seen) == known:
                continue
            self._count(trial)
            if trial.failure is not None:
                result = self._shrunk(trial).result
                if isinstance(result, Exception):
                    raise result
                return Report(self.cases, self.informative, result, self.closest)
        return Report(self.cases, self.informative, None, self.closest)

    def _try(self, source: Source, choices: Choices) -> _Trial | None:
        world = source(choices)
        if world is None:
            return None
        identity = _identity(world)
        if identity not in self.seen:
            self.seen[identity] = self._result(source, world)
        return _Trial(source, choices.made, self.seen[identity])

    def _result(self, source: Source, world: World) -> Case | Exception:
        try:
            prepared = world if self.prepare is None else self.prepare(world)
        except Exception as error:
            return error
        judgement = judge(self.statement, prepared, self.allowance(source))
        if judgement.status == Status.UNDECIDED and "too large" in judgement.detail:
            self.too_large(source, world)
        return Case(prepared, judgement)

    def _count(self, trial: _Trial) -> None:
        case = trial.result
        if isinstance(case, Exception) or case.judgement.status not in _COUNTED:
            return
        judgement = case.judgement
        self.cases += 1
        self.informative += judgement.informative
        best = self.closest.judgement.closeness or 0 if self.closest else -1
        if judgement.informative and (judgement.closeness or 0) > best:
            self.closest = case
        if promise := _promise(judgement):
            self.promising.append((promise, trial))
            self.promising.sort(key=lambda pair: -pair[0])

    def _neighbor(self) -> tuple[Source, Record]:
        """A promising case with a choice or two moved by a step, or left to be made again."""
        rank = int(min(len(self.promising), self.informative or 12, 12) * self.random.random() ** 2)
        trial = self.promising[rank][1]
        record = dict(trial.record)
        for key in self.random.sample(list(record), min(len(record), self.random.randint(1, 3))):
            if self.random.random() < 0.5:
                del record[key]
            else:
                record[key] = abs(record[key] + self.random.choice((-2, -1, 1, 2)))
        return trial.source, record

    def _shrunk(self, trial: _Trial) -> _Trial:
        remaining, settled = _SHRINKS, False
        while not settled:
            settled = True
            for key in list(trial.record):
                value = trial.record.get(key, 0)
                for lower in sorted({0, 1, 2, 3, value // 2, value * 3 // 4, value - 1}):
                    if not 0 <= lower < value:
                        continue
                    if (remaining := remaining - 1) < 0 or self.meter.is_spent:
                        return trial
                    choices = Choices(lambda _: 0, {**trial.record, key: lower})
                    smaller = self._try(trial.source, choices)
                    if smaller is not None and smaller.failure == trial.failure:
                        trial, settled = smaller, False
                        break
        return trial
