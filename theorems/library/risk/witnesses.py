"""A short way to write the joint law of a witness."""

from collections.abc import Mapping
from typing import Any

from theorems.evaluation.world import Joint
from theorems.library.worlds import Number, law


def pair(weights: Mapping[Any, Number]) -> Joint:
    """The variables X and Y, with the law {(x, y): probability}."""
    return Joint((("X", None), ("Y", None)), law(weights))
