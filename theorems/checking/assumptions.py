"""Which of a statement's means are assumed finite, and not derived to be."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from types import MappingProxyType

from theorems.checking.proving import Attempt, Proved, Task, certified
from theorems.checking.tables import Tables, pack, unpack
from theorems.kernel import Refused
from theorems.prover import Effort
from theorems.terms.binding import transform
from theorems.terms.statement import Recurrence, Statement
from theorems.terms.term import Term
from theorems.theories.probability.mean_text import mean_text
from theorems.theories.probability.means import finite_means

_WORK = 200_000


def assumed_means(
    statement: Statement, stored: Mapping[str, Tables] = MappingProxyType({})
) -> tuple[str, ...]:
    """Without those that the kernel derives from the hypotheses and from the others."""
    derived = {mean for mean, _, proved in _derivations(statement, stored) if proved}
    kept = (mean for mean in finite_means(statement) if mean not in derived)
    return tuple(dict.fromkeys(mean_text(_named(statement, mean)) for mean in kept))


def _named(statement: Statement, term: Term) -> Term:
    """With each entry of a `sequence` under its name."""
    names = [line.symbol for line in statement.declarations if isinstance(line, Recurrence)]

    def visit(node: Term, _: int) -> Term | None:
        for name in names if node.op == "recurrence" else ():
            outcomes = [(Term("bound", (), k),) for k in range(node.loose)]
            for outcome in outcomes if name.is_random else [()]:
                if statement.unfold(entry := name(node.args[2], *outcome)) == node:
                    return entry
        return None

    return transform(term, visit)


def written_means(statement: Statement) -> tuple[str, ...]:
    return tuple(dict.fromkeys(mean_text(_named(statement, m)) for m in finite_means(statement)))


def proofs_of_means(statement: Statement, stored: Mapping[str, Tables]) -> dict[str, Tables]:
    """What to store for `assumed_means`. Empty tables say that the search found no proof."""
    proofs = {key: tables for key, tables in stored.items() if tables}
    found = _derivations(statement, proofs)
    return {key: pack(proved.proof) if proved else {} for _, key, proved in found}


def _derivations(
    statement: Statement, stored: Mapping[str, Tables]
) -> Iterator[tuple[Term, str, Proved | None]]:
    """Each mean, from the others that are still assumed, with the key of its proof."""
    kept = finite_means(statement)
    for mean in sorted(kept, key=lambda condition: -condition.size):
        others = tuple(other for other in kept if other != mean)
        task = Task(replace(statement, conclusions=(mean,), finite_means=others))
        key = f"mean {Task(statement.concluding(mean, *others)).key}"
        proved = _proof(task, stored.get(key))
        if proved and not proved.trusts:
            kept = others
            yield mean, key, proved
        else:
            yield mean, key, None


def _proof(task: Task, tables: Tables | None) -> Proved | None:
    if tables is not None:
        with suppress(Refused, ValueError):
            return certified(task, unpack(tables), {}) if tables else None
    with suppress(Refused):
        return Attempt(task, Effort(_WORK)).run(deepest=0)
    return None
