"""The order in which a search takes symbols, terms and hypotheses.

It follows from where each symbol occurs, so that renaming one or moving a line changes nothing.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from theorems.prover import memory
from theorems.terms.term import Symbol, Term

Ranks = Mapping[Symbol, int]
# Those of the search that is running. Outside one, the order is alphabetical.
_ranks: dict[Symbol, int] = {}


@contextmanager
def following(ranks: Ranks) -> Iterator[None]:
    _ranks.update(ranks)
    memory.forget_orders()
    try:
        yield
    finally:
        _ranks.clear()
        memory.forget_orders()


def _position(symbol: Symbol) -> tuple[int, float, str]:
    """The statement's symbols come first, and then the search's variables, the oldest first."""
    return int(symbol.name.partition("~")[2] or 0), _ranks.get(symbol, math.inf), symbol.name


def in_order(symbols: Iterable[Symbol]) -> list[Symbol]:
    return sorted(symbols, key=_position)


@memory.remembered_in_order
def order(term: Term) -> tuple[Any, ...]:
    """A total order that ignores hashes and the names of bound variables."""
    own = _position(term.data) if term.op == "symbol" else str(term.data)
    return term.size, term.op, own, tuple(map(order, term.args))


def occurring(*terms: Term) -> list[Symbol]:
    """The symbols, as they first occur."""
    return list(
        dict.fromkeys(t.data for term in terms for t in term.subterms() if t.op == "symbol")
    )


def _by_shape(formulas: Iterable[Term], symbols: Sequence[Symbol]) -> list[Term]:
    """The shortest first. Symbols that are not listed look alike."""
    ranks = {symbol: k for k, symbol in enumerate(symbols)}

    def label(node: Term) -> tuple[str, float, str]:
        if node.op == "symbol":
            return node.op, ranks.get(node.data, math.inf), node.data.sort
        return node.op, len(node.args), str(node.data)

    return sorted(formulas, key=lambda formula: (formula.size, [*map(label, formula.subterms())]))


def arranged(
    goal: Term, declared: Sequence[Term], hypotheses: Iterable[Term]
) -> tuple[list[Term], Ranks]:
    """What is declared and then the other hypotheses, and a rank for each symbol."""
    given = [formula for formula in hypotheses if formula not in declared]
    symbols = occurring(goal, *declared)
    symbols = occurring(goal, *declared, *reversed(_by_shape(given, symbols)))
    return [*declared, *_by_shape(given, symbols)], {s: k for k, s in enumerate(symbols)}
