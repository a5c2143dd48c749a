"""Which facts a contradiction needs, in z3's opinion. A wrong opinion only costs a certificate."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from theorems.kernel.problems import Problem, Row
from theorems.prover import limits
from theorems.prover.certificates.conflicts import Atoms

T = TypeVar("T")
# Whether a problem is found to have no solution.
Oracle = Callable[[Problem], bool]


def minimal(items: Sequence[T], suffices: Callable[[list[T]], bool]) -> list[T]:
    """Some of the items that still suffice, the early ones preferred. Halves are dropped first."""

    def needed(kept: list[T], rest: Sequence[T], is_new: bool) -> list[T]:
        if is_new and suffices(kept):
            return []
        if len(rest) <= 1:
            return list(rest)
        early, late = rest[: len(rest) // 2], rest[len(rest) // 2 :]
        of_late = needed([*kept, *early], late, True)
        return [*needed([*kept, *of_late], early, bool(of_late)), *of_late]

    return needed([], items, False)


def needed(atoms: Atoms, literals: Sequence[int], solver: Oracle) -> list[int]:
    """The simplest literals are preferred, and an equation is kept or dropped whole."""
    rows: list[Row] = [("variable", ())] * atoms.ring.nvars()

    def row(op: str, *args: int) -> int:
        rows.append((op, args))
        return len(rows) - 1

    equations, facts = atoms.equations(literals), {}
    polynomials = {k: atoms.polynomial(k) for k in literals}
    for k in sorted(literals, key=lambda k: (polynomials[k].total_degree(), len(polynomials[k]))):
        group = tuple(sorted([k, atoms.opposite(k)])) if k in equations else (k,)
        if k == group[0]:
            terms = []
            for powers, c in polynomials[k].terms():
                factors = (v for v, n in enumerate(powers) for _ in range(n))
                terms.append(row("mul", row("number", int(c.p), int(c.q)), *factors))
            relation = "eq" if group[1:] else "lt" if k < 0 else "le"
            facts[group] = row(relation, row("number", 0, 1), row("add", *terms))
    if len(facts) <= limits.SMALL_CORE:
        return list(literals)
    table = tuple(rows)
    groups = minimal(
        list(facts), lambda some: solver(Problem(table, tuple(facts[g] for g in some)))
    )
    return [k for group in groups for k in group]
