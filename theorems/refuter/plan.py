"""What a statement's declarations and hypotheses ask of a world."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from theorems.refuter.spans import Span
from theorems.terms.operators import operators
from theorems.terms.statement import Class, Learner, Random, Statement
from theorems.terms.term import (
    OUTCOMES,
    REALS,
    RELATIONS,
    Sort,
    Symbol,
    Term,
    is_evaluation,
    is_finiteness,
)

# Up to this size, a sequence of variables may be given one by one.
LISTED = 6
_MIRRORED = {"ge": "le", "gt": "lt"}


@dataclass(frozen=True)
class Clause:
    """`condition` for all values of binders over `domains`, outermost first."""

    domains: tuple[Term, ...]
    condition: Term

    @property
    def symbols(self) -> frozenset[Symbol]:
        return self.condition.symbols.union(*[domain.symbols for domain in self.domains])

    @property
    def whole(self) -> Term:
        term = self.condition
        for domain in reversed(self.domains):
            term = Term("forall", (domain, Term("lambda", (term,))))
        return term


def clauses(term: Term, domains: tuple[Term, ...] = ()) -> Iterator[Clause]:
    """Split conjunctions, and turn every inequality to face one way."""
    if term.op == "and":
        for part in term.args:
            yield from clauses(part, domains)
    elif term.op == "forall":
        yield from clauses(term.args[1].args[0], (*domains, term.args[0]))
    elif term.op in _MIRRORED:
        yield Clause(domains, Term(_MIRRORED[term.op], term.args[::-1]))
    elif not is_finiteness(term):
        yield Clause(domains, term)


def scoped(term: Term, domains: tuple[Term, ...] = ()) -> Iterator[tuple[Term, tuple[Term, ...]]]:
    """Each subterm, innermost first, with the domains of the binders around it."""
    for arg in term.args:
        if arg.op != "lambda":
            yield from scoped(arg, domains)
            continue
        binds = term.op in operators() and operators()[term.op].signature.binds
        yield from scoped(arg.args[0], (*domains, binds(term) if binds else REALS))
    yield term, domains


def constant(term: Term) -> Fraction | None:
    if term.op == "number":
        return Fraction(term.data)
    if term.op not in ("neg", "div"):
        return None
    match [constant(arg) for arg in term.args]:
        case [Fraction() as value]:
            return -value
        case [Fraction() as top, Fraction() as bottom] if bottom:
            return top / bottom
    return None


class Plan:
    """The names of a statement by kind, and its hypotheses as spans and other clauses."""

    def __init__(self, statement: Statement):
        self.statement = plain = statement.unfolded
        self.lines = [line for line in plain.declarations if isinstance(line, Random)]
        self.classes = [line.symbol for line in plain.declarations if isinstance(line, Class)]
        self.learners = [line for line in plain.declarations if isinstance(line, Learner)]
        learned = {learner.symbol for learner in self.learners}
        symbols = sorted(statement.symbols - learned - set(self.classes))
        self.sets = [s for s in symbols if s.sort in (Sort.SET, Sort.CONDITION)]  # and conditions
        symbols = [symbol for symbol in symbols if symbol not in self.sets]
        self.numbers = [symbol for symbol in symbols if not symbol.arguments]
        self.tables = [
            s for s in symbols if s.arguments and not s.is_random and not is_evaluation(s)
        ]
        self.sequences = [s for s in self.tables if s.arguments == (Sort.INTEGER,)]
        terms = (*plain.hypotheses, *plain.conclusions)
        everything = list(dict.fromkeys(pair for term in terms for pair in scoped(term)))
        self.lookups = [(t, d) for t, d in everything if t.op == "symbol" and t.data in self.tables]
        self.evaluations = [
            (t, d) for t, d in everything if t.op == "symbol" and is_evaluation(t.data)
        ]
        # The random variables that serve as points of a class.
        self.points = {
            arg.data.name
            for term, _ in self.evaluations
            for arg in term.args[1:]
            if arg.op == "symbol" and arg.data.is_random
        }
        ranges = [group.indices for group in plain.groups() if group.indices is not None]
        ranges += [term for term, _ in everything if term.op == "range" and self.tables]
        self.sizes = frozenset(self.numbers) & {s for term in ranges for s in term.symbols}
        self.spans: dict[str, Span] = defaultdict(Span)
        self.clauses: list[Clause] = []
        for clause in (clause for term in plain.hypotheses for clause in clauses(term)):
            if not self._narrows(clause) and clause.symbols.isdisjoint(learned):
                self.clauses.append(clause)
        for line in self.lines:
            for symbol in (symbol for group in line.groups for symbol in group.symbols):
                for twin in self.twins(symbol.name):
                    self.spans[symbol.name] &= self.spans[twin]
        # Comparisons whose probability a conclusion speaks of.
        self.events = list(
            dict.fromkeys(
                (term, domains)
                for conclusion in plain.conclusions
                for term, domains in scoped(conclusion)
                if term.op in RELATIONS
                and not is_finiteness(term)
                and OUTCOMES in domains
                and term.loose
            )
        )

    def twins(self, name: str) -> list[str]:
        """The names that an `iid` line gives the same law as `name`, itself included."""
        for line in self.lines:
            for column in zip(*(group.symbols for group in line.groups), strict=False):
                if line.law == "iid" and name in (names := [symbol.name for symbol in column]):
                    return names
        return [name]

    def _owner(self, term: Term, domains: tuple[Term, ...]) -> str | None:
        """The name whose values, at large, a term stands for."""
        if term.op != "symbol" or any(not arg.loose for arg in term.args):
            return None
        if not is_evaluation(term.data):
            return str(term.data.name)
        member = term.args[0]
        domain = domains[-1 - member.data] if member.op == "bound" else member
        return domain.data.name if domain.data in self.classes else None

    def _narrows(self, clause: Clause) -> bool:
        """Record the clause if it bounds one name by constants."""
        found = _span(clause.condition)
        name = found and self._owner(found[0], clause.domains)
        if found is None or name is None:
            return False
        self.spans[name] &= found[1]
        return True


def _span(condition: Term) -> tuple[Term, Span] | None:
    if condition.op == "or":
        parts = [found for found in map(_span, condition.args) if found and found[1].only]
        if len(parts) < len(condition.args) or len({term for term, _ in parts}) != 1:
            return None
        return parts[0][0], Span(only=tuple(sorted(v for _, span in parts for v in span.only)))
    if condition.op not in ("le", "lt", "eq", "ne"):
        return None
    left, right = condition.args
    low, high = constant(left), constant(right)
    term, value = (left, high) if low is None else (right, low)
    if value is None:
        return None
    is_square = term.op == "pow" and constant(term.args[1]) == 2
    if condition.op == "eq" and (term.op == "abs" or (is_square and value == 1)):
        return term.args[0], Span(only=(-value, value))
    if condition.op in ("eq", "ne"):
        equal = condition.op == "eq"
        return term, Span(only=(value,)) if equal else Span(excluded=frozenset({value}))
    ends = {value}
    if term.op == "abs" and low is None:
        term, low, ends = term.args[0], -value, {value, -value}
    return term, Span(low, high, frozenset(ends if condition.op == "lt" else ()))
