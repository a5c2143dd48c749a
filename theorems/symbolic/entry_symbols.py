"""The symbols of a library entry, which print as its text does and which `subs` finds by name."""

# mypy: disable-error-code="misc"
from collections.abc import Iterable
from typing import Any

import sympy as sp

from theorems.terms.latex import to_latex
from theorems.terms.term import Symbol

_OF_INTEGERS = sp.Dummy(integer=True).assumptions0.keys() - sp.Dummy(real=True).assumptions0.keys()


class _Typeset:
    def _latex(self: Any, printer: Any) -> str:
        """As the library's pages do, which write eps as a Greek letter."""
        return str(printer._settings["symbol_names"].get(self) or to_latex(Symbol(self.name)()))


class Bound(_Typeset, sp.Dummy):
    """A bound variable of an entry. No other name in sight is the same, so it prints bare."""

    def _sympystr(self, _: Any) -> str:
        return str(self.name)


class Name(_Typeset, sp.Symbol):
    """A number of a library entry. `subs` also finds it by its name, or by any symbol so named."""

    @property
    def assumptions0(self) -> dict[str, bool]:
        # `solve` would drop every root that is not whole, and a sample size seldom is.
        facts = super().assumptions0
        return {key: value for key, value in facts.items() if key not in _OF_INTEGERS}

    def _eval_subs(self, old: Any, new: Any) -> Any:
        return new if is_called(old, self.name) else None

    def ordinary(self) -> Any:
        """The two cannot be equal: sympy's cache would then give either in place of the other."""
        return sp.Symbol(self.name, **{"integer" if self.is_integer else "real": True})


def twins(variable: Any) -> list[Any]:
    """It, and the symbol of an entry or of a user that a statement takes for the same."""
    name = Name(variable.name, **{"integer" if variable.is_integer else "real": True})
    return [name, name.ordinary()] if variable in (name, name.ordinary()) else [variable]


def in_symbols_of(sources: Iterable[object], expr: Any) -> Any:
    """`expr` with each `Name` replaced by the symbol of that name in `sources`, if there is one."""
    free = (s for each in sources if isinstance(each, sp.Basic) for s in each.free_symbols)
    own = {symbol.name: symbol for symbol in free if type(symbol) is sp.Symbol}
    return expr.xreplace({name: own[name.name] for name in expr.atoms(Name) if name.name in own})


def is_called(symbol: Any, name: str) -> bool:
    return type(symbol) is sp.Symbol and symbol.name.replace(" ", "") == name.replace(" ", "")


class ByName(sp.Expr):
    """Of a sum, a product or an integral, in which `subs` is to find a `Name`."""

    def _eval_subs(self, old: Any, new: Any) -> Any:
        # sympy does not look into the body for a symbol that is not free in it.
        named = (s for s in self.free_symbols if isinstance(s, Name) and is_called(old, s.name))
        return super()._eval_subs(next(named, old), new)
