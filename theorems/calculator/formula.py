"""An entry's bound as a formula in plain numbers. Each mean, sum or count is one more number."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from theorems.library.bound_shape import Bound, NoBound, bound_in
from theorems.notation import NotationError, claim_text, read_block
from theorems.terms.binding import substitute, transform
from theorems.terms.functions import functions
from theorems.terms.statement import Define, Statement
from theorems.terms.term import CONNECTIVES, RELATIONS, Sort, Symbol, Term, conjunction, make
from theorems.terms.text import statement_lines, to_text

_PLAIN = {"number", "add", "mul", "maxtraces", *functions(), *RELATIONS, *CONNECTIVES}
_REPEATED = {"sum", "prod", "range", "lambda", "bound"}
# What each kind of quantity is at least.
_LEAST = {"card": 1, "growth": 1, "covering": 1, "vcdim": 0, "Var": 0, "P": 0}
# The declarations that say more than a name's kind.
_HYPOTHESES = ("independent", "iid", "ghost", "signs", "finite class", "learner")


class BadQuestion(ValueError):
    """The message says what to ask instead."""


@dataclass(frozen=True)
class Formula:
    """`value` is the bound, under the `conditions` on numbers and the `assumed` rest."""

    statement: Statement
    bound: Bound
    label: str
    value: Term
    conditions: tuple[Term, ...]
    assumed: tuple[str, ...]
    names: frozenset[Symbol]
    named: Mapping[Symbol, Term]  # the means, sums and counts among them

    def find(self, name: object) -> Symbol | None:
        """By its name, or by what it stands for in sympy."""
        spellings = {_squeezed(symbol.name): symbol for symbol in self.names}
        if not isinstance(name, str):
            spellings |= {_squeezed(str(self.in_sympy(symbol()))): symbol for symbol in self.named}
        return spellings.get(_squeezed(str(name)))

    def symbol(self, name: object) -> Symbol:
        if (found := self.find(name)) is None:
            listed = ", ".join(sorted(symbol.name for symbol in self.names))
            raise BadQuestion(f"this bound has no {name}: its names are {listed}")
        return found

    def number(self, value: object) -> Term:
        """A number, or an expression in the formula's names and in new ones."""
        if own := self.find(str(value)):
            return own()
        term = self._from_sympy(value) if hasattr(value, "free_symbols") else self._read(str(value))
        if not _is_plain(term):
            raise BadQuestion(f"{value} is not a number, or an expression in numbers")
        return substitute(term, {s: (self.find(s.name) or Symbol(s.name))() for s in term.symbols})

    def _read(self, text: str) -> Term:
        integers = [s.name for s in self.names if s.sort == Sort.INTEGER and s.name.isidentifier()]
        try:
            block = read_block(claim_text(f"0 <= ({' '.join(text.split())})", (), integers))
        except NotationError as error:
            raise BadQuestion(f"cannot read {text}: {error.message}") from None
        if len(block.steps) > 1:
            raise BadQuestion(f"{text} is not a number, or an expression in numbers")
        return block.statement.conclusions[0].args[1]

    def _from_sympy(self, value: Any) -> Term:
        from theorems.symbolic import SympyError, from_sympy

        try:
            term = from_sympy(value)
        except SympyError as error:
            raise BadQuestion(error) from None
        return transform(term, lambda part, _: None if part.op in _PLAIN else self._own(part))

    def _own(self, part: Term) -> Term:
        found = self.find(to_text(part))
        return found() if found else part

    def in_sympy(self, term: Term) -> Any:
        """In the symbols of `entry.bound`."""
        from theorems.symbolic import SympyView
        from theorems.symbolic.inert import simplified

        view = SympyView(self.statement, by_name=True)
        return simplified(view.expression(substitute(term, self.named)))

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
    """A finite sum or product of plain terms is plain too."""
    return all(
        t.op in _PLAIN | _REPEATED or (t.op == "symbol" and not t.args) for t in term.subterms()
    )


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
        self.unfold = statement.unfold
        self.limits: dict[Term, None] = {}
        self.named: dict[Symbol, Term] = {}

    def __call__(self, term: Term) -> Term:
        return transform(term, self.visit)

    def visit(self, node: Term, _: int) -> Term | None:
        if node.op == "symbol" and not node.args:
            value = self.defined.get(node.data)
            if value is not None and value.op not in _PLAIN:
                self.named[node.data] = node
            return self(value) if value is not None and value.op in _PLAIN else node
        if node.op in _PLAIN:
            return None
        if _is_plain(unfolded := self.unfold(node)):
            return unfolded
        sort = Sort.INTEGER if _LEAST.get(node.op) == 1 or node.op == "vcdim" else Sort.REAL
        name = Symbol(to_text(node), sort)()
        self.named[name.data] = node
        if node.op in _LEAST:
            self.limits[make("ge", name, _LEAST[node.op])] = None
        return name


def formula_of(statement: Statement, name: str, of: str = "") -> Formula:
    """The bound of the statement called `name`, or the number that it defines as `of`."""
    try:
        bound = bound_in(statement, name)
    except NoBound as error:
        raise BadQuestion(error) from None
    naming = _Naming(statement)
    numbers = {symbol.name: symbol for symbol in naming.defined if not symbol.arguments}
    if of and of not in numbers:
        raise BadQuestion(f"{name} defines no number {of}")
    label = of
    if of:
        sides = (bound.bounded, bound.value)
        relation = (
            bound.bounded if bound.is_radius else make("le" if bound.is_upper else "ge", *sides)
        )
        bound = Bound(relation, numbers[of](), bound.conditions)
    elif bound.is_radius:
        label = to_text(bound.value) if bound.value.symbols <= naming.defined.keys() else "radius"
    value = naming(bound.value)
    declared = statement_lines(Statement(statement.declarations, (), ()))
    conditions, assumed = [], [line for line in declared if line.startswith(_HYPOTHESES)]
    for part in _parts(conjunction(*statement.hypotheses, *bound.conditions)):
        if part.op in RELATIONS and all(not s.is_random for s in part.symbols):
            conditions.append(naming(part))
        else:
            assumed.append(to_text(part))
    conditions += naming.limits
    names = value.symbols.union(*(condition.symbols for condition in conditions))
    return Formula(
        statement, bound, label, value, tuple(conditions), tuple(assumed), names, naming.named
    )
