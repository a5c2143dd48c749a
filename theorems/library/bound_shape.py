"""Which term of a statement is its bound. `entry.bound` and the calculator both ask here."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from theorems.terms.binding import apply, fresh
from theorems.terms.formulas import contains
from theorems.terms.functions import functions
from theorems.terms.statement import Define, Statement
from theorems.terms.term import (
    ONE,
    OUTCOMES,
    REALS,
    ZERO,
    Symbol,
    Term,
    element_sort,
    is_finiteness,
)

_ARITHMETIC = {"number", "add", "mul", *functions()}
_BELOW, _ABOVE = ("le", "lt"), ("ge", "gt")


class NoBound(AttributeError):
    """The statement is no inequality between two sides."""


@dataclass(frozen=True)
class Bound:
    """`value` bounds `bounded`, under the statement's hypotheses and `conditions`.

    If it is a radius, `bounded` is the whole relation in whose event it stands.
    """

    bounded: Term
    value: Term
    conditions: tuple[Term, ...] = ()
    is_upper: bool = True
    is_radius: bool = False


def bound_in(statement: Statement, name: str) -> Bound:
    """That of the first conclusion `a <= b`, or else of the first conclusion."""
    shapes, conclusions = _Shapes(statement), statement.conclusions
    for conclusion in (*(c for c in conclusions if c.op in _BELOW), *conclusions[:1]):
        for found in shapes.bounds(conclusion):
            return found
    raise NoBound(f"{name} states no bound: it does not conclude that one side is at most another")


class _Shapes:
    def __init__(self, statement: Statement):
        self.statement = statement
        self.defined = {d.symbol: d.value for d in statement.declarations if type(d) is Define}
        self.taken = {symbol.name for symbol in (*statement.symbols, *self.defined)}

    def head(self, term: Term) -> Term:
        """With the definition at its top unfolded."""
        while term.op == "symbol" and term.data in self.defined:
            term = apply(self.defined[term.data], *term.args)
        return term

    def opened(self, universal: Term) -> tuple[Term, Term]:
        """A free name for the variable of a `forall`, and the body with that name."""
        domain, body = universal.args
        symbol = fresh(body.hint, element_sort(domain), universal, taken=self.taken)
        return symbol(), apply(body, symbol())

    def bounds(self, condition: Term) -> Iterator[Bound]:
        match condition:
            case Term("forall", (domain, _)):
                variable, body = self.opened(condition)
                inside = () if domain in (REALS, OUTCOMES) else (contains(domain, variable),)
                yield from (_under(inside, found) for found in self.bounds(body))
            case Term("implies", (premise, body)):
                yield from (_under((premise,), found) for found in self.bounds(body))
            case Term("and", parts):
                yield from (found for part in parts for found in self.bounds(part))
            case Term(op, (left, right)) if op in _BELOW + _ABOVE and not is_finiteness(condition):
                is_upper = op in _BELOW
                if self.head(right).op == "P" and not self.has_probability(left):
                    left, right, is_upper = right, left, not is_upper
                if self.head(left).op == "P":
                    yield self.of_probability(condition, Bound(left, right, is_upper=is_upper))
                elif op in _BELOW or right.symbols:
                    yield Bound(left, right, is_upper=is_upper)

    def has_probability(self, term: Term) -> bool:
        return any(part.op == "P" for part in self.statement.unfold(term).subterms())

    def of_probability(self, relation: Term, bound: Bound) -> Bound:
        """The radius in the event if the other side is only a level, and else the tail bound."""
        chance = self.head(bound.bounded)
        event = chance.args[0]
        match self.head(bound.value):
            case Term("add", (one, Term("neg", (rest,)))) if (
                one == ONE and not bound.is_upper and self.head(rest).op not in ("E", "P")
            ):
                event = event.with_args((Term("not", event.args),))
                bound = Bound(chance.with_args((event, *chance.args[1:])), rest)
        level = self.statement.unfold(bound.value)
        if bound.is_upper and _is_level(level):
            radius = self.radius(self.opened(Term("forall", (OUTCOMES, event)))[1], level.symbols)
            if radius is not None and not _is_level(self.statement.unfold(radius)):
                return Bound(relation, radius, is_radius=True)
        return bound

    def radius(self, event: Term, level: frozenset[Symbol], holds: bool = True) -> Term | None:
        """In the rare event `deviation > center + radius`."""
        match event:
            case Term("not", (inside,)):
                return self.radius(inside, level, not holds)
            case Term("forall"):
                return self.radius(self.opened(event)[1], level, holds)
            case Term("and" | "or", parts):
                radii = {self.radius(part, level, holds) for part in parts}
                return radii.pop() if len(radii) == 1 else None
            case Term(op, sides) if op in _BELOW + _ABOVE:
                small, large = sides if (op in _BELOW) == holds else reversed(sides)
                # A formula beside the deviation, or one that a radius is taken from, is a center.
                is_threshold = self.depends(small, level) and _is_random(large)
                above = self.margin(small, level, True, (True, False) if is_threshold else (True,))
                below = self.margin(large, level, False, (True,) * self.depends(large, level))
                radius = _total([above, below])
                # In `X <= delta^2`, nothing is taken from a center.
                is_radius = above is not None or (below is not None and below.op != "neg")
                if is_radius and radius is not None and (not level or self.depends(radius, level)):
                    return radius
                return self.least(small, level)
        return None

    def margin(
        self, term: Term, level: frozenset[Symbol], adds: bool, counted: tuple[bool, ...]
    ) -> Term | None:
        """The summands of the radius, each negated unless it `adds` to it.

        They are those that depend on the level, and the formulas whose `adds` is among `counted`.
        One that stands alone, as a mean, is a center.
        """
        match head := self.head(term):
            case Term("add", parts):
                kept = [self.margin(part, level, adds, counted) for part in parts]
                return term if kept == list(parts) else _total(kept)
            case Term("neg", (part,)):
                return self.margin(part, level, not adds, counted)
        is_formula = adds in counted and head.op in _ARITHMETIC and not _is_random(term)
        if term == ZERO or not (is_formula or self.depends(term, level)):
            return None
        return term if adds else -term

    def depends(self, term: Term, level: frozenset[Symbol]) -> bool:
        """Through arithmetic alone: a learner that is told the level is no part of the radius."""
        head = self.head(term)
        if head.op == "symbol":
            return head.data in level
        return head.op in _ARITHMETIC and any(self.depends(arg, level) for arg in head.args)

    def least(self, threshold: Term, level: frozenset[Symbol]) -> Term | None:
        """The formula that a hypothesis such as `eps >= sqrt(log(2/delta)/n)` gives it."""
        for hypothesis in self.statement.hypotheses:
            if hypothesis.op in ("eq", *_BELOW, *_ABOVE):
                name, value = hypothesis.args[:: -1 if hypothesis.op in _BELOW else 1]
                if name == threshold and self.depends(value, level):
                    return value
        return None


def _under(conditions: tuple[Term, ...], bound: Bound) -> Bound:
    return replace(bound, conditions=(*conditions, *bound.conditions))


def _total(parts: list[Term | None]) -> Term | None:
    kept = [part for part in parts if part is not None and part != ZERO]
    return sum(kept[1:], kept[0]) if kept else None


def _is_random(term: Term) -> bool:
    return any(symbol.sort == "outcome" for symbol in term.symbols)


def _is_level(term: Term) -> bool:
    """A number, or a multiple of one name."""
    match term:
        case Term("mul", parts) if sum(bool(part.symbols) for part in parts) == 1:
            return all(map(_is_level, parts))
        case Term("neg", (part,)):
            return _is_level(part)
        case Term("div", (above, below)) if not below.symbols:
            return _is_level(above)
    return not term.symbols or (term.op == "symbol" and not term.args)
