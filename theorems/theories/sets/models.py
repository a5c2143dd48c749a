"""Small finite sets, and conditions that hold at a few points or fail at a few."""

from fractions import Fraction
from itertools import product

from theorems.evaluation.world import Table, World
from theorems.refuter.choices import Choices
from theorems.refuter.models import Model, Stage
from theorems.refuter.plan import Plan
from theorems.refuter.probing import updated
from theorems.refuter.spans import fractions
from theorems.terms.term import Sort

_POINTS = fractions("0 1 2 -1 1/2 3")


def _with_sets(plan: Plan, world: World, choices: Choices) -> World:
    for symbol in plan.sets:
        name, is_set = symbol.name, symbol.sort == Sort.SET
        arity = len(symbol.arguments) + is_set
        usual = Fraction(0 if is_set else choices.below((name, "usually"), 2))
        points = product(_POINTS[: max(2, 8 // max(1, arity))], repeat=arity)
        entries = {point: 1 - usual for point in points if choices.below((name, point), 2)}
        world = updated(world, {name: Table(entries, usual)})
    return world


MODELS = (Model(Stage.STRUCTURES, _with_sets),)
