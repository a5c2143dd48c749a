"""Values of terms in a world that is still being built. They guide search, and decide nothing."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from flint import fmpq

from theorems import numbers
from theorems.evaluation.exact import Evaluator, OutOfWork, Truth
from theorems.evaluation.space import InvalidWorld
from theorems.evaluation.world import Value, World
from theorems.terms.statement import Statement
from theorems.terms.term import Sort, Symbol, Term

PROBING_WORK = 20_000
_NO_VALUE = (numbers.Undefined, numbers.Undecided, OutOfWork, InvalidWorld)
_BARE = Statement((), (), ())


def updated(world: World, values: Mapping[str, Value]) -> World:
    return World({**world.values, **values}, world.factors)


@lru_cache(maxsize=4096)
def _needs_declarations(symbols: frozenset[Symbol]) -> bool:
    return any(s.is_random or s.sort == Sort.SET or Sort.VECTOR in s.arguments for s in symbols)


def _evaluator(term: Term, statement: Statement, world: World) -> Evaluator:
    if _needs_declarations(term.symbols):
        return Evaluator(statement, world, PROBING_WORK)
    return Evaluator(_BARE, World(world.values), PROBING_WORK)


def probe(term: Term, statement: Statement, world: World) -> Fraction | None:
    """The value of a closed term, rounded if it is irrational."""
    return measured(term, statement, world)[0]


def measured(term: Term, statement: Statement, world: World) -> tuple[Fraction | None, int]:
    """As `probe`, with the work that it took."""
    evaluator, found = None, None
    with suppress(*_NO_VALUE), numbers.precision(64):
        evaluator = _evaluator(term, statement, world)
        value = evaluator.real(term)
        if isinstance(value, fmpq):
            found = numbers.fraction(value)
        elif abs(value) < 1e300:
            found = Fraction(float(value))
    return found, PROBING_WORK - max(0, evaluator.work) if evaluator else 0


def holds(condition: Term, statement: Statement, world: World) -> bool:
    try:
        with numbers.precision(64):
            return _evaluator(condition, statement, world).truth(condition) is Truth.TRUE
    except _NO_VALUE:
        return False


def indices(domain: Term, world: World) -> range:
    """The integers of a `range` term whose ends read only numbers and tables."""
    low, high = (None if end.loose else probe(end, _BARE, world) for end in domain.args)
    if low is None or high is None:
        return range(0)
    return range(-(-low // 1), high // 1 + 1)
