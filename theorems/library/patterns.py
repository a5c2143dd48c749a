"""The shapes of terms that algorithms compute, under any names and in their usual spellings."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations
from typing import NamedTuple

from theorems.evaluation.shapes import is_read
from theorems.library.outputs import Computation, Finder, Place, Unsuited
from theorems.notation import read_block
from theorems.numbers import Real
from theorems.terms.binding import shift
from theorems.terms.term import ONE, Term, make

Matched = dict[str, Term]
_COMMUTATIVE = ("add", "mul", "max", "min")


@cache
def pattern(text: str) -> Term:
    """A term of the notation without binders, whose names stand for any terms."""
    return read_block(f"theorem t\n  claim {text} == 0").statement.conclusions[0].args[0]


def match(term: Term, *spellings: str) -> Matched | None:
    """What the names stand for in the first spelling that fits."""
    return next((m for text in spellings for m in _matches([pattern(text)], [term], {})), None)


def _matches(patterns: Sequence[Term], terms: Sequence[Term], known: Matched) -> Iterator[Matched]:
    if not patterns:
        yield known
        return
    (first, *others), (term, *rest) = patterns, terms
    if first.op == "symbol":
        if known.get(first.data.name, term) == term:
            yield from _matches(others, rest, {**known, first.data.name: term})
        return
    if first.op == "neg" and term.op == "mul" and term.args[0].op == "neg":
        term = -(term.args[0].args[0] * term.args[1])
    if (first.op, first.data, len(first.args)) == (term.op, term.data, len(term.args)):
        for args in permutations(term.args) if term.op in _COMMUTATIVE else [term.args]:
            yield from _matches([*first.args, *others], [*args, *rest], known)


def formula(names: str, *spellings: str, floats_within: float | None = None) -> Finder:
    """For a function of the numbers `names`, which it gets exactly, or else as small floats."""

    def find(term: Term) -> Computation | None:
        if (found := match(term, *spellings)) is None:
            return None

        def compute(at: Place) -> Real:
            values = [at.number(found[name]) for name in names.split()]
            if floats_within is not None:
                if max(map(abs, values)) > floats_within:
                    raise Unsuited
                values = [float(value) for value in values]
            return at.output(at.check.call(*values), spellings[0])

        return compute

    return find


class Sum(NamedTuple):
    """`body` is under the index's lambda."""

    indices: Term
    body: Term


def as_sum(term: Term) -> Sum | None:
    is_sum = term.op == "sum" and term.args[0].op == "range"
    return Sum(term.args[0], term.args[1].args[0]) if is_sum else None


def over_size(term: Term) -> tuple[Term, Term] | None:
    """The t and the range 1..n of t/n."""
    found = match(term, "t/n", "(1/n)*t")
    return (found["t"], make("range", ONE, found["n"])) if found else None


def as_mean(term: Term) -> Sum | None:
    """The sum, if `term` divides it by the number of its terms, inside or outside."""
    if whole := as_sum(term):
        inner = over_size(whole.body)
        is_mean = inner and inner[1] == shift(whole.indices, 1)
        return Sum(whole.indices, inner[0]) if inner and is_mean else None
    outer = over_size(term)
    whole = outer and as_sum(outer[0])
    return whole if outer and whole and whole.indices == outer[1] else None


def draws_in(term: Term, depth: int = 0) -> Iterator[Term]:
    """The random variables that it reads, apart from those that it averages over."""
    if is_read(term) and term.args[-1].data >= depth:
        yield term
    for arg in term.args:
        yield from draws_in(arg, depth + (term.op == "lambda"))
