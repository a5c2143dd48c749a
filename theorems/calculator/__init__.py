"""The library's bounds as a calculator."""

from theorems.calculator.formula import BadQuestion
from theorems.calculator.questions import Answer, bound

__all__ = ["Answer", "BadQuestion", "bound"]
