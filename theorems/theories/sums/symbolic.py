"""Sums and products in sympy."""

# mypy: disable-error-code="misc"
from typing import Any

import sympy as sp

from theorems.symbolic.inert import Name, is_called


class _ByName(sp.Expr):
    def _eval_subs(self, old: Any, new: Any) -> Any:
        # sympy does not look into the body for a symbol that is not free in it.
        named = (s for s in self.free_symbols if isinstance(s, Name) and is_called(old, s.name))
        return super()._eval_subs(next(named, old), new)


class Sum(_ByName, sp.Sum):
    """sympy's own, except that `subs` finds an entry's numbers in it by name."""


class Product(_ByName, sp.Product):
    """sympy's own, except for that, and that lambdify can print it."""

    def _pythoncode(self, printer: Any) -> str:
        loops = " ".join(
            "for {} in range(int({}), int({}) + 1)".format(*map(printer._print, limit))
            for limit in reversed(self.limits)
        )
        return f"{printer._module_format('math.prod')}({printer._print(self.function)} {loops})"

    _mpmathcode = _numpycode = _pythoncode
