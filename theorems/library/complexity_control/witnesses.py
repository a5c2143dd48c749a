"""Worlds in which a member f of F holds a loss f(j, .) for each of two classes or candidates."""

from fractions import Fraction

from theorems.evaluation.world import Family, Point, Rule, Sample, World
from theorems.library.worlds import (
    Number,
    coin,
    constant_learner,
    family,
    law,
    single,
    table,
    world,
)

_POINTS = tuple((Fraction(j), Fraction(z)) for j in (1, 2) for z in (0, 1))


def _pairs(*rows: tuple[int, int, int, int]) -> Family:
    return Family(_POINTS, tuple(tuple(map(Fraction, row)) for row in rows))


def two_classes(n: int, p: Number, dimensions: tuple[int, int], **values: Number) -> World:
    """For a coin z, class 1 has the loss z, and class 2 also has 1 - z. h is ERM in each."""

    def minimizer(sources: tuple[Point, ...]) -> int:
        return int(2 * sources[0].count(1) > n)

    return world(
        Sample(("Z",), coin(p)),
        F=_pairs((0, 1, 0, 1), (0, 1, 1, 0)),
        h=Rule(minimizer, "the minimizer of Pn in each class"),
        V=table({1: dimensions[0], 2: dimensions[1]}),
        n=n,
        K=2,
        **values,
    )


def two_candidates(m: int, held_out: int, p: Number, **values: Number) -> World:
    """For a coin z, the losses are z and 1 - z. The training part decides which comes first."""
    return world(
        *(Sample((name,), coin(p)) for name in "UZ"),
        F=_pairs((0, 1, 1, 0), (1, 0, 0, 1)),
        h=Rule(lambda sources: int(2 * sources[0].count(1) > m), "the majority of U goes first"),
        m=m,
        l=held_out,
        K=2,
        **values,
    )


def one_example(p: Number, others: Number, **values: Number) -> World:
    """One model whose loss is a coin. The other classes have the least penalized risk `others`."""
    draws = Sample(("Z",), coin(p)), single("Others", law({others: 1}))
    return world(*draws, F=family((0, 1)), h=constant_learner(0), n=1, **values)
