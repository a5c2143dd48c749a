"""A world for a statement around one of the `scenes`, at a sample size of up to a million.

Each draw has one random point, and whatever is drawn with that point is constant.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import product

from theorems.evaluation import families
from theorems.evaluation.exact import OutOfWork
from theorems.evaluation.families import BITS, Levels, Uniform
from theorems.evaluation.shapes import is_read
from theorems.evaluation.world import Factor, Family, Joint, Law, Point, Sample, Table, Value, World
from theorems.refuter import scenes
from theorems.refuter.aiming import Aim
from theorems.refuter.choices import Choices, Record
from theorems.refuter.plan import Plan
from theorems.refuter.probing import holds, indices, updated
from theorems.refuter.scenes import HALF, Scene
from theorems.refuter.spans import Span, fractions
from theorems.terms.binding import transform
from theorems.terms.operators import Trait, having
from theorems.terms.statement import Statement
from theorems.terms.term import Sort, Symbol, Term
from theorems.theories.reals.models import points_read

WORK = 50_000  # to judge one of these worlds
_SIZES = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 50, 75, 100, 150, 200, 300, 500, 750, 1000, 1500, 2000]
_SIZES += [3000, 5000, 10**4, 2 * 10**4, 5 * 10**4, 10**5, 10**6]
_FIRST_SIZES = (200, 10**4, 1000, 10**6, 12)
_PAIRS = [fractions(pair) for pair in ("0 1", "-1 1", "0 10", "0 1/10", "0 1000", "1 2", "-10 10")]
_FROM_ZERO, _AROUND_ZERO = (0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5), (1, 1, 1, 1, 0, 6, 2)
_FEW_DRAWS = 4  # A written size up to here is left to the ordinary worlds.
_MOST_BITS = 2000  # of a number, which may be the size of a class
_LAST = 10  # as a choice: no list of options is longer


class ExtremeMaker:
    """Called with choices, it gives a world, unless one of that kind and size was too large."""

    def __init__(self, statement: Statement):
        written = Plan(statement)
        self.points = scenes.points_of(written)
        self.constants = [s for s in written.sequences if s not in self.points]
        self.plan = Plan(_with_numbers_for(self.constants, written.statement))
        self.groups = [
            replace(group, symbols=tuple(sorted(group.symbols, key=lambda s: s not in self.points)))
            for line in self.plan.lines
            for group in line.groups
        ]
        ranges = [group.indices for group in statement.groups() if group.indices is not None]
        written_size = max((len(indices(r, World())) for r in ranges if not r.symbols), default=0)
        self.sizes = _SIZES if self.plan.sizes else [written_size] * (written_size > _FEW_DRAWS)
        self.aim, self.kinds = Aim(self.plan), scenes.kinds(self.plan)
        self.limits: dict[object, int] = {}
        self.last: tuple[object, int] = (None, 0)
        self.fits = (
            bool(ranges and self.sizes and not written.sets)
            and all(learner.domain.data in written.classes for learner in written.learners)
            and all(symbol.sort == Sort.REAL for symbol in written.tables)
        )

    def starts(self) -> Iterator[Record]:
        """Each kind at a few sizes, with a bound of 1/2 or far smaller."""
        kinds = map(self.kinds.index, dict.fromkeys(self.kinds))
        for size, kind in product(
            map(_SIZES.index, _FIRST_SIZES) if self.plan.sizes else [0], kinds
        ):
            start: Record = {"kind": kind, "size": size}
            yield {**start, "level": 1, "points": _LAST, "members": 1}
            yield {**start, "level": _LAST, "points": 1, "deep": 1}
            yield {**start, "level": 3, "chance": _LAST, "seen": 3, "points": _LAST}
            yield {**start, "level": _LAST, "chance": 6, "collector": 1}

    def too_large(self, _: World | None = None) -> None:
        """Said of the world that was made last."""
        kind, size = self.last
        self.limits[kind] = size * 2 // 3

    def __call__(self, choices: Choices) -> World | None:
        plan, kind = self.plan, choices.among("kind", self.kinds)
        size, levels = choices.among("size", self.sizes), self._levels(choices)
        world = self._with_sizes(size, choices)
        scene = world and kind(plan, size, levels, choices)
        if not (world and scene):
            return None
        weights, is_single = scene.point.weights, scene.family and scene.family.size == 1
        is_fair, is_sparse = weights.get((Fraction(0),)) == HALF, len(weights) >= max(3, size)
        self.last = (kind, is_fair, is_sparse, is_single), size
        if size > self.limits.get(self.last[0], size):
            return None
        world, small = self._staged(world, scene, levels, choices), None
        if isinstance(scene.family, families.Structured):
            few = Scene(families.uniform(2), 0, families.all_subsets(2, levels))
            small = self._staged(world, few, levels, choices)
        tables = self._functions(small or world, scene, levels)
        try:
            world = self.aim.with_constants(
                updated(world, tables), small and updated(small, tables)
            )
            width = levels[1] - levels[0]
            world = self.aim.with_thresholds(world, size, width, scene.depth, choices)
        except OutOfWork:
            self.limits[self.last[0]] = size // 4
            return None
        numbers = (value for value in world.values.values() if isinstance(value, Fraction))
        if any(abs(x.numerator) + x.denominator >> _MOST_BITS for x in numbers):
            return None
        values: dict[str, Value] = {}
        for symbol in self.constants:
            entry = world.values.get(symbol.name)
            values[symbol.name] = Table({}, entry if isinstance(entry, Fraction) else Fraction(0))
        values |= {h.symbol.name: scene.rule(h) for h in plan.learners if scene.rule}
        return updated(world, values)

    def _with_sizes(self, size: int, choices: Choices) -> World | None:
        """One size is the chosen one. Another is as large, or is far smaller."""
        plan, sizes = self.plan, sorted(self.plan.sizes)
        values = {symbol.name: self.aim.start(symbol) for symbol in plan.numbers}
        main = choices.among("main size", sizes) if sizes else None
        others = (size, size, size, 1, 1, 2, max(1, size // 10), (size + 1) // 2)
        for symbol in sizes:
            value = size if symbol == main else choices.among((symbol.name, "size"), others)
            values[symbol.name] = Fraction(value)
        own = (c.condition for c in plan.clauses if c.symbols <= plan.sizes and not c.domains)
        is_allowed = all(values[symbol.name] in plan.spans[symbol.name] for symbol in sizes)
        world = World(values)
        return world if is_allowed and all(holds(c, plan.statement, world) for c in own) else None

    def _levels(self, choices: Choices) -> Levels:
        """The two values of the class, or else of the coin: the ends of its range if it has one."""
        plan = self.plan
        owners = plan.classes or [group.symbols[0] for group in self.groups]
        span = plan.spans[owners[0].name] if owners else Span()
        labels = [plan.spans[s.name] for g in self.groups for s in g.symbols[1:] if plan.classes]
        for known in (span, *labels):
            if (ends := _ends(known)) and all(end in span for end in ends):
                return ends
        sides = (side for clause in plan.clauses for side in clause.condition.args)
        is_even = any(side.op in ("abs", "neg") for side in sides)
        pairs = [_PAIRS[k] for k in (_AROUND_ZERO if is_even else _FROM_ZERO)]
        if plan.classes and not self.aim.has_constants:
            pairs = _PAIRS[:2]
        allowed = [pair for pair in pairs if all(value in span for value in pair)]
        low, high = choices.among("values", allowed or _PAIRS[5:6])
        return low, high

    def _staged(self, world: World, scene: Scene, levels: Levels, choices: Choices) -> World:
        """With the scene's law for the first name of each group, and its class for each class."""
        plan, weights = self.plan, scene.point.weights
        factors: list[Factor] = []
        labels: tuple[Fraction, ...] = ()
        for group in self.groups:
            names = tuple(symbol.name for symbol in group.symbols)
            end = choices.among("label", (0, 0, 0, 1)) if names[1:] else 0
            labels = tuple((_ends(plan.spans[name]) or levels)[end] for name in names[1:])
            if isinstance(weights, Uniform):
                law = Law(Uniform(weights.size, labels))
            elif labels and not plan.classes and choices.among("copies", (False, False, True)):
                law = Law({atom * len(names): weight for atom, weight in weights.items()})
            else:
                law = Law({(*atom, *labels): weight for atom, weight in weights.items()})
            lone = Joint(tuple((name, None) for name in names), law)
            factors.append(
                lone
                if group.indices is None and not isinstance(weights, Uniform)
                else Sample(names, law)
            )
        family = scene.family
        if family and not isinstance(family, families.Structured):
            more = max((len(term.args) - 2 for term, _ in plan.evaluations), default=0)
            rest = (*labels, *BITS[:1] * more)[:more]
            family = Family([(*point, *rest) for point in family.points], family.rows)
        values: dict[str, Value] = {symbol.name: family for symbol in plan.classes if family}
        for condition in (clause.condition for clause in plan.clauses):
            stated = condition.args[1].args[0] if condition.op in having(Trait.LAW) else condition
            if stated.data in plan.numbers and stated.data not in plan.sizes:
                values[stated.data.name] = weights.get((Fraction(1),), HALF)
        return World({**world.values, **values}, tuple(factors))

    def _functions(self, small: World, scene: Scene, levels: Levels) -> dict[str, Value]:
        """A loss is high just where its arguments differ, and a function of one is a step."""
        plan, found = self.plan, {symbol.name: Table({}) for symbol in self.plan.tables}
        for term, domains in plan.lookups:
            name, ends = term.data.name, _ends(plan.spans[term.data.name])
            if term.data in plan.sequences:  # of points, which are distinct for a rich class
                count = scene.family.width if isinstance(scene.family, families.AllSubsets) else 0
                entries: dict[Point, Fraction] = {
                    (Fraction(i + 1),): Fraction(i)
                    for i in range(min(count, scenes.MOST_FIXED_POINTS))
                }
                found[name] = Table(entries, Fraction(not count))
            elif plan.classes and all(map(is_read, term.args)) and term.data not in self.points:
                found[name] = Table({}, (ends or levels)[0])  # It is a target, as a label is.
            else:
                low, high = ends or BITS
                points = sorted(points_read(term, domains, plan, updated(small, found)))
                steps = (p for p in points if p[0] != (p[1] if p[1:] else points[0][0]))
                found[name] = Table({**dict.fromkeys(steps, high), **found[name].entries}, low)
        return dict(found)


def _ends(span: Span) -> Levels | None:
    low, high = (min(span.only), max(span.only)) if span.only else (span.low, span.high)
    if low is None or high is None or low >= high:
        return None
    inset = (high - low) / 10
    return low if low in span else low + inset, high if high in span else high - inset


def _with_numbers_for(sequences: list[Symbol], statement: Statement) -> Statement:
    """Each of the sequences as one number, which is all its entries."""

    def visit(node: Term, _: int) -> Term | None:
        return Symbol(node.data.name)() if node.op == "symbol" and node.data in sequences else None

    hypotheses, conclusions = (
        tuple(transform(term, visit) for term in terms)
        for terms in (statement.hypotheses, statement.conclusions)
    )
    return replace(statement, hypotheses=hypotheses, conclusions=conclusions)
