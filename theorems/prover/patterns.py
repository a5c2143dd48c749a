"""Values at which a formula with marked symbols is a given one, or is like it."""

from __future__ import annotations

from collections.abc import Mapping

from theorems.prover import limits
from theorems.prover.effort import Effort
from theorems.prover.matching import MARK, open_symbols
from theorems.prover.unification import LOCAL, abstracted, fits
from theorems.terms.binding import apply, substitute
from theorems.terms.term import Symbol, Term

Values = Mapping[Symbol, Term]
_Pair = tuple[Term, Term, int]


def matched(
    effort: Effort, pattern: Term, term: Term, values: Values, most: int = 0
) -> tuple[Values, int] | None:
    """More values, and the number of places where the two still differ, if that is at `most`."""
    found, differences = dict(values), 0
    pending: list[_Pair] = [(pattern, term, 0)]
    waiting: list[_Pair] = []  # a function at other terms than variables, which settle it better
    while (pending or waiting) and differences <= most:
        effort.spend(limits.UNIFYING_COST)
        is_last_chance = not pending
        part, other, level = (pending or waiting).pop()
        part = substitute(part, found)
        if not open_symbols(part):
            differences += part != other
        elif part.op == "symbol" and part.data.name.startswith(MARK):
            if not is_last_chance and not all(map(_is_variable, part.args)):
                waiting.append((part, other, level))
            elif (value := _solved(part, other)) is not None:
                found[part.data] = value
            else:
                differences += 1
        elif part.op == other.op == "lambda":
            x = Symbol(f"{LOCAL}{level}")()
            pending.append((apply(part, x), apply(other, x), level + 1))
        elif pairs := _parts(part, other, is_loose=most > 0):
            pending += [(a, b, level) for a, b in reversed(pairs)]
            differences += tuple(b for _, b in pairs) != other.args
        else:
            differences += 1
    return (found, differences) if differences <= most else None


def _is_variable(term: Term) -> bool:
    return term.op == "symbol" and term.data.name.startswith(LOCAL)


def _solved(pattern: Term, term: Term) -> Term | None:
    if term.op == "lambda" or any(map(open_symbols, pattern.args)):
        return None
    value = abstracted(term, pattern.data, pattern.args)
    return value if fits(pattern.data, value) else None


def _parts(pattern: Term, term: Term, is_loose: bool) -> list[tuple[Term, Term]]:
    if is_loose and pattern.op != term.op == "and" and term.args:
        return [(pattern, term.args[-1])]
    if (pattern.op, pattern.data) != (term.op, term.data):
        return []
    ours, theirs = pattern.args, term.args
    if is_loose and term.op in ("lim", "converges"):
        # Where a body has values seldom matters to its limit.
        ours, theirs = (_unfiltered(ours[0]), *ours[1:]), (_unfiltered(theirs[0]), *theirs[1:])
    if is_loose and term.op in ("add", "mul") and 1 < len(ours) < len(theirs):
        joined = len(theirs) - len(ours) + 1
        theirs = term.with_args(theirs[:joined]), *theirs[joined:]
    if is_loose and term.op == "and" and len(ours) != len(theirs) and ours and theirs:
        return [(ours[-1], theirs[-1])]  # the others say that its terms are defined
    return list(zip(ours, theirs, strict=True)) if len(ours) == len(theirs) else []


def _unfiltered(domain: Term) -> Term:
    return _unfiltered(domain.args[0]) if domain.op == "filter" else domain
