"""Guessing what a theorem's symbols stand for. A wrong guess only wastes work."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import permutations

from theorems.kernel import Refused
from theorems.kernel.equality import is_algebraic
from theorems.prover import limits, normal
from theorems.prover.algebra import (
    atoms_of,
    linear_in,
    product,
    signed_terms,
    solutions,
    tidy,
    total,
)
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, right
from theorems.terms.binding import apply, bind, substitute
from theorems.terms.binding import replace as replace_terms
from theorems.terms.functions import is_integer
from theorems.terms.term import OUTCOMES, REALS, ZERO, Sort, Symbol, Term

# Starts the name of a symbol that is still to be given a value.
MARK = "%"
_INEQUALITIES = ("le", "lt")


@dataclass(frozen=True)
class Guess:
    """`doubts` counts the places where the pattern and the term did not look alike."""

    values: Mapping[Symbol, Term]
    doubts: int = 0

    def doubting(self) -> Guess:
        return replace(self, doubts=self.doubts + 1)

    def giving(self, symbol: Symbol, value: Term) -> Guess:
        return replace(self, values={**self.values, symbol: value})


def open_symbols(term: Term) -> list[Symbol]:
    return sorted(symbol for symbol in term.symbols if symbol.name.startswith(MARK))


def _factors(term: Term, power: int = 1) -> list[tuple[Term, int]]:
    match term:
        case Term("mul", args):
            return [factor for arg in args for factor in _factors(arg, power)]
        case Term("div", (top, bottom)):
            return _factors(top, power) + _factors(bottom, -power)
        case Term("neg", (arg,)):
            return [(product([], -1), 1), *_factors(arg, power)]
    return [(term, power)]


@dataclass(frozen=True)
class Matcher:
    """`local` are the variables of the binders entered, which no value may mention."""

    context: Context
    local: frozenset[Symbol] = frozenset()

    def all(self, pairs: Sequence[tuple[Term, Term]], guess: Guess) -> Iterator[Guess]:
        if not pairs:
            yield guess
            return
        for partial in self.match(*pairs[0], guess):
            yield from self.all(pairs[1:], partial)

    def match(self, pattern: Term, term: Term, guess: Guess) -> Iterator[Guess]:
        self.context.effort.spend(limits.MATCH_COST)
        pattern = substitute(pattern, guess.values)
        if not open_symbols(pattern):
            yield guess if pattern == term else guess.doubting()
        elif pattern.op == "symbol" and pattern.data.name.startswith(MARK):
            yield from self.flexible(pattern, term, guess)
        elif is_algebraic(pattern):
            yield from self.algebraic(pattern, term, guess)
        elif pattern.op in _INEQUALITIES and term.op in _INEQUALITIES:
            yield from self.inequality(pattern, term, guess)
        elif (pattern.op, pattern.data, len(pattern.args)) == (term.op, term.data, len(term.args)):
            yield from self.by_parts(pattern, term, guess)

    def by_parts(self, pattern: Term, term: Term, guess: Guess, start: int = 0) -> Iterator[Guess]:
        if start == len(term.args):
            yield guess
            return
        domain = term.args[0] if start and term.op != "growth" and term.op != "trace" else REALS
        if term.op in ("E", "independent", "identical"):
            domain = OUTCOMES
        for partial in self.under(pattern.args[start], term.args[start], domain, guess):
            yield from self.by_parts(pattern, term, partial, start + 1)

    def under(self, pattern: Term, term: Term, domain: Term, guess: Guess) -> Iterator[Guess]:
        if term.op != "lambda" or pattern.op != "lambda":
            return self.match(pattern, term, guess)
        x, inside = self.context.inside(domain, term.hint)
        return Matcher(inside, self.local | {x.data}).under(
            apply(pattern, x), apply(term, x), REALS, guess
        )

    def locals_of(self, term: Term) -> frozenset[Symbol]:
        return self.local & term.symbols

    def flexible(self, pattern: Term, term: Term, guess: Guess) -> Iterator[Guess]:
        """The symbol is `term` as a function of whichever subterms its arguments can stand for."""
        symbol: Symbol = pattern.data
        if not self.locals_of(term) <= self.locals_of(pattern):
            return
        if (symbol.sort == Sort.INTEGER and not is_integer(term)) or (
            symbol.sort == Sort.OUTCOME
        ) != (term.op == "symbol" and term.data.sort == Sort.OUTCOME):
            return
        for partial, stand_ins in self.arguments(pattern.args, term, guess, ()):
            variables = [Symbol(f"argument{k}~0", sort) for k, sort in enumerate(symbol.arguments)]
            pairs = reversed(list(zip(stand_ins, variables, strict=True)))
            value = replace_terms(term, {stand_in: variable() for stand_in, variable in pairs})
            if not self.locals_of(value) and symbol not in partial.values:
                for variable in reversed(variables):
                    value = bind(variable, value, "x")
                yield partial.giving(symbol, value)

    def arguments(
        self, patterns: Sequence[Term], term: Term, guess: Guess, chosen: tuple[Term, ...]
    ) -> Iterator[tuple[Guess, tuple[Term, ...]]]:
        if len(chosen) == len(patterns):
            yield guess, chosen
            return
        pattern = substitute(patterns[len(chosen)], guess.values)
        if not open_symbols(pattern):
            yield from self.arguments(patterns, term, guess, (*chosen, pattern))
            return
        same_shape = term.op == "symbol" and len(term.args) == len(patterns)
        inner = [
            t for t in term.subterms() if not t.loose and t.op not in ("lambda", "range", "number")
        ]
        inner = [
            t
            for t in inner
            if self.locals_of(t) == self.locals_of(pattern)
            and t.symbols
            and t.op not in ("le", "lt", "eq", "not", "and", "or")
        ]
        inner.sort(key=lambda t: (t in chosen, t.op != "symbol" or t == term, t == term))
        for candidate in list(
            dict.fromkeys([*term.args[len(chosen) :][: int(same_shape)], *inner])
        )[: limits.ARGUMENT_GUESSES]:
            if (candidate.op == "vector") == (pattern.op == "vector"):
                for partial in self.match(pattern, candidate, guess):
                    yield from self.arguments(patterns, term, partial, (*chosen, candidate))

    def algebraic(self, pattern: Term, term: Term, guess: Guess) -> Iterator[Guess]:
        found = False
        if (pattern.op, len(pattern.args)) == (term.op, len(term.args)):
            commutes = term.op in ("add", "mul") and len(term.args) <= 3
            for args in permutations(term.args) if commutes else [term.args]:
                for result in self.all(list(zip(pattern.args, args, strict=True)), guess):
                    if result.doubts == guess.doubts:
                        found = True
                        yield result
        if not found and pattern.op == "add" and term.op != "add":
            for result in self.without_offset(pattern, term, guess):
                found = True
                yield result
        if not found:
            for partial in self.by_atoms(pattern, term, guess.doubting()):
                yield self.solved(substitute(pattern, partial.values) - term, partial)

    def without_offset(self, pattern: Term, term: Term, guess: Guess) -> Iterator[Guess]:
        """f(z) - c is f(z), with 0 for c."""
        *rest, last = pattern.args
        offset = last.args[0] if last.op == "neg" else last
        if open_symbols(offset) and not offset.args and self.locals_of(term):
            results = self.match(total(rest), term, guess.giving(offset.data, ZERO))
            yield from (result for result in results if result.doubts == guess.doubts)

    def by_atoms(self, pattern: Term, term: Term, guess: Guess) -> Iterator[Guess]:
        """Match the pattern's atoms that have arguments, leaving plain numbers to be solved for."""
        pattern = substitute(pattern, guess.values)
        wanted = [atom for atom in atoms_of(pattern) if atom.args and open_symbols(atom)]
        if not wanted:
            yield guess
            return
        atom = max(wanted, key=lambda a: (len(self.locals_of(a)), a.size))
        if atom.op == "symbol" and atom.data.name.startswith(MARK):
            if self.locals_of(atom) and linear_in(pattern, atom) is None:
                return
            outcomes = {
                s for s in self.locals_of(atom) if s.sort == Sort.OUTCOME
            } or self.locals_of(atom)
            summands = [t for t in signed_terms(term) if not t.symbols.isdisjoint(outcomes)]
            factors = [f for f in _factors(term) if not f[0].symbols.isdisjoint(outcomes)]
            candidates = [
                product(factors) if pattern.op in ("mul", "div") else total(summands),
                term,
            ]
            candidates = candidates if outcomes else [a for a in atoms_of(term) if a.args] + [term]
        else:
            candidates = [a for a in atoms_of(term) if a.op == atom.op]
        matched = False
        for candidate in dict.fromkeys(candidates):
            for partial in self.match(atom, candidate, guess):
                matched = True
                progress = len(partial.values) > len(guess.values)
                yield from self.by_atoms(pattern, term, partial) if progress else [partial]
        if not matched and not self.locals_of(atom):
            yield guess.doubting()

    def reduced(self, term: Term) -> Term:
        return right(normal.normal(self.context.prover.with_instances(self.context, term), term))

    def solved(self, difference: Term, guess: Guess) -> Guess:
        """Give the one number that is left the value at which `difference` vanishes."""
        left = open_symbols(difference)
        if len(left) == 1 and not left[0].arguments:
            for prepare in (tidy, self.reduced):
                with suppress(Stuck, Refused):
                    for root in solutions(prepare(difference), left[0]()):
                        fits = left[0].sort != Sort.INTEGER or is_integer(root)
                        if fits and not self.locals_of(root) and not open_symbols(root):
                            return guess.giving(left[0], root)
        return guess

    def inequality(self, pattern: Term, term: Term, guess: Guess) -> Iterator[Guess]:
        """Side by side, or else up to a positive factor and terms moved across."""
        for result in self.all(list(zip(pattern.args, term.args, strict=True)), guess):
            if result.doubts == guess.doubts:
                yield result
                return
        wanted, given = (relation.args[1] - relation.args[0] for relation in (pattern, term))
        for partial in self.by_atoms(wanted, given, guess.doubting()):
            with suppress(Stuck, Refused):
                if any(
                    symbol.arguments for symbol in open_symbols(substitute(wanted, partial.values))
                ):
                    continue
                ours, theirs = self.reduced(substitute(wanted, partial.values)), self.reduced(given)
                shared = [a for a in atoms_of(theirs) if self.locals_of(a) and a in atoms_of(ours)]
                lines = [linear_in(side, atom) for atom in shared[:1] for side in (ours, theirs)]
                if lines and lines[0] and lines[1]:
                    yield self.solved(ours - theirs * lines[0][0] / lines[1][0], partial)
                elif not self.locals_of(theirs):
                    yield self.solved(ours - theirs, partial)
