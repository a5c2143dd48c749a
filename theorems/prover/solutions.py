"""Rational values at which a formula holds, as z3 guesses them. They prove nothing."""

from collections.abc import Sequence
from fractions import Fraction

from theorems.kernel.problems import problem_of
from theorems.kernel.solver import problem_text
from theorems.prover import limits
from theorems.prover.effort import Effort
from theorems.prover.proofs import Stuck
from theorems.terms.formulas import eq
from theorems.terms.term import FALSE, Term, number


def of(effort: Effort, formula: Term, atoms: Sequence[Term] = ()) -> dict[Term, Term] | None:
    """A value for each atom, or None if there is no solution. Raises Stuck if z3 cannot tell."""
    import z3

    # The problem numbers its variables in the order in which they occur.
    problem = problem_of([*(eq(atom, atom) for atom in atoms), formula], FALSE, ())
    solver = z3.SimpleSolver(context := z3.Context())
    solver.set("rlimit", limits.Z3_SOLVING, "ctrl_c", False)
    solver.from_string(problem_text(problem))
    answer = solver.check()
    effort.spend(
        limits.Z3_CALL + limits.Z3_STEP * solver.statistics().get_key_value("rlimit count")
    )
    if answer == z3.unsat:
        return None
    if answer != z3.sat:
        raise Stuck
    values = [solver.model().eval(z3.Real(f"v{k}", context), True) for k in range(len(atoms))]
    if not all(map(z3.is_rational_value, values)):
        raise Stuck
    return {x: number(Fraction(v.as_fraction())) for x, v in zip(atoms, values, strict=True)}
