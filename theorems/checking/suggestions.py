"""A context under which a failing formula is a theorem, offered only once the kernel agrees."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from theorems.checking.counterexamples import quick_search
from theorems.checking.known import Library
from theorems.checking.proving import Attempt, Task
from theorems.checking.repairs import repaired
from theorems.kernel import Refused
from theorems.prover import Effort
from theorems.refuter import scalar
from theorems.terms.binding import bind
from theorems.terms.statement import Random, Statement
from theorems.terms.term import INTEGERS, OUTCOMES, Sort, Symbol, Term, make

Change = Callable[[Statement], Statement]
_WORK, _MOST_CHANGES = 900_000, 8


def sufficient(statement: Statement, seed: int, library: Library) -> Statement | None:
    """The statement with more hypotheses, which some case meets."""
    if (found := repaired(statement, seed, may_weaken=False)) or not statement.symbols:
        return found
    changes = list(_changes(statement))

    def survives(kept: Sequence[Change]) -> bool:
        failure, has_case = quick_search(_changed(statement, kept), seed)
        return has_case and failure is None

    if len(changes) > _MOST_CHANGES or not survives(changes):
        return None
    needed = changes
    for change in changes:
        fewer = [other for other in needed if other is not change]
        needed = fewer if fewer and survives(fewer) else needed
    for kept in [needed, changes][: 1 + (needed != changes and not scalar.is_scalar(statement))]:
        with suppress(Refused):
            candidate = _changed(statement, kept)
            proved = Attempt(Task(candidate), Effort(_WORK), library.proved).run()
            if proved and not proved.trusts:
                return candidate
    return None


def _changed(statement: Statement, changes: Sequence[Change]) -> Statement:
    for change in changes:
        statement = change(statement)
    return statement


def _changes(statement: Statement) -> Iterator[Change]:
    """What notes most often leave unsaid: signs, and independence."""
    indices = {s: group.indices for group in statement.groups() for s in group.symbols}
    if len(indices) > 1 or any(domain is not None for domain in indices.values()):
        yield _independent
    for symbol in sorted(statement.symbols):
        is_plain = (
            Sort.REAL not in symbol.arguments and len(symbol.arguments) < 2 + symbol.is_random
        )
        if is_plain and symbol.sort != Sort.SET and symbol.name not in statement.vectors:
            yield _assuming(_sign(symbol, indices.get(symbol)))


def _independent(statement: Statement) -> Statement:
    lines = (
        replace(line, law="independent")
        if isinstance(line, Random) and line.law == "random"
        else line
        for line in statement.declarations
    )
    return replace(statement, declarations=tuple(lines))


def _assuming(condition: Term) -> Change:
    return lambda statement: replace(statement, hypotheses=(*statement.hypotheses, condition))


def _sign(symbol: Symbol, indices: Term | None) -> Term:
    variables = [Symbol(f"#{k}", sort) for k, sort in enumerate(symbol.arguments)]
    condition = make("ge" if symbol.is_random else "gt", symbol(*(x() for x in variables)), 0)
    for x in variables:
        domain = OUTCOMES if x.sort == Sort.OUTCOME else INTEGERS if indices is None else indices
        condition = make("forall", domain, bind(x, condition, "i" if indices is not None else "j"))
    return condition
