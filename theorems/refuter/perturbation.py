"""A local search from cases that nearly fail, by small moves of their values and probabilities.

Generated worlds take their values from short lists. A constant that is only a little too good
fails between those values, or in a limit that they do not come near.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from random import Random

from theorems.evaluation.exact import OutOfWork
from theorems.evaluation.judgement import Status, judge
from theorems.evaluation.meter import Meter, metered
from theorems.evaluation.space import InvalidWorld
from theorems.evaluation.world import Family, Law, Table, World, law_of
from theorems.refuter.choices import Choices, Record
from theorems.refuter.fitting import Fitter
from theorems.refuter.models import Stage, models
from theorems.refuter.opening import in_small_space
from theorems.refuter.plan import Plan
from theorems.refuter.report import Case, identity
from theorems.refuter.search import Trial
from theorems.refuter.spans import fractions
from theorems.refuter.worlds import GENERATED_WORK
from theorems.terms.statement import Statement
from theorems.terms.term import Sort, Term, make

Place = tuple[str, tuple[Hashable, ...]]  # a name, and which of its values
Values = Mapping[Place, Fraction]
_WEIGHT = ":"  # the name of an atom's probability
_MOVES, _PATIENCE = 600, 80
_NEAR = 0.4  # the least closeness of a start
_MOST_ATOMS = 8
_MOST_WORK, _ROUNDING_WORK = 500_000, 200_000
_SHARES = fractions("1 1/2 1/2 1/4 1/8 1/16 7/8 -1/8 -1/2 -1")
_FACTORS = fractions("1/16 1/4 1/2 3/4 15/16 17/16 3/2 2 4 16")
_DENOMINATORS = (1, 2, 4, 10, 20, 100, 1000)


def counterexample(
    statement: Statement, trials: Sequence[Trial], seed: int, work: float
) -> Case | None:
    """Near the `trials`, in which the statement holds."""
    isolated = statement.concluding(*map(_isolated, statement.conclusions))
    guides = dict.fromkeys((isolated, statement) if trials else ())
    for guide in guides:
        with metered(min(work, _MOST_WORK) / len(guides)) as meter:
            world = _Search(guide, seed, meter).run(trials, is_restated=guide != statement)
        if world and (judgement := judge(statement, world)).status == Status.FAILS:
            return Case(world, judgement)
    return None


class _Parts:
    """A world taken apart into the real values that may move, and put together from others."""

    def __init__(self, plan: Plan, world: World):
        self.world = world
        self.values: dict[Place, Fraction] = {}
        real = {s.name for s in (*plan.numbers, *plan.tables) if s.sort == Sort.REAL}
        self.names = real - {s.name for s in plan.sizes} | {s.name for s in plan.classes}
        self.with_values({})

    def with_values(self, moved: Values) -> World:
        def at(name: str, where: tuple[Hashable, ...], value: Fraction) -> Fraction:
            return moved.get((name, where), self.values.setdefault((name, where), value))

        values = dict(self.world.values)
        for name in sorted(self.names):
            value = values.get(name)
            if isinstance(value, Fraction):
                values[name] = at(name, (), value)
            elif isinstance(value, Table):
                entries = {point: at(name, point, v) for point, v in value.entries.items()}
                values[name] = Table(entries, value.default)
            elif type(value) is Family:
                rows = (
                    tuple(at(name, (k, column), v) for column, v in enumerate(row))
                    for k, row in enumerate(value.rows)
                )
                values[name] = Family(value.points, tuple(dict.fromkeys(rows)))
        # Factors with one law keep one law, as an `iid` line needs.
        laws: dict[int, Law] = {}
        for factor in self.world.factors:
            law, k = factor.law, len(laws)
            if id(law) not in laws and len(law.weights) <= _MOST_ATOMS:
                atoms = [
                    (
                        tuple(at(factor.names[i], (k, j, i), v) for i, v in enumerate(atom)),
                        at(_WEIGHT, (k, j), weight),
                    )
                    for j, (atom, weight) in enumerate(law.weights.items())
                ]
                total = sum(weight for _, weight in atoms)
                laws[id(law)] = law_of((atom, w / total) for atom, w in atoms if w)
        factors = (replace(f, law=laws.get(id(f.law), f.law)) for f in self.world.factors)
        return World(values, tuple(factors))


def _isolated(term: Term) -> Term:
    """`a <= b + 2*c` as `a - b <= 2*c`, whose sides do not look nearer as b grows."""
    if term.op in ("forall", "lambda", "implies"):
        return term.with_args((*term.args[:-1], _isolated(term.args[-1])))
    if term.op in ("ge", "gt"):
        mirrored = make("le" if term.op == "ge" else "lt", *term.args[::-1])
        return _isolated(mirrored) if term.args[0].op == "add" else term
    if term.op not in ("le", "lt") or term.args[1].op != "add":
        return term
    small, large = term.args
    *others, error = sorted(large.args, key=lambda t: t.op == "mul" and t.args[0].op == "number")
    if error.op == "neg":
        return term
    return term.with_args((make("add", small, *(-other for other in others)), error))


def _closeness(case: Case | None) -> float:
    return (case.judgement.closeness or 0) if case and case.judgement.informative else 0


class _Search:
    """`guide` says the same as the statement, and is what is judged."""

    def __init__(self, guide: Statement, seed: int, meter: Meter):
        self.guide, self.plan = guide, Plan(in_small_space(guide))
        self.random, self.meter = Random(seed), meter
        self.moves = 0
        self.seen: set[str] = set()

    def run(self, trials: Sequence[Trial], is_restated: bool) -> World | None:
        """The choices that made a trial also fit its neighbors, and pick their learners."""
        for case, record in self._starts(trials, is_restated):
            if found := self._climb(case, record):
                return self._rounded(found.world, record)
        return None

    def _starts(self, trials: Sequence[Trial], is_restated: bool) -> list[tuple[Case, Record]]:
        """The nearest first. Cases that are equally near are mostly alike."""
        starts: dict[float, tuple[Case, Record]] = {}
        half = self.meter.left / 2
        for trial in trials:
            if self.meter.is_spent or self.meter.left < half:
                break
            case = self._judged(trial.case.world) if is_restated else trial.case
            if case and _closeness(case) >= _NEAR:
                starts.setdefault(round(_closeness(case), 2), (case, trial.record))
        return [starts[closeness] for closeness in sorted(starts, reverse=True)]

    def _climb(self, case: Case, record: Record) -> Case | None:
        idle = 0
        while idle < _PATIENCE and self.moves < _MOVES and not self.meter.is_spent:
            self.moves, idle = self.moves + 1, idle + 1
            other = self._neighbor(case.world, record)
            if other and other.judgement.status == Status.FAILS:
                return other
            here, there = _closeness(case), _closeness(other)
            if other and (there > here or (there == here and self.random.random() < 0.25)):
                case = other
                # A bound that is only approached must not take all the moves.
                if here < 0.999 and 1 - there < 0.9 * (1 - here):
                    idle = 0
        return None

    def _neighbor(self, world: World, record: Record) -> Case | None:
        parts = _Parts(self.plan, world)
        if not parts.values:
            return None
        world = parts.with_values(self._move(parts.values))
        if self.random.random() < 0.6:
            moved = self._judged(self._with_learners(world, record))
            if moved is None or moved.judgement.status != Status.EXCLUDED:
                return moved
        with suppress(OutOfWork, InvalidWorld):
            fitter = Fitter(self.plan, Choices(self.random.randrange, record), GENERATED_WORK)
            world = self._with_learners(fitter.fit(world), record)
            return self._judged(fitter.aim(world) if self.random.random() < 0.7 else world)
        return None

    def _move(self, values: Values) -> Values:
        pick = self.random.choice
        name = pick(sorted({name for name, _ in values}))
        place = pick([place for place in values if place[0] == name])
        old, span = values[place], self.plan.spans[name]
        alike = {p: v for p, v in values.items() if (p[0] == _WEIGHT) == (name == _WEIGHT)}
        if name == _WEIGHT:
            return {place: pick([old * pick(_FACTORS)] * 2 + [pick(list(alike.values()))])}
        if span.only:
            new = pick(span.only)
        elif old and self.random.random() < 0.4:
            new = old * pick(_FACTORS)
        else:
            marks = {*alike.values(), span.low, span.high, Fraction(0)}
            goal = pick(sorted(v for v in marks if v is not None and v != old) or [old + 1])
            new = old + (goal - old) * pick(_SHARES)
        # Values are often equal for a reason, as an atom and a threshold are.
        moved = [p for p in alike if alike[p] == old] if self.random.random() < 0.3 else [place]
        return {p: new for p in moved if new in self.plan.spans[p[0]]}

    def _with_learners(self, world: World, record: Record) -> World:
        for model in models():
            if model.stage == Stage.RULES:
                world = model.fill(self.plan, world, Choices(lambda _: 0, record))
        return world

    def _judged(self, world: World) -> Case | None:
        if (key := identity(world)) not in self.seen:
            self.seen.add(key)
            with suppress(InvalidWorld):
                return Case(world, judge(self.guide, world, GENERATED_WORK))
        return None

    def _rounded(self, world: World, record: Record) -> World:
        """A world that fails too, with numbers that are easier to read."""
        with metered(_ROUNDING_WORK) as meter:
            while not meter.is_spent:
                parts = _Parts(self.plan, world)
                for moved in _roundings(parts.values):
                    case = self._judged(self._with_learners(parts.with_values(moved), record))
                    if case and case.judgement.status == Status.FAILS:
                        world = case.world
                        break
                    if meter.is_spent:
                        break
                else:
                    break
        return world


def _size(value: Fraction) -> int:
    return abs(value.numerator) + value.denominator


def _roundings(values: Values) -> Iterator[Values]:
    """Each makes some numbers shorter: a whole law's probabilities, equal values, or one value."""
    laws: dict[Hashable, dict[Place, Fraction]] = defaultdict(dict)
    equal: dict[Fraction, list[Place]] = defaultdict(list)
    for place, value in values.items():
        if place[0] == _WEIGHT:
            laws[place[1][0]][place] = value
        else:
            equal[value].append(place)
    for weights in laws.values():
        for d in (d for d in _DENOMINATORS if d < max(w.denominator for w in weights.values())):
            rounded = {place: Fraction(round(w * d), d) for place, w in weights.items()}
            rounded[max(weights, key=weights.__getitem__)] += 1 - sum(rounded.values())
            if min(rounded.values()) >= 0:
                yield rounded
    for old, places in equal.items():
        simple = (Fraction(0), Fraction(1), round(old, 1 - len(str(abs(int(old))))))
        for new in (*simple, *(old.limit_denominator(d) for d in _DENOMINATORS)):
            if _size(new) < _size(old):
                yield dict.fromkeys(places, new)
                yield from ({place: new} for place in places[:_MOST_ATOMS])
