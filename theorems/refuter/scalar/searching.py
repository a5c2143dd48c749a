"""The search. Approximate margins say where to look, and only `judge` says what was found."""

import math
from collections.abc import Iterable
from functools import cached_property
from itertools import chain, islice
from random import Random

from theorems.evaluation.floats import Meter
from theorems.evaluation.judgement import Status, judge
from theorems.refuter.report import Case, Report
from theorems.refuter.scalar import sampling
from theorems.refuter.scalar.chords import Chords
from theorems.refuter.scalar.descent import Descent, Scored
from theorems.refuter.scalar.effort import compile_effort
from theorems.refuter.scalar.margin import Margin, compile_margin
from theorems.refuter.scalar.region import Point, Region
from theorems.refuter.scalar.shrinking import shrink
from theorems.refuter.scalar.simplest import rounded
from theorems.terms.statement import Statement

# Work is counted in steps: about one arithmetic operation on floats each.
_STEPS_TO_PLACE = 25  # for each coordinate of a point
_STEPS_TO_JUDGE = 10  # for each step of an approximate evaluation
_STEPS_TO_SHRINK = 2_000_000
_EXACT_WORK = 60_000
_LIGHT, _HEAVIEST = 1e5, 1e8  # efforts: for any point, and for one that clearly fails
_CLEARLY_NEGATIVE = -1e-11
_TIGHT = 1e-9
_MOST_REPEATS = 100  # in a row, which suggests that the hypotheses allow few points


class _Search:
    def __init__(self, statement: Statement, seed: int):
        self.statement, self.rng, self.meter = statement, Random(seed), Meter()
        self.region = Region(statement, self.meter)
        self.margins = [
            compile_margin(conclusion, self.region.variables, self.meter)
            for conclusion in statement.unfolded.conclusions
        ]
        self.effort = compile_effort(statement, self.region.variables)
        self.seen: dict[Point, list[float]] = {}
        self.costs: dict[Point, int] = {}
        self.judged: dict[Point, Case] = {}
        self.found: dict[Status, Point] = {}

    @cached_property
    def chords(self) -> Chords:
        return Chords(self.region)

    @property
    def refuted(self) -> bool:
        return Status.FAILS in self.found

    def look(self, point: Point) -> list[float]:
        if point not in self.seen:
            start = self.meter.steps
            self.seen[point] = [margin(point, 0.0) for margin in self.margins]
            self.costs[point] = self.meter.steps - start
        return self.seen[point]

    def judge(self, point: Point) -> Status:
        if point not in self.judged:
            effort, negative = self.effort(point), self.seems_to_fail(point)
            if effort > (_HEAVIEST if negative else _LIGHT):
                return Status.UNDECIDED
            self.meter.steps += _STEPS_TO_JUDGE * min(self.costs[point], 2000) + int(effort / 100)
            world = self.region.world(point)
            self.judged[point] = Case(world, judge(self.statement, world, _EXACT_WORK))
            self.found.setdefault(self.judged[point].judgement.status, point)
        return self.judged[point].judgement.status

    def seems_to_fail(self, point: Point) -> bool:
        return any(margin < _CLEARLY_NEGATIVE for margin in self.look(point))

    def pursue(self, point: Point) -> None:
        """Judge a point that seems to fail, or a neighbor that exact arithmetic can afford."""
        if self.effort(point) > _LIGHT:
            limit = self.meter.steps + _STEPS_TO_SHRINK // 4
            point = shrink(
                self.region, point, lambda p: self.meter.steps < limit and self.seems_to_fail(p)
            )
        if self.judge(point) is Status.UNDECIDED:
            for neighbor in filter(self.seems_to_fail, self.chords.near(point)):
                if self.judge(neighbor) is Status.FAILS:
                    return

    def scan(self, points: Iterable[Point | None], steps: int, doubts: int) -> None:
        """Judge the points that seem to fail, and the first few of each doubtful kind."""
        limit = self.meter.steps + steps
        left = {"negative": 4 * doubts, "tie": doubts, "no value": doubts}
        repeats = 0
        for point in points:
            repeats = repeats + 1 if point in self.seen else 0
            self.meter.steps += _STEPS_TO_PLACE * len(self.region.axes)
            if point is not None and point not in self.seen:
                margins = self.look(point)
                kind = _doubt(margins)
                if kind == "no value" and Status.UNDEFINED in self.found:
                    kind = None
                if kind and left[kind]:
                    left[kind] -= 1
                    start = self.meter.steps
                    if kind == "negative":
                        self.pursue(point)
                    else:
                        self.judge(point)
                    limit += min(self.meter.steps - start, steps // 10)
            if self.refuted or self.meter.steps > limit or repeats > _MOST_REPEATS:
                return

    def ranked(self, which: int) -> list[Point]:
        """The points seen at which a conclusion has a value, tightest first."""
        known = [point for point, margins in self.seen.items() if not math.isnan(margins[which])]
        return sorted(known, key=lambda point: self.seen[point][which])

    def descend(self, which: int, steps: int) -> None:
        """Tight points are often trivially so, and so starts are spread over the ranks."""
        starts = [point for point in self.ranked(which) if self.seen[point][which] > _TIGHT]
        limit = self.meter.steps + steps
        ends: list[Scored] = []
        for turn in range(200):
            if not starts or self.refuted or self.meter.steps > limit:
                return
            # A floor gives a slope where the ratio of the sides has none, as when one side is 0.
            floor = float(turn % 4 == 1)
            if turn % 4 == 3 and ends:
                # A simplex flattens against a boundary, and a fresh one gets further.
                start = min(ends)[1]
                ends.remove(min(ends))
            else:
                share = self.rng.random() ** (4, 2, 1)[turn % 3] if turn else 0
                start = starts.pop(int(len(starts) * share))
            end = self.descend_from(start, self.margins[which], floor, steps // 8)
            if _TIGHT < self.look(end)[which] < self.look(start)[which]:
                ends.append((self.look(end)[which], end))

    def descend_from(self, start: Point, margin: Margin, floor: float, steps: int) -> Point:
        limit = self.meter.steps + steps

        def go_on(lowest: float) -> bool:
            self.meter.steps += _STEPS_TO_PLACE * len(start)
            return (
                self.meter.steps < limit and lowest > _CLEARLY_NEGATIVE and not 0 <= lowest < 1e-26
            )

        lowest, point = Descent(self.region, lambda p: margin(p, floor), go_on).run(start, self.rng)
        ends: list[Point | None] = [point]
        if lowest < 1e-6:
            # A strict claim may fail at the limit alone.
            for error in (1e-2, 1e-4, 1e-7):
                ends.append(self.region.place(rounded(x, error * (abs(x) + error)) for x in point))
        self.scan(ends, steps, doubts=2)
        return point

    def confirm(self, examples: int) -> None:
        """Judge tight, simple and random points, until `examples` of them are informative."""
        cheap = [p for p, cost in self.costs.items() if cost < 3000] or list(self.costs)
        valued = [p for p in cheap if not any(map(math.isnan, self.seen[p]))]
        tight = [p for p in valued if min(self.seen[p], default=0.0) > 0]
        tight.sort(key=lambda point: min(self.seen[point]))
        spread = self.rng.sample(valued, min(len(valued), 3 * examples))
        simple = filter(None, islice(sampling.small_points(self.region), 20 * examples))
        order = chain(tight[: examples // 10], islice(simple, examples // 2), spread, simple)
        informative = {p for p, case in self.judged.items() if case.judgement.informative}
        limit = self.meter.steps + 10_000 * examples
        for point in order:
            if self.refuted or self.meter.steps > limit or len(informative) >= examples:
                return
            if self.judge(point) is Status.UNDECIDED:
                point = next(self.chords.near(point), point)
                self.judge(point)
            if point in self.judged and self.judged[point].judgement.informative:
                informative.add(point)

    def counterexample(self) -> Case | None:
        status = Status.FAILS if self.refuted else Status.UNDEFINED
        if status not in self.found:
            return None
        limit = self.meter.steps + _STEPS_TO_SHRINK

        def fails(point: Point) -> bool:
            if self.meter.steps > limit:
                return False
            margins = self.look(point)
            suspect = any(m < 1e-14 if status is Status.FAILS else math.isnan(m) for m in margins)
            return (suspect or any(map(math.isnan, margins))) and self.judge(point) is status

        point = shrink(self.region, self.found[status], fails)
        if self.refuted and status is Status.UNDEFINED:
            return self.counterexample()
        return self.judged[point]

    def report(self) -> Report:
        counterexample = self.counterexample()
        distinct = {tuple(c.world.values.values()): c for c in self.judged.values() if _meets(c)}
        informative = [case for case in distinct.values() if case.judgement.informative]
        closest = max(informative, key=lambda case: case.judgement.closeness or 0.0, default=None)
        return Report(len(distinct), len(informative), counterexample, closest)


def _meets(case: Case) -> bool:
    return case.judgement.status not in (Status.EXCLUDED, Status.UNDECIDED)


def _doubt(margins: list[float]) -> str | None:
    if any(margin < _CLEARLY_NEGATIVE for margin in margins):
        return "negative"
    if any(map(math.isnan, margins)):
        return "no value"
    return "tie" if any(margin < 1e-15 for margin in margins) else None


def search(statement: Statement, *, examples: int = 100, seed: int = 0) -> Report:
    """Look for a simple counterexample. The work done grows in step with `examples`."""
    run = _Search(statement, seed)
    region, rng, unit = run.region, run.rng, 1000 * max(examples, 20)
    run.scan(islice(sampling.small_points(region), unit // 100), unit, doubts=30)
    if region.axes:
        for draw, share in ((sampling.special, 4), (sampling.ordinary, 2), (sampling.any_scale, 1)):
            if not run.refuted:
                run.scan(sampling.random_points(region, draw, rng), unit // share, doubts=12)
        for which in range(len(run.margins)):
            tight = [point for point in run.seen if abs(run.seen[point][which]) < _TIGHT]
            if not run.refuted:
                run.scan(sampling.points_near(region, tight[:20], rng), unit // 2, doubts=4)
            run.descend(which, unit * min(len(region.axes), 5) * 3 // 2)
    run.confirm(examples)
    return run.report()


def has_simple_case(statement: Statement) -> bool:
    """Whether one of the simplest points meets the hypotheses."""
    region = Region(statement, Meter())
    worlds = map(region.world, filter(None, islice(sampling.small_points(region), 4)))
    return any(_meets(Case(world, judge(statement, world, _EXACT_WORK))) for world in worlds)


def quick_search(statement: Statement, seed: int = 0) -> Report:
    """A few milliseconds' search. It gives an undefined case only if it saw none that fails."""
    run = _Search(statement, seed)
    run.scan(islice(sampling.small_points(run.region), 40), 4000, doubts=4)
    if run.region.axes and not run.refuted:
        run.scan(sampling.random_points(run.region, sampling.any_scale, run.rng), 3000, doubts=1)
    for point in islice(run.seen, 0 if run.refuted else 3):
        run.judge(point)
    return run.report()
