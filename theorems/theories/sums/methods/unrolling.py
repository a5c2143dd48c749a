"""A linear recurrence with constant coefficients, such as a contraction, over many steps."""

from collections.abc import Iterator
from typing import NamedTuple

from theorems.kernel import Proof
from theorems.prover import arithmetic, goals, instances, normal
from theorems.prover.algebra import all_atoms, linear_in, tidy
from theorems.prover.context import Context
from theorems.prover.proofs import assume, derive, discharge, generalize, instance, need, right
from theorems.terms.binding import apply, bind, replace
from theorems.terms.formulas import both, implies, le
from theorems.terms.functions import is_integer
from theorems.terms.term import INTEGERS, ONE, ZERO, Sort, Symbol, Term
from theorems.theories.sums.methods import indices

_STEP, _BEFORE = Symbol("step~0", Sort.INTEGER)(), Symbol("before~0")()


class _Recurrence(NamedTuple):
    """One side of `relation` is u(t), and the other ratio*u(t - 1) + offset."""

    relation: Term
    side: int
    ratio: Term
    offset: Term

    def at(self, t: Term) -> Term:
        return apply(self.relation, t).args[self.side]

    def bound_at(self, t: Term) -> Term:
        return apply(self.relation, t).args[1 - self.side]


def _readings(context: Context, relation: Term) -> Iterator[_Recurrence]:
    for side in (0, 1):
        terms = apply(relation, _STEP - 1).args[side], apply(relation, _STEP).args[1 - side]
        before, bound = (right(indices.tidied(context, term)) for term in terms)
        line = linear_in(replace(bound, {before: _BEFORE}), _BEFORE)
        if line and line[0] not in (ZERO, ONE) and all(_STEP.data not in c.symbols for c in line):
            yield _Recurrence(relation, side, *line)


def _unrolled(context: Context, universal: Proof, u: _Recurrence, power: Term) -> Proof:
    """Each step multiplies the distance from the fixed point by the ratio. Raises Stuck."""
    (r, steps), (low, high) = power.args, universal.conclusion.args[0].args
    j, fixed = context.effort.fresh("j", Sort.INTEGER), tidy(u.offset / (1 - r))

    def excess(count: Term) -> Term:
        return u.at(low - 1 + count) - fixed

    def bound(count: Term, now: Term, first: Term) -> Term:
        return both(le(0, r**count), le(*(now, r**count * first)[:: 1 - 2 * u.side]))

    def claim(count: Term) -> Term:
        return implies(le(count, steps), bound(count, excess(count), excess(ZERO)))

    t, had = low - 1 + (j + 1), both(le(0, j), claim(j))
    facts = [need(goals.quickly(context, c)) for c in (le(0, r), le(low - 1 + steps, high))]
    old, new = (indices.tidied(context, term) for term in (excess(j), u.bound_at(t)))
    facts += [assume(had), old, new, normal.by_ring(context, right(new), r * right(old) + fixed)]
    facts += [instance("specialize", universal.conclusion, t, given=[universal])]
    facts += [instance("power_of_sum", r, j, 1)]
    hidden = r, fixed, excess(ZERO), *new.conclusion.args
    step = generalize(j, INTEGERS, discharge(had, derive(claim(j + 1), *facts, opaque=hidden)))
    start = derive(claim(ZERO), normal.by_ring(context, r**ZERO, ONE), opaque=(r**ZERO, *hidden))
    args = bind(j.data, claim(j), "j"), 0, steps
    reached = goals.by_rule(context, "induction", *args, given=[start, step])
    ends = [indices.tidied(context, excess(count)) for count in (steps, ZERO)]
    sides = tuple(side for end in ends for side in end.conclusion.args)
    return derive(bound(steps, *map(right, ends)), reached, *ends, opaque=sides, label="unrolling")


def _reads(term: Term) -> list[Term]:
    return [
        node for node in term.subterms() if node.op == "symbol" and node.args and not node.loose
    ]


def by_unrolling(
    context: Context, goal: Term, depth: int, universal: Proof, relation: Term
) -> Proof | None:
    """From the first step to one that the goal reads. `relation` is a function of the step."""
    plain, reads = context.shallow(), _reads(goal)
    places = [place - k for read in reads for place in read.args for k in (1, 0)]
    for u in _readings(plain, relation):
        for last in filter(is_integer, places):
            steps = tidy(last - universal.conclusion.args[0].args[0] + 1)
            is_read = {*_reads(right(indices.tidied(plain, u.at(last))))} <= {*reads}
            if is_read and (steps.op != "number" or steps.data > 0):
                powers = (atom for atom in all_atoms(goal) if atom.op == "pow")
                alike = (p for p in powers if [*map(tidy, p.args)] == [tidy(u.ratio), steps])
                fact = _unrolled(plain, universal, u, next(alike, u.ratio**steps))
                informed = instances.for_term(context.knowing([fact]), fact.conclusion)
                proof = arithmetic.as_written(informed, goal)
                return proof or goals.deepening(informed, goal, depth)
    return None
