"""Which of a statement's means are assumed finite, and not derived to be."""

from contextlib import suppress
from dataclasses import replace

from theorems.checking.proving import Attempt, Task
from theorems.kernel import Refused
from theorems.prover import Effort
from theorems.terms.statement import Statement
from theorems.theories.probability.mean_text import mean_text
from theorems.theories.probability.means import finite_means

_WORK = 200_000


def assumed_means(statement: Statement) -> tuple[str, ...]:
    """Without those that the kernel derives from the hypotheses and from the others."""
    kept = finite_means(statement)
    for mean in sorted(kept, key=lambda condition: -condition.size):
        others = tuple(other for other in kept if other != mean)
        derived = replace(statement, conclusions=(mean,), finite_means=others)
        with suppress(Refused):
            proved = Attempt(Task(derived), Effort(_WORK)).run(deepest=0)
            if proved and not proved.trusts:
                kept = others
    return tuple(dict.fromkeys(map(mean_text, kept)))


def written_means(statement: Statement) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(mean_text, finite_means(statement))))
