"""Formulas for the functions of which hypotheses speak at all points. Nothing here is trusted."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain, islice, product

from theorems import numbers
from theorems.checking import candidates
from theorems.checking.screening import NO_WORLD, Screen
from theorems.evaluation.world import Formula, World
from theorems.refuter.choices import Choices
from theorems.refuter.plan import Plan, clauses
from theorems.refuter.spans import fractions, numbers_in
from theorems.terms.binding import apply, substitute
from theorems.terms.statement import Statement
from theorems.terms.term import Sort, Symbol, Term, is_evaluation, number
from theorems.theories.logic.expansion import is_unbounded, ranges_endlessly
from theorems.theories.reals.formulas import is_function, with_formulas

Formulas = dict[str, Formula]
_LOOKED_AT, _MIXED = 12, 6  # for each that is kept; the formulas that are paired with any other


def _read_everywhere(condition: Term) -> set[Symbol]:
    """The functions that it applies to a variable which ranges over an infinite set, and those
    in a generating function that is not centered, since a table seldom has mean 0."""
    x, read = Symbol("?"), set[Symbol]()
    for body in (apply(t.args[1], x()) for t in condition.subterms() if ranges_endlessly(t)):
        parts = [part for part in body.subterms() if x in part.symbols]
        read |= {part.data for part in parts if part.op == "symbol"}
        for mean in (part.args[0].args[0] for part in parts if part.op == "E"):
            if mean.op == "exp" and all(part.op != "E" for part in mean.subterms()):
                read |= {symbol for symbol in mean.symbols if Sort.REAL in symbol.arguments}
    return {symbol for symbol in read if is_function(symbol) or is_evaluation(symbol)}


def _written_for(symbol: Symbol, hypotheses: Iterable[Term]) -> Iterator[Term]:
    """What a hypothesis such as `f(u) >= t for u` compares it with, at a few numbers."""
    count = len(symbol.arguments)
    everywhere = symbol(*(Term("bound", (), k) for k in reversed(range(count))))
    for clause in (clause for term in hypotheses for clause in clauses(term)):
        sides = clause.condition.args if clause.condition.op in ("eq", "le") else ()
        if everywhere not in sides or len(clause.domains) != count:
            continue
        function = sides[sides[0] == everywhere]
        if function.loose and not any(other.arguments for other in function.symbols):
            for name in reversed(candidates.names(count)):
                function = Term("lambda", (function,), None, name)
            for value in fractions("1 2 1/2"):
                yield substitute(function, dict.fromkeys(function.symbols, number(value)))


class Proposals:
    """Functions that a hypothesis ties together get their formulas together, the first `kept`
    that can meet the hypotheses on them. Those that tables can serve get none."""

    def __init__(self, statement: Statement, kept: int):
        self.statement, self.kept = statement, kept
        groups: list[set[Symbol]] = []
        for read in filter(None, map(_read_everywhere, statement.hypotheses)):
            tied = read.union(*(group for group in groups if group & read))
            groups = [*(group for group in groups if not group & read), tied]
        needed = set().union(*map(_read_everywhere, filter(is_unbounded, statement.hypotheses)))
        self.groups = [tuple(sorted(group)) for group in groups if group & needed]
        self.found: list[list[Formulas]] = [[] for _ in self.groups]
        self.searches = list(map(self._fitting, self.groups))

    def is_screened(self, hypothesis: Term) -> bool:
        """Whether it is unbounded once the formulas are in place."""
        read = _read_everywhere(hypothesis)
        return is_unbounded(hypothesis) or any(read.intersection(group) for group in self.groups)

    def chosen(self, choices: Choices) -> Formulas | None:
        formulas: Formulas = {}
        for group, found, search in zip(self.groups, self.found, self.searches, strict=True):
            # The earlier ones are likelier.
            key = "formulas", group[0].name.partition(".")[0], len(formulas)
            place = choices.below(key, choices.among((key, "among"), (self.kept, self.kept // 3)))
            found += islice(search, max(0, place + 1 - len(found)))
            if not found:
                return None
            formulas |= found[place % len(found)]
        return formulas

    def _fitting(self, group: tuple[Symbol, ...]) -> Iterator[Formulas]:
        """By the hypotheses that have only these functions and numbers."""

        def is_own(symbol: Symbol) -> bool:
            return symbol in group or (not symbol.arguments and symbol.sort != Sort.SET)

        own = tuple(h for h in self.statement.hypotheses if all(map(is_own, h.symbols)))
        small = Statement((), own, ())
        plan = Plan(small)
        options = {
            s.name: numbers_in(plan.spans[s.name], s.sort != Sort.REAL) for s in plan.numbers
        }
        starts = [
            World({name: x if x in values else values[0] for name, values in options.items()})
            for x in map(Fraction, (1, 0))
        ]

        def can_meet(formulas: Formulas) -> bool:
            with suppress(*NO_WORLD), numbers.precision(64):
                plan = Plan(with_formulas(small, World(formulas)))
                tried = starts[: 1 + (len(options) > 1)]
                return any(Screen(plan, start).fitted(Choices(lambda _: 0)) for start in tried)
            return False

        yield from filter(can_meet, islice(_assignments(group, own), _LOOKED_AT * self.kept))


def _assignments(group: tuple[Symbol, ...], hypotheses: Sequence[Term]) -> Iterator[Formulas]:
    """One function for all, or its derivative for some; and in between, unrelated ones."""
    options = [candidates.for_sorts(s.sort, s.arguments[is_evaluation(s) :]) for s in group]
    written = [list(dict.fromkeys(_written_for(symbol, hypotheses))) for symbol in group]
    if any(written):
        first = (w or [f for f, _ in own[:_MIXED]] for w, own in zip(written, options, strict=True))
        for chosen in islice(product(*first), _MIXED**2):
            yield {s.name: Formula(f) for s, f in zip(group, chosen, strict=True)}

    def related(rank: int) -> Iterator[tuple[Term | None, ...]]:
        rows = list(islice(product(*(own[rank % len(own)] for own in options)), _MIXED**2))
        return iter(rows[1:-1] + rows[:1])

    few = (range(min(_MIXED, len(own))) for own in options)
    ranks = sorted(islice(product(*few), _MIXED**3), key=sum)
    mixed = (tuple(own[k][0] for own, k in zip(options, row, strict=True)) for row in ranks)
    seen = set()
    for rank in range(max(map(len, options)) * all(options)):
        for row in chain(related(rank), islice(mixed, rank // 2)):
            if row not in seen and all(f is not None for f in row):
                seen.add(row)
                yield {s.name: Formula(f) for s, f in zip(group, row, strict=True) if f is not None}
