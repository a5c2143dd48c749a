"""Generate, climb towards failure, and shrink: all by editing the choices behind a world."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from theorems.evaluation.meter import Meter
from theorems.refuter.choices import Choices, Record
from theorems.refuter.report import Case, Report, identity
from theorems.refuter.sources import Source
from theorems.terms.statement import Statement

_SHRINKS = 200
_ATTEMPTS_PER_CASE = 4


@dataclass(frozen=True)
class Trial:
    source: Source
    record: Record
    case: Case


class Search:
    def __init__(self, statement: Statement, seed: int, meter: Meter):
        self.statement, self.meter = statement, meter
        self.random = Random(seed)
        self.seen: dict[str, Case] = {}
        self.promising: list[Trial] = []
        self.report = Report()

    def run(self, sources: list[Source], examples: int) -> Report:
        attempt, declined, most = -1, 0, _ATTEMPTS_PER_CASE * examples
        starts = [(source, record) for source in sources for record in source.starts][::-1]
        while sources and self.report.cases < examples and not self.meter.is_spent:
            # Declining a world as too large costs little, so it counts as a part of an attempt.
            if (attempt := attempt + 1) >= most + declined * 4 // 5:
                break
            # Climbing takes a third of the early attempts, and two thirds of the late ones.
            late = self.report.cases > examples // 2
            climbing = attempt > examples // 5 and (attempt % 3 > 0) == late
            scarce = 0 < 3 * self.report.informative < self.report.cases and attempt % 8 > 0
            fresh: Callable[[int], int] = (lambda _: 0) if starts else self.random.randrange
            if starts:
                source, record = starts.pop()
            elif self.promising and (climbing or scarce):
                source, record = self._neighbor()
            else:
                source, record = self.random.choice(sources), {}
            known = len(self.seen)
            trial = self._try(source, Choices(fresh, record))
            declined += trial is None
            if trial is None or len(self.seen) == known:
                continue
            self.report += Report.of(trial.case)
            if trial.case.is_counterexample:
                return replace(self.report, counterexample=self._shrunk(trial).case)
            if trial.case.counts and trial.case.promise:
                self.promising.append(trial)
                self.promising.sort(key=lambda trial: -trial.case.promise)
        return self.report

    def _try(self, source: Source, choices: Choices) -> Trial | None:
        world = source.make(choices)
        if world is None:
            return None
        if (key := identity(world)) not in self.seen:
            self.seen[key] = source.judged(self.statement, world)
        return Trial(source, choices.made, self.seen[key])

    def _neighbor(self) -> tuple[Source, Record]:
        """A promising case with a choice or two moved by a step, or left to be made again."""
        best = min(len(self.promising), self.report.informative or 12, 12)
        trial = self.promising[int(best * self.random.random() ** 2)]
        record = dict(trial.record)
        for key in self.random.sample(list(record), min(len(record), self.random.randint(1, 3))):
            if self.random.random() < 0.5:
                del record[key]
            else:
                record[key] = abs(record[key] + self.random.choice((-2, -1, 1, 2)))
        return trial.source, record

    def _shrunk(self, trial: Trial) -> Trial:
        remaining, settled, status = _SHRINKS, False, trial.case.judgement.status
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
                    if smaller is not None and smaller.case.judgement.status == status:
                        trial, settled = smaller, False
                        break
        return trial
