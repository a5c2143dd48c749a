"""Every rule that has side conditions: the generic ones, and each theory's rules and axioms."""

from functools import partial
from importlib import import_module

from theorems.kernel import axioms
from theorems.terms.formulas import SCHEMAS

# Importing a module of rules adds them to the table.
_MODULES = (
    *("kernel.equality", "kernel.quantifiers"),
    *("theories.reals.rules", "theories.reals.calculus", "theories.reals.enclosure"),
    *("theories.probability.rules", "theories.probability.integrability"),
    *("theories.sums.rules", "theories.classes.rules", "theories.covers.rules"),
    *("theories.reals.taylor", "theories.linear.rules", "theories.sets.rules"),
    *("theories.analysis.rules", "theories.integrals.rules", "theories.laws.rules"),
)
for _module in _MODULES:
    import_module(f"theorems.{_module}")
for _name in axioms.axioms():
    _rule = _name.partition("/")[0].replace("-", "_")
    SCHEMAS[_rule] = partial(axioms.instance, _rule)

__all__ = ["SCHEMAS"]
