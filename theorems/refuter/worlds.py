"""A world for a statement, from choices: sizes, laws and tables first, then the numbers to fit."""

from fractions import Fraction

from theorems.evaluation.exact import OutOfWork
from theorems.evaluation.world import Family, Table, Value, World
from theorems.refuter.choices import Choices
from theorems.refuter.fitting import Fitter
from theorems.refuter.models import Stage, models
from theorems.refuter.plan import Plan
from theorems.refuter.spans import numbers_in
from theorems.terms.statement import Statement
from theorems.terms.term import Sort, Symbol

_LISTED_SIZES = (1, 2, 2, 2, 3, 3, 4, 5, 0, 6)
_DEPENDENT_SIZES = (15, 15, 40)  # for copies and products of signs
_SAMPLE_SIZES = (1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 8, 8, 9, 10, 12, 0)
_LEARNING_SIZES = (1, 2, 3, 4, 5, 6, 6, 7, 7, 8, 8, 10)
_LARGE_SIZES = (16, 24, 32, 50, 100, 200, 400, 700, 1000)
# A generated world gets less work than one that an author chose. Fitting it takes several looks.
GENERATED_WORK, _LOOKS = 30_000, 6
# A sample size, the most atoms of a law, and the most members of a class.
Bulk = tuple[int, int, int]


class WorldMaker:
    """Called with choices, it gives a world, unless that is no smaller than one found too large."""

    def __init__(self, statement: Statement, work: int = GENERATED_WORK):
        self.work = work
        self.plan = plan = Plan(statement)
        self.too_large: list[Bulk] = []
        is_dependent = any(
            line.law == "random" and group.indices is not None
            for line in plan.lines
            for group in line.groups
        )
        self.sizes: tuple[int, ...] = _LEARNING_SIZES if plan.learners else _SAMPLE_SIZES
        if is_dependent or plan.sequences or not plan.lines:
            self.sizes = _LISTED_SIZES + _DEPENDENT_SIZES * is_dependent
        elif not plan.learners:
            self.sizes += _LARGE_SIZES

    def __call__(self, choices: Choices) -> World | None:
        plan, fitter = self.plan, Fitter(self.plan, choices, _LOOKS * self.work)
        values: dict[str, Value] = {s.name: self._number(s, choices) for s in plan.numbers}
        values |= {symbol.name: Table({}) for symbol in plan.tables}

        def filled(world: World, *stages: Stage) -> World:
            for model in (model for stage in stages for model in models() if model.stage == stage):
                world = model.fill(plan, world, choices)
            return world

        try:
            world = fitter.fit_sizes(filled(World(values), Stage.STRUCTURES))
        except OutOfWork:
            return None
        world = filled(world, Stage.LAWS, Stage.CLASSES)
        bulk = self.bulk(world)
        if any(all(map(int.__ge__, bulk, known)) for known in self.too_large):
            return None
        try:
            return fitter.aim(filled(fitter.fit(filled(world, Stage.TABLES)), Stage.RULES))
        except OutOfWork:
            self.too_large.append(bulk)
            return None

    def bulk(self, world: World) -> Bulk:
        sizes = [world.values[symbol.name] for symbol in self.plan.sizes]
        return (
            max((int(size) for size in sizes if isinstance(size, Fraction)), default=0),
            max((len(factor.law.weights) for factor in world.factors), default=0),
            max((v.size for v in world.values.values() if isinstance(v, Family)), default=0),
        )

    def _number(self, symbol: Symbol, choices: Choices) -> Fraction:
        span = self.plan.spans[symbol.name]
        if symbol in self.plan.sizes:
            sizes = [Fraction(size) for size in self.sizes if Fraction(size) in span]
            return choices.among(symbol.name, sizes or numbers_in(span, whole=True)[:4])
        return choices.among(symbol.name, numbers_in(span, whole=symbol.sort == Sort.INTEGER))
