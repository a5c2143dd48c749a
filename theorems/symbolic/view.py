"""Whole statements to sympy, declarations included."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

import sympy as sp

from theorems.symbolic import declarations as nodes
from theorems.symbolic import inert
from theorems.symbolic.constructors import Learned
from theorems.symbolic.errors import SympyError
from theorems.symbolic.statements import conjuncts
from theorems.symbolic.writing import Writer
from theorems.terms.functions import functions
from theorems.terms.statement import (
    Class,
    Ghost,
    Learner,
    Learners,
    Random,
    Signs,
    Statement,
    Variables,
)
from theorems.terms.term import Term, is_evaluation
from theorems.terms.text import to_text

_LAWS = {kind.law: kind for kind in nodes.Law.__subclasses__()}


class SympyView:
    """A statement's parts in sympy, with definitions unfolded. Each is built on first use.

    With `by_name`, its numbers are symbols that `subs` also finds by their names.
    """

    def __init__(self, statement: Statement, *, by_name: bool = False):
        self._unfold, self._source, self._by_name = statement.unfold, statement.unfolded, by_name

    def expression(self, term: Term) -> Any:
        """A term in the statement's names, and maybe in others."""
        unfolded = self._unfold(term)
        taken = self._writer.taken | {symbol.name for symbol in unfolded.symbols}
        return replace(self._writer, taken=taken).whole(unfolded)

    def quantities(self, term: Term) -> dict[str, Any]:
        """Its numbers, means, counts and sums, both as they print and as the notation has them."""
        free = (symbol for symbol in self.expression(term).free_symbols if not symbol.is_Indexed)
        found = {symbol.name: symbol for symbol in sorted(free, key=str)}
        pending = [term]
        while pending:
            part = pending.pop()
            if part.op in ("add", "mul", *functions()):
                pending += part.args
            elif isinstance(value := self.expression(part), inert.Quantity | sp.Sum):
                found[to_text(part)] = value
        return found

    @cached_property
    def _writer(self) -> Writer:
        return replace(Writer.of(self._source), by_name=self._by_name)

    @cached_property
    def hypotheses(self) -> tuple[Any, ...]:
        return tuple(map(self._writer.whole, self._source.hypotheses))

    @cached_property
    def conclusions(self) -> tuple[Any, ...]:
        return tuple(map(self._writer.whole, self._source.conclusions))

    @cached_property
    def declarations(self) -> tuple[Any, ...]:
        """The laws and learners. Integers, functions and classes are told by their symbols."""
        return tuple(declarations_of(self._source, self._writer))

    @cached_property
    def statement(self) -> Any:
        """The whole statement, which `statement_from_sympy` reads back."""
        if self.declarations:
            given = sp.Tuple(*self.declarations, *conjuncts(self.hypotheses))
            return nodes.Claim(given, sp.Tuple(*conjuncts(self.conclusions)))
        conclusion = _both(self.conclusions)
        if not self.hypotheses:
            return conclusion
        return sp.Implies(_both(self.hypotheses), conclusion, evaluate=False)

    @property
    def lhs(self) -> Any:
        return self._relation().lhs

    @property
    def rhs(self) -> Any:
        return self._relation().rhs

    @cached_property
    def symbols(self) -> dict[str, Any]:
        """Each free name, and `card(G)` for each finite class G."""
        found: dict[str, Any] = {}
        for symbol in sorted(self._source.symbols):
            if not is_evaluation(symbol):
                name = found[symbol.name] = self._writer.name(symbol)
                if isinstance(name, inert.FiniteClassSymbol):
                    found[f"card({name})"] = inert.size_of(name)
        for line in self.declarations:
            if isinstance(line, nodes.Learner):
                found[line.args[0].args[0].name] = line.args[0]
        return found

    def _relation(self) -> Any:
        relation = self.conclusions[0]
        while isinstance(relation, inert.Every | inert.Surely | sp.Implies):
            relation = relation.args[-1]
        if not relation.is_Relational:
            raise SympyError(
                f"{relation} is not one relation, so it has no sides: use .conclusions"
            )
        return relation


def _group(group: Variables, writer: Writer) -> Any:
    together = nodes.Together(*map(writer.name, group.symbols))
    if group.indices is None:
        return together
    return nodes.Repeated(together, writer.write(group.indices))


def declarations_of(source: Statement, writer: Writer) -> Iterator[Any]:
    indices = {s: group.indices for group in source.groups() for s in group.symbols}
    if source.vectors:
        yield nodes.InSpace(*map(sp.Symbol, sorted(source.vectors)))
    for line in source.declarations:
        match line:
            case Random(law, groups):
                yield _LAWS[law](*(_group(group, writer) for group in groups))
            case Ghost(copy, original):
                yield nodes.GhostCopy(_group(copy, writer), _group(original, writer))
            case Signs(group):
                yield nodes.FairSigns(_group(group, writer))
            case Class(symbol, _, Term() as over):
                yield nodes.Classes(writer.name(symbol), writer.write(over))
            case Learners(_, picks):
                yield nodes.Learners(writer.whole(picks))
            case Learner(symbol, domain, sources):
                samples = [_group(Variables((s,), indices[s]), writer) for s in sources]
                yield nodes.Learner(Learned(symbol.name, *samples), writer.write(domain))


def _both(conditions: tuple[Any, ...]) -> Any:
    first, *rest = conjuncts(conditions)
    return sp.And(first, *rest, evaluate=False) if rest else first
