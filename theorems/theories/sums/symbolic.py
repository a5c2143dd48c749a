"""Sums and products in sympy."""

# mypy: disable-error-code="misc"
from typing import Any

import sympy as sp

from theorems.symbolic.entry_symbols import ByName


class Sum(ByName, sp.Sum):
    """sympy's own, except that `subs` finds an entry's numbers in it by name."""


class Product(ByName, sp.Product):
    """sympy's own, except for that, and that lambdify can print it."""

    def _pythoncode(self, printer: Any) -> str:
        loops = " ".join(
            "for {} in range(int({}), int({}) + 1)".format(*map(printer._print, limit))
            for limit in reversed(self.limits)
        )
        return f"{printer._module_format('math.prod')}({printer._print(self.function)} {loops})"

    _mpmathcode = _numpycode = _pythoncode
