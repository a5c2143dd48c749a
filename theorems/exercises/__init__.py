"""Course exercises, from handout to marks. These are the names that a teacher's sheet uses."""

from theorems.exercises.exercise import Wrong
from theorems.exercises.kinds.case import Counterexample, Extremal
from theorems.exercises.kinds.code import Code, drawn
from theorems.exercises.kinds.derivation import Derivation
from theorems.exercises.kinds.formula import Formula
from theorems.exercises.kinds.property import Property
from theorems.exercises.sheets import bundled
from theorems.exercises.statements import edited, theorem, with_definitions

__all__ = [
    "Code",
    "Counterexample",
    "Derivation",
    "Extremal",
    "Formula",
    "Property",
    "Wrong",
    "bundled",
    "drawn",
    "edited",
    "theorem",
    "with_definitions",
]
