"""Laws for a statement's random variables, with extremal shapes made likely."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from itertools import product
from math import prod

from theorems.evaluation.families import Structured
from theorems.evaluation.world import Factor, Joint, Law, Sample, Variable, World, law_of
from theorems.refuter.choices import Choices
from theorems.refuter.models import Model, Stage
from theorems.refuter.outcomes import implied
from theorems.refuter.plan import LISTED, Plan
from theorems.refuter.probing import indices
from theorems.refuter.spans import fractions, palette
from theorems.terms.statement import Random, Variables

_SHAPES = tuple("copies opposites any any any apart product mirrored".split())
_MOST_PARITIES = 15
_RARE = fractions("1/4 1/10 1/10 1/10 1/20 1/100")


class LawMaker:
    def __init__(self, plan: Plan, world: World, choices: Choices):
        self.plan, self.world, self.choices = plan, world, choices
        # The number of points that the classes are given on, if that is settled.
        widths = (value.width for value in world.values.values() if isinstance(value, Structured))
        self.points = max(widths, default=None)

    def with_laws(self) -> World:
        factors: list[Factor] = []
        fresh: list[Factor] = []  # ghosts and signs, on which only later lines may depend
        for line in self.plan.statement.declarations:
            fresh += implied(line, factors + fresh)
            if not isinstance(line, Random):
                continue
            number = self.plan.lines.index(line)
            old, ties = fresh + factors, ("none", "none", "along", "against")
            tie = self.choices.among(("tie", number), ties) if old else "none"
            # Draws that are apart from each other can each be tied to an earlier one.
            is_apart = tie != "none" and self.choices.among(("apart", number), (False, True))
            new = self._line(line, number, is_apart)
            factors = old + new if tie == "none" else self._tied(old, new, tie, number)
            factors = [factor for factor in factors if factor not in fresh]
            fresh = [f for f in fresh if not any(f.names[0] in g.names for g in factors)]
        return World(self.world.values, tuple(factors))

    def _draws(self, group: Variables) -> list[tuple[Variable, ...]]:
        places = [None] if group.indices is None else indices(group.indices, self.world)
        return [tuple((symbol.name, i) for symbol in group.symbols) for i in places]

    def _line(self, line: Random, number: int, is_apart: bool) -> list[Factor]:
        if line.law == "random" and not is_apart:
            draws = [draw for group in line.groups for draw in self._draws(group)]
            variables = tuple(variable for draw in draws for variable in draw)
            names = tuple(name for name, _ in variables)
            return [Joint(variables, self._law(names, number))] if variables else []
        factors: list[Factor] = []
        for group in line.groups:
            names = tuple(symbol.name for symbol in group.symbols)
            if line.law == "iid" and factors:
                law = factors[0].law
            else:
                law = self._law(names, (number, names))
            if group.indices is None:
                factors.append(Joint(self._draws(group)[0], law))
            elif (
                line.law == "iid"
                or len(indices(group.indices, self.world)) > LISTED
                or self.choices.among((names, "alike"), (True, False, False))
            ):
                factors.append(Sample(names, law))
            else:
                factors += [Joint(draw, self._law(names, draw)) for draw in self._draws(group)]
        return factors

    def _weights(self, count: int, key: Hashable) -> list[Fraction]:
        shapes = ("fair", "fair", "rare", "rare", "rare first", "uneven")
        shape = self.choices.among((key, "weights"), shapes) if 1 < count <= 6 else "fair"
        if shape == "fair":
            return [Fraction(1, count)] * count
        if shape == "uneven":
            sizes = [self.choices.among((key, "size", j), (1, 2, 3, 5)) for j in range(count)]
            return [Fraction(size, sum(sizes)) for size in sizes]
        rare = self.choices.among((key, "rare"), _RARE)
        weights = [1 - rare] + [rare / (count - 1)] * (count - 1)
        return weights if shape == "rare" else weights[::-1]

    def _law(self, names: tuple[str, ...], key: Hashable) -> Law:
        choices = self.choices
        located = [not self.plan.points.isdisjoint(self.plan.twins(name)) for name in names]
        counts = (1, 2, 2, 2, 2, 2, 3, 3) if len(names) == 1 else (1, 2, 2, 2, 2, 3, 3, 4)
        # A learner is run on every sample, and few atoms keep the samples few.
        usable = counts[:6] if self.plan.learners else counts
        count = (any(located) and self.points) or choices.among((key, "atoms"), usable)
        palettes = [palette(self.plan.spans[name], choices, (key, name)) for name in names]
        for place, name in enumerate(names):
            if located[place]:
                spots = tuple(v for v in map(Fraction, range(count)) if v in self.plan.spans[name])
                palettes[place] = spots or palettes[place]
        shapes = _SHAPES
        if len(names) > 2 and not self.plan.learners:
            shapes += ("parities", "parities")
        shape = choices.among((key, "shape"), shapes if len(names) > 1 else shapes[:1])
        if shape == "parities" and len(names) <= _MOST_PARITIES:
            return _parities(palettes)
        if len(names) > 2 * LISTED:
            count, shape = 2, "copies"
        if self.plan.learners and shape in ("product", "mirrored"):
            shape = "any"
        if shape == "product" and len(names) <= 5:
            marginals = [self._weights(len(values[:2]), (key, "side")) for values in palettes]
            corners = product(*(values[:2] for values in palettes))
            weights = (prod(row, start=Fraction(1)) for row in product(*marginals))
            return law_of(zip(corners, weights, strict=True))
        if shape == "apart" and not any(located):
            count = len(names)

        def value(atom: int, place: int) -> Fraction:
            values = palettes[place]
            if located[place] and place == located.index(True) and shape != "mirrored":
                return values[atom % len(values)]
            if shape == "apart":
                return values[(atom == place) % len(values)]
            if shape not in ("copies", "opposites"):
                return choices.among((key, "value", atom, place), values)
            if shape == "opposites" and place % 2:
                atom = count - 1 - atom
            if len(values) > 2:
                return choices.among((key, "value", atom), values)
            return values[atom % len(values)]

        rows = [tuple(value(j, place) for place in range(len(names))) for j in range(count)]
        atoms = list(zip(rows, self._weights(count, key), strict=True))
        if shape == "mirrored" and all(-row[-1] in self.plan.spans[names[-1]] for row in rows):
            atoms = [((*row[:-1], s * row[-1]), w / 2) for row, w in atoms for s in (1, -1)]
        return law_of(atoms)

    def _listed(self, factors: list[Factor]) -> list[Factor]:
        groups = {group.symbols[0].name: group for group in self.plan.statement.groups()}
        listed: list[Factor] = []
        for factor in factors:
            if isinstance(factor, Joint):
                listed.append(factor)
                continue
            draws = self._draws(groups[factor.names[0]])
            whole = len(draws) > LISTED or not draws or len(draws[0]) < len(factor.names)
            listed += [factor] if whole else [Joint(draw, factor.law) for draw in draws]
        return listed

    def _tied(self, old: list[Factor], new: list[Factor], tie: str, number: int) -> list[Factor]:
        """Make draws of different lines dependent, in pairs, keeping the law of each line."""
        if any(isinstance(factor, Joint) for factor in old + new):
            old, new = self._listed(old), self._listed(new)
        starts = [k for k, f in enumerate(old) if not k or f.names != old[k - 1].names]
        turn = self.choices.among(("turn", number), [*starts, *starts, *range(len(old))])
        old = old[turn:] + old[:turn]
        factors = old[len(new) :] + new[len(old) :]
        for first, second in zip(old, new, strict=False):
            law = _coupling(first.law, second.law, against=tie == "against")
            if isinstance(first, Sample) and isinstance(second, Sample):
                factors.append(Sample(first.names + second.names, law))
            elif isinstance(first, Joint) and isinstance(second, Joint):
                factors.append(Joint(first.variables + second.variables, law))
            else:
                factors += [first, second]
        return factors


def _parities(palettes: Sequence[Sequence[Fraction]]) -> Law:
    """Products of a few fair signs: any two are independent, and yet all are often high at once."""
    count = 1 << len(palettes).bit_length()
    ends = [(max(values), min(values)) for values in palettes]
    rows = (
        tuple(pair[(bits & subset).bit_count() % 2] for subset, pair in enumerate(ends, 1))
        for bits in range(count)
    )
    return law_of((row, Fraction(1, count)) for row in rows)


def _coupling(first: Law, second: Law, against: bool) -> Law:
    """Pair the atoms by quantile."""
    others = sorted(second.weights.items(), reverse=not against)
    atoms = []
    for atom, weight in sorted(first.weights.items()):
        while weight:
            other, available = others.pop()
            share = min(weight, available)
            atoms.append((atom + other, share))
            weight -= share
            if share < available:
                others.append((other, available - share))
    return law_of(atoms)


MODELS = (Model(Stage.LAWS, lambda *given: LawMaker(*given).with_laws()),)
