"""The one walk from a term to its value.

An operator's `value` is written once, with the methods of `Walk`. A subclass gives those methods
for one kind of number N and of truth T.
"""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Generic, TypeVar

from theorems.evaluation.shapes import Scope
from theorems.terms.functions import Computation, Fold
from theorems.terms.operators import giving
from theorems.terms.recurrences import Parts
from theorems.terms.term import Sort, Term

N = TypeVar("N")
T = TypeVar("T")


class Walk(Generic[N, T]):
    of_numbers: Mapping[str, Callable[..., N]]
    of_conditions: Mapping[str, Callable[..., T]]
    of_numbers, of_conditions = (
        {op.name: op.value for op in giving(sort)} for sort in (Sort.REAL, Sort.CONDITION)
    )
    known: dict[Term, N]

    def real(self, term: Term, scope: Scope = ()) -> N:
        if term.loose:
            return self._real(term, scope)
        value = self.known.get(term)
        if value is None:
            value = self.known[term] = self._real(term, ())
        return value

    def reals(self, terms: Iterable[Term], scope: Scope) -> list[N]:
        return [self.real(term, scope) for term in terms]

    def _real(self, term: Term, scope: Scope) -> N:
        self.step()
        op = term.op
        if op in self.of_numbers:
            return self.of_numbers[op](self, term, scope)
        if op == "bound":
            return self.bound(term, scope)
        if op == "number":
            return self.number(term.data)
        return self.symbol(term, scope) if op == "symbol" else self.no_value(term)

    def truth(self, term: Term, scope: Scope = ()) -> T:
        if term.op not in self.of_conditions:
            raise TypeError(f"{term.op} is not a condition")
        return self.of_conditions[term.op](self, term, scope)

    def step(self) -> None:
        """Called for each number that is computed, so that a kind can limit its work."""

    # Every kind has these four.

    def no_value(self, term: Term) -> N:
        """For what this kind cannot compute."""
        raise NotImplementedError

    def number(self, value: Fraction) -> N:
        raise NotImplementedError

    def applied(self, function: Computation, term: Term, scope: Scope) -> N:
        """The function at the arguments of `term`."""
        raise NotImplementedError

    def joined(self, fold: Fold, values: list[N]) -> N:
        raise NotImplementedError

    # A kind may do without these.

    def bound(self, term: Term, scope: Scope) -> N:
        return self.no_value(term)

    def symbol(self, term: Term, scope: Scope) -> N:
        return self.no_value(term)

    def folded(self, fold: Fold, term: Term, scope: Scope) -> N:
        """The values of a binder's body over its set, joined."""
        return self.no_value(term)

    def iterated(self, parts: Parts, scope: Scope) -> N:
        """An entry of a recurrence."""
        return self.no_value(parts.term)

    def choice(self, condition: Term, yes: Term, no: Term, scope: Scope) -> N:
        """Only the branch that is taken needs a value."""
        return self.no_value(condition)

    # A kind that has conditions has these five, in strong Kleene logic.

    def relation(self, term: Term, scope: Scope) -> T:
        raise NotImplementedError

    def every(self, truths: Iterable[T]) -> T:
        raise NotImplementedError

    def negation(self, truth: T) -> T:
        raise NotImplementedError

    def assumed(self, truth: T) -> T:
        """As for a hypothesis, what is undefined is false."""
        raise NotImplementedError

    def for_all(self, term: Term, scope: Scope) -> T:
        """The truth of a `forall`."""
        raise NotImplementedError
