"""Given Z, a mean over variables independent of Z is a plain mean in which Z is held fixed."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from theorems.kernel import Proof
from theorems.prover import binder_forms, goals, mean_forms, normal, predicates
from theorems.prover.memory import remembered
from theorems.prover.proofs import Stuck, chain, right, same
from theorems.terms.term import Term

if TYPE_CHECKING:
    from theorems.prover.context import Context


@remembered
def is_conditional(atom: Term) -> bool:
    """Whether it is a conditional mean, or a sum, product or supremum of terms with one."""
    if atom.op == "E":
        return len(atom.args) > 1
    return any(t.op == "E" and t.args[1:] and not t.args[2].loose for t in atom.subterms())


def unconditioned(context: Context, atom: Term) -> Proof:
    """The bodies stay as they are written. Raises Stuck."""
    if atom.op != "E":
        x, inside, body = binder_forms.opened(context, atom)
        return binder_forms.with_equal_body(atom, x, normal.normal(inside, body))
    fixed = mean_forms.with_known_outside(context, atom) or same(atom)
    for law in predicates.declared(context, "independent"):
        with suppress(Stuck):
            return chain(fixed, goals.by_rule(context, "irrelevant", law, *right(fixed).args))
    raise Stuck
