"""A world as Python that builds it again. Every name and text in it is written as a literal."""

import keyword
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import MISSING, dataclass, field, fields, is_dataclass
from fractions import Fraction
from typing import Any

from theorems.checking.worlds import Picks
from theorems.evaluation.families import Structured
from theorems.evaluation.world import Family, Joint, Law, Rule, Sample, Table, World
from theorems.library import worlds
from theorems.library.observation import unwrapped
from theorems.terms.term import Term

PUBLIC = "theorems.testing"
_PUBLISHED = (Joint, Sample, worlds.family, worlds.law, worlds.rule, worlds.table, worlds.world)


def literal(text: str) -> str:
    """In plain ASCII, so that no terminal or editor changes it."""
    written = ascii(text)
    return written if {"'", '"'} & set(text) else f'"{written[1:-1]}"'


def is_name(text: str) -> bool:
    return text.isascii() and text.isidentifier() and not keyword.iskeyword(text)


@dataclass
class Writer:
    """`imports` gathers the names that its text uses, by module.

    Its methods raise ValueError for a value that is not data.
    """

    imports: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))

    def world(self, world: World, picks: Mapping[str, Picks]) -> str:
        """A learner that is code becomes the table of its `picks`."""
        if world.laws:
            return self.value(world)
        lines = list(map(self.value, world.factors))
        for name, value in world.values.items():
            if isinstance(value, Rule) and name in picks:
                text = self._rule(value, picks[name])
            else:
                text = self.value(_short(value) if isinstance(value, Fraction) else value)
            lines.append(f"{name}={text}" if is_name(name) else f"**{{{literal(name)}: {text}}}")
        return self._name(worlds.world) + "(\n" + "".join(f"    {line},\n" for line in lines) + ")"

    def value(self, value: Any) -> str:
        # A contract's own choices are seeded by the case's repr, so a short form must keep that.
        if (brief := _brief(value)) and repr(brief[0](*brief[1])) == repr(value):
            return self._call(*brief)
        match value:
            case str():
                return literal(value)
            case None | int():
                return repr(value)
            case float():
                return repr(value) if value - value == 0 else f'float("{value}")'
            case Fraction():
                return self._call(Fraction, value.as_integer_ratio()[: 1 + (value.denominator > 1)])
            case Term(op, args, data):
                return self._call(Term, (op, args, data, *filter(None, [value.hint])))
            case Structured():
                return self._call(*value.__reduce__())
            case tuple():
                return f"({self._listed(value)}{',' * (len(value) == 1)})"
            case list():
                return f"[{self._listed(value)}]"
            case dict():
                pairs = (f"{self.value(k)}: {self.value(v)}" for k, v in value.items())
                return "{" + ", ".join(pairs) + "}"
        if not is_dataclass(value):
            raise ValueError(f"a {type(value).__name__} is not data")
        given = [(each, getattr(value, each.name)) for each in fields(value) if each.init]
        needed = [v for each, v in given if each.default is each.default_factory is MISSING]
        others = {each.name: v for each, v in given[len(needed) :] if v != each.default}
        return self._call(type(value), needed, others)

    def _rule(self, rule: Rule, picks: Picks) -> str:
        usual = next((row for row, _ in Counter(picks.values()).most_common(1)), 0)
        others = {_short(sources): int(row) for sources, row in picks.items() if row != usual}
        ordered = {} if rule.symmetric else {"symmetric": False}
        return self._call(worlds.rule, [int(usual), *filter(None, [others])], ordered)

    def _call(
        self, maker: Callable[..., Any], args: Iterable[Any], named: Mapping[str, Any] | None = None
    ) -> str:
        keywords = (f"{name}={self.value(value)}" for name, value in (named or {}).items())
        return f"{self._name(maker)}({', '.join([*map(self.value, args), *keywords])})"

    def _listed(self, values: Iterable[Any]) -> str:
        return ", ".join(map(self.value, values))

    def _name(self, maker: Callable[..., Any]) -> str:
        self.imports[PUBLIC if maker in _PUBLISHED else maker.__module__].add(maker.__name__)
        return maker.__name__


def _short(value: Any) -> Any:
    """With numbers as `worlds` takes them: an int, or text such as "1/2"."""
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else str(value)
    return tuple(map(_short, value)) if isinstance(value, tuple | list) else value


def _brief(value: Any) -> tuple[Callable[..., Any], tuple[Any, ...]] | None:
    def entries(mapping: Mapping[Any, Fraction]) -> dict[Any, Any]:
        return {_short(unwrapped(at)): _short(number) for at, number in mapping.items()}

    if type(value) is Table:
        return worlds.table, (
            entries(value.entries),
            *_short([value.default] * bool(value.default)),
        )
    if type(value) is Law and isinstance(value.weights, dict):
        return worlds.law, (entries(value.weights),)
    if type(value) is Family and isinstance(value.rows, tuple):
        return worlds.family, _short(value.rows)
    return None
