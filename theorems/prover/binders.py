"""Going under the binder of a sum, a product, a mean or a supremum."""

from theorems.kernel import Proof
from theorems.prover import instances
from theorems.prover.algebra import all_atoms, atoms_of, has_binder
from theorems.prover.context import Context
from theorems.prover.memory import remembered
from theorems.prover.proofs import generalize, instance, right, same
from theorems.terms.binding import apply, bind
from theorems.terms.term import Term
from theorems.theories.sums.rules import body_of, domain_of, with_body


def opened(context: Context, atom: Term) -> tuple[Term, Context, Term]:
    """A variable for the binder, its context, and the body at that variable."""
    x, inside = context.inside(domain_of(atom), body_of(atom).hint)
    body = apply(body_of(atom), x)
    return x, instances.for_term(inside, body), body


def closed(atom: Term, x: Term, body: Term) -> Term:
    return with_body(atom, bind(x.data, body, body_of(atom).hint))


def with_equal_body(atom: Term, x: Term, equation: Proof) -> Proof:
    """Replace the body by the right side of an equation that holds for every x."""
    result = closed(atom, x, right(equation))
    if result == atom:
        return same(atom)
    return instance("congruence", atom, result, given=[generalize(x, domain_of(atom), equation)])


@remembered
def is_cheap(term: Term) -> bool:
    """Whether the normal form is worth computing before anything else has been tried."""
    return not any(
        node.op in ("sup", "some") for atom in all_atoms(term) for node in [*atom.subterms()][1:]
    )


def wrapped(term: Term) -> list[Term]:
    """The logs and roots that have a binder inside."""
    return [atom for atom in atoms_of(term) if atom.op in ("log", "sqrt") and has_binder(atom)]


def occur_in(context: Context, goal: Term) -> bool:
    return has_binder(goal)
