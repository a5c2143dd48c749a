"""Values at which a pattern is a term as written. No name plays a part."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from itertools import islice, product

from theorems.kernel import Refused
from theorems.prover import goals, limits
from theorems.prover.algebra import atoms_of, compound_atoms, has_binder, tidy
from theorems.prover.citable import Theorem, as_function
from theorems.prover.context import Context
from theorems.prover.matching import MARK, Guess, Matcher, open_symbols
from theorems.prover.ordering import in_order
from theorems.terms.binding import apply, bind, replace, substitute
from theorems.terms.functions import is_integer
from theorems.terms.term import ZERO, Sort, Symbol, Term

Values = Mapping[Symbol, Term]
LOCAL = "local~0"


def _variables(symbol: Symbol) -> list[Symbol]:
    return [Symbol(f"argument{k}~0", sort) for k, sort in enumerate(symbol.arguments)]


def fits(symbol: Symbol, value: Term) -> bool:
    body = apply(value, *(variable() for variable in _variables(symbol)))
    is_closed = not any(s.name.startswith(LOCAL) for s in body.symbols)
    return is_closed and (symbol.sort != Sort.INTEGER or is_integer(body))


def abstracted(term: Term, symbol: Symbol, args: Sequence[Term]) -> Term:
    """`term` as a function of `args`."""
    variables = _variables(symbol)
    body = replace(term, {arg: x() for arg, x in zip(args, variables, strict=True)})
    return reduce(lambda inner, x: bind(x, inner, "x"), reversed(variables), body)


@dataclass(frozen=True)
class _Unifier:
    context: Context
    goal: Term

    def at_hand(self, symbol: Symbol) -> list[Term]:
        """What the statement's own symbols and definitions offer for a symbol."""
        own = [
            value
            for name, value in self.context.effort.names.items()
            if name.arguments == symbol.arguments
            and (name.sort == Sort.SET) == (symbol.sort == Sort.SET)
        ]
        if not symbol.arguments:
            introduced = [
                s() for s in in_order(self.goal.symbols) if "~" in s.name and s.sort == symbol.sort
            ]
            own = introduced + own * (symbol.sort != Sort.OUTCOME)
        return [value for value in dict.fromkeys(own) if fits(symbol, value)]

    def unify(self, pattern: Term, term: Term, values: Values, level: int = 0) -> Iterator[Values]:
        self.context.effort.spend(limits.UNIFYING_COST)
        pattern = substitute(pattern, values)
        if not open_symbols(pattern):
            yield from [values] * (pattern == term)
        elif pattern.op == "symbol" and pattern.data.name.startswith(MARK):
            yield from self._flexible(pattern, term, values, level)
        elif pattern.op == term.op == "lambda":
            x = Symbol(f"{LOCAL}{level}")()
            yield from self.unify(apply(pattern, x), apply(term, x), values, level + 1)
        elif (pattern.op, pattern.data, len(pattern.args)) == (term.op, term.data, len(term.args)):
            pairs = sorted(zip(pattern.args, term.args, strict=True), key=lambda p: -p[0].size)
            yield from self._all(pairs, values, level)

    def _all(
        self, pairs: Sequence[tuple[Term, Term]], values: Values, level: int
    ) -> Iterator[Values]:
        if not pairs:
            yield values
            return
        for more in self.unify(*pairs[0], values, level):
            yield from self._all(pairs[1:], more, level)

    def _flexible(self, pattern: Term, term: Term, values: Values, level: int) -> Iterator[Values]:
        """Only a function of bound variables is settled by one of its values."""
        symbol, args = pattern.data, pattern.args
        is_settled = all(arg.op == "symbol" and "~" in arg.data.name for arg in args)
        for value in [] if is_settled else self.at_hand(symbol):
            yield from self.unify(pattern, term, {**values, symbol: value}, level)
        if not any(map(open_symbols, args)):
            if term.op != "lambda" and fits(symbol, value := abstracted(term, symbol, args)):
                yield {**values, symbol: value}
            return
        inner = next(s for arg in args for s in open_symbols(arg))
        for value in self.at_hand(inner):
            if value.symbols <= term.symbols:
                yield from self.unify(pattern, term, {**values, inner: value}, level)

    def by_atoms(self, gap: Term, values: Values) -> Iterator[Values]:
        """Each atom of `gap` is one of the goal's."""
        wanted = [a for a in atoms_of(substitute(gap, values)) if a.args and open_symbols(a)]
        if not wanted:
            yield values
            return
        for atom in atoms_of(self.goal):
            for more in self.unify(max(wanted, key=lambda a: a.size), atom, values):
                yield from self.by_atoms(gap, more)

    def completed(
        self, symbols: Sequence[Symbol], values: Values, hypotheses: Sequence[Term]
    ) -> Iterator[Values]:
        """Values for the other symbols: from known facts, and then from what is at hand."""
        missing = [symbol for symbol in symbols if symbol not in values]
        if missing and hypotheses:
            pattern = substitute(hypotheses[0], values)
            for fact in [*self.context.known][::-1] if open_symbols(pattern) else ():
                for more in self.unify(pattern, fact, values) if fact.op == pattern.op else ():
                    yield from self.completed(symbols, more, hypotheses[1:])
            yield from self.completed(symbols, values, hypotheses[1:])
            return
        # An author who defines a name most likely has a use for it.
        options = [
            sorted(self.at_hand(s), key=lambda v: v not in values.values())[::-1] for s in missing
        ]
        for chosen in islice(product(*options), limits.TRIED_GUESSES):
            yield {**values, **dict(zip(missing, chosen, strict=True))}

    def completed_by_parts(
        self, symbols: Sequence[Symbol], values: Values, hypotheses: Sequence[Term]
    ) -> Iterator[Values]:
        """The same where no known fact is a whole hypothesis. The numbers may be defined names."""
        facts = [part for fact in reversed(self.context.known) for part in _parts(fact)]
        found = values
        for pattern in (part for hypothesis in hypotheses for part in _parts(hypothesis)):
            if any(s.arguments for s in pattern.symbols) and open_symbols(
                substitute(pattern, found)
            ):
                found = next((v for f in facts for v in self.unify(pattern, f, found)), found)
        numbers = {s for s in found.keys() - values if s.sort == Sort.REAL and not s.arguments}
        plain = [h for h in hypotheses if h.op in ("le", "lt") and not has_binder(h)]
        for start in [{s: v for s, v in found.items() if s not in numbers}] * bool(numbers) + [
            found
        ]:
            yield from islice(self._screened(symbols, start, plain), 1)

    def _screened(
        self, symbols: Sequence[Symbol], values: Values, plain: Sequence[Term]
    ) -> Iterator[Values]:
        """Values that are at hand and meet the plain hypotheses, the unused definitions first."""
        symbol = next((s for s in symbols if s not in values), None)
        if symbol is None:
            yield values
            return
        defined = [v for s, v in self.context.effort.names.items() if v != as_function(s)]
        taken = {*values.values(), *compound_atoms(self.goal)}
        for value in sorted(self.at_hand(symbol), key=lambda v: (v not in defined, v in taken)):
            more = {**values, symbol: value}
            settled = (substitute(h, more) for h in plain if symbol in h.symbols)
            if all(open_symbols(h) or goals.quickly(self.context, h) for h in settled):
                yield from self._screened(symbols, more, plain)


def _parts(formula: Term) -> list[Term]:
    """Each relation under its quantifiers, and then each side of one against 0."""
    match formula:
        case Term("forall", (domain, body)):
            inner = (body.with_args((part,)) for part in _parts(body.args[0]))
            return [formula.with_args((domain, part)) for part in inner]
        case Term("and", parts):
            return [found for part in parts for found in _parts(part)]
        case Term("le" | "lt" | "eq", sides):
            return [formula, *(Term("eq", (side, ZERO)) for side in sides if side.args)]
    return [formula]


def instances_like(
    context: Context, theorem: Theorem, term: Term, by_parts: bool = False
) -> Iterator[tuple[int, tuple[Term, ...], int]]:
    """A conclusion's number, values at which it is like `0 <= term`, and the doubts about them."""
    unifier, given = _Unifier(context, term), theorem.values_at(term)
    symbols = [*theorem.marked.values()]
    complete = unifier.completed_by_parts if by_parts else unifier.completed
    hypotheses = sorted(theorem.hypotheses, key=lambda h: (-len(open_symbols(h)), -h.size))
    for number, relation in theorem.relations:
        small, large = relation.args
        gaps = [large if small == ZERO else large - small] + [small - large] * (relation.op == "eq")
        exact = (values for gap in gaps for values in unifier.unify(gap, term, given))
        starts = list(islice(exact, limits.TRIED_GUESSES))
        if not (is_exact := bool(starts)) and compound_atoms(term):
            for values in islice(unifier.by_atoms(gaps[0], given), limits.TRIED_GUESSES):
                solved = Matcher(context).solved(substitute(gaps[0], values) - term, Guess(values))
                starts += [values, solved.values]
        for start in starts:
            for values in islice(complete(symbols, start, hypotheses), limits.GUESSES):
                gap = substitute(gaps[0], values)
                if is_exact or compound_atoms(gap) == compound_atoms(term):
                    doubts = sum(substitute(h, values) not in context.known for h in hypotheses)
                    doubts += 0 if is_exact or _cancels(gap - term) else len(hypotheses)
                    yield number, tuple(values[symbol] for symbol in symbols), doubts


def _cancels(term: Term) -> bool:
    with suppress(Refused):
        return tidy(term) == ZERO
    return False
