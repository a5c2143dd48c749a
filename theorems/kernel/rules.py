"""Every rule that has side conditions. Importing a module of rules adds them to the table."""

from importlib import import_module

from theorems.terms.formulas import SCHEMAS

_MODULES = (
    *("kernel.equality", "kernel.quantifiers"),
    *("theories.reals.rules", "theories.reals.calculus", "theories.reals.enclosure"),
    *("theories.probability.rules", "theories.probability.integrability"),
    *("theories.sums.rules", "theories.classes.rules", "theories.covers.rules"),
    "theories.linear.rules",
)
for _module in _MODULES:
    import_module(f"theorems.{_module}")

__all__ = ["SCHEMAS"]
