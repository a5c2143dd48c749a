"""What a theory tells the refuter: how to give values to the names that it declares."""

from collections.abc import Callable
from enum import IntEnum, auto
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from theorems.evaluation.world import World
from theorems.refuter.choices import Choices
from theorems.refuter.plan import Plan


class Stage(IntEnum):
    """In the order in which a world is built. Its numbers come first."""

    STRUCTURES = auto()  # then the sizes are fitted to the hypotheses
    LAWS = auto()
    CLASSES = auto()  # then a world that is too large is given up
    TABLES = auto()  # then all the rest is fitted
    RULES = auto()


class Model(NamedTuple):
    stage: Stage
    fill: Callable[[Plan, World, Choices], World]


@cache
def models() -> list[Model]:
    """The `MODELS` of each `theories/THEORY/models.py`."""
    paths = sorted(Path(__file__).parents[1].glob("theories/*/models.py"))
    modules = (import_module(f"theorems.theories.{path.parent.name}.models") for path in paths)
    return [model for module in modules for model in module.MODELS]
