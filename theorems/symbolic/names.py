"""The names of a user's expressions, and what their assumptions say."""

import re
from collections.abc import Callable, Iterator
from typing import Any

import sympy as sp

from theorems.symbolic.entry_symbols import Name
from theorems.symbolic.errors import SympyError
from theorems.terms.ambiguity import averaged_constants
from theorems.terms.binding import bind
from theorems.terms.spelling import BUILT_IN, RESERVED, entry_in, has_arithmetic, plain
from theorems.terms.term import INTEGERS, REALS, Sort, Symbol, Term, make

_NAME = re.compile(r"[^\W\d_]\w*'*")
_RESERVED = BUILT_IN | RESERVED
# Strongest first: an assumption that those before it imply is left out.
_ASSUMPTIONS: dict[str, Callable[[Term], Term]] = {
    "zero": lambda x: make("eq", x, 0),
    "integer": lambda x: make("eq", make("floor", x), x),
    "positive": lambda x: make("gt", x, 0),
    "negative": lambda x: make("lt", x, 0),
    "nonnegative": lambda x: make("ge", x, 0),
    "nonpositive": lambda x: make("le", x, 0),
    "even": lambda x: make("eq", x, 2 * make("floor", x / 2)),
    "odd": lambda x: make("eq", x, 2 * make("floor", x / 2) + 1),
    "nonzero": lambda x: make("ne", x, 0),
    "noninteger": lambda x: make("ne", make("floor", x), x),
}


def is_usable(name: str) -> bool:
    return bool(_NAME.fullmatch(name)) and name not in _RESERVED


def assumed(name: str, facts: dict[str, bool]) -> list[str]:
    """The rows of `_ASSUMPTIONS` that say exactly what `facts` say of a real number."""
    if facts.get("real") is False or (facts.get("complex") and not facts.get("real")):
        raise SympyError(f"{name} is not real: declare it with real=True")
    try:
        wanted = sp.Dummy(**{**facts, "real": True}).assumptions0
    except ValueError:
        raise SympyError(f"{name} is not a finite real: declare it with real=True") from None
    found: list[str] = []
    known = sp.Dummy(real=True).assumptions0
    for key in _ASSUMPTIONS:
        if wanted.get(key) and not known.get(key):
            found.append(key)
            known = sp.Dummy(real=True, **dict.fromkeys(found, True)).assumptions0
    if lost := [key for key, value in wanted.items() if known.get(key) != value]:
        key = min(lost, key=lambda key: (not wanted[key], key == "algebraic", key))
        raise SympyError(
            f"the assumption {key}={wanted[key]} on {name} cannot be stated as a hypothesis:"
            " drop it, or say what you need in `given`"
        )
    return found


class Names:
    """Each free name stands for one sympy object, used in one way."""

    def __init__(self) -> None:
        self.known: dict[str, tuple[Any, Symbol]] = {}
        self.hypotheses: list[Term] = []
        self.reals: set[str] = set()  # declared so, and not only taken to be
        self.spellings: dict[str, str] = {}

    def use(self, source: Any, symbol: Symbol, facts: dict[str, bool] | None = None) -> Symbol:
        name = symbol.name
        if isinstance(source, Name):
            source = source.ordinary()
        if name not in self.known:
            if not is_usable(name):
                raise SympyError(
                    f"{name!r} is built in, or is not a plain name: rename it, as in x, x_1 or eps"
                    " (the constants are sympy.E and sympy.pi)"
                )
            # In text, ε is whichever of eps and epsilon stands beside it.
            looks = [plain(name), plain(name.replace("ε", "epsilon"))]
            twins = (self.spellings.setdefault(each, name) for each in looks)
            twin = next((other for other in twins if other != name), name)
            if twin != name or plain(name) in _RESERVED or has_arithmetic(name):
                other = plain(name) if twin == name else twin
                raise SympyError(
                    f"{name} is a name of its own, and only looks like {other}: rename it"
                )
            self.known[name] = source, symbol
            self.reals |= {name} if (facts or {}).get("real") else set()
            self.hypotheses += _hypotheses(symbol, assumed(name, facts or {}))
        first, used = self.known[name]
        if first != source:
            raise SympyError(
                f"two different symbols are called {name}: create it once, with one set of"
                " assumptions, or rename one"
            )
        if used != symbol:
            raise SympyError(
                f"{name} is used with different numbers of indices or arguments: make them agree"
                + " (a whole sample is Sample(X, n))" * symbol.is_random
            )
        return symbol

    def refuse_averaged_constants(self, part: Term, average: Any) -> None:
        for symbol in averaged_constants(part, {}):
            if symbol.name not in self.reals:
                raise SympyError(
                    f"in {average}, {symbol.name} is not random: make it with Random(name), or"
                    " declare it real=True if a constant is meant"
                )

    def refuse_entries(self) -> None:
        sequences = {s.name for s in self.symbols if s.arguments[:1] == (Sort.INTEGER,)}
        for name in (s.name for s in self.symbols if not s.arguments and s.name not in self.reals):
            if entry := entry_in(name, sequences):
                raise SympyError(
                    f"{name} is not {entry}: write that, or declare it real=True if it is another"
                )

    @property
    def symbols(self) -> list[Symbol]:
        return [symbol for _, symbol in self.known.values()]


def _hypotheses(symbol: Symbol, keys: list[str]) -> Iterator[Term]:
    variables = [Symbol(f"#{k}", sort) for k, sort in enumerate(symbol.arguments)]
    for key in keys:
        if key != "integer" or symbol.sort != Sort.INTEGER:
            condition = _ASSUMPTIONS[key](symbol(*(variable() for variable in variables)))
            for variable in reversed(variables):
                domain, hint = (INTEGERS, "j") if variable.sort == Sort.INTEGER else (REALS, "u")
                condition = make("forall", domain, bind(variable, condition, hint))
            yield condition
