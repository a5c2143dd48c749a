"""Worlds for the statements that bound an excess of error by eps."""

from dataclasses import replace
from fractions import Fraction

from theorems.evaluation.world import World
from theorems.library.worlds import Number


def with_eps(scored: World, eps: Number) -> World:
    return replace(scored, values={**scored.values, "eps": Fraction(eps)})
