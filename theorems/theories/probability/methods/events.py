"""Bounds on the probability of an inequality, with the sums and means in it taken as numbers."""

from collections.abc import Iterator
from contextlib import suppress

from theorems.kernel import Proof
from theorems.prover import arithmetic, binders, goals, inequalities, instances
from theorems.prover.algebra import all_atoms, atoms_of, has_binder, linear_in
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, derive, discharge, need
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply
from theorems.terms.formulas import le
from theorems.terms.term import ONE, ZERO, Term
from theorems.theories.sums.methods import merging
from theorems.theories.sums.rules import body_of, with_body


def _event(atom: Term) -> Term | None:
    """The inequality of which `atom` is the probability, with the outcome loose."""
    match atom:
        case Term("E", (Term(_, (Term("indicator", (Term("le" | "lt") as event,)),)), *_)):
            return event
    return None


def _probabilities(goal: Term) -> list[Term]:
    return [atom for atom in atoms_of(goal) if _event(atom) is not None]


def _by_inclusion(context: Context, goal: Term, depth: int) -> Proof | None:
    """One event implies the other."""
    small, large = sorted(_probabilities(goal), key=lambda p: _slope(context, goal, p))
    x, inside, body = binders.opened(context.shallow(), small)
    (first,), (second,) = body.args, apply(body_of(large), x).args
    inside = instances.for_term(inside, second)
    own = {*all_atoms(first), *all_atoms(second)}
    inside = inside.forgetting(
        lambda f: has_binder(f) and not any(a in own and has_binder(a) for a in all_atoms(f))
    )
    with context.effort.without_notes():
        implied = need(goals.prove(inside.assuming(first), second, depth))
    merger = merging.Merger(small, ZERO, ((ONE, body_of(large)), (-ONE, body_of(small))))
    each = derive(le(0, merger.at(x)), discharge(first, implied), opaque=first.args + second.args)
    informed = context.knowing([merging.from_bodies(context, merger, x, each)])
    return inequalities.of_reals(informed.shallow(), goal.args[1], False, 0, wide=True)


def _slope(context: Context, goal: Term, atom: Term) -> int:
    line = linear_in(goal.args[1], atom)
    found = line and arithmetic.sign(context.shallow(), line[0])
    return found[0] if found else 0


def _compares_two(context: Context, goal: Term) -> bool:
    """Smaller events are compared well enough by the cases of their indicators."""
    found = _probabilities(goal)
    is_pair = len(found) == 2 and merging.kind_of(found[0]) == merging.kind_of(found[1])
    return is_pair and all(has_binder(body_of(atom).args[0]) for atom in found)


def _tails(context: Context, goal: Term) -> Iterator[tuple[Term, Term, Term]]:
    """P(c <= t), c and E[t], where something is known of that mean."""
    for atom in _probabilities(goal):
        level, value = body_of(atom).args[0].args[0].args
        mean = with_body(atom, body_of(atom).with_args((value,)))
        if not level.loose and any(mean in all_atoms(f.conclusion) for f in context.facts):
            yield atom, level, mean


def _by_markov(context: Context, goal: Term, depth: int) -> Proof | None:
    facts = []
    for tail, level, mean in _tails(context, goal):
        with suppress(Stuck):
            x, inside, value = binders.opened(context.shallow(), mean)
            signs = [need(goals.quickly(inside, le(0, t))) for t in (value, level)]
            merger = merging.Merger(mean, ZERO, ((ONE, body_of(mean)), (-level, body_of(tail))))
            each = derive(le(0, merger.at(x)), *signs, opaque=(value, level))
            facts.append(merging.from_bodies(context, merger, x, each))
    informed = context.knowing(facts).shallow()
    return inequalities.of_reals(informed, goal.args[1], goal.op == "lt", depth, wide=True)


TABLE = Table(
    [
        Method("inclusion of events", Stage.BINDER, 16, _by_inclusion, ("le",), _compares_two, 1),
        Method("Markov", Stage.BINDER, 16, _by_markov, (), lambda *at: any(_tails(*at)), 1),
    ]
)
