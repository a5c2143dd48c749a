"""What an author's lines of the notation say about the names in a formula."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from theorems.notation.blocks import BlockReader
from theorems.notation.lines import reader_of
from theorems.notation.scope import Scope
from theorems.terms.statement import Statement
from theorems.terms.term import Sort


class Shape(NamedTuple):
    """A member takes any number of arguments, and so does a function that was not yet applied."""

    kind: Literal["number", "sequence", "function", "class", "member"]
    arity: int = 0


NUMBER, CLASS = Shape("number"), Shape("class")


@dataclass(frozen=True)
class Context:
    """`real a, b` and `by NAME` are lines of a context alone. Reading may raise NotationError."""

    lines: tuple[str, ...] = ()
    is_partial: bool = False  # other lines may settle what is ambiguous in these

    def _starting(self, word: str) -> list[str]:
        found = (re.fullmatch(rf"\s*{word}\s+(.*)", line) for line in self.lines)
        return [line[1] for line in found if line]

    @cached_property
    def notation(self) -> list[str]:
        """A line that is left out stays as an empty one, so that an error keeps its place."""
        return [re.sub(r"^\s*(real|by)\s.*", "", line) for line in self.lines]

    @cached_property
    def reals(self) -> list[str]:
        return [name for line in self._starting("real") for name in re.findall(r"[\w']+", line)]

    @cached_property
    def hints(self) -> str:
        return ", ".join(self._starting("by"))

    @cached_property
    def _reader(self) -> BlockReader:
        reader = reader_of(enumerate(self.notation, 1), self.reals)
        if not self.is_partial:
            reader.refuse_ambiguous()
        return reader

    @property
    def scope(self) -> Scope:
        return self._reader.scope

    @property
    def statement(self) -> Statement:
        return self._reader.statement()

    @cached_property
    def shapes(self) -> dict[str, Shape]:
        scope = self.scope
        shapes = dict.fromkeys([*self.reals, *scope.declared], NUMBER)
        shapes |= dict.fromkeys(scope.functions, Shape("function"))
        shapes |= dict.fromkeys(scope.classes, CLASS)
        for name, (symbol, _) in scope.free.items():
            if symbol.arguments[:1] == (Sort.INTEGER,):
                shapes[name] = Shape("sequence", len(symbol.arguments))
        for name, (_, indices) in scope.randoms.items():
            shapes[name] = NUMBER if indices is None else Shape("sequence", 1)
        for name, (_, kinds) in scope.defined.items():
            shapes[name] = Shape("function", len(kinds)) if kinds else NUMBER
        shapes |= dict.fromkeys([*scope.learners, *scope.chosen], Shape("member"))
        return dict.fromkeys(scope.free, NUMBER) | shapes

    def name_for(self, label: str) -> str | None:
        """The author's name for a symbol: `S_n` may be `Sn`, and `lambda` may be `lam`."""
        stem, bar, rest = label.partition("_")
        stems = [stem, *_ALIASES.get(stem, ())]
        options = [other + joint + rest for other in stems for joint in (bar, "" if rest else bar)]
        return next((name for name in options if name in self.shapes), None)

    def shape_of(self, label: str) -> Shape | None:
        return self.shapes.get(self.name_for(label) or "")


_ALIASES = {
    "eps": ("epsilon", "varepsilon"),
    "epsilon": ("eps",),
    "lambda": ("lam",),
    "phi": ("varphi",),
    "theta": ("vartheta",),
    "ell": ("l",),
}
