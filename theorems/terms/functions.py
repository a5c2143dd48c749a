"""The operators that are functions of numbers, and the terms that are integers."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from theorems.terms.operators import operators
from theorems.terms.term import TRUE, Sort, Term, make

if TYPE_CHECKING:
    from flint import arb, fmpq

    from theorems.numbers import Real


@dataclass(frozen=True)
class Smooth:
    """A function of one number that the mean value theorem applies to. The kernel trusts this."""

    continuous: Callable[[Term], Term]  # it is so on the set where this condition holds
    differentiable: Callable[[Term], Term]  # an open set
    derivative: Callable[[Term], Term]


@dataclass(frozen=True)
class Computation:
    """A function of numbers, in each kind of number."""

    exact: Callable[..., Real]  # trusted; raises Undefined outside the domain, or Undecided
    floating: Callable[..., float]
    precise: Callable[..., arb]  # many digits, but no bound: it may branch on a midpoint
    # Takes numpy, then for each argument its values and their errors. Returns such a pair.
    arrays: Callable[..., tuple[Any, Any]]


@dataclass(frozen=True)
class Fold:
    """How any number of values are made one, as in a sum."""

    join: Computation  # of two
    unit: fmpq | None  # what none of them give, if that is defined
    repeated: Callable[[Real, Real], Real]  # what a value gives, taken so many times


@dataclass(frozen=True)
class Function(Computation):
    """An operator's computation, and what the kernel and the searches know of it."""

    domain: Callable[..., Term]  # trusted
    smooth: Smooth | None
    # Pairs of terms at whose meeting it may jump, bend, or lose its value.
    edges: Callable[..., Sequence[tuple[Term, Term]]]
    inverses: Callable[[Term], Sequence[Term]]  # arguments at which it may have a given value
    tex_names: tuple[str, ...]  # the words that LaTeX applies to an operand, as in \ln x


@cache
def functions() -> Mapping[str, Function]:
    return {name: operator.function for name, operator in operators().items() if operator.function}


def lacks_value(term: Term) -> Term | None:
    """A function in `term` whose shape does not show that it has a value."""
    for part in term.subterms():
        is_fraction = part.op == "div" and part.args[1].op == "number" and part.args[1].data
        function = None if is_fraction else functions().get(part.op)
        if function and function.domain(*part.args) != TRUE:
            return part
    return None


def whole(term: Term) -> Term:
    """The condition that `term` is an integer."""
    return TRUE if is_integer(term) else make("eq", make("floor", term), term)


@lru_cache(maxsize=4096)
def is_integer(term: Term) -> bool:
    """Whether the shape of `term` makes it an integer. A loose variable is not known to be one."""
    if term.op == "number":
        return bool(term.data.denominator == 1)
    if term.op == "symbol":
        return bool(term.data.sort == Sort.INTEGER)
    operator = operators().get(term.op)
    return operator is not None and operator.is_integer(term)
