"""Terms and statements to sympy, and back."""

from theorems.symbolic.constructors import (
    Card,
    Center,
    Class,
    Covering,
    E,
    ForAll,
    Ghost,
    Iid,
    Independent,
    Indicator,
    Inf,
    Jointly,
    Learned,
    P,
    Packing,
    Random,
    Sample,
    Signs,
    SumOver,
    Sup,
    Var,
    Vectors,
)
from theorems.symbolic.declarations import Learner
from theorems.symbolic.errors import SympyError
from theorems.symbolic.inert import Growth, Inner, Member, Norm, Space, VCDim
from theorems.symbolic.reading import from_sympy
from theorems.symbolic.statements import SympyView, statement_from_sympy
from theorems.symbolic.writing import to_sympy

__all__ = [
    "Card",
    "Center",
    "Class",
    "Covering",
    "E",
    "ForAll",
    "Ghost",
    "Growth",
    "Iid",
    "Independent",
    "Indicator",
    "Inf",
    "Inner",
    "Jointly",
    "Learned",
    "Learner",
    "Member",
    "Norm",
    "P",
    "Packing",
    "Random",
    "Sample",
    "Signs",
    "Space",
    "SumOver",
    "Sup",
    "SympyError",
    "SympyView",
    "VCDim",
    "Var",
    "Vectors",
    "from_sympy",
    "statement_from_sympy",
    "to_sympy",
]
