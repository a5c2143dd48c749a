"""Tidying the indices of a term, which unlike its normal form leaves the rest as written."""

from theorems.kernel import Proof
from theorems.kernel.equality import is_algebraic
from theorems.prover import (
    binders,
    normal,
)
from theorems.prover.algebra import (
    all_atoms,
    tidy,
)
from theorems.prover.context import Context
from theorems.prover.proofs import (
    chain,
    changes,
    instance,
    rewritten,
    right,
    same,
)
from theorems.terms.binding import apply
from theorems.terms.functions import functions, is_integer
from theorems.terms.term import Term, make
from theorems.theories.linear import VECTOR_OPERATORS
from theorems.theories.sums.rules import body_of, domain_of


def tidied(context: Context, term: Term) -> Proof:
    """x[(t - 1) + 1] is x[t], and nothing else changes."""
    if term.op in ("add", "neg") and is_integer(term) and not any(a.args for a in all_atoms(term)):
        return normal.by_ring(context, term, tidy(term))
    if term.op in ("sum", "E"):
        x, inside = context.inside(domain_of(term), body_of(term).hint)
        inner = tidied(inside, apply(body_of(term), x))
        return _with_tidy_ends(context, binders.with_equal_body(term, x, inner))
    if is_algebraic(term) or term.op in (
        "symbol",
        "inner",
        "norm",
        *functions(),
        *VECTOR_OPERATORS,
    ):
        return rewritten(term, *(tidied(context, arg) for arg in term.args if arg.args))
    return same(term)


def _with_tidy_ends(context: Context, equation: Proof) -> Proof:
    atom = right(equation)
    if atom.args[0].op != "range":
        return equation
    ends = [tidied(context, end) for end in atom.args[0].args]
    if not (moved := list(filter(changes, ends))):
        return equation
    result = atom.with_args((make("range", *map(right, ends)), atom.args[1]))
    return chain(equation, instance("congruence", atom, result, given=moved))
