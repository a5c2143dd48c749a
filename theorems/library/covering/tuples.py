"""A class whose members are tuples of functions, for the worlds of sums and products."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product

from theorems.evaluation.world import Family
from theorems.library.worlds import Number


def tuples(*classes: Sequence[Sequence[Number]]) -> Family:
    """Each h takes one member of every class: h(l, z) is that of class l, at z in 0, 1, ..."""
    places = product(range(1, len(classes) + 1), range(len(classes[0][0])))
    rows = [tuple(Fraction(value) for f in h for value in f) for h in product(*classes)]
    return Family(tuple(tuple(map(Fraction, place)) for place in places), tuple(rows))
