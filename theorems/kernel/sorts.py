"""Well-formed terms. Every term of a proof passes through here."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from theorems.terms.formulas import PRIVATE, Refused, require
from theorems.terms.operators import Operator, operators
from theorems.terms.term import OUTCOMES, Sort, Symbol, Term

_DATA = {"number": Fraction, "bound": int, "symbol": Symbol, "lambda": type(None)}


def operator_of(term: Term) -> Operator:
    operator = operators().get(term.op)
    if operator is None:
        raise Refused(f"`{term.op}` is not an operator")
    return operator


def _plain(sort: Sort) -> Sort:
    return Sort.REAL if sort == Sort.INTEGER else sort


class Sorts(NamedTuple):
    """What an operator's signature may ask about its arguments, under the binders of `scope`."""

    sorter: Sorter
    scope: tuple[Sort, ...]

    def of(self, term: Term) -> Sort:
        return self.sorter.sort(term, self.scope)

    def are(self, terms: tuple[Term, ...], *sorts: Sort) -> bool:
        """The outcomes are never an argument here, since every other set has reals for members."""
        found = [self.sorter.sort(term, self.scope) for term in terms]
        return found == [*map(_plain, sorts)] and not (Sort.SET in found and OUTCOMES in terms)

    def of_body(self, function: Term, *variables: Sort) -> Sort:
        return self.sorter.result(function, variables, self.scope)

    def under(self, variable: Sort) -> Sorts:
        return Sorts(self.sorter, (variable, *self.scope))


class Sorter:
    def __init__(self) -> None:
        self.closed: dict[Term, Sort] = {}
        self._admitted: dict[int, Term] = {}

    def admit(self, term: Term) -> None:
        """Raises Refused unless `term` is closed, has only the data it should, and no private name.

        This looks at every object, since 3, 3.0 and Fraction(3) are equal but divide differently.
        """
        require(not term.loose, "a bound variable has escaped its binder")
        pending = [term]
        while pending:
            node = pending.pop()
            if id(node) not in self._admitted:
                self._admitted[id(node)] = node
                data = _DATA.get(node.op) or operator_of(node).signature.data
                require(type(node.data) is data, "a term has stray data")
                if node.op == "symbol":
                    require(not node.data.name.startswith(PRIVATE), "a reserved name")
                pending += node.args

    def sort(self, term: Term, scope: tuple[Sort, ...] = ()) -> Sort:
        """Raises Refused unless `term` is well formed, given the sorts of its loose variables."""
        if term.loose:
            require(term.loose <= len(scope), "a bound variable has escaped its binder")
            return self._sort(term, scope)
        if term not in self.closed:
            self.closed[term] = self._sort(term, ())
        return self.closed[term]

    def result(self, function: Term, arguments: tuple[Sort, ...], scope: tuple[Sort, ...]) -> Sort:
        for sort in arguments:
            require(function.op == "lambda" and len(function.args) == 1, "expected a function")
            function, scope = function.args[0], (_plain(sort), *scope)
        return self.sort(function, scope)

    def _sort(self, term: Term, scope: tuple[Sort, ...]) -> Sort:
        sorts = Sorts(self, scope)
        if term.op not in _DATA:
            signature = operator_of(term).signature
            if type(term.data) is signature.data and signature.accepts(sorts, term):
                return signature.result
        match term:
            case Term("number", (), Fraction()):
                return Sort.REAL
            case Term("bound", (), int(index)) if index >= 0:
                return scope[index]
            case Term("symbol", args, Symbol(_, sort, arguments)) if sorts.are(args, *arguments):
                return _plain(sort)
        raise Refused(f"an ill-formed `{term.op}` term")
