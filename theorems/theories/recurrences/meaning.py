"""What a recurrence means in the kernel's logic.

There it is a new function symbol, of which its two equations are assumed. Every term has a value
in that logic, so some function always meets them, and they say nothing of the other names.
"""

from __future__ import annotations

from functools import lru_cache, partial
from typing import TYPE_CHECKING

from theorems.terms.binding import apply, bind, fresh
from theorems.terms.formulas import (
    PRIVATE,
    both,
    contains,
    either,
    eq,
    every,
    integers,
    le,
    over,
    require,
    variable,
)
from theorems.terms.recurrences import SETS, Parts
from theorems.terms.term import INFINITY, INTEGERS, OUTCOMES, REALS, ZERO, Sort, Symbol, Term, make

if TYPE_CHECKING:
    from theorems.kernel.meaning import Meaning

_DOMAINS = {Sort.REAL: REALS, Sort.INTEGER: INTEGERS, Sort.OUTCOME: OUTCOMES}


@lru_cache(maxsize=4096)
def has_recurrence(term: Term) -> bool:
    return term.op == "update" or any(map(has_recurrence, term.args))


class Recurrences:
    """The symbols for those of one statement. Each takes its index, then what is bound outside."""

    def __init__(self, definitions: dict[Symbol, Term]):
        self.definitions = definitions
        self.symbols: dict[Term, Symbol] = {}

    def entry(self, meaning: Meaning, parts: Parts, index: Term) -> Term:
        whole = parts._replace(place=ZERO).term
        reads = (t for t in whole.subterms() if t.op == "symbol" and t.data.name[0] == PRIVATE)
        outside = sorted(reads, key=lambda t: t.data.sort == Sort.OUTCOME)
        require(all(t.data.sort in _DOMAINS for t in outside), "a recurrence over a bound set")
        for bound in outside:
            whole = make("forall", _DOMAINS[bound.data.sort], bind(bound.data, whole, "u"))
        if whole not in self.symbols:
            plain = meaning.statement
            taken = [symbol.name for symbol in (*plain.symbols, *self.symbols.values())]
            others = (*self.definitions.values(), *(plain.finite_means or ()))
            name = fresh(parts.name, Sort.REAL, whole, *others, taken=taken).name
            sorts = (Sort.INTEGER, *(bound.data.sort for bound in outside))
            sort = Sort.SET if parts.values == SETS else Sort.REAL
            self.symbols[whole] = Symbol(name, sort, sorts)
        return self.symbols[whole](index, *outside)

    def equations(self, meaning: Meaning) -> list[Term]:
        plain = meaning.statement
        for symbol, function in self.definitions.items():
            if has_recurrence(function):
                meaning.value(apply(function, *map(variable, symbol.arguments)))
        for condition in filter(has_recurrence, plain.hypotheses + plain.conclusions):
            meaning.true(condition)
        found: dict[Term, tuple[Term, Term]] = {}
        # Writing out one may bring in another.
        while pending := [whole for whole in self.symbols if whole not in found]:
            found |= {whole: self._equations(meaning, whole) for whole in pending}
        return [equation for pair in found.values() for equation in pair]

    def _equations(self, meaning: Meaning, whole: Term) -> tuple[Term, Term]:
        if whole.op == "forall":
            domain, function = whole.args
            u = variable(next(sort for sort in _DOMAINS if _DOMAINS[sort] == domain))
            hint = "ω" if domain == OUTCOMES else "u"
            start, step = self._equations(meaning, apply(function, u))
            return (
                make("forall", domain, bind(u.data, start, hint)),
                make("forall", domain, bind(u.data, step, hint)),
            )
        parts = Parts.of(whole)
        integers(*parts.steps.args)
        same = _same_set if parts.values == SETS else eq

        def holds(t: Term) -> Term:
            following = apply(parts.step, t, self.entry(meaning, parts, t))
            return same(self.entry(meaning, parts, t + 1), meaning.value(following))

        first = self.entry(meaning, parts, meaning.value(parts.first))
        steps = meaning.value(parts.steps)
        return same(first, meaning.value(parts.start)), every(steps, holds, parts.step.hint)


def _same_set(first: Term, second: Term) -> Term:
    ways = (first, second), (second, first)
    return both(*(over("forall", small, partial(contains, large)) for small, large in ways))


def value(meaning: Meaning, term: Term) -> Term:
    parts = Parts.of(term)
    return meaning.recurrences.entry(meaning, parts, meaning.value(parts.place))


def defined(meaning: Meaning, term: Term) -> Term:
    """The steps reach the index, and each of them has a value, with all its means finite."""
    parts = Parts.of(term)
    integers(parts.place, *parts.steps.args)
    first, index = meaning.value(parts.first), meaning.value(parts.place)

    def has_value(t: Term) -> Term:
        following = apply(parts.step, t, meaning.recurrences.entry(meaning, parts, t))
        return meaning.true(make("lt", following, INFINITY))

    return both(
        *map(meaning.defined, (*parts.steps.args, parts.start, parts.place)),
        le(first, index),
        *(either(le(index, meaning.value(n) + 1), le(index, first)) for n in parts.steps.args[1:]),
        every(make("range", first, index - 1), has_value, parts.step.hint),
    )
