"""sympy objects as Python source, with the imports and the symbols that it needs."""

from __future__ import annotations

import json
import keyword
import operator
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from typing import Any

import sympy as sp
from sympy.core.function import AppliedUndef

from theorems import symbolic
from theorems.symbolic import constructors as c
from theorems.symbolic import inert
from theorems.symbolic.calls import Call, call_of, is_rebuilt
from theorems.symbolic.declarations import InSpace
from theorems.symbolic.definitions import Defined
from theorems.symbolic.spelling import OPERATIONS
from theorems.terms.spelling import index_in
from theorems.terms.term import Symbol

# How tightly Python binds each form.
_RELATION, _OR, _AND, _SUM, _PRODUCT, _SIGN, _POWER, _ATOM = range(8)
_INFIX = {
    "add": (" + ", _SUM),
    "mul": (" * ", _PRODUCT),
    "div": (" / ", _PRODUCT),
    "and": (" & ", _AND),
    "or": (" | ", _OR),
}
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_CONSTANTS = {
    **{sp.E: "E", sp.pi: "pi", sp.oo: "oo", sp.true: "true", sp.false: "false"},
    **{sp.S.Reals: "Reals", sp.S.Integers: "Integers"},
}
_SHORT = {sp.Le: "Le", sp.Lt: "Lt", sp.Ge: "Ge", sp.Gt: "Gt", sp.Eq: "Eq", sp.Ne: "Ne"}
_MAKERS = {
    inert.RandomSymbol: c.Random,
    inert.ClassSymbol: c.Class,
    inert.SetSymbol: c.AnySet,
    inert.ConditionSymbol: c.AnyCondition,
}
_RESERVED = {
    *symbolic.__all__,
    *keyword.kwlist,
    "sp",
    *"check library given claim steps theorem print".split(),
}
Printed = tuple[str, int]


class Code:
    """`spellings` are a `Speller`'s, and `free` has the names that no binder introduces."""

    def __init__(self, spellings: dict[Any, tuple[str, list[Any]]], free: frozenset[Symbol]):
        self.spellings, self.free = spellings, free
        self.imported: dict[str, set[str]] = defaultdict(set)
        self.variables: dict[Any, str] = {}
        self.numbers: dict[str, dict[str, str]] = defaultdict(dict)  # by kind, then by variable
        self.classes: dict[str, str] = {}  # the variable of each concrete class, by its code
        self.made: list[str] = []  # the lines that make the other names

    def imports(self) -> Iterator[str]:
        for module, names in sorted(self.imported.items()):
            yield f"from {module} import {', '.join(sorted(names))}"

    def symbols(self) -> Iterator[str]:
        for kind, names in sorted(self.numbers.items()):
            pairs = sorted(names.items())
            for some in (pairs[k : k + 8] for k in range(0, len(pairs), 8)):
                variables, words = zip(*some, strict=True)
                maker = "symbols" if words[1:] else "Symbol"
                call = f"sp.{maker}({self.show(' '.join(words))}, {kind}=True)"
                yield f"{', '.join(variables)} = {call}"
        yield from self.made

    def show(self, part: Any, level: int = _RELATION) -> str:
        text, own = self._parts(part)
        return f"({text})" if own < level else text

    def variable(self, key: Any, name: str) -> str:
        """A Python name for it, which nothing else has."""
        if key not in self.variables:
            spelled = unicodedata.normalize("NFKC", name.replace("'", "_prime"))
            found = spelled if spelled.isidentifier() else "name"
            while found in _RESERVED or found in self.variables.values():
                found += "_"
            self.variables[key] = found
        return self.variables[key]

    def _made(self, key: Any, name: str, call: Call) -> str:
        if key not in self.variables:
            text = self.show(call)
            self.made.append(f"{self.variable(key, name)} = {text}")
        return self.variables[key]

    def _function(self, function: Any) -> str:
        name = _SHORT.get(function, function.__name__)
        if getattr(function, "__self__", None) is sp.Interval:
            return f"sp.Interval.{name}"
        if getattr(sp, name, None) is function:
            return f"sp.{name}"
        public = next((n for n in symbolic.__all__ if getattr(symbolic, n) is function), None)
        self.imported["theorems.symbolic" if public else function.__module__].add(public or name)
        return public or name

    def _listed(self, parts: Any) -> str:
        return ", ".join(map(self.show, parts))

    def _parts(self, part: Any) -> Printed:
        match part:
            case str():
                return json.dumps(part, ensure_ascii=False), _ATOM
            case bool():
                return str(part), _ATOM
            case tuple():
                return f"({self._listed(part)})", _ATOM
            case list():
                return f"[{self._listed(part)}]", _ATOM
            case dict():
                pairs = (f"{self.show(key)}: {self.show(value)}" for key, value in part.items())
                return f"{{{', '.join(pairs)}}}", _ATOM
            case Call():
                keywords = (f"{key}={self.show(value)}" for key, value in part.keywords.items())
                inside = ", ".join([*map(self.show, part.args), *keywords])
                return f"{self._function(part.function)}({inside})", _ATOM
            case sp.Integer():
                return str(part), _SIGN if part < 0 else _ATOM
            case sp.Rational():
                return f"sp.Rational({part.p}, {part.q})", _ATOM
        if part is -sp.oo:
            return "-sp.oo", _SIGN
        if part in _CONSTANTS:
            return f"sp.{_CONSTANTS[part]}", _ATOM
        if (named := self._named(part)) is not None:
            return named, _ATOM
        return self._operation(part) or self._parts(call_of(part))

    def _named(self, part: Any) -> str | None:
        """A name, or a name with indices or arguments."""
        kind = {"integer" if getattr(part, "is_integer", False) else "real": True}
        match part:
            case inert.FiniteClassSymbol():
                return self._made(part, part.name, Call(c.Class, part.name, finite=True))
            case sp.Symbol() if type(part) in _MAKERS:
                return self._made(part, part.name, Call(_MAKERS[type(part)], part.name))
            case sp.Dummy() if any(
                index_in(s.name, [part.name], bool(s.arguments)) for s in self.free
            ):
                # A name such as a_i is refused under a Symbol i.
                return self._made((part.name, *kind), part.name, Call(sp.Dummy, part.name, **kind))
            case sp.Symbol() if not isinstance(part, inert.Size):
                variable = self.variable((part.name, *kind), part.name)
                self.numbers[next(iter(kind))][variable] = part.name
                return variable
            case sp.IndexedBase():
                return self._made(part, part.name, Call(sp.IndexedBase, part.name, **kind))
            case sp.Indexed() | inert.Draw() | inert.IndexedSet():
                return f"{self.show(part.args[0])}[{self._listed(part.args[1:])}]"
            case AppliedUndef():
                function = self._made(part.func, part.name, Call(sp.Function, part.name, **kind))
                return f"{function}({self._listed(part.args)})"
            case Defined(args=(name, _, *args)):
                return self.variable(name, name.name) + f"({self._listed(args)})" * bool(args)
            case inert.Output():
                return self._learned(part)
            case inert.Functions():
                text = self.show(call_of(part))
                return self.classes.get(text, text)
            case InSpace():
                return self.show(Call(c.Vectors, *(name.name for name in part.args)))
        return None

    def _learned(self, output: Any) -> str:
        if inert.reach(output) > 1 and (nearer := _one_step_in(output)) is not None:
            return self.show(Call(inert.Outer, nearer))
        call, name = call_of(output), output.args[0].name
        if not all(index.is_Symbol for index in output.indices) or inert.reach(output) > 1:
            return self.show(call)
        return self._made(
            self.show(call), "_".join([name, *(k.name for k in output.indices)]), call
        )

    def _operation(self, expr: Any) -> Printed | None:
        """With Python's own signs."""
        if expr.is_Relational and expr.rel_op in _COMPARISONS:
            if is_rebuilt(_COMPARISONS[expr.rel_op], expr) or _is_mirrored(expr):
                left, right = (self.show(side, _SUM) for side in expr.args)
                return f"{left} {expr.rel_op} {right}", _RELATION
            return None
        # While a spelling is printed it is out of the table, so no part is spelled by itself.
        spelling = self.spellings.pop(expr, None)
        found = spelling or _plain_spelling(expr)
        printed = found and self._spelled(*found)
        if spelling:
            self.spellings[expr] = spelling
        return printed

    def _spelled(self, op: str, operands: list[Any]) -> Printed:
        first, *rest = operands
        if op not in OPERATIONS:
            return f"sp.{op}({self.show(first)})", _ATOM
        if op == "neg":
            return f"-{self.show(first, _PRODUCT)}", _PRODUCT
        if op == "pow":
            base, power = self.show(first, _ATOM), self.show(rest[0], _SIGN)
            return base + ("**" if " " not in base + power else " ** ") + power, _POWER
        sign, level = _INFIX[op]
        text = self.show(first, level)
        for operand in rest:
            shown = self.show(operand, level + 1)
            is_difference = op == "add" and shown.startswith("-")
            text += f" - {shown[1:]}" if is_difference else sign + shown
        return text, level


def _is_mirrored(relation: Any) -> bool:
    """Python may turn `t <= X` into `X >= t`."""
    compare = _COMPARISONS[relation.rel_op]
    return is_rebuilt(lambda *sides: getattr(compare(*sides), "reversed", None), relation)


def _plain_spelling(expr: Any) -> tuple[str, list[Any]] | None:
    """Of what sympy has put together itself, such as the n - 1 at the end of a range."""
    op = {sp.Add: "add", sp.Mul: "mul", sp.Pow: "pow"}.get(type(expr))
    if op is None or (expr.is_Pow and expr.exp is sp.S.Half):
        return None
    apply = OPERATIONS[op]
    operands = expr.as_ordered_terms() if expr.is_Add else list(expr.args)
    if expr.is_Mul and operands[0] == -1 and (-expr) * -1 == expr and not (-expr).is_Add:
        return "neg", [-expr]
    return (op, operands) if is_rebuilt(lambda *_: reduce(apply, operands), expr) else None


def _one_step_in(output: Any) -> Any:
    """The learner of which this is the `Outer`, if all its sources are drawn outside."""
    name, *rest = output.args
    vectors = rest[len(output.indices) :]
    if any(map(inert.reach, output.indices)) or not all(
        isinstance(vector.args[2], inert.Outer) for vector in vectors
    ):
        return None
    nearer = (vector.func(*vector.args[:2], vector.args[2].args[0]) for vector in vectors)
    return inert.Output(name, *output.indices, *nearer)
