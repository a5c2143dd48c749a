"""An integral in sympy."""

# mypy: disable-error-code="misc"
import sympy as sp

from theorems.symbolic.entry_symbols import ByName


class Integral(ByName, sp.Integral):
    """sympy's own, except that `subs` finds an entry's numbers in it by name."""
