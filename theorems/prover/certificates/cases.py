"""Splitting cases until every clause holds, and learning a clause from each conflict."""

from collections.abc import Callable, Sequence

from theorems.kernel.arithmetic import TRUE, Clause
from theorems.prover import limits
from theorems.prover.certificates.conflicts import Atoms, Conflict, Product


class Cases:
    """`nonlinear` refutes atoms that no linear combination does, or raises Unrefuted."""

    def __init__(self, atoms: Atoms, nonlinear: Callable[[Sequence[int]], Conflict]):
        self.atoms, self.nonlinear = atoms, nonlinear
        # A clause's first literal says when it applies, and its last is always false.
        self.choices = [clause for clause in atoms.clauses if len(clause) > 2]
        self.learned: dict[Clause, Conflict] = {}

    def refute(self, assumed: tuple[int, ...] = ()) -> Conflict:
        atoms = self.atoms
        while 0 not in (held := atoms.propagate(assumed)):
            atoms.spend(limits.LITERAL_COST * len(held))
            choice = self._choice(held)
            conflict = None
            if choice is None or not assumed:
                literals = [k for k in held if abs(k) in atoms.atoms]
                conflict = atoms.combined(Product((k,)) for k in literals)
            if conflict is None and choice is None:
                conflict = self.nonlinear(literals)
            elif conflict is None and choice is not None:
                conflict = self.refute((*assumed, choice))
                if choice not in conflict.literals:
                    return conflict
            assert conflict is not None
            self.learned[atoms.add(*(-k for k in sorted(conflict.literals)))] = conflict
        return self._traced(held)

    def _choice(self, held: dict[int, Clause]) -> int | None:
        """The last clauses come from the conclusion, and are the likeliest to matter."""
        for clause in reversed(self.choices):
            if -clause[0] in held and held.keys().isdisjoint(clause):
                return next(k for k in clause if -k not in held)
        return None

    def _traced(self, held: dict[int, Clause]) -> Conflict:
        """The assumed literals, and the clauses, from which propagation reached a contradiction."""
        reached = [0]
        for literal in reached:
            reached += [-k for k in held[literal] if k != literal and -k not in reached]
        clauses = [held[k] for k in reached if held[k]]
        return Conflict(
            frozenset(k for k in reached if not held[k] and k != TRUE),
            uses=tuple(self.learned[c] for c in clauses if c in self.learned),
            clauses=tuple(c for c in clauses if c not in self.learned),
        )
