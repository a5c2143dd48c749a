"""An entry's bound as a formula in plain numbers. Each mean, sum or count is one more number."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from theorems.library import Theorem
from theorems.notation import NotationError, claim_text, read_block
from theorems.terms.binding import substitute, transform
from theorems.terms.functions import functions
from theorems.terms.statement import Define, Statement
from theorems.terms.term import CONNECTIVES, RELATIONS, Sort, Symbol, Term, make
from theorems.terms.text import statement_lines, to_text

_PLAIN = {"number", "add", "mul", "maxtraces", *functions(), *RELATIONS, *CONNECTIVES}
# What each kind of quantity is at least.
_LEAST = {"card": 1, "growth": 1, "covering": 1, "vcdim": 0, "Var": 0, "P": 0}
# The declarations that say more than a name's kind.
_HYPOTHESES = ("independent", "iid", "ghost", "signs", "finite class", "learner")


class BadQuestion(ValueError):
    """The message says what to ask instead."""


@dataclass(frozen=True)
class Formula:
    """`bounded` is at most `value`, under the `conditions` on numbers and the `assumed` rest."""

    bounded: Term
    label: str
    value: Term
    conditions: tuple[Term, ...]
    assumed: tuple[str, ...]
    names: frozenset[Symbol]

    def symbol(self, name: str) -> Symbol:
        for symbol in self.names:
            if _squeezed(symbol.name) == _squeezed(name):
                return symbol
        listed = ", ".join(sorted(symbol.name for symbol in self.names))
        raise BadQuestion(f"this bound has no {name}: its names are {listed}")

    def number(self, text: str) -> Term:
        """A number, or an expression in the formula's names."""
        integers = [s.name for s in self.names if s.sort == Sort.INTEGER and s.name.isidentifier()]
        try:
            block = read_block(claim_text(f"0 <= ({' '.join(text.split())})", (), integers))
        except NotationError as error:
            raise BadQuestion(f"cannot read {text}: {error.message}") from None
        term = block.statement.conclusions[0].args[1]
        if len(block.steps) > 1 or not _is_plain(term):
            raise BadQuestion(f"{text} is not a number, or an expression in numbers")
        return substitute(term, {s: self.symbol(s.name)() for s in term.symbols})

    def given(self, values: Mapping[Symbol, Term]) -> Formula:
        """With these values put in. They may mention each other, but not in a circle."""

        def filled(term: Term) -> Term:
            for _ in range(len(values) + 1):
                term = substitute(term, values)
            if looping := term.symbols & values.keys():
                raise BadQuestion(f"{min(looping).name} is given in terms of itself")
            return term

        whole = [
            make("eq", make("floor", symbol()), symbol())
            for symbol in values
            if symbol.sort == Sort.INTEGER
        ]
        conditions = tuple(map(filled, (*self.conditions, *whole)))
        return replace(self, value=filled(self.value), conditions=conditions)


def _squeezed(name: str) -> str:
    return "".join(name.split())


def _is_plain(term: Term) -> bool:
    return all(t.op in _PLAIN or (t.op == "symbol" and not t.args) for t in term.subterms())


def _parts(condition: Term) -> Iterator[Term]:
    if condition.op == "and":
        for part in condition.args:
            yield from _parts(part)
    else:
        yield condition


class _Naming:
    """Unfolds the definitions that are formulas, and names whatever else is not plain."""

    def __init__(self, statement: Statement):
        self.defined = {d.symbol: d.value for d in statement.declarations if isinstance(d, Define)}
        self.limits: dict[Term, None] = {}

    def __call__(self, term: Term) -> Term:
        return transform(term, self.visit)

    def visit(self, node: Term, _: int) -> Term | None:
        if node.op == "symbol" and not node.args:
            value = self.defined.get(node.data)
            return self(value) if value is not None and value.op in _PLAIN else node
        if node.op in _PLAIN:
            return None
        sort = Sort.INTEGER if _LEAST.get(node.op) == 1 or node.op == "vcdim" else Sort.REAL
        name = Symbol(to_text(node), sort)()
        if node.op in _LEAST:
            self.limits[make("ge", name, _LEAST[node.op])] = None
        return name


def formula_of(entry: Theorem, of: str = "") -> Formula:
    """The first upper bound that the entry shows, or the defined number named `of`.

    Where the bound is only the level `delta`, what one wants to know is the radius `r`.
    """
    statement = entry.main.statement if entry.blocks else None
    relations = [c for c in statement.conclusions if c.op in ("le", "lt")] if statement else []
    if statement is None or not relations:
        raise BadQuestion(f"{entry.id} states no upper bound that can be computed")
    bounded, value = relations[0].args
    naming = _Naming(statement)
    numbers = {symbol.name: symbol for symbol in naming.defined if not symbol.arguments}
    if not of and value.op == "symbol" and not value.args and "r" in numbers:
        of = "r"
    if of and of not in numbers:
        raise BadQuestion(f"{entry.id} defines no number {of}")
    value = naming(numbers[of]() if of else value)
    declared = statement_lines(Statement(statement.declarations, (), ()))
    conditions, assumed = [], [line for line in declared if line.startswith(_HYPOTHESES)]
    for part in (part for hypothesis in statement.hypotheses for part in _parts(hypothesis)):
        if part.op in RELATIONS and all(not s.is_random for s in part.symbols):
            conditions.append(naming(part))
        else:
            assumed.append(to_text(part))
    conditions += naming.limits
    names = value.symbols.union(*(condition.symbols for condition in conditions))
    shown = relations[0] if of else bounded
    return Formula(shown, of, value, tuple(conditions), tuple(assumed), names)
