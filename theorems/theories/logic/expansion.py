"""What a condition says in a world, as a formula about numbers alone.

Sums, means and all else that is finite are written out, and what ranges over an infinite set
stays. The result is true, false or undefined as the condition is.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from fractions import Fraction
from functools import partial, reduce
from itertools import islice
from operator import add

from flint import fmpq

from theorems.evaluation import sets
from theorems.evaluation.exact import Evaluator
from theorems.evaluation.shapes import Scope, only_looked_up, remembered
from theorems.evaluation.space import Outcome
from theorems.evaluation.world import Family, Point, Table
from theorems.numbers import Undecided, Undefined, fraction
from theorems.terms.binding import apply, bind, shift
from theorems.terms.formulas import both, either, eq, implies
from theorems.terms.functions import functions
from theorems.terms.term import (
    FALSE,
    OUTCOMES,
    RELATIONS,
    TRUE,
    Sort,
    Symbol,
    Term,
    element_sort,
    is_evaluation,
    is_finiteness,
    is_infinite,
    make,
    number,
)
from theorems.theories.probability.symmetry import same_at_every_index
from theorems.theories.sums.written_out import JOINS

_LINES = ("reals", "integers", "onward", "interval")
_POINTWISE = {"add", "mul", "not", "indicator", *RELATIONS}
_VARIABLE, _PART_COST = "?", 6
_Lines = dict[Symbol, Term]


def _is_endless(domain: Term) -> bool:
    if domain.op in ("filter", "sequences"):
        return _is_endless(domain.args[domain.op == "sequences"])
    return domain.op in _LINES


def ranges_endlessly(term: Term) -> bool:
    return term.op in ("forall", "sup", "inf", "diff") and _is_endless(term.args[0])


@remembered
def is_unbounded(term: Term) -> bool:
    """Whether it ranges over an infinite set, in a way that no finite table settles."""
    if ranges_endlessly(term):
        is_settled = term.args[0].op in _LINES[:3] and only_looked_up(term.args[1].args[0], 0)
        return not is_settled or any(map(is_unbounded, term.args))
    return any(map(is_unbounded, term.args))


class Expansion:
    """A search may ask that the numbers and table entries of some names be left as `unknowns`."""

    def __init__(self, evaluator: Evaluator, left_open: Collection[str] = ()):
        self.evaluator, self.left_open = evaluator, left_open
        self.unknowns: dict[Symbol, tuple[str, Point]] = {}

    def of(self, condition: Term) -> Term:
        """Raises Undecided if it cannot be written out."""
        try:
            return self._term(condition, ())
        except Undefined as error:
            raise Undecided(str(error)) from None

    def _term(self, term: Term, scope: Scope) -> Term:
        self.evaluator.spend(_PART_COST)
        if term.op == "number" or is_infinite(term):
            return term
        if _has_variable(term) or is_unbounded(term):
            return self._by_parts(term, scope)
        if any(symbol.name in self.left_open for symbol in term.symbols):
            with suppress(Undecided):
                return self._by_parts(term, scope)
        is_named = term.op == "symbol" and term.data.sort == Sort.CONDITION
        if is_named or term.op in self.evaluator.of_conditions:
            return TRUE if self.evaluator.decided(term, scope) else FALSE
        value = self.evaluator.real(term, scope)
        return number(fraction(value)) if isinstance(value, fmpq) else self._by_parts(term, scope)

    def _by_parts(self, term: Term, scope: Scope) -> Term:
        match term:
            case Term("symbol"):
                return self._symbol(term, scope)
            case Term("and" | "or" as op, parts):
                return _connected(op, (self._term(part, scope) for part in parts))
            case Term("implies", (premise, consequence)):
                given = self._term(premise, scope)
                return TRUE if given == FALSE else implies(given, self._term(consequence, scope))
            case Term("if", (test, *branches)):
                if (given := self._term(test, scope)) in (TRUE, FALSE):
                    return self._term(branches[given == FALSE], scope)
                return make("if", given, *(self._term(branch, scope) for branch in branches))
            case Term("lt", (value, _)) if is_finiteness(term):  # finite laws have finite means
                return term.with_args((self._term(value, scope), term.args[1]))
            case Term("entry") if (entry := self._entry(term, scope)).op == "symbol":
                return entry
            case Term("Var", (function, *given)):
                centered = (function.args[0] - shift(make("E", *term.args), 1)) ** 2
                return self._term(make("E", function.with_args((centered,)), *given), scope)
            case Term("E" | "P"):
                return self._mean(term, scope)
            case _ if ranges_endlessly(term):
                return self._over_a_line(term, scope)
            case Term(op) if op in JOINS:
                return self._written_out(term, scope)
            case Term("add" | "mul", (only,)):
                return self._term(only, scope)
            case Term(op, args) if op in _POINTWISE or op in functions():
                return term.with_args(tuple(self._term(arg, scope) for arg in args))
        raise Undecided(f"`{term.op}` cannot be written out")

    def _symbol(self, term: Term, scope: Scope) -> Term:
        symbol, args = term.data, term.args
        if symbol.name[0] == _VARIABLE:
            return term
        if symbol.is_random or Sort.VECTOR in symbol.arguments or symbol.sort == Sort.CONDITION:
            raise Undecided(f"{symbol.name} is read at a variable")
        at = [self._term(arg, scope) for arg in args]
        if symbol.name in self.left_open and all(arg.op == "number" for arg in at):
            point = tuple(arg.data for arg in at)
            unknown = Symbol(f"{symbol.name}{list(map(str, point))}")
            self.unknowns[unknown] = symbol.name, point
            return unknown()
        if not args:
            return self.evaluator.given(symbol.name, Term)
        if not is_evaluation(symbol):
            return self._by_cases(self.evaluator.given(symbol.name, Table), at)
        if at[0].op != "number":
            raise Undecided("a member depends on a variable")
        family, row = self.evaluator.row_of(self.evaluator.real(at[0]))
        if type(family) is not Family:
            raise Undecided("this class is no table")
        entries = dict(zip(family.points, family.rows[row], strict=False))
        return self._by_cases(Table(entries, family.rows[row][0]), at[1:])

    def _by_cases(self, table: Table, at: list[Term]) -> Term:
        self.evaluator.spend(len(table.entries) * _PART_COST)
        found = number(table.default)
        for point, value in table.entries.items():
            if value != table.default and len(point) == len(at):
                found = make("if", both(*map(eq, at, point)), value, found)
        # Each argument needs a value.
        return make("add", found, *(0 * arg for arg in at))

    def _mean(self, term: Term, scope: Scope) -> Term:
        evaluator, (function, *given) = self.evaluator, term.args
        body = make("indicator", *function.args) if term.op == "P" else function.args[0]
        sources = _fixed(given[0]).args[0].args if given else ()

        def read(outcome: Outcome) -> list[tuple[fmpq, ...]]:
            return [evaluator.vector(source, (outcome, *scope)) for source in sources]

        def value(outcome: Outcome) -> Term | None:
            return self._term(body, (outcome, *scope)) if read(outcome) == known else None

        known = read(scope[given[1].data]) if given else []
        law: dict[Term, Fraction] = defaultdict(Fraction)
        for weight, found in evaluator.space.enumerate(value):
            if found is not None:
                law[found] += fraction(weight)
        total = sum(law.values())
        return reduce(add, (weight / total * found for found, weight in law.items()))

    def _written_out(self, term: Term, scope: Scope) -> Term:
        evaluator, domain, body = self.evaluator, _fixed(term.args[0]), term.args[1].args[0]
        if domain == OUTCOMES:
            law = evaluator.space.enumerate(lambda outcome: self._term(body, (outcome, *scope)))
            return _connected("and", (found for _, found in law))
        elements: Iterable[fmpq] = sets.elements(evaluator, domain, scope)
        if term.op == "forall" and same_at_every_index(evaluator, domain, body):
            elements = islice(elements, 1)
        parts = (self._term(body, (element, *scope)) for element in elements)
        if term.op == "forall":
            return _connected("and", parts)
        if not (found := list(parts)):
            if term.op not in ("sum", "prod"):
                raise Undecided("an empty range has no extreme")
            return number(int(term.op == "prod"))
        return reduce(partial(make, JOINS[term.op]), found)

    def _entry(self, term: Term, scope: Scope) -> Term:
        """Of a sequence of variables, or of such sequences. Any other term is left as it is."""
        if term.op == "entry" and (whole := self._entry(term.args[0], scope)).op == "tuple":
            place = self._term(term.args[1], scope)
            if place.op == "number" and place.data - whole.data in range(len(whole.args)):
                return whole.args[int(place.data - whole.data)]
        return term

    def _element(self, domain: Term, stem: str, scope: Scope) -> tuple[Term, _Lines, Term]:
        """Any element of a set, the line of each of its variables, and what they must meet.

        A sequence, such as the coordinates of a vector in a ball, has variables for each entry.
        """
        if domain.op == "filter":
            element, lines, inside = self._element(domain.args[0], stem, scope)
            return element, lines, both(self._term(apply(domain.args[1], element), scope), inside)
        if domain.op == "sequences" and domain.args[0].op == "range":
            indices = self.evaluator.integers(_fixed(domain.args[0]), scope)
            self.evaluator.spend(len(indices) * _PART_COST)
            # Even a sequence with no entries needs a set of values that is defined.
            names = [f"{stem}.{k}" for k in range(max(1, len(indices)))]
            parts = [self._element(domain.args[1], name, scope) for name in names][: len(indices)]
            element = Term("tuple", tuple(entry for entry, _, _ in parts), indices.start)
            lines = {variable: line for _, own, _ in parts for variable, line in own.items()}
            return element, lines, both(*(inside for _, _, inside in parts))
        if domain.op not in _LINES:
            raise Undecided("this set cannot be written out")
        variable = Symbol(stem, element_sort(domain))
        line = domain.with_args(tuple(self._term(end, scope) for end in domain.args))
        return variable(), {variable: line}, TRUE

    def _over_a_line(self, term: Term, scope: Scope) -> Term:
        """An extreme over several lines is one over each in turn."""
        domain, function, *at = term.args
        element, lines, inside = self._element(domain, f"{_fresh_stem(term)}.0", scope)
        is_product = len(lines) > 1 and inside == TRUE and term.op != "diff"
        if not (term.op == "forall" or len(lines) == 1 or is_product):
            raise Undecided("this set cannot be written out")
        body = self._term(apply(function, element), scope)
        if term.op == "forall":
            body = implies(inside, body)
        at = [self._term(point, scope) for point in at]  # that of a derivative
        for variable, line in reversed(lines.items()):
            if term.op != "forall" and inside != TRUE:
                line = make("filter", line, bind(variable, inside, function.hint))
            body = make(term.op, line, bind(variable, body, function.hint), *at)
        return body


def _has_variable(term: Term) -> bool:
    return any(symbol.name[0] == _VARIABLE for symbol in term.symbols)


def _fixed(term: Term) -> Term:
    if _has_variable(term):
        raise Undecided("a set depends on a variable")
    return term


def _fresh_stem(term: Term) -> str:
    """It is longer than the name of each variable that is free in `term`."""
    taken = [s.name.partition(".")[0] for s in term.symbols if s.name[0] == _VARIABLE]
    return max(taken, key=len, default="") + _VARIABLE


def _connected(op: str, parts: Iterable[Term]) -> Term:
    """The parts after one that decides it are not looked at."""
    join, deciding = (both, FALSE) if op == "and" else (either, TRUE)
    found = []
    for part in parts:
        if part == deciding:
            return part
        found.append(part)
    return join(*found)
